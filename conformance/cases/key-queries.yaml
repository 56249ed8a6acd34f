# The order of keys, and filters on __key__.

- id: ids-sort-numerically
  title: IDs sort by number, not as text
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, 1000]}
    - {put: [Item, 128]}
    - {put: [Item, 10]}
    - {put: [Item, 2]}
    - {put: [Item, 127]}
    - {put: [Item, 256]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Item, 2], [Item, 10], [Item, 127], [Item, 128], [Item, 256], [Item, 1000]]

- id: large-ids-sort-exactly
  title: Large IDs sort exactly
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, 9223372036854775807]}
    - {put: [Item, 9007199254740992]}
    - {put: [Item, 2147483648]}
    - {put: [Item, 5]}
    - {put: [Item, 4294967297]}
    - {put: [Item, 9007199254740993]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys:
        - [Item, 5]
        - [Item, 2147483648]
        - [Item, 4294967297]
        - [Item, 9007199254740992]
        - [Item, 9007199254740993]
        - [Item, 9223372036854775807]

- id: ids-sort-before-names
  title: Every ID sorts before every name
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, "!"]}
    - {put: [Item, 9223372036854775807]}
    - {put: [Item, 1]}
    - {put: [Item, "\x01"]}
    - {put: [Item, A]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Item, 1], [Item, 9223372036854775807], [Item, "\x01"], [Item, "!"], [Item, A]]

- id: names-sort-by-bytes
  title: Names sort by their bytes, not by case, length or language
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, é]}
    - {put: [Item, a9]}
    - {put: [Item, a]}
    - {put: [Item, Z]}
    - {put: [Item, B]}
    - {put: [Item, _]}
    - {put: [Item, a10]}
    - {put: [Item, b]}
    - {put: [Item, 中]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Item, B], [Item, Z], [Item, _], [Item, a], [Item, a10], [Item, a9], [Item, b], [Item, é], [Item, 中]]

- id: names-sort-as-utf8
  title: Names sort in UTF-8 order, not UTF-16 order
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, "\U0001F600"]}
    - {put: [Item, "\ud7ff"]}
    - {put: [Item, z]}
    - {put: [Item, "\uff5e"]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Item, z], [Item, "\ud7ff"], [Item, "\uff5e"], [Item, "\U0001F600"]]

- id: names-of-digits-sort-as-text
  title: Names made of digits sort as text, after the IDs
  clauses: [key.order, query.key-filter, name.any-start]
  given:
    - {put: [A, "9"]}
    - {put: [A, "1"]}
    - {put: [A, 2, A, 1]}
    - {put: [A, 2]}
    - {put: [A, 10]}
    - {put: [A, "10"]}
    - {put: [A, b]}
  then:
    - query: {kind: A, order: [__key__]}
      keys: [[A, 2], [A, 2, A, 1], [A, 10], [A, "1"], [A, "10"], [A, "9"], [A, b]]

- id: descendants-follow-their-ancestor
  title: Descendants sort right after their ancestor
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, 1, Item, a]}
    - {put: [Item, 1, Item, 9]}
    - {put: [Item, 1]}
    - {put: [Item, 1, Item, 9, Item, 1]}
    - {put: [Item, 2]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Item, 1], [Item, 1, Item, 9], [Item, 1, Item, 9, Item, 1], [Item, 1, Item, a], [Item, 2]]

- id: child-sorts-before-longer-name
  title: A child sorts before a name that extends its parent's
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, aa]}
    - {put: [Item, a-b]}
    - {put: [Item, "a\x01"]}
    - {put: [Item, a, Item, z]}
    - {put: [Item, a]}
    - {put: [Item, "a\0"]}
    - {put: [Item, "a b"]}
    - {put: [Item, a/b]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys:
        - [Item, a]
        - [Item, a, Item, z]
        - [Item, "a\0"]
        - [Item, "a\x01"]
        - [Item, "a b"]
        - [Item, a-b]
        - [Item, a/b]
        - [Item, aa]

- id: parents-sort-first
  title: The parent decides before the entity's own name
  clauses: [key.order, query.key-filter]
  given:
    - {put: [Item, c]}
    - {put: [Box, 10, Item, m]}
    - {put: [Box, 2, Item, z]}
    - {put: [Box, a, Item, b]}
    - {put: [Zoo, 1, Item, a]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[Box, 2, Item, z], [Box, 10, Item, m], [Box, a, Item, b], [Item, c], [Zoo, 1, Item, a]]

- id: kinds-sort-before-identifiers
  title: The kind decides before the identifier
  clauses: [key.order, query.kindless]
  given:
    - {put: [é, 1]}
    - {put: [B, 3]}
    - {put: ["A B", 2]}
    - {put: [A, z]}
    - {put: [AB, 1]}
    - {put: [a, 1]}
  then:
    - query: {order: [__key__]}
      keys: [[A, z], ["A B", 2], [AB, 1], [B, 3], [a, 1], [é, 1]]

- id: kinds-sort-as-utf8
  title: Kinds sort in UTF-8 order, not UTF-16 order
  clauses: [key.order, query.key-filter]
  given:
    - {put: ["\uff5e", 1, Item, a]}
    - {put: [z, 1, Item, a]}
    - {put: ["\U0001F600", 1, Item, a]}
  then:
    - query: {kind: Item, order: [__key__]}
      keys: [[z, 1, Item, a], ["\uff5e", 1, Item, a], ["\U0001F600", 1, Item, a]]

- id: keys-sort-descending
  title: A descending sort on the key reverses the whole order
  clauses: [key.order, query.key-filter]
  given:
    - write: [{put: [Item, 10]}, {put: [Item, 2]}, {put: [Item, 9007199254740993]}, {put: [Item, 9007199254740992]}]
    - write: [{put: [Item, a]}, {put: [Item, a, Item, z]}, {put: [Item, "a\0"]}, {put: [Item, aa]}, {put: [Item, a-b]}]
    - write: [{put: [Item, B]}, {put: [Item, é]}, {put: [Item, "!"]}, {put: [Box, z, Item, 1]}, {put: [Zoo, 1, Item, 1]}]
  then:
    - query: {kind: Item, order: [-__key__]}
      keys:
        - [Zoo, 1, Item, 1]
        - [Item, é]
        - [Item, aa]
        - [Item, a-b]
        - [Item, "a\0"]
        - [Item, a, Item, z]
        - [Item, a]
        - [Item, B]
        - [Item, "!"]
        - [Item, 9007199254740993]
        - [Item, 9007199254740992]
        - [Item, 10]
        - [Item, 2]
        - [Box, z, Item, 1]

- id: negative-ids-sort-first
  title: Negative IDs sort by number, before the positive ones
  clauses: [key.order, query.key-filter, id.negative]
  disputed: negative-ids
  given:
    - write: [{put: [Item, 1]}, {put: [Item, -1]}, {put: [Item, -10]}, {put: [Item, a]}]
  then:
    - {query: {kind: Item, order: [__key__]}, keys: [[Item, -10], [Item, -1], [Item, 1], [Item, a]]}

- id: key-filter-refused
  title: A filter on the key is refused
  clauses: [query.no-key-filter]
  given:
    - {put: [Story, a], value: {self: {key: [Story, a]}}}
  then:
    - {query: {kind: Story, where: [[__key__, "=", {key: [Story, a]}]]}, refused: invalid}
    - {query: {kind: Story, where: [[__key__, ">=", {key: [Story, a]}]]}, refused: invalid}
    - {query: {kind: Story, where: [[self, "=", {key: [Story, a]}]]}, keys: [[Story, a]]}

- id: key-sort-refused
  title: A sort on the key is refused
  clauses: [query.no-key-filter]
  given:
    - {put: [Story, a], value: {name: a}}
  then:
    - {query: {kind: Story, order: [__key__]}, refused: invalid}
    - {query: {kind: Story, order: [name, -__key__]}, refused: invalid}
    - {query: {kind: Story, order: [name]}, keys: [[Story, a]]}

- id: key-filter-on-names
  title: With one kind and parent, a key range acts on the names
  clauses: [query.key-filter]
  given:
    - write: [{put: [Book, b, Story, crow]}, {put: [Book, b, Story, fox]}, {put: [Book, b, Story, frog]}, {put: [Book, b, Story, wolf]}]
  then:
    - query:
        kind: Story
        where: [[__key__, ">=", {key: [Book, b, Story, f]}], [__key__, "<", {key: [Book, b, Story, g]}]]
        order: [__key__]
      keys: [[Book, b, Story, fox], [Book, b, Story, frog]]

- id: key-filter-equal
  title: "= on the key finds that entity without its descendants"
  clauses: [query.key-filter]
  given: &keys
    - write:
        - {put: [Item, 2], value: {v: 1}}
        - {put: [Item, 10], value: {v: 2}}
        - {put: [Item, 10, Item, 1], value: {v: 1}}
        - {put: [Item, a], value: {v: 1}}
        - {put: [Zoo, 1], value: {v: 1}}
  then:
    - {query: {kind: Item, where: [[__key__, "=", {key: [Item, 10]}]]}, keys: [[Item, 10]]}
    - {query: {kind: Item, where: [[__key__, "=", {key: [Item, 1]}]]}, keys: []}

- id: key-filter-less
  title: "< on the key leaves out the bound, and keeps its ancestors"
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, "<", {key: [Item, 10]}]]}, keys: [[Item, 2]]}
    - {query: {kind: Item, where: [[__key__, "<", {key: [Item, 10, Item, 1]}]], order: [__key__]}, keys: [[Item, 2], [Item, 10]]}

- id: key-filter-less-or-equal
  title: "<= on the key keeps the bound without its descendants"
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, "<=", {key: [Item, 10]}]], order: [__key__]}, keys: [[Item, 2], [Item, 10]]}

- id: key-filter-greater
  title: "> on the key leaves out the bound, and keeps its descendants"
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, ">", {key: [Item, 10]}]], order: [__key__]}, keys: [[Item, 10, Item, 1], [Item, a]]}

- id: key-filter-greater-or-equal
  title: ">= on the key keeps the bound, which need not exist"
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, ">=", {key: [Item, a]}]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[__key__, ">=", {key: [Item, 3]}]], order: [__key__]}, keys: [[Item, 10], [Item, 10, Item, 1], [Item, a]]}

- id: key-filter-several-bounds
  title: Several filters on the key must all hold
  clauses: [query.key-filter]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, ">", {key: [Item, 11]}], [__key__, ">", {key: [Item, 1]}]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[__key__, "<", {key: [Item, 3]}], [__key__, "<", {key: [Item, z]}]]}, keys: [[Item, 2]]}
    - {query: {kind: Item, where: [[__key__, ">", {key: [Item, 10]}], [__key__, "<", {key: [Item, 2]}]]}, keys: []}

- id: key-bound-of-another-kind
  title: A key of another kind works as a bound
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, ">", {key: [Box, z]}]]}, count: 4}
    - {query: {kind: Item, where: [[__key__, "<=", {key: [Zoo, 1]}]]}, count: 4}
    - {query: {kind: Item, where: [[__key__, "=", {key: [Zoo, 1]}]]}, keys: []}

- id: key-filter-with-property
  title: A key filter combines with an equality on a property
  clauses: [query.key-filter, query.filter]
  given: *keys
  then:
    - query: {kind: Item, where: [[v, "=", 1], [__key__, ">", {key: [Item, 2]}]], order: [__key__]}
      keys: [[Item, 10, Item, 1], [Item, a]]
    - {query: {kind: Item, where: [[v, "=", 1], [__key__, "=", {key: [Item, 10]}]]}, keys: []}

- id: key-filter-with-ancestor
  title: A key range stays within the ancestor
  clauses: [query.key-filter, query.ancestor]
  given: *keys
  then:
    - {query: {kind: Item, ancestor: [Item, 10], where: [[__key__, ">", {key: [Item, 10]}]]}, keys: [[Item, 10, Item, 1]]}
    - {query: {kind: Item, ancestor: [Item, 10], where: [[__key__, ">", {key: [Item, 1]}]]}, count: 2}
    - query: {kind: Item, ancestor: [Item, 10], where: [[__key__, "<", {key: [Item, z]}]], order: [__key__]}
      keys: [[Item, 10], [Item, 10, Item, 1]]

- id: key-filter-descending
  title: Key ranges, equalities and ancestors hold in a descending sort on the key
  clauses: [query.key-filter, key.order]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, "<", {key: [Item, 10, Item, 1]}]], order: [-__key__]}, keys: [[Item, 10], [Item, 2]]}
    - {query: {kind: Item, where: [[__key__, "<=", {key: [Item, 10]}]], order: [-__key__]}, keys: [[Item, 10], [Item, 2]]}
    - {query: {kind: Item, where: [[__key__, ">", {key: [Item, 10]}]], order: [-__key__]}, keys: [[Item, a], [Item, 10, Item, 1]]}
    - {query: {kind: Item, where: [[v, "=", 1]], order: [-__key__], limit: 2}, keys: [[Item, a], [Item, 10, Item, 1]]}
    - query: {kind: Item, ancestor: [Item, 10], where: [[__key__, "<", {key: [Item, z]}]], order: [-__key__]}
      keys: [[Item, 10, Item, 1], [Item, 10]]

- id: key-filter-needs-a-key
  title: A filter on the key needs a key, not a bare name or ID
  clauses: [query.key-filter]
  given: *keys
  then:
    - {query: {kind: Item, where: [[__key__, "=", a]]}, refused: invalid}
    - {query: {kind: Item, where: [[__key__, ">", 2]]}, refused: invalid}
    - {query: {kind: Item, where: [[__key__, "=", {key: [Item, a]}]]}, count: 1}
