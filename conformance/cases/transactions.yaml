# One transaction at a time: all or nothing, and what it reads.
# An implementation may refuse a bad write at once or at the commit, so those cases use `outcomes`.

- id: commit-applies-everything
  title: A commit applies every put and delete
  clauses: [tx.atomic]
  given: &accounts
    - {put: [Bank, b, Account, ana], value: {v: 10}}
    - {put: [Bank, b, Account, bo], value: {v: 20}}
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {w: 11}}
    - A: {delete: [Bank, b, Account, bo]}
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: commit
  then:
    - {get_all: &three [[Bank, b, Account, ana], [Bank, b, Account, bo], [Bank, b, Account, cy]], is: [{w: 11}, null, {v: 30}]}

- id: rollback-applies-nothing
  title: A rollback applies no put and no delete
  clauses: [tx.atomic]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {delete: [Bank, b, Account, bo]}
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: rollback
  then: &unchanged
    - {get_all: *three, is: [{v: 10}, {v: 20}, null]}

- id: rollback-after-repeated-writes
  title: A rollback restores the first state, not an intermediate one
  clauses: [tx.atomic, tx.last-write]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {put: [Bank, b, Account, ana], value: {v: 12}}
    - A: {delete: [Bank, b, Account, bo]}
    - A: {put: [Bank, b, Account, bo], value: {v: 21}}
    - A: rollback
  then: *unchanged

- id: rolled-back-writes-stay-out
  title: Rolled-back writes do not ride along with the next transaction
  clauses: [tx.atomic]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {delete: [Bank, b, Account, bo]}
    - A: rollback
    - A: begin
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: commit
  then:
    - {get_all: *three, is: [{v: 10}, {v: 20}, {v: 30}]}

- id: empty-transaction
  title: A transaction that does nothing can commit or roll back
  clauses: [tx.atomic]
  given: *accounts
  steps:
    - A: begin
    - A: commit
    - A: begin
    - A: rollback
  then: *unchanged

- id: large-transaction
  title: A transaction applies hundreds of writes
  clauses: [tx.atomic, group.same-root]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Box, z, Item, $i]}], times: 200}]}
    - A: {write: [{repeat: [{put: [Box, z, Item, i$i]}], times: 200}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Box, z, Item, $i], [Box, z, Item, i$i]], times: 200}], is: [{repeat: [{}, {}], times: 200}]}

- id: invalid-key-spoils-transaction
  title: A transaction with one invalid key applies nothing
  clauses: [tx.atomic, name.not-empty]
  given: *accounts
  steps:
    - A: begin
    - A: {write: [{put: [Bank, b, Account, cy]}, {delete: [Bank, b, Account, bo]}, {put: [Bank, b, Account, ""]}]}
    - A: commit
  then:
    - {get_all: *three, is: $end}
  outcomes:
    - {A: invalid, $end: [{v: 10}, {v: 20}, null]}
    - {$end: [{v: 10}, null, {}]}  # other cases require the refusal

- id: invalid-value-spoils-transaction
  title: A transaction with one invalid value applies nothing
  clauses: [tx.atomic, value.indexed-size]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {put: [Bank, b, Account, cy], value: {v: {repeat: x, times: 1501}}}
    - A: commit
  then:
    - {get_all: *three, is: $end}
  outcomes:
    - {A: invalid, $end: [{v: 10}, {v: 20}, null]}
    - {$end: [{v: 11}, {v: 20}, {v: {repeat: x, times: 1501}}]}  # other cases require the refusal

- id: failed-insert-spoils-transaction
  title: A transaction whose insert fails applies nothing
  clauses: [tx.atomic, write.insert]
  given: *accounts
  steps:
    - A: begin
    - A: {delete: [Bank, b, Account, ana]}
    - A: {insert: [Bank, b, Account, bo], value: {v: 21}}
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: exists}

- id: failed-update-spoils-transaction
  title: A transaction whose update fails applies nothing
  clauses: [tx.atomic, write.update]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {update: [Bank, b, Account, cy], value: {v: 30}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: missing}

- id: insert-and-update-in-transaction
  title: One transaction can hold an insert, an update and the delete of an absent entity
  clauses: [tx.atomic, write.insert, write.update]
  given: *accounts
  steps:
    - A: begin
    - A: {update: [Bank, b, Account, ana], value: {w: 11}}
    - A: {insert: [Bank, b, Account, cy], value: {v: 30}}
    - A: {delete: [Bank, b, Account, nobody]}
    - A: commit
  then:
    - {get_all: *three, is: [{w: 11}, {v: 20}, {v: 30}]}

- id: failure-in-one-group-spoils-all
  title: A failure in one group undoes the writes to the others
  clauses: [tx.cross-group, tx.atomic, write.insert]
  given:
    - {put: [Account, m], value: {v: 1}}
  steps:
    - A: begin
    - A: {put: [Account, a], value: {v: 2}}
    - A: {insert: [Account, m], value: {v: 2}}
    - A: {put: [Account, z], value: {v: 2}}
    - A: commit
  then:
    - {get_all: [[Account, a], [Account, m], [Account, z]], is: [null, {v: 1}, null]}
  outcomes:
    - {A: exists}

- id: transfer-between-groups
  title: A transfer between two groups commits in both
  clauses: [tx.cross-group]
  given:
    - write: [{put: [Account, ana], value: {v: 10}}, {put: [Account, bo], value: {v: 20}}]
  steps:
    - A: begin
    - A: {get_all: [[Account, ana], [Account, bo]], is: [{v: 10}, {v: 20}]}
    - A: {put: [Account, ana], value: {v: 5}}
    - A: {put: [Account, bo], value: {v: 25}}
    - A: commit
  then:
    - {get_all: [[Account, ana], [Account, bo]], is: [{v: 5}, {v: 25}]}

- id: own-put-not-seen
  title: A transaction does not see the entity that it has created
  clauses: [tx.own-writes]
  steps:
    - A: begin
    - A: {put: [Story, wolf], value: {v: 1}}
    - A: {get: [Story, wolf], is: null}
    - A: commit
  then:
    - {get: [Story, wolf], is: {v: 1}}

- id: own-overwrite-not-seen
  title: A transaction reads the old value after overwriting it
  clauses: [tx.own-writes]
  given: *accounts
  steps:
    - A: begin
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {put: [Bank, b, Account, bo], value: {v: 21}}
    - A: {get_all: *three, is: [{v: 10}, {v: 20}, null]}
    - A: commit
  then:
    - {get_all: *three, is: [{v: 11}, {v: 21}, null]}

- id: own-delete-not-seen
  title: A transaction still reads the entity that it has deleted
  clauses: [tx.own-writes]
  given: *accounts
  steps:
    - A: begin
    - A: {delete: [Bank, b, Account, ana]}
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: commit
  then:
    - {get: [Bank, b, Account, ana], is: null}

- id: own-writes-not-in-queries
  title: A transaction's queries do not see its puts and deletes
  clauses: [tx.own-writes, tx.query]
  given: *accounts
  steps:
    - A: begin
    - A: {write: [{put: [Bank, b, Account, ana], value: {v: 30}}, {delete: [Bank, b, Account, bo]}]}
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: {query: {kind: Account, ancestor: [Bank, b]}, values: [{v: 10}, {v: 20}], any_order: true}
    - A: {query: {kind: Account, ancestor: [Bank, b], where: [[v, "=", 30]]}, keys: []}
    - A: commit
  then:
    - {query: {kind: Account, ancestor: [Bank, b], where: [[v, "=", 30]]}, count: 2}

- id: last-put-wins
  title: Of two puts in a transaction, only the last is left
  clauses: [tx.last-write]
  steps:
    - A: begin
    - A: {put: [Story, wolf], value: {v: 1, w: 1}}
    - A: {put: [Story, wolf], value: {v: 2}}
    - A: commit
  then:
    - {get: [Story, wolf], is: {v: 2}}

- id: put-then-delete-in-transaction
  title: A put followed by a delete leaves nothing
  clauses: [tx.last-write]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: {delete: [Bank, b, Account, ana]}
    - A: {delete: [Bank, b, Account, cy]}
    - A: commit
  then:
    - {get_all: *three, is: [null, {v: 20}, null]}

- id: delete-then-put-in-transaction
  title: A delete followed by a put leaves the new entity
  clauses: [tx.last-write]
  given: *accounts
  steps:
    - A: begin
    - A: {delete: [Bank, b, Account, ana]}
    - A: {put: [Bank, b, Account, ana], value: {v: 10, w: 1}}
    - A: commit
  then:
    - {get: [Bank, b, Account, ana], is: {v: 10, w: 1}}

- id: delete-then-insert-in-transaction
  title: An insert can follow a delete in one transaction
  clauses: [tx.last-write, write.insert]
  given: *accounts
  steps:
    - A: begin
    - A: {delete: [Bank, b, Account, ana]}
    - A: {insert: [Bank, b, Account, ana], value: {v: 11}}
    - A: commit
  then:
    - {get: [Bank, b, Account, ana], is: {v: 11}}

- id: insert-then-update-in-transaction
  title: An update can follow an insert or a put in one transaction
  clauses: [tx.last-write, write.update]
  steps:
    - A: begin
    - A: {write: [{insert: [Box, z, Item, a], value: {v: 1}}, {put: [Box, z, Item, b], value: {v: 1}}]}
    - A: {write: [{update: [Box, z, Item, a], value: {v: 2}}, {update: [Box, z, Item, b], value: {v: 3}}]}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, a], [Box, z, Item, b]], is: [{v: 2}, {v: 3}]}

- id: later-put-does-not-excuse-insert
  title: An insert of an existing entity fails even if a put follows it
  clauses: [write.insert, tx.last-write]
  given: *accounts
  steps:
    - A: begin
    - A: {insert: [Bank, b, Account, ana], value: {v: 11}}
    - A: {put: [Bank, b, Account, ana], value: {v: 12}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: exists}

- id: insert-twice-in-transaction
  title: A transaction cannot insert one key twice
  clauses: [write.sequence]
  given: *accounts
  steps:
    - A: begin
    - A: {insert: [Bank, b, Account, cy], value: {v: 30}}
    - A: {insert: [Bank, b, Account, cy], value: {v: 31}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: [invalid, exists]}

- id: insert-after-put-in-transaction
  title: A transaction cannot insert a key that it has put
  clauses: [write.sequence]
  given: *accounts
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, cy], value: {v: 30}}
    - A: {insert: [Bank, b, Account, cy], value: {v: 31}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: [invalid, exists]}

- id: insert-after-put-in-one-batch
  title: A batch in a transaction cannot insert a key that it has just put
  clauses: [write.sequence]
  steps:
    - A: begin
    - A: {write: [{put: [Account, cy], value: {v: 30}}, {insert: [Account, cy], value: {v: 31}}]}
    - A: commit
  then:
    - {get: [Account, cy], is: null}
  outcomes:
    - {A: [invalid, exists]}

- id: insert-after-update-in-transaction
  title: A transaction cannot insert a key that it has updated
  clauses: [write.sequence]
  given: *accounts
  steps:
    - A: begin
    - A: {update: [Bank, b, Account, ana], value: {v: 11}}
    - A: {insert: [Bank, b, Account, ana], value: {v: 12}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: [invalid, exists]}

- id: only-neighbouring-writes-clash
  title: An insert can follow a put and a delete, and an update a delete and a put
  clauses: [write.sequence, tx.last-write]
  given: *accounts
  steps:
    - A: begin
    - A: {write: [{put: [Bank, b, Account, cy]}, {delete: [Bank, b, Account, cy]}, {insert: [Bank, b, Account, cy], value: {v: 30}}]}
    - A: {write: [{delete: [Bank, b, Account, bo]}, {put: [Bank, b, Account, bo]}, {update: [Bank, b, Account, bo], value: {v: 21}}]}
    - A: commit
  then:
    - {get_all: *three, is: [{v: 10}, {v: 21}, {v: 30}]}

- id: update-after-delete-in-transaction
  title: A transaction cannot update a key that it has deleted
  clauses: [write.sequence]
  given: *accounts
  steps:
    - A: begin
    - A: {delete: [Bank, b, Account, ana]}
    - A: {update: [Bank, b, Account, ana], value: {v: 11}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: [invalid, missing]}

- id: transactions-in-sequence
  title: Each transaction sees the one before it, and none conflicts
  clauses: [tx.independent, tx.snapshot]
  given:
    - {put: [Counter, c], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: 1}}
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
    - A: begin
    - A: {get: [Counter, c], is: {v: 2}}
    - A: {put: [Counter, c], value: {v: 3}}
    - A: commit
    - A: begin
    - A: {get: [Counter, c], is: {v: 3}}
    - A: {put: [Counter, c], value: {v: 4}}
    - A: commit
  then:
    - {get: [Counter, c], is: {v: 4}}

- id: transaction-after-delete
  title: A transaction can recreate a group that has just been emptied
  clauses: [tx.independent, delete.entity]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {delete: [Story, wolf]}
  steps:
    - A: begin
    - A: {get: [Story, wolf], is: null}
    - A: {put: [Story, wolf], value: {v: 2}}
    - A: commit
  then:
    - {get: [Story, wolf], is: {v: 2}}
