# GQL: each form of the grammar gives the results of the structured query that it spells.

- id: gql-select-all
  title: SELECT * returns whole entities of one kind
  clauses: [gql.query]
  given: &items
    - write:
        - {put: [Item, a], value: {v: 3, w: x}}
        - {put: [Item, b], value: {v: 1, w: x}}
        - {put: [Item, c], value: {v: 4, w: z}}
        - {put: [Item, d], value: {v: 2, w: z}}
        - {put: [Other, e], value: {v: 1}}
  then:
    - {gql: SELECT * FROM Other, keys: [[Other, e]], values: [{v: 1}]}
    - {gql: SELECT * FROM Item, count: 4}

- id: gql-select-key
  title: SELECT __key__ returns keys alone
  clauses: [gql.query, query.keys-only]
  given: *items
  then:
    - {gql: SELECT __key__ FROM Other, keys: [[Other, e]], values: [{}]}

- id: gql-projection
  title: SELECT with properties is a projection
  clauses: [gql.query, query.projection]
  given: *items
  then:
    - {gql: SELECT v FROM Item ORDER BY v LIMIT 2, values: [{v: 1}, {v: 2}]}
    - {gql: "SELECT v, w FROM Item ORDER BY v, w LIMIT 1", values: [{v: 1, w: x}]}

- id: gql-distinct
  title: DISTINCT and DISTINCT ON keep the first result for each value
  clauses: [gql.query, query.distinct]
  given: *items
  then:
    - {gql: SELECT DISTINCT w FROM Item ORDER BY w, values: [{w: x}, {w: z}]}
    - {gql: "SELECT DISTINCT ON (w) w, v FROM Item ORDER BY w, v", values: [{w: x, v: 1}, {w: z, v: 2}]}

- id: gql-comparisons
  title: Each comparison of GQL has its meaning, and AND joins them
  clauses: [gql.query]
  given: *items
  then:
    - {gql: SELECT * FROM Item WHERE v > 1 AND v <= 3 ORDER BY v, keys: [[Item, d], [Item, a]]}
    - {gql: SELECT * FROM Item WHERE v>=2 AND v<3, keys: [[Item, d]]}
    - {gql: SELECT * FROM Item WHERE w = 'z' AND v = 4, keys: [[Item, c]]}

- id: gql-value-on-the-left
  title: A value may stand on the left of a comparison
  clauses: [gql.query]
  given: *items
  then:
    - {gql: SELECT * FROM Item WHERE 3 < v, keys: [[Item, c]]}
    - {gql: SELECT * FROM Item WHERE 1 >= v, keys: [[Item, b]]}

- id: gql-contains-and-is-null
  title: CONTAINS, a value IN a property, and IS NULL are equalities
  clauses: [gql.query, query.lists]
  given:
    - write: [{put: [Item, a], value: {v: [1, 2]}}, {put: [Item, b], value: {v: null}}, {put: [Item, c]}]
  then:
    - {gql: SELECT * FROM Item WHERE v CONTAINS 2, keys: [[Item, a]]}
    - {gql: SELECT * FROM Item WHERE 1 IN v, keys: [[Item, a]]}
    - {gql: SELECT * FROM Item WHERE v IS NULL, keys: [[Item, b]]}

- id: gql-order-by
  title: ORDER BY is ascending unless it says DESC, for each property
  clauses: [gql.query, query.sort]
  given: *items
  then:
    - {gql: "SELECT * FROM Item ORDER BY w DESC, v", keys: [[Item, d], [Item, c], [Item, b], [Item, a]]}
    - {gql: "SELECT * FROM Item ORDER BY w ASC, v DESC", keys: [[Item, a], [Item, b], [Item, c], [Item, d]]}

- id: gql-limit-and-offset
  title: LIMIT and OFFSET work together and alone
  clauses: [gql.query, query.limit]
  given: *items
  then:
    - {gql: SELECT * FROM Item ORDER BY v LIMIT 2 OFFSET 1, keys: [[Item, d], [Item, a]]}
    - {gql: SELECT * FROM Item ORDER BY v OFFSET 3, keys: [[Item, c]]}
    - {gql: SELECT * FROM Item LIMIT 0, keys: []}

- id: gql-ancestor
  title: HAS ANCESTOR and HAS DESCENDANT select an entity's descendants
  clauses: [gql.query, query.ancestor]
  given: &boxes
    - write: [{put: [Box, a]}, {put: [Box, a, Item, 1]}, {put: [Box, 7, Item, 2]}]
  then:
    - {gql: "SELECT * FROM Item WHERE __key__ HAS ANCESTOR KEY(Box, 'a')", keys: [[Box, a, Item, 1]]}
    - {gql: "SELECT * FROM Item WHERE KEY(Box, 7) HAS DESCENDANT __key__", keys: [[Box, 7, Item, 2]]}

- id: gql-kindless
  title: A GQL query without FROM returns every kind
  clauses: [gql.query, query.kindless]
  given: *boxes
  then:
    - {gql: "SELECT * WHERE __key__ HAS ANCESTOR KEY(Box, 'a')", keys: [[Box, a], [Box, a, Item, 1]], any_order: true}

- id: gql-dotted-names
  title: A dotted name reaches into an embedded entity, and may start with the kind
  clauses: [gql.query, embedded.query]
  given:
    - write: [{put: [Item, a], value: {box: {entity: {size: 1}}}}, {put: [Item, b], value: {size: 1}}]
  then:
    - {gql: SELECT * FROM Item WHERE box.size = 1, keys: [[Item, a]]}
    - {gql: SELECT * FROM Item WHERE Item.size = 1, keys: [[Item, b]]}

- id: gql-in-namespace
  title: A GQL query and its key literals use the request's namespace
  clauses: [gql.query, namespace.separate]
  given:
    - write: [{put: [Box, a, Item, 1]}, {put: [&blue {namespace: blue}, Box, a, Item, 2]}]
  then:
    - {gql: SELECT * FROM Item, namespace: blue, keys: [[*blue, Box, a, Item, 2]]}
    - {gql: "SELECT * FROM Item WHERE __key__ HAS ANCESTOR KEY(Box, 'a')", namespace: blue, keys: [[*blue, Box, a, Item, 2]]}

- id: gql-disjunctions
  title: GQL has IN, NOT IN and !=
  clauses: [gql.query, query.disjunctions]
  given: *items
  then:
    - {gql: "SELECT * FROM Item WHERE v IN ARRAY(4, 1) ORDER BY v", keys: [[Item, b], [Item, c]]}
    - {gql: "SELECT * FROM Item WHERE v NOT IN ARRAY(4, 1) ORDER BY v", keys: [[Item, d], [Item, a]]}
    - {gql: SELECT * FROM Item WHERE v != 2 ORDER BY v, keys: [[Item, b], [Item, a], [Item, c]]}

- id: gql-and-before-or
  title: AND binds more tightly than OR, unless parentheses say otherwise
  clauses: [gql.query, query.disjunctions]
  given: *items
  then:
    - {gql: SELECT * FROM Item WHERE v = 3 OR v = 4 AND w = 'z', keys: [[Item, a], [Item, c]], any_order: true}
    - {gql: SELECT * FROM Item WHERE (v = 3 OR v = 4) AND w = 'z', keys: [[Item, c]]}

- id: gql-keeps-query-rules
  title: A query that is refused in structured form is refused in GQL
  clauses: [gql.query, query.projection-limits]
  given: *items
  then:
    - {gql: SELECT v FROM Item WHERE v = 1, refused: invalid}
    - {gql: SELECT * WHERE v = 1, refused: invalid}
    - {gql: SELECT * FROM Item WHERE v = 1, count: 1}

- id: gql-number-literals
  title: Integer and float literals keep their types, signs and precision
  clauses: [gql.literals]
  given:
    - write: [{put: [Item, a], value: {v: 4}}, {put: [Item, b], value: {v: 4.0}}, {put: [Item, c], value: {v: -9007199254740993}}, {put: [Item, d], value: {v: 0.1}}]
  then:
    - {gql: SELECT * FROM Item WHERE v = +4, keys: [[Item, a]]}
    - {gql: SELECT * FROM Item WHERE v = 4., keys: [[Item, b]]}
    - {gql: SELECT * FROM Item WHERE v = 40e-1, keys: [[Item, b]]}
    - {gql: SELECT * FROM Item WHERE v = -9007199254740993, keys: [[Item, c]]}
    - {gql: SELECT * FROM Item WHERE v = +.1, keys: [[Item, d]]}
    - {gql: SELECT * FROM Item WHERE v = 9223372036854775808, refused: invalid}

- id: gql-string-literals
  title: A string literal may hold either quote, escapes and keywords
  clauses: [gql.literals]
  given:
    - write: [{put: [Item, a], value: {v: "Joe's \"狼\""}}, {put: [Item, b], value: {v: "a\n\t\\b"}}, {put: [Item, c], value: {v: "x AND v = @1"}}]
  then:
    - gql: |-
        SELECT * FROM Item WHERE v = 'Joe''s "狼"'
      keys: [[Item, a]]
    - gql: |-
        SELECT * FROM Item WHERE v = "Joe\'s ""狼"""
      keys: [[Item, a]]
    - gql: |-
        SELECT * FROM Item WHERE v = 'a\n\t\\b'
      keys: [[Item, b]]
    - {gql: "SELECT * FROM Item WHERE v = 'x AND v = @1'", keys: [[Item, c]]}

- id: gql-boolean-and-null-literals
  title: TRUE, FALSE and NULL are literals in any case
  clauses: [gql.literals]
  given:
    - write: [{put: [Item, a], value: {v: true}}, {put: [Item, b], value: {v: false}}, {put: [Item, c], value: {v: null}}]
  then:
    - {gql: SELECT * FROM Item WHERE v = TRUE, keys: [[Item, a]]}
    - {gql: SELECT * FROM Item WHERE v = false, keys: [[Item, b]]}
    - {gql: SELECT * FROM Item WHERE v = Null, keys: [[Item, c]]}

- id: gql-key-literal
  title: A KEY literal tells IDs from names, and must be complete
  clauses: [gql.literals]
  given:
    - write: [{put: [Box, a, Item, 7]}, {put: [Box, a, Item, "7"]}]
  then:
    - {gql: "SELECT * FROM Item WHERE __key__ = KEY(Box, 'a', Item, 7)", keys: [[Box, a, Item, 7]]}
    - {gql: "SELECT * FROM Item WHERE __key__ = KEY(Box, 'a', Item, '7')", keys: [[Box, a, Item, "7"]]}
    - {gql: "SELECT * FROM Item WHERE __key__ = KEY(Box, 'a', Item)", refused: invalid}
    - {gql: "SELECT * FROM Item WHERE __key__ = KEY(Item, 0)", refused: invalid}

- id: gql-datetime-literal
  title: A DATETIME literal keeps its microseconds and applies its offset
  clauses: [gql.literals]
  given:
    - write: [{put: [Item, a], value: {v: {time: "2013-09-29T17:30:20.000020Z"}}}, {put: [Item, b], value: {v: {time: "2013-09-29T17:30:20Z"}}}]
  then:
    - {gql: "SELECT * FROM Item WHERE v = DATETIME('2013-09-29T09:30:20.00002-08:00')", keys: [[Item, a]]}
    - {gql: "SELECT * FROM Item WHERE v = DATETIME('2013-09-29T17:30:20Z')", keys: [[Item, b]]}
    - {gql: "SELECT * FROM Item WHERE v = DATETIME('2013-02-29T00:00:00Z')", refused: invalid}

- id: gql-blob-literal
  title: A BLOB literal is Base64
  clauses: [gql.literals]
  given:
    - write: [{put: [Item, a], value: {v: {bytes: "000102"}}}, {put: [Item, b], value: {v: AAEC}}]
  then:
    - {gql: "SELECT * FROM Item WHERE v = BLOB('AAEC')", keys: [[Item, a]]}

- id: gql-quoted-names
  title: Backquotes allow any kind or property name, and other scripts need none
  clauses: [gql.literals]
  given:
    - {put: [My Item, a], value: {first-name: 1, "a`b": 2, order: 3, 标题: 4}}
  then:
    - {gql: "SELECT * FROM `My Item` WHERE `first-name` = 1 AND `a``b` = 2 AND `order` = 3 AND 标题 = 4", keys: [[My Item, a]]}

- id: gql-literals-not-allowed
  title: A literal is refused unless the request allows literals
  clauses: [gql.literals]
  given: *items
  then:
    - {gql: SELECT * FROM Item WHERE w = 'x', literals: false, refused: invalid}
    - {gql: SELECT * FROM Item WHERE v = 1, literals: false, refused: invalid}
    - {gql: SELECT * FROM Item, literals: false, count: 4}

- id: gql-named-bindings
  title: A named binding may be used twice, or not at all
  clauses: [gql.bindings]
  given: *items
  then:
    - {gql: "SELECT * FROM Item WHERE v >= @n AND v <= @n", bind: {n: 2, unused: 3}, literals: false, keys: [[Item, d]]}

- id: gql-numbered-bindings
  title: Numbered bindings count from 1, wherever they stand
  clauses: [gql.bindings]
  given: *items
  then:
    - {gql: "SELECT * FROM Item WHERE w = @2 AND v = @1", bind: [4, z], literals: false, keys: [[Item, c]]}

- id: gql-binding-is-a-value
  title: A bound value keeps its type, and is never read as GQL
  clauses: [gql.bindings]
  given:
    - write: [{put: [Box, a, Item, 1], value: {v: null}}, {put: [Box, a, Item, 2], value: {v: "1' OR v = '2"}}, {put: [Box, b, Item, 3], value: {v: "2"}}]
  then:
    - {gql: "SELECT * FROM Item WHERE v = @v", bind: {v: null}, keys: [[Box, a, Item, 1]]}
    - {gql: "SELECT * FROM Item WHERE v = @v", bind: {v: "1' OR v = '2"}, keys: [[Box, a, Item, 2]]}
    - {gql: "SELECT * FROM Item WHERE __key__ HAS ANCESTOR @box", bind: {box: {key: [Box, b]}}, keys: [[Box, b, Item, 3]]}

- id: gql-bound-limit
  title: A limit and an offset can be bound
  clauses: [gql.bindings, query.limit]
  given: *items
  then:
    - {gql: "SELECT * FROM Item ORDER BY v LIMIT @1 OFFSET @2", bind: [1, 2], literals: false, keys: [[Item, a]]}

- id: gql-bound-cursors
  title: A bound cursor starts a query in OFFSET and ends it in LIMIT
  clauses: [gql.bindings, query.cursor]
  given: *items
  then:
    - {gql: SELECT * FROM Item ORDER BY v LIMIT 2, keys: [[Item, b], [Item, d]], cursor: $next}
    - {gql: "SELECT * FROM Item ORDER BY v OFFSET @c", bind: &cursor {c: {cursor: $next}}, keys: [[Item, a], [Item, c]]}
    - {gql: "SELECT * FROM Item ORDER BY v OFFSET @c + 1", bind: *cursor, keys: [[Item, c]]}
    - {gql: "SELECT * FROM Item ORDER BY v LIMIT @c", bind: *cursor, keys: [[Item, b], [Item, d]]}
    - {gql: "SELECT * FROM Item ORDER BY v LIMIT FIRST(@c, 1)", bind: *cursor, keys: [[Item, b]]}

- id: gql-unbound-site
  title: A binding site without a binding is refused
  clauses: [gql.bindings]
  given: *items
  then:
    - {gql: "SELECT * FROM Item WHERE v = @v", bind: {w: 1}, refused: invalid}
    - {gql: "SELECT * FROM Item WHERE v = @1 AND w = @2", bind: [1], refused: invalid}
    - {gql: "SELECT * FROM Item WHERE v = @1", bind: [1], count: 1}

- id: gql-unused-numbered-binding
  title: A numbered binding that the query does not use is refused
  clauses: [gql.bindings]
  given: *items
  then:
    - {gql: "SELECT * FROM Item WHERE v = @1", bind: [1, 2], refused: invalid}
    - {gql: "SELECT * FROM Item WHERE v = @2", bind: [1, 2], refused: invalid}

- id: gql-case-of-words
  title: Keywords ignore case and spacing, and names do not ignore case
  clauses: [gql.syntax]
  given: *items
  then:
    - {gql: "select *\n\tfrom Item  where v > 3 Order By v desc", keys: [[Item, c]]}
    - {gql: SELECT * FROM item, keys: []}
    - {gql: SELECT * FROM Item WHERE V = 1, keys: []}

- id: gql-malformed
  title: Unfinished GQL, trailing words and a keyword used as a name are refused
  clauses: [gql.syntax]
  given: *items
  then:
    - {gql: SELECT * FROM Item WHERE, refused: invalid}
    - {gql: SELECT * FROM Item WHERE w = 'x, refused: invalid}
    - {gql: SELECT * FROM Item LIMIT 1 extra, refused: invalid}
    - {gql: SELECT * FROM Item LIMIT 1 ORDER BY v, refused: invalid}
    - {gql: SELECT * FROM Item WHERE order = 1, refused: invalid}
    - {gql: SELECT * FROM Item LIMIT 1, count: 1}

- id: gql-only-selects
  title: GQL cannot write, and is not the dialect of App Engine's Python API
  clauses: [gql.syntax]
  given: *items
  then:
    - {gql: DELETE FROM Item, refused: invalid}
    - {gql: "SELECT * FROM Item WHERE ANCESTOR IS KEY(Item, 'a')", refused: invalid}
    - {gql: "SELECT * FROM Item LIMIT 1, 2", refused: invalid}
    - {get: [Item, a], is: {v: 3, w: x}}

- id: gql-count
  title: SELECT can count, with a filter, a bound and an alias
  clauses: [gql.aggregation]
  given: *items
  then:
    - {gql: "SELECT COUNT(*) AS total FROM Item WHERE w = 'x'", aggregation: true, is: {total: 2}}
    - {gql: "SELECT COUNT_UP_TO(3) FROM Item", aggregation: true, is: {property_1: 3}}

- id: gql-sum-and-average
  title: SELECT can sum and average at once
  clauses: [gql.aggregation]
  given: *items
  then:
    - {gql: "SELECT SUM(v) AS total, AVG(v) AS mean FROM Item", aggregation: true, is: {total: 10, mean: 2.5}}

- id: gql-aggregate-over
  title: AGGREGATE applies to a query after its bindings, sort, offset and limit
  clauses: [gql.aggregation, gql.bindings]
  given: *items
  then:
    - gql: "AGGREGATE COUNT(*) AS found, SUM(v) AS total OVER (SELECT * FROM Item WHERE v > @least ORDER BY v LIMIT 2 OFFSET 1)"
      bind: {least: 0}
      aggregation: true
      is: {found: 2, total: 5}

- id: gql-aggregation-in-its-own-call
  title: An aggregation is refused as a query, and a query as an aggregation
  clauses: [gql.aggregation]
  why: >-
    The protocol says which kind of query each call takes, and the errors page gives INVALID_ARGUMENT for an
    invalid parameter. The Firestore emulator refuses too, but with another status.
  given: *items
  then:
    - {gql: "SELECT COUNT(*) FROM Item", refused: invalid}
    - {gql: "SELECT * FROM Item", aggregation: true, refused: invalid}

- id: gql-needs-an-ancestor
  title: A GQL query without an ancestor is refused in a transaction
  clauses: [tx.ancestor-query, gql.query]
  steps:
    - A: begin
    - A: {gql: "SELECT * FROM Item", refused: invalid}

- id: gql-count-keeps-its-snapshot
  title: A count in GQL keeps its namespace and its transaction's snapshot
  clauses: [gql.aggregation, namespace.separate, tx.snapshot, tx.read-only-free, tx.any-query]
  given:
    - {put: [{namespace: blue}, Item, a]}
  steps:
    - A: {begin: read-only}
    - A: &count-blue {gql: "SELECT COUNT(*) AS n FROM Item", namespace: blue, aggregation: true, is: {n: 1}}
    - B: {put: [{namespace: blue}, Item, b]}
    - A: *count-blue
    - A: rollback
