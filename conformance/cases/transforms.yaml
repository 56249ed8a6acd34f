# Property transforms: changing an entity from its stored values, without a transaction.

- id: transform-follows-the-put
  title: A transform works on what its own put wrote
  clauses: [transform.order]
  given:
    - {put: [Story, a], value: {n: 100, title: wolf}}
  then:
    - {put: [Story, a], value: {n: 1}, transforms: [[n, increment, 2]]}
    - {get: [Story, a], is: {n: 3}}

- id: transform-ignores-the-mask
  title: With an empty mask, a transform works on the stored entity
  clauses: [transform.order, mask.write]
  given:
    - {put: [Story, a], value: {n: 100, title: wolf}}
  then:
    - {put: [Story, a], value: {n: 1}, mask: [], transforms: [[n, increment, 2]]}
    - {get: [Story, a], is: {n: 102, title: wolf}}

- id: transforms-apply-in-order
  title: Transforms apply in order, and each gives its own result
  clauses: [transform.order]
  then:
    - put: [Story, a]
      value: {n: 1, m: 7}
      transforms: [[n, increment, 2], [n, maximum, 10], [m, minimum, 4], [n, increment, 1]]
      results: [{transformed: [3, 10, 4, 11]}]
    - {get: [Story, a], is: {n: 11, m: 4}}

- id: transform-on-insert-and-update
  title: An insert and an update can have transforms
  clauses: [transform.order]
  then:
    - {insert: [Story], value: {n: 1}, transforms: [[n, increment, 1]], id: $id}
    - {get: [Story, $id], is: {n: 2}}
    - {update: [Story, $id], value: {n: 5}, transforms: [[n, increment, 1]]}
    - {get: [Story, $id], is: {n: 6}}

- id: transform-on-delete-refused
  title: A delete cannot have transforms
  clauses: [transform.order]
  then:
    - {delete: [Story, a], transforms: [[n, increment, 1]], refused: invalid}

- id: transform-inside-an-entity
  title: A transform reaches into an embedded entity by a dotted path
  clauses: [transform.order]
  then:
    - {put: [Story, a], value: {box: {entity: {n: 1, colour: red}}}, transforms: [[box.n, increment, 1]]}
    - {get: [Story, a], is: {box: {entity: {n: 2, colour: red}}}}

- id: queries-see-transforms
  title: Queries see the value that a transform made
  clauses: [transform.order]
  given:
    - {put: [Story, a], value: {n: 1}, transforms: [[n, increment, 1]]}
  then:
    - {query: {kind: Story, where: [[n, "=", 2]]}, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[n, "=", 1]]}, keys: []}

- id: conflict-stops-transforms
  title: A mutation with a stale base version applies no transform
  clauses: [transform.order, version.base]
  why: The protocol definitions state the rule. One emulator applies the stale mutation, and the other has no transforms.
  given:
    - {put: [Story, a], value: {n: 1}, results: [{version: $old}]}
    - {put: [Story, a], value: {n: 2}}
  then:
    - {put: [Story, a], base_version: $old, transforms: [[n, increment, 5]], results: [{conflicted: true}]}
    - {get: [Story, a], is: {n: 2}}

- id: transforms-lose-no-update
  title: An increment in a transaction works on the value at its commit
  clauses: [transform.increment, mask.write, tx.serializable]
  given:
    - {put: [Story, a], value: {n: 0}}
  steps:
    - A: begin
    - A: {put: [Story, a], mask: [], transforms: [[n, increment, 1]]}
    - B: {put: [Story, a], mask: [], transforms: [[n, increment, 10]]}
    - A: commit
  then:
    - {get: [Story, a], is: {n: $n}}
  outcomes:
    - {$n: 11}
    - {A: conflict, $n: 10}
    - {B: conflict, $n: 1}

- id: increment-integers
  title: An increment of an integer by an integer is exact, up or down
  clauses: [transform.increment]
  then:
    - {put: [Story, a], value: {a: 9007199254740992, b: 3}, transforms: [[a, increment, 1], [b, increment, -5]]}
    - {get: [Story, a], is: {a: 9007199254740993, b: -2}}

- id: increment-with-a-float
  title: An increment gives a float if either number is one
  clauses: [transform.increment]
  then:
    - {put: [Story, a], value: {a: 1, b: 1.0, c: 0.5}, transforms: [[a, increment, 1.0], [b, increment, 1], [c, increment, 0.25]]}
    - {get: [Story, a], is: {a: 2.0, b: 2.0, c: 0.75}}

- id: increment-sets-what-is-no-number
  title: An increment sets a property that is absent or holds no number
  clauses: [transform.increment]
  then:
    - put: [Story, a]
      value: {text: "7", flag: true, none: null, list: [1]}
      transforms: [[absent, increment, 5], [text, increment, 5], [flag, increment, 5], [none, increment, 5], [list, increment, 5]]
    - {get: [Story, a], is: {absent: 5, text: 5, flag: 5, none: 5, list: 5}}

- id: increment-stops-at-64-bits
  title: An increment that overflows gives the largest or the smallest integer
  clauses: [transform.increment]
  then:
    - {put: [Story, a], value: {a: 9223372036854775806, b: -9223372036854775807}, transforms: [[a, increment, 5], [b, increment, -5]]}
    - {get: [Story, a], is: {a: 9223372036854775807, b: -9223372036854775808}}

- id: increment-by-text-refused
  title: An increment needs a number
  clauses: [transform.increment]
  then:
    - {put: [Story, a], transforms: [[n, increment, "1"]], refused: invalid}
    - {put: [Story, a], transforms: [[n, increment, true]], refused: invalid}
    - {get: [Story, a], is: null}

- id: maximum-and-minimum
  title: A maximum keeps the larger number, and a minimum the smaller
  clauses: [transform.extremes]
  then:
    - put: [Story, a]
      value: {a: 5, b: 5, c: 5, d: 5}
      transforms: [[a, maximum, 7], [b, maximum, 3], [c, minimum, 7], [d, minimum, 3]]
      results: [{transformed: [7, 5, 5, 3]}]
    - {get: [Story, a], is: {a: 7, b: 5, c: 5, d: 3}}

- id: extreme-keeps-its-type
  title: The number that wins a maximum or a minimum keeps its type
  clauses: [transform.extremes]
  then:
    - put: [Story, a]
      value: {a: 5, b: 5.5, c: 5, d: 5.5}
      transforms: [[a, maximum, 5.5], [b, maximum, 6], [c, minimum, 5.5], [d, minimum, 5]]
    - {get: [Story, a], is: {a: 5.5, b: 6, c: 5, d: 5}}

- id: equal-extreme-changes-nothing
  title: An equal number of the other type changes nothing
  clauses: [transform.extremes]
  then:
    - {put: [Story, a], value: {a: 3, b: 3.0, c: 0}, transforms: [[a, maximum, 3.0], [b, minimum, 3], [c, minimum, -0.0]]}
    - {get: [Story, a], is: {a: 3, b: 3.0, c: 0}}

- id: extreme-with-nan
  title: The maximum and the minimum of a number and NaN are NaN
  clauses: [transform.extremes]
  then:
    - put: [Story, a]
      value: {a: 1, b: 1, c: .nan, d: .nan}
      transforms: [[a, maximum, .nan], [b, minimum, .nan], [c, maximum, 1], [d, minimum, 1]]
    - {get: [Story, a], is: {a: .nan, b: .nan, c: .nan, d: .nan}}

- id: extreme-sets-what-is-no-number
  title: A maximum or a minimum sets a property that is absent or holds no number
  clauses: [transform.extremes]
  then:
    - {put: [Story, a], value: {text: z, none: null}, transforms: [[a, maximum, -5], [b, minimum, 5], [text, maximum, 1], [none, minimum, 1]]}
    - {get: [Story, a], is: {a: -5, b: 5, text: 1, none: 1}}

- id: extreme-of-text-refused
  title: A maximum and a minimum need a number
  clauses: [transform.extremes]
  then:
    - {put: [Story, a], transforms: [[n, maximum, z]], refused: invalid}
    - {put: [Story, a], transforms: [[n, minimum, null]], refused: invalid}

- id: server-time-is-stored
  title: The server's time replaces a value, and is the transform's result
  clauses: [transform.server-time]
  then:
    - {put: [Story, a], value: {seen: never}, transforms: [[seen, server-time]], results: [{transformed: [$now]}]}
    - {get: [Story, a], is: {seen: $now}}
    - {ascending: [{time: "2020-01-01T00:00:00Z"}, $now, {time: "2999-01-01T00:00:00Z"}]}

- id: one-server-time-in-a-transaction
  title: All the server times of one transaction are equal
  clauses: [transform.server-time]
  steps:
    - A: begin
    - A: {put: [Story, a], transforms: [[x, server-time], [y, server-time]]}
    - A: {put: [Story, b], transforms: [[x, server-time]]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [{x: $now, y: $now}, {x: $now}]}

- id: append-adds-what-is-missing
  title: An append adds the missing elements at the end, in order and once each
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {tags: [b, a, b]}, transforms: [[tags, append, [d, a, c, d]]], results: [{transformed: [null]}]}
    - {get: [Story, a], is: {tags: [b, a, b, d, c]}}

- id: append-compares-numbers-by-value
  title: To an append, 3 equals 3.0, NaN equals NaN and null equals null, but true is not 1
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {v: [3, .nan, null, 1]}, transforms: [[v, append, [3.0, .nan, null, true, "3"]]]}
    - {get: [Story, a], is: {v: [3, .nan, null, 1, true, "3"]}}

- id: append-starts-a-list
  title: An append starts from an empty list if the property holds none
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {text: old}, transforms: [[text, append, [new]], [absent, append, [new]]]}
    - {get: [Story, a], is: {text: [new], absent: [new]}}

- id: remove-takes-every-copy
  title: A remove takes out every copy of its elements, and keeps the order of the rest
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {tags: [c, a, b, a]}, transforms: [[tags, remove, [a, z]]], results: [{transformed: [null]}]}
    - {get: [Story, a], is: {tags: [c, b]}}

- id: remove-compares-numbers-by-value
  title: To a remove, 3 equals 3.0, NaN equals NaN and null equals null, but true is not 1
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {v: [3, 3.0, .nan, null, true]}, transforms: [[v, remove, [3, .nan, null, 1]]]}
    - {get: [Story, a], is: {v: [true]}}

- id: lists-tell-numbers-apart
  title: An append and a remove tell different numbers apart
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {v: [1, 2.5], w: [1, 2, 2.5]}, transforms: [[v, append, [2, .nan]], [w, remove, [2, .nan]]]}
    - {get: [Story, a], is: {v: [1, 2.5, 2, .nan], w: [1, 2.5]}}

- id: lists-compare-embedded-entities
  title: An append and a remove compare embedded entities by their contents
  clauses: [transform.arrays]
  then:
    - put: [Story, a]
      value: {v: [&ana {entity: {name: ana}}], w: [*ana, &bia {entity: {name: bia}}]}
      transforms: [[v, append, [*ana, *bia]], [w, remove, [*ana]]]
    - {get: [Story, a], is: {v: [*ana, *bia], w: [*bia]}}

- id: remove-leaves-an-empty-list
  title: A remove sets a property that holds no list to an empty list
  clauses: [transform.arrays]
  then:
    - {put: [Story, a], value: {text: old}, transforms: [[text, remove, [other]], [absent, remove, [other]]]}
    - {get: [Story, a], is: {text: [], absent: []}}
