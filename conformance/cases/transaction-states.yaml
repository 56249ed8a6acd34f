# Transactions that have ended, and read-only ones.

- id: commit-after-rollback
  title: A rolled-back transaction cannot commit
  clauses: [tx.finished]
  given: &accounts
    - {put: [Bank, b, Account, ana], value: {v: 10}}
    - {put: [Bank, b, Account, bo], value: {v: 20}}
  steps:
    - A: begin
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: rollback
    - A: {commit: null, refused: invalid}
  then: &unchanged
    - {get_all: &three [[Bank, b, Account, ana], [Bank, b, Account, bo], [Bank, b, Account, cy]], is: [{v: 10}, {v: 20}, null]}

- id: write-after-rollback
  title: A rolled-back transaction cannot write
  clauses: [tx.finished]
  given: *accounts
  steps:
    - A: begin
    - A: rollback
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: invalid}

- id: write-after-commit
  title: A committed transaction cannot write and commit again
  clauses: [tx.finished]
  steps:
    - A: begin
    - A: {put: [Story, wolf], value: {v: 1}}
    - A: commit
    - A: {put: [Story, wolf], value: {v: 2}}
    - A: commit
  then:
    - {get: [Story, wolf], is: {v: 1}}
  outcomes:
    - {A: invalid}

- id: read-after-commit
  title: A committed transaction cannot read
  clauses: [tx.finished]
  given: *accounts
  steps:
    - A: begin
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: commit
    - A: {get: [Bank, b, Account, ana], refused: invalid}

- id: read-after-rollback
  title: A rolled-back transaction cannot read
  clauses: [tx.finished]
  given: *accounts
  steps:
    - A: begin
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: rollback
    - A: {get: [Bank, b, Account, ana], refused: invalid}

- id: rollback-after-commit
  title: A rollback does not undo a commit
  clauses: [tx.finished, tx.atomic]
  steps:
    - A: begin
    - A: {put: [Story, wolf], value: {v: 1}}
    - A: commit
    - A: rollback
  then:
    - {get: [Story, wolf], is: {v: 1}}
  outcomes:
    - {A: [ok, invalid]}

- id: read-only-can-read
  title: A read-only transaction can get
  clauses: [tx.read-only]
  given: *accounts
  steps:
    - A: {begin: read-only}
    - A: {get_all: *three, is: [{v: 10}, {v: 20}, null]}
    - A: rollback

- id: read-only-cannot-put
  title: A read-only transaction cannot put
  clauses: [tx.read-only]
  given: *accounts
  steps:
    - A: {begin: read-only}
    - A: {put: [Bank, b, Account, ana], value: {v: 11}}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: invalid}

- id: read-only-cannot-delete
  title: A read-only transaction cannot delete
  clauses: [tx.read-only]
  given: *accounts
  steps:
    - A: {begin: read-only}
    - A: {get: [Bank, b, Account, ana], is: {v: 10}}
    - A: {delete: [Bank, b, Account, ana]}
    - A: commit
  then: *unchanged
  outcomes:
    - {A: invalid}

- id: count-after-rollback
  title: A rolled-back transaction cannot count
  clauses: [tx.finished, aggregate.count]
  steps:
    - A: begin
    - A: rollback
    - A: {aggregate: [{count: all}], over: {kind: Account, ancestor: [Bank, b]}, refused: invalid}
