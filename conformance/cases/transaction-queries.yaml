# Which queries a transaction may run.

- id: no-query-in-transaction
  title: A transaction cannot run a query
  clauses: [tx.no-query]
  given: &accounts
    - {put: [Bank, b, Account, ana], value: {v: 10}}
    - {put: [Bank, b, Account, bo], value: {v: 20}}
  steps:
    - A: begin
    - A: {query: {kind: Account}, refused: invalid}
  then:
    - {query: {kind: Account}, count: 2}

- id: no-ancestor-query-in-transaction
  title: A transaction cannot run even an ancestor query
  clauses: [tx.no-query]
  given: *accounts
  steps:
    - A: begin
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: {query: {kind: Account, ancestor: [Bank, b]}, refused: invalid}
  then:
    - {query: {kind: Account, ancestor: [Bank, b]}, count: 2}

- id: ancestor-query-in-transaction
  title: A transaction can run an ancestor query with filters, sorts and a limit
  clauses: [tx.query]
  given:
    - write: *accounts
    - {put: [Bank, other, Account, cy], value: {v: 30}}
  steps:
    - A: begin
    - A: {query: {kind: Account, ancestor: [Bank, b], where: [[v, "=", 10]]}, keys: [[Bank, b, Account, ana]]}
    - A: {query: {kind: Account, ancestor: [Bank, b], order: [__key__], limit: 1}, keys: [[Bank, b, Account, ana]]}
    - A: {put: [Bank, b], value: {most: 20}}
    - A: commit
  then:
    - {get: [Bank, b], is: {most: 20}}

- id: inner-ancestor-in-transaction
  title: A query on an ancestor below the root stays in the root's group
  clauses: [tx.query, query.kindless]
  given: *accounts
  steps:
    - A: begin
    - A: {get: [Bank, b, Account, bo], is: {v: 20}}
    - A: {query: {ancestor: [Bank, b, Account, ana]}, keys: [[Bank, b, Account, ana]]}
    - A: {delete: [Bank, b, Account, bo]}
    - A: commit
  then:
    - {get: [Bank, b, Account, bo], is: null}

- id: cursor-in-transaction
  title: A transaction can page through a query
  clauses: [tx.query, query.cursor]
  given: *accounts
  steps:
    - A: begin
    - A: {query: {kind: Account, ancestor: [Bank, b], order: [__key__], limit: 1}, values: [{v: 10}], cursor: $next}
    - A: {query: {kind: Account, ancestor: [Bank, b], order: [__key__], start: $next}, values: [{v: 20}]}
    - A: rollback

- id: query-without-ancestor-refused
  title: A query without an ancestor is refused in a transaction
  clauses: [tx.ancestor-query]
  given: *accounts
  steps:
    - A: begin
    - A: {query: {kind: Account}, refused: invalid}
  then:
    - {query: {kind: Account}, count: 2}

- id: key-filter-is-not-an-ancestor
  title: A key filter does not stand in for an ancestor in a transaction
  clauses: [tx.ancestor-query, query.key-filter]
  given: *accounts
  steps:
    - A: begin
    - A: {query: {kind: Account, ancestor: [Bank, b], where: &by-key [[__key__, "=", {key: [Bank, b, Account, ana]}]]}, count: 1}
    - A: {query: {kind: Account, where: *by-key}, refused: invalid}

- id: query-without-ancestor-served
  title: A query without an ancestor is served in a transaction
  clauses: [tx.any-query]
  given:
    - {write: [{repeat: [{put: [Account, $i], value: {v: $i}}], times: 30}]}
  steps:
    - A: begin
    - A: {put: [Account, new], value: {v: 99}}
    - A: {query: {kind: Account}, count: 30}
    - A: {query: {kind: Account, where: [[v, ">", 29]]}, keys: [[Account, 30]]}
    - A: commit
  then:
    - {query: {kind: Account}, count: 31}
