# Other projects, other databases and the default namespace. On a server these need --disposable.

- id: projects-have-their-own-entities
  title: The same path in two projects names two entities
  clauses: [partition.project]
  given:
    - {put: [Story, a], value: {at: home}}
    - {get: [{project_id: other}, Story, a], is: null}
    - {put: [{project_id: other}, Story, a], value: {at: away}}
  then:
    - {get: [Story, a], is: {at: home}}
    - {delete: [Story, a]}
    - {get: [{project_id: other}, Story, a], is: {at: away}}

- id: projects-have-their-own-queries
  title: A query gives only the entities of its project, with that project in their keys
  clauses: [partition.project]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [{project_id: other}, Story, b], value: {v: 1}}
  then:
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, a]]}
    - {query: {kind: Story, project_id: other}, keys: [[{project_id: other}, Story, b]]}

- id: new-key-stays-in-its-project
  title: An assigned ID completes a key in the project that was asked
  clauses: [partition.project]
  then:
    - {put: [{project_id: other}, Story], value: {v: 1}, id: $id}
    - {get: [{project_id: other}, Story, $id], is: {v: 1}}
    - {get: [Story, $id], is: null}

- id: key-value-keeps-its-project
  title: A key that is a value keeps its project, and equals no key of another project
  clauses: [partition.project]
  given:
    - {put: [Story, a], value: {ref: {key: [{project_id: other}, Author, x]}}}
    - {put: [Story, b], value: {ref: {key: [Author, x]}}}
  then:
    - {get: [Story, a], is: {ref: {key: [{project_id: other}, Author, x]}}}
    - {query: {kind: Story, where: [[ref, "=", {key: [Author, x]}]]}, keys: [[Story, b]]}

- id: databases-have-their-own-entities
  title: The same path in two databases names two entities
  clauses: [partition.database]
  given:
    - {put: [Story, a], value: {at: home}}
    - {get: [{database_id: other}, Story, a], is: null}
    - {put: [{database_id: other}, Story, a], value: {at: away}}
  then:
    - {get: [Story, a], is: {at: home}}
    - {delete: [Story, a]}
    - {get: [{database_id: other}, Story, a], is: {at: away}}

- id: databases-have-their-own-queries
  title: A query gives only the entities of its database, with that database in their keys
  clauses: [partition.database]
  given:
    - {put: [Story, a], value: {v: 1}}
    - {put: [{database_id: other}, Story, b], value: {v: 1}}
  then:
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, a]]}
    - {query: {kind: Story, database_id: other}, keys: [[{database_id: other}, Story, b]]}

- id: databases-have-their-own-counts
  title: A count covers only the entities of its database
  clauses: [partition.database, aggregate.count]
  given:
    - {write: [{put: [Story, a]}, {put: [Story, b]}]}
    - {put: [{database_id: other}, Story, c]}
  then:
    - {aggregate: [{count: all, as: n}], over: {kind: Story, database_id: other}, is: {n: 1}}

- id: new-key-stays-in-its-database
  title: Assigned and allocated IDs complete keys in the database that was asked
  clauses: [partition.database]
  then:
    - {put: [{database_id: other}, Story], value: {v: 1}, id: $id}
    - {get: [{database_id: other}, Story, $id], is: {v: 1}}
    - {get: [Story, $id], is: null}
    - {allocate: [[{database_id: other}, Story]]}

- id: default-namespace-stands-apart
  title: The default namespace and a named one have their own entities
  clauses: [partition.default-namespace]
  needs: [default-namespace]
  given:
    - {put: [Story, a], value: {at: home}}
    - {get: [{namespace: blue}, Story, a], is: null}
    - {put: [{namespace: blue}, Story, a], value: {at: blue}}
  then:
    - {get_all: [[Story, a], [{namespace: blue}, Story, a]], is: [{at: home}, {at: blue}]}
    - {delete: [Story, a]}
    - {get: [{namespace: blue}, Story, a], is: {at: blue}}

- id: default-namespace-is-no-wildcard
  title: A query in the default namespace gives no entity of another namespace
  clauses: [partition.default-namespace]
  needs: [default-namespace]
  given:
    - {write: [{put: [Story, a], value: {v: 1}}, {put: [{namespace: blue}, Story, b], value: {v: 1}}]}
  then:
    - {query: {kind: Story, namespace: blue}, keys: [[{namespace: blue}, Story, b]]}
    - {query: {kind: Story}, keys: [[Story, a]]}
    - {query: {kind: Story, where: [[v, "=", 1]]}, keys: [[Story, a]]}

- id: default-namespace-serves-everything
  title: New IDs, key values, ancestor queries and transactions work in the default namespace
  clauses: [partition.default-namespace]
  needs: [default-namespace]
  given:
    - {put: [Story], id: $id}
  steps:
    - A: begin
    - A: {get: [Story, $id], is: {}}
    - A: {put: [Story, $id, Page, a], value: {of: {key: [Story, $id]}}}
    - A: commit
  then:
    - {query: {kind: Page, ancestor: [Story, $id]}, keys: [[Story, $id, Page, a]], values: [{of: {key: [Story, $id]}}]}
