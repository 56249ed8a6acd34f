# The errors that tell refusals apart. A wrong status in any other case is reported under this clause too.

- id: refusals-tell-their-cause
  title: An invalid key, an existing entity and a missing one give different errors
  clauses: [status.codes, write.insert, write.update]
  given:
    - {put: [Story, wolf]}
  then:
    - {insert: [Story, wolf], refused: exists}
    - {update: [Story, fox], refused: missing}
    - {update: [Story, ""], refused: invalid}

- id: conflict-tells-its-cause
  title: The loser of a race is told that it met a conflict
  clauses: [status.codes]
  given:
    - {put: [Counter, 1], value: {v: 0}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Counter, 1]}
    - B: {get: [Counter, 1]}
    - A: {put: [Counter, 1], value: {v: 1}}
    - A: commit
    - B: {put: [Counter, 1], value: {v: 2}}
    - B: commit
  outcomes:
    - {B: [ok, conflict]}
    - {A: conflict}
