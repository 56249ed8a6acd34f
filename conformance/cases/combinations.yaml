# A server often has a path of its own for one kind of query, and forgets another option on it. Each case takes
# one feature through the options that it can meet.

- id: disjunctions-keep-their-ancestor
  title: IN, NOT IN, != and OR stay under their ancestor
  clauses: [query.disjunctions, query.ancestor]
  given: &boxes
    - write:
        - {put: [Box, y, Item, before], value: {u: 1, v: 1}}
        - {put: [Box, z, Item, a], value: {u: 1, v: 1}}
        - {put: [Box, z, Item, b], value: {u: 2, v: 2}}
        - {put: [Box, z, Item, c], value: {u: 1, v: 3}}
        - {put: [Box, zz, Item, after], value: {u: 1, v: 3}}
  then:
    - &in-box
      query: {kind: Item, ancestor: [Box, z], where: [[v, in, [1, 3]]]}
      keys: &outer [[Box, z, Item, a], [Box, z, Item, c]]
      any_order: true
    - &or-in-box
      query: {kind: Item, ancestor: [Box, z], where: [{or: [[v, "=", 1], [v, "=", 3]]}]}
      keys: *outer
      any_order: true
    - {query: {kind: Item, ancestor: [Box, z], where: [[v, "!=", 2]], order: [v]}, keys: *outer}
    - {query: {kind: Item, ancestor: [Box, z], where: [[v, not-in, [2, 4]]], order: [v]}, keys: *outer}

- id: alternatives-in-transaction
  title: In a transaction, IN, OR and a filter on the key still apply
  clauses: [query.disjunctions, query.key-filter, tx.query]
  given: *boxes
  steps:
    - A: begin
    - A: *in-box
    - A: *or-in-box
    - A:
        query: {kind: Item, ancestor: [Box, z], where: [[__key__, ">", {key: [Box, z, Item, b]}]]}
        keys: [[Box, z, Item, c]]
    - A: commit

- id: disjunctions-sorted-and-cut
  title: IN, NOT IN, != and OR apply before a descending sort, an offset and a limit
  clauses: [query.disjunctions, query.sort, query.limit]
  given: &six
    - write:
        - {put: [Item, a], value: {u: 1, v: 1}}
        - {put: [Item, b], value: {u: 2, v: 2}}
        - {put: [Item, c], value: {u: 1, v: 3}}
        - {put: [Item, d], value: {u: 2, v: 4}}
        - {put: [Item, e], value: {u: 1, v: 5}}
        - {put: [Item, f], value: {u: 3, v: 6}}
  then:
    - query: {kind: Item, where: &in [[u, in, [1, 3]]], order: [-v], offset: 1, limit: 2}
      keys: [[Item, e], [Item, c]]
    - query: {kind: Item, where: &or [{or: [[u, "=", 1], [u, "=", 3]]}], order: [-v], offset: 1, limit: 2}
      keys: [[Item, e], [Item, c]]
    - query: {kind: Item, where: &not-equal [[v, "!=", 4]], order: [-v], offset: 1, limit: 2}
      keys: [[Item, e], [Item, c]]
    - query: {kind: Item, where: &not-in [[v, not-in, [2, 4]]], order: [-v], offset: 1, limit: 2}
      keys: [[Item, e], [Item, c]]

- id: disjunctions-between-cursors
  title: IN, NOT IN, != and OR start and end at their cursors
  clauses: [query.disjunctions, query.cursor, query.sort, query.limit]
  given: *six
  then:
    - {query: {kind: Item, where: *in, order: [-v], limit: 1}, count: 1, cursor: $a}
    - {query: {kind: Item, where: *in, order: [-v], limit: 3}, count: 3, cursor: $b}
    - {query: {kind: Item, where: *in, order: [-v], start: $a, end: $b}, keys: [[Item, e], [Item, c]]}
    - {query: {kind: Item, where: *or, order: [-v], limit: 1}, count: 1, cursor: $c}
    - {query: {kind: Item, where: *or, order: [-v], limit: 3}, count: 3, cursor: $d}
    - {query: {kind: Item, where: *or, order: [-v], start: $c, end: $d}, keys: [[Item, e], [Item, c]]}
    - {query: {kind: Item, where: *not-equal, order: [-v], limit: 1}, count: 1, cursor: $e}
    - {query: {kind: Item, where: *not-equal, order: [-v], limit: 3}, count: 3, cursor: $f}
    - {query: {kind: Item, where: *not-equal, order: [-v], start: $e, end: $f}, keys: [[Item, e], [Item, c]]}
    - {query: {kind: Item, where: *not-in, order: [-v], limit: 1}, count: 1, cursor: $g}
    - {query: {kind: Item, where: *not-in, order: [-v], limit: 3}, count: 3, cursor: $h}
    - {query: {kind: Item, where: *not-in, order: [-v], start: $g, end: $h}, keys: [[Item, e], [Item, c]]}

- id: disjunctions-give-keys-alone
  title: IN, NOT IN and != apply to a query for keys alone
  clauses: [query.disjunctions, query.keys-only, query.sort]
  given: *six
  then:
    - query: {kind: Item, where: *in, order: [v], keys_only: true}
      keys: &four [[Item, a], [Item, c], [Item, e], [Item, f]]
      values: [{}, {}, {}, {}]
    - {query: {kind: Item, where: *not-in, order: [v], keys_only: true}, keys: *four, values: [{}, {}, {}, {}]}
    - {query: {kind: Item, where: *not-equal, order: [v], keys_only: true}, values: [{}, {}, {}, {}, {}]}

- id: disjunctions-projected
  title: NOT IN, != and OR apply to a projection
  clauses: [query.disjunctions, query.projection, query.sort]
  given: *six
  then:
    - {query: {kind: Item, where: *or, order: [v], project: [v]}, values: [{v: 1}, {v: 3}, {v: 5}, {v: 6}]}
    - {query: {kind: Item, where: *not-in, order: [v], project: [v]}, values: [{v: 1}, {v: 3}, {v: 5}, {v: 6}]}
    - query: {kind: Item, where: [[u, "!=", 2]], order: [u], project: [u], distinct_on: [u]}
      values: [{u: 1}, {u: 3}]

- id: disjunctions-with-ranges
  title: IN, NOT IN and OR apply together with a range
  clauses: [query.disjunctions, query.filter, query.key-filter, query.sort]
  given: *six
  then:
    - {query: {kind: Item, where: [[u, in, [1, 3]], [v, ">", 1]], order: [v]}, keys: &later [[Item, c], [Item, e], [Item, f]]}
    - {query: {kind: Item, where: [[v, not-in, [2, 4]], [v, ">", 1]], order: [v]}, keys: *later}
    - {query: {kind: Item, where: [[u, in, [1, 3]], [__key__, ">", {key: [Item, a]}]], order: [__key__]}, keys: *later}
    - query: {kind: Item, where: [{or: [[u, "=", 1], [u, "=", 3]]}, [__key__, ">", {key: [Item, a]}]], order: [__key__]}
      keys: *later

- id: count-of-negations
  title: A count keeps its !=, its NOT IN and its filter on the key
  clauses: [aggregate.query, query.disjunctions, query.key-filter]
  given: *six
  then:
    - {aggregate: &count [{count: all, as: n}], over: {kind: Item, where: *not-equal}, is: {n: 5}}
    - {aggregate: *count, over: {kind: Item, where: *not-in}, is: {n: 4}}
    - {aggregate: *count, over: {kind: Item, where: [[__key__, ">", {key: [Item, d]}]]}, is: {n: 2}}

- id: ranges-with-offset
  title: An offset skips only the results that a range keeps
  clauses: [query.limit, query.filter, query.key-filter, query.keys-only]
  given: *six
  then:
    - {query: {kind: Item, where: [[v, ">", 3]], order: [v], offset: 1}, keys: [[Item, e], [Item, f]]}
    - query: {kind: Item, where: [[__key__, ">", {key: [Item, c]}]], order: [__key__], offset: 1, keys_only: true}
      keys: [[Item, e], [Item, f]]
      values: [{}, {}]

- id: end-cursor-with-filters
  title: A query with a filter stops at its end cursor
  clauses: [query.cursor, query.filter, query.key-filter, query.limit]
  given: *six
  then:
    - {query: {kind: Item, where: &equal [[u, "=", 1]], order: [__key__], limit: 2}, count: 2, cursor: $a}
    - {query: {kind: Item, where: *equal, order: [__key__], end: $a}, keys: [[Item, a], [Item, c]]}
    - {query: {kind: Item, where: &range [[v, ">", 2]], order: [v], limit: 2}, count: 2, cursor: $b}
    - {query: {kind: Item, where: *range, order: [v], end: $b}, keys: [[Item, c], [Item, d]]}
    - {query: {kind: Item, where: &after-b [[__key__, ">", {key: [Item, b]}]], order: [__key__], limit: 2}, cursor: $c, count: 2}
    - {query: {kind: Item, where: *after-b, order: [__key__], end: $c}, keys: [[Item, c], [Item, d]]}

- id: end-cursor-with-parts
  title: A projection and a query for keys alone start and end at their cursors
  clauses: [query.cursor, query.projection, query.keys-only, query.limit]
  given: *six
  then:
    - {query: {kind: Item, order: [v], project: [v], limit: 2}, count: 2, cursor: $a}
    - {query: {kind: Item, order: [v], project: [v], end: $a}, values: [{v: 1}, {v: 2}]}
    - {query: {kind: Item, order: [v], keys_only: true, limit: 4}, count: 4, cursor: $b}
    - {query: {kind: Item, order: [v], keys_only: true, end: $b}, values: [{}, {}, {}, {}]}
    - {query: {kind: Item, order: [v], keys_only: true, start: $b}, keys: [[Item, e], [Item, f]], values: [{}, {}]}

- id: distinct-with-equality
  title: A distinct query keeps its equality filter
  clauses: [query.distinct, query.filter, query.projection]
  given:
    - write:
        - {put: [Item, a], value: {u: 1, v: 1}}
        - {put: [Item, b], value: {u: 1, v: 1}}
        - {put: [Item, c], value: {u: 2, v: 2}}
        - {put: [Item, d], value: {u: 1, v: 3}}
  then:
    - {query: {kind: Item, where: *equal, order: [v], project: [v], distinct_on: [v]}, values: [{v: 1}, {v: 3}]}

- id: query-options-in-namespace
  title: In a namespace, a query keeps its ancestor, its filters, its sort and its offset
  clauses: [namespace.separate, query.ancestor, query.filter, query.key-filter, query.sort, query.limit]
  given: &blue-boxes
    - write:
        - {put: [&blue {namespace: blue}, Box, y, Item, before], value: {u: 2, v: 0}}
        - {put: [*blue, Box, z, Item, a], value: {u: 1, v: 1}}
        - {put: [*blue, Box, z, Item, b], value: {u: 2, v: 2}}
        - {put: [*blue, Box, z, Item, c], value: {u: 1, v: 3}}
        - {put: [Box, z, Item, a], value: {u: 1, v: 9}}
  then:
    - {query: {kind: Item, namespace: blue, ancestor: [*blue, Box, z]}, count: 3}
    - {query: {kind: Item, namespace: blue, where: *equal}, count: 2}
    - query: {kind: Item, namespace: blue, where: [[__key__, ">", {key: [*blue, Box, z, Item, b]}]]}
      values: [{u: 1, v: 3}]
    - query: {kind: Item, namespace: blue, where: [[v, ">", 0]], order: [-v], offset: 1}
      values: [{u: 2, v: 2}, {u: 1, v: 1}]

- id: parts-in-namespace
  title: A projection and a query for keys alone stay in their namespace
  clauses: [namespace.separate, query.projection, query.keys-only, query.distinct]
  given: *blue-boxes
  then:
    - {query: {kind: Item, namespace: blue, keys_only: true}, values: [{}, {}, {}, {}]}
    - {query: {kind: Item, namespace: blue, order: [u], project: [u], distinct_on: [u]}, values: [{u: 1}, {u: 2}]}

- id: disjunctions-in-namespace
  title: IN, NOT IN, != and OR stay in their namespace
  clauses: [namespace.separate, query.disjunctions]
  given: *blue-boxes
  then:
    - {query: {kind: Item, namespace: blue, where: [[v, in, [1, 2, 9]]]}, count: 2}
    - {query: {kind: Item, namespace: blue, where: [{or: [[v, "=", 1], [v, "=", 2], [v, "=", 9]]}]}, count: 2}
    - {query: {kind: Item, namespace: blue, where: [[v, "!=", 2]]}, count: 3}
    - {query: {kind: Item, namespace: blue, where: [[v, not-in, [1, 2]]]}, count: 2}

- id: query-options-in-the-past
  title: A query at a past time keeps its ancestor, its filters and its choice of properties
  clauses: [time.past, time.entity, query.ancestor, query.projection, query.keys-only, query.disjunctions]
  given:
    - {put: [Box, y, Item, before], value: {u: 1, v: 0}}
    - {put: [Box, z, Item, a], value: {u: 1, v: 1}}
    - {put: [Box, z, Item, b], value: {u: 2, v: 2}, results: [{updated: $then}]}
    - {write: [{put: [Box, z, Item, a], value: {u: 3, v: 5}}, {put: [Box, z, Item, c], value: {u: 1, v: 3}}]}
  then:
    - {query: {kind: Item, ancestor: [Box, z], keys_only: true}, read_time: $then, values: [{}, {}]}
    - query: {kind: Item, where: [[v, ">", 0]], order: [-v], project: [v], offset: 1}
      read_time: $then
      values: [{v: 1}]
    - {query: {kind: Item, where: [[v, in, [1, 3, 5]]]}, read_time: $then, values: [{u: 1, v: 1}]}

- id: mask-with-query-options
  title: A query with a mask keeps its ancestor, its equality filter, its offset and its limit
  clauses: [mask.read, query.ancestor, query.filter, query.limit]
  given: *boxes
  then:
    - {query: {kind: Item, ancestor: [Box, z], where: *equal, order: [__key__]}, mask: [v], values: [{v: 1}, {v: 3}]}
    - {query: {kind: Item, order: [__key__], offset: 2, limit: 1}, mask: [v], values: [{v: 2}]}

- id: count-bound-with-offset
  title: A count's bound applies after its query's offset and limit
  clauses: [aggregate.count, aggregate.query, query.limit]
  given: *six
  then:
    - {aggregate: [{count: 3, as: n}], over: {kind: Item, offset: 1, limit: 4}, is: {n: 3}}
    - {aggregate: [{count: 3, as: n}], over: {kind: Item, offset: 4}, is: {n: 2}}

- id: masks-in-a-batch
  title: Each write of a batch has its own mask
  clauses: [mask.write, write.batch]
  given: *six
  then:
    - write:
        - {put: [Item, a], value: {u: 8, v: 9}, mask: [u]}
        - {put: [Item, b], value: {u: 8}}
        - {put: [Item, c], value: {u: 8, v: 9}, mask: [v]}
    - {get_all: [[Item, a], [Item, b], [Item, c]], is: [{u: 8, v: 1}, {u: 8}, {u: 1, v: 9}]}

- id: transforms-in-a-batch
  title: Each write of a batch has its own transforms
  clauses: [transform.order, transform.increment, write.batch]
  then:
    - write:
        - {put: [Item, a], value: {v: 1}, transforms: [[v, increment, 10]]}
        - {put: [Item, b], value: {v: 2}}
        - {put: [Item, c], value: {v: 3}, transforms: [[v, increment, 20]]}
    - {get_all: [[Item, a], [Item, b], [Item, c]], is: [{v: 11}, {v: 2}, {v: 23}]}
