# The pessimistic mode. The documents do not say how long a call waits, or who loses a deadlock, so a rival may
# wait or be refused. What the mode adds is that the transaction which holds the lock is not the one to fail.

- id: read-locks-out-put
  title: A plain put does not get ahead of a transaction that has read the entity
  clauses: [lock.wait]
  needs: [locks]
  given: &counter
    - {put: [Counter, c], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: 1}}
    - B: {put: [Counter, c], value: {v: 100}}
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
  then:
    - {get: [Counter, c], is: $end}
  outcomes:
    - {$end: {v: 100}}
    - {B: conflict, $end: {v: 2}}

- id: read-locks-out-delete
  title: A plain delete does not get ahead of a transaction that has read the entity
  clauses: [lock.wait]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: 1}}
    - B: {delete: [Counter, c]}
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
  then:
    - {get: [Counter, c], is: $end}
  outcomes:
    - {$end: null}
    - {B: conflict, $end: {v: 2}}

- id: read-locks-absent-entity
  title: A get locks its key even if it finds nothing
  clauses: [lock.wait]
  needs: [locks]
  steps:
    - A: begin
    - A: {get: [Counter, c], is: null}
    - B: {put: [Counter, c], value: {v: 100}}
    - A: {put: [Counter, c], value: {v: 1}}
    - A: commit
  then:
    - {get: [Counter, c], is: $end}
  outcomes:
    - {$end: {v: 100}}
    - {B: conflict, $end: {v: 1}}

- id: query-locks-its-results
  title: A plain put to a query's result does not get ahead of the transaction
  clauses: [lock.range]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - A: {query: {kind: Counter}, values: [{v: 1}]}
    - B: {put: [Counter, c], value: {v: 100}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  outcomes: &waited-or-refused
    - {$seen: {}}
    - {B: conflict}

- id: query-locks-its-range
  title: A plain put of a new result does not get ahead of the transaction that ran the query
  clauses: [lock.range]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - A: {query: {kind: Counter, where: [[v, ">", 1]]}, keys: []}
    - B: {put: [Counter, new], value: {v: 100}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  outcomes: *waited-or-refused

- id: readers-share-a-lock
  title: Two transactions and a plain get read one entity without waiting
  clauses: [lock.shared]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - B: begin
    - A: {get: [Counter, c], is: {v: 1}}
    - B: {get: [Counter, c], is: {v: 1}}
    - C: {get: [Counter, c], is: {v: 1}}
    - B: {put: [Note, b]}
    - B: commit
    - C: {get: [Note, b], is: {}}
    - A: {put: [Note, a]}
    - A: commit

- id: ending-frees-locks
  title: A rollback, a commit and a failed commit each free their locks
  clauses: [lock.shared, write.insert]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - A: {get: [Counter, c]}
    - A: rollback
    - B: begin
    - B: {get: [Counter, c]}
    - B: commit
    - C: begin
    - C: {get: [Counter, c]}
    - C: {insert: [Counter, c]}
    - C: commit
  then:
    - {put: [Counter, c], value: {v: 2}}
    - {get: [Counter, c], is: {v: 2}}
  outcomes:
    - {C: exists}

- id: deadlock-on-one-entity
  title: Two readers that both want to write one entity do not wait for ever
  clauses: [lock.deadlock]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - B: begin
    - A: {get: [Counter, c], is: {v: 1}}
    - B: {get: [Counter, c], is: {v: 1}}
    - B: {put: [Counter, c], value: {v: 3}}
    - B: commit
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
  then:
    - {get: [Counter, c], is: {v: $end}}
  outcomes:
    - {B: conflict, $end: 2}
    - {A: conflict, $end: 3}
    - {A: conflict, B: conflict, $end: 1}

- id: deadlock-on-two-entities
  title: Two transactions that each want what the other has read do not wait for ever
  clauses: [lock.deadlock]
  needs: [locks]
  steps:
    - A: begin
    - B: begin
    - A: {get: [Flag, a], is: null}
    - B: {get: [Flag, b], is: null}
    - B: {put: [Flag, a]}
    - B: commit
    - A: {put: [Flag, b]}
    - A: commit
  then:
    - {get_all: [[Flag, a], [Flag, b]], is: $end}
  outcomes:
    - {B: conflict, $end: [null, {}]}
    - {A: conflict, $end: [{}, null]}
    - {A: conflict, B: conflict, $end: [null, null]}
