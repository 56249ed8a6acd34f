# The times of entities, reads and commits, and reading the past.

- id: change-moves-only-the-update-time
  title: A change moves the update time, and keeps the creation time
  clauses: [time.entity]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{created: $created, updated: $created}]}
    - {put: [Story, a], value: {v: 2}, results: [{created: $created, updated: $changed}]}
    - {ascending: [$created, $changed]}

- id: times-are-read-back
  title: A get and a query give the times that the writes gave
  clauses: [time.entity]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, a], value: {v: 2}, results: [{created: $created, updated: $changed}]}
    - {put: [Story, a, Page, b]}
  then:
    - {get: [Story, a], results: [{created: $created, updated: $changed}]}
    - {query: {kind: Story}, results: [{created: $created, updated: $changed}]}

- id: same-put-keeps-update-time
  title: A put that changes nothing keeps the update time
  clauses: [time.entity]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{updated: $first}]}
    - {put: [Story, a], value: {v: 1}, results: [{updated: $first}]}
    - {get: [Story, a], results: [{updated: $first}]}

- id: masked-put-keeps-creation-time
  title: A put with a mask keeps the creation time
  clauses: [time.entity, mask.write]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{created: $created}]}
    - {put: [Story, a], value: {v: 2}, mask: [v]}
    - {get: [Story, a], results: [{created: $created, updated: $changed}]}
    - {ascending: [$created, $changed]}

- id: new-entity-has-a-new-creation-time
  title: An entity that is deleted and written again has a later creation time
  clauses: [time.entity]
  then:
    - {put: [Story, a], results: [{created: $first}]}
    - {delete: [Story, a]}
    - {put: [Story, a], results: [{created: $second}]}
    - {ascending: [$first, $second]}

- id: read-time-lies-between-writes
  title: The time of a get is not before the change that it sees, and is before the next one
  clauses: [time.read]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{updated: $seen}]}
    - {get: [Story, a], is: {v: 1}, time: $read}
    - {put: [Story, a], value: {v: 2}, results: [{updated: $unseen}]}
    - {ascending: [$seen-1, $read, $unseen]}

- id: query-tells-its-time
  title: The time of a query is not before the change that it sees, and is before the next one
  clauses: [time.read]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{updated: $seen}]}
    - {query: {kind: Story}, values: [{v: 1}], time: $read}
    - {put: [Story, a], value: {v: 2}, results: [{updated: $unseen}]}
    - {ascending: [$seen-1, $read, $unseen]}

- id: aggregation-tells-its-time
  title: The time of a count is not before the change that it sees, and is before the next one
  clauses: [time.read, aggregate.count]
  then:
    - {put: [Story, a], results: [{updated: $seen}]}
    - {aggregate: [{count: all, as: n}], over: {kind: Story}, is: {n: 1}, time: $read}
    - {put: [Story, b], results: [{updated: $unseen}]}
    - {ascending: [$seen-1, $read, $unseen]}

- id: commit-tells-its-time
  title: The time of a commit is the update time of every entity that it changes
  clauses: [time.read]
  steps:
    - A: begin
    - A: {write: [{put: [Story, a]}, {put: [Story, b]}]}
    - A: {commit: null, time: $committed}
  then:
    - {get_all: [[Story, a], [Story, b]], results: [{updated: $committed}, {updated: $committed}]}

- id: base-time-guards-a-put
  title: A put that is based on an update time is applied only on the current one
  clauses: [time.base]
  why: The protocol definitions state the rule. One emulator ignores the field, and the other gives no times.
  given: &changed
    - {put: [Story, a], value: {v: 1}, results: [{updated: $old}]}
    - {put: [Story, a], value: {v: 2}, results: [{updated: $new}]}
  then:
    - {put: [Story, a], value: {v: 3}, base_time: $old, results: [{conflicted: true, updated: $new}]}
    - {get: [Story, a], is: {v: 2}}
    - {put: [Story, a], value: {v: 4}, base_time: $new, results: [{conflicted: false}]}
    - {get: [Story, a], is: {v: 4}}

- id: base-time-guards-a-delete
  title: A delete that is based on an update time is applied only on the current one
  clauses: [time.base]
  why: The protocol definitions state the rule. One emulator ignores the field, and the other gives no times.
  given: *changed
  then:
    - {delete: [Story, a], base_time: $old, results: [{conflicted: true}]}
    - {get: [Story, a], is: {v: 2}}
    - {delete: [Story, a], base_time: $new, results: [{conflicted: false}]}
    - {get: [Story, a], is: null}

- id: get-in-the-past
  title: A get at a past time sees a change from its very microsecond on
  clauses: [time.past, time.entity]
  given: *changed
  then:
    - {get: [Story, a], read_time: $old-1, is: null}
    - {get: [Story, a], read_time: $old, is: {v: 1}}
    - {get: [Story, a], read_time: $new-1, is: {v: 1}, results: [{updated: $old}]}
    - {get: [Story, a], read_time: $new, is: {v: 2}}
    - {get: [Story, a], is: {v: 2}}

- id: deleted-entity-in-the-past
  title: A deleted entity can be read at a time before its delete
  clauses: [time.past, time.entity]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{updated: $then}]}
    - {delete: [Story, a]}
  then:
    - {get: [Story, a], read_time: $then, is: {v: 1}}
    - {query: {kind: Story}, read_time: $then, keys: [[Story, a]]}

- id: query-in-the-past
  title: A query at a past time filters and sorts on the values of that time
  clauses: [time.past, time.entity]
  given: &swapped
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, b], value: {v: 2}, results: [{updated: $then}]}
    - {write: [{put: [Story, a], value: {v: 3}}, {put: [Story, c], value: {v: 1}}]}
  then:
    - {query: {kind: Story, order: [v]}, read_time: $then, keys: [[Story, a], [Story, b]], values: [{v: 1}, {v: 2}]}
    - {query: {kind: Story, where: [[v, "=", 1]]}, read_time: $then, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, c]]}

- id: paging-in-the-past
  title: A query at a past time can go on from its cursor
  clauses: [time.past, time.entity, query.cursor]
  given: *swapped
  then:
    - {query: {kind: Story, order: [v], limit: 1}, read_time: $then, keys: [[Story, a]], cursor: $next}
    - {query: {kind: Story, order: [v], start: $next}, read_time: $then, keys: [[Story, b]]}

- id: aggregation-in-the-past
  title: An aggregation at a past time covers the values of that time
  clauses: [time.past, time.entity, aggregate.sum]
  given: *swapped
  then:
    - {aggregate: [{count: all, as: n}, {sum: v, as: total}], over: {kind: Story}, read_time: $then, is: {n: 2, total: 3}}

- id: transaction-in-the-past
  title: A read-only transaction at a past time reads everything as it was then
  clauses: [time.past, time.entity]
  given: *swapped
  steps:
    - A: {begin: read-only, read_time: $then}
    - A: {get_all: [[Story, a], [Story, c]], is: [{v: 1}, null]}
    - A: {query: {kind: Story, ancestor: [Story, a]}, values: [{v: 1}]}
    - A: rollback

- id: read-time-repeats-a-read
  title: Reading again at the time of a read gives the same answer
  clauses: [time.past, time.read]
  then:
    - {put: [Story, a], value: {v: 1}}
    - {get: [Story, a], is: {v: 1}, time: $read}
    - {put: [Story, a], value: {v: 2}}
    - {get: [Story, a], read_time: $read, is: {v: 1}, time: $read}

- id: future-read-time-refused
  title: A read cannot be at a time in the future
  clauses: [time.past]
  then:
    - {get: [Story, a], read_time: {time: "2999-01-01T00:00:00Z"}, refused: [invalid, precondition]}
    - {query: {kind: Story}, read_time: {time: "2999-01-01T00:00:00Z"}, refused: [invalid, precondition]}

- id: old-read-time-refused
  title: A read cannot be at a time that is no longer kept
  clauses: [time.past]
  then:
    - {get: [Story, a], read_time: {time: "2020-01-01T00:00:00.000001Z"}, refused: [invalid, precondition]}
    - {query: {kind: Story}, read_time: {time: "2020-01-01T00:00:00.000001Z"}, refused: [invalid, precondition]}

- id: batch-get-in-the-past
  title: A get of several keys at a past time keeps that time and its mask
  clauses: [time.past, time.entity, mask.read]
  given: *swapped
  then:
    - {get_all: [[Story, a], [Story, b], [Story, c]], read_time: $then, is: [{v: 1}, {v: 2}, null]}
    - {get_all: [[Story, a], [Story, c]], read_time: $then, mask: [w], is: [{}, null]}

- id: gql-in-the-past
  title: A GQL query at a past time sees the values of that time
  clauses: [time.past, time.entity, gql.query]
  given: *swapped
  then:
    - {gql: "SELECT * FROM Story ORDER BY v", read_time: $then, values: [{v: 1}, {v: 2}]}

- id: aggregation-in-a-past-transaction
  title: An aggregation in a transaction at a past time covers the values of that time
  clauses: [time.past, time.entity, aggregate.count]
  given: *swapped
  steps:
    - A: {begin: read-only, read_time: $then}
    - A: {aggregate: [{count: all, as: n}], over: {kind: Story, ancestor: [Story, c]}, is: {n: 0}}
    - A: rollback

- id: base-time-in-a-transaction
  title: In a transaction, an update that is based on an old update time is not applied
  clauses: [time.base, write.update]
  why: The protocol definitions state the rule. One emulator ignores the field, and the other gives no times.
  given: *changed
  steps:
    - A: begin
    - A: {write: [{put: [Story, a, Page, b]}, {update: [Story, a], value: {v: 3}, base_time: $old}]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, a, Page, b]], is: [{v: 2}, {}]}
