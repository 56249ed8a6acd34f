# Entity versions, and writes that depend on one.

- id: version-grows-with-changes
  title: A version is positive, and grows with each change
  clauses: [version.grows]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{version: $first}]}
    - {put: [Story, a], value: {v: 2}, results: [{version: $second}]}
    - {put: [Story, a], value: {v: 1}, results: [{version: $third}]}
    - {ascending: [0, $first, $second, $third]}

- id: version-is-read-back
  title: A get gives each entity the version of its last change
  clauses: [version.grows]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $a}]}
    - {put: [Story, a, Page, b], value: {v: 1}}
    - {put: [Story, a, Page, b], value: {v: 2}, results: [{version: $b}]}
  then:
    - {get_all: [[Story, a, Page, b], [Story, a]], results: [{version: $b}, {version: $a}]}

- id: version-in-query-results
  title: A query gives each whole entity the version of its last change
  clauses: [version.grows]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $a}]}
    - {put: [Story, a, Story, b], value: {v: 1}}
    - {put: [Story, a, Story, b], value: {v: 2}, results: [{version: $b}]}
  then:
    - {query: {kind: Story, ancestor: [Story, a], order: [__key__]}, results: [{version: $a}, {version: $b}]}

- id: version-grows-across-a-delete
  title: An entity that is deleted and written again has a higher version than before
  clauses: [version.grows]
  then:
    - {put: [Story, a], value: {v: 1}}
    - {put: [Story, a], value: {v: 2}, results: [{version: $old}]}
    - {delete: [Story, a], results: [{version: $deleted}]}
    - {put: [Story, a], value: {v: 2}, results: [{version: $new}]}
    - {ascending: [$old, $deleted, $new]}

- id: version-of-an-empty-delete
  title: Deleting nothing gives a version between those of past and future entities
  clauses: [version.grows]
  given:
    - {put: [Story, a], results: [{version: $old}]}
    - {delete: [Story, a]}
  then:
    - {delete: [Story, a], results: [{version: $absent}]}
    - {put: [Story, a], results: [{version: $new}]}
    - {ascending: [$old, $absent, $new]}

- id: version-from-a-transaction
  title: A commit gives the new version of each entity that it wrote
  clauses: [version.grows]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $old}]}
  steps:
    - A: begin
    - A: {get: [Story, a], results: [{version: $old}]}
    - A: {put: [Story, a], value: {v: 2}}
    - A: {put: [Story, a, Page, b]}
    - A: {commit: null, results: [{version: $a}, {version: $b}]}
  then:
    - {ascending: [$old, $a]}
    - {get_all: [[Story, a], [Story, a, Page, b]], results: [{version: $a}, {version: $b}]}

- id: version-sees-type-and-index-changes
  title: Changing only a value's type, or whether it is indexed, is a change
  clauses: [version.grows]
  then:
    - {put: [Story, a], value: {v: 1}, results: [{version: $integer}]}
    - {put: [Story, a], value: {v: 1.0}, results: [{version: $float}]}
    - {put: [Story, a], value: {v: {unindexed: 1.0}}, results: [{version: $unindexed}]}
    - {ascending: [$integer, $float, $unindexed]}

- id: same-put-keeps-version
  title: A put that changes nothing keeps the version
  clauses: [version.unchanged]
  then:
    - {put: [Story, a], value: {tags: [a, b]}, results: [{version: $v}]}
    - {put: [Story, a], value: {tags: [a, b]}, results: [{version: $v}]}
    - {get: [Story, a], results: [{version: $v}]}

- id: same-put-in-transaction-keeps-version
  title: In a transaction, only the entities that change get a new version
  clauses: [version.unchanged]
  given:
    - {write: [{put: [Story, a], value: {v: 1}}, {put: [Story, a, Page, b]}], results: [{version: $a}, {version: $old}]}
  steps:
    - A: begin
    - A: {write: [{put: [Story, a], value: {v: 1}}, {put: [Story, a, Page, b], value: {v: 2}}]}
    - A: {commit: null, results: [{version: $a}, {version: $new}]}
  then:
    - {ascending: [$old, $new]}

- id: rollback-keeps-version
  title: A write that is rolled back keeps the version
  clauses: [version.unchanged]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $v}]}
  steps:
    - A: begin
    - A: {put: [Story, a], value: {v: 2}}
    - A: rollback
  then:
    - {get: [Story, a], results: [{version: $v}]}

- id: current-base-version-applies
  title: A put that is based on the current version is applied
  clauses: [version.base]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $old, conflicted: false}]}
  then:
    - {put: [Story, a], value: {v: 2}, base_version: $old, results: [{version: $new, conflicted: false}]}
    - {get: [Story, a], is: {v: 2}, results: [{version: $new}]}

- id: stale-base-version-conflicts
  title: A put that is based on an older version is marked, and not applied
  clauses: [version.base]
  given: &changed
    - {put: [Story, a], value: {v: 1}, results: [{version: $old}]}
    - {put: [Story, a], value: {v: 2}, results: [{version: $new}]}
  then:
    - {put: [Story, a], value: {v: 3}, base_version: $old, results: [{version: $new, conflicted: true}]}
    - {get: [Story, a], is: {v: 2}}

- id: base-version-guards-an-update
  title: An update is applied only on the current version
  clauses: [version.base]
  given: *changed
  then:
    - {update: [Story, a], value: {v: 3}, base_version: $old, results: [{conflicted: true}]}
    - {get: [Story, a], is: {v: 2}}
    - {update: [Story, a], value: {v: 4}, base_version: $new, results: [{conflicted: false}]}
    - {get: [Story, a], is: {v: 4}}

- id: base-version-guards-a-delete
  title: A delete is applied only on the current version
  clauses: [version.base]
  given: *changed
  then:
    - {delete: [Story, a], base_version: $old, results: [{conflicted: true}]}
    - {get: [Story, a], is: {v: 2}}
    - {delete: [Story, a], base_version: $new, results: [{conflicted: false}]}
    - {get: [Story, a], is: null}

- id: base-version-of-a-deleted-entity
  title: A put that is based on a deleted entity does not bring it back
  clauses: [version.base]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $old}]}
    - {delete: [Story, a]}
  then:
    - {put: [Story, a], value: {v: 2}, base_version: $old, results: [{conflicted: true}]}
    - {get: [Story, a], is: null}

- id: base-version-after-same-put
  title: A put that changed nothing does not make a base version stale
  clauses: [version.base, version.unchanged]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $first}]}
    - {put: [Story, a], value: {v: 1}}
  then:
    - {put: [Story, a], value: {v: 2}, base_version: $first, results: [{conflicted: false}]}
    - {get: [Story, a], is: {v: 2}}

- id: base-version-ignores-siblings
  title: A write elsewhere in the entity group does not make a base version stale
  clauses: [version.base]
  given:
    - {put: [Story, a], value: {v: 1}, results: [{version: $first}]}
    - {put: [Story, a, Page, b]}
  then:
    - {put: [Story, a], value: {v: 2}, base_version: $first, results: [{conflicted: false}]}
    - {get: [Story, a], is: {v: 2}}

- id: conflict-spares-the-rest-of-a-batch
  title: A mutation that conflicts does not stop the others in its batch
  clauses: [version.base]
  given: *changed
  then:
    - write: [{put: [Story, b]}, {put: [Story, a], value: {v: 3}, base_version: $old}, {put: [Story, c]}]
      results: [{conflicted: false}, {conflicted: true}, {conflicted: false}]
    - {get_all: [[Story, b], [Story, a], [Story, c]], is: [{}, {v: 2}, {}]}

- id: base-version-in-a-transaction
  title: A transaction commits without its mutation that conflicts
  clauses: [version.base]
  given: *changed
  steps:
    - A: begin
    - A: {write: [{put: [Story, a], value: {v: 3}, base_version: $old}, {put: [Story, a, Page, b]}]}
    - A: {commit: null, results: [{conflicted: true}, {conflicted: false}]}
  then:
    - {get_all: [[Story, a], [Story, a, Page, b]], is: [{v: 2}, {}]}

- id: stale-mutation-still-counts-once
  title: A batch cannot write one entity twice, even if one of the writes would conflict
  clauses: [version.base, write.once]
  given: *changed
  then:
    - {write: [{put: [Story, a], value: {v: 3}, base_version: $old}, {put: [Story, a], value: {v: 4}}], refused: invalid}

- id: conflict-keeps-the-stored-entity
  title: A mutation can ask by name for the stored entity to win a conflict
  clauses: [version.resolution]
  given: *changed
  then:
    - {put: [Story, a], value: {v: 3}, base_version: $old, on_conflict: keep, results: [{conflicted: true}]}
    - {get: [Story, a], is: {v: 2}}

- id: conflict-fails-the-request
  title: A mutation can ask for its conflict to fail the request
  clauses: [version.resolution]
  given: *changed
  then:
    - {put: [Story, a], value: {v: 3}, base_version: $old, on_conflict: fail, refused: &fails [precondition, conflict, invalid]}
    - {update: [Story, a], value: {v: 3}, base_version: $old, on_conflict: fail, refused: *fails}
    - {delete: [Story, a], base_version: $old, on_conflict: fail, refused: *fails}
    - {get: [Story, a], is: {v: 2}}
    - {put: [Story, a], value: {v: 4}, base_version: $new, on_conflict: fail, results: [{conflicted: false}]}
    - {get: [Story, a], is: {v: 4}}

- id: conflict-fails-the-transaction
  title: A conflict that fails a commit leaves all of its transaction unapplied
  clauses: [version.resolution, tx.atomic]
  given: *changed
  steps:
    - A: begin
    - A: {write: [{put: [Story, a, Page, b]}, {put: [Story, a], value: {v: 3}, base_version: $old, on_conflict: fail}]}
    - A: commit
  then:
    - {get_all: [[Story, a], [Story, a, Page, b]], is: [{v: 2}, null]}
  outcomes:
    - {A: [precondition, conflict, invalid]}

- id: resolution-without-base-refused
  title: A mutation without a base cannot say how to resolve a conflict
  clauses: [version.resolution]
  then:
    - {put: [Story, a], on_conflict: fail, refused: invalid}
    - {put: [Story, a], on_conflict: keep, refused: invalid}
