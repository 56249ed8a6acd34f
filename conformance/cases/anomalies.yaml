# The ten anomalies of Martin Kleppmann's Hermitage (https://github.com/ept/hermitage), first within one entity
# group and then across two. The schedules follow its tests; the outcomes are those of a serializable implementation.
# Each case holds under every interleaving, so its rows allow any serial order and any loser of a conflict.

- id: g0-write-cycle
  title: "G0: the writes of two transactions do not mix"
  clauses: [tx.serializable]
  given: &one-group
    - {put: [Table, t, Row, x], value: {v: 10}}
    - {put: [Table, t, Row, y], value: {v: 20}}
  steps:
    - A: begin
    - B: begin
    - A: {put: [Table, t, Row, x], value: {v: 11}}
    - B: {put: [Table, t, Row, x], value: {v: 12}}
    - B: {put: [Table, t, Row, y], value: {v: 22}}
    - A: {put: [Table, t, Row, y], value: {v: 21}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: [ok, conflict], $x: 11, $y: 21}
    - {A: [ok, conflict], $x: 12, $y: 22}

- id: g1a-aborted-read
  title: "G1a: a rolled-back write is never read"
  clauses: [tx.isolated]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {put: [Table, t, Row, x], value: {v: 101}}
    - A: {put: [Table, t, Row, y], value: {v: 202}}
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: 10}, {v: 20}]}
    - A: rollback
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: 10}, {v: 20}]}
    - B: rollback
  then:
    - {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: 10}, {v: 20}]}
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: g1b-intermediate-read
  title: "G1b: an intermediate write is never read"
  clauses: [tx.isolated, tx.last-write]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {put: [Table, t, Row, x], value: {v: 101}}
    - A: {put: [Table, t, Row, y], value: {v: 21}}
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $p}, {v: $q}]}
    - A: {put: [Table, t, Row, x], value: {v: 11}}
    - A: commit
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $p}, {v: $q}]}
    - B: rollback
  then:
    - {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {$p: 10, $q: 20, $x: 11, $y: 21}
    - {$p: 11, $q: 21, $x: 11, $y: 21}
    - {B: conflict, $x: 11, $y: 21}
    - {A: conflict, $p: 10, $q: 20, $x: 10, $y: 20}

- id: g1c-circular-flow
  title: "G1c: two transactions cannot each come before the other"
  clauses: [tx.serializable]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {put: [Table, t, Row, x], value: {v: 11}}
    - B: {put: [Table, t, Row, y], value: {v: 22}}
    - A: {get: [Table, t, Row, y], is: {v: $a}}
    - B: {get: [Table, t, Row, x], is: {v: $b}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: conflict, $a: 20, $x: 11, $y: 20}
    - {A: conflict, $b: 10, $x: 10, $y: 22}
    - {$a: 20, $b: 11, $x: 11, $y: 22}
    - {$a: 22, $b: 10, $x: 11, $y: 22}

- id: otv-transaction-vanishes
  title: "OTV: a transaction once seen does not vanish"
  clauses: [tx.snapshot]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - C: begin
    - A: {put: [Table, t, Row, x], value: {v: 11}}
    - A: {put: [Table, t, Row, y], value: {v: 19}}
    - B: {put: [Table, t, Row, x], value: {v: 12}}
    - A: commit
    - C: {get: [Table, t, Row, x], is: {v: $p}}
    - B: {put: [Table, t, Row, y], value: {v: 18}}
    - B: commit
    - C: {get: [Table, t, Row, y], is: {v: $q}}
    - C: {get: [Table, t, Row, x], is: {v: $p}}
    - C: rollback
  outcomes:
    - {B: [ok, conflict], $p: 11, $q: 19}
    - {A: [ok, conflict], $p: 12, $q: 18}
    - {A: [ok, conflict], B: [ok, conflict], $p: 10, $q: 20}
    - {A: [ok, conflict], B: [ok, conflict], C: conflict}

- id: pmp-predicate-read
  title: "PMP: a later query does not see a new match"
  clauses: [tx.snapshot, tx.query]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {query: {kind: Row, ancestor: [Table, t], where: [[v, "=", 30]]}, count: $found}
    - B: {put: [Table, t, Row, z], value: {v: 30}}
    - B: commit
    - A: {query: {kind: Row, ancestor: [Table, t], where: [[v, "=", 30]]}, count: $found}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $found: 0}
    - {$found: 1}
    - {A: conflict}

- id: p4-lost-update
  title: "P4: an update is not lost"
  clauses: [tx.serializable]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {get: [Table, t, Row, x], is: {v: $a}}
    - B: {get: [Table, t, Row, x], is: {v: $b}}
    - A: {put: [Table, t, Row, x], value: {v: $a+1}}
    - B: {put: [Table, t, Row, x], value: {v: $b+1}}
    - B: commit
    - A: commit
  then:
    - {get: [Table, t, Row, x], is: {v: $x}}
  outcomes:
    - {A: conflict, $x: 11}
    - {B: conflict, $x: 11}
    - {$x: 12}

- id: g-single-read-skew
  title: "G-single: a reader never sees half of a transfer"
  clauses: [tx.snapshot]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {get: [Table, t, Row, x], is: {v: $p}}
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: 10}, {v: 20}]}
    - B: {put: [Table, t, Row, x], value: {v: 12}}
    - B: {put: [Table, t, Row, y], value: {v: 18}}
    - B: commit
    - A: {get: [Table, t, Row, y], is: {v: $q}}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $p: 10, $q: 20}
    - {$p: 12, $q: 18}
    - {A: conflict}

- id: g2-item-write-skew
  title: "G2-item: two transactions cannot each change what the other read"
  clauses: [tx.serializable]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: 10}, {v: $a}]}
    - B: {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $b}, {v: 20}]}
    - A: {put: [Table, t, Row, x], value: {v: 11}}
    - B: {put: [Table, t, Row, y], value: {v: 21}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Table, t, Row, x], [Table, t, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: conflict, $a: 20, $x: 11, $y: 20}
    - {A: conflict, $b: 10, $x: 10, $y: 21}
    - {$a: 20, $b: 11, $x: 11, $y: 21}
    - {$a: 21, $b: 10, $x: 11, $y: 21}

- id: g2-predicate-write-skew
  title: "G2: two transactions cannot each add what the other's query missed"
  clauses: [tx.serializable, tx.query]
  given: *one-group
  steps:
    - A: begin
    - B: begin
    - A: {query: {kind: Row, ancestor: [Table, t], where: [[v, "=", 30]]}, count: $a}
    - B: {query: {kind: Row, ancestor: [Table, t], where: [[v, "=", 30]]}, count: $b}
    - A: {put: [Table, t, Row, z], value: {v: 30}}
    - B: {put: [Table, t, Row, w], value: {v: 30}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Table, t, Row, z], [Table, t, Row, w]], is: [$z, $w]}
  outcomes:
    - {B: conflict, $a: 0, $z: {v: 30}, $w: null}
    - {A: conflict, $b: 0, $z: null, $w: {v: 30}}
    - {$a: 0, $b: 1, $z: {v: 30}, $w: {v: 30}}
    - {$a: 1, $b: 0, $z: {v: 30}, $w: {v: 30}}

- id: g0-write-cycle-across-groups
  title: "G0, across groups: the writes of two transactions do not mix"
  clauses: [tx.serializable, tx.cross-group]
  given: &two-groups
    - {put: [Left, l, Row, x], value: {v: 10}}
    - {put: [Right, r, Row, y], value: {v: 20}}
  steps:
    - A: begin
    - B: begin
    - A: {put: [Left, l, Row, x], value: {v: 11}}
    - B: {put: [Left, l, Row, x], value: {v: 12}}
    - B: {put: [Right, r, Row, y], value: {v: 22}}
    - A: {put: [Right, r, Row, y], value: {v: 21}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: [ok, conflict], $x: 11, $y: 21}
    - {A: [ok, conflict], $x: 12, $y: 22}

- id: g1a-aborted-read-across-groups
  title: "G1a, across groups: a rolled-back write is never read"
  clauses: [tx.isolated, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {put: [Left, l, Row, x], value: {v: 101}}
    - A: {put: [Right, r, Row, y], value: {v: 202}}
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: 10}, {v: 20}]}
    - A: rollback
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: 10}, {v: 20}]}
    - B: rollback
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: 10}, {v: 20}]}
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: g1b-intermediate-read-across-groups
  title: "G1b, across groups: an intermediate write is never read"
  clauses: [tx.isolated, tx.last-write, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {put: [Left, l, Row, x], value: {v: 101}}
    - A: {put: [Right, r, Row, y], value: {v: 21}}
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $p}, {v: $q}]}
    - A: {put: [Left, l, Row, x], value: {v: 11}}
    - A: commit
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $p}, {v: $q}]}
    - B: rollback
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {$p: 10, $q: 20, $x: 11, $y: 21}
    - {$p: 11, $q: 21, $x: 11, $y: 21}
    - {B: conflict, $x: 11, $y: 21}
    - {A: conflict, $p: 10, $q: 20, $x: 10, $y: 20}

- id: g1c-circular-flow-across-groups
  title: "G1c, across groups: two transactions cannot each come before the other"
  clauses: [tx.serializable, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {put: [Left, l, Row, x], value: {v: 11}}
    - B: {put: [Right, r, Row, y], value: {v: 22}}
    - A: {get: [Right, r, Row, y], is: {v: $a}}
    - B: {get: [Left, l, Row, x], is: {v: $b}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: conflict, $a: 20, $x: 11, $y: 20}
    - {A: conflict, $b: 10, $x: 10, $y: 22}
    - {$a: 20, $b: 11, $x: 11, $y: 22}
    - {$a: 22, $b: 10, $x: 11, $y: 22}

- id: otv-transaction-vanishes-across-groups
  title: "OTV, across groups: a transaction once seen does not vanish"
  clauses: [tx.snapshot, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - C: begin
    - A: {put: [Left, l, Row, x], value: {v: 11}}
    - A: {put: [Right, r, Row, y], value: {v: 19}}
    - B: {put: [Left, l, Row, x], value: {v: 12}}
    - A: commit
    - C: {get: [Left, l, Row, x], is: {v: $p}}
    - B: {put: [Right, r, Row, y], value: {v: 18}}
    - B: commit
    - C: {get: [Right, r, Row, y], is: {v: $q}}
    - C: {get: [Left, l, Row, x], is: {v: $p}}
    - C: rollback
  outcomes:
    - {B: [ok, conflict], $p: 11, $q: 19}
    - {A: [ok, conflict], $p: 12, $q: 18}
    - {A: [ok, conflict], B: [ok, conflict], $p: 10, $q: 20}
    - {A: [ok, conflict], B: [ok, conflict], C: conflict}

- id: pmp-predicate-read-across-groups
  title: "PMP, across groups: a later query does not see a new match"
  clauses: [tx.snapshot, tx.query, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {query: {kind: Row, ancestor: [Left, l], where: [[v, "=", 30]]}, count: $found}
    - B: {put: [Left, l, Row, z], value: {v: 30}}
    - B: {put: [Right, r, Row, w], value: {v: 30}}
    - B: commit
    - A: {query: {kind: Row, ancestor: [Right, r], where: [[v, "=", 30]]}, count: $found}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $found: 0}
    - {$found: 1}
    - {A: conflict}

- id: p4-lost-update-across-groups
  title: "P4, across groups: an update is not lost"
  clauses: [tx.serializable, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {get: [Left, l, Row, x]}
    - A: {get: [Right, r, Row, y], is: {v: $a}}
    - B: {get: [Right, r, Row, y], is: {v: $b}}
    - A: {put: [Left, l, Row, x], value: {v: $a+1}}
    - A: {put: [Right, r, Row, y], value: {v: $a+1}}
    - B: {put: [Right, r, Row, y], value: {v: $b+2}}
    - B: commit
    - A: commit
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {A: conflict, $x: 10, $y: 22}
    - {B: conflict, $x: 21, $y: 21}
    - {$x: 21, $y: 23}
    - {$x: 23, $y: 23}

- id: g-single-read-skew-across-groups
  title: "G-single, across groups: a reader never sees half of a transfer"
  clauses: [tx.snapshot, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {get: [Left, l, Row, x], is: {v: $p}}
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: 10}, {v: 20}]}
    - B: {put: [Left, l, Row, x], value: {v: 12}}
    - B: {put: [Right, r, Row, y], value: {v: 18}}
    - B: commit
    - A: {get: [Right, r, Row, y], is: {v: $q}}
    - A: rollback
  outcomes:
    - {B: [ok, conflict], $p: 10, $q: 20}
    - {$p: 12, $q: 18}
    - {A: conflict}

- id: g2-item-write-skew-across-groups
  title: "G2-item, across groups: two transactions cannot each change what the other read"
  clauses: [tx.serializable, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: 10}, {v: $a}]}
    - B: {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $b}, {v: 20}]}
    - A: {put: [Left, l, Row, x], value: {v: 11}}
    - B: {put: [Right, r, Row, y], value: {v: 21}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Left, l, Row, x], [Right, r, Row, y]], is: [{v: $x}, {v: $y}]}
  outcomes:
    - {B: conflict, $a: 20, $x: 11, $y: 20}
    - {A: conflict, $b: 10, $x: 10, $y: 21}
    - {$a: 20, $b: 11, $x: 11, $y: 21}
    - {$a: 21, $b: 10, $x: 11, $y: 21}

- id: g2-predicate-write-skew-across-groups
  title: "G2, across groups: two transactions cannot each add what the other's query missed"
  clauses: [tx.serializable, tx.query, tx.cross-group]
  given: *two-groups
  steps:
    - A: begin
    - B: begin
    - A: {query: {kind: Row, ancestor: [Right, r], where: [[v, "=", 30]]}, count: $a}
    - B: {query: {kind: Row, ancestor: [Left, l], where: [[v, "=", 30]]}, count: $b}
    - A: {put: [Left, l, Row, z], value: {v: 30}}
    - B: {put: [Right, r, Row, w], value: {v: 30}}
    - A: commit
    - B: commit
  then:
    - {get_all: [[Left, l, Row, z], [Right, r, Row, w]], is: [$z, $w]}
  outcomes:
    - {B: conflict, $a: 0, $z: {v: 30}, $w: null}
    - {A: conflict, $b: 0, $z: null, $w: {v: 30}}
    - {$a: 0, $b: 1, $z: {v: 30}, $w: {v: 30}}
    - {$a: 1, $b: 0, $z: {v: 30}, $w: {v: 30}}
