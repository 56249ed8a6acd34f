# The order of values, within a type and between types.

- id: integers-sort-numerically
  title: Integers sort by number, negative ones first
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: 9223372036854775807}}
    - {put: [Item, b], value: {v: 10}}
    - {put: [Item, c], value: {v: 0}}
    - {put: [Item, d], value: {v: -10}}
    - {put: [Item, e], value: {v: -9223372036854775808}}
    - {put: [Item, f], value: {v: -2}}
    - {put: [Item, g], value: {v: 2}}
    - {put: [Item, h], value: {v: 256}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, e], [Item, d], [Item, f], [Item, c], [Item, g], [Item, b], [Item, h], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, h], [Item, b], [Item, g], [Item, c], [Item, f], [Item, d], [Item, e]]

- id: large-integers-sort-exactly
  title: Integers above 2^53 sort exactly
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: 9007199254740995}}
    - {put: [Item, b], value: {v: 9007199254740993}}
    - {put: [Item, c], value: {v: 9007199254740992}}
    - {put: [Item, d], value: {v: 9007199254740994}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, c], [Item, b], [Item, d], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, d], [Item, b], [Item, c]]

- id: floats-sort-numerically
  title: Floats sort by number, from one infinity to the other
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: 10.5}}
    - {put: [Item, b], value: {v: 1.0e-300}}
    - {put: [Item, c], value: {v: -1.0e-300}}
    - {put: [Item, d], value: {v: -10.5}}
    - {put: [Item, e], value: {v: -.inf}}
    - {put: [Item, f], value: {v: -2.5}}
    - {put: [Item, g], value: {v: 0.0}}
    - {put: [Item, h], value: {v: 2.5}}
    - {put: [Item, i], value: {v: .inf}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, e], [Item, d], [Item, f], [Item, c], [Item, g], [Item, b], [Item, h], [Item, a], [Item, i]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, i], [Item, a], [Item, h], [Item, b], [Item, g], [Item, c], [Item, f], [Item, d], [Item, e]]

- id: text-sorts-by-bytes
  title: Text sorts by its bytes, not by a language's rules
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: 中}}
    - {put: [Item, b], value: {v: z}}
    - {put: [Item, c], value: {v: a b}}
    - {put: [Item, d], value: {v: Z}}
    - {put: [Item, e], value: {v: "10"}}
    - {put: [Item, f], value: {v: ""}}
    - {put: [Item, g], value: {v: "9"}}
    - {put: [Item, h], value: {v: a}}
    - {put: [Item, i], value: {v: ab}}
    - {put: [Item, j], value: {v: é}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, f], [Item, e], [Item, g], [Item, d], [Item, h], [Item, c], [Item, i], [Item, b], [Item, j], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, j], [Item, b], [Item, i], [Item, c], [Item, h], [Item, d], [Item, g], [Item, e], [Item, f]]

- id: text-sorts-as-utf8
  title: Text sorts in UTF-8 order, not UTF-16 order
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: "\U0001F600"}}
    - {put: [Item, b], value: {v: "\ud7ff"}}
    - {put: [Item, c], value: {v: z}}
    - {put: [Item, d], value: {v: "\uff5e"}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, c], [Item, b], [Item, d], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, d], [Item, b], [Item, c]]

- id: text-with-nul-sorts
  title: Text sorts correctly around a NUL character
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: b}}
    - {put: [Item, b], value: {v: "a\0b"}}
    - {put: [Item, c], value: {v: "a\0"}}
    - {put: [Item, d], value: {v: a}}
    - {put: [Item, e], value: {v: "a\0\0"}}
    - {put: [Item, f], value: {v: "a\x01"}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, d], [Item, c], [Item, e], [Item, b], [Item, f], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, f], [Item, b], [Item, e], [Item, c], [Item, d]]

- id: long-text-sorts-to-the-end
  title: Long texts and names sort by their last byte
  clauses: [value.order, query.ties]
  given:
    - {put: [Item, &a {repeat: x, times: 499, suffix: a}], value: {v: &b {repeat: x, times: 499, suffix: b}, w: 1}}
    - {put: [Item, &c {repeat: x, times: 499, suffix: c}], value: {v: *c, w: 1}}
    - {put: [Item, *b], value: {v: *a, w: 1}}
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, *b], [Item, *a], [Item, *c]]}
    - {query: {kind: Item, order: [w]}, keys: [[Item, *a], [Item, *b], [Item, *c]]}

- id: bytes-sort-unsigned
  title: Byte strings sort by unsigned bytes
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {bytes: "ff00"}}}
    - {put: [Item, b], value: {v: {bytes: "f8"}}}
    - {put: [Item, c], value: {v: {bytes: "7f"}}}
    - {put: [Item, d], value: {v: {bytes: "0000"}}}
    - {put: [Item, e], value: {v: {bytes: "00"}}}
    - {put: [Item, f], value: {v: {bytes: "01"}}}
    - {put: [Item, g], value: {v: {bytes: "80"}}}
    - {put: [Item, h], value: {v: {bytes: "ff"}}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, e], [Item, d], [Item, f], [Item, c], [Item, g], [Item, b], [Item, h], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, h], [Item, b], [Item, g], [Item, c], [Item, f], [Item, d], [Item, e]]

- id: timestamps-sort-by-time
  title: Timestamps sort by time, to the microsecond
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {time: "2040-01-01T00:00:00Z"}}}
    - {put: [Item, b], value: {v: {time: "2009-08-01T12:30:00.000001Z"}}}
    - {put: [Item, c], value: {v: {time: "1970-01-01T00:00:00Z"}}}
    - {put: [Item, d], value: {v: {time: "1969-12-31T23:59:59Z"}}}
    - {put: [Item, e], value: {v: {time: "2009-08-01T12:30:00Z"}}}
    - {put: [Item, f], value: {v: {time: "2009-08-01T12:30:00.500000Z"}}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, d], [Item, c], [Item, e], [Item, b], [Item, f], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, f], [Item, b], [Item, e], [Item, c], [Item, d]]

- id: points-sort-by-latitude
  title: Points sort by latitude, then longitude
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {geo: [40.0, -170.0]}}}
    - {put: [Item, b], value: {v: {geo: [5.0, -3.0]}}}
    - {put: [Item, c], value: {v: {geo: [-3.0, 0.0]}}}
    - {put: [Item, d], value: {v: {geo: [-20.0, 100.0]}}}
    - {put: [Item, e], value: {v: {geo: [5.0, -100.0]}}}
    - {put: [Item, f], value: {v: {geo: [5.0, 20.0]}}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, d], [Item, c], [Item, e], [Item, b], [Item, f], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, f], [Item, b], [Item, e], [Item, c], [Item, d]]

- id: key-values-sort-as-keys
  title: Key values sort in key order
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {key: [AB, 1]}}}
    - {put: [Item, b], value: {v: {key: [A, a, A, z]}}}
    - {put: [Item, c], value: {v: {key: [A, B]}}}
    - {put: [Item, d], value: {v: {key: [A, 2, B, x]}}}
    - {put: [Item, e], value: {v: {key: [A, 2]}}}
    - {put: [Item, f], value: {v: {key: [A, 10]}}}
    - {put: [Item, g], value: {v: {key: [A, a]}}}
    - {put: [Item, h], value: {v: {key: [A, aa]}}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, e], [Item, d], [Item, f], [Item, c], [Item, g], [Item, b], [Item, h], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, h], [Item, b], [Item, g], [Item, c], [Item, f], [Item, d], [Item, e]]

- id: types-sort-in-order
  title: Values of different types sort by type first
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {geo: [0.0, 0.0]}}}
    - {put: [Item, b], value: {v: z}}
    - {put: [Item, c], value: {v: true}}
    - {put: [Item, d], value: {v: 5}}
    - {put: [Item, e], value: {v: null}}
    - {put: [Item, f], value: {v: false}}
    - {put: [Item, g], value: {v: ""}}
    - {put: [Item, h], value: {v: -1.5}}
    - {put: [Item, i], value: {v: {key: [A, 1]}}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, e], [Item, d], [Item, f], [Item, c], [Item, g], [Item, b], [Item, h], [Item, a], [Item, i]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, i], [Item, a], [Item, h], [Item, b], [Item, g], [Item, c], [Item, f], [Item, d], [Item, e]]

- id: integers-sort-before-floats
  title: Every integer sorts before every float
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: 37.5}}
    - {put: [Item, b], value: {v: 38}}
    - {put: [Item, c], value: {v: 1}}
    - {put: [Item, d], value: {v: 0.5}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, c], [Item, b], [Item, d], [Item, a]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, a], [Item, d], [Item, b], [Item, c]]

- id: timestamps-sort-among-integers
  title: Timestamps sort among integers, as microseconds
  clauses: [value.order, query.sort]
  given:
    - {put: [Item, a], value: {v: {time: "2009-08-01T00:00:00Z"}}}
    - {put: [Item, b], value: {v: {time: "1970-01-01T00:00:01Z"}}}
    - {put: [Item, c], value: {v: 5}}
    - {put: [Item, d], value: {v: 2000000}}
    - {put: [Item, e], value: {v: false}}
  then:
    - query: {kind: Item, order: [v]}
      keys: [[Item, c], [Item, b], [Item, d], [Item, a], [Item, e]]
    - query: {kind: Item, order: [-v]}
      keys: [[Item, e], [Item, a], [Item, d], [Item, b], [Item, c]]

- id: equality-respects-type
  title: An integer, a float, a boolean and text are never equal
  clauses: [value.order, query.filter]
  given:
    - {put: [Item, integer], value: {v: 1}}
    - {put: [Item, float], value: {v: 1.0}}
    - {put: [Item, boolean], value: {v: true}}
    - {put: [Item, text], value: {v: "1"}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: [[Item, integer]]}
    - {query: {kind: Item, where: [[v, "=", 1.0]]}, keys: [[Item, float]]}
    - {query: {kind: Item, where: [[v, "=", true]]}, keys: [[Item, boolean]]}
    - {query: {kind: Item, where: [[v, "=", "1"]]}, keys: [[Item, text]]}

- id: empty-values-are-not-equal
  title: Null, false, zero and empty text each match only themselves
  clauses: [value.order, query.filter]
  given:
    - {put: [Item, nothing], value: {v: null}}
    - {put: [Item, boolean], value: {v: false}}
    - {put: [Item, integer], value: {v: 0}}
    - {put: [Item, text], value: {v: ""}}
  then:
    - {query: {kind: Item, where: [[v, "=", null]]}, keys: [[Item, nothing]]}
    - {query: {kind: Item, where: [[v, "=", false]]}, keys: [[Item, boolean]]}
    - {query: {kind: Item, where: [[v, "=", 0]]}, keys: [[Item, integer]]}
    - {query: {kind: Item, where: [[v, "=", ""]]}, keys: [[Item, text]]}

- id: inequality-crosses-types
  title: An open range runs on into the other types
  clauses: [value.order, query.filter]
  given:
    - {put: [Item, a], value: {v: null}}
    - {put: [Item, b], value: {v: 3}}
    - {put: [Item, c], value: {v: 7}}
    - {put: [Item, d], value: {v: text}}
    - {put: [Item, e], value: {v: 0.5}}
  then:
    - {query: {kind: Item, where: [[v, ">", 5]], order: [v]}, keys: [[Item, c], [Item, d], [Item, e]]}
    - {query: {kind: Item, where: [[v, "<", 5]], order: [v]}, keys: [[Item, a], [Item, b]]}

- id: integer-range-excludes-floats
  title: A range between two integers holds no floats
  clauses: [value.order, query.filter]
  given:
    - {put: [Item, a], value: {v: 2}}
    - {put: [Item, b], value: {v: 2.5}}
  then:
    - {query: {kind: Item, where: [[v, ">", 1], [v, "<", 3]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, ">", 1.0], [v, "<", 3.0]]}, keys: [[Item, b]]}

- id: integer-equals-timestamp
  title: An integer and the timestamp of as many microseconds match each other
  clauses: [value.equal-types]
  given:
    - write: [{put: [Item, a], value: {v: 1000000}}, {put: [Item, b], value: {v: &second {time: "1970-01-01T00:00:01Z"}}}]
    - {put: [Item, c], value: {v: 1000001}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1000000]]}, keys: [[Item, a], [Item, b]], any_order: true}
    - {query: {kind: Item, where: [[v, "=", *second]]}, keys: [[Item, a], [Item, b]], any_order: true}
    - {query: {kind: Item, where: [[v, ">", *second]]}, keys: [[Item, c]]}

- id: nan-sorts-after-floats
  title: NaN sorts after every other float
  clauses: [value.order, value.point]
  disputed: nan-order
  given:
    - write: [{put: [Item, a], value: {v: .nan}}, {put: [Item, b], value: {v: .inf}}, {put: [Item, c], value: {v: -.inf}}]
    - {put: [Item, d], value: {v: {geo: [0.0, 0.0]}}}
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, c], [Item, b], [Item, a], [Item, d]]}

- id: bytes-sort-among-text
  title: Byte strings sort among text, and equal the text with the same bytes
  clauses: [value.order]
  disputed: bytes-and-text
  given:
    - write: [{put: [Item, a], value: {v: {bytes: "63"}}}, {put: [Item, b], value: {v: b}}, {put: [Item, c], value: {v: {bytes: "61"}}}]
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, c], [Item, b], [Item, a]]}
    - {query: {kind: Item, where: [[v, "=", a]]}, keys: [[Item, c]]}
