# How many entity groups a transaction may touch. An implementation may refuse at the offending step or at the commit.

- id: second-group-put
  title: A transaction cannot put into a second group
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: {put: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [null, null]}
  outcomes:
    - {A: invalid}

- id: second-group-get
  title: A transaction cannot get from a second group
  clauses: [tx.one-group]
  given:
    - {put: [Story, a]}
    - {put: [Story, b]}
  steps:
    - A: begin
    - A: {get: [Story, a]}
    - A: {get: [Story, b]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: second-group-put-after-get
  title: A get fixes the group, even if it finds nothing
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {get: [Story, a]}
    - A: {put: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, b]], is: [null]}
  outcomes:
    - {A: invalid}

- id: second-group-get-after-put
  title: A put fixes the group for later gets
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: {get: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, a]], is: [null]}
  outcomes:
    - {A: invalid}

- id: second-group-delete
  title: A transaction cannot delete from a second group
  clauses: [tx.one-group]
  given:
    - {put: [Story, b]}
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: {delete: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [null, {}]}
  outcomes:
    - {A: invalid}

- id: second-group-after-delete
  title: A delete fixes the group
  clauses: [tx.one-group]
  given:
    - {put: [Story, a]}
  steps:
    - A: begin
    - A: {delete: [Story, a]}
    - A: {put: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [{}, null]}
  outcomes:
    - {A: invalid}

- id: two-groups-in-batch-put
  title: One batch put cannot reach two groups in a transaction
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {write: [{put: [Story, a]}, {put: [Story, b]}, {put: [Story, a, Note, 1]}]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [null, null]}
  outcomes:
    - {A: invalid}

- id: two-groups-in-batch-get
  title: One batch get cannot reach two groups in a transaction
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {get_all: [[Story, a], [Story, b], [Story, a, Note, 1]]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: two-new-roots
  title: Two new roots are two groups
  clauses: [tx.one-group, id.assigned]
  steps:
    - A: begin
    - A: {put: [Story]}
    - A: {put: [Story]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: two-new-roots-in-batch
  title: Two new roots in one batch are two groups
  clauses: [tx.one-group, id.assigned]
  steps:
    - A: begin
    - A: {write: [{put: [Story]}, {put: [Story]}]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: roots-differ-by-kind
  title: Roots with one name and different kinds are two groups
  clauses: [tx.one-group, key.unique]
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: {put: [Poem, a]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Poem, a]], is: [null, null]}
  outcomes:
    - {A: invalid}

- id: roots-share-a-prefix
  title: Roots whose names start the same are two groups
  clauses: [tx.one-group, key.unique]
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: {put: [Story, a/b]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, a/b]], is: [null, null]}
  outcomes:
    - {A: invalid}

- id: absent-roots-are-two-groups
  title: Children of two absent roots are in two groups
  clauses: [tx.one-group, group.absent-ancestor]
  steps:
    - A: begin
    - A: {put: [Story, 1, Note, x]}
    - A: {put: [Story, 2, Note, x]}
    - A: commit
  then:
    - {get_all: [[Story, 1, Note, x], [Story, 2, Note, x]], is: [null, null]}
  outcomes:
    - {A: invalid}

- id: reference-does-not-join-groups
  title: A reference does not bring its target into the group
  clauses: [tx.one-group, value.reference]
  given:
    - {put: [Story, b]}
    - {put: [Story, a], value: {next: {key: [Story, b]}}}
  steps:
    - A: begin
    - A: {get: [Story, a]}
    - A: {put: [Story, b], value: {v: 1}}
    - A: commit
  then:
    - {get: [Story, b], is: {}}
  outcomes:
    - {A: invalid}

- id: second-group-query
  title: An ancestor query cannot reach a second group
  clauses: [tx.one-group, tx.query]
  steps:
    - A: begin
    - A: {get: [Story, a]}
    - A: {query: {kind: Note, ancestor: [Story, b]}}
    - A: commit
  outcomes:
    - {A: invalid}

- id: second-group-after-query
  title: An ancestor query fixes the group
  clauses: [tx.one-group, tx.query]
  steps:
    - A: begin
    - A: {query: {kind: Note, ancestor: [Story, a]}}
    - A: {put: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, b]], is: [null]}
  outcomes:
    - {A: invalid}

- id: each-transaction-picks-its-group
  title: The next transaction may use another group
  clauses: [tx.one-group]
  steps:
    - A: begin
    - A: {put: [Story, a]}
    - A: commit
    - A: begin
    - A: {get: [Story, c]}
    - A: rollback
    - A: begin
    - A: {put: [Story, b]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [{}, {}]}

- id: 25-groups-written
  title: A transaction can write 25 groups
  clauses: [tx.25-groups]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 25}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 25}], is: [{repeat: [{}], times: 25}]}

- id: 26-groups-written
  title: A transaction cannot write 26 groups
  clauses: [tx.25-groups]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 26}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 26}], is: [{repeat: [null], times: 26}]}
  outcomes:
    - {A: invalid}

- id: 25-groups-counted-once
  title: A group counts once, however often it is read and written
  clauses: [tx.25-groups]
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Story, $i]], times: 25}]}
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 25}]}
    - A: {write: [{repeat: [{put: [Story, $i, Note, a]}], times: 25}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i, Note, a]], times: 25}], is: [{repeat: [{}], times: 25}]}

- id: 25-groups-then-query
  title: A transaction with 25 groups can still query one of them
  clauses: [tx.25-groups, tx.query]
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Story, $i]], times: 25}]}
    - A: {query: {kind: Note, ancestor: [Story, 25, Note, a]}, keys: []}
    - A: {put: [Story, 1]}
    - A: commit
  then:
    - {query: {kind: Story}, count: 1}

- id: 26-groups-read
  title: A transaction cannot read 26 groups
  clauses: [tx.25-groups]
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Story, $i]], times: 25}]}
    - A: {get: [Story, 26]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: 26-groups-read-and-written
  title: Groups read and groups written count together
  clauses: [tx.25-groups]
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Poem, $i]], times: 13}]}
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 13}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 13}], is: [{repeat: [null], times: 13}]}
  outcomes:
    - {A: invalid}

- id: 26-groups-deleted
  title: Deletes count towards the 25 groups
  clauses: [tx.25-groups]
  given:
    - {write: [{repeat: [{put: [Story, $i]}], times: 26}]}
  steps:
    - A: begin
    - A: {write: [{repeat: [{delete: [Story, $i]}], times: 26}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 26}], is: [{repeat: [{}], times: 26}]}
  outcomes:
    - {A: invalid}

- id: 26-new-roots
  title: Each new root counts as a group
  clauses: [tx.25-groups, id.assigned]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Story]}], times: 26}]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: 26th-group-queried
  title: An ancestor query counts towards the 25 groups
  clauses: [tx.25-groups, tx.query]
  steps:
    - A: begin
    - A: {query: {kind: Poem, ancestor: [Poem, a]}}
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 25}]}
    - A: commit
  then:
    - {query: {kind: Story}, count: 0}
  outcomes:
    - {A: invalid}

- id: 26th-group-by-digits
  title: The roots 1 and "1" count as two groups
  clauses: [tx.25-groups, name.any-start]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 25}]}
    - A: {put: [Story, "1"]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 25}], is: [{repeat: [null], times: 25}]}
  outcomes:
    - {A: invalid}

- id: many-groups-written
  title: A transaction can write 26 groups, and many more
  clauses: [tx.any-groups]
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Story, $i]}], times: 26}]}
    - A: commit
    - A: begin
    - A: {write: [{repeat: [{put: [Poem, $i]}], times: 300}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 26}], is: [{repeat: [{}], times: 26}]}
    - {get_all: [{repeat: [[Poem, $i]], times: 300}], is: [{repeat: [{}], times: 300}]}

- id: many-groups-read
  title: A transaction can read and delete a hundred groups
  clauses: [tx.any-groups]
  given:
    - {write: [{repeat: [{put: [Story, $i]}], times: 100}]}
  steps:
    - A: begin
    - A: {get_all: [{repeat: [[Story, $i]], times: 100}], is: [{repeat: [{}], times: 100}]}
    - A: {write: [{repeat: [{delete: [Story, $i]}], times: 100}]}
    - A: commit
  then:
    - {get_all: [{repeat: [[Story, $i]], times: 100}], is: [{repeat: [null], times: 100}]}
