# Limits, offsets, cursors and projections.

- id: limit-after-sort
  title: A limit keeps the first results of the sort
  clauses: [query.limit]
  given: &five
    - write:
        - {put: [Box, z, Item, a], value: {v: 30, odd: true}}
        - {put: [Box, z, Item, b], value: {v: 50, odd: true}}
        - {put: [Box, z, Item, c], value: {v: 20, odd: false}}
        - {put: [Box, z, Item, d], value: {v: 10, odd: true}}
        - {put: [Box, z, Item, e], value: {v: 40, odd: false}}
  then:
    - {query: {kind: Item, order: [v], limit: 2}, keys: [[Box, z, Item, d], [Box, z, Item, c]]}
    - {query: {kind: Item, order: [-v], limit: 2}, keys: [[Box, z, Item, b], [Box, z, Item, e]]}
    - {query: {kind: Item, order: [odd, -v], limit: 1}, keys: [[Box, z, Item, e]]}

- id: limit-after-filter
  title: A limit counts only the entities that pass the filters
  clauses: [query.limit, query.filter]
  given: *five
  then:
    - {query: {kind: Item, where: [[odd, "=", false]], limit: 2}, keys: [[Box, z, Item, c], [Box, z, Item, e]], any_order: true}
    - {query: {kind: Item, where: [[odd, "=", true], [v, ">", 10]], order: [v], limit: 1}, keys: [[Box, z, Item, a]]}
    - {query: {kind: Item, where: [[odd, "=", true]], order: [v], offset: 2}, keys: [[Box, z, Item, b]]}

- id: limit-around-the-count
  title: A limit may be below, at or above the number of results
  clauses: [query.limit]
  given: *five
  then:
    - {query: {kind: Item, limit: 4}, count: 4}
    - {query: {kind: Item, limit: 5}, count: 5}
    - {query: {kind: Item, limit: 6}, count: 5}

- id: limit-zero
  title: A limit of zero returns nothing
  clauses: [query.limit]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], limit: 0}, keys: []}

- id: offset-before-limit
  title: The offset applies before the limit
  clauses: [query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v], offset: 1, limit: 2}, keys: [[Box, z, Item, c], [Box, z, Item, a]]}
    - {query: {kind: Item, order: [-v], offset: 3, limit: 1}, keys: [[Box, z, Item, c]]}

- id: offset-past-the-end
  title: An offset at or past the end returns nothing
  clauses: [query.limit]
  given: *five
  then:
    - {query: {kind: Item, order: [v], offset: 4}, keys: [[Box, z, Item, b]]}
    - {query: {kind: Item, order: [v], offset: 5}, keys: []}
    - {query: {kind: Item, offset: 9, limit: 2}, keys: []}

- id: limit-skips-deleted
  title: Deleted entities take no place in an offset or a limit
  clauses: [query.limit, query.current]
  given: *five
  then:
    - {write: [{delete: [Box, z, Item, d]}, {delete: [Box, z, Item, a]}]}
    - {query: {kind: Item, order: [v], offset: 1, limit: 1}, keys: [[Box, z, Item, e]]}
    - {query: {kind: Item, limit: 3}, count: 3}

- id: negative-limit-refused
  title: A negative limit or offset is refused
  clauses: [query.limit, query.cursor]
  then:
    - {query: {kind: Item, limit: -1}, refused: invalid}
    - {query: {kind: Item, offset: -1}, refused: invalid}
    - {query: {kind: Item, offset: 0, limit: 1}, keys: []}

- id: query-returns-hundreds
  title: A query without a limit returns hundreds of results in order
  clauses: [query.limit, query.sort]
  given:
    - {write: [{repeat: [{put: [Box, z, Item, i$i], value: {v: $i}}], times: 310}]}
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v]}, values: [{repeat: [{v: $i}], times: 310}]}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], offset: 309}, values: [{v: 1}]}

- id: query-beyond-a-thousand
  title: Results and offsets go on beyond a thousand
  clauses: [query.limit, query.cursor]
  given:
    - {write: [{repeat: [{put: [Box, z, Item, $i]}], times: 500}]}
    - {write: [{repeat: [{put: [Box, z, Item, a$i]}], times: 500}]}
    - {write: [{repeat: [{put: [Box, z, Item, b$i]}], times: 3}]}
  then:
    - {query: {kind: Item, ancestor: [Box, z], keys_only: true}, count: 1003}
    - {query: {kind: Item, ancestor: [Box, z], order: [__key__], offset: 1001, limit: 1}, keys: [[Box, z, Item, b2]]}

- id: hundreds-of-ties
  title: Hundreds of equal values come back once each, with a limit too
  clauses: [query.limit, query.ties]
  given: &hundreds
    - {write: [{repeat: [{put: [Item, $i], value: {u: 1, v: $i}}], times: 450}]}
  then:
    - {query: {kind: Item, order: [u]}, keys: [{repeat: [[Item, $i]], times: 450}]}
    - {query: {kind: Item, order: [u], keys_only: true, limit: 420}, keys: [{repeat: [[Item, $i]], times: 420}]}

- id: hundreds-projected
  title: A distinct projection returns hundreds of values in order
  clauses: [query.distinct, query.projection]
  given: *hundreds
  then:
    - {query: {kind: Item, project: [v], distinct_on: [v], order: [v]}, values: [{repeat: [{v: $i}], times: 450}]}

- id: hundreds-before-end-cursor
  title: An end cursor still holds after hundreds of results
  clauses: [query.cursor]
  given: *hundreds
  then:
    - {query: {kind: Item, order: [v]}, count: 450}
    - {query: {kind: Item, order: [v], limit: 420}, count: 420, cursor: $end}
    - {query: {kind: Item, order: [v], end: $end}, keys: [{repeat: [[Item, $i]], times: 420}]}

- id: hundreds-from-two-branches
  title: An OR returns hundreds of entities once each when both sides match
  clauses: [query.disjunctions]
  given: *hundreds
  then:
    - query: {kind: Item, where: [{or: [[u, "=", 1], [v, in, [1, 299, 301, 450]]]}], order: [__key__]}
      keys: [{repeat: [[Item, $i]], times: 450}]

- id: no-more-results
  title: A query that has returned everything says so
  clauses: [query.more]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z]}, count: 5, more: false}
    - {query: {kind: Absent}, count: 0, more: false}

- id: more-results-after-limit
  title: A query cut short by its limit says that more may follow
  clauses: [query.more, query.limit]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], limit: 4}, count: 4, more: true}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], offset: 2, limit: 2}, count: 2, more: true}

- id: cursor-pages-by-key
  title: Cursors page through keys without a gap or a repeat
  clauses: [query.cursor, query.key-filter]
  given:
    - write: [{put: [Item, 2]}, {put: [Item, 10]}, {put: [Item, 10, Item, 1]}, {put: [Item, a]}, {put: [Item, aa]}]
  then:
    - {query: {kind: Item, order: [__key__], limit: 2}, keys: [[Item, 2], [Item, 10]], cursor: $a}
    - {query: {kind: Item, order: [__key__], limit: 2, start: $a}, keys: [[Item, 10, Item, 1], [Item, a]], cursor: $b}
    - {query: {kind: Item, order: [__key__], limit: 2, start: $b}, keys: [[Item, aa]], cursor: $c}
    - {query: {kind: Item, order: [__key__], limit: 2, start: $c}, keys: []}

- id: cursor-pages-keys-backwards
  title: Cursors page through keys in descending order
  clauses: [query.cursor, query.key-filter]
  given:
    - write: [{put: [Item, 2]}, {put: [Item, 10]}, {put: [Item, 10, Item, 1]}, {put: [Item, a]}]
  then:
    - {query: {kind: Item, order: [-__key__], limit: 2}, keys: [[Item, a], [Item, 10, Item, 1]], cursor: $a}
    - {query: {kind: Item, order: [-__key__], start: $a}, keys: [[Item, 10], [Item, 2]]}

- id: cursor-follows-the-sort
  title: A cursor continues a sort on a property in either direction
  clauses: [query.cursor, query.sort]
  given: *five
  then:
    - {query: {kind: Item, order: [v], limit: 3}, keys: [[Box, z, Item, d], [Box, z, Item, c], [Box, z, Item, a]], cursor: $up}
    - {query: {kind: Item, order: [v], start: $up}, keys: [[Box, z, Item, e], [Box, z, Item, b]]}
    - {query: {kind: Item, order: [-v], limit: 3}, count: 3, cursor: $down}
    - {query: {kind: Item, order: [-v], start: $down}, keys: [[Box, z, Item, c], [Box, z, Item, d]]}

- id: cursor-without-sort
  title: Cursors page through a query that has no sort order
  clauses: [query.cursor]
  given:
    - write: [{put: [Box, z, Item, 3]}, {put: [Box, z, Item, 1]}, {put: [Box, z, Item, 2]}]
  then:
    - {query: {kind: Item, ancestor: [Box, z], limit: 2}, keys: [[Box, z, Item, $a], [Box, z, Item, $b]], cursor: $next}
    - {query: {kind: Item, ancestor: [Box, z], start: $next}, keys: [[Box, z, Item, $c]]}
    - {distinct: [$a, $b, $c]}

- id: cursor-within-ties
  title: A cursor can stop between entities with equal values
  clauses: [query.cursor, query.ties]
  given: &tied
    - write: [{put: [Box, z, Item, 3], value: {v: 1}}, {put: [Box, z, Item, 1], value: {v: 1}}, {put: [Box, z, Item, 2], value: {v: 1}}]
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v], limit: 2}, keys: [[Box, z, Item, 1], [Box, z, Item, 2]], cursor: $a}
    - {query: {kind: Item, ancestor: [Box, z], order: [v], start: $a}, keys: [[Box, z, Item, 3]]}

- id: cursor-within-descending-ties
  title: A cursor can stop between equal values in a descending sort
  clauses: [query.cursor]
  given: *tied
  then:
    - {query: {kind: Item, order: [-v]}, count: 3}
    - {query: {kind: Item, order: [-v], limit: 1}, keys: [[Box, z, Item, $a]], cursor: $next}
    - {query: {kind: Item, order: [-v], start: $next}, keys: [[Box, z, Item, $b], [Box, z, Item, $c]]}
    - {distinct: [$a, $b, $c]}

- id: cursor-with-two-sorts
  title: A cursor continues a sort on two properties
  clauses: [query.cursor, query.sort]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [odd, -v], limit: 1}, keys: [[Box, z, Item, e]], cursor: $a}
    - {query: {kind: Item, ancestor: [Box, z], order: [odd, -v], limit: 2, start: $a}, keys: [[Box, z, Item, c], [Box, z, Item, b]], cursor: $b}
    - {query: {kind: Item, ancestor: [Box, z], order: [odd, -v], start: $b}, keys: [[Box, z, Item, a], [Box, z, Item, d]]}

- id: cursor-keeps-filters
  title: Filters still apply after a cursor
  clauses: [query.cursor, query.filter]
  given: *five
  then:
    - {query: {kind: Item, where: &range [[v, ">", 10], [v, "<", 50]], order: [v], limit: 1}, keys: [[Box, z, Item, c]], cursor: $a}
    - {query: {kind: Item, where: *range, order: [v], start: $a}, keys: [[Box, z, Item, a], [Box, z, Item, e]]}
    - {query: {kind: Item, where: &odd [[odd, "=", true]], order: [__key__], limit: 2}, keys: [[Box, z, Item, a], [Box, z, Item, b]], cursor: $b}
    - {query: {kind: Item, where: *odd, order: [__key__], start: $b}, keys: [[Box, z, Item, d]]}

- id: cursor-is-not-an-offset
  title: Changes before a cursor do not shift it
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v], limit: 3}, count: 3, cursor: $a}
    - {put: [Box, z, Item, f], value: {v: 15}}
    - {query: &rest {kind: Item, ancestor: [Box, z], order: [v], start: $a}, keys: &last-two [[Box, z, Item, e], [Box, z, Item, b]]}
    - {write: [{delete: [Box, z, Item, c]}, {delete: [Box, z, Item, d]}]}
    - {query: *rest, keys: *last-two}

- id: cursor-outlives-its-entity
  title: A cursor keeps its place when its last result moves or is deleted
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v], limit: 3}, count: 3, cursor: $a}
    - {put: [Box, z, Item, a], value: {v: 45}}
    - {query: *rest, keys: [[Box, z, Item, e], [Box, z, Item, a], [Box, z, Item, b]]}
    - {delete: [Box, z, Item, a]}
    - {query: *rest, keys: *last-two}

- id: cursor-sees-later-entities
  title: A cursor sees what is added right after it, even at the end
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v], limit: 3}, count: 3, cursor: $a}
    - {put: [Box, z, Item, f], value: {v: 35}}
    - {query: *rest, keys: [[Box, z, Item, f], [Box, z, Item, e], [Box, z, Item, b]], cursor: $b}
    - {put: [Box, z, Item, g], value: {v: 60}}
    - {query: {kind: Item, ancestor: [Box, z], order: [v], start: $b}, keys: [[Box, z, Item, g]]}

- id: cursor-of-empty-page
  title: The cursor of an empty page does not go back to the start
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v]}, count: 5, cursor: $a}
    - {query: *rest, keys: [], cursor: $b}
    - {query: {kind: Item, ancestor: [Box, z], order: [v], start: $b}, keys: []}

- id: cursor-with-offset
  title: An offset counts from the cursor, and the next cursor counts it
  clauses: [query.cursor, query.limit]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [v], offset: 1, limit: 1}, keys: [[Box, z, Item, c]], cursor: $a}
    - {query: {kind: Item, ancestor: [Box, z], order: [v], start: $a, offset: 1}, keys: *last-two}

- id: end-cursor
  title: An end cursor keeps the result before it and nothing after
  clauses: [query.cursor]
  given: *five
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], limit: 1}, count: 1, cursor: $a}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], limit: 3}, count: 3, cursor: $b}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], end: $a}, keys: [[Box, z, Item, b]]}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], start: $a, end: $b}, keys: [[Box, z, Item, e], [Box, z, Item, a]]}
    - {query: {kind: Item, ancestor: [Box, z], order: [-v], start: $b, end: $b}, keys: []}

- id: cursor-in-kindless-query
  title: A cursor pages across kinds
  clauses: [query.cursor, query.kindless]
  given:
    - write: [{put: [Box, z]}, {put: [Box, z, A, 9]}, {put: [Box, z, B, 1]}, {put: [Box, zz]}]
  then:
    - {query: {ancestor: [Box, z], order: [__key__], limit: 1}, keys: [[Box, z]], cursor: $a}
    - {query: {ancestor: [Box, z], order: [__key__], start: $a}, keys: [[Box, z, A, 9], [Box, z, B, 1]]}

- id: projection-returns-chosen-properties
  title: A projection returns the key and the chosen properties only
  clauses: [query.projection]
  given: &stories
    - write:
        - {put: [Story, a], value: {author: Lu, year: 1921, title: Q}}
        - {put: [Story, b], value: {author: Assis, year: 1899, title: D}}
        - {put: [Story, c], value: {author: Lu, year: 1918, title: M}}
  then:
    - query: {kind: Story, project: [author, year], order: [year]}
      keys: [[Story, b], [Story, c], [Story, a]]
      values: [{author: Assis, year: 1899}, {author: Lu, year: 1918}, {author: Lu, year: 1921}]
    - {get: [Story, a], is: {author: Lu, year: 1921, title: Q}}

- id: projection-with-other-filter
  title: A projection can filter and sort on properties that it leaves out
  clauses: [query.projection, query.filter]
  given: *stories
  then:
    - {query: {kind: Story, project: [title], where: [[author, "=", Lu]], order: [-year]}, values: [{title: Q}, {title: M}]}

- id: projection-needs-indexed-value
  title: A projection leaves out entities whose value is absent or unindexed
  clauses: [query.projection, value.unindexed]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b], value: {v: {unindexed: 2}}}, {put: [Item, c], value: {w: 3}}]
  then:
    - {query: {kind: Item, project: [v]}, keys: [[Item, a]], values: [{v: 1}]}

- id: projection-of-lists
  title: Projected lists give one result for each combination of values
  clauses: [query.projection, query.lists]
  given:
    - {put: [Item, a], value: {v: [2, 1, 2], w: [x, z]}}
  then:
    - {query: {kind: Item, project: [v], order: [v]}, values: [{v: 1}, {v: 2}]}
    - {query: {kind: Item, project: [v], where: [[v, ">", 1]]}, values: [{v: 2}]}
    - {query: {kind: Item, project: [v, w]}, values: [{v: 1, w: x}, {v: 1, w: z}, {v: 2, w: x}, {v: 2, w: z}], any_order: true}

- id: projection-of-equality-refused
  title: A property with an equality filter cannot be projected
  clauses: [query.projection-limits]
  given: *stories
  then:
    - {query: {kind: Story, project: [year], where: [[year, "=", 1921]]}, refused: invalid}
    - {query: {kind: Story, project: [year], where: [[year, ">=", 1921]]}, values: [{year: 1921}]}

- id: distinct-keeps-first
  title: A distinct query keeps the first result for each value
  clauses: [query.distinct, query.projection]
  given: *stories
  then:
    - {query: {kind: Story, project: [author], order: [author]}, values: [{author: Assis}, {author: Lu}, {author: Lu}]}
    - query: {kind: Story, project: [author, year], distinct_on: [author], order: [author, year]}
      values: [{author: Assis, year: 1899}, {author: Lu, year: 1918}]

- id: distinct-before-limit
  title: Repeats are dropped before the limit and after a cursor
  clauses: [query.distinct, query.cursor]
  given: *stories
  then:
    - {query: {kind: Story, project: [author], distinct_on: [author], order: [-author], limit: 2}, values: [{author: Lu}, {author: Assis}]}
    - {query: {kind: Story, project: [author], distinct_on: [author], order: [-author], limit: 1}, values: [{author: Lu}], cursor: $a}
    - {query: {kind: Story, project: [author], distinct_on: [author], order: [-author], start: $a}, values: [{author: Assis}]}
