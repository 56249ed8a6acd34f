# Count, sum and average.

- id: count-of-a-kind
  title: A count gives the number of entities of the kind, as an integer
  clauses: [aggregate.count]
  given:
    - &three {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: 2}}, {put: [Task, c], value: {hours: 6}}]}
    - {put: [Note, a], value: {hours: 1}}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 3}}

- id: count-of-nothing
  title: The count of no entities is zero
  clauses: [aggregate.count]
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 0}}

- id: count-up-to
  title: A count stops at its bound, and each count has a bound of its own
  clauses: [aggregate.count]
  given: [*three]
  then:
    - {aggregate: [{count: 2, as: n}], over: {kind: Task}, is: {n: 2}}
    - aggregate: [{count: 1, as: low}, {count: 3, as: exact}, {count: 4, as: high}, {count: all, as: n}]
      over: {kind: Task}
      is: {low: 1, exact: 3, high: 3, n: 3}

- id: count-up-to-zero
  title: A count with the bound zero is zero
  clauses: [aggregate.count]
  given: [*three]
  then:
    - {aggregate: [{count: 0, as: n}], over: {kind: Task}, is: {n: 0}}

- id: count-up-to-beyond-32-bits
  title: The bound of a count is a 64-bit integer
  clauses: [aggregate.count]
  given: [*three]
  then:
    - {aggregate: [{count: 4294967297, as: n}], over: {kind: Task}, is: {n: 3}}

- id: count-negative-bound-refused
  title: The bound of a count cannot be negative
  clauses: [aggregate.count]
  then:
    - {aggregate: [{count: -1}], over: {kind: Task}, refused: invalid}

- id: count-entities-without-properties
  title: A count includes entities that have no indexed property
  clauses: [aggregate.count]
  given:
    - {write: [{put: [Task, a]}, {put: [Task, b], value: {hours: {unindexed: 1}}}]}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 2}}

- id: count-follows-writes
  title: A count follows puts and deletes
  clauses: [aggregate.count]
  given: [*three]
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 3}}
    - {write: [{put: [Task, a], value: {hours: 5}}, {delete: [Task, b]}]}
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 2}}

- id: aggregate-beyond-one-batch
  title: An aggregation covers more entities than one batch of results holds
  clauses: [aggregate.count, aggregate.sum]
  given:
    - {write: [{repeat: [{put: [Task, a$i], value: {hours: 1}}], times: 350}]}
    - {write: [{repeat: [{put: [Task, b$i], value: {hours: 1}}], times: 350}]}
    - {write: [{repeat: [{put: [Task, c$i], value: {hours: 1}}], times: 350}]}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task}, is: {n: 1050}}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 1050}}

- id: sum-of-integers
  title: A sum of integers is an exact integer
  clauses: [aggregate.sum]
  given:
    - {write: [{put: [Task, a], value: {hours: 9007199254740993}}, {put: [Task, b], value: {hours: 4}}, {put: [Task, c], value: {hours: -2}}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 9007199254740995}}

- id: sum-of-equal-values
  title: A sum takes a value once for each entity that has it
  clauses: [aggregate.sum]
  given:
    - {write: [{repeat: [{put: [Task, $i], value: {hours: 2}}], times: 3}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 6}}

- id: sum-with-a-float
  title: One float makes the sum a float, even when it is whole
  clauses: [aggregate.sum]
  given:
    - {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: 2.0}}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 3.0}}
    - {put: [Task, c], value: {hours: 0.25}}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 3.25}}

- id: sum-of-nothing
  title: The sum of no values is the integer zero
  clauses: [aggregate.sum]
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 0}}
    - {put: [Task, a], value: {title: idle}}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 0}}

- id: sum-skips-other-types
  title: A sum skips null, booleans and text
  clauses: [aggregate.sum]
  given:
    - &mixed
      write:
        - {put: [Task, a], value: {hours: 1}}
        - {put: [Task, b], value: {hours: 4}}
        - {put: [Task, c], value: {hours: null}}
        - {put: [Task, d], value: {hours: true}}
        - {put: [Task, e], value: {hours: "7"}}
        - {put: [Task, f]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 5}}

- id: sum-overflows-to-a-float
  title: A sum of integers that does not fit in 64 bits is a float
  clauses: [aggregate.sum]
  given:
    - {write: [{put: [Task, a], value: {hours: 9223372036854775806}}, {put: [Task, b], value: {hours: 1}}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 9223372036854775807}}
    - {put: [Task, b], value: {hours: 9223372036854775807}}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 18446744073709551616.0}}

- id: sum-of-nan-and-infinities
  title: A sum follows IEEE 754 for NaN and the infinities
  clauses: [aggregate.sum]
  given:
    - {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: .inf}}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: .inf}}
    - {put: [Task, a], value: {hours: -.inf}}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: .nan}}
    - {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: .nan}}]}
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: .nan}}

- id: sum-of-timestamps
  title: A sum takes a timestamp as its microseconds
  clauses: [aggregate.sum]
  disputed: summed-timestamps
  given:
    - {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: {time: "1970-01-01T00:00:01Z"}}}]}
  then:
    - {aggregate: [{sum: hours, as: total}], over: {kind: Task}, is: {total: 1000001}}

- id: average-is-a-float
  title: An average is a float, even when it is whole
  clauses: [aggregate.avg]
  given: [*three]
  then:
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: 3.0}}
    - {put: [Task, d], value: {hours: 0.5}}
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: 2.375}}

- id: average-of-nothing
  title: The average of no numbers is null
  clauses: [aggregate.avg]
  then:
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: null}}
    - {put: [Task, a], value: {hours: many}}
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: null}}

- id: average-skips-other-types
  title: An average divides by the number of numeric values
  clauses: [aggregate.avg]
  given: [*mixed]
  then:
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: 2.5}}

- id: average-of-large-integers
  title: An average does not overflow where the sum would
  clauses: [aggregate.avg]
  given:
    - {write: [{repeat: [{put: [Task, $i], value: {hours: 4611686018427387904}}], times: 4}]}
  then:
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: 4611686018427387904.0}}

- id: average-with-nan
  title: An average over NaN is NaN
  clauses: [aggregate.avg]
  given:
    - {write: [{put: [Task, a], value: {hours: 1}}, {put: [Task, b], value: {hours: .nan}}]}
  then:
    - {aggregate: [{avg: hours, as: mean}], over: {kind: Task}, is: {mean: .nan}}

- id: aggregate-follows-filters
  title: An aggregation covers only the entities that pass the filters
  clauses: [aggregate.query]
  given:
    - write:
        - {put: [Task, a], value: {done: true, hours: 1}}
        - {put: [Task, b], value: {done: true, hours: 2}}
        - {put: [Task, c], value: {done: false, hours: 6}}
  then:
    - aggregate: &all [{count: all, as: n}, {sum: hours, as: total}, {avg: hours, as: mean}]
      over: {kind: Task, where: [[done, "=", true]]}
      is: {n: 2, total: 3, mean: 1.5}
    - {aggregate: *all, over: {kind: Task, where: [[hours, ">", 1]]}, is: {n: 2, total: 8, mean: 4.0}}
    - {aggregate: *all, over: {kind: Task, where: [[hours, ">", 6]]}, is: {n: 0, total: 0, mean: null}}

- id: aggregate-follows-ancestor
  title: An aggregation with an ancestor covers only that ancestor and its descendants
  clauses: [aggregate.query]
  given:
    - *three
    - {put: [Task, a, Task, part], value: {hours: 3}}
  then:
    - {aggregate: *all, over: {kind: Task, ancestor: [Task, a]}, is: {n: 2, total: 4, mean: 2.0}}

- id: aggregate-follows-namespace
  title: An aggregation covers only the namespace of its query
  clauses: [aggregate.query]
  given:
    - *three
    - {put: [{namespace: blue}, Task, a], value: {hours: 7}}
  then:
    - {aggregate: *all, over: {kind: Task, namespace: blue}, is: {n: 1, total: 7, mean: 7.0}}
    - {aggregate: *all, over: {kind: Task}, is: {n: 3, total: 9, mean: 3.0}}

- id: aggregate-follows-limit
  title: An aggregation covers only the results within the limit, in the order of the query
  clauses: [aggregate.query]
  given: [*three]
  then:
    - {aggregate: *all, over: {kind: Task, order: [-hours], limit: 2}, is: {n: 2, total: 8, mean: 4.0}}
    - {aggregate: [{count: all, as: n}], over: {kind: Task, limit: 9}, is: {n: 3}}
    - {aggregate: [{count: all, as: n}], over: {kind: Task, limit: 0}, is: {n: 0}}

- id: aggregate-follows-offset
  title: An aggregation leaves out the results that the offset skips
  clauses: [aggregate.query]
  given: [*three]
  then:
    - {aggregate: *all, over: {kind: Task, order: [hours], offset: 1}, is: {n: 2, total: 8, mean: 4.0}}
    - {aggregate: *all, over: {kind: Task, order: [hours], offset: 1, limit: 1}, is: {n: 1, total: 2, mean: 2.0}}
    - {aggregate: [{count: 2, as: n}], over: {kind: Task, offset: 2}, is: {n: 1}}
    - {aggregate: [{count: all, as: n}], over: {kind: Task, offset: 4}, is: {n: 0}}

- id: aggregate-follows-cursors
  title: A count can start or end at a cursor
  clauses: [aggregate.query, query.cursor]
  given:
    - *three
    - {query: {kind: Task, order: [hours], limit: 1}, keys: [[Task, a]], cursor: $first}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task, order: [hours], start: $first}, is: {n: 2}}
    - {aggregate: [{count: all, as: n}], over: {kind: Task, order: [hours], end: $first}, is: {n: 1}}

- id: aggregate-follows-alternatives
  title: A count takes an entity once, although it matches two alternatives
  clauses: [aggregate.query, query.disjunctions]
  given:
    - write:
        - {put: [Task, a], value: {done: true, hours: 1}}
        - {put: [Task, b], value: {done: false, hours: 1}}
        - {put: [Task, c], value: {done: false, hours: 6}}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task, where: [{or: [[done, "=", true], [hours, "=", 1]]}]}, is: {n: 2}}
    - {aggregate: [{count: all, as: n}], over: {kind: Task, where: [[hours, in, [2, 6]]]}, is: {n: 1}}

- id: count-of-list-matches
  title: A count takes an entity once, although two elements of its list match
  clauses: [aggregate.query]
  disputed: counted-lists
  given:
    - {put: [Task, a], value: {hours: [1, 2, 3]}}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task, where: [[hours, ">", 1]]}, is: {n: 1}}

- id: aggregate-needs-sort-property
  title: A sort order keeps entities that lack its property out of a count
  clauses: [aggregate.query]
  given: [*three, {put: [Task, d]}]
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Task, order: [hours]}, is: {n: 3}}

- id: aggregate-skips-unindexed
  title: A sum and an average do not see unindexed values
  clauses: [aggregate.query]
  given: [*three, {put: [Task, d], value: {hours: {unindexed: 100}}}]
  then:
    - {aggregate: [{sum: hours, as: total}, {avg: hours, as: mean}], over: {kind: Task}, is: {total: 9, mean: 3.0}}

- id: count-beside-a-sum
  title: Beside a sum, a count takes the entities that have its property, of any type
  clauses: [aggregate.query]
  given: [*mixed]
  then:
    - {aggregate: *all, over: {kind: Task}, is: {n: 5, total: 5, mean: 2.5}}

- id: sums-of-two-properties
  title: Sums of two properties cover only the entities that have both
  clauses: [aggregate.query]
  given: [*three, {put: [Task, d], value: {hours: 10, cost: 20}}, {put: [Task, e], value: {cost: 5}}]
  then:
    - {aggregate: [{sum: hours, as: a}, {sum: cost, as: b}], over: {kind: Task}, is: {a: 10, b: 20}}

- id: sum-by-dotted-name
  title: A sum reaches into an embedded entity by a dotted name
  clauses: [aggregate.query]
  given:
    - {write: [{repeat: [{put: [Task, $i], value: {plan: {entity: {hours: $i}}}}], times: 3}]}
  then:
    - {aggregate: [{sum: plan.hours, as: total}], over: {kind: Task}, is: {total: 6}}

- id: aggregate-of-a-refused-query
  title: A query that is refused alone is refused under an aggregation too
  clauses: [aggregate.query, query.kindless]
  then:
    - {aggregate: [{count: all}], over: {where: [[hours, "=", 1]]}, refused: invalid}

- id: aggregate-in-snapshot
  title: An aggregation in a read-only transaction sees the transaction's snapshot
  clauses: [aggregate.query, tx.snapshot]
  given:
    - &list {write: [{put: [List, l, Task, a], value: {hours: 1}}, {put: [List, l, Task, b], value: {hours: 2}}]}
  steps:
    - A: {begin: read-only}
    - A: {aggregate: [{sum: hours, as: total}], over: {kind: Task, ancestor: [List, l]}, is: {total: $first}}
    - B: {put: [List, l, Task, c], value: {hours: 6}}
    - A: {aggregate: [{sum: hours, as: total}], over: {kind: Task, ancestor: [List, l]}, is: {total: $second}}
    - A: rollback
  outcomes:
    - {$first: 3, $second: 3}
    - {$first: 9, $second: 9}

- id: aggregate-hides-own-writes
  title: An aggregation does not see the writes of its own transaction
  clauses: [aggregate.query, tx.own-writes]
  given: [*list]
  steps:
    - A: begin
    - A: {put: [List, l, Task, c], value: {hours: 6}}
    - A: {aggregate: *all, over: {kind: Task, ancestor: [List, l]}, is: {n: 2, total: 3, mean: 1.5}}
    - A: commit
  then:
    - {aggregate: *all, over: {kind: Task, ancestor: [List, l]}, is: {n: 3, total: 9, mean: 3.0}}

- id: count-is-a-read
  title: Two transactions cannot both add the first entity after both counted none
  clauses: [aggregate.query, tx.serializable]
  steps:
    - A: begin
    - B: begin
    - A: {aggregate: [{count: all, as: n}], over: {kind: Task, ancestor: [List, l]}, is: {n: $a}}
    - B: {aggregate: [{count: all, as: n}], over: {kind: Task, ancestor: [List, l]}, is: {n: $b}}
    - A: {put: [List, l, Task, a]}
    - B: {put: [List, l, Task, b]}
    - A: commit
    - B: commit
  outcomes:
    - {A: ok, B: conflict, $a: 0}
    - {A: conflict, B: ok, $b: 0}
    - {A: ok, B: ok, $a: 0, $b: 1}
    - {A: ok, B: ok, $a: 1, $b: 0}

- id: five-aggregations
  title: A query can have five aggregations
  clauses: [aggregate.limits]
  given: [*three]
  then:
    - aggregate: [{repeat: [{count: $i, as: n$i}], times: 5}]
      over: {kind: Task}
      is: {n1: 1, n2: 2, n3: 3, n4: 3, n5: 3}

- id: six-aggregations-refused
  title: A query cannot have six aggregations
  clauses: [aggregate.limits]
  why: The protocol definitions set the limit. The Firestore emulator refuses too, but with an unknown error.
  then:
    - {aggregate: [{repeat: [{count: $i, as: n$i}], times: 6}], over: {kind: Task}, refused: invalid}

- id: no-aggregation-refused
  title: An aggregation query needs an aggregation
  clauses: [aggregate.limits]
  then:
    - {aggregate: [], over: {kind: Task}, refused: invalid}

- id: default-aliases
  title: Only the aggregations without an alias are numbered, from property_1
  clauses: [aggregate.limits]
  given: [*three]
  then:
    - aggregate: [{count: 1, as: one}, {count: 2}, {count: 3, as: three}, {sum: hours}]
      over: {kind: Task}
      is: {one: 1, property_1: 2, three: 3, property_2: 9}

- id: repeated-alias-refused
  title: Two aggregations cannot share an alias
  clauses: [aggregate.limits]
  then:
    - {aggregate: [{count: all, as: n}, {sum: hours, as: n}], over: {kind: Task}, refused: invalid}

- id: reserved-alias-refused
  title: An alias must be a valid property name
  clauses: [aggregate.limits]
  then:
    - {aggregate: [{count: all, as: __n__}], over: {kind: Task}, refused: invalid}
    - {aggregate: [{count: all, as: {repeat: n, times: 1501}}], over: {kind: Task}, refused: invalid}
