# Namespaces. A key without one is in the case's own default namespace.

- id: namespaces-separate-entities
  title: One path names a different entity in each namespace
  clauses: [namespace.separate]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [&blue {namespace: blue}, Story, wolf], value: {v: 2}}
  then:
    - {get: [Story, wolf], is: {v: 1}}
    - {get: [*blue, Story, wolf], is: {v: 2}}
    - {get: [&red {namespace: red}, Story, wolf], is: null}

- id: namespaces-separate-deletes
  title: A delete stays in its namespace
  clauses: [namespace.separate]
  given:
    - {put: [Story, wolf], value: {v: 1}}
    - {put: [*blue, Story, wolf], value: {v: 1}}
    - {delete: [*blue, Story, wolf]}
    - {delete: [*red, Story, wolf]}
  then:
    - {get: [*blue, Story, wolf], is: null}
    - {get: [Story, wolf], is: {v: 1}}

- id: namespaces-separate-kind-queries
  title: A query returns only the entities of its namespace
  clauses: [namespace.separate, query.kind]
  given: &three-namespaces
    - {put: [Book, tales, Story, a], value: {v: 1}}
    - {put: [*blue, Book, tales, Story, b], value: {v: 1}}
    - {put: [{namespace: blue2}, Book, tales, Story, c], value: {v: 1}}
  then:
    - {query: {kind: Story}, keys: &in-default [[Book, tales, Story, a]]}
    - {query: {kind: Story, namespace: blue}, keys: &in-blue [[*blue, Book, tales, Story, b]]}
    - {query: {kind: Story, namespace: red}, keys: []}

- id: namespaces-separate-indexes
  title: Filters and sorts stay in their namespace
  clauses: [namespace.separate, query.filter]
  given: *three-namespaces
  then:
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: *in-default}
    - {query: {kind: Story, namespace: blue, where: [[v, "=", 1]]}, keys: *in-blue}
    - {query: {kind: Story, namespace: blue, where: [[v, ">", 0]]}, keys: *in-blue}
    - {query: {kind: Story, namespace: blue, order: [-v], limit: 1}, keys: *in-blue}

- id: namespaces-separate-ancestors
  title: An ancestor query stays in its namespace
  clauses: [namespace.separate, query.ancestor]
  given: *three-namespaces
  then:
    - {query: {kind: Story, ancestor: [Book, tales]}, keys: *in-default}
    - {query: {kind: Story, namespace: blue, ancestor: [*blue, Book, tales]}, keys: *in-blue}

- id: namespaces-separate-key-ranges
  title: Kindless queries and key ranges stay in their namespace
  clauses: [namespace.separate, query.kindless]
  given: *three-namespaces
  then:
    - {query: {namespace: blue}, keys: *in-blue}
    - {query: {namespace: blue, kind: Story, where: [[__key__, ">", {key: [*blue, Book, a]}]]}, keys: *in-blue}
    - {query: {namespace: blue, kind: Story, order: [__key__]}, keys: *in-blue}

- id: ancestor-in-another-namespace
  title: A query cannot take its ancestor from another namespace
  clauses: [namespace.separate, query.ancestor]
  given: *three-namespaces
  then:
    - {query: {kind: Story, namespace: red, ancestor: [*blue, Book, tales]}, refused: invalid}
    - {query: {kind: Story, namespace: red, ancestor: [*red, Book, tales]}, keys: []}

- id: namespaces-in-one-batch
  title: One batch can hold the same path in two namespaces
  clauses: [namespace.separate, write.once]
  given:
    - {write: [{put: [*blue, Story, a], value: {v: 1}}, {put: [*red, Story, a], value: {v: 2}}]}
  then:
    - {get_all: [[*red, Story, a], [Story, a], [*blue, Story, a]], is: [{v: 2}, null, {v: 1}]}

- id: namespaces-separate-existence
  title: Inserts and updates look only in their own namespace
  clauses: [namespace.separate, write.insert, write.update]
  given:
    - {put: [Story, a]}
  then:
    - {update: [*blue, Story, a], refused: missing}
    - {insert: [*blue, Story, a]}
    - {insert: [*blue, Story, a], refused: exists}

- id: namespace-kept-with-new-id
  title: A key keeps its namespace when it gets an ID
  clauses: [namespace.separate, id.assigned]
  given:
    - {put: [*blue, Story], value: {v: 1}, id: $id}
  then:
    - {get: [*blue, Story, $id], is: {v: 1}}
    - {get: [Story, $id], is: null}

- id: namespace-in-key-value
  title: A key value keeps its namespace
  clauses: [namespace.separate, value.reference]
  given:
    - {put: [Comment, a], value: {story: {key: [*blue, Story, wolf]}}}
    - {put: [Comment, b], value: {story: {key: [Story, wolf]}}}
  then:
    - {get: [Comment, a], is: {story: {key: [*blue, Story, wolf]}}}

- id: namespace-and-kind-do-not-run-together
  title: Namespaces are exact text, and do not run into the kind
  clauses: [namespace.separate]
  given:
    - {put: [{namespace: a}, bStory, x], value: {v: 1}}
    - {put: [{namespace: ab}, Story, x], value: {v: 2}}
    - {put: [{namespace: AB}, Story, x], value: {v: 3}}
  then:
    - {get: [{namespace: a}, bStory, x], is: {v: 1}}
    - {get: [{namespace: ab}, Story, x], is: {v: 2}}
    - {get: [{namespace: AB}, Story, x], is: {v: 3}}

- id: namespaces-in-one-transaction
  title: A transaction keeps the same path in two namespaces apart
  clauses: [namespace.separate, tx.cross-group]
  given:
    - {put: [*blue, Story, a], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [*blue, Story, a], is: {v: 1}}
    - A: {get: [*red, Story, a], is: null}
    - A: {put: [*red, Story, a], value: {v: 2}}
    - A: {delete: [*blue, Story, a]}
    - A: commit
  then:
    - {get_all: [[*blue, Story, a], [*red, Story, a]], is: [null, {v: 2}]}

- id: namespaces-do-not-conflict
  title: Transactions on the same path in two namespaces both commit
  clauses: [namespace.separate, tx.independent]
  steps:
    - A: begin
    - B: begin
    - A: {get: [*blue, Story, a], is: null}
    - B: {get: [*red, Story, a], is: null}
    - A: {put: [*blue, Story, a], value: {v: 1}}
    - B: {put: [*red, Story, a], value: {v: 2}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[*blue, Story, a], [*red, Story, a]], is: [{v: 1}, {v: 2}]}

- id: namespaces-count-as-groups
  title: The same root in 26 namespaces is 26 groups
  clauses: [tx.25-groups, namespace.separate]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [{namespace: n$i}, Story, a]}], times: 26}]}
    - A: commit
  then:
    - {get: [{namespace: n1}, Story, a], is: null}
  outcomes:
    - {A: invalid}

- id: namespace-characters
  title: A namespace allows only letters, digits, dots, hyphens and underscores
  clauses: [namespace.name]
  then:
    - {put: [{namespace: Az.09-_}, Story, a]}
    - {put: [{namespace: a b}, Story, a], refused: invalid}
    - {put: [{namespace: a/b}, Story, a], refused: invalid}
    - {put: [{namespace: é}, Story, a], refused: invalid}

- id: namespace-too-long
  title: A namespace of 101 characters is refused
  clauses: [namespace.name]
  then:
    - {put: [{namespace: {repeat: x, times: 101}}, Story, a], refused: invalid}
    - {put: [{namespace: {repeat: x, times: 100}}, Story, a]}

- id: namespace-reserved
  title: A namespace of the form __*__ cannot be written to
  clauses: [namespace.name]
  then:
    - {put: [{namespace: __blue__}, Story, a], refused: invalid}
    - {put: [{namespace: __blue_}, Story, a]}
