# Races between transactions: who may win, and what the loser leaves behind.

- id: no-lost-update
  title: Two transactions cannot both overwrite the value they both read
  clauses: [tx.serializable]
  given:
    - {put: [Seat, front], value: {owner: nobody}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Seat, front], is: {owner: $a}}
    - B: {get: [Seat, front], is: {owner: $b}}
    - A: {put: [Seat, front], value: {owner: ana}}
    - B: {put: [Seat, front], value: {owner: bo}}
    - A: commit
    - B: commit
  then:
    - {get: [Seat, front], is: {owner: $last}}
  outcomes:
    - {A: ok, B: conflict, $a: nobody, $last: ana}
    - {A: conflict, B: ok, $b: nobody, $last: bo}
    - {A: ok, B: ok, $a: nobody, $b: ana, $last: bo}  # B waited for A
    - {A: ok, B: ok, $a: bo, $b: nobody, $last: ana}  # A waited for B

- id: create-race
  title: Two transactions cannot both create the entity that they found absent
  clauses: [tx.serializable]
  steps:
    - A: begin
    - B: begin
    - A: {get: [User, ana], is: $a}
    - B: {get: [User, ana], is: $b}
    - A: {put: [User, ana], value: {by: A}}
    - B: {put: [User, ana], value: {by: B}}
    - A: commit
    - B: commit
  then:
    - {get: [User, ana], is: {by: $last}}
  outcomes:
    - {B: conflict, $a: null, $last: A}
    - {A: conflict, $b: null, $last: B}
    - {$a: null, $b: {by: A}, $last: B}
    - {$a: {by: B}, $b: null, $last: A}

- id: delete-race
  title: Two transactions cannot both take the entity that they both read
  clauses: [tx.serializable]
  given:
    - {put: [Ticket, t]}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Ticket, t], is: $a}
    - B: {get: [Ticket, t], is: $b}
    - A: {delete: [Ticket, t]}
    - B: {delete: [Ticket, t]}
    - A: commit
    - B: commit
  then:
    - {get: [Ticket, t], is: null}
  outcomes:
    - {B: conflict, $a: {}}
    - {A: conflict, $b: {}}
    - {$a: {}, $b: null}
    - {$a: null, $b: {}}

- id: insert-race
  title: Of two transactions that insert one key, only one succeeds
  clauses: [write.insert, tx.serializable]
  steps:
    - A: begin
    - B: begin
    - A: {insert: [User, ana], value: {by: A}}
    - B: {insert: [User, ana], value: {by: B}}
    - A: commit
    - B: commit
  then:
    - {get: [User, ana], is: {by: $last}}
  outcomes:
    - {B: [exists, conflict], $last: A}
    - {A: [exists, conflict], $last: B}

- id: update-races-delete
  title: An update does not revive an entity deleted before its commit
  clauses: [write.update, tx.serializable]
  given:
    - {put: [User, ana]}
  steps:
    - A: begin
    - A: {update: [User, ana], value: {v: 1}}
    - B: {delete: [User, ana]}
    - A: commit
  then:
    - {get: [User, ana], is: $last}
  outcomes:
    - {A: [ok, missing, conflict], $last: null}
    - {B: conflict, $last: {v: 1}}

- id: ten-increments
  title: After ten overlapping increments, the counter equals the commits
  clauses: [tx.serializable, query.ancestor]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - B: begin
    - C: begin
    - D: begin
    - E: begin
    - F: begin
    - G: begin
    - H: begin
    - I: begin
    - J: begin
    - A: {get: [Counter, c], is: {v: $aa}}
    - B: {get: [Counter, c], is: {v: $bb}}
    - C: {get: [Counter, c], is: {v: $cc}}
    - D: {get: [Counter, c], is: {v: $dd}}
    - E: {get: [Counter, c], is: {v: $ee}}
    - F: {get: [Counter, c], is: {v: $ff}}
    - G: {get: [Counter, c], is: {v: $gg}}
    - H: {get: [Counter, c], is: {v: $hh}}
    - I: {get: [Counter, c], is: {v: $ii}}
    - J: {get: [Counter, c], is: {v: $jj}}
    - A: {write: [{put: [Counter, c], value: {v: $aa+1}}, {put: [Counter, c, Receipt, a]}]}
    - B: {write: [{put: [Counter, c], value: {v: $bb+1}}, {put: [Counter, c, Receipt, b]}]}
    - C: {write: [{put: [Counter, c], value: {v: $cc+1}}, {put: [Counter, c, Receipt, c]}]}
    - D: {write: [{put: [Counter, c], value: {v: $dd+1}}, {put: [Counter, c, Receipt, d]}]}
    - E: {write: [{put: [Counter, c], value: {v: $ee+1}}, {put: [Counter, c, Receipt, e]}]}
    - F: {write: [{put: [Counter, c], value: {v: $ff+1}}, {put: [Counter, c, Receipt, f]}]}
    - G: {write: [{put: [Counter, c], value: {v: $gg+1}}, {put: [Counter, c, Receipt, g]}]}
    - H: {write: [{put: [Counter, c], value: {v: $hh+1}}, {put: [Counter, c, Receipt, h]}]}
    - I: {write: [{put: [Counter, c], value: {v: $ii+1}}, {put: [Counter, c, Receipt, i]}]}
    - J: {write: [{put: [Counter, c], value: {v: $jj+1}}, {put: [Counter, c, Receipt, j]}]}
    - A: commit
    - B: commit
    - C: commit
    - D: commit
    - E: commit
    - F: commit
    - G: commit
    - H: commit
    - I: commit
    - J: commit
  then:
    - {get: [Counter, c], is: {v: $total}}
    - {query: {kind: Receipt, ancestor: [Counter, c]}, count: $total}
    - {ascending: [0, $total]}
  outcomes:
    - {A: &either [ok, conflict], B: *either, C: *either, D: *either, E: *either, F: *either, G: *either, H: *either, I: *either, J: *either}

- id: loser-leaves-no-trace
  title: A transaction that loses a conflict applies none of its writes
  clauses: [tx.atomic, tx.serializable]
  given:
    - {put: [Box, z], value: {v: 0}}
    - {put: [Box, z, Item, old], value: {v: 1}}
  steps:
    - A: begin
    - A: {get: [Box, z]}
    - A: {put: [Box, z, Item, new], value: {v: 2}}
    - A: {delete: [Box, z, Item, old]}
    - B: {put: [Box, z], value: {v: 1}}
    - A: commit
  then:
    - {get_all: [[Box, z, Item, old], [Box, z, Item, new]], is: $end}
  outcomes:
    - {A: conflict, $end: [{v: 1}, null]}
    - {B: [ok, conflict], $end: [null, {v: 2}]}

- id: group-usable-after-conflict
  title: A conflict leaves the group free for the next writer
  clauses: [tx.independent]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - A: {get: [Counter, c]}
    - B: {put: [Counter, c], value: {v: 1}}
    - A: {put: [Counter, c], value: {v: 2}}
    - A: commit
  then:
    - {put: [Counter, c], value: {v: 3}}
    - {get: [Counter, c], is: {v: 3}}
  outcomes:
    - {A: [ok, conflict]}
    - {B: conflict}

- id: plain-write-not-lost
  title: A transaction does not overwrite a plain write that it missed
  clauses: [tx.serializable]
  given:
    - {put: [Counter, c], value: {v: 0}}
  steps:
    - A: begin
    - A: {get: [Counter, c], is: {v: $read}}
    - A: {put: [Counter, c], value: {v: $read+1}}
    - B: {put: [Counter, c], value: {v: 100}}
    - A: commit
  then:
    - {get: [Counter, c], is: {v: $end}}
  outcomes:
    - {A: [ok, conflict], $end: 100}
    - {$end: 101}
    - {B: conflict, $end: 1}

- id: three-way-write-skew
  title: Three transactions cannot each change what the next one read
  clauses: [tx.serializable, tx.cross-group]
  steps:
    - A: begin
    - B: begin
    - C: begin
    - A: {get: [Flag, b], is: $a}
    - B: {get: [Flag, c], is: $b}
    - C: {get: [Flag, a], is: $c}
    - A: {put: [Flag, a]}
    - B: {put: [Flag, b]}
    - C: {put: [Flag, c]}
    - A: commit
    - B: commit
    - C: commit
  outcomes:
    - {A: conflict, B: [ok, conflict]}
    - {B: conflict, C: [ok, conflict]}
    - {C: conflict, A: [ok, conflict]}
    - {$a: {}}
    - {$b: {}}
    - {$c: {}}
