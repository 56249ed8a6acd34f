# Queries by kind and by ancestor. Without a sort order, results may come in any order.

- id: kind-query-exact-kind
  title: A query returns its kind, not kinds that start the same
  clauses: [query.kind]
  given:
    - write: [{put: [Stor, a]}, {put: [Story, b]}, {put: [Storyline, c]}, {put: ["Story:", d]}, {put: [MyStory, e]}]
  then:
    - {query: {kind: Story}, keys: [[Story, b]]}
    - {query: {kind: "Stor_"}, keys: []}
    - {query: {kind: "Stor%"}, keys: []}

- id: kind-is-the-last-element
  title: An entity's kind is that of its last element
  clauses: [query.kind]
  given:
    - write: [{put: [Story, a, Comment, b]}, {put: [Book, c, Story, d]}, {put: [Book, c, Story, d, Page, 1]}, {put: [Page, Story]}]
  then:
    - {query: {kind: Story}, keys: [[Book, c, Story, d]]}
    - {query: {kind: Book}, keys: []}

- id: kind-is-not-a-group
  title: A kind spans groups, and a group holds several kinds
  clauses: [query.kind, group.same-root]
  given:
    - write: [{put: [Story, a]}, {put: [Story, 7]}, {put: [Story, a, Story, b]}, {put: [Story, a, Poem, c]}]
  then:
    - {query: {kind: Story}, keys: [[Story, a], [Story, 7], [Story, a, Story, b]], any_order: true}
    - {query: {kind: Poem, ancestor: [Story, a]}, keys: [[Story, a, Poem, c]]}

- id: query-returns-whole-entities
  title: A query returns each entity once, with all its properties
  clauses: [query.kind]
  given:
    - {put: [Story, a], value: &whole {title: Wolf, pages: 2, tags: [x, z]}}
    - {put: [Story, a], value: *whole}
  then:
    - {query: {kind: Story}, keys: [[Story, a]], values: [*whole]}
    - {query: {kind: Story, order: [pages]}, keys: [[Story, a]], values: [*whole]}

- id: ancestor-query-all-depths
  title: An ancestor query finds descendants at every depth
  clauses: [query.ancestor]
  given: &tree
    - {put: [Node, a], value: {v: 3}}
    - {put: [Node, a, Node, b], value: {v: 1}}
    - {put: [Node, a, Node, b, Box, 1, Node, c], value: {v: 2}}
    - {put: [Node, a, Node, d], value: {v: 1}}
    - {put: [Node, a, Leaf, e], value: {v: 1}}
    - {put: [Node, z], value: {v: 1}}
  then:
    - query: {kind: Node, ancestor: [Node, a]}
      keys: [[Node, a], [Node, a, Node, b], [Node, a, Node, b, Box, 1, Node, c], [Node, a, Node, d]]
      any_order: true

- id: ancestor-query-includes-itself
  title: An ancestor query includes the ancestor, if its kind matches
  clauses: [query.ancestor]
  given: *tree
  then:
    - {query: {kind: Node, ancestor: [Node, z]}, keys: [[Node, z]]}
    - {query: {kind: Leaf, ancestor: [Node, a, Leaf, e]}, keys: [[Node, a, Leaf, e]]}
    - {query: {kind: Leaf, ancestor: [Node, a]}, keys: [[Node, a, Leaf, e]]}

- id: ancestor-below-the-root
  title: An ancestor below the root selects its branch, not its group
  clauses: [query.ancestor]
  given: *tree
  then:
    - query: {kind: Node, ancestor: [Node, a, Node, b]}
      keys: [[Node, a, Node, b], [Node, a, Node, b, Box, 1, Node, c]]
      any_order: true
    - {query: {kind: Node, ancestor: [Node, a, Node, b, Box, 1]}, keys: [[Node, a, Node, b, Box, 1, Node, c]]}

- id: ancestor-matches-from-the-root
  title: An ancestor must match from the root of the path
  clauses: [query.ancestor]
  given: *tree
  then:
    - {query: {kind: Node, ancestor: [Node, b]}, keys: []}
    - {query: {kind: Node, ancestor: [Node, z, Node, b]}, keys: []}
    - {query: {kind: Node, ancestor: [Leaf, a]}, keys: []}
    - {query: {kind: Node, ancestor: [Node, a, Box, 1]}, keys: []}

- id: ancestor-with-equality
  title: An ancestor combines with an equality filter
  clauses: [query.ancestor, query.filter]
  given: *tree
  then:
    - {query: {kind: Node, ancestor: [Node, a], where: [[v, "=", 1]]}, keys: [[Node, a, Node, b], [Node, a, Node, d]], any_order: true}
    - {query: {kind: Node, ancestor: [Node, a, Node, b], where: [[v, "=", 1]]}, keys: [[Node, a, Node, b]]}
    - {query: {kind: Node, ancestor: [Node, a], where: [[v, "=", 3]]}, keys: [[Node, a]]}

- id: ancestor-with-range-and-sort
  title: An ancestor combines with a range, a sort and a limit
  clauses: [query.ancestor, query.sort, query.limit]
  given: *tree
  then:
    - {query: {kind: Node, ancestor: [Node, a], where: [[v, ">", 1]], order: [v]}, values: [{v: 2}, {v: 3}]}
    - {query: {kind: Node, ancestor: [Node, a, Node, b], order: [-v]}, values: [{v: 2}, {v: 1}]}
    - {query: {kind: Node, ancestor: [Node, z], order: [-v], limit: 1}, keys: [[Node, z]]}

- id: ancestor-name-is-not-a-prefix
  title: An ancestor does not match names that start with its name
  clauses: [query.ancestor]
  given:
    - write:
        - {put: [Story, a, Note, own]}
        - {put: [Story, ab, Note, x]}
        - {put: [Story, a/b, Note, x]}
        - {put: [Story, "a|b", Note, x]}
        - {put: [Story, "a:b", Note, x]}
        - {put: [Story, "a\0", Note, x]}
        - {put: [Story, "a\0\x01", Note, x]}
        - {put: [Story, A, Note, x]}
  then:
    - {query: {kind: Note, ancestor: [Story, a]}, keys: [[Story, a, Note, own]]}
    - {query: {kind: Note, ancestor: [Story, "a\0"]}, keys: [[Story, "a\0", Note, x]]}

- id: ancestor-id-is-not-a-prefix
  title: An ancestor does not match IDs that start with its digits
  clauses: [query.ancestor]
  given:
    - write:
        - {put: [Story, 1, Note, a]}
        - {put: [Story, 10, Note, b]}
        - {put: [Story, 255, Note, c]}
        - {put: [Story, 256, Note, d]}
        - {put: [Story, 9223372036854775807, Note, e]}
        - {put: [Story, a, Note, f]}
  then:
    - {query: {kind: Note, ancestor: [Story, 1]}, keys: [[Story, 1, Note, a]]}
    - {query: {kind: Note, ancestor: [Story, 255]}, keys: [[Story, 255, Note, c]]}
    - {query: {kind: Note, ancestor: [Story, 9223372036854775807]}, keys: [[Story, 9223372036854775807, Note, e]]}

- id: ancestor-name-is-not-a-pattern
  title: Wildcards in an ancestor's name match only themselves
  clauses: [query.ancestor, name.text]
  given:
    - write: [{put: [Story, abc, Note, x]}, {put: [Story, "a%", Note, x]}, {put: [Story, "a[", Note, x]}]
  then:
    - {query: {kind: Note, ancestor: [Story, "a%"]}, keys: [[Story, "a%", Note, x]]}
    - {query: {kind: Note, ancestor: [Story, "a["]}, keys: [[Story, "a[", Note, x]]}
    - {query: {kind: Note, ancestor: [Story, a_c]}, keys: []}
    - {query: {kind: Note, ancestor: [Story, a.c]}, keys: []}
    - {query: {kind: Note, ancestor: [Story, "a*"]}, keys: []}

- id: ancestor-query-reaches-high-characters
  title: An ancestor query reaches the highest kinds and names
  clauses: [query.ancestor, name.text]
  given:
    - write:
        - {put: [Story, a, Note, "\U0010FFFF"]}
        - {put: [Story, a, "\U0010FFFF", b, Note, c]}
        - {put: [Story, a, 狼, b, Note, c]}
        - {put: [Story, a, "\x01", b, Note, c]}
  then:
    - {query: {kind: Note, ancestor: [Story, a]}, count: 4}

- id: ancestor-query-is-current
  title: An ancestor query sees each put and delete at once
  clauses: [query.ancestor]
  then:
    - {query: &notes {kind: Note, ancestor: [Story, a]}, keys: []}
    - {put: [Story, a, Note, 1], value: {v: 1}}
    - {query: *notes, values: [{v: 1}]}
    - {put: [Story, a, Note, 1], value: {v: 2}}
    - {query: {kind: Note, ancestor: [Story, a], where: [[v, "=", 2]]}, values: [{v: 2}]}
    - {delete: [Story, a, Note, 1]}
    - {query: *notes, keys: []}

- id: every-query-is-current
  title: A query without an ancestor sees each put and delete at once
  clauses: [query.strong]
  then:
    - {put: [Story, a], value: {v: 1}}
    - {query: {kind: Story}, keys: [[Story, a]]}
    - {put: [Story, a], value: {v: 2}}
    - {query: {kind: Story, where: [[v, "=", 2]]}, keys: [[Story, a]]}
    - {delete: [Story, a]}
    - {query: {kind: Story}, keys: []}

- id: kindless-query-refused
  title: A query without a kind is refused
  clauses: [query.no-kindless]
  given: *tree
  then:
    - {query: {}, refused: invalid}
    - {query: {ancestor: [Node, z]}, refused: invalid}
    - {query: {kind: Node, ancestor: [Node, z]}, count: 1}

- id: kindless-ancestor-query
  title: A kindless ancestor query returns the ancestor and descendants of every kind
  clauses: [query.kindless, query.ancestor]
  given: *tree
  then:
    - query: {ancestor: [Node, a]}
      keys: [[Node, a], [Node, a, Leaf, e], [Node, a, Node, b], [Node, a, Node, b, Box, 1, Node, c], [Node, a, Node, d]]
      any_order: true
    - {query: {ancestor: [Node, a, Node, b, Box, 1]}, values: [{v: 2}]}

- id: kindless-query-of-everything
  title: A kindless query returns every entity, and nothing else
  clauses: [query.kindless]
  given:
    - write: [{put: [Story, a], value: {v: 1}}, {put: [Book, 1, Poem, b]}, {put: [Song, c]}]
    - {delete: [Song, c]}
  then:
    - {query: {}, keys: [[Book, 1, Poem, b], [Story, a]], any_order: true}

- id: kindless-key-range
  title: A kindless query can filter on the key
  clauses: [query.kindless, query.key-filter]
  given: *tree
  then:
    - query: {ancestor: [Node, a], where: [[__key__, ">", {key: [Node, a]}], [__key__, "<=", {key: [Node, a, Node, b]}]]}
      keys: [[Node, a, Leaf, e], [Node, a, Node, b]]
      any_order: true
    - {query: {where: [[__key__, "=", {key: [Node, a, Leaf, e]}]]}, keys: [[Node, a, Leaf, e]]}

- id: kindless-property-filter-refused
  title: A kindless query cannot filter on a property
  clauses: [query.kindless]
  given: *tree
  then:
    - {query: {where: [[v, "=", 3]]}, refused: invalid}
    - {query: {ancestor: [Node, a], where: [[v, ">", 2]]}, refused: invalid}
    - {query: {kind: Node, ancestor: [Node, a], where: [[v, "=", 3]]}, keys: [[Node, a]]}

- id: kindless-property-sort-refused
  title: A kindless query can sort only by ascending key
  clauses: [query.kindless]
  given: *tree
  then:
    - {query: {ancestor: [Node, a], order: [v]}, refused: invalid}
    - {query: {ancestor: [Node, a], order: [-__key__]}, refused: invalid}
    - {query: {ancestor: [Node, a], order: [__key__], limit: 2}, keys: [[Node, a], [Node, a, Leaf, e]]}

- id: keys-only-query
  title: A keys-only query filters and sorts, and returns no properties
  clauses: [query.keys-only]
  given: *tree
  then:
    - query: {kind: Node, where: [[v, ">", 1]], order: [-v], keys_only: true}
      keys: [[Node, a], [Node, a, Node, b, Box, 1, Node, c]]
      values: [{}, {}]

- id: keys-only-query-is-current
  title: A keys-only query returns each live entity once
  clauses: [query.keys-only, query.current]
  given:
    - write: [{put: [Item, a], value: {v: 2}}, {put: [Item, b], value: {v: 1}}, {put: [Item, c], value: {v: 1}}]
    - write: [{delete: [Item, b]}, {put: [Item, c], value: {v: 0}}]
  then:
    - {query: {kind: Item, where: [[v, ">", 0]], keys_only: true}, keys: [[Item, a]]}
    - {query: {kind: Item, keys_only: true}, keys: [[Item, a], [Item, c]], any_order: true}

- id: index-follows-overwrite
  title: After an overwrite, only the new value matches
  clauses: [query.current]
  given:
    - {put: [Item, a], value: {v: 1}}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: [[Item, a]]}
    - {put: [Item, a], value: {v: 5}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}
    - {query: {kind: Item, where: [[v, "<", 3]]}, keys: []}
    - {query: {kind: Item, where: [[v, "=", 5]]}, values: [{v: 5}]}

- id: index-keeps-unchanged-values
  title: An overwrite keeps the index entries of unchanged values
  clauses: [query.current]
  given:
    - {put: [Item, a], value: {same: 1, changed: 1}}
    - {put: [Item, a], value: {same: 1, changed: 2}}
  then:
    - {query: {kind: Item, where: [[same, "=", 1]]}, values: [{same: 1, changed: 2}]}
    - {query: {kind: Item}, count: 1}

- id: index-drops-removed-property
  title: A removed property no longer matches or sorts
  clauses: [query.current]
  given:
    - {put: [Item, a], value: {v: 1, w: 1}}
    - {put: [Item, a], value: {w: 1}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}
    - {query: {kind: Item, order: [-v]}, keys: []}

- id: index-moves-entity-in-sort
  title: An overwrite moves the entity in a sort
  clauses: [query.current, query.sort]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b], value: {v: 2}}, {put: [Item, c], value: {v: 3}}]
    - write: [{put: [Item, a], value: {v: 4}}, {put: [Item, c], value: {v: 0}}]
  then:
    - {query: {kind: Item, order: [v]}, keys: [[Item, c], [Item, b], [Item, a]]}
    - {query: {kind: Item, order: [-v]}, keys: [[Item, a], [Item, b], [Item, c]]}

- id: index-follows-delete
  title: A delete removes its own index entries and no others
  clauses: [query.current, delete.entity]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b], value: {v: 1}}, {put: [Box, z, Item, a], value: {v: 1}}]
    - {delete: [Item, a]}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: &left [[Box, z, Item, a], [Item, b]], any_order: true}
    - {query: {kind: Item, order: [-v]}, keys: *left, any_order: true}
    - {query: {kind: Item}, keys: *left, any_order: true}

- id: index-follows-list-changes
  title: The index follows each element of a changed or deleted list
  clauses: [query.current, query.lists]
  given:
    - {put: [Item, a], value: {v: [1, 2, 2, 3]}}
    - {put: [Item, a], value: {v: [2, 4]}}
  then:
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}
    - {query: {kind: Item, where: [[v, "=", 2]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", 3]]}, keys: []}
    - {query: {kind: Item, where: [[v, "=", 4]]}, keys: [[Item, a]]}
    - {delete: [Item, a]}
    - {put: [Item, a]}
    - {query: {kind: Item, order: [v]}, keys: []}

- id: index-follows-commit
  title: Queries follow the puts and deletes of a committed transaction
  clauses: [query.current, tx.atomic]
  given:
    - write: [{put: [Box, z, Item, a], value: {v: 1}}, {put: [Box, z, Item, b], value: {v: 1}}]
  steps:
    - A: begin
    - A: {put: [Box, z, Item, a], value: {v: 2}}
    - A: {delete: [Box, z, Item, b]}
    - A: {put: [Box, z, Item, c], value: {v: 1}}
    - A: commit
  then:
    - {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]]}, keys: [[Box, z, Item, c]]}
    - {query: {kind: Item, order: [v]}, keys: [[Box, z, Item, c], [Box, z, Item, a]]}
