# Requests that the v1 protos rule out, and that the steps of the case language cannot express.

- id: made-up-transaction-refused
  title: A read or a commit in a transaction that was never begun is refused
  clauses: [request.known-transaction]
  then:
    - v1: lookup
      body:
        keys: [&tale {path: [{kind: Story, name: tale}]}]
        readOptions: {transaction: &made-up bWFkZSB1cA==}
      refused: invalid
    - v1: commit
      body: {mode: TRANSACTIONAL, transaction: *made-up, mutations: &put [{upsert: {key: *tale}}]}
      refused: invalid
    - {get: [Story, tale], is: null}

- id: made-up-previous-transaction-refused
  title: A retry of a transaction that was never begun is refused
  clauses: [request.known-transaction]
  then:
    - v1: beginTransaction
      body: {transactionOptions: {readWrite: {previousTransaction: *made-up}}}
      refused: invalid

- id: transactional-commit-needs-transaction
  title: A transactional commit that names no transaction is refused
  clauses: [request.well-formed]
  then:
    - {v1: commit, body: {mode: TRANSACTIONAL, mutations: *put}, refused: invalid}
    - {get: [Story, tale], is: null}

- id: single-use-read-only-refused
  title: A single-use transaction cannot be read-only
  clauses: [request.well-formed]
  then:
    - v1: commit
      body: {mode: TRANSACTIONAL, singleUseTransaction: {readOnly: {}}, mutations: *put}
      refused: invalid
    - {get: [Story, tale], is: null}

- id: rollback-needs-transaction
  title: A rollback that names no transaction is refused
  clauses: [request.well-formed]
  then:
    - {v1: rollback, body: {}, refused: invalid}

- id: empty-mutation-refused
  title: A mutation without an operation, or with an entity that has no key, is refused
  clauses: [request.well-formed]
  then:
    - {v1: commit, body: {mode: NON_TRANSACTIONAL, mutations: [{}]}, refused: invalid}
    - {v1: commit, body: {mode: NON_TRANSACTIONAL, mutations: [{upsert: {}}]}, refused: invalid}

- id: value-without-type-refused
  title: A value without a type is refused
  clauses: [request.well-formed]
  then:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations: [{upsert: {key: *tale, properties: {title: {excludeFromIndexes: true}}}}]
      refused: invalid

- id: index-flag-on-list-refused
  title: A list itself cannot be excluded from indexes, only its elements
  clauses: [request.well-formed]
  then:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert:
              key: *tale
              properties: {tags: {arrayValue: {values: [{stringValue: a}]}, excludeFromIndexes: true}}
      refused: invalid

- id: unspecified-consistency-refused
  title: The read consistency that must not be used is refused
  clauses: [request.well-formed]
  then:
    - v1: lookup
      body: {keys: [*tale], readOptions: {readConsistency: READ_CONSISTENCY_UNSPECIFIED}}
      refused: invalid

- id: unspecified-server-value-refused
  title: A transform to the server value that must not be used is refused
  clauses: [request.well-formed, transform.server-time]
  needs: [transforms]
  then:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert: {key: *tale}
            propertyTransforms: [{property: seen, setToServerValue: SERVER_VALUE_UNSPECIFIED}]
      refused: invalid

- id: default-database-by-name-refused
  title: The default database cannot be asked for as (default)
  clauses: [request.well-formed]
  then:
    - {v1: beginTransaction, body: {databaseId: (default)}, refused: invalid}

- id: query-request-needs-query
  title: A request to run a query that holds none is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - {v1: runQuery, body: {}, refused: invalid}

- id: two-kinds-refused
  title: A query for two kinds is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - {v1: runQuery, body: {query: {kind: [{name: Story}, {name: Page}]}}, refused: invalid}

- id: unknown-sort-direction-refused
  title: A sort in a direction that does not exist is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - v1: runQuery
      body: {query: {kind: &story [{name: Story}], order: [{property: &stars {name: stars}, direction: 7}]}}
      refused: invalid

- id: filter-needs-operator
  title: A filter without an operator is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - v1: runQuery
      body:
        query:
          kind: *story
          filter: {propertyFilter: {property: *stars, op: OPERATOR_UNSPECIFIED, value: &one {integerValue: "1"}}}
      refused: invalid
    - v1: runQuery
      body:
        query:
          kind: *story
          filter:
            compositeFilter:
              op: OPERATOR_UNSPECIFIED
              filters: [{propertyFilter: {property: *stars, op: EQUAL, value: *one}}]
      refused: invalid

- id: empty-composite-filter-refused
  title: A composite filter that holds no filter is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - {v1: runQuery, body: {query: {kind: *story, filter: {compositeFilter: {op: AND}}}}, refused: invalid}

- id: ancestor-must-be-key
  title: An ancestor filter whose value is not a key is refused
  clauses: [request.well-formed]
  needs: [queries]
  then:
    - v1: runQuery
      body:
        query:
          kind: *story
          filter: {propertyFilter: {property: {name: __key__}, op: HAS_ANCESTOR, value: *one}}
      refused: invalid
