# Cursors that are reversed, damaged or taken from another query, and the cursors inside a page.

- id: cursor-reversed-by-key
  title: A cursor leads back over the same keys in the reversed query
  clauses: [query.cursor-reversed]
  given: &five
    - write:
        - {put: [Item, a], value: {v: 1, odd: true}}
        - {put: [Item, b], value: {v: 2, odd: false}}
        - {put: [Item, c], value: {v: 3, odd: true}}
        - {put: [Item, d], value: {v: 4, odd: false}}
        - {put: [Item, e], value: {v: 5, odd: true}}
    - {query: {kind: Item, order: [v]}, count: 5}  # waits for an index that lags
  then:
    - {query: {kind: Item, order: [__key__], limit: 2}, keys: [[Item, a], [Item, b]], cursor: $next}
    - {query: {kind: Item, order: [-__key__], start: $next}, keys: [[Item, b], [Item, a]]}

- id: cursor-reversed-within-ties
  title: A reversed cursor keeps its place between equal values
  clauses: [query.cursor-reversed]
  given: *five
  then:
    - {query: {kind: Item, order: [odd, __key__], limit: 3}, keys: [[Item, b], [Item, d], [Item, a]], cursor: $next}
    - {query: {kind: Item, order: [-odd, -__key__], start: $next}, keys: [[Item, a], [Item, d], [Item, b]]}

- id: cursor-reversed-as-end
  title: A cursor can end the reversed query
  clauses: [query.cursor-reversed]
  given: *five
  then:
    - {query: {kind: Item, order: [v, __key__], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Item, order: [-v, -__key__], end: $next}, keys: [[Item, e], [Item, d], [Item, c]]}

- id: cursor-reversed-twice
  title: Paging back and then forward again returns to the same page
  clauses: [query.cursor-reversed, query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v, __key__], limit: 4}, count: 4, cursor: $far}
    - {query: {kind: Item, order: [-v, -__key__], start: $far, offset: 1, limit: 1}, keys: [[Item, c]], cursor: $back}
    - {query: {kind: Item, order: [v, __key__], start: $back, limit: 2}, keys: [[Item, c], [Item, d]]}

- id: cursor-reversed-keeps-filters
  title: Filters still apply after a reversed cursor
  clauses: [query.cursor-reversed, query.filter]
  given: *five
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], order: [v, __key__], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Item, where: [[v, ">", 1]], order: [-v, -__key__], start: $next}, keys: [[Item, c], [Item, b]]}

- id: cursor-reversed-without-key-sort
  title: A cursor serves the reversed query although no sort order is on the key
  clauses: [query.cursor-reversed]
  disputed: reversed-without-key
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 4}, count: 4, cursor: $next}
    - {query: {kind: Item, order: [-v], start: $next, limit: 2}, keys: [[Item, d], [Item, c]]}

- id: damaged-start-cursor
  title: A start cursor that no query gave is refused
  clauses: [query.cursor-foreign]
  given: *five
  then:
    - {query: {kind: Item, start: bm90IGEgY3Vyc29y}, refused: invalid}
    - {query: {kind: Item, order: [v], start: "////"}, refused: invalid}
    - {query: {kind: Item}, count: 5}

- id: damaged-end-cursor
  title: An end cursor that no query gave is refused
  clauses: [query.cursor-foreign]
  given: *five
  then:
    - {query: {kind: Item, end: bm90IGEgY3Vyc29y}, refused: invalid}
    - {query: {kind: Item, limit: 5}, count: 5}

- id: cursor-of-another-kind
  title: A cursor is refused by a query for another kind
  clauses: [query.cursor-foreign]
  given: *five
  then:
    - {put: [Other, z], value: {v: 9}}
    - {query: {kind: Item, order: [v], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Other, order: [v], start: $next}, refused: invalid}
    - {query: {kind: Other, order: [v], end: $next}, refused: invalid}

- id: cursor-of-another-namespace
  title: A cursor does not carry a query into the namespace that it came from
  clauses: [query.cursor-foreign, namespace.separate]
  given: *five
  steps:
    - A: {query: {kind: Item, limit: 2}, count: 2, cursor: $next}
    - A: {query: {kind: Item, namespace: blue, start: $next}, keys: []}
  outcomes:
    - {A: [ok, invalid]}

- id: cursor-of-sorted-query
  title: The cursor of a sort on a property is refused by a query in key order
  clauses: [query.cursor-foreign]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Item, order: [__key__], start: $next}, refused: invalid}

- id: cursor-of-another-sort
  title: A cursor is refused by a query that sorts on another property
  clauses: [query.cursor-foreign]
  disputed: cursor-of-other-sort
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Item, order: [odd], start: $next}, refused: invalid}

- id: cursor-of-another-filter
  title: A cursor serves a query with the same sort and another filter or projection
  clauses: [query.cursor-foreign]
  disputed: cursor-of-other-filter
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 2}, count: 2, cursor: $next}
    - {query: {kind: Item, where: [[odd, "=", true]], order: [v], start: $next}, keys: [[Item, c], [Item, e]]}
    - {query: {kind: Item, order: [v], keys_only: true, start: $next}, keys: [[Item, c], [Item, d], [Item, e]]}

- id: cursor-used-twice
  title: A cursor can be used again, and by another client
  clauses: [query.cursor]
  given: *five
  steps:
    - A: {query: {kind: Item, order: [v], limit: 3}, count: 3, cursor: $next}
    - A: {query: &rest {kind: Item, order: [v], start: $next}, keys: &last-two [[Item, d], [Item, e]]}
    - B: {query: *rest, keys: *last-two}
    - A: {query: *rest, keys: *last-two}

- id: each-result-has-its-cursor
  title: Each result's cursor continues right after that result
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, order: [-v], limit: 3}, count: 3, results: [{cursor: $a}, {cursor: $b}, {cursor: $c}]}
    - {query: {kind: Item, order: [-v], start: $a, limit: 1}, keys: [[Item, d]]}
    - {query: {kind: Item, order: [-v], start: $b, limit: 1}, keys: [[Item, c]]}
    - {query: {kind: Item, order: [-v], start: $c, limit: 1}, keys: [[Item, b]]}
    - {query: {kind: Item, order: [-v], start: $a, end: $b}, keys: [[Item, d]]}

- id: keys-only-results-have-cursors
  title: Each result of a keys-only query has its own cursor, also after an offset
  clauses: [query.cursor, query.keys-only]
  given: *five
  then:
    - {query: {kind: Item, order: [__key__], keys_only: true, offset: 2, limit: 2}, count: 2, results: [{cursor: $a}, {}]}
    - {query: {kind: Item, order: [__key__], keys_only: true, start: $a}, keys: [[Item, d], [Item, e]]}

- id: skipped-results-counted
  title: A query counts the results that its offset skipped, and marks the place after them
  clauses: [query.limit, query.cursor]
  given: *five
  then:
    - {query: {kind: Item, order: [v], offset: 3, limit: 1}, keys: [[Item, d]], skipped: 3, skipped_cursor: $next}
    - {query: *rest, keys: *last-two, skipped: 0}

- id: count-by-largest-offset
  title: With a limit of zero and the largest offset, a query skips everything and gives a cursor
  clauses: [query.limit, query.cursor]
  given: *five
  then:
    - {query: {kind: Item, order: [v], offset: 2147483647, limit: 0}, keys: [], skipped: 5, skipped_cursor: $next}
    - {query: *rest, keys: []}

- id: cursor-after-offset-alone
  title: The cursor of a page that only skipped lies after what it skipped
  clauses: [query.cursor, query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v], offset: 3, limit: 0}, keys: [], cursor: $next}
    - {query: *rest, keys: *last-two}

- id: end-cursor-with-limit
  title: A query stops at its limit or at its end cursor, whichever comes first
  clauses: [query.cursor, query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 3}, count: 3, cursor: $end}
    - {query: {kind: Item, order: [v], end: $end, limit: 2}, keys: [[Item, a], [Item, b]], more: true}
    - {query: {kind: Item, order: [v], end: $end, limit: 4}, keys: [[Item, a], [Item, b], [Item, c]]}

- id: more-results-after-end-cursor
  title: A query cut short by its end cursor says that more may follow
  clauses: [query.more, query.cursor]
  disputed: more-after-end-cursor
  needs: [v1]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 3}, count: 3, cursor: $end}
    - {query: {kind: Item, order: [v], end: $end}, count: 3, more: true}

- id: end-cursor-with-offset
  title: An offset does not move the end cursor
  clauses: [query.cursor, query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 3}, count: 3, cursor: $end}
    - {query: {kind: Item, order: [v], end: $end, offset: 2}, keys: [[Item, c]]}
    - {query: {kind: Item, order: [v], end: $end, offset: 4}, keys: []}

- id: end-cursor-before-start
  title: An end cursor that lies before the start cursor leaves nothing
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 1}, count: 1, cursor: $near}
    - {query: {kind: Item, order: [v], limit: 3}, count: 3, cursor: $far}
    - {query: {kind: Item, order: [v], start: $far, end: $near}, keys: []}

- id: end-cursor-is-not-a-count
  title: An end cursor keeps its place when entities come and go before it
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 2}, count: 2, cursor: $end}
    - write: [{put: [Item, f], value: {v: 0}}, {put: [Item, g], value: {v: -1}}, {delete: [Item, b]}]
    - {query: {kind: Item, order: [v], end: $end}, keys: [[Item, g], [Item, f], [Item, a]]}

- id: cursor-across-types
  title: A cursor can stop after a value of any type
  clauses: [query.cursor, value.order]
  given:
    - write:
        - {put: [Item, g], value: {v: null}}
        - {put: [Item, f], value: {v: 9007199254740993}}
        - {put: [Item, e], value: {v: false}}
        - {put: [Item, d], value: {v: "a\0é"}}
        - {put: [Item, c], value: {v: 0.1}}
        - {put: [Item, b], value: {v: {geo: [1.0, 2.0]}}}
        - {put: [Item, a], value: {v: {key: [Story, 7]}}}
  then:
    - {query: {kind: Item, order: [v], limit: 1}, keys: [[Item, g]], cursor: $g}
    - {query: {kind: Item, order: [v], limit: 1, start: $g}, keys: [[Item, f]], cursor: $f}
    - {query: {kind: Item, order: [v], limit: 1, start: $f}, keys: [[Item, e]], cursor: $e}
    - {query: {kind: Item, order: [v], limit: 1, start: $e}, keys: [[Item, d]], cursor: $d}
    - {query: {kind: Item, order: [v], limit: 1, start: $d}, keys: [[Item, c]], cursor: $c}
    - {query: {kind: Item, order: [v], limit: 1, start: $c}, keys: [[Item, b]], cursor: $b}
    - {query: {kind: Item, order: [v], limit: 1, start: $b}, keys: [[Item, a]], cursor: $a}
    - {query: {kind: Item, order: [v], limit: 1, start: $a}, keys: []}

- id: cursor-in-namespace
  title: A cursor pages within its namespace
  clauses: [query.cursor, namespace.separate]
  given: *five
  then:
    - write: [{put: [&blue {namespace: blue}, Item, b]}, {put: [*blue, Item, z]}]
    - {query: {kind: Item, namespace: blue, order: [__key__], limit: 1}, keys: [[*blue, Item, b]], cursor: $next}
    - {query: {kind: Item, namespace: blue, order: [__key__], start: $next}, keys: [[*blue, Item, z]]}

- id: cursor-with-two-equalities
  title: A cursor continues a query with two equalities and a key range
  clauses: [query.cursor, query.filter]
  given:
    - write: [{repeat: [{put: [Item, $i], value: {u: 1, w: 1}}, {put: [Item, $i, Item, 1], value: {u: 1, w: 2}}], times: 4}]
  then:
    - query: {kind: Item, where: &both [[u, "=", 1], [w, "=", 1], [__key__, "<", {key: [Item, 4]}]], order: [__key__], limit: 1}
      keys: [[Item, 1]]
      cursor: $next
    - {query: {kind: Item, where: *both, order: [__key__], start: $next}, keys: [[Item, 2], [Item, 3]]}
