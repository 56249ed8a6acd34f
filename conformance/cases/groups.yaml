# Parents, paths and entity groups.

- id: deep-path
  title: Parents may have parents, fifty deep
  clauses: [group.path]
  given:
    - {put: [{repeat: [Node, n$i], times: 49}], value: {v: 49}}
    - {put: [{repeat: [Node, n$i], times: 50}], value: {v: 50}}
  then:
    - {get: [{repeat: [Node, n$i], times: 50}], is: {v: 50}}
    - {get: [{repeat: [Node, n$i], times: 49}], is: {v: 49}}
    - {get: [{repeat: [Node, n$i], times: 48}], is: null}

- id: path-mixes-names-and-ids
  title: A path may mix names and IDs
  clauses: [group.path]
  given:
    - {put: [Book, 3, Story, wolf, Page, 12, Note, a], value: {v: 1}}
  then:
    - {get: [Book, 3, Story, wolf, Page, 12, Note, a], is: {v: 1}}

- id: path-repeats-an-element
  title: A child may have the same kind and name as its parent
  clauses: [group.path, key.unique]
  given:
    - {put: [Node, a], value: {v: 1}}
    - {put: [Node, a, Node, a], value: {v: 2}}
    - {put: [Node, a, Node, a, Node, a], value: {v: 3}}
    - {delete: [Node, a, Node, a]}
  then:
    - {get_all: [[Node, a], [Node, a, Node, a], [Node, a, Node, a, Node, a]], is: [{v: 1}, null, {v: 3}]}

- id: child-inherits-nothing
  title: A child and its parent share no properties
  clauses: [group.path]
  given:
    - {put: [Story, wolf], value: {title: Wolf}}
    - {put: [Story, wolf, Comment, a], value: {text: Good}}
  then:
    - {get_all: [[Story, wolf], [Story, wolf, Comment, a]], is: [{title: Wolf}, {text: Good}]}

- id: child-without-parent
  title: A child can be written without its ancestors, and does not create them
  clauses: [group.absent-ancestor]
  given:
    - {put: [Book, tales, Story, wolf, Comment, a], value: {v: 1}}
  then:
    - get_all: [[Book, tales, Story, wolf, Comment, a], [Book, tales, Story, wolf], [Book, tales]]
      is: [{v: 1}, null, null]

- id: parent-written-after-child
  title: A parent written after its child leaves the child in place
  clauses: [group.absent-ancestor]
  given:
    - {put: [Story, wolf, Comment, a], value: {v: 1}}
    - {put: [Story, wolf], value: {v: 2}}
  then:
    - {get_all: [[Story, wolf, Comment, a], [Story, wolf]], is: [{v: 1}, {v: 2}]}

- id: absent-parents-differ-by-kind
  title: Absent parents with one name and different kinds are different
  clauses: [group.absent-ancestor, query.ancestor]
  given:
    - {put: [Story, wolf, Comment, a], value: {v: 1}}
    - {put: [Poem, wolf, Comment, a], value: {v: 2}}
  then:
    - {query: {kind: Comment, ancestor: [Story, wolf]}, values: [{v: 1}]}
    - {query: {kind: Comment, ancestor: [Poem, wolf]}, values: [{v: 2}]}

- id: absent-root-is-one-group
  title: One transaction can change the entities under an absent root
  clauses: [group.absent-ancestor, group.same-root]
  given:
    - {put: [Book, ghost, Story, a], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Book, ghost, Story, a], is: {v: 1}}
    - A: {put: [Book, ghost, Story, a], value: {v: 2}}
    - A: {put: [Book, ghost, Poem, b, Line, 1], value: {v: 3}}
    - A: commit
  then:
    - {get_all: [[Book, ghost, Story, a], [Book, ghost, Poem, b, Line, 1], [Book, ghost]], is: [{v: 2}, {v: 3}, null]}

- id: child-outlives-parent
  title: Deleting an ancestor leaves its descendants in place
  clauses: [delete.no-cascade]
  given:
    - {put: [Story, tale], value: {}}
    - {put: [Story, tale, Comment, first], value: {text: olá}}
  steps:
    - A: {delete: [Story, tale]}
  then:
    - {get: [Story, tale], is: null}
    - {get: [Story, tale, Comment, first], is: {text: olá}}
    - {get: [Comment, first], is: null}

- id: delete-middle-of-path
  title: Deleting the middle of a path leaves both ends
  clauses: [delete.no-cascade]
  given: &three-generations
    - {put: [Book, tales], value: {v: 1}}
    - {put: [Book, tales, Story, wolf], value: {v: 2}}
    - {put: [Book, tales, Story, wolf, Comment, 7], value: {v: 3}}
  then:
    - {delete: [Book, tales, Story, wolf]}
    - get_all: &generations [[Book, tales], [Book, tales, Story, wolf], [Book, tales, Story, wolf, Comment, 7]]
      is: [{v: 1}, null, {v: 3}]

- id: delete-last-child-keeps-parent
  title: Deleting the last child leaves its ancestors
  clauses: [delete.entity, group.path]
  given: *three-generations
  then:
    - {delete: [Book, tales, Story, wolf, Comment, 7]}
    - {get_all: *generations, is: [{v: 1}, {v: 2}, null]}

- id: orphans-stay-in-queries
  title: Queries still find the descendants of deleted ancestors
  clauses: [delete.no-cascade, query.ancestor]
  given: *three-generations
  then:
    - {write: [{delete: [Book, tales]}, {delete: [Book, tales, Story, wolf]}]}
    - {query: {kind: Comment, ancestor: [Book, tales]}, keys: &orphan [[Book, tales, Story, wolf, Comment, 7]]}
    - {query: {kind: Comment, ancestor: [Book, tales, Story, wolf]}, keys: *orphan}
    - {query: {kind: Comment}, keys: *orphan}
    - {query: {kind: Comment, where: [[v, "=", 3]]}, keys: *orphan}

- id: delete-absent-ancestor
  title: Deleting an absent ancestor leaves its descendants
  clauses: [delete.no-cascade, group.absent-ancestor]
  given:
    - {put: [Story, ghost, Comment, a], value: {v: 1}}
    - {delete: [Story, ghost]}
  then:
    - {get: [Story, ghost, Comment, a], is: {v: 1}}

- id: delete-ancestor-in-transaction
  title: Deleting an ancestor in a transaction leaves its descendants
  clauses: [delete.no-cascade, group.same-root]
  given: *three-generations
  steps:
    - A: begin
    - A: {put: [Book, tales, Story, fox], value: {v: 4}}
    - A: {delete: [Book, tales]}
    - A: commit
  then:
    - {get_all: *generations, is: [null, {v: 2}, {v: 3}]}
    - {get: [Book, tales, Story, fox], is: {v: 4}}

- id: orphans-can-be-changed
  title: Orphans can still be changed together, and their parent restored
  clauses: [delete.no-cascade, group.absent-ancestor]
  given:
    - {write: [{put: [Story, wolf]}, {put: [Story, wolf, Comment, a]}, {put: [Story, wolf, Comment, b]}]}
    - {delete: [Story, wolf]}
  steps:
    - A: begin
    - A: {get: [Story, wolf, Comment, a], is: {}}
    - A: {put: [Story, wolf, Comment, a], value: {v: 1}}
    - A: {delete: [Story, wolf, Comment, b]}
    - A: commit
  then:
    - {put: [Story, wolf]}
    - {get_all: [[Story, wolf, Comment, a], [Story, wolf, Comment, b]], is: [{v: 1}, null]}

- id: group-spans-generations
  title: One transaction can change a root, its child and its grandchild
  clauses: [group.same-root]
  given: *three-generations
  steps:
    - A: begin
    - A: {get: [Book, tales, Story, wolf, Comment, 7], is: {v: 3}}
    - A: {get: [Book, tales], is: {v: 1}}
    - A: {put: [Book, tales, Story, wolf, Comment, 7], value: {v: 30}}
    - A: {put: [Book, tales, Story, wolf], value: {v: 20}}
    - A: {put: [Book, tales], value: {v: 10}}
    - A: commit
  then:
    - {get_all: *generations, is: [{v: 10}, {v: 20}, {v: 30}]}

- id: group-spans-cousins
  title: Thirty branches of one root are one group
  clauses: [group.same-root]
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Book, tales, Story, $i, Comment, a]], times: 30}]}
    - A: {write: [{repeat: [{put: [Book, tales, Story, $i, Comment, a]}], times: 30}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Book, tales, Story, $i, Comment, a]], times: 30}], is: [{repeat: [{}], times: 30}]}

- id: group-reaches-any-depth
  title: A descendant forty levels down is still in its root's group
  clauses: [group.same-root, group.path]
  steps:
    - A: begin
    - A: {get: [Node, 1], is: null}
    - A: {write: [{repeat: [{put: [{repeat: [Node, $i], times: 38}, Twig, $i, Leaf, a]}], times: 30}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[{repeat: [Node, $i], times: 38}, Twig, $i, Leaf, a]], times: 30}], is: [{repeat: [{}], times: 30}]}

- id: new-root-and-child-together
  title: One transaction can create a root with a new ID and its child
  clauses: [group.same-root, id.assigned]
  steps:
    - A: begin
    - A: {put: [Story], value: {v: 1}, id: $story}
    - A: {put: [Story, $story, Comment], value: {v: 2}, id: $comment}
    - A: commit
  then:
    - {get_all: [[Story, $story], [Story, $story, Comment, $comment]], is: [{v: 1}, {v: 2}]}

- id: reference-to-another-group
  title: A transaction can store a reference to another group
  clauses: [value.reference, group.same-root]
  steps:
    - A: begin
    - A: {put: [Story, wolf], value: {see: [{repeat: [{key: [Story, $i]}], times: 30}]}}
    - A: commit
  then:
    - {get: [Story, wolf], is: {see: [{repeat: [{key: [Story, $i]}], times: 30}]}}
