# What the unit of conflict is: the entity group, or the data itself.
#
# In the cases on tx.conflict-by-group, B's write uses what A read, so it comes after that read. If B then does
# not see A's note, the write also came before A's commit, and A must fail. An implementation may instead make B wait.

- id: sibling-write-conflicts
  title: A write to a sibling causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {put: [Box, z, Item, y], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: &group-conflict
    - {A: conflict, $end: null}
    - {$seen: {}, $end: {}}  # B waited for A
    - {B: conflict, $end: {}}

- id: root-write-conflicts
  title: A write to the root causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {put: [Box, z], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: distant-write-conflicts
  title: A new entity in a distant branch of the group causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {put: [Box, z, Shelf, 1, Tray, 2, Part], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: child-write-conflicts
  title: A write to a child conflicts with a read of its root
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z], is: {v: $read}}
    - B: {put: [Box, z, Item, x], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: sibling-delete-conflicts
  title: A delete of a sibling causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Item, 1]}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {delete: [Box, z, Item, $read]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: absent-delete-conflicts
  title: Even a delete of an absent sibling causes a conflict
  clauses: [tx.conflict-by-group]
  disputed: empty-write
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {delete: [Box, z, Item, $read]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: same-value-conflicts
  title: A put that changes nothing causes a conflict
  clauses: [tx.conflict-by-group]
  disputed: empty-write
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {put: [Box, z, Item, x], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: emptied-group-conflicts
  title: Emptying a group and restoring it causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, 1], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, 1], is: {v: $read}}
    - B: {delete: [Box, z, Item, $read]}
    - B: {put: [Box, z, Item, 1], value: {v: 1}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: passing-entity-conflicts
  title: An entity that comes and goes in an empty group causes a conflict
  clauses: [tx.conflict-by-group]
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, y], value: {v: $read}}
    - B: {delete: [Box, z, Item, y]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: write-outside-query-conflicts
  title: A write outside a query's results but inside its group causes a conflict
  clauses: [tx.conflict-by-group, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z, Item, x]}, count: $read}
    - B: {put: [Box, z, Part, 1], value: {v: $read}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: sibling-in-read-group-conflicts
  title: A write to a sibling conflicts in a group that was only read
  clauses: [tx.conflict-by-group, tx.cross-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: {put: [Box, z, Item, y], value: {v: $read}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  then:
    - {get: [Note, a], is: $end}
  outcomes: *group-conflict

- id: sibling-transaction-conflicts
  title: A transaction on a sibling causes a conflict
  clauses: [tx.conflict-by-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - B: begin
    - B: {put: [Box, z, Item, y], value: {v: $read}}
    - B: commit
    - B: begin
    - B: {get: [Box, z, Note, a], is: $seen}
    - B: rollback
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes: *group-conflict

- id: siblings-both-commit
  title: Transactions on two siblings both commit
  clauses: [tx.conflict-by-data]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Item, y], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {get: [Box, z, Item, y], is: {v: 1}}
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Box, z, Item, x], [Box, z, Item, y]], is: [{v: 2}, {v: 3}]}

- id: parent-and-child-both-commit
  title: Transactions on a parent and its child both commit
  clauses: [tx.conflict-by-data]
  given:
    - {put: [Box, z], value: {v: 1}}
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Box, z], is: {v: 1}}
    - B: {get: [Box, z, Item, x], is: {v: 1}}
    - A: {put: [Box, z], value: {v: 2}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Box, z], [Box, z, Item, x]], is: [{v: 2}, {v: 3}]}

- id: sibling-write-does-not-conflict
  title: A plain write to a sibling causes no conflict, and is kept
  clauses: [tx.conflict-by-data]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}
    - {get: [Box, z, Item, y], is: {v: 2}}

- id: write-outside-query-does-not-conflict
  title: A write outside a query's ancestor causes no conflict
  clauses: [tx.conflict-by-data, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z, Item, x]}, count: 1}
    - B: {put: [Box, z, Part, 1]}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}

- id: two-groups-both-commit
  title: Transactions on two groups both commit
  clauses: [tx.independent]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, ab], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Story, a], is: {v: 1}}
    - B: {get: [Story, ab], is: {v: 1}}
    - A: {put: [Story, a], value: {v: 2}}
    - B: {put: [Story, ab], value: {v: 3}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Story, a], [Story, ab]], is: [{v: 2}, {v: 3}]}

- id: same-name-groups-both-commit
  title: Transactions on roots that share only a name both commit
  clauses: [tx.independent]
  given:
    - {put: [Story, a, Note, 1], value: {v: 1}}
    - {put: [Poem, a, Note, 1], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Story, a, Note, 1], is: {v: 1}}
    - B: {get: [Poem, a, Note, 1], is: {v: 1}}
    - A: {put: [Story, a, Note, 1], value: {v: 2}}
    - B: {put: [Poem, a, Note, 1], value: {v: 3}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Story, a, Note, 1], [Poem, a, Note, 1]], is: [{v: 2}, {v: 3}]}

- id: digit-groups-both-commit
  title: Transactions on the roots 7 and "7" both commit
  clauses: [tx.independent, name.any-start]
  given:
    - {put: [Story, 7], value: {v: 1}}
    - {put: [Story, "7"], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Story, 7], is: {v: 1}}
    - B: {get: [Story, "7"], is: {v: 1}}
    - A: {put: [Story, 7], value: {v: 2}}
    - B: {put: [Story, "7"], value: {v: 3}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Story, 7], [Story, "7"]], is: [{v: 2}, {v: 3}]}

- id: other-groups-do-not-conflict
  title: Plain writes to other groups cause no conflict, and are kept
  clauses: [tx.independent]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Item, x]}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {write: [{repeat: [{put: [Box, z$i, Item, x]}], times: 100}]}
    - B: {delete: [Item, x]}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}
    - {get_all: [[Box, z100, Item, x], [Item, x]], is: [{}, null]}

- id: query-ignores-other-groups
  title: An ancestor query does not conflict with writes to other groups
  clauses: [tx.independent, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]]}, count: 1}
    - B: {put: [Box, zz, Item, x], value: {v: 1}}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}

- id: plain-reads-do-not-conflict
  title: Plain gets cause no conflict
  clauses: [tx.independent]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {get: [Box, z, Item, x], is: {v: 1}}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}

- id: rollback-does-not-conflict
  title: A rival that rolls back causes no conflict
  clauses: [tx.independent]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: begin
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: rollback
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}
    - {get: [Box, z, Item, x], is: {v: 1}}
  outcomes:
    - {B: [ok, conflict]}

- id: reader-does-not-conflict
  title: A rival that commits without writing causes no conflict
  clauses: [tx.independent]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: begin
    - B: {get: [Box, z, Item, x], is: {v: 1}}
    - B: commit
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}
  outcomes:
    - {B: [ok, conflict]}

- id: refused-write-does-not-conflict
  title: A refused write causes no conflict
  clauses: [tx.independent, name.not-empty]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {put: [Box, z, Item, ""]}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {B: [invalid, conflict], $end: {}}
    - {A: [ok, conflict]}  # other cases require the refusal

- id: reader-commits-after-rival
  title: A transaction that only read commits despite a rival's write
  clauses: [tx.reader]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - A: commit
  then:
    - {get: [Box, z, Item, x], is: {v: $end}}
  outcomes:
    - {$end: 2}
    - {B: conflict, $end: 1}

- id: read-only-outlasts-rival
  title: A read-only transaction goes on reading despite a rival's write
  clauses: [tx.reader, tx.read-only]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: {begin: read-only}
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {get: [Box, z, Item, x], is: $read}
    - A: rollback
  outcomes:
    - {B: [ok, conflict]}
