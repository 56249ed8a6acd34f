# A server often has a second path for whatever happens in a transaction. Each option of a query and
# of a mutation must work on that path too.

- id: comparisons-in-transaction
  title: In a transaction, each comparison keeps its meaning
  clauses: [tx.query, query.filter]
  given: &items
    - write:
        - {put: [Box, z, Item, a], value: {v: 3}}
        - {put: [Box, z, Item, b], value: {v: 1}}
        - {put: [Box, z, Item, c], value: {v: 4}}
        - {put: [Box, z, Item, d], value: {v: 2}}
    - {put: [Box, y, Item, before], value: {v: 2}}
    - {put: [Box, zz, Item, after], value: {v: 2}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 2]]}, values: [{v: 2}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "<", 2]]}, values: [{v: 1}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, ">", 3]]}, values: [{v: 4}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "<=", 2]], order: [v]}, values: [{v: 1}, {v: 2}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, ">=", 3]], order: [v]}, values: [{v: 3}, {v: 4}]}
    - A: commit

- id: sorts-in-transaction
  title: In a transaction, a query keeps its sort order and its direction
  clauses: [tx.query, query.sort]
  given: *items
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [v]}, values: [{v: 1}, {v: 2}, {v: 3}, {v: 4}]}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [-v]}, values: [{v: 4}, {v: 3}, {v: 2}, {v: 1}]}
    - A: commit

- id: end-cursor-in-transaction
  title: In a transaction, a query stops at its limit or its end cursor, and says that more may follow a limit
  clauses: [tx.query, query.cursor, query.more]
  given: *items
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [v], limit: 2}, count: 2, more: true, cursor: $end}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [v], end: $end}, values: [{v: 1}, {v: 2}]}
    - A: commit

- id: negations-in-transaction
  title: In a transaction, != and NOT IN keep the values on both sides
  clauses: [tx.query, query.disjunctions]
  given: *items
  steps:
    - A: begin
    - A:
        query: {kind: Item, ancestor: [Box, z], where: [[v, "!=", 2]], order: [v]}
        values: [{v: 1}, {v: 3}, {v: 4}]
    - A:
        query: {kind: Item, ancestor: [Box, z], where: [[v, not-in, [2, 3]]], order: [v]}
        values: [{v: 1}, {v: 4}]
    - A: commit

- id: aggregation-options-in-transaction
  title: In a transaction, an aggregation keeps its ancestor, its filters, its limit and its bound
  clauses: [aggregate.query, tx.query]
  given: *items
  steps:
    - A: begin
    - A: {aggregate: &count [{count: all, as: n}], over: {kind: Item, ancestor: [Box, z]}, is: {n: 4}}
    - A: {aggregate: *count, over: {kind: Item, ancestor: [Box, z], where: [[v, "=", 2]]}, is: {n: 1}}
    - A: {aggregate: *count, over: {kind: Item, ancestor: [Box, z], limit: 3}, is: {n: 3}}
    - A: {aggregate: [{count: 2, as: n}], over: {kind: Item, ancestor: [Box, z]}, is: {n: 2}}
    - A: commit

- id: read-only-cannot-write-after-query
  title: A read-only transaction cannot write after a query
  clauses: [tx.read-only, tx.query]
  steps:
    - A: {begin: read-only}
    - A: {query: {kind: Item, ancestor: [Box, z]}, keys: []}
    - A: {put: [Box, z, Item, a]}
    - A: commit
  then: &unwritten
    - {get: [Box, z, Item, a], is: null}
  outcomes:
    - {A: invalid}

- id: read-only-cannot-write-after-count
  title: A read-only transaction cannot write after an aggregation
  clauses: [tx.read-only, aggregate.query]
  steps:
    - A: {begin: read-only}
    - A: {aggregate: *count, over: {kind: Item, ancestor: [Box, z]}, is: {n: 0}}
    - A: {put: [Box, z, Item, a]}
    - A: commit
  then: *unwritten
  outcomes:
    - {A: invalid}

- id: current-base-version-in-transaction
  title: In a transaction, a mutation with the current base version is applied
  clauses: [version.base]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $current}]}
  steps:
    - A: begin
    - A: {put: [Story, a], value: {v: 2}, base_version: $current}
    - A: {commit: null, results: [{conflicted: false}]}
  then:
    - {get: [Story, a], is: {v: 2}}

- id: transform-results-in-transaction
  title: A transaction's commit applies each transform in order, and returns its result
  clauses: [transform.order]
  steps:
    - A: begin
    - A:
        put: [Story, a]
        value: {n: 1, tags: [a, b, c]}
        transforms: [[n, increment, 2], [n, maximum, 10], [n, increment, 0.5], [tags, remove, [a, c]]]
    - A: {commit: null, results: [{transformed: [3, 10, 10.5, null]}]}
  then:
    - {get: [Story, a], is: {n: 10.5, tags: [b]}}
