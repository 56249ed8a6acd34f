# Eventual consistency. No case requires a read to lag: it only limits what a lagging read may show.

- id: lagging-query-shows-a-committed-state
  title: A lagging query finds the entity under its old value or its new one
  clauses: [lag.global]
  needs: [lag]
  given:
    - {put: [Item, a], value: {v: 1}}
    - {put: [Item, b], value: {v: 2}}
    - {put: [Item, a], value: {v: 3}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]], keys_only: true}, among: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", 3]], keys_only: true}, among: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", 4]], keys_only: true}, keys: []}

- id: lagging-query-shows-nothing-uncommitted
  title: A lagging query shows nothing of an open or rolled-back transaction
  clauses: [lag.global, tx.isolated]
  needs: [lag]
  steps:
    - A: begin
    - A: {put: [Item, a], value: {v: 1}}
    - B: {query: {kind: Item}, keys: []}
    - A: rollback
  then:
    - {get: [Item, a], is: null}
    - {query: {kind: Item}, keys: []}

- id: get-catches-group-up
  title: A get sees a lagging commit, and later queries see its whole group
  clauses: [lag.catch-up]
  needs: [lag]
  given: &group
    - {put: [Box, z, Item, a], value: {v: 1}}
    - {put: [Box, z, Item, b], value: {v: 2}}
  then:
    - {get: [Box, z, Item, a], is: {v: 1}}
    - {query: {kind: Item, order: [v]}, values: [{v: 1}, {v: 2}]}

- id: ancestor-query-catches-group-up
  title: An ancestor query sees a lagging commit, and later queries see it too
  clauses: [lag.catch-up, query.ancestor]
  needs: [lag]
  given: *group
  then:
    - {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - {query: {kind: Item, order: [v]}, values: [{v: 1}, {v: 2}]}

- id: transaction-catches-group-up
  title: A transaction sees a lagging commit, and later queries see it too
  clauses: [lag.catch-up, tx.snapshot]
  needs: [lag]
  given: *group
  steps:
    - A: begin
    - A: {get: [Box, z, Item, b], is: {v: 2}}
    - A: rollback
  then:
    - {query: {kind: Item, order: [v]}, values: [{v: 1}, {v: 2}]}

- id: get-catches-delete-up
  title: After a get has found an entity deleted, queries no longer return it
  clauses: [lag.catch-up, delete.entity]
  needs: [lag]
  given: *group
  then:
    - {get: [Box, z, Item, b], is: {v: 2}}
    - {delete: [Box, z, Item, b]}
    - {get: [Box, z, Item, b], is: null}
    - {query: {kind: Item}, keys: [[Box, z, Item, a]]}

- id: eventual-get
  title: An eventually consistent get returns a state that was committed
  clauses: [lag.eventual-read]
  given:
    - {put: [Item, a], value: {v: 1, w: 1}}
    - {put: [Item, a], value: {v: 2}}
  then:
    - {get: [Item, a], consistency: eventual, is: $read}
    - {get: [Item, a], consistency: strong, is: {v: 2}}
  outcomes:
    - {$read: null}
    - {$read: {v: 1, w: 1}}
    - {$read: {v: 2}}

- id: eventual-ancestor-query
  title: An eventually consistent ancestor query keeps to its ancestor
  clauses: [lag.eventual-read, query.ancestor]
  given:
    - write: [{put: [Box, z, Item, a]}, {put: [Box, other, Item, b]}]
  then:
    - {query: {kind: Item, ancestor: [Box, z]}, consistency: eventual, among: [[Box, z, Item, a]]}
    - {query: {kind: Item, ancestor: [Box, z]}, consistency: strong, keys: [[Box, z, Item, a]]}

- id: eventual-reads-catch-up
  title: Eventually consistent reads see a commit in the end
  clauses: [lag.eventual-read]
  given:
    - {put: [Item, a], value: {v: 1}}
  then:
    - {get: [Item, a], consistency: eventual, is: {v: 1}}
    - {query: {kind: Item}, consistency: eventual, values: [{v: 1}]}
