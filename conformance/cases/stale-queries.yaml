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
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, ">", 1]]}, count: $read}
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
    - A: {query: {kind: Item, ancestor: [Box, z], order: [-v], limit: 1}, values: [$read]}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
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
    - A: {query: {kind: Item, ancestor: [Box, z], order: [v], offset: 1}, count: $read}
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
