# IN, NOT IN, != and OR. Older SDKs did these in the client, so only a server of the last edition must.

- id: in-matches-any-value
  title: IN matches any of its values, each entity once
  clauses: [query.disjunctions]
  given: &items
    - write:
        - {put: [Item, a], value: {v: 3, w: x}}
        - {put: [Item, b], value: {v: 1, w: x}}
        - {put: [Item, c], value: {v: 4, w: z}}
        - {put: [Item, d], value: {v: 2, w: z}}
        - {put: [Item, e], value: {w: x}}
  then:
    - {query: {kind: Item, where: [[v, in, [4, 1, 9, 4]]]}, keys: [[Item, b], [Item, c]], any_order: true}
    - {query: {kind: Item, where: [[v, in, [4, 1]], [w, "=", z]]}, keys: [[Item, c]]}

- id: in-on-a-list
  title: IN returns an entity once when two of its elements match
  clauses: [query.disjunctions, query.lists]
  given:
    - write: [{put: [Item, a], value: {v: [1, 2]}}, {put: [Item, b], value: {v: [3, 2]}}, {put: [Item, c], value: {v: [3]}}]
  then:
    - {query: {kind: Item, where: [[v, in, [1, 2]]]}, keys: [[Item, a], [Item, b]], any_order: true}

- id: in-on-keys
  title: IN works on the key
  clauses: [query.disjunctions, query.key-filter]
  given: *items
  then:
    - query: {kind: Item, where: [[__key__, in, [{key: [Item, d]}, {key: [Item, z]}, {key: [Item, a]}]]]}
      keys: [[Item, a], [Item, d]]
      any_order: true

- id: in-needs-values
  title: IN needs at least one value
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, in, []]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, in, [1]]]}, keys: [[Item, b]]}

- id: not-equal-keeps-both-sides
  title: "!= keeps both sides, and needs the property to exist"
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 2]], order: [v]}, keys: [[Item, b], [Item, a], [Item, c]]}
    - {query: {kind: Item, where: [[v, "!=", 2], [v, "<", 4]], order: [-v]}, keys: [[Item, a], [Item, b]]}

- id: not-equal-on-a-list
  title: "!= matches a list that has any other element"
  clauses: [query.lists, query.disjunctions]
  why: >-
    The queries page says that a list matches if any element does, and the GQL reference that whole entities
    are never repeated in the results. The Firestore emulator repeats the entity for each element, and the
    Datastore emulator has no !=.
  given:
    - write: [{put: [Item, a], value: {v: [1, 2, 3]}}, {put: [Item, b], value: {v: [2, 2]}}]
  then:
    - {query: {kind: Item, where: [[v, "!=", 2]]}, keys: [[Item, a]]}

- id: not-in-leaves-out-its-values
  title: NOT IN leaves out its values, and needs the property to exist
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, not-in, [3, 1]]], order: [v]}, keys: [[Item, d], [Item, c]]}

- id: not-in-takes-ten-values
  title: NOT IN takes ten values but not eleven
  clauses: [query.disjunction-limits]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, not-in, [{repeat: [$i], times: 10}]]]}, keys: []}
    - {query: {kind: Item, where: [[v, not-in, [{repeat: [$i], times: 11}]]]}, refused: invalid}

- id: one-negation-a-query
  title: A query may have only one != or NOT IN
  clauses: [query.disjunction-limits]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 1], [v, "!=", 2]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, "!=", 1], [v, not-in, [2]]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, [1, 2]]]}, count: 2}

- id: or-returns-each-entity-once
  title: OR returns an entity once when both sides match
  clauses: [query.disjunctions]
  given: *items
  then:
    - query: {kind: Item, where: [{or: [[v, "=", 1], [w, "=", x], [v, "=", 4]]}]}
      keys: [[Item, a], [Item, b], [Item, c], [Item, e]]
      any_order: true

- id: or-nests-with-and
  title: OR and AND nest either way
  clauses: [query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[w, "=", x], {or: [[v, "=", 1], [v, "=", 2]]}]}, keys: [[Item, b]]}
    - query: {kind: Item, where: [{or: [{and: [[w, "=", x], [v, "=", 3]]}, {and: [[w, "=", z], [v, "=", 1]]}, [v, "=", 2]]}]}
      keys: [[Item, a], [Item, d]]
      any_order: true

- id: disjunction-sorted-and-limited
  title: A sort, an offset and a limit apply to a disjunction as a whole
  clauses: [query.disjunctions, query.limit]
  given: *items
  then:
    - {query: {kind: Item, where: [[w, in, [z, x]]], order: [v], offset: 1, limit: 2}, keys: [[Item, d], [Item, a]]}
    - {query: {kind: Item, where: [{or: [[v, "<", 2], [v, ">", 2]]}], order: [-v], limit: 2}, keys: [[Item, c], [Item, a]]}

- id: disjunction-under-ancestor
  title: An ancestor limits every side of a disjunction
  clauses: [query.disjunctions, query.ancestor]
  given:
    - write: [{put: [Box, a, Item, 1], value: {v: 1}}, {put: [Box, b, Item, 1], value: {v: 2}}, {put: [Box, a, Item, 2], value: {v: 2}}]
  then:
    - query: {kind: Item, ancestor: [Box, a], where: [{or: [[v, "=", 1], [v, "=", 2]]}]}
      keys: [[Box, a, Item, 1], [Box, a, Item, 2]]
      any_order: true

- id: or-branches-share-the-ancestor
  title: Every branch of an OR must have the same ancestor
  clauses: [query.disjunction-limits]
  then:
    - v1: runQuery
      body:
        query:
          kind: [{name: Item}]
          filter:
            compositeFilter:
              op: OR
              filters:
                - &under-a {propertyFilter: {property: {name: __key__}, op: HAS_ANCESTOR, value: {keyValue: {path: [{kind: Box, name: a}]}}}}
                - {propertyFilter: {property: {name: __key__}, op: HAS_ANCESTOR, value: {keyValue: {path: [{kind: Box, name: b}]}}}}
      refused: invalid
    - v1: runQuery
      body:
        query:
          kind: [{name: Item}]
          filter: {compositeFilter: {op: OR, filters: [*under-a, &one {propertyFilter: {property: {name: v}, op: EQUAL, value: {integerValue: "1"}}}]}}
      refused: invalid
    - v1: runQuery
      body:
        query:
          kind: [{name: Item}]
          filter: {compositeFilter: {op: OR, filters: [*under-a, {compositeFilter: {op: AND, filters: [*under-a, *one]}}]}}

- id: in-takes-thirty-values
  title: IN uses every one of thirty values, and refuses thirty-one
  clauses: [query.disjunction-limits]
  given: &thirty
    - write: [{repeat: [{put: [Item, $i], value: {v: $i}}], times: 31}]
  then:
    - {query: {kind: Item, where: [[v, in, [{repeat: [$i], times: 30}]]]}, keys: [{repeat: [[Item, $i]], times: 30}], any_order: true}
    - {query: {kind: Item, where: [[v, in, [{repeat: [$i], times: 31}]]]}, refused: invalid}

- id: or-takes-thirty-alternatives
  title: OR uses every one of thirty alternatives, and refuses thirty-one
  clauses: [query.disjunction-limits]
  given: *thirty
  then:
    - {query: {kind: Item, where: [{or: [{repeat: [[v, "=", $i]], times: 30}]}]}, count: 30}
    - {query: {kind: Item, where: [{or: [{repeat: [[v, "=", $i]], times: 31}]}]}, refused: invalid}

- id: alternatives-multiply
  title: The alternatives of two IN filters multiply towards the limit
  clauses: [query.disjunction-limits]
  given:
    - write: [{put: [Item, a], value: {v: 6, w: 5}}, {put: [Item, b], value: {v: 6, w: 6}}]
  then:
    - {query: {kind: Item, where: [[v, in, &six [1, 2, 3, 4, 5, 6]], [w, in, [1, 2, 3, 4, 5]]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, in, *six], [w, in, *six]]}, refused: invalid}

- id: not-in-uses-every-value
  title: NOT IN leaves out every one of ten values
  clauses: [query.disjunctions]
  given: *thirty
  then:
    - {query: {kind: Item, where: [[v, not-in, [{repeat: [$i], times: 10}]]], order: [v], limit: 1}, keys: [[Item, 11]]}

- id: not-in-stands-alone
  title: NOT IN cannot be combined with IN, OR or another NOT IN
  clauses: [query.disjunction-limits]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, not-in, [1]], [w, in, [x, z]]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, [1]], {or: [[w, "=", x], [w, "=", z]]}]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, [1]], [w, not-in, [z]]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, [1]], [w, "=", x]]}, keys: [[Item, a]]}

- id: not-equal-once-in-all-branches
  title: A second != is refused on another property, and in another branch
  clauses: [query.disjunction-limits]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 1], [w, "!=", z]]}, refused: invalid}
    - {query: {kind: Item, where: [{or: [[v, "!=", 1], [v, "!=", 2]]}]}, refused: invalid}
    - {query: {kind: Item, where: [[v, "!=", 1], [w, "=", x]]}, keys: [[Item, a]]}

- id: membership-needs-a-list
  title: IN and NOT IN need a list that is not empty
  clauses: [query.filter-value, query.disjunctions]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, in, 1]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, 1]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, not-in, []]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, in, [4]]]}, keys: [[Item, c]]}

- id: negation-keeps-null-and-other-types
  title: "!= and NOT IN keep a null and other types, but not an unindexed value"
  clauses: [query.disjunctions]
  given: &mixed
    - write: [{put: [Item, a], value: {v: null}}, {put: [Item, b], value: {v: 1}}, {put: [Item, c], value: {v: ""}}]
    - write: [{put: [Item, d], value: {v: 1.0}}, {put: [Item, e], value: {v: {unindexed: 2}}}, {put: [Item, f]}]
  then:
    - {query: {kind: Item, where: [[v, "!=", 1]], order: [v]}, keys: [[Item, a], [Item, c], [Item, d]]}
    - {query: {kind: Item, where: [[v, not-in, [1, ""]]], order: [v]}, keys: [[Item, a], [Item, d]]}

- id: null-in-disjunctions
  title: A null can be sought with IN and left out with !=
  clauses: [query.disjunctions]
  given: *mixed
  then:
    - {query: {kind: Item, where: [[v, in, [null, 1.0]]]}, keys: [[Item, a], [Item, d]], any_order: true}
    - {query: {kind: Item, where: [[v, "!=", null]], order: [v]}, keys: [[Item, b], [Item, c], [Item, d]]}

- id: negation-on-keys
  title: "!= and NOT IN work on the key"
  clauses: [query.disjunctions, query.key-filter]
  given: *items
  then:
    - {query: {kind: Item, where: [[__key__, "!=", {key: [Item, b]}]], order: [__key__], limit: 2}, keys: [[Item, a], [Item, c]]}
    - query: {kind: Item, where: [[__key__, not-in, [{key: [Item, a]}, {key: [Item, c]}]]], order: [__key__]}
      keys: [[Item, b], [Item, d], [Item, e]]

- id: not-in-on-a-list
  title: NOT IN matches a list that has any other element
  clauses: [query.disjunctions, query.lists]
  given:
    - write: [{put: [Item, a], value: {v: [1, 3]}}, {put: [Item, b], value: {v: [1, 2]}}]
  then:
    - {query: {kind: Item, where: [[v, not-in, [1, 2]]]}, keys: [[Item, a]]}

- id: in-sorted-on-its-property
  title: A sort on the property of an IN is applied
  clauses: [query.disjunctions, query.sort]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, in, [3, 1, 4]]], order: [v]}, keys: [[Item, b], [Item, a], [Item, c]]}
    - {query: {kind: Item, where: [[v, in, [3, 1, 4]]], order: [-v]}, keys: [[Item, c], [Item, a], [Item, b]]}

- id: in-sorts-list-by-matches
  title: Under IN, a list sorts by the elements that match
  clauses: [query.lists, query.disjunctions]
  why: >-
    The queries page says that under IN the least or greatest matching value decides the order. The Firestore
    emulator returns the entity once for each element, and the Datastore emulator has no IN.
  given:
    - write: [{put: [Item, a], value: {v: [1, 5]}}, {put: [Item, b], value: {v: [4, 9]}}]
  then:
    - {query: {kind: Item, where: [[v, in, [4, 5]]], order: [v]}, keys: [[Item, b], [Item, a]]}
    - {query: {kind: Item, where: [[v, in, [4, 5]]], order: [-v]}, keys: [[Item, a], [Item, b]]}

- id: or-with-inequality-needs-property
  title: An inequality in one branch of an OR leaves out every entity that lacks its property
  clauses: [query.disjunctions, query.sort]
  given: *items
  then:
    - {query: {kind: Item, where: [{or: [[v, ">", 3], [w, "=", x]]}]}, keys: [[Item, a], [Item, b], [Item, c]], any_order: true}

- id: disjunction-with-cursor
  title: A cursor pages through IN and OR without a gap or a repeat
  clauses: [query.disjunctions, query.cursor]
  given: *items
  then:
    - {query: {kind: Item, where: &in [[w, in, [z, x]]], order: [v], limit: 2}, keys: [[Item, b], [Item, d]], cursor: $a}
    - {query: {kind: Item, where: *in, order: [v], start: $a}, keys: [[Item, a], [Item, c]]}
    - {query: {kind: Item, where: &or [{or: [[w, "=", x], [v, "=", 1], [v, "=", 2]]}], order: [__key__], limit: 2}, keys: [[Item, a], [Item, b]], cursor: $b}
    - {query: {kind: Item, where: *or, order: [__key__], start: $b}, keys: [[Item, d], [Item, e]]}

- id: negation-with-cursor
  title: A cursor steps over the value that != leaves out
  clauses: [query.disjunctions, query.cursor]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, "!=", 2]], order: [v], limit: 1}, keys: [[Item, b]], cursor: $a}
    - {query: {kind: Item, where: [[v, "!=", 2]], order: [v], start: $a}, keys: [[Item, a], [Item, c]]}

- id: disjunction-keys-only
  title: A keys-only OR counts an entity once towards its offset and limit
  clauses: [query.disjunctions, query.keys-only]
  given: *items
  then:
    - query: {kind: Item, where: [{or: [[w, "=", x], [v, "=", 3], [v, "=", 1]]}], order: [__key__], keys_only: true, offset: 1, limit: 2}
      keys: [[Item, b], [Item, e]]
      values: [{}, {}]

- id: disjunction-projected
  title: A projection of an OR returns an entity once when both sides match
  clauses: [query.disjunctions, query.projection]
  given:
    - write: [{put: [Item, a], value: {u: 1, w: 1, v: 7}}, {put: [Item, b], value: {u: 2, w: 1, v: 8}}, {put: [Item, c], value: {u: 2, w: 2, v: 9}}]
  then:
    - {query: {kind: Item, project: [v], where: [{or: [[u, "=", 1], [w, "=", 1]]}], order: [v]}, values: [{v: 7}, {v: 8}]}

- id: ten-inequalities
  title: A query may have inequalities on ten properties but not on eleven
  clauses: [query.many-inequalities]
  given:
    - {put: [Wide, a], value: [{repeat: [[p$i, 2]], times: 11}]}
    - {put: [Wide, b], value: [{repeat: [[p$i, 2]], times: 9}, [p10, 1], [p11, 2]]}
  then:
    - {query: {kind: Wide, where: [{repeat: [[p$i, ">", 1]], times: 10}]}, keys: [[Wide, a]]}
    - {query: {kind: Wide, where: [{repeat: [[p$i, ">", 1]], times: 11}]}, refused: invalid}

- id: inequalities-on-key-and-property
  title: An inequality on the key can join one on a property
  clauses: [query.many-inequalities, query.key-filter]
  given: *items
  then:
    - {query: {kind: Item, where: [[v, ">", 1], [__key__, ">", {key: [Item, a]}]], order: [v]}, keys: [[Item, d], [Item, c]]}

- id: sort-before-inequality
  title: A query can sort first on a property other than that of its inequality
  clauses: [query.many-inequalities]
  disputed: sort-before-inequality
  given: *items
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], order: [w, v]}, keys: [[Item, a], [Item, d], [Item, c]]}
