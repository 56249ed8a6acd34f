# Limits on calls and on single values.

- id: get-of-1000-keys
  title: One get can take 1,000 keys
  clauses: [entity.read-limit]
  given:
    - write: [{put: [Item, a1]}, {put: [Item, last]}]
  then:
    - get_all: [[Item, a1], {repeat: [[Item, $i]], times: 998}, [Item, last]]
      is: [{}, {repeat: [null], times: 998}, {}]

- id: get-of-1001-keys
  title: A get of 1,001 keys is refused
  clauses: [entity.read-limit]
  why: >-
    The limits page gives this limit for the hosted service. Google's local implementations do not count the keys.
  then:
    - {get_all: [{repeat: [[Item, $i]], times: 1001}], refused: invalid}

- id: get-of-large-entities
  title: One get returns several large entities whole
  clauses: [entity.read, entity.size]
  given:
    - {repeat: [{put: [Item, $i], value: {v: &large {unindexed: {repeat: x, times: 900000}}, w: $i}}], times: 3}
  then:
    - {get_all: [{repeat: [[Item, $i]], times: 3}], is: [{repeat: [{v: *large, w: $i}], times: 3}]}

- id: batch-of-501-writes
  title: One batch can hold more than 500 writes
  clauses: [write.many]
  disputed: over-500-writes
  given:
    - write: [{repeat: [{put: [Item, $i]}], times: 501}]
  then:
    - {get_all: [{repeat: [[Item, $i]], times: 501}], is: [{repeat: [{}], times: 501}]}

- id: transaction-of-501-writes
  title: One transaction can hold more than 500 writes
  clauses: [write.many]
  disputed: over-500-writes
  steps:
    - A: begin
    - A: {write: [{repeat: [{put: [Box, z, Item, $i]}], times: 501}]}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, 1], [Box, z, Item, 501]], is: [{}, {}]}

- id: unindexed-bytes-of-a-million
  title: An unindexed byte string may take 1,000,000 bytes
  clauses: [value.unindexed-size]
  given:
    - {put: [Item, a], value: &million {v: {unindexed: {bytes: {repeat: ff, times: 1000000}}}}}
  then:
    - {get: [Item, a], is: *million}

- id: unindexed-text-over-a-million
  title: Unindexed text may take a little more than 1,000,000 bytes
  clauses: [value.unindexed-size]
  disputed: unindexed-size
  then:
    - {put: [Item, a], value: {v: {unindexed: {repeat: x, times: 1000001}}}}

- id: unindexed-text-over-limit
  title: Unindexed text cannot take more than 1,048,487 bytes
  clauses: [value.unindexed-size]
  then:
    - {put: [Item, a], value: {v: {unindexed: {repeat: é, times: 524244}}}, refused: invalid}
    - {get: [Item, a], is: null}

- id: point-out-of-range
  title: A latitude beyond 90 or a longitude beyond 180 is refused
  clauses: [value.point]
  then:
    - {put: [Item, a], value: {v: {geo: [90.5, 0.0]}}, refused: invalid}
    - {put: [Item, a], value: {v: {geo: [-90.5, 0.0]}}, refused: invalid}
    - {put: [Item, a], value: {v: {geo: [0.0, 180.5]}}, refused: invalid}
    - {put: [Item, a], value: {v: [{geo: [0.0, -180.5]}]}, refused: invalid}
    - {put: [Item, a], value: {v: {geo: [-90.0, 180.0]}}}

- id: key-value-name-too-long
  title: A key used as a value cannot have a name or a kind over 1,500 bytes
  clauses: [name.max-1500, value.reference]
  then:
    - {put: [Item, a], value: {v: {key: [Story, {repeat: x, times: 2000}]}}, refused: invalid}
    - {put: [Item, a], value: {v: {key: [{repeat: K, times: 1501}, a]}}, refused: invalid}
    - {put: [Item, a], value: {v: {unindexed: {key: [Story, {repeat: x, times: 1500}]}}}}

- id: key-value-name-empty
  title: A key used as a value cannot have an empty name
  clauses: [name.not-empty, name.any-start]  # the older editions have no source for this
  then:
    - {put: [Item, a], value: {v: {key: [Story, ""]}}, refused: invalid}
    - {put: [Item, a], value: {v: {key: [Story, a]}}}

- id: key-value-may-be-reserved
  title: A key used as a value may be reserved
  clauses: [kind.reserved, value.reference]
  given:
    - {put: [Item, a], value: &reserved {v: {key: [__kind__, __Story__]}}}
  then:
    - {get: [Item, a], is: *reserved}

- id: filter-value-too-long
  title: A filter cannot compare with more than 1,500 bytes
  clauses: [query.filter-value]
  given:
    - write: [{put: [Item, a], value: {v: {repeat: x, times: 1500}}}, {put: [Item, b], value: {v: {repeat: x, times: 1499, suffix: z}}}]
  then:
    - {query: {kind: Item, where: [[v, "=", {repeat: x, times: 1500}]]}, keys: [[Item, a]]}
    - {query: {kind: Item, where: [[v, "=", {repeat: x, times: 1501}]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, ">", {bytes: {repeat: ff, times: 1501}}]]}, refused: invalid}

- id: filter-value-list
  title: An equality or a range cannot compare with a list
  clauses: [query.filter-value]
  given:
    - {put: [Item, a], value: {v: [1, 2]}}
  then:
    - {query: {kind: Item, where: [[v, "=", [1, 2]]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, ">", [1]]]}, refused: invalid}

- id: filter-value-embedded
  title: A filter cannot compare with an embedded entity
  clauses: [query.filter-value]
  given:
    - {put: [Item, a], value: {v: {entity: {w: 1}}}}
  then:
    - {query: {kind: Item, where: [[v, "=", {entity: {w: 1}}]]}, refused: invalid}

- id: filter-value-unindexed
  title: A filter cannot compare with an unindexed value
  clauses: [query.filter-value]
  then:
    - {query: {kind: Item, where: [[v, "=", {unindexed: 1}]]}, refused: invalid}
    - {query: {kind: Item, where: [[v, "=", 1]]}, keys: []}

- id: early-time-is-rounded-down
  title: Nanoseconds are rounded down before 1970 too, and inside lists and embedded entities
  clauses: [value.types, value.nesting]
  given:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert:
              key: {path: [{kind: Item, name: a}]}
              properties:
                early: &early {timestampValue: "1969-01-01T00:00:00.000001500Z"}
                edge: {timestampValue: "1969-12-31T23:59:59.999999999Z"}
                list: {arrayValue: {values: [*early, &late {timestampValue: "2009-08-01T12:30:59.999999999Z"}]}}
                box: {entityValue: {properties: {early: *early, late: *late}}}
  then:
    - get: [Item, a]
      is:
        early: &early-read {time: "1969-01-01T00:00:00.000001Z"}
        edge: {time: "1969-12-31T23:59:59.999999Z"}
        list: [*early-read, &late-read {time: "2009-08-01T12:30:59.999999Z"}]
        box: {entity: {early: *early-read, late: *late-read}}
