# What makes two keys the same, and which keys are well formed.

- id: put-then-get
  title: An entity is found under the key that it was put with
  clauses: [key.unique, entity.read]
  given:
    - {put: [Story, xzy123], value: {title: The Boy Who Cried Wolf, author: Aesop}}
  then:
    - {get: [Story, xzy123], is: {title: The Boy Who Cried Wolf, author: Aesop}}
    - {get: [Story, xzy124], is: null}

- id: same-name-under-different-parents
  title: A kind and name may recur under different parents
  clauses: [key.unique]
  given:
    - {put: [Story, wolf, Comment, first], value: {v: 1}}
    - {put: [Story, fox, Comment, first], value: {v: 2}}
    - {put: [Story, fox, Comment, second], value: {v: 3}}
    - {put: [Comment, first], value: {v: 4}}
  then:
    - {get: [Story, wolf, Comment, first], is: {v: 1}}
    - {get: [Story, fox, Comment, first], is: {v: 2}}
    - {get: [Story, fox, Comment, second], is: {v: 3}}
    - {get: [Comment, first], is: {v: 4}}

- id: same-name-with-different-kinds
  title: A parent and name may recur with different kinds
  clauses: [key.unique]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [Poem, wolf], value: {v: 2}}
    - {put: [Book, tales, Story, wolf], value: {v: 3}}
    - {put: [Book, tales, Poem, wolf], value: {v: 4}}
  then:
    - {get: [Story, wolf], is: {v: 1}}
    - {get: [Poem, wolf], is: {v: 2}}
    - {get: [Book, tales, Story, wolf], is: {v: 3}}
    - {get: [Book, tales, Poem, wolf], is: {v: 4}}

- id: same-id-in-different-places
  title: An ID may recur with another kind or parent
  clauses: [key.unique]
  given:
    - {put: [Story, 7], value: {v: 1}}
    - {put: [Poem, 7], value: {v: 2}}
    - {put: [Story, 7, Story, 7], value: {v: 3}}
    - {put: [Story, 8, Story, 7], value: {v: 4}}
  then:
    - get_all: [[Story, 7], [Poem, 7], [Story, 7, Story, 7], [Story, 8, Story, 7], [Story, 8]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}, null]

- id: every-element-counts
  title: Keys that differ in any one element are different
  clauses: [key.unique]
  given:
    - {put: [A, a, B, b, C, c, D, d], value: {v: 0}}
    - {put: [X, a, B, b, C, c, D, d], value: {v: 1}}
    - {put: [A, x, B, b, C, c, D, d], value: {v: 2}}
    - {put: [A, a, X, b, C, c, D, d], value: {v: 3}}
    - {put: [A, a, B, x, C, c, D, d], value: {v: 4}}
    - {put: [A, a, B, b, X, c, D, d], value: {v: 5}}
    - {put: [A, a, B, b, C, x, D, d], value: {v: 6}}
  then:
    - {get: [A, a, B, b, C, c, D, d], is: {v: 0}}
    - {get: [X, a, B, b, C, c, D, d], is: {v: 1}}
    - {get: [A, x, B, b, C, c, D, d], is: {v: 2}}
    - {get: [A, a, X, b, C, c, D, d], is: {v: 3}}
    - {get: [A, a, B, x, C, c, D, d], is: {v: 4}}
    - {get: [A, a, B, b, X, c, D, d], is: {v: 5}}
    - {get: [A, a, B, b, C, x, D, d], is: {v: 6}}

- id: path-order-counts
  title: The same elements in another order make another key
  clauses: [key.unique]
  given:
    - {put: [A, a, B, b, C, c], value: {v: 1}}
  then:
    - {get_all: [[B, b, A, a, C, c], [A, a, C, c, B, b], [a, A, B, b, C, c], [A, b, B, a, C, c]], is: [null, null, null, null]}
    - {get: [A, a, B, b, C, c], is: {v: 1}}

- id: part-of-a-path-finds-nothing
  title: A child is not found by part of its path
  clauses: [key.unique]
  given:
    - {put: [Book, tales, Story, wolf, Comment, first], value: {v: 1}}
  then:
    - {get: [Comment, first], is: null}
    - {get: [Story, wolf, Comment, first], is: null}
    - {get: [Book, tales, Comment, first], is: null}
    - {get: [Book, tales, Story, wolf, Comment, first, Comment, first], is: null}

- id: kind-and-name-do-not-run-together
  title: The boundary between a kind and its identifier matters
  clauses: [key.unique]
  given:
    - {put: [A, bc], value: {v: 1}}
    - {put: [Ab, c], value: {v: 2}}
    - {put: [A, 12], value: {v: 3}}
    - {put: [A1, 2], value: {v: 4}}
    - {put: [A, b, C, d], value: {v: 5}}
    - {put: [A, bCd], value: {v: 6}}
  then:
    - get_all: [[A, bc], [Ab, c], [A, 12], [A1, 2], [A, b, C, d], [A, bCd]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}, {v: 5}, {v: 6}]

- id: name-that-spells-a-path
  title: A name that looks like a path is only a name
  clauses: [key.unique, name.text]
  given:
    - {put: [A, a, B, b], value: {v: child}}
  then:
    - get_all:
        - [A, "a/B/b"]
        - [A, "a/B:b"]
        - [A, "a:B:b"]
        - [A, "a|B|b"]
        - [A, "a|B:b"]
        - [A, "a,B,b"]
        - [A, "a.B.b"]
        - [A, "a B b"]
        - [A, "a-B-b"]
        - [A, "a_B_b"]
        - [A, "a\tB\tb"]
        - [A, "a\"/B:\"b"]
        - [A, "a', 'B', 'b"]
        - [A, "a/B:name:b"]
      is: [{repeat: [null], times: 14}]
    - {put: [A, "a/B/b"], value: {v: root}}
    - {delete: [A, "a/B:b"]}
    - {get_all: [[A, a, B, b], [A, "a/B/b"]], is: [{v: child}, {v: root}]}

- id: control-characters-do-not-split-keys
  title: Control characters in a name do not split the path
  clauses: [key.unique, name.text]
  given:
    - {put: [A, a, B, b], value: {v: 1}}
    - {put: [A, "a\0B\0b"], value: {v: 2}}
    - {put: [A, "a\x01B\x01b"], value: {v: 3}}
    - {put: [A, "a\0B\0\x02b"], value: {v: 4}}
    - {put: [A, "a\0\x01B\0\x01\x02b"], value: {v: 5}}
    - {put: [A, "a\x1fB\x1fb"], value: {v: 6}}
  then:
    - {get: [A, a, B, b], is: {v: 1}}
    - {get: [A, "a\0B\0b"], is: {v: 2}}
    - {get: [A, "a\x01B\x01b"], is: {v: 3}}
    - {get: [A, "a\0B\0\x02b"], is: {v: 4}}
    - {get: [A, "a\0\x01B\0\x01\x02b"], is: {v: 5}}
    - {get: [A, "a\x1fB\x1fb"], is: {v: 6}}
    - {get: [A, a], is: null}

- id: separator-in-kind-or-name
  title: A separator in a kind differs from one in a name
  clauses: [key.unique, kind.valid]
  given:
    - {put: ["A:b", c], value: {v: 1}}
    - {put: [A, "b:c"], value: {v: 2}}
    - {put: [A/b, c], value: {v: 3}}
    - {put: [A, b/c], value: {v: 4}}
  then:
    - {get_all: [["A:b", c], [A, "b:c"], [A/b, c], [A, b/c]], is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}]}

- id: name-that-spells-an-id
  title: A name that looks like a tagged ID is only a name
  clauses: [key.unique]
  given:
    - {put: [Story, 7], value: {v: 1}}
  then:
    - get_all: [[Story, "id:7"], [Story, "id=7"], [Story, "#7"], [Story, i7], [Story, "+7"], [Story, __id7], [Story, "\x07"]]
      is: [{repeat: [null], times: 7}]

- id: id-is-not-its-digits
  title: The ID 7 and the name "7" are different keys
  clauses: [key.unique, name.any-start]
  given:
    - {put: [Story, 7], value: {v: id}}
  then:
    - {get: [Story, "7"], is: null}
    - {put: [Story, "7"], value: {v: name}}
    - {get_all: [[Story, 7], [Story, "7"]], is: [{v: id}, {v: name}]}
    - {delete: [Story, "7"]}
    - {get_all: [[Story, 7], [Story, "7"]], is: [{v: id}, null]}

- id: parent-id-is-not-its-digits
  title: Parents with the ID 7 and the name "7" have different children
  clauses: [key.unique, name.any-start]
  given:
    - {put: [Story, 7, Comment, a], value: {v: id}}
    - {put: [Story, "7", Comment, a], value: {v: name}}
  then:
    - {get: [Story, 7, Comment, a], is: {v: id}}
    - {get: [Story, "7", Comment, a], is: {v: name}}

- id: similar-keys-in-one-transaction
  title: A transaction keeps similar keys apart
  clauses: [key.unique, group.same-root]
  steps:
    - A: begin
    - A: {put: [Box, z, A, a, B, b], value: {v: 1}}
    - A: {put: [Box, z, A, a/B/b], value: {v: 2}}
    - A: {put: [Box, z, B, b], value: {v: 3}}
    - A: {put: [Box, z, A, b], value: {v: 4}}
    - A: {delete: [Box, z, A, B]}
    - A: commit
  then:
    - get_all: [[Box, z, A, a, B, b], [Box, z, A, a/B/b], [Box, z, B, b], [Box, z, A, b]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}]

- id: id-and-digits-written-together
  title: One batch or transaction can write both the ID 7 and the name "7"
  clauses: [key.unique, name.any-start]
  given:
    - {write: [{put: [Box, z, Item, 7], value: {v: 1}}, {put: [Box, z, Item, "7"], value: {v: 2}}]}
  steps:
    - A: begin
    - A: {get_all: &sevens [[Box, z, Item, 7], [Box, z, Item, "7"]], is: [{v: 1}, {v: 2}]}
    - A: {put: [Box, z, Item, 7], value: {v: 3}}
    - A: {put: [Box, z, Item, "7"], value: {v: 4}}
    - A: commit
  then:
    - {get_all: *sevens, is: [{v: 3}, {v: 4}]}

- id: new-name-makes-new-entity
  title: Writing the same properties under another name leaves the original
  clauses: [key.immutable]
  given:
    - {put: [Story, old], value: {title: Wolf}}
  then:
    - {get: [Story, old], is: $story}
    - {put: [Story, new], value: $story}
    - {get_all: [[Story, new], [Story, old]], is: [$story, $story]}

- id: new-parent-makes-new-entity
  title: Writing under another parent does not move an entity
  clauses: [key.immutable]
  given:
    - {put: [Book, old, Story], value: {v: 1}, id: $id}
    - {put: [Book, new, Story, $id], value: {v: 2}}
  then:
    - {get_all: [[Book, old, Story, $id], [Book, new, Story, $id]], is: [{v: 1}, {v: 2}]}

- id: properties-do-not-change-the-key
  title: Properties called id or name do not change the key
  clauses: [key.immutable, key.not-property]
  given:
    - {put: [Story, wolf], value: {id: 9, name: fox, _id: crow, kind: Poem, version: 0}}
  then:
    - {get: [Story, wolf], is: {id: 9, name: fox, _id: crow, kind: Poem, version: 0}}
    - {get_all: [[Story, 9], [Story, fox], [Story, crow]], is: [null, null, null]}

- id: name-is-not-a-property
  title: A property filter does not see an entity's name or ID
  clauses: [key.not-property]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [Story, 7], value: {v: 2}}
  then:
    - {query: {kind: Story, where: [[key_name, "=", wolf]]}, keys: []}
    - {query: {kind: Story, where: [[name, "=", wolf]]}, keys: []}
    - {query: {kind: Story, where: [[id, "=", 7]]}, keys: []}
    - {query: {kind: Story, order: [id]}, keys: []}

- id: id-copied-into-a-property
  title: An ID copied into a property can be queried there
  clauses: [key.not-property, id.assigned]
  given:
    - {put: [Story], id: $a}
    - {put: [Story], id: $b}
    - {put: [Story, $a], value: {number: $a}}
    - {put: [Story, $b], value: {number: $b}}
  then:
    - {query: {kind: Story, where: [[number, "=", $b]]}, keys: [[Story, $b]]}

- id: incomplete-parent-refused
  title: A parent without an identifier is refused
  clauses: [key.complete]
  then:
    - {put: [Story, null, Comment, first], refused: invalid}
    - {put: [Story, null, Comment], refused: invalid}
    - {put: [Book, tales, Story, null, Comment, first], refused: invalid}
    - {get: [Story, null, Comment, first], refused: invalid}
    - {put: [Story, wolf, Comment], id: $id}
    - {get: [Story, wolf, Comment, $id], is: {}}

- id: get-needs-complete-key
  title: A get needs a complete key
  clauses: [key.complete]
  given:
    - {put: [Story, wolf]}
  then:
    - {get: [Story], refused: invalid}
    - {get: [Story, wolf, Comment], refused: invalid}
    - {get_all: [[Story, wolf], [Story]], refused: invalid}
    - {get: [Story, wolf], is: {}}

- id: delete-needs-complete-key
  title: A delete needs a complete key
  clauses: [key.complete]
  given:
    - {put: [Story, wolf]}
    - {put: [Story, wolf, Comment, first]}
  then:
    - {delete: [Story], refused: invalid}
    - {delete: [Story, wolf, Comment], refused: invalid}
    - {get_all: [[Story, wolf], [Story, wolf, Comment, first]], is: [{}, {}]}

- id: update-needs-complete-key
  title: An update needs a complete key
  clauses: [key.complete, write.update]
  then:
    - {update: [Story], value: {v: 1}, refused: invalid}
    - {insert: [Story], value: {v: 2}, id: $id}
    - {update: [Story, $id], value: {v: 3}}
    - {get: [Story, $id], is: {v: 3}}

- id: ancestor-needs-complete-key
  title: An ancestor filter needs a complete key
  clauses: [key.complete, query.ancestor]
  given:
    - {put: [Story, wolf, Comment, first]}
  then:
    - {query: {kind: Comment, ancestor: [Story]}, refused: invalid}
    - {query: {kind: Comment, ancestor: [Story, wolf]}, count: 1}

- id: key-value-needs-complete-key
  title: A key used as a value must be complete
  clauses: [key.complete, value.reference]
  then:
    - {put: [Comment, a], value: {story: {key: [Story]}}, refused: invalid}
    - {get: [Comment, a], is: null}
    - {put: [Comment, a], value: {story: {key: [Story, 1]}}}

- id: filter-on-incomplete-key-value
  title: A filter cannot compare a property with an incomplete key
  clauses: [key.complete, value.reference]
  then:
    - {query: {kind: Comment, where: [[story, "=", {key: [Story]}]]}, refused: invalid}
    - {query: {kind: Comment, where: [[story, "=", {key: [Story, tale]}]]}, keys: []}

- id: path-of-100-elements
  title: A path may have 100 elements but not 101
  clauses: [key.depth]
  then:
    - {put: [{repeat: [Node, $i], times: 100}], value: {v: 1}}
    - {get: [{repeat: [Node, $i], times: 100}], is: {v: 1}}
    - {put: [{repeat: [Node, $i], times: 101}], refused: invalid}
    - {put: [{repeat: [A, a], times: 101}], refused: invalid}

- id: path-limit-counts-new-element
  title: An element that awaits its ID counts towards the path's length
  clauses: [key.depth]
  then:
    - {put: [{repeat: [Node, $i], times: 99}, Leaf], id: $id}
    - {put: [{repeat: [Node, $i], times: 100}, Leaf], refused: invalid}
    - {get: [{repeat: [Node, $i], times: 99}, Leaf, $id], is: {}}

- id: key-of-6-kib
  title: A key over 6 KiB is refused, although each name fits
  clauses: [key.size]
  why: >-
    The limits page gives this limit for the hosted service. Google's local implementations do not check a
    key's whole size.
  then:
    - {put: &fits [{repeat: [A, {repeat: x, times: 1450}], times: 4}], value: {v: 1}}
    - {get: *fits, is: {v: 1}}
    - {put: [{repeat: [A, {repeat: x, times: 1230}], times: 5}], refused: invalid}
    - {put: [{repeat: [{repeat: é, times: 410}, {repeat: é, times: 410}], times: 4}], refused: invalid}

- id: kind-is-case-sensitive
  title: Kinds that differ in case or spacing are different
  clauses: [kind.valid, key.unique]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [story, a], value: {v: 2}}
    - {put: ["Story ", a], value: {v: 3}}
  then:
    - {get_all: [[Story, a], [story, a], ["Story ", a], [STORY, a]], is: [{v: 1}, {v: 2}, {v: 3}, null]}

- id: kind-is-any-text
  title: A kind may hold any script, punctuation or a leading digit
  clauses: [kind.valid]
  given:
    - {put: [História, a], value: {v: 1}}
    - {put: [故事, a], value: {v: 2}}
    - {put: ["app.Story's \"v2\"", a], value: {v: 3}}
    - {put: [2nd, a], value: {v: 4}}
  then:
    - {get: [História, a], is: {v: 1}}
    - {get: [故事, a], is: {v: 2}}
    - {get: ["app.Story's \"v2\"", a], is: {v: 3}}
    - {get: [2nd, a], is: {v: 4}}

- id: kind-not-empty
  title: An empty kind is refused anywhere in the path
  clauses: [kind.valid]
  then:
    - {put: ["", a], refused: invalid}
    - {put: [""], refused: invalid}
    - {put: [Story, wolf, "", a], refused: invalid}
    - {put: ["", a, Comment, first], refused: invalid}
    - {put: [K, a]}

- id: kind-of-500-bytes
  title: A kind may take 500 bytes but not 501
  clauses: [kind.valid, name.max-500]
  then:
    - {put: [{repeat: K, times: 500}, a]}
    - {put: [{repeat: K, times: 501}, a], refused: invalid}
    - {put: [{repeat: é, times: 251}, a], refused: invalid}

- id: kind-of-1500-bytes
  title: A kind may take 1,500 bytes but not 1,501
  clauses: [kind.valid, name.max-1500]
  then:
    - {put: [{repeat: K, times: 1500}, a], value: {v: 1}}
    - {get: [{repeat: K, times: 1500}, a], is: {v: 1}}
    - {put: [{repeat: K, times: 1501}, a], refused: invalid}
    - {put: [{repeat: é, times: 750, suffix: K}, a], refused: invalid}

- id: kind-reserved-refused
  title: A kind of the form __*__ cannot be written
  clauses: [kind.reserved]
  then:
    - {put: [__Story__, a], refused: invalid}
    - {put: [__Story__], refused: invalid}
    - {put: [Book, tales, __Story__, a], refused: invalid}
    - {put: [Story__, a]}
    - {put: [_Story_, a]}

- id: kind-reserved-in-parent
  title: A reserved kind in the parent makes the whole key read-only
  clauses: [kind.reserved]
  then:
    - {put: [__Book__, tales, Story, a], refused: invalid}
    - {put: [_Book__, tales, Story, a]}

- id: kind-reserved-delete
  title: A key with a reserved kind cannot be deleted
  clauses: [kind.reserved]
  then:
    - {delete: [__Story__, a], refused: invalid}
    - {delete: [_Story__, a]}

- id: kind-with-leading-underscores
  title: A kind that only starts with two underscores is not reserved
  clauses: [kind.reserved]
  disputed: kind-prefix
  then:
    - {put: [__Story, a], value: {v: 1}}
    - {put: [__Book_, tales, Story, a], value: {v: 2}}
    - {get_all: [[__Story, a], [__Book_, tales, Story, a]], is: [{v: 1}, {v: 2}]}

- id: one-kind-different-properties
  title: Entities of one kind may have different properties
  clauses: [kind.schemaless]
  given:
    - {put: [Story, a], value: {title: Wolf}}
    - {put: [Story, b], value: {author: Aesop, pages: 2}}
    - {put: [Story, c], value: {}}
  then:
    - {get_all: [[Story, a], [Story, b], [Story, c]], is: [{title: Wolf}, {author: Aesop, pages: 2}, {}]}

- id: one-property-different-types
  title: One property may have a different type in each entity
  clauses: [kind.schemaless]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, b], value: {v: "1"}}
    - {put: [Story, c], value: {v: [1.5, true]}}
  then:
    - {get_all: [[Story, a], [Story, b], [Story, c]], is: [{v: 1}, {v: "1"}, {v: [1.5, true]}]}
