# What others see of an open transaction, and what it sees of them.
#
# In the snapshot cases B first changes the entity x and then something else. A reader that saw the old x
# must not see the later change, though it may be refused instead.

- id: uncommitted-writes-unseen
  title: A plain get does not see uncommitted puts and deletes
  clauses: [tx.isolated]
  given: &two-items
    - {put: [Box, z, Item, x], value: {v: 1}}
    - {put: [Box, z, Item, y], value: {v: 1}}
  steps:
    - A: begin
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {delete: [Box, z, Item, y]}
    - A: {put: [Box, z, Item, new], value: {v: 2}}
    - B: {get: [Box, z, Item, x], is: {v: 1}}
    - B: {get_all: [[Box, z, Item, y], [Box, z, Item, new]], is: [{v: 1}, null]}
    - A: rollback

- id: uncommitted-writes-not-queried
  title: A plain query does not see uncommitted puts and deletes
  clauses: [tx.isolated, query.ancestor]
  given: *two-items
  steps:
    - A: begin
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {delete: [Box, z, Item, y]}
    - A: {put: [Box, z, Item, new], value: {v: 2}}
    - B: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]]}, count: 2}
    - B: {query: {kind: Item, where: [[v, "=", 2]]}, keys: []}
    - B: {query: {kind: Item}, keys: [[Box, z, Item, x], [Box, z, Item, y]], any_order: true}
    - A: rollback

- id: commit-publishes-only-its-own
  title: A commit does not publish another transaction's writes
  clauses: [tx.isolated]
  steps:
    - A: begin
    - B: begin
    - A: {put: [Story, a]}
    - B: {put: [Story, b]}
    - B: commit
    - A: rollback
  then:
    - {get_all: [[Story, a], [Story, b]], is: [null, {}]}

- id: rollback-discards-only-its-own
  title: A rollback does not discard another transaction's writes
  clauses: [tx.isolated, tx.atomic]
  steps:
    - A: begin
    - B: begin
    - A: {put: [Story, a]}
    - B: {put: [Story, b]}
    - A: rollback
    - B: commit
  then:
    - {get_all: [[Story, a], [Story, b]], is: [null, {}]}

- id: rollback-keeps-rival-writes
  title: A rollback does not undo what others wrote meanwhile
  clauses: [tx.atomic]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x]}
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {put: [Box, z, Item, new], value: {v: 3}}
    - A: rollback
  then:
    - {get_all: [[Box, z, Item, x], [Box, z, Item, new]], is: $end}
  outcomes:
    - {A: [ok, conflict], $end: [{v: 3}, {v: 3}]}
    - {B: conflict, $end: [{v: 1}, null]}
    - {B: conflict, $end: [{v: 3}, null]}

- id: blind-write-keeps-sibling
  title: A transaction that only writes keeps what others wrote to its group
  clauses: [tx.serializable]
  given: *two-items
  steps:
    - A: begin
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, x], [Box, z, Item, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {$x: 2, $y: 3}
    - {A: conflict, $x: 1, $y: 3}
    - {B: conflict, $x: 2, $y: 1}

- id: blind-write-replaces-index-entries
  title: A transaction that overwrites a rival's value leaves one index entry
  clauses: [query.current, tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - A: commit
  then:
    - {get: [Box, z, Item, x], is: $end}
    - {query: {kind: Item, order: [v]}, values: [$end]}
    - {query: {kind: Item, where: [[v, "=", 3]]}, count: $threes}
  outcomes:
    - {B: [ok, conflict], $end: {v: 2}, $threes: 0}
    - {A: [ok, conflict], $end: {v: 3}, $threes: 1}

- id: repeatable-get
  title: A transaction gets the same value twice
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $first}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {get: [Box, z, Item, x], is: $first}
    - A: rollback
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: repeatable-absence
  title: An entity that a transaction found absent stays absent for it
  clauses: [tx.snapshot]
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: $first}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {get: [Box, z, Item, x], is: $first}
    - A: rollback
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: snapshot-hides-later-puts
  title: A snapshot hides later puts to an entity not yet read
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - A: {get: [Box, z, Item, y], is: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: {v: 1}}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-hides-later-delete
  title: A snapshot keeps an entity that is deleted later
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {delete: [Box, z, Item, y]}
    - A: {get: [Box, z, Item, y], is: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: {v: 1}}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-hides-later-create
  title: A snapshot hides an entity that is created later
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, new], value: {v: 2}}
    - B: {put: [Box, z, Item, new], value: {v: 3}}
    - A: {get: [Box, z, Item, new], is: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: null}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-hides-recreation
  title: A snapshot hides an entity's deletion and return
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {delete: [Box, z, Item, y]}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - A: {get_all: [[Box, z, Item, y], [Box, z, Item, new]], is: [$later, null]}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: {v: 1}}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-query-keeps-deleted
  title: A query in a snapshot keeps results that are deleted later
  clauses: [tx.snapshot, tx.query]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {delete: [Box, z, Item, y]}
    - A: {query: {kind: Item, ancestor: [Box, z]}, count: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: 2}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-query-hides-created
  title: A query in a snapshot hides results that are created later
  clauses: [tx.snapshot, tx.query]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, new], value: {v: 2}}
    - A: {query: {kind: Item, ancestor: [Box, z], keys_only: true}, count: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: 2}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-query-uses-old-index
  title: A filter in a snapshot sees the old values
  clauses: [tx.snapshot, tx.query]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - A: {query: {kind: Item, ancestor: [Box, z], where: [[v, "=", 1]]}, values: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: [{v: 1}, {v: 1}]}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-query-sorts-old-values
  title: A sort in a snapshot uses the old values
  clauses: [tx.snapshot, tx.query]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 9}}
    - B: {put: [Box, z, Item, new], value: {v: 7}}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [-v]}, values: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: [{v: 1}, {v: 1}]}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-spans-groups
  title: A snapshot hides later writes to a group not yet read
  clauses: [tx.snapshot, tx.cross-group]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Story, a], value: {v: 2}}
    - A: {get: [Story, a], is: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: null}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-global-query
  title: A query without an ancestor sees the snapshot too
  clauses: [tx.snapshot, tx.any-query]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Item, new], value: {v: 2}}
    - A: {query: {kind: Item}, count: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: 2}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-when-read-only
  title: A read-only transaction has a snapshot too
  clauses: [tx.snapshot, tx.read-only]
  given: *two-items
  steps:
    - A: {begin: read-only}
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - A: {get: [Box, z, Item, y], is: $later}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $x: 1, $later: {v: 1}}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-spans-pages
  title: Every page of a query comes from the same snapshot
  clauses: [tx.snapshot, tx.query, query.cursor]
  given: *two-items
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], limit: 1}, values: [{v: $x}], cursor: $next}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - A: {query: {kind: Item, ancestor: [Box, z], order: [__key__], start: $next}, values: [{v: $y}]}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $y: 1}
    - {B: [ok, conflict], $x: 2}
    - {A: conflict}

- id: snapshot-starts-with-query
  title: A query fixes the snapshot for later gets
  clauses: [tx.snapshot, tx.query]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - A: {query: {kind: Item, ancestor: [Box, z]}, values: [$first]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - A: {get: [Box, z, Item, x], is: $first}
    - A: rollback
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: snapshot-at-begin-or-first-read
  title: A transaction that read an old value cannot commit on it
  clauses: [tx.snapshot, tx.serializable]
  given:
    - {put: [Box, z, Item, x], value: {v: 1}}
  steps:
    - A: begin
    - B: {put: [Box, z, Item, x], value: {v: 100}}
    - A: {get: [Box, z, Item, x], is: {v: $read}}
    - A: {put: [Box, z, Item, x], value: {v: $read+1}}
    - A: commit
  then:
    - {get: [Box, z, Item, x], is: {v: $end}}
  outcomes:
    - {$end: 101}
    - {A: [ok, conflict], $end: 100}
    - {B: conflict, $end: 2}

- id: two-snapshots-at-once
  title: Each open transaction keeps its own snapshot
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x]}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - C: begin
    - C: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 3}}
    - B: {put: [Box, z, Item, y], value: {v: 3}}
    - A: rollback
    - C: {get: [Box, z, Item, y], is: {v: $y}}
    - C: {get: [Box, z, Item, x], is: {v: $x}}
    - C: rollback
  outcomes:
    - {A: [ok, conflict], B: [ok, conflict], $y: 1}
    - {A: [ok, conflict], B: [ok, conflict], $x: 3}
    - {A: [ok, conflict], B: [ok, conflict], C: conflict}

- id: older-snapshot-outlives-newer
  title: A snapshot survives the end of a newer transaction
  clauses: [tx.snapshot]
  given: *two-items
  steps:
    - A: begin
    - A: {get: [Box, z, Item, x], is: {v: $x}}
    - B: {put: [Box, z, Item, x], value: {v: 2}}
    - B: {put: [Box, z, Item, y], value: {v: 2}}
    - C: begin
    - C: {get: [Box, z, Item, y]}
    - C: rollback
    - A: {get: [Box, z, Item, y], is: {v: $y}}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], C: [ok, conflict], $y: 1}
    - {B: [ok, conflict], C: [ok, conflict], $x: 2}
    - {A: conflict, B: [ok, conflict], C: [ok, conflict]}
