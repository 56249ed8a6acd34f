# IN, NOT IN, != and OR. Older SDKs did these in the client, so only a server of the last edition must.

- id: in-matches-any-value
  title: IN matches any of its values, each entity once
  clauses: [query.disjunctions]
  given: &items
    - write:
        - {put: [Item, a], value: {v: 3, w: x}}
        - {put: [Item, b], value: {v: 1, w: x}}
        - {put: [Item, c], value: {v: 4, w: z}}
        - {put: [Item, d], value: {v: 2, w: z}}
        - {put: [Item, e], value: {w: x}}
  then:
    - {query: {kind: Item, where: [[v, in, [4, 1, 9, 4]]]}, keys: [[Item, b], [Item, c]], any_order: true}
    - {query: {kind: Item, where: [[v, in, [4, 1]], [w, "=", z]]}, keys: [[Item, c]]}

- id: in-on-a-list
  title: IN returns an entity once when two of its elements match
  clauses: [query.disjunctions, query.lists]
  given:
    - write: [{put: [Item, a], value: {v: [1, 2]}}, {put: [Item, b], value: {v: [3, 2]}}, {put: [Item, c], value: {v: [3]}}]
  then:
    - {query: {kind: Item, where: [[v, in, [1, 2]]]}, keys: [[Item, a], [Item, b]], any_order: true}

- id: in-on-keys
  title: IN works on the key
  clauses: [query.disjunctions, query.key-filter]
  given: *items
  then:
    - query: {kind: Item, where: [[__key__, in, [{key: [Item, d]}, {key: [Item, z]}, {key: [Item, a]}]]]}
      keys: [[Item, a], [Item, d]]
      any_order: true

- id: in-needs-values
  title: IN needs at least one value
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, in, []]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, in, [1]]]}, keys: [[Item, b]]}

- id: not-equal-keeps-both-sides
  title: "!= keeps both sides, and needs the property to exist"
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 2]], order: [v]}, keys: [[Item, b], [Item, a], [Item, c]]}
    - {query: {kind: Item, where: [[v, "!=", 2], [v, "<", 4]], order: [-v]}, keys: [[Item, a], [Item, b]]}

- id: not-equal-on-a-list
  title: "!= matches a list that has any other element"
  clauses: [query.lists, query.disjunctions]
  given:
    - write: [{put: [Item, a], value: {v: [1, 2, 3]}}, {put: [Item, b], value: {v: [2, 2]}}]
  then:
    - {query: {kind: Item, where: [[v, "!=", 2]]}, keys: [[Item, a]]}

- id: not-in-leaves-out-its-values
  title: NOT IN leaves out its values, and needs the property to exist
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, not-in, [3, 1]]], order: [v]}, keys: [[Item, d], [Item, c]]}

- id: not-in-takes-ten-values
  title: NOT IN takes ten values but not eleven
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, not-in, [{repeat: [$i], times: 10}]]]}, keys: []}
    - {query: {kind: Item, where: [[v, not-in, [{repeat: [$i], times: 11}]]]}, refused: invalid}

- id: one-negation-a-query
  title: A query may have only one != or NOT IN
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 1], [v, "!=", 2]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, "!=", 1], [v, not-in, [2]]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, [1, 2]]]}, count: 2}

- id: or-returns-each-entity-once
  title: OR returns an entity once when both sides match
  clauses: [query.disjunctions]
  given: *items
  then:
    - query: {kind: Item, where: [{or: [[v, "=", 1], [w, "=", x], [v, "=", 4]]}]}
      keys: [[Item, a], [Item, b], [Item, c], [Item, e]]
      any_order: true

- id: or-nests-with-and
  title: OR and AND nest either way
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[w, "=", x], {or: [[v, "=", 1], [v, "=", 2]]}]}, keys: [[Item, b]]}
    - query: {kind: Item, where: [{or: [{and: [[w, "=", x], [v, "=", 3]]}, {and: [[w, "=", z], [v, "=", 1]]}, [v, "=", 2]]}]}
      keys: [[Item, a], [Item, d]]
      any_order: true

- id: disjunction-sorted-and-limited
  title: A sort, an offset and a limit apply to a disjunction as a whole
  clauses: [query.disjunctions, query.limit]
  given: *items
  then:
    - {query: {kind: Item, where: [[w, in, [z, x]]], order: [v], offset: 1, limit: 2}, keys: [[Item, d], [Item, a]]}
    - {query: {kind: Item, where: [{or: [[v, "<", 2], [v, ">", 2]]}], order: [-v], limit: 2}, keys: [[Item, c], [Item, a]]}

- id: disjunction-under-ancestor
  title: An ancestor limits every side of a disjunction
  clauses: [query.disjunctions, query.ancestor]
  given:
    - write: [{put: [Box, a, Item, 1], value: {v: 1}}, {put: [Box, b, Item, 1], value: {v: 2}}, {put: [Box, a, Item, 2], value: {v: 2}}]
  then:
    - query: {kind: Item, ancestor: [Box, a], where: [{or: [[v, "=", 1], [v, "=", 2]]}]}
      keys: [[Box, a, Item, 1], [Box, a, Item, 2]]
      any_order: true
