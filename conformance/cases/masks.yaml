# Property masks: reading or writing only some properties.

- id: mask-narrows-a-get
  title: A get with a mask gives only the named properties
  clauses: [mask.read]
  given:
    - &story {put: [Story, a], value: {title: wolf, stars: 3, tags: [old, dark]}}
  then:
    - {get: [Story, a], mask: [title, tags], is: {title: wolf, tags: [old, dark]}}
    - {get: [Story, a], is: {title: wolf, stars: 3, tags: [old, dark]}}

- id: mask-keeps-found-and-missing-apart
  title: An entity with none of a mask's properties is still found
  clauses: [mask.read]
  given: [*story, {put: [Story, b], value: {author: ana}}]
  then:
    - {get_all: [[Story, a], [Story, b], [Story, c]], mask: [author], is: [{}, {author: ana}, null]}

- id: mask-of-the-key-alone
  title: A mask that names only the key gives no properties
  clauses: [mask.read]
  given: [*story]
  then:
    - {get: [Story, a], mask: [__key__], is: {}}

- id: mask-reads-unindexed-values
  title: Unlike a projection, a mask gives unindexed values and whole lists
  clauses: [mask.read]
  given:
    - {put: [Story, a], value: {text: {unindexed: long}, tags: [old, dark], stars: 3}}
  then:
    - {query: {kind: Story}, mask: [text, tags], keys: [[Story, a]], values: [{text: long, tags: [old, dark]}]}

- id: mask-follows-filter-and-sort
  title: A query filters and sorts on properties that its mask leaves out
  clauses: [mask.read]
  given:
    - *story
    - {write: [{put: [Story, b], value: {stars: 5}}, {put: [Story, c], value: {title: fox, stars: 1}}]}
  then:
    - query: {kind: Story, where: [[stars, ">", 1]], order: [-stars]}
      mask: [title]
      keys: [[Story, b], [Story, a]]
      values: [{}, {title: wolf}]

- id: mask-in-a-transaction
  title: Masks narrow a transaction's gets and queries too
  clauses: [mask.read]
  given: [*story]
  steps:
    - A: begin
    - A: {get: [Story, a], mask: [stars], is: {stars: 3}}
    - A: {query: {kind: Story, ancestor: [Story, a]}, mask: [title], values: [{title: wolf}]}
    - A: {get: [Story, a], is: {title: wolf, stars: 3, tags: [old, dark]}}
    - A: commit

- id: mask-with-projection-refused
  title: A projection query cannot have a mask
  clauses: [mask.read]
  then:
    - {query: {kind: Story, project: [stars]}, mask: [stars], refused: invalid}

- id: mask-narrows-a-put
  title: A put with a mask changes only the named properties
  clauses: [mask.write]
  given: [*story]
  then:
    - {put: [Story, a], value: {title: fox, stars: 5, author: ana, year: 1812}, mask: [stars, author]}
    - {get: [Story, a], is: {title: wolf, stars: 5, author: ana, tags: [old, dark]}}

- id: mask-removes-a-property
  title: A property that is in the mask and not in the entity is removed
  clauses: [mask.write]
  given: [*story]
  then:
    - {put: [Story, a], value: {stars: null}, mask: [title, stars]}
    - {get: [Story, a], is: {stars: null, tags: [old, dark]}}

- id: mask-replaces-a-whole-list
  title: A list in a mask is replaced, not merged
  clauses: [mask.write]
  given: [*story]
  then:
    - {put: [Story, a], value: {tags: [new]}, mask: [tags]}
    - {get: [Story, a], is: {title: wolf, stars: 3, tags: [new]}}

- id: empty-mask-changes-nothing
  title: A put with an empty mask changes no property
  clauses: [mask.write]
  given: [*story]
  then:
    - {put: [Story, a], value: {stars: 5}, mask: []}
    - {get: [Story, a], is: {title: wolf, stars: 3, tags: [old, dark]}}

- id: mask-creates-an-entity
  title: A put with a mask creates an entity that is absent
  clauses: [mask.write]
  then:
    - {put: [Story, a], value: {stars: 5}, mask: [stars, title]}
    - {get: [Story, a], is: {stars: 5}}

- id: mask-on-an-update
  title: An update with a mask changes only the named properties, and still needs its entity
  clauses: [mask.write, write.update]
  given: [*story]
  then:
    - {update: [Story, a], value: {stars: 5}, mask: [stars]}
    - {get: [Story, a], is: {title: wolf, stars: 5, tags: [old, dark]}}
    - {update: [Story, b], value: {stars: 5}, mask: [stars], refused: missing}

- id: mask-on-a-delete-is-ignored
  title: A delete with a mask removes the whole entity
  clauses: [mask.write]
  given: [*story]
  then:
    - {delete: [Story, a], mask: [stars]}
    - {get: [Story, a], is: null}

- id: mask-keeps-indexes-right
  title: After a put with a mask, queries see the new values and the untouched ones
  clauses: [mask.write]
  given:
    - {put: [Story, a], value: {title: wolf, stars: 3, text: {unindexed: long}}}
    - {put: [Story, a], value: {stars: 5}, mask: [stars]}
  then:
    - {query: {kind: Story, where: [[title, "=", wolf]]}, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[stars, "=", 5]]}, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[stars, "=", 3]]}, keys: []}
    - {query: {kind: Story, where: [[text, "=", long]]}, keys: []}

- id: masks-add-up-in-a-transaction
  title: A transaction's second put with a mask keeps what its first one wrote
  clauses: [mask.write, tx.last-write]
  given: [*story]
  steps:
    - A: begin
    - A: {put: [Story, a], value: {stars: 5}, mask: [stars]}
    - A: {put: [Story, a], value: {title: fox}, mask: [title]}
    - A: commit
  then:
    - {get: [Story, a], is: {title: fox, stars: 5, tags: [old, dark]}}

- id: reserved-name-in-mask-refused
  title: The mask of a write cannot hold a reserved name
  clauses: [mask.write]
  then:
    - {put: [Story, a], mask: [__stars__], refused: invalid}

- id: key-in-write-mask
  title: The mask of a write can name the key
  clauses: [mask.write]
  given: [*story]
  then:
    - {put: [Story, a], value: {stars: 5}, mask: [__key__, stars]}
    - {get: [Story, a], is: {title: wolf, stars: 5, tags: [old, dark]}}

- id: mask-reads-inside-an-entity
  title: A dotted path reads one property of an embedded entity
  clauses: [mask.path]
  given:
    - &box {put: [Story, a], value: {title: wolf, box: {entity: {size: 1, colour: red}}}}
  then:
    - {get: [Story, a], mask: [box.size], is: {box: {entity: {size: 1}}}}
    - {get: [Story, a], mask: [box], is: {box: {entity: {size: 1, colour: red}}}}

- id: mask-writes-inside-an-entity
  title: A dotted path writes or removes one property of an embedded entity
  clauses: [mask.path]
  given: [*box]
  then:
    - {put: [Story, a], value: {box: {entity: {size: 2, colour: blue}}}, mask: [box.size]}
    - {get: [Story, a], is: {title: wolf, box: {entity: {size: 2, colour: red}}}}
    - {put: [Story, a], mask: [box.colour]}
    - {get: [Story, a], is: {title: wolf, box: {entity: {size: 2}}}}

- id: mask-replaces-a-whole-entity
  title: A path to an embedded entity replaces all of it
  clauses: [mask.path]
  given: [*box]
  then:
    - {put: [Story, a], value: {box: {entity: {size: 2}}}, mask: [box]}
    - {get: [Story, a], is: {title: wolf, box: {entity: {size: 2}}}}

- id: empty-mask-path-refused
  title: A path in a mask cannot be empty
  clauses: [mask.path]
  then:
    - {get: [Story, a], mask: [""], refused: invalid}
    - {put: [Story, a], mask: [""], refused: invalid}

- id: query-mask-reads-inside-an-entity
  title: A query's mask reaches into embedded entities as a get's does
  clauses: [mask.path]
  given:
    - &deep
      put: [Story, a]
      value: {title: wolf, box: {entity: {size: 1, colour: red, lid: {entity: {size: 2, colour: blue}}}}}
  then:
    - {query: {kind: Story}, mask: [box.size], values: [{box: {entity: {size: 1}}}]}
    - {query: {kind: Story}, mask: [box.lid.size, title], values: [{title: wolf, box: {entity: {lid: {entity: {size: 2}}}}}]}

- id: mask-paths-share-an-entity
  title: Two paths into one embedded entity are both read, in a transaction too
  clauses: [mask.path, tx.query]
  given: [*deep]
  steps:
    - A: begin
    - A: {get: [Story, a], mask: &two [box.size, box.lid.colour], is: &parts {box: {entity: {size: 1, lid: {entity: {colour: blue}}}}}}
    - A: {query: {kind: Story, ancestor: [Story, a]}, mask: *two, values: [*parts]}
    - A: rollback

- id: mask-writes-at-depth
  title: A mask changes one property three levels down, and leaves every level's others
  clauses: [mask.path]
  given: [*deep]
  then:
    - {put: [Story, a], value: {box: {entity: {lid: {entity: {size: 3}}}}}, mask: [box.lid.size]}
    - {get: [Story, a], is: {title: wolf, box: {entity: {size: 1, colour: red, lid: {entity: {size: 3, colour: blue}}}}}}
