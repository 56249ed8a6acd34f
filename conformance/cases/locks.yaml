# The pessimistic mode. The documents do not say how long a call waits, or who loses a deadlock, so a rival may
# wait or be refused. What the mode adds is that the transaction which holds the lock is not the one to fail.
# A step that uses another client's capture waits for it, so no case depends on how fast a reply comes.

- id: read-locks-out-put
  title: A plain put does not get ahead of a transaction that has read the entity
  clauses: [lock.wait]
  needs: [locks]
  given: &counter
    - {put: [Counter, c], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: $read}}
    - B: {put: [Counter, c], value: {v: $read+99}}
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
  given:
    - {put: [Counter, 1], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Counter, 1], is: {v: $read}}
    - B: {delete: [Counter, $read]}
    - A: {put: [Counter, 1], value: {v: 2}}
    - A: commit
  then:
    - {get: [Counter, 1], is: $end}
  outcomes:
    - {$end: null}
    - {B: conflict, $end: {v: 2}}

- id: read-locks-absent-entity
  title: A get locks its key even if it finds nothing
  clauses: [lock.wait]
  needs: [locks]
  steps:
    - A: begin
    - A: {get: [Counter, c], is: $read}
    - B: {put: [Counter, c], value: {v: $read}}
    - A: {put: [Counter, c], value: {v: 1}}
    - A: commit
  then:
    - {get: [Counter, c], is: $end}
  outcomes:
    - {$end: {v: null}}
    - {B: conflict, $end: {v: 1}}

- id: query-locks-its-results
  title: A plain put to a query's result does not get ahead of the transaction
  clauses: [lock.range]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - A: {query: {kind: Counter}, values: [{v: $read}]}
    - B: {put: [Counter, c], value: {v: $read+1}}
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
    - A: {query: {kind: Counter, where: [[v, ">", 1]]}, count: $read}
    - B: {put: [Counter, new], value: {v: $read+2}}
    - B: {get: [Note, a], is: $seen}
    - A: {put: [Note, a]}
    - A: commit
  outcomes: *waited-or-refused

- id: readers-share-a-lock
  title: Two transactions and a plain get read one entity at once
  clauses: [lock.shared]
  needs: [locks]
  given: *counter
  steps:
    - A: begin
    - B: begin
    - A: {get: [Counter, c], is: {v: $a}}
    - B: {get: [Counter, c], is: {v: $b}}
    - C: {get: [Counter, c], is: {v: $c}}
    - A: {put: [Note, a], value: &all {v: [$a, $b, $c]}}
    - B: {put: [Note, b], value: *all}
    - B: commit
    - A: commit
  then:
    - {get_all: [[Note, a], [Note, b]], is: [{v: [1, 1, 1]}, {v: [1, 1, 1]}]}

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
    - A: {get: [Counter, c], is: {v: $a}}
    - B: {get: [Counter, c], is: {v: $b}}
    - B: {put: [Counter, c], value: {v: $a+2}}
    - B: commit
    - A: {put: [Counter, c], value: {v: $b+1}}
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
    - A: {get: [Flag, a], is: $a}
    - B: {get: [Flag, b], is: $b}
    - B: {put: [Flag, a], value: {v: $a}}
    - B: commit
    - A: {put: [Flag, b], value: {v: $b}}
    - A: commit
  then:
    - {get_all: [[Flag, a], [Flag, b]], is: $end}
  outcomes:
    - {B: conflict, $end: [null, {v: null}]}
    - {A: conflict, $end: [{v: null}, null]}
    - {A: conflict, B: conflict, $end: [null, null]}
