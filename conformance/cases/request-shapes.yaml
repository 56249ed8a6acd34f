# The ways in which clients send one and the same step. A case that watches a shape's clause runs in
# that shape, and the runner repeats in it the other cases to which it makes a difference.

- id: shape-begin-by-read
  title: A transaction may begin with its first read
  clauses: [request.begin-by-read]
  needs: [v1]
  watches: true
  given:
    - {put: [Account, ana], value: {balance: 1}}
  steps:
    - A: begin
    - A: {get: [Account, ana], is: {balance: 1}}
    - A: {put: [Account, ana], value: {balance: 2}}
    - A: commit
    - A: begin
    - A: {get: [Account, ana], is: {balance: 2}}
    - A: {put: [Account, ana], value: {balance: 3}}
    - A: commit
    - A: begin
    - A: {get: [Account, bo], is: null}
    - A: {put: [Account, ana], value: {balance: 0}}
    - A: rollback
  then:
    - {get: [Account, ana], is: {balance: 3}}

- id: shape-single-use
  title: A transaction that only writes may be one commit, which is all or nothing
  clauses: [request.single-use, tx.atomic, write.insert]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale, Page, taken], value: {n: 0}}
  steps:
    - A: begin
    - A: {put: [Story, tale, Page, first], value: {n: 1}}
    - A: {put: [Story, tale, Page, first], value: {n: 2}}
    - A: {put: [Story, tale, Note], value: {n: 3}}
    - A: commit
    - B: begin
    - B: {put: [Story, tale, Page, before], value: {n: 4}}
    - B: {insert: [Story, tale, Page, taken], value: {n: 5}}
    - B: {put: [Story, tale, Page, after], value: {n: 6}}
    - B: commit
  then:
    - get_all:
        - [Story, tale, Page, first]
        - [Story, tale, Page, before]
        - [Story, tale, Page, taken]
        - [Story, tale, Page, after]
      is: [{n: 2}, null, {n: 0}, null]
  outcomes:
    - {B: exists}

- id: shape-retry
  title: A retry reads afresh, and keeps nothing of the attempt before it
  clauses: [request.retry]
  needs: [v1]
  watches: true
  given:
    - {put: [Counter, hits], value: {n: 1}}
  steps:
    - A: begin
    - A: {get: [Counter, hits], is: {n: 1}}
    - A: {put: [Counter, hits, Log, first], value: {}}
    - A: rollback
    - B: {put: [Counter, hits], value: {n: 2}}
    - A: begin
    - A: {get: [Counter, hits], is: {n: 2}}
    - A: {put: [Counter, hits], value: {n: 3}}
    - A: commit
  then:
    - {get_all: [[Counter, hits], [Counter, hits, Log, first]], is: [{n: 3}, null]}

- id: shape-default-options
  title: Transactions without options can write and lose no update, and a sort without a direction ascends
  clauses: [request.default-options, tx.serializable]
  needs: [v1]
  watches: true
  steps:
    - A: begin
    - A: {put: [Counter, hits], value: {n: 0}}
    - A: commit
    - B: begin
    - B: {get: [Counter, hits], is: {n: 0}}
    - B: {put: [Counter, hits], value: {n: 1}}
    - B: commit
    - C: begin
    - D: begin
    - C: {get: [Counter, hits], is: {n: $c}}
    - D: {get: [Counter, hits], is: {n: $d}}
    - C: {put: [Counter, hits], value: {n: $c+1}}
    - D: {put: [Counter, hits], value: {n: $d+1}}
    - C: commit
    - D: commit
  then:
    - {get: [Counter, hits], is: {n: $total}}
    - {put: [Counter, misses], value: {n: 0}}
    - {query: {kind: Counter, order: [n]}, keys: [[Counter, misses], [Counter, hits]]}
  outcomes:
    - {C: ok, D: conflict, $total: 2}
    - {C: conflict, D: ok, $total: 2}
    - {C: ok, D: ok, $total: 3}

- id: shape-default-project
  title: A key may leave out its project, and a key value without a namespace does not take its entity's
  clauses: [request.default-project, reply.keys, reply.entities]
  needs: [v1]
  watches: true
  given:
    - put: [Story, tale]
      value:
        next: &sequel {key: [Story, sequel]}
        others: [*sequel, {key: [{namespace: blue}, Story, sequel]}]
        box: {entity: {next: *sequel}, key: [Box, top]}
    - {put: [Story, tale, Page], value: {next: *sequel}, id: $x}
    - {put: [{namespace: blue}, Story, tale], value: {next: *sequel}}
    - {allocate: [[Story]], ids: [$y]}
    - {put: [Story, gone]}
    - {delete: [Story, gone]}
  then:
    - {get_all: [[Story, tale], [Story, gone], [{namespace: blue}, Story, tale]], is: [$one, null, $other]}
    - {query: {kind: Page, ancestor: [Story, tale]}, keys: [[Story, tale, Page, $x]]}
    - {query: {kind: Story, where: [[next, "=", *sequel]]}, keys: [[Story, tale]]}

- id: shape-reserve-ahead
  title: IDs that would have come next are passed over once they are reserved
  clauses: [request.reserve]
  needs: [v1]
  watches: true
  steps:
    - A: {allocate: [[Story], [Story]]}
    - A: {put: [Story]}
    - A: {insert: [Story, tale, Page]}
    - A: begin
    - A: {put: [Story, tale, Page]}
    - A: commit

- id: shape-tags
  title: Each of the eight methods takes a request with a tag
  clauses: [request.tags]
  needs: [v1]
  watches: true
  steps:
    - A: {allocate: [[Story]]}
    - A: {reserve: [[Story, 7]]}
    - A: {put: [Story, 7], value: {}}
    - A: {query: {kind: Story}, count: 1}
    - A: {aggregate: [{count: all, as: n}], over: {kind: Story}, is: {n: 1}}
    - A: begin
    - A: {get: [Story, 7], is: {}}
    - A: rollback

- id: commit-is-transactional-by-default
  title: A commit that gives no mode is transactional
  clauses: [request.default-options]
  then:
    - v1: commit
      body:
        singleUseTransaction: {readWrite: {}}
        mutations:
          - upsert: {key: &tale {path: [{kind: Story, name: tale}]}, properties: {n: {integerValue: "1"}}}
          - upsert: {key: *tale, properties: {n: {integerValue: "2"}}}
    - {get: [Story, tale], is: {n: 2}}

- id: unspecified-strategy-keeps-the-stored-entity
  title: A conflict with the strategy unspecified keeps the stored entity
  clauses: [version.resolution]
  needs: [versions]
  given:
    - {put: [Story, tale], value: {n: 1}}
    - {put: [Story, tale], value: {n: 2}}
  then:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations: [{delete: *tale, baseVersion: "1", conflictResolutionStrategy: STRATEGY_UNSPECIFIED}]
    - {get: [Story, tale], is: {n: 2}}

- id: commit-assigns-ids
  title: A transaction's commit returns the key that it assigned to each new entity
  clauses: [reply.new-keys, reply.entities]
  needs: [v1]
  steps:
    - A: begin
    - A: {put: [Story, tale, Page], value: {n: 1}}
    - A: {put: [Story, tale, Page, named], value: {n: 2}}
    - A: {delete: [Story, tale, Page, absent]}
    - A: {insert: [Story, tale, Page], value: {n: 3}}
    - A: {put: [Story, tale, Note], value: {n: 4}}
    - A: commit
  then:
    - query: {kind: Page, ancestor: [Story, tale]}
      values: [{n: 1}, {n: 2}, {n: 3}]
      any_order: true
    - {query: {kind: Note, ancestor: [Story, tale]}, values: [{n: 4}]}

- id: other-json-spellings
  title: In JSON, an integer may be a number, null may be null, and bytes may be in URL-safe Base64
  clauses: [value.types, reply.entities]
  given:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert:
              key: {path: [{kind: Story, id: 7}]}
              properties:
                stars: {integerValue: 5}
                ratio: {doubleValue: 2}
                author: {nullValue: null}
                cover: {blobValue: "-_8="}
                at: {timestampValue: "2009-08-01T09:30:00-03:00"}
  then:
    - get: [Story, 7]
      is: {stars: 5, ratio: 2.0, author: null, cover: {bytes: fbff}, at: {time: "2009-08-01T12:30:00Z"}}

- id: composite-of-one-filter
  title: A composite filter may hold a single filter, as the Python and Node clients send it
  clauses: [request.well-formed]
  needs: [v1]
  given:
    - {put: [Story, a], value: {stars: 1}}
    - {put: [Story, b], value: {stars: 2}}
  then:
    - {query: {kind: Story, where: [{and: [[stars, "=", 2]]}]}, keys: [[Story, b]]}
    - {query: {kind: Story, where: [{and: [{and: [[stars, "<", 2]]}]}]}, keys: [[Story, a]]}
