# Which queries need a composite index. No index is ever declared for the kind Bare.

- id: equalities-need-no-index
  title: Equalities, with or without an ancestor, need no composite index
  clauses: [index.built-in]
  needs: [required-indexes]
  given: &bare
    - write: [{put: [Box, z, Bare, a], value: {v: 1, w: 1}}, {put: [Box, z, Bare, b], value: {v: 2, w: 1}}]
  then:
    - {query: {kind: Bare, where: [[v, "=", 1], [w, "=", 1]]}, count: 1}
    - {query: {kind: Bare, ancestor: [Box, z], where: [[v, "=", 1], [w, "=", 1]]}, count: 1}
    - {query: {kind: Bare, ancestor: [Box, z]}, count: 2}

- id: one-property-needs-no-index
  title: A range and a sort on one property need no composite index
  clauses: [index.built-in]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, where: [[v, ">", 1], [v, "<", 9]]}, count: 1}
    - {query: {kind: Bare, where: [[v, ">", 0]], order: [-v]}, count: 2}
    - {query: {kind: Bare, order: [-v]}, count: 2}

- id: key-range-needs-no-index
  title: A key range and an ascending key sort beside equalities need no composite index
  clauses: [index.built-in, query.key-filter]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, ancestor: [Box, z], where: [[w, "=", 1], [__key__, ">", {key: [Box, z, Bare, a]}]], order: [__key__]}, count: 1}

- id: one-projected-property-needs-no-index
  title: A projection of one property needs no composite index
  clauses: [index.built-in, query.projection]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, project: [v], order: [v]}, count: 2}

- id: two-sorts-need-an-index
  title: Two sort orders need a composite index
  clauses: [index.composite]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, order: [v, w]}, refused: needs-index}
    - {query: {kind: Bare, order: [v]}, count: 2}

- id: equality-with-other-property-needs-an-index
  title: An equality with a range or a sort on another property needs a composite index
  clauses: [index.composite]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, where: [[w, "=", 1], [v, ">", 1]]}, refused: needs-index}
    - {query: {kind: Bare, where: [[w, "=", 1]], order: [v]}, refused: needs-index}

- id: ancestor-with-range-needs-an-index
  title: An ancestor with a range or a sort on a property needs a composite index
  clauses: [index.composite]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, ancestor: [Box, z], where: [[v, ">", 1]]}, refused: needs-index}
    - {query: {kind: Bare, ancestor: [Box, z], order: [v]}, refused: needs-index}

- id: descending-key-needs-an-index
  title: A descending sort on the key needs a composite index
  clauses: [index.composite, query.key-filter]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, order: [-__key__]}, refused: needs-index}
    - {query: {kind: Bare, order: [__key__]}, count: 2}

- id: wide-projection-needs-an-index
  title: A projection of two properties, or beside a filter on another, needs a composite index
  clauses: [index.composite, query.projection]
  needs: [required-indexes]
  given: *bare
  then:
    - {query: {kind: Bare, project: [v, w]}, refused: needs-index}
    - {query: {kind: Bare, project: [v], where: [[w, "=", 1]]}, refused: needs-index}

- id: empty-kind-needs-an-index
  title: A query needs its composite index even if the kind has no entities
  clauses: [index.composite]
  needs: [required-indexes]
  then:
    - {query: {kind: Bare, order: [w, -v]}, refused: needs-index}

- id: composite-entries-count
  title: The entries of a declared composite index count towards the 20,000
  clauses: [entity.index-entries, index.composite]
  needs: [required-indexes]
  given:
    - {query: {kind: Grid, order: [v, w]}, keys: []}
  then:
    - {put: [Grid, a], value: {v: [{repeat: [$i], times: 150}], w: [{repeat: [$i], times: 150}]}, refused: invalid}
    - {put: [Grid, a], value: {v: [{repeat: [$i], times: 150}], w: 1}}
