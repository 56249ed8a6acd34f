# Which overlapping work makes a transaction fail, and which must not.
#
# Most cases share one shape. A reads; B changes what A read, then looks for A's note; A writes the note and
# commits. If B changed the data and did not see the note, A came neither before B nor after it, and must fail.
# A store may instead make B wait, or refuse B.

- id: no-lost-update
  title: Two transactions cannot both overwrite the value they both read
  clauses: [tx.serializable]
  given:
    - {put: [Seat, front], value: {owner: nobody}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Seat, front], is: {owner: $a}}
    - B: {get: [Seat, front], is: {owner: $b}}
    - A: {put: [Seat, front], value: {owner: ana}}
    - B: {put: [Seat, front], value: {owner: bo}}
    - A: commit
    - B: commit
  then:
    - {get: [Seat, front], is: {owner: $last}}
  outcomes:
    - {A: ok, B: conflict, $a: nobody, $last: ana}
    - {A: conflict, B: ok, $b: nobody, $last: bo}
    - {A: ok, B: ok, $a: nobody, $b: ana, $last: bo}  # B waited for A
    - {A: ok, B: ok, $a: bo, $b: nobody, $last: ana}  # A waited for B

- id: create-race
  title: Two transactions cannot both create the entity that they found absent
  clauses: [tx.serializable]
  steps:
    - A: begin
    - B: begin
    - A: {get: [User, ana], is: $a}
    - B: {get: [User, ana], is: $b}
    - A: {put: [User, ana], value: {by: A}}
    - B: {put: [User, ana], value: {by: B}}
    - A: commit
    - B: commit
  then:
    - {get: [User, ana], is: {by: $last}}
  outcomes:
    - {B: conflict, $a: null, $last: A}
    - {A: conflict, $b: null, $last: B}
    - {$a: null, $b: {by: A}, $last: B}
    - {$a: {by: B}, $b: null, $last: A}

- id: delete-race
  title: Two transactions cannot both take the entity that they both read
  clauses: [tx.serializable]
  given:
    - {put: [Ticket, t]}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Ticket, t], is: $a}
    - B: {get: [Ticket, t], is: $b}
    - A: {delete: [Ticket, t]}
    - B: {delete: [Ticket, t]}
    - A: commit
    - B: commit
  then:
    - {get: [Ticket, t], is: null}
  outcomes:
    - {B: conflict, $a: {}}
    - {A: conflict, $b: {}}
    - {$a: {}, $b: null}
    - {$a: null, $b: {}}

- id: insert-race
  title: Of two transactions that insert one key, only one succeeds
  clauses: [write.insert, tx.serializable]
  steps:
    - A: begin
    - B: begin
    - A: {insert: [User, ana], value: {by: A}}
    - B: {insert: [User, ana], value: {by: B}}
    - A: commit
    - B: commit
  then:
    - {get: [User, ana], is: {by: $last}}
  outcomes:
    - {B: [exists, conflict], $last: A}
    - {A: [exists, conflict], $last: B}

- id: update-races-delete
  title: An update does not revive an entity deleted before its commit
  clauses: [write.update, tx.serializable]
  given:
    - {put: [User, ana]}
  steps:
    - A: begin
    - A: {update: [User, ana], value: {v: 1}}
    - B: {delete: [User, ana]}
    - A: commit
  then:
    - {get: [User, ana], is: $last}
  outcomes:
    - {A: [ok, missing, conflict], $last: null}
    - {B: conflict, $last: {v: 1}}

- id: ten-increments
  title: After ten overlapping increments, the counter equals the commits
  clauses: [tx.serializable]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - B: begin
    - C: begin
    - D: begin
    - E: begin
    - F: begin
    - G: begin
    - H: begin
    - I: begin
    - J: begin
    - A: {get: [Counter, c], is: {v: $aa}}
    - B: {get: [Counter, c], is: {v: $bb}}
    - C: {get: [Counter, c], is: {v: $cc}}
    - D: {get: [Counter, c], is: {v: $dd}}
    - E: {get: [Counter, c], is: {v: $ee}}
    - F: {get: [Counter, c], is: {v: $ff}}
    - G: {get: [Counter, c], is: {v: $gg}}
    - H: {get: [Counter, c], is: {v: $hh}}
    - I: {get: [Counter, c], is: {v: $ii}}
    - J: {get: [Counter, c], is: {v: $jj}}
    - A: {write: [{put: [Counter, c], value: {v: $aa+1}}, {put: [Counter, c, Receipt, a]}]}
    - B: {write: [{put: [Counter, c], value: {v: $bb+1}}, {put: [Counter, c, Receipt, b]}]}
    - C: {write: [{put: [Counter, c], value: {v: $cc+1}}, {put: [Counter, c, Receipt, c]}]}
    - D: {write: [{put: [Counter, c], value: {v: $dd+1}}, {put: [Counter, c, Receipt, d]}]}
    - E: {write: [{put: [Counter, c], value: {v: $ee+1}}, {put: [Counter, c, Receipt, e]}]}
    - F: {write: [{put: [Counter, c], value: {v: $ff+1}}, {put: [Counter, c, Receipt, f]}]}
    - G: {write: [{put: [Counter, c], value: {v: $gg+1}}, {put: [Counter, c, Receipt, g]}]}
    - H: {write: [{put: [Counter, c], value: {v: $hh+1}}, {put: [Counter, c, Receipt, h]}]}
    - I: {write: [{put: [Counter, c], value: {v: $ii+1}}, {put: [Counter, c, Receipt, i]}]}
    - J: {write: [{put: [Counter, c], value: {v: $jj+1}}, {put: [Counter, c, Receipt, j]}]}
    - A: commit
    - B: commit
    - C: commit
    - D: commit
    - E: commit
    - F: commit
    - G: commit
    - H: commit
    - I: commit
    - J: commit
  then:
    - {get: [Counter, c], is: {v: $total}}
    - {query: {kind: Receipt, ancestor: [Counter, c]}, count: $total}
    - {ascending: [0, $total]}
  outcomes:
    - {A: &either [ok, conflict], B: *either, C: *either, D: *either, E: *either, F: *either, G: *either, H: *either, I: *either, J: *either}

- id: loser-leaves-no-trace
  title: A transaction that loses a conflict applies none of its writes
  clauses: [tx.atomic, tx.serializable]
  given:
    - {put: [Box, z], value: {v: 0}}
    - {put: [Box, z, Item, old], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z]}
    - A: {put: [Box, z, Item, new], value: {v: 2}}
    - A: {delete: [Box, z, Item, old]}
    - B: {put: [Box, z], value: {v: 1}}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, old], [Box, z, Item, new]], is: $end}
    - {query: {kind: Item, ancestor: [Box, z], order: [v]}, values: [{v: $left}]}
  outcomes:
    - {A: conflict, $end: [{v: 1}, null], $left: 1}
    - {B: [ok, conflict], $end: [null, {v: 2}], $left: 2}

- id: group-usable-after-conflict
  title: A conflict leaves the group free for the next writer
  clauses: [tx.independent]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - A: {get: [Counter, c]}
    - B: {put: [Counter, c], value: {v: 1}}
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
  then:
    - {put: [Counter, c], value: {v: 3}}
    - {get: [Counter, c], is: {v: 3}}
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: stale-get
  title: A plain put to an entity that was read causes a conflict
  clauses: [tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}  # B waited for A
    - {$read: {v: 2}, $end: {}}  # B went first
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-deleted
  title: A plain delete of an entity that was read causes a conflict
  clauses: [tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {delete: [Box, z, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: null, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-of-absent
  title: Creating an entity that was read as absent causes a conflict
  clauses: [tx.serializable]
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: null, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: null, $end: {}}

- id: stale-get-inserted
  title: An insert of an entity that was read as absent causes a conflict
  clauses: [tx.serializable, write.insert]
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {insert: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: null, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: null, $end: {}}

- id: stale-get-updated
  title: An update of an entity that was read causes a conflict
  clauses: [tx.serializable, write.update]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {update: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-batch-get
  title: Every key of a batch get counts as read
  clauses: [tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get_all: [[Box, z, Item, y], [Box, z, Item, x], [Box, z]], is: [null, $read, null]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-by-batch-put
  title: Every write of a plain batch can cause a conflict
  clauses: [tx.serializable, write.batch]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {write: [{put: [Box, a]}, {put: [Box, z, Item, x], value: {v: 2}}, {put: [Box, zz]}]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-read-again
  title: Reading again after a rival's write does not clear the conflict
  clauses: [tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {get: [Box, z, Item, y]}
    - A: {get: [Box, z, Item, x]}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-after-own-put
  title: A get counts as a read even after the transaction's own put
  clauses: [tx.serializable, tx.own-writes]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {put: [Box, z, Item, x], value: {v: 3}}
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-group-only-read
  title: A group that was only read is checked at the commit
  clauses: [tx.serializable, tx.cross-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  then:
    - {get: [Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-group-in-the-middle
  title: Every group that was read is checked, not just the first or last
  clauses: [tx.serializable, tx.cross-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Box, a$i]], times: 11}]}
    - A: {get: [Box, z, Item, x], is: $read}
    - A: {get_all: [{repeat: [[Box, zz$i]], times: 11}]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  then:
    - {get: [Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-group-was-empty
  title: A group that was read while empty is checked at the commit
  clauses: [tx.serializable, tx.cross-group]
  steps:
    - A: begin
    - A: {get: [Box, z], is: $read}
    - B: {put: [Box, z], value: {v: 2}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  then:
    - {get: [Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: null, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: null, $end: {}}

- id: stale-get-of-numbered-root
  title: A root with an ID is checked like one with a name
  clauses: [tx.serializable]
  given:
    - {put: [Box, 7], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, 7], is: $read}
    - B: {put: [Box, 7], value: {v: 2}}
    - B: {get: [Box, 7, Note, a], is: $seen}
    - A: {put: [Box, 7, Note, a]}
    - A: commit
  then:
    - {get: [Box, 7, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-in-namespace
  title: A conflict is found inside a namespace
  clauses: [tx.serializable, namespace.separate]
  given:
    - {put: [{namespace: blue}, Box, z], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [{namespace: blue}, Box, z], is: $read}
    - B: {put: [{namespace: blue}, Box, z], value: {v: 2}}
    - B: {get: [{namespace: blue}, Box, z, Note, a], is: $seen}
    - A: {put: [{namespace: blue}, Box, z, Note, a]}
    - A: commit
  then:
    - {get: [{namespace: blue}, Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-by-cross-group-commit
  title: A commit across groups causes conflicts in each of them
  clauses: [tx.serializable, tx.cross-group]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {get: [Note, a], is: $seen}
    - B: {write: [{put: [Box, a]}, {put: [Box, z, Item, x], value: {v: 2}}, {put: [Box, zz]}]}
    - B: commit
    - A: {put: [Note, a]}
    - A: commit
  then:
    - {get: [Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $seen: null, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-query-new-result
  title: A new result for a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: $read}
    - B: {put: [Box, z, Item], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-was-empty
  title: A query that found nothing still counts as a read
  clauses: [tx.serializable, tx.query]
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z, Shelf, 1]}, count: $read}
    - B: {put: [Box, z, Shelf, 1, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-query-result-deleted
  title: Deleting a result of a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true}, count: $read}
    - B: {delete: [Box, z, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 0, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-result-changed
  title: Changing a result of a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1, w: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[w, "=", 1]]}, values: [{v: $read, w: 1}]}
    - B: {put: [Box, z, Item, x], value: {v: 2, w: 1}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-now-matches
  title: An entity that comes to match a query's filter causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, ">", 1]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-query-new-first
  title: A new first result of a limited query causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [-v], limit: 1}, values: [$read]}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-query-skipped-result
  title: Deleting a result that an offset skipped causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Item, y], value: {v: 2}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [v], offset: 1}, count: $read}
    - B: {delete: [Box, z, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 0, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-kindless-query
  title: A new descendant of any kind conflicts with a kindless query
  clauses: [tx.serializable, tx.query, query.kindless]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {ancestor: [Box, z, Item, x]}, count: $read}
    - B: {put: [Box, z, Item, x, Part, 1]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-global-query
  title: A new root conflicts with a query that had no ancestor
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item}, count: $read}
    - B: {put: [Item, new]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-global-range
  title: A new value in range conflicts with a query that had no ancestor
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, ">", 1], [v, "<=", 5]]}, count: $read}
    - B: {put: [Item, new], value: {v: 5}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-global-equalities
  title: A new match for two equalities conflicts with their query
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1, w: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, "=", 1], [w, "=", 2]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 1, w: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-get-then-delete
  title: A transaction that only deletes is checked like any other
  clauses: [tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Note, a]}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {delete: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: {}}
    - {$read: {v: 1}, $seen: null, $end: null}
    - {$read: {v: 2}, $end: null}
    - {B: conflict, $read: {v: 1}, $end: null}

- id: plain-write-not-lost
  title: A transaction does not overwrite a plain write that it missed
  clauses: [tx.serializable]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: $read}}
    - A: {put: [Counter, c], value: {v: $read+1}}
    - B: {put: [Counter, c], value: {v: 100}}
    - A: commit
  then:
    - {get: [Counter, c], is: {v: $end}}
  outcomes:
    - {A: [ok, conflict], $end: 100}
    - {$end: 101}
    - {B: conflict, $end: 1}

- id: three-way-write-skew
  title: Three transactions cannot each change what the next one read
  clauses: [tx.serializable, tx.cross-group]
  steps:
    - A: begin
    - B: begin
    - C: begin
    - A: {get: [Flag, b], is: $a}
    - B: {get: [Flag, c], is: $b}
    - C: {get: [Flag, a], is: $c}
    - A: {put: [Flag, a]}
    - B: {put: [Flag, b]}
    - C: {put: [Flag, c]}
    - A: commit
    - B: commit
    - C: commit
  outcomes:
    - {A: conflict, B: [ok, conflict]}
    - {B: conflict, C: [ok, conflict]}
    - {C: conflict, A: [ok, conflict]}
    - {$a: {}}
    - {$b: {}}
    - {$c: {}}
