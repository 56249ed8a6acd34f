# Projections and distinct queries: their limits, their values, and how they combine with other options.

- id: projection-twice-refused
  title: A property cannot be projected twice
  clauses: [query.projection-limits]
  given: &stories
    - write:
        - {put: [Shelf, 1, Story, a], value: {author: Lu, year: 1921}}
        - {put: [Shelf, 1, Story, b], value: {author: Assis, year: 1899}}
        - {put: [Shelf, 1, Story, c], value: {author: Lu, year: 1918}}
        - {put: [Shelf, 2, Story, d], value: {author: Assis, year: 1881}}
        - {put: [Shelf, 2, Story, e], value: {author: Rosa, year: 1956}}
  then:
    - {query: {kind: Story, project: [year, year]}, refused: invalid}
    - {query: {kind: Story, project: [year]}, count: 5}

- id: projection-under-in-refused
  title: A property with an IN filter cannot be projected
  clauses: [query.projection-limits, query.disjunctions]
  given: *stories
  then:
    - {query: {kind: Story, project: [year], where: [[year, in, [1921, 1899]]]}, refused: invalid}
    - {query: {kind: Story, project: [year], where: [[author, in, [Rosa, Li]]]}, values: [{year: 1956}]}

- id: projection-with-the-key
  title: A projection may name the key beside a property
  clauses: [query.projection]
  given: *stories
  then:
    - {query: {kind: Story, project: [__key__, year], order: [year], limit: 1}, keys: [[Shelf, 2, Story, d]], values: [{year: 1881}]}

- id: projection-keeps-types
  title: Projected nulls, numbers, booleans, text, points and keys keep their types
  clauses: [query.projection]
  given:
    - write: [{put: [Item, a], value: {v: null}}, {put: [Item, b], value: {v: 9007199254740993}}, {put: [Item, c], value: {v: false}}]
    - write: [{put: [Item, d], value: {v: 狼}}, {put: [Item, e], value: {v: 2.0}}, {put: [Item, f], value: {v: {geo: [1.5, 2.5]}}}]
    - {put: [Item, g], value: {v: {key: [Story, 7]}}}
  then:
    - query: {kind: Item, project: [v], order: [v]}
      values: [{v: null}, {v: 9007199254740993}, {v: false}, {v: 狼}, {v: 2.0}, {v: {geo: [1.5, 2.5]}}, {v: {key: [Story, 7]}}]

- id: projected-timestamp
  title: A projected timestamp is an integer number of microseconds
  clauses: [query.projection-time]
  given:
    - {put: [Item, a], value: {v: {time: "2009-08-01T00:00:00.000001Z"}}}
    - {put: [Item, b], value: {v: {time: "1969-12-31T23:59:59Z"}}}
  then:
    - {query: {kind: Item, project: [v], order: [v]}, values: [{v: -1000000}, {v: 1249084800000001}]}

- id: projected-value-in-filter
  title: A projected value can be used in a filter
  clauses: [value.meaning, query.filter]
  given: *stories
  then:
    - {query: {kind: Story, where: [[year, "=", {meaning: 18, value: 1956}]]}, keys: [[Shelf, 2, Story, e]]}

- id: projected-value-not-written
  title: A projected value cannot be written, at any depth
  clauses: [value.meaning]
  then:
    - {put: [Item, a], value: {v: &projected {meaning: 18, value: 1}}, refused: invalid}
    - {put: [Item, a], value: {v: [2, *projected]}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {w: *projected}}}, refused: invalid}
    - {get: [Item, a], is: null}

- id: list-with-vector-meaning
  title: An unindexed list of floats may have meaning 31, which marks a vector
  clauses: [value.meaning, query.strong]  # only Firestore has vectors
  disputed: vector-meaning
  then:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert:
              key: {path: [{kind: Item, name: a}]}
              properties:
                v: {arrayValue: {values: [{doubleValue: 1.5}, {doubleValue: 2.5}]}, meaning: 31, excludeFromIndexes: true}

- id: projection-needs-every-property
  title: A projection leaves out an entity that lacks one of its properties, and keeps a null
  clauses: [query.projection]
  given:
    - write: [{put: [Item, a], value: {v: 1, w: null}}, {put: [Item, b], value: {v: 2}}]
  then:
    - {query: {kind: Item, project: [v, w]}, values: [{v: 1, w: null}]}

- id: projection-skips-unindexed-elements
  title: A projected list gives only its indexed elements
  clauses: [query.projection, value.unindexed]
  given:
    - {put: [Item, a], value: {v: [1, {unindexed: 2}, 3]}}
  then:
    - {query: {kind: Item, project: [v], order: [v]}, values: [{v: 1}, {v: 3}]}

- id: projected-lists-interleave
  title: The results of projected lists sort by value, not by entity
  clauses: [query.projection, query.lists]
  given: &lists
    - write: [{put: [Item, a], value: {v: [1, 3, 5]}}, {put: [Item, b], value: {v: [2, 3]}}]
  then:
    - query: {kind: Item, project: [v], order: [v]}
      keys: [[Item, a], [Item, b], [Item, a], [Item, b], [Item, a]]
      values: [{v: 1}, {v: 2}, {v: 3}, {v: 3}, {v: 5}]

- id: projected-list-with-limit
  title: An offset and a limit count each value of a projected list
  clauses: [query.projection, query.limit]
  given: *lists
  then:
    - {query: {kind: Item, project: [v], order: [-v], offset: 1, limit: 3}, values: [{v: 3}, {v: 3}, {v: 2}]}

- id: projected-list-with-cursor
  title: A cursor can stop between the values of one projected list
  clauses: [query.projection, query.cursor]
  given: *lists
  then:
    - {query: {kind: Item, project: [v], order: [v], limit: 3}, values: [{v: 1}, {v: 2}, {v: 3}], cursor: $next}
    - {query: {kind: Item, project: [v], order: [v], start: $next}, values: [{v: 3}, {v: 5}]}

- id: projection-under-ancestor
  title: A projection combines with an ancestor, a range and a limit
  clauses: [query.projection, query.ancestor]
  given: *stories
  then:
    - query: {kind: Story, ancestor: [Shelf, 1], project: [year], where: [[year, "<", 1920]], order: [-year], limit: 5}
      values: [{year: 1918}, {year: 1899}]

- id: projection-follows-writes
  title: A projection follows an overwrite and a delete
  clauses: [query.projection, query.current]
  given: *lists
  then:
    - {query: {kind: Item, project: [v]}, count: 5}
    - write: [{put: [Item, a], value: {v: 4}}, {delete: [Item, b]}]
    - {query: {kind: Item, project: [v]}, values: [{v: 4}]}

- id: distinct-follows-the-sort
  title: The sort decides which result of each value a distinct query keeps
  clauses: [query.distinct, query.projection]
  given: *stories
  then:
    - query: {kind: Story, project: [author, year], distinct_on: [author], order: [author, -year]}
      values: [{author: Assis, year: 1899}, {author: Lu, year: 1921}, {author: Rosa, year: 1956}]

- id: distinct-on-two-properties
  title: A distinct query on two properties keeps each combination
  clauses: [query.distinct, query.projection]
  given:
    - write: [{put: [Item, a], value: {v: a, w: bc}}, {put: [Item, b], value: {v: ab, w: c}}]
    - write: [{put: [Item, c], value: {v: a, w: c}}, {put: [Item, d], value: {v: a, w: bc}}]
  then:
    - {query: {kind: Item, project: [v, w], distinct_on: [v, w], order: [v, w]}, values: [{v: a, w: bc}, {v: a, w: c}, {v: ab, w: c}]}

- id: distinct-respects-type
  title: A distinct query keeps values of different types apart
  clauses: [query.distinct, value.order]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b], value: {v: 1.0}}, {put: [Item, c], value: {v: true}}, {put: [Item, d], value: {v: "1"}}]
    - write: [{put: [Item, e], value: {v: null}}, {put: [Item, f], value: {v: null}}, {put: [Item, g], value: {v: 1}}]
  then:
    - {query: {kind: Item, project: [v], distinct_on: [v], order: [v]}, values: [{v: null}, {v: 1}, {v: true}, {v: "1"}, {v: 1.0}]}

- id: distinct-of-lists
  title: A distinct query keeps each element of the projected lists once
  clauses: [query.distinct, query.lists]
  given: *lists
  then:
    - {query: {kind: Item, project: [v], distinct_on: [v], order: [v]}, values: [{v: 1}, {v: 2}, {v: 3}, {v: 5}]}

- id: distinct-whole-entities
  title: A distinct query without a projection returns whole entities
  clauses: [query.distinct]
  given: *stories
  then:
    - query: {kind: Story, distinct_on: [author], order: [author, year], limit: 2}
      values: [{author: Assis, year: 1881}, {author: Lu, year: 1918}]

- id: distinct-with-offset
  title: An offset counts distinct results
  clauses: [query.distinct, query.limit]
  given: *stories
  then:
    - {query: {kind: Story, project: [author], distinct_on: [author], order: [author], offset: 2}, values: [{author: Rosa}]}

- id: distinct-after-filter
  title: A distinct query chooses among the entities that pass its filters
  clauses: [query.distinct, query.ancestor]
  given: *stories
  then:
    - query: {kind: Story, ancestor: [Shelf, 2], project: [author], distinct_on: [author], order: [author]}
      keys: [[Shelf, 2, Story, d], [Shelf, 2, Story, e]]

- id: distinct-must-sort-first
  title: A distinct property cannot be sorted after another property
  clauses: [query.distinct]
  given: *stories
  then:
    - {query: {kind: Story, project: [author, year], distinct_on: [author], order: [year, author]}, refused: invalid}
    - {query: {kind: Story, project: [author, year], distinct_on: [author], order: [author, year]}, count: 3}

- id: distinct-under-equality-refused
  title: A property with an equality filter cannot be distinct
  clauses: [query.projection-limits, query.distinct]
  given: *stories
  then:
    - {query: {kind: Story, distinct_on: [author], where: [[author, "=", Lu]]}, refused: invalid}
    - {query: {kind: Story, distinct_on: [author], where: [[author, ">=", Lu]]}, count: 2}
