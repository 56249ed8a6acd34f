# Metadata queries, the version of an entity group, and the sample that __scatter__ gives.
# A target shows a case only its own namespaces.

- id: kinds-listed
  title: A query for __kind__ lists each kind once, in order
  clauses: [metadata.kinds]
  given: &library
    - write:
        - {put: [Story, a], value: {title: Wolf, pages: 2}}
        - {put: [Story, b], value: {title: null, note: {unindexed: x}}}
        - {put: [Book, 1, Poem, c], value: {lines: 14}}
        - {put: [Author, d]}
  then:
    - query: {kind: __kind__, order: [__key__]}
      keys: &kinds [[__kind__, Author], [__kind__, Poem], [__kind__, Story]]
      values: [{}, {}, {}]
    - {query: {kind: __kind__, keys_only: true}, keys: *kinds, any_order: true}

- id: kinds-follow-writes
  title: A kind is listed from its first entity until its last is deleted
  clauses: [metadata.kinds]
  then:
    - {query: {kind: __kind__}, keys: []}
    - write: [{put: [Story, a]}, {put: [Story, b]}]
    - {delete: [Story, a]}
    - {query: {kind: __kind__}, keys: [[__kind__, Story]]}
    - {delete: [Story, b]}
    - {query: {kind: __kind__}, keys: []}

- id: kinds-in-a-range
  title: Bounds on the key select a range of kinds
  clauses: [metadata.kinds]
  given: *library
  then:
    - {query: {kind: __kind__, where: [[__key__, ">", {key: [__kind__, Poem]}]]}, keys: [[__kind__, Story]]}
    - query: {kind: __kind__, where: [[__key__, ">=", {key: [__kind__, B]}], [__key__, "<=", {key: [__kind__, Poem]}]]}
      keys: [[__kind__, Poem]]

- id: kinds-paged
  title: A limit, an offset and a cursor page through the kinds
  clauses: [metadata.kinds, query.cursor]
  given: *library
  then:
    - {query: {kind: __kind__, order: [__key__], limit: 1}, keys: [[__kind__, Author]], cursor: $next}
    - {query: {kind: __kind__, order: [__key__], start: $next}, keys: [[__kind__, Poem], [__kind__, Story]]}
    - {query: {kind: __kind__, order: [__key__], offset: 2}, keys: [[__kind__, Story]]}

- id: kinds-of-one-namespace
  title: A query for __kind__ lists only the kinds of its namespace
  clauses: [metadata.kinds, namespace.separate]
  given: &two-namespaces
    - write: [{put: [Story, a], value: {v: 1}}, {put: [&blue {namespace: blue}, Poem, a], value: {w: 1}}]
  then:
    - {query: {kind: __kind__}, keys: [[__kind__, Story]]}
    - {query: {kind: __kind__, namespace: blue}, keys: [[*blue, __kind__, Poem]]}

- id: metadata-not-among-entities
  title: A query without a kind returns no metadata
  clauses: [metadata.kinds, query.kindless]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {query: {kind: __kind__}, count: 1}
  then:
    - {query: {}, keys: [[Story, a]]}

- id: metadata-cannot-be-written
  title: Metadata cannot be written or deleted
  clauses: [kind.reserved]
  then:
    - {put: [__kind__, Story], refused: invalid}
    - {put: [__namespace__, blue], refused: invalid}
    - {delete: [__kind__, Story, __property__, title], refused: invalid}
    - {put: [Story, a, __entity_group__, 1], refused: invalid}

- id: properties-listed
  title: A query for __property__ lists the indexed properties under their kinds
  clauses: [metadata.properties]
  given: *library
  then:
    - query: {kind: __property__, keys_only: true, order: [__key__]}
      keys: [[__kind__, Poem, __property__, lines], [__kind__, Story, __property__, pages], [__kind__, Story, __property__, title]]
      values: [{}, {}, {}]

- id: property-representations
  title: Each type of value has its representation
  clauses: [metadata.properties]
  given:
    - put: [Item, a]
      value: {a: 1, b: 1.5, c: true, d: text, e: {bytes: ff}, f: {time: "2009-08-01T00:00:00Z"}, g: {key: [A, 1]}, h: {geo: [1.0, 2.0]}, i: null, j: [1, 2]}
  then:
    - query: {kind: __property__, order: [__key__]}
      values:
        - {property_representation: [INT64]}
        - {property_representation: [DOUBLE]}
        - {property_representation: [BOOLEAN]}
        - {property_representation: [STRING]}
        - {property_representation: [STRING]}
        - {property_representation: [INT64]}
        - {property_representation: [REFERENCE]}
        - {property_representation: [POINT]}
        - {property_representation: ["NULL"]}
        - {property_representation: [INT64]}

- id: property-of-two-types
  title: A property has each representation of its values once, in any order
  clauses: [metadata.properties]
  given:
    - write: [{put: [Item, a], value: {v: 1}}, {put: [Item, b], value: {v: [2, text]}}, {put: [Item, c], value: {v: {unindexed: 1.5}}}]
  then:
    - {query: {kind: __property__}, values: [{property_representation: $types}]}
  outcomes:
    - {$types: [INT64, STRING]}
    - {$types: [STRING, INT64]}

- id: properties-of-one-kind
  title: An ancestor selects the properties of one kind, or one property
  clauses: [metadata.properties]
  given: *library
  then:
    - {query: {kind: __property__, ancestor: [__kind__, Poem]}, keys: [[__kind__, Poem, __property__, lines]]}
    - {query: {kind: __property__, ancestor: [__kind__, Story, __property__, pages]}, keys: [[__kind__, Story, __property__, pages]]}
    - {query: {kind: __property__, ancestor: [__kind__, Author]}, keys: []}

- id: properties-in-a-range
  title: A range of properties runs by kind and then by property
  clauses: [metadata.properties]
  given: *library
  then:
    - query: {kind: __property__, where: [[__key__, "<", {key: [__kind__, Story, __property__, title]}]], order: [__key__]}
      keys: [[__kind__, Poem, __property__, lines], [__kind__, Story, __property__, pages]]
    - query: {kind: __property__, where: [[__key__, ">=", {key: [__kind__, Story]}]], order: [__key__]}
      keys: [[__kind__, Story, __property__, pages], [__kind__, Story, __property__, title]]

- id: properties-follow-writes
  title: A property that no entity indexes any longer is not listed
  clauses: [metadata.properties]
  given:
    - {put: [Item, a], value: {u: 1, v: 1, w: 1}}
    - {query: {kind: __property__}, count: 3}
    - {put: [Item, a], value: {v: {unindexed: 1}, w: text}}
  then:
    - {query: {kind: __property__}, keys: [[__kind__, Item, __property__, w]], values: [{property_representation: [STRING]}]}

- id: properties-of-one-namespace
  title: A query for __property__ lists only the properties of its namespace
  clauses: [metadata.properties, namespace.separate]
  given: *two-namespaces
  then:
    - {query: {kind: __property__, namespace: blue}, keys: [[*blue, __kind__, Poem, __property__, w]]}

- id: namespaces-listed
  title: A query for __namespace__ lists each namespace in use once
  clauses: [metadata.namespaces]
  given: &colours
    - write: [{put: [&red {namespace: red}, Story, a]}, {put: [*blue, Story, a]}, {put: [*blue, Poem, b]}]
  then:
    - {query: {kind: __namespace__, order: [__key__]}, keys: [[__namespace__, blue], [__namespace__, red]], values: [{}, {}]}

- id: default-namespace-listed
  title: The default namespace is listed with the ID 1
  clauses: [metadata.namespaces]
  given: *two-namespaces
  then:
    - {query: {kind: __namespace__, keys_only: true}, keys: [[__namespace__, 1], [__namespace__, blue]], any_order: true}

- id: namespaces-in-a-range
  title: Bounds on the key select a range of namespaces
  clauses: [metadata.namespaces]
  given: *colours
  then:
    - {query: {kind: __namespace__, where: [[__key__, ">", {key: [__namespace__, blue]}]]}, keys: [[__namespace__, red]]}
    - {query: {kind: __namespace__, where: [[__key__, "<=", {key: [__namespace__, blue]}]]}, keys: [[__namespace__, blue]]}

- id: emptied-namespace-not-listed
  title: A namespace whose last entity was deleted is not listed
  clauses: [metadata.namespaces]
  given: *colours
  then:
    - {delete: [*red, Story, a]}
    - {query: {kind: __namespace__}, keys: [[__namespace__, blue]]}

- id: metadata-property-filter-refused
  title: A metadata query cannot filter on a property
  clauses: [metadata.limits]
  given: *library
  then:
    - {query: {kind: __kind__, where: [[title, "=", Wolf]]}, refused: invalid}
    - {query: {kind: __namespace__, where: [[title, "=", Wolf]]}, refused: invalid}
    - {query: {kind: __property__, where: [[property_representation, "=", STRING]]}, refused: invalid}
    - {query: {kind: __kind__}, count: 3}

- id: metadata-descending-refused
  title: A metadata query cannot sort by descending key
  clauses: [metadata.limits]
  given: *library
  then:
    - {query: {kind: __kind__, order: [-__key__]}, refused: invalid}
    - {query: {kind: __namespace__, order: [-__key__]}, refused: invalid}
    - {query: {kind: __property__, order: [-__key__]}, refused: invalid}
    - {query: {kind: __property__, order: [__key__]}, count: 3}

- id: group-version-grows
  title: An entity group's version grows with each put and delete in the group
  clauses: [metadata.group-version]
  given:
    - {put: [Box, z], value: {v: 1}}
  then:
    - {get: &version [Box, z, __entity_group__, 1], is: {__version__: $a}}
    - {put: [Box, z], value: {v: 2}}
    - {get: *version, is: {__version__: $b}}
    - {put: [Box, z, Shelf, 1, Item, x]}
    - {get: *version, is: {__version__: $c}}
    - {delete: [Box, z, Shelf, 1, Item, x]}
    - {get: *version, is: {__version__: $d}}
    - {ascending: [0, $a, $b, $c, $d]}

- id: group-version-ignores-other-groups
  title: Reads, and writes to other groups, leave a group's version alone
  clauses: [metadata.group-version]
  given:
    - {put: [Box, z], value: {v: 1}}
  then:
    - {get: *version, is: {__version__: $a}}
    - {put: [Box, zz], value: {v: 2}}
    - {get: [Box, z], is: {v: 1}}
    - {get: *version, is: {__version__: $a}}

- id: group-version-grows-at-commit
  title: A commit under an absent root raises the group's version
  clauses: [metadata.group-version]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: *version, is: {__version__: $a}}
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - A: commit
  then:
    - {get: *version, is: {__version__: $b}}
    - {ascending: [$a, $b]}

# No source gives the size of the sample, and on the hosted service that of a few entities is usually empty.
- id: scatter-samples-the-kind
  title: A sort on __scatter__ returns only entities of its kind, up to the limit
  clauses: [query.scatter]
  given:
    - write: [{repeat: [{put: [Item, $i]}, {put: [Other, $i]}], times: 200}]
  then:
    - {query: {kind: Item, order: [__scatter__], keys_only: true, limit: 5}, among: [{repeat: [[Item, $i]], times: 200}], count: $found}
    - {ascending: [$found, 6]}

- id: scatter-follows-deletes
  title: A sort on __scatter__ returns no deleted entity
  clauses: [query.scatter]
  given:
    - write: [{repeat: [{put: [Item, $i]}], times: 400}]
    - {query: &sample {kind: Item, order: [__scatter__], keys_only: true}}
    - write: [{repeat: [{delete: [Item, $i]}], times: 400}]
  then:
    - {query: *sample, keys: []}
