# Property values: what comes back, how values sort, and what is indexed.

- id: integers-round-trip
  title: Integers keep all 64 bits
  clauses: [value.types]
  given:
    - put: [Item, a]
      value: &integers {zero: 0, minus: -1, odd: 9007199254740993, least: -9223372036854775808, most: 9223372036854775807}
  then:
    - {get: [Item, a], is: *integers}

- id: floats-round-trip
  title: Floats keep their precision and stay floats
  clauses: [value.types]
  given:
    - put: [Item, a]
      value: &floats {whole: 2.0, zero: 0.0, sum: 0.30000000000000004, tiny: 5.0e-324, huge: 1.7976931348623157e+308}
  then:
    - {get: [Item, a], is: *floats}

- id: special-floats-round-trip
  title: Infinities and NaN can be stored
  clauses: [value.types]
  given:
    - {put: [Item, a], value: {up: .inf, down: -.inf, odd: .nan}}
  then:
    - {get: [Item, a], is: {up: .inf, down: -.inf, odd: .nan}}

- id: empty-values-round-trip
  title: Null, false, zero and empty text are kept and stay distinct
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &empty {a: null, b: false, c: 0, d: "", e: {bytes: ""}}}
  then:
    - {get: [Item, a], is: *empty}

- id: text-round-trip
  title: Text is kept exactly
  clauses: [value.types]
  given:
    - put: [Item, a]
      value: &text {a: "olá 世界 \U0001F43A", b: " two\r\nlines\t", c: "nul\0inside", d: "e\u0301", e: "\"'\\<&>\u2028", f: "\uFEFFmark"}
  then:
    - {get: [Item, a], is: *text}

- id: text-is-not-reinterpreted
  title: Text that looks like another type stays text
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &lookalikes {a: "7", b: "true", c: "null", d: "2009-08-01T12:30:00Z", e: "[1]", f: NaN}}
  then:
    - {get: [Item, a], is: *lookalikes}

- id: bytes-round-trip
  title: Byte strings are kept exactly and do not become text
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &bytes {a: {bytes: "00fffe80"}, b: {bytes: "616263"}, c: abc, d: {bytes: "fbefff00"}}}
  then:
    - {get: [Item, a], is: *bytes}

- id: timestamps-round-trip
  title: Timestamps keep their microseconds, before 1970 and after 2038
  clauses: [value.types]
  given:
    - put: [Item, a]
      value: &times
        a: {time: "2009-08-01T12:30:00.000001Z"}
        b: {time: "1970-01-01T00:00:00Z"}
        c: {time: "1969-12-31T23:59:59.999999Z"}
        d: {time: "9999-12-31T23:59:59.999999Z"}
        e: {time: "1500-04-22T00:00:00Z"}
  then:
    - {get: [Item, a], is: *times}

- id: first-timestamp-round-trip
  title: The first moment of the year 1 is kept
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &first {v: {time: "0001-01-01T00:00:00Z"}}}
  then:
    - {get: [Item, a], is: *first}

- id: points-round-trip
  title: Geographical points are kept exactly
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &points {a: {geo: [-23.550519, -46.633308]}, b: {geo: [0.0, 0.0]}, c: {geo: [90.0, -180.0]}}}
  then:
    - {get: [Item, a], is: *points}

- id: list-keeps-order-and-repeats
  title: A list keeps its order, its repeats and its mixed types
  clauses: [value.types]
  given:
    - {put: [Item, a], value: &list {v: [3, 1, 3, b, null, 1.0, true, a, {key: [Item, 1]}, 1]}}
  then:
    - {get: [Item, a], is: *list}

- id: list-of-one-stays-a-list
  title: A list of one value is not that value
  clauses: [value.types]
  given:
    - {put: [Item, a], value: {list: [1], single: 1}}
  then:
    - {get: [Item, a], is: {list: [1], single: 1}}

- id: empty-list-round-trip
  title: An empty list is kept
  clauses: [value.types, value.nesting]
  given:
    - {put: [Item, a], value: {v: []}}
  then:
    - {get: [Item, a], is: {v: []}}

- id: embedded-entity-round-trip
  title: An embedded entity is kept whole
  clauses: [value.types, value.nesting]
  given:
    - put: [Item, a]
      value: &embedded {v: {entity: {name: Ana, tags: [1, 2.0], home: {entity: {}}}}, w: [{entity: {a: 1}}, {entity: {a: [2]}}]}
  then:
    - {get: [Item, a], is: *embedded}

- id: embedded-entity-replaced-whole
  title: A put replaces an embedded entity instead of merging with it
  clauses: [entity.replace, value.nesting]
  given:
    - {put: [Item, a], value: {v: {entity: {a: 1, b: 2}}}}
    - {put: [Item, a], value: {v: {entity: {a: 3}}}}
  then:
    - {get: [Item, a], is: {v: {entity: {a: 3}}}}

- id: embedded-property-filter
  title: A dotted name filters on a property of an embedded entity
  clauses: [embedded.query]
  given:
    - {put: [Item, a], value: {home: {entity: {city: Recife}}}}
    - {put: [Item, b], value: {home: {entity: {city: Taipei}}}}
  then:
    - {query: {kind: Item, where: [[home.city, "=", Recife]]}, keys: [[Item, a]]}

- id: embedded-property-among-others
  title: A dotted name finds its property whatever else the entity holds
  clauses: [embedded.query]
  given:
    - put: [Item, a]
      value: {city: Taipei, home: {entity: {city: Recife}}, work: {entity: {city: Beijing}}}
  then:
    - {query: {kind: Item, where: [[home.city, "=", Recife]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[work.city, "=", Beijing]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[home.city, "=", Taipei]]}, keys: []}
    - {query: {kind: Item, where: [[home.city, "=", Recife], [work.city, "=", Beijing]]}, keys: [[Item, a]]}

- id: list-in-list-refused
  title: A list cannot directly hold a list
  clauses: [value.nesting]
  then:
    - {put: [Item, a], value: {v: [1, [2]]}, refused: invalid}
    - {put: [Item, a], value: {v: [1, {entity: {v: [2]}}]}}

- id: nesting-limit
  title: Embedded entities may nest 20 deep but not 21
  clauses: [value.nesting]
  then:
    - put: [Item, a]
      value: &twenty
        v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: 1}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
    - {put: [Item, b], value: {v: {entity: *twenty}}, refused: invalid}

- id: nesting-limit-holds-unindexed
  title: Unindexed embedded entities may not nest 21 deep either
  clauses: [value.nesting, value.unindexed]
  then:
    - put: [Item, a]
      value: &unindexed-twenty
        v: {unindexed: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {v: {entity: {
          v: 1}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
    - {put: [Item, b], value: {v: {entity: *unindexed-twenty}}, refused: invalid}

- id: key-value-round-trip
  title: A key value keeps its whole path, and need not name an entity
  clauses: [value.reference, value.types]
  given:
    - put: [Comment, a]
      value: &keys {a: {key: [Story, wolf]}, b: {key: [Book, 9007199254740993, Story, "狼/a"]}}
  then:
    - {get: [Comment, a], is: *keys}
    - {get: [Story, wolf], is: null}

- id: key-value-filter
  title: A filter on a key value matches the whole key
  clauses: [value.reference, query.filter]
  given:
    - {put: [Comment, a], value: {story: {key: [Story, wolf]}}}
    - {put: [Comment, b], value: {story: {key: [Poem, wolf]}}}
    - {put: [Comment, c], value: {story: {key: [Book, tales, Story, wolf]}}}
    - {put: [Comment, d], value: {story: {key: [Story, wolf, Page, 1]}}}
    - {put: [Comment, e], value: {story: wolf}}
  then:
    - {query: {kind: Comment, where: [[story, "=", {key: [Story, wolf]}]]}, keys: [[Comment, a]]}

- id: reference-is-not-parenthood
  title: A reference makes no descendant, and outlives what it names
  clauses: [value.reference]
  given:
    - {put: [Story, wolf]}
    - {put: [Comment, a], value: {story: {key: [Story, wolf]}}}
  then:
    - {query: {kind: Comment, ancestor: [Story, wolf]}, keys: []}
    - {delete: [Story, wolf]}
    - {get: [Comment, a], is: {story: {key: [Story, wolf]}}}

- id: indexed-text-limit
  title: Indexed text may take 1,500 bytes but not 1,501
  clauses: [value.indexed-size]
  then:
    - {put: [Item, a], value: {v: {repeat: x, times: 1500}}}
    - {put: [Item, b], value: {v: {repeat: x, times: 1501}}, refused: invalid}
    - {put: [Item, c], value: {v: {unindexed: {repeat: x, times: 1501}}}}

- id: indexed-text-counts-bytes
  title: The limit on indexed text counts bytes, not characters
  clauses: [value.indexed-size]
  then:
    - {put: [Item, a], value: {v: {repeat: 狼, times: 500}}}
    - {put: [Item, a], value: {v: {repeat: 狼, times: 500, suffix: x}}, refused: invalid}

- id: indexed-bytes-limit
  title: An indexed byte string may take 1,500 bytes but not 1,501
  clauses: [value.indexed-size]
  then:
    - {put: [Item, a], value: {v: {bytes: {repeat: ff, times: 1500}}}}
    - {put: [Item, a], value: {v: {bytes: {repeat: ff, times: 1501}}}, refused: invalid}
    - {put: [Item, a], value: {v: {unindexed: {bytes: {repeat: ff, times: 1501}}}}}

- id: indexed-limit-inside-values
  title: The limit on indexed text applies inside lists and embedded entities
  clauses: [value.indexed-size, value.nesting]
  then:
    - {put: [Item, a], value: {v: [a, {repeat: x, times: 1501}]}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {v: {repeat: x, times: 1501}}}}, refused: invalid}
    - {put: [Item, a], value: {v: [{repeat: x, times: 1500}, {repeat: z, times: 1500}]}}
    - {put: [Item, a], value: {v: {entity: {v: {unindexed: {repeat: x, times: 1501}}}}}}

- id: unindexed-round-trip
  title: An unindexed value is stored, and may be long
  clauses: [value.unindexed]
  given:
    - put: [Item, a]
      value: &unindexed
        text: {unindexed: {repeat: 狼, times: 5000}}
        data: {unindexed: {bytes: {repeat: "00ff", times: 1000}}}
        count: {unindexed: 7}
        v: 1
  then:
    - {get: [Item, a], is: *unindexed}

- id: unindexed-not-filtered
  title: Filters do not see an unindexed value
  clauses: [value.unindexed]
  given:
    - {put: [Box, b, Item, a], value: {v: 1, w: 1}}
    - {put: [Box, b, Item, b], value: {v: {unindexed: 1}, w: 1}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: [[Box, b, Item, a]]}
    - {query: {kind: Item, where: [[v, ">", 0]]}, keys: [[Box, b, Item, a]]}
    - {query: {kind: Item, where: [[w, "=", 1], [v, "=", 1]]}, keys: [[Box, b, Item, a]]}
    - {query: {kind: Item, ancestor: [Box, b], where: [[v, "=", 1]]}, keys: [[Box, b, Item, a]]}

- id: unindexed-not-sorted
  title: A sort leaves out an entity whose value is unindexed
  clauses: [value.unindexed, query.sort]
  given:
    - {put: [Item, a], value: {v: 2, w: 1}}
    - {put: [Item, b], value: {v: {unindexed: 1}, w: 1}}
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, a]]}
    - {query: {kind: Item, order: [w, -v]}, keys: [[Item, a]]}

- id: unindexed-then-indexed
  title: Each put decides afresh whether a value is indexed
  clauses: [value.unindexed, query.current]
  given:
    - {put: [Item, a], value: {v: 1}}
  then:
    - {put: [Item, a], value: {v: {unindexed: 1}}}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}
    - {put: [Item, a], value: {v: 1}}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: [[Item, a]]}

- id: unindexed-list-element
  title: One element of a list can be unindexed
  clauses: [value.unindexed, value.nesting]
  given:
    - {put: [Item, a], value: {v: [a, {unindexed: b}]}}
  then:
    - {query: {kind: Item, where: [[v, "=", a]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", b]]}, keys: []}
