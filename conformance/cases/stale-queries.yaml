# A transaction cannot commit on the strength of a query that is out of date.
# The cases have the shape that stale-gets.yaml explains.

- id: stale-query-new-result
  title: A new result for a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: $read}
    - B: {put: [Box, z, Item], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-was-empty
  title: A query that found nothing still counts as a read
  clauses: [tx.serializable, tx.query]
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z, Shelf, 1]}, count: $read}
    - B: {put: [Box, z, Shelf, 1, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-query-result-deleted
  title: Deleting a result of a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true}, count: $read}
    - B: {delete: [Box, z, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 0, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-result-changed
  title: Changing a result of a query that was run causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1, w: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[w, "=", 1]]}, values: [{v: $read, w: 1}]}
    - B: {put: [Box, z, Item, x], value: {v: 2, w: 1}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-now-matches
  title: An entity that comes to match a query's filter causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 2]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-query-new-first
  title: A new first result of a limited query causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], limit: 1}, values: [$read]}
    - B: {put: [Box, z, Item, w], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {v: 1}, $seen: {}, $end: {}}
    - {$read: {v: 2}, $end: {}}
    - {B: conflict, $read: {v: 1}, $end: {}}

- id: stale-query-skipped-result
  title: Deleting a result that an offset skipped causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Item, y], value: {v: 2}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], offset: 1}, count: $read}
    - B: {delete: [Box, z, Item, x]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 0, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-kindless-query
  title: A new descendant of any kind conflicts with a kindless query
  clauses: [tx.serializable, tx.query, query.kindless]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {ancestor: [Box, z, Item, x]}, count: $read}
    - B: {put: [Box, z, Item, x, Part, 1]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-global-query
  title: A new root conflicts with a query that had no ancestor
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item}, count: $read}
    - B: {put: [Item, new]}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-global-range
  title: A new value in range conflicts with a query that had no ancestor
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, ">", 1], [v, "<=", 5]]}, count: $read}
    - B: {put: [Item, new], value: {v: 5}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-global-equalities
  title: A new match for two equalities conflicts with their query
  clauses: [tx.serializable, tx.any-query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1, w: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, "=", 1], [w, "=", 2]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 1, w: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-projection
  title: Changing a projected value causes a conflict
  clauses: [tx.serializable, tx.query, query.projection]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v]}, values: [{v: $read}]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-distinct
  title: A new value for a distinct query causes a conflict
  clauses: [tx.serializable, tx.query, query.distinct]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v], distinct_on: [v]}, count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-keys-only-new-result
  title: A new result for a keys-only query causes a conflict
  clauses: [tx.serializable, tx.query, query.keys-only]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true}, count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-no-longer-matches
  title: An entity that ceases to match a query's filter causes a conflict
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]], keys_only: true}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 0, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-list-element
  title: A new list element that matches a query causes a conflict
  clauses: [tx.serializable, tx.query, query.lists]
  given:
    - {put: [Box, z, Item, x], value: {v: [1, 3]}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 2]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: [1, 2, 3]}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-query-newly-indexed
  title: A value that becomes indexed and matches a query causes a conflict
  clauses: [tx.serializable, tx.query, value.unindexed]
  given:
    - {put: [Box, z, Item, x], value: {v: {unindexed: 1}}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {v: 1}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-dotted-query
  title: A new match for a dotted name causes a conflict
  clauses: [tx.serializable, tx.query, embedded.query]
  given:
    - {put: [Box, z, Item, x], value: {box: {entity: {size: 1}}}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[box.size, "=", 2]]}, count: $read}
    - B: {put: [Box, z, Item, x], value: {box: {entity: {size: 2}}}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-key-range
  title: A new key inside a key range that was read causes a conflict
  clauses: [tx.serializable, tx.query, query.key-filter]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[__key__, ">", {key: [Box, z, Item, x]}]]}, count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-second-page
  title: A new result on a page that was read from a cursor causes a conflict
  clauses: [tx.serializable, tx.query, query.cursor]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {query: {kind: Item, ancestor: [Box, z], order: [__key__], limit: 1}, count: 1, cursor: $next}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], start: $next}, count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-before-end-cursor
  title: A new result before an end cursor causes a conflict
  clauses: [tx.serializable, tx.query, query.cursor]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {query: {kind: Item, ancestor: [Box, z], order: [__key__], limit: 1}, count: 1, cursor: $last}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], end: $last}, count: $read}
    - B: {put: [Box, z, Item, w], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-first-of-two-queries
  title: The first of two queries is still checked at the commit
  clauses: [tx.serializable, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: $read}
    - A: {query: {kind: Part, ancestor: [Box, z]}, count: 0}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-in
  title: A new match for the last value of an IN causes a conflict
  clauses: [tx.serializable, tx.query, query.disjunctions]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, in, [1, 2, 3]]]}, count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-or
  title: A new match for the second branch of an OR causes a conflict
  clauses: [tx.serializable, tx.any-query, query.disjunctions]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [{or: [[v, "=", 1], [w, "=", 1]]}]}, count: $read}
    - B: {put: [Item, new], value: {w: 1}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-not-equal
  title: A new match on the far side of != causes a conflict
  clauses: [tx.serializable, tx.any-query, query.disjunctions]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, "!=", 2]]}, count: $read}
    - B: {put: [Item, new], value: {v: 3}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-gql
  title: A new result for a GQL query causes a conflict
  clauses: [tx.serializable, tx.query, gql.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {gql: "SELECT * FROM Item WHERE __key__ HAS ANCESTOR KEY(Box, 'z')", count: $read}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-query-in-namespace
  title: A new result for a query in a namespace causes a conflict
  clauses: [tx.serializable, tx.query, namespace.separate]
  steps:
    - A: begin
    - A: {query: {kind: Item, namespace: blue, ancestor: [{namespace: blue}, Box, z]}, count: $read}
    - B: {put: [{namespace: blue}, Box, z, Item, x]}
    - B: {get: [{namespace: blue}, Box, z, Note, a], is: $seen}
    - A: {put: [{namespace: blue}, Box, z, Note, a]}
    - A: commit
  then:
    - {get: [{namespace: blue}, Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 0, $seen: {}, $end: {}}
    - {$read: 1, $end: {}}
    - {B: conflict, $read: 0, $end: {}}

- id: stale-not-in
  title: A new match between the values of a NOT IN causes a conflict
  clauses: [tx.serializable, tx.any-query, query.disjunctions]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, where: [[v, not-in, [2, 4]]]}, count: $read}
    - B: {put: [Item, new], value: {v: 3}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: 1, $seen: {}, $end: {}}
    - {$read: 2, $end: {}}
    - {B: conflict, $read: 1, $end: {}}

- id: stale-sum
  title: Changing a value that a sum has added causes a conflict
  clauses: [tx.serializable, tx.query, aggregate.sum]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {aggregate: [{sum: v, as: total}], over: {kind: Item, ancestor: [Box, z]}, is: $read}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {get: [Box, z, Note, a], is: $seen}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: $end}
  outcomes:
    - {A: conflict, $end: null}
    - {$read: {total: 1}, $seen: {}, $end: {}}
    - {$read: {total: 2}, $end: {}}
    - {B: conflict, $read: {total: 1}, $end: {}}
