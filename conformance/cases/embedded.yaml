# Embedded entities: their keys, what is checked inside them, and queries by dotted names.

- id: embedded-key-round-trip
  title: An embedded entity keeps its key, and one without a key gets none
  clauses: [embedded.key]
  given:
    - put: [Item, a]
      value: &keyed
        named: {entity: {v: 1}, key: [Box, top, Lid, red]}
        numbered: {entity: {}, key: [Box, 9007199254740993]}
        plain: {entity: {v: 2}}
  then:
    - {get: [Item, a], is: *keyed}

- id: embedded-key-is-no-entity
  title: An embedded entity's key neither creates nor changes the entity with that key
  clauses: [embedded.key]
  given:
    - {put: [Box, old], value: {v: 1}}
    - {put: [Item, a], value: {old: {entity: {v: 2}, key: [Box, old]}, new: {entity: {v: 3}, key: [Box, new]}}}
  then:
    - {get_all: [[Box, old], [Box, new]], is: [{v: 1}, null]}

- id: embedded-key-incomplete
  title: An embedded entity's incomplete key is kept, and gets no ID
  clauses: [embedded.key]
  given:
    - {put: [Item], value: &incomplete {v: {entity: {w: 1}, key: [Box, top, Lid]}}, id: $id}
  then:
    - {get: [Item, $id], is: *incomplete}

- id: embedded-key-reserved
  title: An embedded entity may have a reserved key
  clauses: [embedded.key]
  given:
    - {put: [Item, a], value: &reserved {v: {entity: {w: 1}, key: [__Box__, __top__]}}}
  then:
    - {get: [Item, a], is: *reserved}

- id: embedded-keys-in-lists
  title: Embedded entities keep their keys inside lists and inside each other
  clauses: [embedded.key]
  given:
    - put: [Item, a]
      value: &nested
        v:
          - {entity: {inner: {entity: {w: 1}, key: [Lid, 1]}}, key: [Box, 2]}
          - {entity: {w: 2}}
          - {entity: {w: 3}, key: [Box, 2]}
  then:
    - {get: [Item, a], is: *nested}

- id: embedded-key-replaced
  title: A put that changes only an embedded entity's key takes effect
  clauses: [embedded.key, entity.replace]
  given:
    - {put: [Item, a], value: {v: {entity: {w: 1}, key: [Box, old]}}}
  then:
    - {put: [Item, a], value: &renamed {v: {entity: {w: 1}, key: [Box, new]}}}
    - {get: [Item, a], is: *renamed}
    - {put: [Item, a], value: &keyless {v: {entity: {w: 1}}}}
    - {get: [Item, a], is: *keyless}

- id: embedded-key-incomplete-parent
  title: An embedded entity's key cannot have a parent without an identifier
  clauses: [key.complete, embedded.key]
  then:
    - {put: [Item, a], value: {v: {entity: {}, key: [Box, null, Lid, red]}}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {}, key: [Box, top, Lid, red]}}}

- id: embedded-values-round-trip
  title: Every type of value is kept inside an embedded entity
  clauses: [value.types, value.nesting]
  given:
    - put: [Item, a]
      value: &types
        v:
          entity:
            nothing: null
            integer: 9007199254740993
            float: 2.0
            data: {bytes: "00ff"}
            moment: {time: "2009-08-01T12:30:00.000001Z"}
            place: {geo: [1.5, -2.5]}
            story: {key: [Story, 7]}
            empty: []
  then:
    - {get: [Item, a], is: *types}

- id: dotted-property-stays-flat
  title: A property whose name has a dot does not become an embedded entity
  clauses: [value.types, value.nesting]
  given:
    - {put: [Item, a], value: &dotted {home.city: Recife, work: {entity: {post.code: 1}}}}
  then:
    - {get: [Item, a], is: *dotted}

- id: embedded-property-names-checked
  title: A reserved or empty property name is refused inside an embedded entity
  clauses: [property.name, value.nesting]
  then:
    - {put: [Item, a], value: {v: {entity: {__w__: 1}}}, refused: invalid}
    - {put: [Item, a], value: {v: [{entity: {w: {entity: {"": 1}}}}]}, refused: invalid}
    - {put: [Item, a], value: {v: {unindexed: {entity: {__w__: 1}}}}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {__w: 1}}}}

- id: embedded-key-values-checked
  title: A key used as a value must be complete inside lists and embedded entities too
  clauses: [key.complete, value.nesting]
  then:
    - {put: [Item, a], value: {v: {entity: {w: {key: [Story]}}}}, refused: invalid}
    - {put: [Item, a], value: {v: [1, {key: [Story]}]}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {w: {key: [Story, 1]}}}}}

- id: embedded-list-in-list-refused
  title: A list cannot directly hold a list inside an embedded entity either
  clauses: [value.nesting]
  then:
    - {put: [Item, a], value: {v: {entity: {w: [[1]]}}}, refused: invalid}
    - {put: [Item, a], value: {v: {entity: {w: [1]}}}}

- id: long-text-needs-its-own-flag
  title: Long text inside an unindexed embedded entity must itself be unindexed
  clauses: [value.indexed-size, value.nesting]
  then:
    - {put: [Item, a], value: {box: {unindexed: {entity: {t: {repeat: x, times: 1501}}}}}, refused: invalid}
    - {put: [Item, a], value: &flagged {box: {unindexed: {entity: {t: {unindexed: {repeat: x, times: 1501}}}}}}}
    - {get: [Item, a], is: *flagged}

- id: dotted-name-through-list
  title: A dotted name finds a property of any embedded entity in a list
  clauses: [embedded.query]
  given: &pairs
    - write:
        - {put: [Item, a], value: {pairs: [{entity: {k: a, v: 1}}, {entity: {k: b, v: 9}}]}}
        - {put: [Item, b], value: {pairs: [{entity: {k: c, v: 5}}]}}
  then:
    - {query: {kind: Item, where: [[pairs.k, "=", a]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[pairs.k, "=", b]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[pairs.k, "=", d]]}, keys: []}

- id: dotted-names-match-different-elements
  title: Two dotted names may match different embedded entities of one list
  clauses: [embedded.query, query.lists]
  given: *pairs
  then:
    - {query: {kind: Item, where: [[pairs.k, "=", a], [pairs.v, "=", 9]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[pairs.k, "=", a], [pairs.v, "=", 5]]}, keys: []}

- id: dotted-sort-through-list
  title: A list of embedded entities sorts by its least or greatest value, and appears once
  clauses: [embedded.query, query.lists]
  given: *pairs
  then:
    - {query: {kind: Item, order: [pairs.v]}, keys: [[Item, a], [Item, b]]}
    - {query: {kind: Item, order: [-pairs.v]}, keys: [[Item, a], [Item, b]]}

- id: dotted-projection-through-list
  title: A projection through a list gives one result for each value
  clauses: [embedded.query, query.projection]
  given: *pairs
  then:
    - {query: {kind: Item, project: [pairs.v], order: [pairs.v]}, values: [{pairs.v: 1}, {pairs.v: 5}, {pairs.v: 9}]}

- id: dotted-range-and-sort
  title: A dotted name works in a range and a sort, and leaves out entities that lack it
  clauses: [embedded.query]
  given: &boxes
    - write:
        - {put: [Item, a], value: {box: {entity: {size: 3}}}}
        - {put: [Item, b], value: {box: {entity: {size: 1}}}}
        - {put: [Item, c], value: {box: {entity: {size: 2}}}}
        - {put: [Item, d], value: {box: {entity: {}}, size: 2}}
        - {put: [Item, e], value: {box: 2}}
  then:
    - {query: {kind: Item, order: [box.size]}, keys: [[Item, b], [Item, c], [Item, a]]}
    - {query: {kind: Item, where: [[box.size, "<", 3]], order: [-box.size]}, keys: [[Item, c], [Item, b]]}

- id: dotted-projection
  title: A projected property of an embedded entity comes back under its dotted name
  clauses: [embedded.query, query.projection]
  given: *boxes
  then:
    - {query: {kind: Item, project: [box.size], where: [[box.size, ">", 1]], order: [box.size]}, values: [{box.size: 2}, {box.size: 3}]}

- id: dotted-sort-with-cursor
  title: A cursor continues a sort on a dotted name
  clauses: [embedded.query, query.cursor]
  given: *boxes
  then:
    - {query: {kind: Item, order: [box.size], limit: 1}, keys: [[Item, b]], cursor: $next}
    - {query: {kind: Item, order: [box.size], start: $next}, keys: [[Item, c], [Item, a]]}

- id: dotted-name-at-depth
  title: A dotted name reaches any depth, and must give the whole way
  clauses: [embedded.query]
  given:
    - {put: [Item, a], value: {a: {entity: {b: {entity: {c: {entity: {d: 1}}}}}}}}
  then:
    - {query: {kind: Item, where: [[a.b.c.d, "=", 1]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[a.d, "=", 1]]}, keys: []}
    - {query: {kind: Item, where: [[c.d, "=", 1]]}, keys: []}
    - {query: {kind: Item, where: [[d, "=", 1]]}, keys: []}

- id: dotted-name-of-a-list
  title: A dotted name matches any element of a list inside an embedded entity
  clauses: [embedded.query, query.lists]
  given:
    - {put: [Item, a], value: {box: {entity: {tags: [red, blue]}}}}
  then:
    - {query: {kind: Item, where: [[box.tags, "=", blue]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[box.tags, "=", green]]}, keys: []}

- id: dotted-name-finds-flat-property
  title: A dotted name also finds a property whose own name has the dot
  clauses: [embedded.query]
  given:
    - write: [{put: [Item, flat], value: {home.city: Recife}}, {put: [Item, nested], value: {home: {entity: {city: Recife}}}}]
  then:
    - {query: {kind: Item, where: [[home.city, "=", Recife]]}, keys: [[Item, flat], [Item, nested]], any_order: true}

- id: dotted-index-follows-writes
  title: A dotted name follows an overwrite and a delete
  clauses: [embedded.query, query.current]
  given:
    - write: [{put: [Item, a], value: {box: {entity: {size: 1}}}}, {put: [Item, b], value: {box: {entity: {size: 1}}}}]
    - {query: {kind: Item, where: [[box.size, "=", 1]]}, count: 2}
    - write: [{put: [Item, a], value: {box: {entity: {size: 2}}}}, {delete: [Item, b]}]
  then:
    - {query: {kind: Item, where: [[box.size, "=", 1]]}, keys: []}
    - {query: {kind: Item, where: [[box.size, "=", 2]]}, keys: [[Item, a]]}

- id: unindexed-embedded-not-found
  title: A filter or a sort sees nothing inside an unindexed embedded entity
  clauses: [embedded.unindexed]
  given:
    - write: [{put: [Item, a], value: {box: {entity: {t: x}}}}, {put: [Item, b], value: {box: {unindexed: {entity: {t: x}}}}}]
  then:
    - {query: {kind: Item, where: [[box.t, "=", x]]}, keys: [[Item, a]]}
    - {query: {kind: Item, order: [box.t]}, keys: [[Item, a]]}

- id: unindexed-embedded-at-any-depth
  title: An unindexed embedded entity hides all its levels, and none of its neighbours
  clauses: [embedded.unindexed]
  given:
    - put: [Item, a]
      value: {box: {entity: {size: 1, lid: {unindexed: {entity: {knob: {entity: {size: 2}}}}}}}}
  then:
    - {query: {kind: Item, where: [[box.size, "=", 1]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[box.lid.knob.size, "=", 2]]}, keys: []}

- id: unindexed-embedded-in-list
  title: One embedded entity of a list can be unindexed
  clauses: [embedded.unindexed, embedded.query]
  given:
    - {put: [Item, a], value: {pairs: [{entity: {k: a}}, {unindexed: {entity: {k: b}}}]}}
  then:
    - {query: {kind: Item, where: [[pairs.k, "=", a]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[pairs.k, "=", b]]}, keys: []}

- id: unindexed-inside-embedded
  title: One property of an embedded entity can be unindexed
  clauses: [value.unindexed, embedded.query]
  given:
    - {put: [Item, a], value: {box: {entity: {size: 1, note: {unindexed: x}}}}}
  then:
    - {query: {kind: Item, where: [[box.size, "=", 1]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[box.note, "=", x]]}, keys: []}
