# Puts, gets and deletes outside a transaction, singly and in batches.

- id: get-absent
  title: Getting an absent entity gives nothing, and creates nothing
  clauses: [entity.read]
  then:
    - {get: [Story, wolf], is: null}
    - {get: [Story, 7, Comment, 7], is: null}
    - {put: [Story, wolf], value: {v: 1}}
    - {get: [Story, wolf], is: {v: 1}}

- id: empty-entity-exists
  title: An entity without properties still exists
  clauses: [entity.read]
  given:
    - {put: [Story, wolf], value: {}}
  then:
    - {get: [Story, wolf], is: {}}
    - {delete: [Story, wolf]}
    - {get: [Story, wolf], is: null}

- id: get-sees-each-write
  title: A get sees every write at once
  clauses: [entity.read]
  then:
    - repeat:
        - {put: [Story, wolf], value: {v: $i}}
        - {get: [Story, wolf], is: {v: $i}}
      times: 5

- id: batch-get-with-gaps
  title: A batch get matches each key with its entity or with nothing
  clauses: [entity.read]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, c], value: {v: 3}}
    - {put: [Poem, 7], value: {v: 7}}
  then:
    - get_all: [[Story, z], [Story, c], [Story, b], [Poem, 7], [Story, a], [Poem, 8]]
      is: [null, {v: 3}, null, {v: 7}, {v: 1}, null]

- id: batch-get-repeated-key
  title: A batch get may name one key twice
  clauses: [entity.read]
  given:
    - {put: [Story, a], value: {v: 1}}
  then:
    - {get_all: [[Story, a], [Story, b], [Story, a], [Story, b]], is: [{v: 1}, null, {v: 1}, null]}

- id: large-batch
  title: Five hundred entities can be put, read and deleted in single calls
  clauses: [write.batch, entity.read]
  given:
    - {write: [{repeat: [{put: [Item, $i], value: {v: $i}}], times: 500}]}
  then:
    - {get_all: [{repeat: [[Item, $i]], times: 500}], is: [{repeat: [{v: $i}], times: 500}]}
    - {write: [{repeat: [{delete: [Item, $i]}], times: 500}]}
    - {get_all: [{repeat: [[Item, $i]], times: 500}], is: [{repeat: [null], times: 500}]}

- id: put-drops-old-properties
  title: A put replaces the entity instead of merging with it
  clauses: [entity.replace]
  given:
    - {put: [Story, wolf], value: {title: Wolf, author: Aesop}}
    - {put: [Story, wolf], value: {title: Fox, pages: 2}}
  then:
    - {get: [Story, wolf], is: {title: Fox, pages: 2}}

- id: put-empty-clears-entity
  title: Putting no properties empties the entity without deleting it
  clauses: [entity.replace]
  given:
    - {put: [Story, wolf], value: {title: Wolf}}
    - {put: [Story, wolf], value: {}}
  then:
    - {get: [Story, wolf], is: {}}

- id: put-replaces-list
  title: A put replaces a list instead of adding to it
  clauses: [entity.replace]
  given:
    - {put: [Story, wolf], value: {tags: [a, b, c], old: [1, 2]}}
    - {put: [Story, wolf], value: {tags: [d], old: 3}}
  then:
    - {get: [Story, wolf], is: {tags: [d], old: 3}}

- id: put-changes-only-the-type
  title: A put that changes only a value's type takes effect
  clauses: [entity.replace, value.types]
  given:
    - {put: [Item, a], value: {v: 1}}
  then:
    - {put: [Item, a], value: {v: 1.0}}
    - {get: [Item, a], is: {v: 1.0}}
    - {put: [Item, a], value: {v: true}}
    - {get: [Item, a], is: {v: true}}

- id: put-leaves-relatives-alone
  title: Replacing an entity leaves its parent and children alone
  clauses: [entity.replace, group.path]
  given:
    - {put: [Book, tales], value: {book: 1}}
    - {put: [Book, tales, Story, wolf], value: {story: 1}}
    - {put: [Book, tales, Story, wolf, Comment, a], value: {comment: 1}}
    - {put: [Book, tales, Story, wolf], value: {story: 2}}
  then:
    - get_all: [[Book, tales], [Book, tales, Story, wolf], [Book, tales, Story, wolf, Comment, a]]
      is: [{book: 1}, {story: 2}, {comment: 1}]

- id: refused-put-keeps-old-entity
  title: A refused put leaves the old entity
  clauses: [entity.replace, value.indexed-size]
  given:
    - {put: [Story, wolf], value: {v: 1}}
  then:
    - {put: [Story, wolf], value: {v: 2, text: {repeat: x, times: 1501}}, refused: invalid}
    - {get: [Story, wolf], is: {v: 1}}

- id: delete-removes-one-entity
  title: A delete removes only the entity with that key
  clauses: [delete.entity]
  given:
    - {write: [{put: [Story, a]}, {put: [Story, ab]}, {put: [Story, A]}, {put: [Poem, a]}, {put: [Book, b, Story, a]}]}
    - {write: [{put: [Story, 1]}, {put: [Story, 10]}, {put: [Poem, 1]}]}
    - {delete: [Story, a]}
    - {delete: [Story, 1]}
  then:
    - {get_all: [[Story, a], [Story, ab], [Story, A], [Poem, a], [Book, b, Story, a]], is: [null, {}, {}, {}, {}]}
    - {get_all: [[Story, 1], [Story, 10], [Poem, 1]], is: [null, {}, {}]}

- id: delete-absent
  title: Deleting an absent entity succeeds, even twice
  clauses: [delete.entity]
  then:
    - {delete: [Story, wolf]}
    - {delete: [Story, 7, Comment, 7]}
    - {put: [Story, wolf]}
    - {get: [Story, wolf], is: {}}
    - {delete: [Story, wolf]}
    - {delete: [Story, wolf]}
    - {get: [Story, wolf], is: null}

- id: delete-then-put
  title: A deleted key can be used again, with nothing left over
  clauses: [delete.entity]
  given:
    - {put: [Story, wolf], value: {old: 1}}
    - {delete: [Story, wolf]}
    - {put: [Story, wolf], value: {new: 2}}
  then:
    - {get: [Story, wolf], is: {new: 2}}

- id: delete-after-overwrite
  title: A delete does not bring back an earlier version
  clauses: [delete.entity]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [Story, wolf], value: {v: 2}}
    - {delete: [Story, wolf]}
  then:
    - {get: [Story, wolf], is: null}

- id: batch-delete-with-gaps
  title: A batch delete goes on past absent keys
  clauses: [delete.entity, write.batch]
  given:
    - {write: [{put: [Story, a]}, {put: [Story, c]}, {put: [Story, d]}]}
    - {write: [{delete: [Story, a]}, {delete: [Story, b]}, {delete: [Story, c]}]}
  then:
    - {get_all: [[Story, a], [Story, c], [Story, d]], is: [null, null, {}]}

- id: batch-spans-many-groups
  title: A batch outside a transaction may span any number of groups
  clauses: [write.batch]
  given:
    - {write: [{repeat: [{put: [Story, s$i], value: {v: $i}}], times: 30}]}
  then:
    - {get_all: [{repeat: [[Story, s$i]], times: 30}], is: [{repeat: [{v: $i}], times: 30}]}

- id: batch-ids-follow-request
  title: A batch gives each new ID to the right entity
  clauses: [write.batch, id.assigned]
  given:
    - write:
        - {put: [Story, z], value: {v: 1}}
        - {put: [Story, z, Comment], value: {v: 2}, id: $a}
        - {put: [Poem], value: {v: 3}, id: $b}
        - {put: [Story, 700], value: {v: 4}}
        - {put: [Story, z, Comment], value: {v: 5}, id: $c}
  then:
    - get_all: [[Story, z], [Story, z, Comment, $a], [Poem, $b], [Story, 700], [Story, z, Comment, $c]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}, {v: 5}]

- id: batch-of-every-write
  title: One batch may insert, update, put and delete
  clauses: [write.batch, write.insert, write.update]
  given:
    - {write: [{put: [Story, b], value: {v: 0}}, {put: [Story, d], value: {v: 0}}]}
    - write:
        - {delete: [Story, d]}
        - {insert: [Story], value: {v: 1}, id: $a}
        - {update: [Story, b], value: {v: 2}}
        - {put: [Story, c], value: {v: 3}}
  then:
    - {get_all: [[Story, $a], [Story, b], [Story, c], [Story, d]], is: [{v: 1}, {v: 2}, {v: 3}, null]}

- id: insert-existing-refused
  title: An insert does not overwrite an entity
  clauses: [write.insert]
  then:
    - {insert: [Story, wolf], value: {v: 1}}
    - {insert: [Story, wolf], value: {v: 2}, refused: exists}
    - {get: [Story, wolf], is: {v: 1}}

- id: insert-over-empty-entity
  title: An insert is refused even if the entity is empty or identical
  clauses: [write.insert]
  given:
    - {put: [Story, 7], value: {}}
  then:
    - {insert: [Story, 7], value: {}, refused: exists}
    - {insert: [Story, 8], value: {}}

- id: insert-after-delete
  title: An insert succeeds once the entity has been deleted
  clauses: [write.insert]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {delete: [Story, wolf]}
  then:
    - {insert: [Story, wolf], value: {v: 2}}
    - {get: [Story, wolf], is: {v: 2}}

- id: insert-absent-ancestor
  title: An absent ancestor can be inserted but not updated
  clauses: [write.insert, write.update, group.absent-ancestor]
  given:
    - {insert: [Story, wolf, Comment, a]}
  then:
    - {update: [Story, wolf], value: {v: 1}, refused: missing}
    - {insert: [Story, wolf], value: {v: 2}}
    - {get_all: [[Story, wolf], [Story, wolf, Comment, a]], is: [{v: 2}, {}]}

- id: insert-existing-in-batch
  title: A batch that inserts an existing key is refused
  clauses: [write.insert, write.batch]
  given:
    - {put: [Story, old], value: {v: 1}}
  then:
    # The new entity may or may not have been stored.
    - {write: [{insert: [Story, new]}, {insert: [Story, old], value: {v: 2}}], refused: exists}
    - {get: [Story, old], is: {v: 1}}
    - {write: [{insert: [Story, a]}, {insert: [Story, b]}]}

- id: update-absent-refused
  title: An update does not create an entity
  clauses: [write.update]
  then:
    - {update: [Story, wolf], value: {v: 1}, refused: missing}
    - {get: [Story, wolf], is: null}
    - {put: [Story, wolf]}
    - {update: [Story, wolf], value: {v: 1}}
    - {get: [Story, wolf], is: {v: 1}}

- id: update-replaces-entity
  title: An update replaces the whole entity
  clauses: [write.update, entity.replace]
  given:
    - {put: [Story, wolf], value: {title: Wolf, author: Aesop}}
    - {update: [Story, wolf], value: {title: Fox}}
  then:
    - {get: [Story, wolf], is: {title: Fox}}

- id: update-after-delete
  title: An update does not revive a deleted entity
  clauses: [write.update]
  given:
    - {put: [Story, wolf]}
    - {update: [Story, wolf], value: {v: 1}}
    - {delete: [Story, wolf]}
  then:
    - {update: [Story, wolf], value: {v: 2}, refused: missing}
    - {get: [Story, wolf], is: null}

- id: batch-puts-one-key-twice
  title: A plain batch cannot put one key twice
  clauses: [write.once]
  then:
    - {write: [{put: [Story, a], value: {v: 1}}, {put: [Story, b]}, {put: [Story, a], value: {v: 2}}], refused: invalid}
    - {write: [{put: [Story, a], value: {v: 1}}, {put: [Poem, a]}, {put: [Story, b, Story, a]}]}

- id: batch-puts-and-deletes-one-key
  title: A plain batch cannot put and delete one key
  clauses: [write.once]
  then:
    - {write: [{put: [Story, a]}, {delete: [Story, a]}], refused: invalid}
    - {write: [{delete: [Story, a]}, {put: [Story, a]}], refused: invalid}
    - {write: [{delete: [Story, a]}, {put: [Story, b]}]}

- id: batch-touches-one-key-in-other-ways
  title: A plain batch cannot delete one key twice, or insert and update it
  clauses: [write.once, write.insert, write.update]
  then:
    - {write: [{delete: [Story, a]}, {delete: [Story, a]}], refused: invalid}
    - {write: [{insert: [Story, 7]}, {update: [Story, 7], value: {v: 1}}], refused: invalid}

- id: entity-near-size-limit
  title: An entity of almost 1 MiB is stored whole
  clauses: [entity.size, value.unindexed]
  given:
    - put: [Story, long]
      value: &large {a: {unindexed: {repeat: x, times: 1000000}}, b: {unindexed: {repeat: z, times: 47000}}}
  then:
    - {get: [Story, long], is: *large}

- id: entity-over-size-limit
  title: An entity over the size limit is refused, although each value fits
  clauses: [entity.size]
  then:
    - put: [Story, long]
      value: {a: {unindexed: {repeat: x, times: 524300}}, b: {unindexed: {repeat: é, times: 262150}}}
      refused: invalid
    - {get: [Story, long], is: null}
    - {put: [Story, long], value: {a: {unindexed: {repeat: x, times: 524300}}}}

- id: entity-size-counts-nested-values
  title: Lists and embedded entities count towards an entity's size
  clauses: [entity.size, value.nesting]
  then:
    - {put: [Story, a], value: {v: [{repeat: [&part {unindexed: {repeat: x, times: 350000}}], times: 3}]}, refused: invalid}
    - {put: [Story, a], value: {v: {entity: {a: *part, b: *part, c: *part}}}, refused: invalid}
    - {put: [Story, a], value: {v: [*part], w: {entity: {a: *part}}}}

- id: entity-size-counts-bytes-and-keys
  title: Byte strings and keys count towards an entity's size
  clauses: [entity.size, value.unindexed]
  then:
    - {put: [Story, a], value: {a: &half {unindexed: {bytes: {repeat: "00", times: 530000}}}}}
    - {put: [Story, a], value: {a: *half, b: *half}, refused: invalid}
    - put: [Story, a]
      value: {a: *half, b: {unindexed: [{repeat: [{key: [Story, {repeat: k, times: 1400}]}], times: 400}]}}
      refused: invalid

- id: index-entries-near-limit
  title: An entity may have almost 20,000 indexed values, and unindexed ones besides
  clauses: [entity.index-entries]
  then:
    - put: [Tally, a]
      value:
        - [v, [{repeat: [$i], times: 19990}]]
        - {repeat: [[w$i, {unindexed: 1}]], times: 20}

- id: index-entries-over-limit
  title: An entity cannot have more than 20,000 indexed values
  clauses: [entity.index-entries]
  then:
    - {put: [Tally, a], value: {v: [{repeat: [$i], times: 10000}], w: [{repeat: [$i], times: 10000}], u: 1}, refused: invalid}
    - {get: [Tally, a], is: null}

- id: property-name-not-empty
  title: A property's name cannot be empty
  clauses: [property.name]
  then:
    - {put: [Story, a], value: {"": 1}, refused: invalid}
    - {put: [Story, a], value: {" ": 1}}

- id: property-name-reserved
  title: A property's name cannot have the form __*__
  clauses: [property.name]
  then:
    - {put: [Story, a], value: {__v__: 1}, refused: invalid}
    - {put: [Story, a], value: {__key__: {key: [Story, b]}}, refused: invalid}
    - {put: [Story, a], value: {__v: 1, v__: 2, _v_: 3}}
    - {get: [Story, a], is: {__v: 1, v__: 2, _v_: 3}}

- id: property-name-of-1500-bytes
  title: A property's name may take 1,500 bytes but not 1,501
  clauses: [property.name]
  then:
    - {put: [Story, a], value: [[{repeat: é, times: 750}, 1]]}
    - {put: [Story, a], value: [[{repeat: é, times: 750, suffix: x}, 1]], refused: invalid}

- id: property-name-is-any-text
  title: Property names are exact text, in any script
  clauses: [kind.schemaless]
  given:
    - {put: [Story, a], value: &names {title: 1, Title: 2, título: 3, 标题: 4, a-b: 5, "1": 6}}
  then:
    - {get: [Story, a], is: *names}

- id: property-names-kept-exactly
  title: Property names that look alike stay apart
  clauses: [property.name]
  given:
    - {put: [Story, a], value: &alike {a: 1, A: 2, " a": 3, "a ": 4, $a: 5, _a: 6, é: 7, "e\u0301": 8}}
  then:
    - {get: [Story, a], is: *alike}

- id: property-name-reserved-in-transaction
  title: A reserved property name is refused in a transaction
  clauses: [property.name]
  steps:
    - A: begin
    - A: {put: [Story, a], value: {__b__: 1}}
    - A: commit
  then:
    - {get: [Story, a], is: null}
  outcomes:
    - {A: invalid}

- id: insert-and-update-check-values
  title: An insert and an update refuse an indexed string of 1,501 bytes
  clauses: [value.indexed-size, write.insert, write.update]
  given:
    - {put: [Story, a]}
  then:
    - {insert: [Story, b], value: &too-long {v: {repeat: x, times: 1501}}, refused: invalid}
    - {update: [Story, a], value: *too-long, refused: invalid}
    - {get_all: [[Story, a], [Story, b]], is: [{}, null]}

- id: put-reorders-a-list
  title: A put that only changes the order of a list replaces the entity
  clauses: [entity.replace, value.types]
  then:
    - {put: [Story, a], value: {tags: [1, 2]}}
    - {put: [Story, a], value: {tags: [2, 1]}}
    - {get: [Story, a], is: {tags: [2, 1]}}
