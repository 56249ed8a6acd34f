# Queries give back keys and values exactly, and follow every kind of write.

- id: query-returns-names-exactly
  title: A query returns names and kinds exactly as they were written
  clauses: [query.kind, name.text]
  given:
    - write: [{put: [História, 狼来了]}, {put: [História, "\U0001F43A"]}, {put: [História, "a\0b"]}, {put: [História, "null"]}]
    - write: [{put: [História, "o'neil \"jr\""]}, {put: [História, a/b]}, {put: [História, "a%2Fb"]}, {put: [História, "a\\"]}]
    - write: [{put: [História, "-3"]}, {put: [história, a]}, {put: ["História ", a]}]
  then:
    - query: {kind: História}
      keys:
        - [História, 狼来了]
        - [História, "\U0001F43A"]
        - [História, "a\0b"]
        - [História, "null"]
        - [História, "o'neil \"jr\""]
        - [História, a/b]
        - [História, "a%2Fb"]
        - [História, "a\\"]
        - [História, "-3"]
      any_order: true

- id: query-returns-paths-exactly
  title: A query returns whole paths, with large and assigned IDs
  clauses: [query.kind, group.path]
  given:
    - {put: [Book, 9007199254740993, Story, wolf, Page, 12, Note, a]}
    - {put: [{repeat: [Node, n$i], times: 50}, Note], id: $id}
  then:
    - query: {kind: Note}
      keys: [[Book, 9007199254740993, Story, wolf, Page, 12, Note, a], [{repeat: [Node, n$i], times: 50}, Note, $id]]
      any_order: true
    - {query: {kind: Story}, keys: []}

- id: ancestor-id-is-not-its-digits
  title: The ancestors with the ID 7 and the name "7" have different descendants
  clauses: [query.ancestor, name.any-start]
  given:
    - write: [{put: [Story, 7, Comment, a]}, {put: [Story, "7", Comment, "007"]}]
  then:
    - {query: {kind: Comment, ancestor: [Story, 7]}, keys: [[Story, 7, Comment, a]]}
    - {query: {kind: Comment, ancestor: [Story, "7"]}, keys: [[Story, "7", Comment, "007"]]}

- id: query-returns-values-exactly
  title: A query returns empty, unindexed and list values as a get does
  clauses: [query.kind, value.types]
  given:
    - put: [Item, a]
      value: &values
        a: null
        b: false
        c: ""
        d: {bytes: "00ff"}
        e: {unindexed: {repeat: 狼, times: 5000}}
        f: {time: "2009-08-01T12:30:00.000001Z"}
        v: [3, 1, 3, b, null, 1.0, {key: [Item, 1]}]
    - {put: [Item, b], value: {}}
  then:
    - {query: {kind: Item}, values: [*values, {}], any_order: true}
    - {query: {kind: Item, where: [[v, "=", b]]}, values: [*values]}

- id: filter-on-exact-property-name
  title: A filter names its property exactly, and does not see a parent's
  clauses: [query.filter]
  given:
    - {put: [Story, a], value: {title: 1, Title: 2, 标题: 3, "a'b": 4, a b: 5}}
    - {put: [Story, a, Comment, b]}
  then:
    - {query: {kind: Story, where: [[标题, "=", 3], ["a'b", "=", 4], [a b, "=", 5]]}, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[Title, "=", 1]]}, keys: []}
    - {query: {kind: Comment, where: [[title, "=", 1]]}, keys: []}

- id: filter-on-key-value-namespace
  title: A filter on a key value tells namespaces apart
  clauses: [query.filter, namespace.separate]
  given:
    - write: [{put: [Comment, a], value: {story: &blue {key: [{namespace: blue}, Story, wolf]}}}, {put: [Comment, b], value: {story: {key: [Story, wolf]}}}]
  then:
    - {query: {kind: Comment, where: [[story, "=", *blue]]}, keys: [[Comment, a]]}

- id: key-filter-in-another-namespace
  title: A filter on the key cannot name a key in another namespace
  clauses: [namespace.separate, query.key-filter]
  given:
    - {put: [Story, wolf]}
  then:
    - {query: {kind: Story, where: [[__key__, "=", *blue]]}, refused: invalid}

- id: key-filter-needs-complete-key
  title: A filter on the key needs a complete key
  clauses: [key.complete, query.key-filter]
  then:
    - {query: {kind: Story, where: [[__key__, ">", {key: [Story]}]]}, refused: invalid}
    - {query: {kind: Story, where: [[__key__, ">", {key: [Story, 1]}]]}, keys: []}

- id: empty-list-matches-nothing
  title: An empty list matches no filter and takes no place in a sort
  clauses: [query.lists, value.nesting]
  disputed: empty-list
  given:
    - write: [{put: [Item, a], value: {v: []}}, {put: [Item, b], value: {v: [null]}}]
  then:
    - {query: {kind: Item, where: [[v, "=", null]]}, keys: [[Item, b]]}
    - {query: {kind: Item, order: [v]}, keys: [[Item, b]]}

- id: index-follows-type-change
  title: After a put that changes only a value's type, only the new type matches
  clauses: [query.current, value.order]
  given:
    - {put: [Item, a], value: {v: 1}}
    - {put: [Item, a], value: {v: 1.0}}
    - {put: [Item, a], value: {v: true}}
  then:
    - {query: {kind: Item, where: [[v, "=", true]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}

- id: index-follows-recreation
  title: An entity that is deleted and put again matches only its new values
  clauses: [query.current, delete.entity]
  given:
    - {put: [Story, wolf], value: {old: 1}}
    - {put: [Story, wolf], value: {old: 2}}
    - {delete: [Story, wolf]}
    - {put: [Story, wolf], value: {new: 2}}
  then:
    - {query: {kind: Story}, keys: [[Story, wolf]]}
    - {query: {kind: Story, order: [old]}, keys: []}

- id: index-follows-insert-and-update
  title: Queries follow an insert and an update, but not a refused one
  clauses: [query.current, write.insert, write.update]
  given:
    - {insert: [Story, a], value: {v: 1}}
    - {insert: [Story, b], value: {v: 2, w: 1}}
    - {update: [Story, b], value: {v: 3}}
  steps:
    - A: {insert: [Story, a], value: {v: 4}}
    - B: {update: [Story, c], value: {v: 5}}
  then:
    - {query: {kind: Story, order: [v]}, values: [{v: 1}, {v: 3}]}
    - {query: {kind: Story, where: [[w, "=", 1]]}, keys: []}
    - {query: {kind: Story, where: [[v, ">", 3]]}, keys: []}
  outcomes:
    - {A: [exists, invalid], B: [missing, invalid]}

- id: index-ignores-refused-put
  title: A refused put leaves the old index entries
  clauses: [query.current, value.indexed-size]
  given:
    - {put: [Story, wolf], value: {v: 1}}
  then:
    - {put: [Story, wolf], value: {v: 2, text: {repeat: x, times: 1501}}, refused: invalid}
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, wolf]]}
    - {query: {kind: Story, where: [[v, "=", 2]]}, keys: []}

- id: index-ignores-allocation
  title: Queries find nothing under an allocated or reserved ID
  clauses: [query.current, id.allocate]
  then:
    - {allocate: [[Story]]}
    - {reserve: [[Story, 7]]}
    - {query: {kind: Story}, keys: []}

- id: index-ignores-rollback
  title: Queries show nothing of a rolled-back transaction
  clauses: [query.current, tx.atomic]
  given: &two
    - write: [{put: [Box, z, Item, a], value: {v: 1}}, {put: [Box, z, Item, b], value: {v: 2}}]
  steps:
    - A: begin
    - A: {write: [{put: [Box, z, Item, a], value: {v: 3}}, {delete: [Box, z, Item, b]}, {put: [Box, z, Item, c], value: {v: 4}}]}
    - A: rollback
  then:
    - {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - {query: {kind: Item, order: [v]}, values: [{v: 1}, {v: 2}]}

- id: index-ignores-failed-commit
  title: Queries show nothing of a commit that failed
  clauses: [query.current, tx.atomic, write.insert]
  given: *two
  steps:
    - A: begin
    - A: {write: [{delete: [Box, z, Item, a]}, {put: [Box, z, Item, c], value: {v: 4}}, {insert: [Box, z, Item, b], value: {v: 3}}]}
    - A: commit
  then:
    - {query: {kind: Item, order: [v]}, values: [{v: 1}, {v: 2}]}
  outcomes:
    - {A: exists}

- id: index-keeps-last-write
  title: Queries show only a transaction's last write to each entity
  clauses: [query.current, tx.last-write]
  given: *two
  steps:
    - A: begin
    - A: {write: [{put: [Box, z, Item, a], value: {v: 3}}, {delete: [Box, z, Item, b]}, {put: [Box, z, Item, c], value: {v: 4}}]}
    - A: {write: [{put: [Box, z, Item, a], value: {v: 5}}, {put: [Box, z, Item, b], value: {v: 2}}, {delete: [Box, z, Item, c]}]}
    - A: commit
  then:
    - {query: {kind: Item, order: [v]}, values: [{v: 2}, {v: 5}]}
    - {query: {kind: Item, where: [[v, ">", 2], [v, "<", 5]]}, keys: []}

- id: index-follows-delete-in-namespace
  title: A delete in one namespace leaves the index of another
  clauses: [query.current, namespace.separate]
  given:
    - write: [{put: [Story, wolf], value: {v: 1}}, {put: [{namespace: blue}, Story, wolf], value: {v: 1}}]
    - {delete: [{namespace: blue}, Story, wolf]}
  then:
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, wolf]]}
    - {query: {kind: Story, namespace: blue, where: [[v, "=", 1]]}, keys: []}

- id: composite-index-follows-writes
  title: A query on two properties follows overwrites and deletes
  clauses: [query.current, query.sort]
  given:
    - write: [{put: [Item, a], value: {u: 1, v: 1}}, {put: [Item, b], value: {u: 1, v: 2}}, {put: [Item, c], value: {u: 1, v: 3}}]
    - {query: &both {kind: Item, where: [[u, "=", 1]], order: [v]}, count: 3}
    - write: [{put: [Item, a], value: {u: 2, v: 1}}, {delete: [Item, b]}, {put: [Item, d], value: {u: 1, v: 0}}]
  then:
    - {query: *both, keys: [[Item, d], [Item, c]]}

- id: sort-on-one-property-twice
  title: Of two sort orders on one property, the first counts
  clauses: [query.sort]
  given: &three
    - write: [{put: [Item, a], value: {v: 2}}, {put: [Item, b], value: {v: 3}}, {put: [Item, c], value: {v: 1}}]
  then:
    - {query: {kind: Item, order: [-v, v]}, keys: [[Item, b], [Item, a], [Item, c]]}

- id: sort-after-the-key
  title: A sort order after the key changes nothing
  clauses: [query.sort, query.key-filter]
  given: *three
  then:
    - {query: {kind: Item, order: [__key__, v]}, keys: [[Item, a], [Item, b], [Item, c]]}

- id: sort-under-equality-ignored
  title: A sort on a list that has an equality filter leaves the order to the next sort
  clauses: [query.equality-sort]
  given:
    - write: [{put: [Item, a], value: {u: [5, 9], v: 2}}, {put: [Item, b], value: {u: [1, 5], v: 3}}, {put: [Item, c], value: {u: 5, v: 1}}]
  then:
    - {query: {kind: Item, where: [[u, "=", 5]], order: [u, v]}, keys: &by-v [[Item, c], [Item, a], [Item, b]]}
    - {query: {kind: Item, where: [[u, "=", 5]], order: [-u, v]}, keys: *by-v}

- id: keys-only-with-paging
  title: A keys-only query combines with an ancestor, an equality, an offset and a limit
  clauses: [query.keys-only, query.limit]
  given:
    - write: [{repeat: [{put: [Box, z, Item, $i], value: {v: 1}}, {put: [Box, a, Item, $i], value: {v: 1}}], times: 4}]
    - {put: [Box, z, Item, 2], value: {v: 2}}
  then:
    - query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]], order: [__key__], keys_only: true, offset: 1, limit: 1}
      keys: [[Box, z, Item, 3]]
      values: [{}]

- id: keys-only-of-lists
  title: A keys-only query returns an entity once, however many elements match
  clauses: [query.lists, query.keys-only]
  given:
    - {put: [Item, a], value: {v: [1, 2, 3]}}
  then:
    - {query: {kind: Item, where: [[v, ">", 1]], keys_only: true}, keys: [[Item, a]]}

- id: keys-only-kindless
  title: A query without a kind can be keys-only, with an offset
  clauses: [query.keys-only, query.kindless]
  given:
    - write: [{put: [Box, z], value: {v: 1}}, {put: [Box, z, Item, a], value: {v: 2}}, {put: [Box, z, Lid, a], value: {v: 3}}]
  then:
    - {query: {ancestor: [Box, z], order: [__key__], keys_only: true, offset: 1}, keys: [[Box, z, Item, a], [Box, z, Lid, a]], values: [{}, {}]}

- id: rare-match-among-many
  title: A limit finds the one match among hundreds of entities
  clauses: [query.limit, query.filter]
  given:
    - write: [{repeat: [{put: [Item, $i], value: {u: 1, w: 2}}, {put: [Item, a$i], value: {u: 2, w: 1}}], times: 200}]
    - {put: [Item, z], value: {u: 1, w: 1}}
  then:
    - {query: {kind: Item, where: [[u, "=", 1], [w, "=", 1]], limit: 1}, keys: [[Item, z]]}
