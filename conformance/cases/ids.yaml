# Numeric IDs. No case assumes which IDs an implementation picks, or in what order.

- id: id-assigned-to-root
  title: An entity put without a name gets an ID
  clauses: [id.assigned]
  given:
    - {put: [Story], value: {title: Wolf}, id: $id}
  then:
    - {get: [Story, $id], is: {title: Wolf}}

- id: id-assigned-to-child
  title: A child that gets an ID keeps its whole path
  clauses: [id.assigned, group.path]
  given:
    - {put: [Book], id: $book}
    - {put: [Book, $book, Story, wolf, Comment], value: {v: 1}, id: $id}
  then:
    - {get: [Book, $book, Story, wolf, Comment, $id], is: {v: 1}}
    - {get_all: [[Comment, $id], [Book, $book, Comment, $id]], is: [null, null]}

- id: id-kept-on-second-put
  title: A second put keeps the ID
  clauses: [id.assigned]
  given:
    - {put: [Story], value: {v: 1}, id: $id}
    - {put: [Story, $id], value: {v: 2}, id: $id}
  then:
    - {get: [Story, $id], is: {v: 2}}

- id: id-assigned-in-transaction
  title: An ID assigned in a transaction finds the entity after the commit
  clauses: [id.assigned, group.same-root]
  steps:
    - A: begin
    - A: {put: [Story, wolf, Comment], value: {v: 1}, id: $a}
    - A: {put: [Story, wolf, Comment], value: {v: 2}, id: $b}
    - A: commit
  then:
    - {get_all: [[Story, wolf, Comment, $a], [Story, wolf, Comment, $b]], is: [{v: 1}, {v: 2}]}

- id: id-assigned-to-insert
  title: Inserts without a name get different IDs
  clauses: [id.assigned, write.insert]
  given:
    - {write: [{insert: [Story], value: {v: 1}, id: $a}, {insert: [Story], value: {v: 2}, id: $b}]}
  then:
    - {distinct: [$a, $b]}
    - {get_all: [[Story, $a], [Story, $b]], is: [{v: 1}, {v: 2}]}

- id: ids-differ-for-equal-entities
  title: Equal entities get different IDs
  clauses: [id.fresh]
  given:
    - {repeat: [{put: [Story], value: {title: Wolf}, id: $a$i}], times: 40}
  then:
    - {distinct: [{repeat: [$a$i], times: 40}]}

- id: ids-differ-in-large-batches
  title: Every entity of two large batches gets its own ID
  clauses: [id.fresh, write.batch]
  given:
    - {write: [{repeat: [{put: [Story, wolf, Comment], id: $a$i}], times: 150}]}
    - {write: [{repeat: [{put: [Story, wolf, Comment], id: $b$i}], times: 150}]}
  then:
    - {distinct: [{repeat: [$a$i, $b$i], times: 150}]}
    - {get_all: [{repeat: [[Story, wolf, Comment, $a$i], [Story, wolf, Comment, $b$i]], times: 150}], is: [{repeat: [{}, {}], times: 150}]}

- id: id-not-reused-after-delete
  title: The ID of a deleted entity is not assigned again
  clauses: [id.fresh]
  given:
    - {put: [Story], id: $a}
    - {put: [Story], id: $b}
    - {delete: [Story, $b]}
    - {put: [Story], id: $c}
    - {write: [{delete: [Story, $a]}, {delete: [Story, $c]}]}
    - {put: [Story], id: $d}
  then:
    - {distinct: [$a, $b, $c, $d]}

- id: id-not-reused-in-emptied-group
  title: An ID is not assigned again after its whole group is deleted
  clauses: [id.fresh]
  given:
    - {put: [Story, wolf]}
    - {put: [Story, wolf, Comment], id: $a}
    - {delete: [Story, wolf, Comment, $a]}
    - {delete: [Story, wolf]}
    - {put: [Story, wolf, Comment], id: $b}
  then:
    - {distinct: [$a, $b]}

- id: id-not-reused-after-rollback
  title: An ID from a rolled-back transaction is not assigned again
  clauses: [id.fresh, tx.atomic]
  steps:
    - A: begin
    - A: {put: [Story, wolf, Comment], id: $a}
    - A: rollback
  then:
    - {put: [Story, wolf, Comment], id: $b}
    - {distinct: [$a, $b]}
    - {get: [Story, wolf, Comment, $a], is: null}

- id: ids-differ-between-clients
  title: Overlapping transactions and plain puts get different IDs
  clauses: [id.fresh]
  steps:
    - A: begin
    - B: begin
    - A: {put: [Story], value: {by: A}, id: $a}
    - B: {put: [Story], value: {by: B}, id: $b}
    - C: {put: [Story], value: {by: C}, id: $c}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Story, $a], [Story, $b], [Story, $c]], is: [{by: A}, {by: B}, {by: C}]}

# In the next cases, the first puts learn which IDs the implementation hands out. Google's documents warn
# that it may then assign an ID that the application chose, so these cases are disputed.
- id: id-does-not-overwrite-root
  title: An assigned ID does not overwrite an entity that already has it
  clauses: [id.fresh]
  disputed: chosen-ids
  given:
    - {put: [Story], id: $a}
    - {put: [Story], id: $b}
    - reset
    - {put: [Story, $a], value: {v: 1}}
    - {put: [Story, $b], value: {v: 2}}
  steps:
    - A: {put: [Story], value: {v: new}}
  then:
    - {get_all: [[Story, $a], [Story, $b]], is: [{v: 1}, {v: 2}]}
  outcomes: &fresh-or-refused
    - {A: [ok, invalid, exists]}

- id: id-does-not-overwrite-in-transaction
  title: An ID assigned in a transaction does not overwrite an entity
  clauses: [id.fresh]
  disputed: chosen-ids
  given:
    - {put: [Story, wolf, Comment], id: $a}
    - reset
    - {put: [Story, wolf, Comment, $a], value: {v: 1}}
  steps:
    - A: begin
    - A: {put: [Story, wolf, Comment], value: {v: new}}
    - A: commit
  then:
    - {get: [Story, wolf, Comment, $a], is: {v: 1}}
  outcomes: *fresh-or-refused

- id: id-does-not-overwrite-next-in-line
  title: An assigned ID does not overwrite the IDs that follow the last one
  clauses: [id.fresh]
  disputed: chosen-ids
  given:
    - {put: [Story], id: $a}
    - {write: [{repeat: [{put: [Story, $a+$i], value: {v: $i}}], times: 5}]}
  steps:
    - A: {put: [Story], value: {v: new}}
  then:
    - {get_all: [{repeat: [[Story, $a+$i]], times: 5}], is: [{repeat: [{v: $i}], times: 5}]}
  outcomes: *fresh-or-refused

- id: insert-skips-taken-ids
  title: An insert without an ID skips the IDs that are taken
  clauses: [id.fresh, write.insert]
  disputed: chosen-ids
  given:
    - {insert: [Story], id: $a}
    - {insert: [Story], id: $b}
    - {insert: [Story], id: $c}
    - reset
    - {write: [{put: [Story, $a], value: {v: 1}}, {put: [Story, $b], value: {v: 2}}, {put: [Story, $c], value: {v: 3}}]}
  then:
    - {insert: [Story], value: {v: new}, id: $d}
    - {get_all: [[Story, $a], [Story, $b], [Story, $c], [Story, $d]], is: [{v: 1}, {v: 2}, {v: 3}, {v: new}]}

- id: id-zero-refused
  title: Zero is not an ID
  clauses: [id.not-zero]
  then:
    - {get: [Story, 0], refused: invalid}
    - {delete: [Story, 0], refused: invalid}
    - {put: [Story, 0, Comment, a], refused: invalid}
    - {put: [Story, 1, Comment, a]}
    - {get: [Story, 1], is: null}

- id: id-beyond-double-precision
  title: IDs above 2^53 are kept exactly
  clauses: [id.not-zero, key.unique]
  given:
    - {put: [Story, 9007199254740992], value: {v: even}}
    - {put: [Story, 9007199254740993], value: {v: odd}}
    - {put: [Story, 9223372036854775806], value: {v: huge}}
  then:
    - get_all: [[Story, 9007199254740992], [Story, 9007199254740993], [Story, 9223372036854775807]]
      is: [{v: even}, {v: odd}, null]

- id: id-beyond-32-bits
  title: IDs that share their low 32 bits are different
  clauses: [id.not-zero, key.unique]
  given:
    - {put: [Story, 1], value: {v: 1}}
    - {put: [Story, 4294967297], value: {v: 2}}
    - {put: [Story, 4294967296], value: {v: 3}}
    - {put: [Story, 2147483648], value: {v: 4}}
  then:
    - get_all: [[Story, 1], [Story, 4294967297], [Story, 4294967296], [Story, 2147483648]]
      is: [{v: 1}, {v: 2}, {v: 3}, {v: 4}]

- id: assigned-ids-have-16-digits
  title: Assigned IDs have at most 16 digits
  clauses: [id.digits]
  given:
    - {write: [{repeat: [{put: [Story], id: $a$i}, {put: [Story, wolf, Comment], id: $b$i}], times: 10}]}
  then:
    - repeat:
        - {ascending: [$a$i, 10000000000000000]}
        - {ascending: [$b$i, 10000000000000000]}
      times: 10

- id: negative-id
  title: A negative ID is kept, and differs from the positive one
  clauses: [id.negative]
  disputed: negative-ids
  given:
    - write: [{put: [Story, -7], value: {v: 1}}, {put: [Story, 7], value: {v: 2}}, {put: [Story, -9223372036854775808, Note, -1]}]
  then:
    - {get_all: [[Story, -7], [Story, 7], [Story, -9223372036854775808, Note, -1]], is: [{v: 1}, {v: 2}, {}]}

- id: allocate-stores-nothing
  title: Allocating an ID stores nothing, and the ID can then be used
  clauses: [id.allocate]
  then:
    - {allocate: [[Story], [Book, tales, Story]], ids: [$a, $b]}
    - {get_all: [[Story, $a], [Book, tales, Story, $b]], is: [null, null]}
    - {put: [Book, tales, Story, $b], value: {v: 1}}
    - {get_all: [[Story, $a], [Book, tales, Story, $b]], is: [null, {v: 1}]}

- id: allocate-gives-different-ids
  title: Allocated IDs differ within a call and between calls
  clauses: [id.allocate]
  then:
    - {allocate: [[Story], [Story], [Story]], ids: [$a, $b, $c]}
    - {allocate: [[Story], [Story]], ids: [$d, $e]}
    - {distinct: [$a, $b, $c, $d, $e]}

- id: allocated-ids-differ-beyond-a-thousand
  title: More than a thousand allocated IDs all differ
  clauses: [id.allocate, id.fresh]
  given:
    - {allocate: &many [{repeat: [[Story]], times: 400}], ids: [{repeat: [$a$i], times: 400}]}
    - {allocate: *many, ids: [{repeat: [$b$i], times: 400}]}
    - {allocate: *many, ids: [{repeat: [$c$i], times: 400}]}
  then:
    - {distinct: [{repeat: [$a$i, $b$i, $c$i], times: 400}]}

- id: allocate-and-put-share-ids
  title: Allocation and puts never hand out the same ID
  clauses: [id.allocate, id.fresh]
  then:
    - {put: [Story], id: $a}
    - {allocate: [[Story], [Story]], ids: [$b, $c]}
    - {put: [Story], id: $d}
    - {put: [Story], id: $e}
    - {distinct: [$a, $b, $c, $d, $e]}

- id: allocate-needs-incomplete-key
  title: An ID cannot be allocated for a complete key
  clauses: [id.allocate]
  then:
    - {allocate: [[Story, wolf]], refused: invalid}
    - {allocate: [[Story], [Story, 7]], refused: invalid}
    - {allocate: [[Story, wolf, Comment]]}

- id: allocate-refuses-reserved-key
  title: An ID cannot be allocated for a reserved kind
  clauses: [id.allocate, kind.reserved]
  then:
    - {allocate: [[__Story__]], refused: invalid}
    - {allocate: [[_Story__]]}

- id: reserved-ids-are-skipped
  title: IDs that the application has reserved are not assigned
  clauses: [id.allocate]
  given:
    - {put: [Story], id: $a}
    - {put: [Story], id: $b}
    - reset
    - {reserve: [[Story, $a], [Story, $b]]}
  then:
    - {put: [Story], id: $c}
    - {allocate: [[Story]], ids: [$d]}
    - {distinct: [$a, $b, $c, $d]}
    - {get: [Story, $a], is: null}

- id: reserved-ids-next-in-line
  title: Reserving the IDs that follow the last one keeps them from being assigned
  clauses: [id.allocate]
  given:
    - {put: [Story], id: $a}
    - {reserve: [{repeat: [[Story, $a+$i]], times: 20}]}
  then:
    - {put: [Story], id: $b}
    - {allocate: [[Story], [Story]], ids: [$c, $d]}
    - {distinct: [{repeat: [$a+$i], times: 20}, $b, $c, $d]}

- id: reserved-ids-after-allocation
  title: Reserving a child's next IDs keeps them from being allocated
  clauses: [id.allocate]
  given:
    - {allocate: [[Book, tales, Story]], ids: [$a]}
    - {reserve: [[Book, tales, Story, $a+3], [Book, tales, Story, $a+1], [Book, tales, Story, $a+2]]}
  then:
    - {allocate: [[Book, tales, Story], [Book, tales, Story], [Book, tales, Story]], ids: [$b, $c, $d]}
    - {distinct: [$a, $a+1, $a+2, $a+3, $b, $c, $d]}

- id: reserve-leaves-entities-alone
  title: Reserving an ID twice, or the ID of an entity, changes nothing
  clauses: [id.allocate]
  given:
    - {put: [Story, 7], value: {v: 1}}
  then:
    - {reserve: [[Story, 7], [Story, 8]]}
    - {reserve: [[Story, 8]]}
    - {get_all: [[Story, 7], [Story, 8]], is: [{v: 1}, null]}

- id: reserve-needs-complete-key
  title: Only a complete key can be reserved
  clauses: [id.allocate, key.complete]
  then:
    - {reserve: [[Story]], refused: invalid}
    - {reserve: [[Story, 7]]}
    - {put: [Story, 7]}
