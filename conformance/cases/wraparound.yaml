# This file runs last: a server that fails here may hand out bad IDs until it is restarted.

- id: id-assigned-after-largest-id
  title: IDs are still assigned after the largest ID has been used
  clauses: [id.fresh, id.not-zero]
  given:
    - {put: [Story, 9223372036854775807], value: {v: last}}
    - {put: [Story], value: {v: new}, id: $id}
  then:
    - {get_all: [[Story, 9223372036854775807], [Story, $id]], is: [{v: last}, {v: new}]}
