# Several keys or mutations in one request: each answer belongs to its own key, and each mutation of a
# transaction starts from what the earlier ones left.

- id: allocate-interleaved-kinds
  title: Allocated IDs come back in the order of the request when kinds and parents alternate
  clauses: [id.allocate]
  then:
    - allocate: [[Story], [Poem], [Story], [Book, b, Story], [Book, a, Story], [Book, b, Story], [Poem]]
      ids: [$a, $b, $c, $d, $e, $f, $g]
    - {distinct: [$a, $c]}
    - {distinct: [$b, $g]}
    - {distinct: [$d, $f]}

- id: allocate-interleaved-namespaces
  title: Allocated IDs come back in the order of the request when namespaces alternate
  clauses: [id.allocate, namespace.separate]
  then:
    - {allocate: [[&red {namespace: red}, Story], [&blue {namespace: blue}, Story], [*red, Story], [Story]], ids: [$a, $b, $c, $d]}
    - {distinct: [$a, $c]}

- id: batch-ids-interleaved
  title: A batch gives each new ID to the right entity when kinds, parents and deletes alternate
  clauses: [write.batch, id.assigned]
  given:
    - write:
        - {put: [Story], value: {v: 1}, id: $a}
        - {put: [Poem], value: {v: 2}, id: $b}
        - {put: [Story], value: {v: 3}, id: $c}
        - {put: [Book, b, Story], value: {v: 4}, id: $d}
        - {put: [Book, a, Story], value: {v: 5}, id: $e}
        - {delete: [Story, gone]}
        - {put: [Book, b, Story], value: {v: 6}, id: $f}
  then:
    - get_all: [[Story, $a], [Poem, $b], [Story, $c], [Book, b, Story, $d], [Book, a, Story, $e], [Book, b, Story, $f]]
      is: [{repeat: [{v: $i}], times: 6}]

- id: batch-interleaved-namespaces
  title: A batch put and a batch get keep their order when namespaces alternate
  clauses: [write.batch, namespace.separate]
  given:
    - write: [{put: [*red, Story], value: {v: 1}, id: $a}, {put: [*blue, Story], value: {v: 2}, id: $b}, {put: [*red, Story], value: {v: 3}, id: $c}]
  then:
    - {get_all: [[*red, Story, $a], [*blue, Story, $b], [*red, Story, $c]], is: [{v: 1}, {v: 2}, {v: 3}]}

- id: transaction-ids-interleaved
  title: A transaction gives each new ID to the right entity when kinds and parents alternate
  clauses: [write.batch, group.same-root]
  steps:
    - A: begin
    - A: {put: [Box, z, Story], value: {v: 1}, id: $a}
    - A: {put: [Box, z, Poem], value: {v: 2}, id: $b}
    - A: {put: [Box, z, Shelf, 1, Story], value: {v: 3}, id: $c}
    - A: {put: [Box, z, Story], value: {v: 4}, id: $d}
    - A: commit
  then:
    - get_all: [[Box, z, Story, $a], [Box, z, Poem, $b], [Box, z, Shelf, 1, Story, $c], [Box, z, Story, $d]]
      is: [{repeat: [{v: $i}], times: 4}]

- id: mask-after-delete
  title: A masked put after a delete in one transaction keeps nothing of the old entity
  clauses: [mask.write, tx.last-write]
  given: &story
    - {put: [Story, a], value: {title: wolf, stars: 3, tags: [old]}}
  steps:
    - A: begin
    - A: {delete: [Story, a]}
    - A: {put: [Story, a], value: {year: 1812}, mask: [year]}
    - A: commit
  then:
    - {get: [Story, a], is: {year: 1812}}

- id: mask-after-whole-put
  title: A masked update after a whole put or an insert changes what that write left
  clauses: [mask.write, tx.last-write, write.insert, write.update]
  given: *story
  steps:
    - A: begin
    - A: {write: [{put: [Story, a], value: {title: fox}}, {insert: [Story, a, Note, b], value: {title: crow}}]}
    - A: {update: [Story, a], value: {year: 1812}, mask: [year]}
    - A: {update: [Story, a, Note, b], value: {year: 1900}, mask: [year]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, a, Note, b]], is: [{title: fox, year: 1812}, {title: crow, year: 1900}]}

- id: whole-write-after-mask
  title: A whole put or a delete after a masked put in one transaction replaces its result
  clauses: [mask.write, tx.last-write]
  given: *story
  steps:
    - A: begin
    - A: {put: [Story, a], value: {year: 1812}, mask: [year]}
    - A: {put: [Story, a, Note, b], value: {year: 1900}, mask: [year]}
    - A: {write: [{put: [Story, a], value: {title: fox}}, {delete: [Story, a, Note, b]}]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, a, Note, b]], is: [{title: fox}, null]}

- id: transform-after-delete
  title: A transform after a delete in one transaction starts from nothing
  clauses: [transform.order, mask.write, tx.last-write]
  given: *story
  steps:
    - A: begin
    - A: {delete: [Story, a]}
    - A: {put: [Story, a], mask: [], transforms: [[stars, increment, 1], [tags, append, [new]]]}
    - A: commit
  then:
    - {get: [Story, a], is: {stars: 1, tags: [new]}}

- id: transform-after-put
  title: Transforms in later writes of one transaction build on the earlier writes
  clauses: [transform.order, mask.write, tx.last-write]
  given: *story
  steps:
    - A: begin
    - A: {put: [Story, a], value: {stars: 10}}
    - A: {put: [Story, a], mask: [], transforms: [[stars, increment, 1]]}
    - A: {put: [Story, a], mask: [], transforms: [[stars, increment, 100]]}
    - A: commit
  then:
    - {get: [Story, a], is: {stars: 111}}
