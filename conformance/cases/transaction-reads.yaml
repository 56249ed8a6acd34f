# Every kind of read inside a transaction: it sees the snapshot, not the transaction's own writes, and keeps
# the transaction's limits. The snapshot cases have the shape that isolation.yaml explains.

- id: own-writes-not-projected
  title: A transaction's projections and keys-only queries do not see its writes
  clauses: [tx.own-writes, tx.query, query.projection]
  given: &two
    - write: [{put: [Box, z, Item, x], value: {v: 1}}, {put: [Box, z, Item, y], value: {v: 2}}]
  steps:
    - A: begin
    - A: {write: &changes [{put: [Box, z, Item, x], value: {v: 3}}, {delete: [Box, z, Item, y]}, {put: [Box, z, Item, w], value: {v: 4}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v], order: [v]}, values: [{v: 1}, {v: 2}]}
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true, order: [__key__]}, keys: &both [[Box, z, Item, x], [Box, z, Item, y]]}
    - A: commit
  then:
    - {query: {kind: Item, ancestor: [Box, z], project: [v], order: [v]}, values: [{v: 3}, {v: 4}]}

- id: own-writes-not-in-kindless-query
  title: A transaction's query without a kind does not see its writes
  clauses: [tx.own-writes, tx.query, query.kindless]
  given: *two
  steps:
    - A: begin
    - A: {write: *changes}
    - A: {query: {ancestor: [Box, z], order: [__key__]}, keys: *both}
    - A: rollback

- id: query-options-in-transaction
  title: In a transaction, a query keeps its projection, distinct properties, offset and limit
  clauses: [tx.query, query.distinct]
  given:
    - write: [{repeat: [{put: [Box, z, Item, $i], value: {v: $i, w: 0}}, {put: [Box, z, Item, a$i], value: {v: $i}}], times: 4}]
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v], distinct_on: [v], order: [v], offset: 1, limit: 2}, values: [{v: 2}, {v: 3}]}
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true, limit: 1}, values: [{}]}
    - A: commit

- id: cursor-crosses-transactions
  title: A cursor can be carried into a transaction and out of it
  clauses: [tx.query, query.cursor]
  given:
    - write: [{repeat: [{put: [Box, z, Item, $i]}], times: 3}]
    - {query: {kind: Item, ancestor: [Box, z], order: [__key__], limit: 1}, count: 1, cursor: $a}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], start: $a, limit: 1}, keys: [[Box, z, Item, 2]], cursor: $b}
    - A: commit
  then:
    - {query: {kind: Item, ancestor: [Box, z], order: [__key__], start: $b}, keys: [[Box, z, Item, 3]]}

- id: long-query-in-transaction
  title: A transaction's query returns hundreds of results
  clauses: [tx.query]
  given:
    - write: [{repeat: [{put: [Box, z, Item, $i]}], times: 350}]
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__]}, keys: [{repeat: [[Box, z, Item, $i]], times: 350}]}
    - A: commit

- id: transaction-query-in-namespace
  title: A transaction's query stays in its namespace
  clauses: [tx.query, namespace.separate]
  given:
    - write: [{put: [Box, z, Item, x]}, {put: [&blue {namespace: blue}, Box, z, Item, y]}]
  steps:
    - A: begin
    - A: {query: {kind: Item, namespace: blue, ancestor: [*blue, Box, z]}, keys: [[*blue, Box, z, Item, y]]}
    - A: commit

- id: every-query-needs-an-ancestor
  title: A keys-only query or a projection without an ancestor is refused in a transaction
  clauses: [tx.ancestor-query, query.projection]
  given: *two
  steps:
    - A: begin
    - A: {query: {kind: Item, keys_only: true}, refused: invalid}
    - B: begin
    - B: {query: {kind: Item, project: [v]}, refused: invalid}

- id: read-only-query-needs-an-ancestor
  title: A read-only transaction's query needs an ancestor too
  clauses: [tx.ancestor-query, tx.read-only]
  given: *two
  steps:
    - A: {begin: read-only}
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - A: {query: {kind: Item}, refused: invalid}

- id: read-only-keeps-group-limit
  title: A read-only transaction cannot read 26 groups
  clauses: [tx.25-groups, tx.read-only]
  steps:
    - A: {begin: read-only}
    - A: {get_all: [{repeat: [[Story, $i]], times: 26}]}
    - A: commit
  outcomes:
    - {A: invalid}

- id: read-only-can-query
  title: A read-only transaction can query, and then commit
  clauses: [tx.read-only, tx.query]
  given: *two
  steps:
    - A: {begin: read-only}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__]}, keys: *both}
    - A: commit

- id: query-after-commit
  title: A committed transaction cannot query
  clauses: [tx.finished, tx.query]
  given: *two
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - A: {put: [Box, z]}
    - A: commit
    - A: {query: {kind: Item, ancestor: [Box, z]}, refused: invalid}

- id: query-after-rollback
  title: A rolled-back transaction cannot query
  clauses: [tx.finished, tx.query]
  given: *two
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - A: rollback
    - A: {query: {kind: Item, ancestor: [Box, z]}, refused: invalid}

- id: plain-queries-do-not-conflict
  title: Plain queries cause no conflict
  clauses: [tx.independent, query.ancestor]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - A: {put: [Box, z, Note, a]}
    - A: commit
  then:
    - {get: [Box, z, Note, a], is: {}}

- id: own-query-does-not-conflict
  title: A transaction can change and add results of its own query
  clauses: [tx.independent, tx.query]
  given: *two
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: 2}
    - A: {write: *changes}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, x], [Box, z, Item, y], [Box, z, Item, w]], is: [{v: 3}, null, {v: 4}]}

- id: read-only-holds-up-no-put
  title: A read-only transaction neither holds up a put nor fails because of it
  clauses: [tx.read-only-free]
  given: *two
  steps:
    - A: {begin: read-only}
    - A: {get: [Box, z, Item, x], is: {v: $old}}
    - B: {put: [Box, z, Item, x], value: {v: $old+2}}
    - B: {get: [Box, z, Item, x], is: {v: $new}}
    - A: {get_all: [[Box, z, Item, x], [Box, z, Item, $new]], is: [{v: 1}, null]}  # $new makes A wait for B
    - A: rollback

- id: read-only-query-holds-up-no-commit
  title: A read-only transaction's query neither holds up a commit nor sees it
  clauses: [tx.read-only-free, tx.query]
  given: *two
  steps:
    - A: {begin: read-only}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__]}, count: $old}
    - B: begin
    - B: {write: [{put: [Box, z, Item, w], value: {v: $old+1}}, {delete: [Box, z, Item, y]}]}
    - B: commit
    - B: {begin: read-only}
    - B: {get: [Box, z, Item, w], is: {v: $new}}
    - B: rollback
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", $new]]}, keys: []}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__]}, keys: *both}
    - A: rollback

- id: read-only-across-changed-groups
  title: A read-only transaction reads on across groups that have all changed
  clauses: [tx.read-only-free, tx.conflict-by-data]
  given:
    - write: [{put: [Account, ana], value: {v: 10}}, {put: [Account, bo], value: {v: 20}}]
  steps:
    - A: {begin: read-only}
    - A: {get: [Account, ana], is: {v: $old}}
    - B: {write: [{put: [Account, ana], value: {v: $old-5}}, {put: [Account, bo], value: {v: 25}}]}
    - A: {get: [Account, bo], is: {v: 20}}
    - A: rollback

- id: snapshot-projection
  title: A projection in a snapshot gives the old values
  clauses: [tx.snapshot, tx.query, query.projection]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v], order: [v]}, values: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: [{v: 1}, {v: 2}]}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-distinct
  title: A distinct query in a snapshot gives the old values
  clauses: [tx.snapshot, tx.query, query.distinct]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], project: [v], distinct_on: [v], order: [v]}, values: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: [{v: 1}, {v: 2}]}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-offset-and-limit
  title: An offset and a limit in a snapshot count the old results
  clauses: [tx.snapshot, tx.query, query.limit]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], offset: 1, limit: 1}, keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: [[Box, z, Item, y]]}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-key-range
  title: A key range in a snapshot holds the old keys
  clauses: [tx.snapshot, tx.query, query.key-filter]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[__key__, ">", {key: [Box, z, Item, m]}]], order: [__key__]}, keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: *both}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-kindless
  title: A query without a kind sees the snapshot
  clauses: [tx.snapshot, tx.query, query.kindless]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {ancestor: [Box, z], order: [__key__]}, keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: *both}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-disjunction
  title: Every value of an IN is sought in the snapshot
  clauses: [tx.snapshot, tx.query, query.disjunctions]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, in, [1, 2, 5]]], order: [__key__]}, keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: *both}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-read-only-query
  title: A read-only transaction's query sees its snapshot
  clauses: [tx.snapshot, tx.query, tx.read-only]
  given: *two
  steps:
    - A: {begin: read-only}
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__]}, keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: *both}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}

- id: snapshot-gql
  title: A GQL query sees the snapshot
  clauses: [tx.snapshot, tx.query, gql.query]
  given: *two
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {write: [{delete: [Box, z, Item, y]}, {put: [Box, z, Item, m], value: {v: 4}}, {put: [Box, z, Item, w], value: {v: 5}}]}
    - A: {gql: "SELECT * FROM Item WHERE __key__ HAS ANCESTOR KEY(Box, 'z') ORDER BY __key__", keys: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: *both}
    - {B: [ok, conflict], $x: 3}
    - {A: conflict}
