# Filters and sort orders on properties.

- id: filter-equal
  title: "= keeps exactly the equal values"
  clauses: [query.filter]
  given: &numbers
    - write:
        - {put: [Item, a], value: {v: 3}}
        - {put: [Item, b], value: {v: 1}}
        - {put: [Item, c], value: {v: 4}}
        - {put: [Item, d], value: {v: 2}}
        - {put: [Item, e], value: {v: 3}}
        - {put: [Item, f], value: {w: 3}}
        - {put: [Other, g], value: {v: 3}}
  then:
    - {query: {kind: Item, where: [[v, "=", 3]]}, keys: [[Item, a], [Item, e]], any_order: true}
    - {query: {kind: Item, where: [[v, "=", 5]]}, keys: []}

- id: filter-less
  title: "< leaves out its bound"
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, "<", 3]]}, values: [{v: 1}, {v: 2}], any_order: true}
    - {query: {kind: Item, where: [[v, "<", 3]], order: [-v]}, values: [{v: 2}, {v: 1}]}
    - {query: {kind: Item, where: [[v, "<", 1]]}, keys: []}

- id: filter-less-or-equal
  title: "<= keeps every entity at its bound"
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, "<=", 3]]}, values: [{v: 1}, {v: 2}, {v: 3}, {v: 3}], any_order: true}
    - {query: {kind: Item, where: [[v, "<=", 3]], order: [-v]}, values: [{v: 3}, {v: 3}, {v: 2}, {v: 1}]}

- id: filter-greater
  title: "> leaves out its bound"
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, ">", 3]]}, values: [{v: 4}]}
    - {query: {kind: Item, where: [[v, ">", 2]], order: [-v]}, values: [{v: 4}, {v: 3}, {v: 3}]}
    - {query: {kind: Item, where: [[v, ">", 4]]}, keys: []}

- id: filter-greater-or-equal
  title: ">= keeps every entity at its bound"
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, ">=", 3]]}, values: [{v: 3}, {v: 3}, {v: 4}], any_order: true}
    - {query: {kind: Item, where: [[v, ">=", 3]], order: [-v]}, values: [{v: 4}, {v: 3}, {v: 3}]}

- id: filter-range
  title: Two bounds make a range, open or closed at each end
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, ">", 1], [v, "<", 3]]}, values: [{v: 2}]}
    - {query: {kind: Item, where: [[v, "<", 3], [v, ">=", 1]], order: [v]}, values: [{v: 1}, {v: 2}]}
    - {query: {kind: Item, where: [[v, ">", 2], [v, "<=", 4]], order: [v]}, values: [{v: 3}, {v: 3}, {v: 4}]}
    - {query: {kind: Item, where: [[v, ">=", 2], [v, "<=", 2]]}, values: [{v: 2}]}

- id: filter-empty-range
  title: Filters that contradict each other find nothing
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, ">", 3], [v, "<", 2]]}, keys: []}
    - {query: {kind: Item, where: [[v, ">=", 3], [v, "<", 3]], order: [-v]}, keys: []}
    - {query: {kind: Item, where: [[v, "=", 1], [v, "=", 2]]}, keys: []}

- id: filter-tightest-bound
  title: Of two bounds on one side, the tighter counts
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, ">", 3], [v, ">", 1]]}, values: [{v: 4}]}
    - {query: {kind: Item, where: [[v, ">", 1], [v, ">", 3]]}, values: [{v: 4}]}
    - {query: {kind: Item, where: [[v, ">", 3], [v, ">=", 3]]}, values: [{v: 4}]}
    - {query: {kind: Item, where: [[v, "<", 2], [v, "<", 4]]}, values: [{v: 1}]}
    - {query: {kind: Item, where: [[v, "<=", 2], [v, "<", 2]]}, values: [{v: 1}]}

- id: filter-equality-and-range
  title: An equality and a range on one property must both hold
  clauses: [query.filter]
  given: *numbers
  then:
    - {query: {kind: Item, where: [[v, "=", 2], [v, ">", 1]]}, keys: [[Item, d]]}
    - {query: {kind: Item, where: [[v, "=", 2], [v, ">", 2]]}, keys: []}

- id: filter-null-is-not-absent
  title: A null value matches null, and an absent property matches nothing
  clauses: [query.filter]
  given:
    - write: [{put: [Item, nothing], value: {v: null}}, {put: [Item, absent]}, {put: [Item, one], value: {v: 1}}]
  then:
    - {query: {kind: Item, where: [[v, "=", null]]}, keys: [[Item, nothing]]}
    - {query: {kind: Item, where: [[v, ">", null]]}, keys: [[Item, one]]}
    - {query: {kind: Item, where: [[v, ">=", null]], order: [v]}, keys: [[Item, nothing], [Item, one]]}

- id: filter-text-exactly
  title: Equality on text is exact
  clauses: [query.filter]
  given: &words
    - write:
        - {put: [Item, a], value: {v: wolf}}
        - {put: [Item, b], value: {v: Wolf}}
        - {put: [Item, c], value: {v: "wolf "}}
        - {put: [Item, d], value: {v: wolfish}}
        - {put: [Item, e], value: {v: "wolf\0"}}
        - {put: [Item, f], value: {v: wol}}
        - {put: [Item, g], value: {v: wolg}}
  then:
    - {query: {kind: Item, where: [[v, "=", wolf]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", "wol%"]]}, keys: []}

- id: filter-text-range
  title: A bound on text falls before the longer texts that start with it
  clauses: [query.filter, value.order]
  given: *words
  then:
    - {query: {kind: Item, where: [[v, ">", wolf], [v, "<", wolg]], order: [v]}, keys: [[Item, e], [Item, c], [Item, d]]}
    - {query: {kind: Item, where: [[v, "<=", wolf]], order: [v]}, keys: [[Item, b], [Item, f], [Item, a]]}

- id: filter-exact-numbers
  title: Filters tell neighbouring integers, floats and timestamps apart
  clauses: [query.filter, value.order]
  given:
    - {put: [Item, a], value: {i: 9007199254740992, f: 0.3, t: {time: "2009-08-01T00:00:00Z"}}}
    - {put: [Item, b], value: {i: 9007199254740993, f: 0.30000000000000004, t: {time: "2009-08-01T00:00:00.000001Z"}}}
  then:
    - {query: {kind: Item, where: [[i, "=", 9007199254740993]]}, keys: [[Item, b]]}
    - {query: {kind: Item, where: [[i, "<", 9007199254740993]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[f, "=", 0.3]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[t, ">", {time: "2009-08-01T00:00:00Z"}]]}, keys: [[Item, b]]}
    - {query: {kind: Item, where: [[t, "=", {time: "2009-08-01T00:00:00Z"}]]}, keys: [[Item, a]]}

- id: nan-does-not-disturb-a-filter
  title: An entity that holds NaN does not disturb a filter on that property
  clauses: [query.filter]
  given:
    - {put: [Item, a], value: {v: .nan}}
    - {put: [Item, b], value: {v: 1.5}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1.5]]}, keys: [[Item, b]]}

- id: filter-at-numeric-edges
  title: Bounds work below zero and at the ends of the integers
  clauses: [query.filter, value.order]
  given:
    - write:
        - {put: [Item, a], value: {v: -9223372036854775808}}
        - {put: [Item, b], value: {v: -1}}
        - {put: [Item, c], value: {v: 0}}
        - {put: [Item, d], value: {v: 255}}
        - {put: [Item, e], value: {v: 9223372036854775807}}
  then:
    - {query: {kind: Item, where: [[v, "<", 0]], order: [v]}, keys: [[Item, a], [Item, b]]}
    - {query: {kind: Item, where: [[v, ">", -1], [v, "<=", 255]], order: [v]}, keys: [[Item, c], [Item, d]]}
    - {query: {kind: Item, where: [[v, "<=", -9223372036854775808]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", 9223372036854775807]]}, keys: [[Item, e]]}
    - {query: {kind: Item, where: [[v, ">", 9223372036854775807]]}, keys: []}

- id: filter-bytes-and-points
  title: Equality works on byte strings and points
  clauses: [query.filter]
  given:
    - {put: [Item, a], value: {b: {bytes: ff}, p: {geo: [1.0, 2.0]}}}
    - {put: [Item, b], value: {b: {bytes: ff00}, p: {geo: [1.0, 3.0]}}}
  then:
    - {query: {kind: Item, where: [[b, "=", {bytes: ff}]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[p, "=", {geo: [1.0, 3.0]}]]}, keys: [[Item, b]]}

- id: ranges-of-other-types
  title: Ranges work on booleans, byte strings, points and keys
  clauses: [query.filter, value.order]
  given:
    - {put: [Item, a], value: {f: false, b: {bytes: "7f"}, p: {geo: [-1.0, 9.0]}, k: {key: [Story, 2]}}}
    - {put: [Item, b], value: {f: true, b: {bytes: "80"}, p: {geo: [1.0, -9.0]}, k: {key: [Story, 10]}}}
  then:
    - {query: {kind: Item, where: [[f, ">", false]]}, keys: [[Item, b]]}
    - {query: {kind: Item, where: [[b, "<", {bytes: "80"}]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[p, ">=", {geo: [0.0, 0.0]}]]}, keys: [[Item, b]]}
    - {query: {kind: Item, where: [[k, "<=", {key: [Story, 9]}]]}, keys: [[Item, a]]}

- id: filter-keeps-properties-apart
  title: A filter does not stray into another property or kind
  clauses: [query.filter]
  given:
    - write: [{put: [A, one], value: {b: cd}}, {put: [A, two], value: {bc: d}}, {put: [Ab, three], value: {c: d}}]
  then:
    - {query: {kind: A, where: [[b, "=", cd]]}, keys: [[A, one]]}
    - {query: {kind: A, where: [[b, ">", a]]}, keys: [[A, one]]}
    - {query: {kind: A, where: [[bc, "<", z]]}, keys: [[A, two]]}
    - {query: {kind: A, order: [-b]}, keys: [[A, one]]}

- id: filter-several-equalities
  title: Several equalities must all hold
  clauses: [query.filter]
  given: &grid
    - write:
        - {put: [Item, a], value: {u: 1, v: 2, w: 1}}
        - {put: [Item, b], value: {u: 2, v: 1, w: 1}}
        - {put: [Item, c], value: {u: 1, v: 1, w: 2}}
        - {put: [Item, d], value: {u: 2, v: 2, w: 2}}
        - {put: [Item, e], value: {u: 1, v: 3, w: 1}}
        - {put: [Item, f], value: {u: 1}}
  then:
    - {query: {kind: Item, where: [[u, "=", 1], [w, "=", 1]]}, keys: [[Item, a], [Item, e]], any_order: true}
    - {query: {kind: Item, where: [[u, "=", 1], [w, "=", 1], [v, "=", 3]]}, keys: [[Item, e]]}
    - {query: {kind: Item, where: [[u, "=", 1], [w, "=", 1], [v, "=", 1]]}, keys: []}

- id: filter-equality-with-inequality
  title: Equalities combine with an inequality on another property
  clauses: [query.filter]
  given: *grid
  then:
    - {query: {kind: Item, where: [[u, "=", 1], [v, ">", 1]], order: [-v]}, keys: [[Item, e], [Item, a]]}
    - {query: {kind: Item, where: [[v, "<", 3], [u, "=", 1], [w, "=", 1]]}, keys: [[Item, a]]}

- id: two-inequalities-refused
  title: Inequalities on two properties are refused
  clauses: [query.one-inequality]
  given: *grid
  then:
    - {query: {kind: Item, where: [[u, ">", 1], [v, ">", 1]]}, refused: invalid}
    - {query: {kind: Item, where: [[u, "<=", 1], [w, "=", 1], [v, ">=", 1]]}, refused: invalid}
    - {query: {kind: Item, where: [[u, "=", 2], [v, ">", 1], [v, "<", 9]]}, keys: [[Item, d]]}

- id: key-counts-as-an-inequality
  title: An inequality on the key cannot join one on a property
  clauses: [query.one-inequality, query.key-filter]
  given: *grid
  then:
    - {query: {kind: Item, where: [[u, ">", 1], [__key__, ">", {key: [Item, b]}]]}, refused: invalid}
    - {query: {kind: Item, where: [[u, "=", 2], [__key__, ">", {key: [Item, b]}]]}, keys: [[Item, d]]}

- id: two-inequalities-served
  title: Inequalities on two properties must both hold
  clauses: [query.many-inequalities]
  given: *grid
  then:
    - {query: {kind: Item, where: [[u, ">", 1], [v, ">", 1]]}, keys: [[Item, d]]}
    - {query: {kind: Item, where: [[u, "<", 2], [v, "<=", 2]]}, keys: [[Item, a], [Item, c]], any_order: true}

- id: many-inequalities-sorted
  title: Inequalities on several properties combine with a sort and a limit
  clauses: [query.many-inequalities, query.limit]
  given: *grid
  then:
    - {query: {kind: Item, where: [[v, ">", 0], [w, "<", 2], [u, "<", 2]], order: [v, w, u], limit: 1}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "<", 3], [w, ">", 1]], order: [-v, w]}, keys: [[Item, d], [Item, c]]}

- id: inequality-must-sort-first
  title: A sort must start with the property of the inequality
  clauses: [query.inequality-sort]
  given: *grid
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], order: [u]}, refused: invalid}
    - {query: {kind: Item, where: [[v, "<=", 1]], order: [u, v]}, refused: invalid}
    - {query: {kind: Item, where: [[v, ">", 1]], order: [v, -u]}, keys: [[Item, d], [Item, a], [Item, e]]}

- id: inequality-and-key-sort
  title: The rule on the first sort order covers the key too
  clauses: [query.inequality-sort, query.key-filter]
  given: *grid
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], order: [__key__]}, refused: invalid}
    - {query: {kind: Item, where: [[__key__, ">", {key: [Item, a]}]], order: [v]}, refused: invalid}
    - {query: {kind: Item, where: [[v, ">", 1]], order: [v, __key__]}, keys: [[Item, a], [Item, d], [Item, e]]}

- id: sort-on-two-properties
  title: A second sort order breaks the ties of the first
  clauses: [query.sort]
  given: *grid
  then:
    - {query: {kind: Item, order: [u, v]}, keys: [[Item, c], [Item, a], [Item, e], [Item, b], [Item, d]]}
    - {query: {kind: Item, order: [v, u]}, keys: [[Item, c], [Item, b], [Item, a], [Item, d], [Item, e]]}

- id: sort-in-mixed-directions
  title: Each sort order has its own direction
  clauses: [query.sort]
  given: *grid
  then:
    - {query: {kind: Item, order: [u, -v]}, keys: [[Item, e], [Item, a], [Item, c], [Item, d], [Item, b]]}
    - {query: {kind: Item, order: [-u, v]}, keys: [[Item, b], [Item, d], [Item, c], [Item, a], [Item, e]]}
    - {query: {kind: Item, order: [-u, -w, -v]}, keys: [[Item, d], [Item, b], [Item, c], [Item, e], [Item, a]]}

- id: sort-text-on-two-properties
  title: Sorting on two texts compares them one at a time
  clauses: [query.sort, value.order]
  given:
    - write: [{put: [Item, a], value: {v: ab, w: a}}, {put: [Item, b], value: {v: a, w: z}}, {put: [Item, c], value: {v: a, w: zz}}]
  then:
    - {query: {kind: Item, order: [v, -w]}, keys: [[Item, c], [Item, b], [Item, a]]}
    - {query: {kind: Item, order: [-v, w]}, keys: [[Item, a], [Item, b], [Item, c]]}

- id: sort-with-equality
  title: An equality filter combines with a sort on another property
  clauses: [query.sort, query.filter]
  given: *grid
  then:
    - {query: {kind: Item, where: [[u, "=", 1]], order: [v]}, keys: [[Item, c], [Item, a], [Item, e]]}
    - {query: {kind: Item, where: [[u, "=", 1]], order: [u, -v]}, keys: [[Item, e], [Item, a], [Item, c]]}

- id: sort-skips-absent-keeps-null
  title: A sort leaves out an absent property and keeps a null one
  clauses: [query.sort]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b]}, {put: [Item, c], value: {v: null}}]
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, c], [Item, a]]}
    - {query: {kind: Item, order: [-v]}, keys: [[Item, a], [Item, c]]}

- id: ties-in-key-order
  title: Ties in an ascending sort come in key order
  clauses: [query.ties, key.order]
  given: &ties
    - {put: [Item, a], value: {v: 1, w: 1}}
    - {put: [Item, 10], value: {v: 1, w: 1}}
    - {put: [Item, z], value: {v: 2, w: 1}}
    - {put: [Item, 9], value: {v: 1, w: 1}}
    - {put: [Box, z, Item, z], value: {v: 1, w: 1}}
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Box, z, Item, z], [Item, 9], [Item, 10], [Item, a], [Item, z]]}

- id: descending-ties-ascend
  title: Ties in a descending sort come in ascending key order
  clauses: [query.ties-ascending]
  given: *ties
  then:
    - {query: {kind: Item, order: [-v]}, keys: [[Item, z], [Box, z, Item, z], [Item, 9], [Item, 10], [Item, a]]}
    - {query: {kind: Item, order: [w, -v], limit: 2}, keys: [[Item, z], [Box, z, Item, z]]}
    - {query: {kind: Item, where: [[v, "<", 2]], order: [-v], limit: 2}, keys: [[Box, z, Item, z], [Item, 9]]}

- id: descending-ties-descend
  title: Ties in a descending sort come in descending key order
  clauses: [query.ties-follow-sort]
  disputed: descending-ties
  given: *ties
  then:
    - {query: {kind: Item, order: [-v]}, keys: [[Item, z], [Item, a], [Item, 10], [Item, 9], [Box, z, Item, z]]}
    - {query: {kind: Item, order: [w, -v], limit: 2}, keys: [[Item, z], [Item, a]]}

- id: ties-broken-by-key-sort
  title: A sort on the key breaks ties in either direction
  clauses: [query.sort, query.key-filter]
  given: *ties
  then:
    - {query: {kind: Item, order: [v, -__key__]}, keys: [[Item, a], [Item, 10], [Item, 9], [Box, z, Item, z], [Item, z]]}
    - {query: {kind: Item, order: [-v, __key__]}, keys: [[Item, z], [Box, z, Item, z], [Item, 9], [Item, 10], [Item, a]]}

- id: list-matches-any-element
  title: An equality matches any element of a list
  clauses: [query.lists]
  given: &lists
    - write:
        - {put: [Item, inner], value: {v: [5, 4, 7, 6, 5]}}
        - {put: [Item, outer], value: {v: [9, 1]}}
        - {put: [Item, single], value: {v: 5}}
  then:
    - {query: {kind: Item, where: [[v, "=", 9]]}, keys: [[Item, outer]]}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: [[Item, outer]]}
    - {query: {kind: Item, where: [[v, "=", 5]]}, keys: [[Item, inner], [Item, single]], any_order: true}

- id: list-meets-two-equalities
  title: Two equalities can match different elements of a list
  clauses: [query.lists]
  given: *lists
  then:
    - {query: {kind: Item, where: [[v, "=", 1], [v, "=", 9]]}, keys: [[Item, outer]]}
    - {query: {kind: Item, where: [[v, "=", 1], [v, "=", 5]]}, keys: []}

- id: list-meets-equality-and-range
  title: An equality and a range can match different elements of a list
  clauses: [query.lists]
  given: *lists
  then:
    - {query: {kind: Item, where: [[v, "=", 1], [v, ">", 8]]}, keys: [[Item, outer]]}

- id: list-range-needs-one-element
  title: One element of a list must meet both bounds of a range
  clauses: [query.lists]
  given: *lists
  then:
    - {query: {kind: Item, where: [[v, ">", 1], [v, "<", 4]]}, keys: []}
    - {query: {kind: Item, where: [[v, ">", 6], [v, "<", 9]]}, keys: [[Item, inner]]}

- id: list-appears-once
  title: An entity appears once, however many elements match
  clauses: [query.lists]
  given: *lists
  then:
    - {query: {kind: Item, where: [[v, ">", 0]]}, keys: [[Item, inner], [Item, outer], [Item, single]], any_order: true}

- id: list-sorts-by-extremes
  title: A list sorts by its least element ascending and its greatest descending
  clauses: [query.lists, query.sort]
  given: *lists
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, outer], [Item, inner], [Item, single]]}
    - {query: {kind: Item, order: [-v]}, keys: [[Item, outer], [Item, inner], [Item, single]]}

- id: list-sorts-by-matching-elements
  title: With a range, a list sorts by the elements in that range
  clauses: [query.lists, query.sort]
  given: *lists
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], order: [v]}, keys: [[Item, inner], [Item, single], [Item, outer]]}
    - {query: {kind: Item, where: [[v, "<", 9]], order: [-v]}, keys: [[Item, inner], [Item, single], [Item, outer]]}

- id: list-as-second-sort
  title: A list sorts by its extremes as a second sort order too
  clauses: [query.lists, query.sort]
  given:
    - write: [{put: [Item, a], value: {u: 1, v: [4, 5]}}, {put: [Item, b], value: {u: 1, v: [5, 9, 1, 4]}}]
  then:
    - {query: {kind: Item, order: [u, v]}, keys: [[Item, b], [Item, a]]}
    - {query: {kind: Item, order: [u, -v]}, keys: [[Item, b], [Item, a]]}

- id: list-counts-once-in-limit
  title: A list takes one place in an offset or a limit
  clauses: [query.lists, query.limit]
  given:
    - write: [{put: [Item, a], value: {v: [1, 2, 3]}}, {put: [Item, b], value: {v: 4}}, {put: [Item, c], value: {v: 5}}]
  then:
    - {query: {kind: Item, order: [v], limit: 2}, keys: [[Item, a], [Item, b]]}
    - {query: {kind: Item, order: [v], offset: 2}, keys: [[Item, c]]}

- id: list-of-mixed-types
  title: Each element of a mixed list is indexed with its own type
  clauses: [query.lists, value.order]
  given:
    - {put: [Item, a], value: {v: [1, 1.0, true, null, a]}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, count: 1}
    - {query: {kind: Item, where: [[v, "=", 1.0]]}, count: 1}
    - {query: {kind: Item, where: [[v, "=", true]]}, count: 1}
    - {query: {kind: Item, where: [[v, "=", null]]}, count: 1}
    - {query: {kind: Item, where: [[v, "=", false]]}, count: 0}

- id: every-value-is-indexed
  title: Every element of a long list and every one of many properties is indexed
  clauses: [query.lists, query.filter]
  given:
    - put: [Tally, a]
      value: &wide
        - [v, [{repeat: [$i], times: 600}]]
        - {repeat: [[w$i, $i]], times: 300}
  then:
    - {query: {kind: Tally, where: [[v, "=", 600]]}, values: [*wide]}
    - {query: {kind: Tally, where: [[w300, "=", 300], [w99, "=", 99]]}, keys: [[Tally, a]]}

- id: filter-to-the-microsecond
  title: A filter tells apart timestamps that differ by a microsecond
  clauses: [query.filter]
  given:
    - {put: [Item, a], value: {v: {time: "2009-08-01T12:00:00.000001Z"}}}
    - {put: [Item, b], value: {v: &second {time: "2009-08-01T12:00:00.000002Z"}}}
    - {put: [Item, c], value: {v: {time: "2009-08-01T12:00:00.000003Z"}}}
  then:
    - {query: {kind: Item, where: [[v, "=", *second]]}, keys: [[Item, b]]}
    - {query: {kind: Item, where: [[v, "<", *second]]}, keys: [[Item, a]]}
