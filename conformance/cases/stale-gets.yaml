# A transaction cannot commit on the strength of a get that is out of date.
#
# The cases share one shape. A reads; B changes what A read, and looks for A's note; A writes the note and
# commits. If B changed the data and did not see the note, A came neither before B nor after it, and must fail.
# An implementation may instead make B wait, or refuse B.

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

- id: stale-get-then-delete
  title: A transaction whose only write is a delete is checked like any other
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

- id: stale-get-then-insert
  title: A transaction whose only write is an insert is checked like any other
  clauses: [tx.serializable, write.insert]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {insert: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-get-then-update
  title: A transaction whose only write is an update is checked like any other
  clauses: [tx.serializable, write.update]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Note, a], value: {blank: true}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {update: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: {blank: true}}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-masked-get
  title: A get with a mask counts as a read
  clauses: [tx.serializable, mask.read]
  given:
    - {put: [Box, z, Item, x], value: {u: 1, v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], mask: [v], is: $read}
    - B: {put: [Box, z, Item, x], value: {u: 1, v: 2}}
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
