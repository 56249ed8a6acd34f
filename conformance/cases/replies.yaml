# What the v1 protos promise of replies. Every reply of a run is held to these clauses. A broken
# promise fails the case that watches its clause, in whichever case it was seen.

- id: reply-cursors
  title: A query goes on from the cursor of any result, and from that of the skipped ones
  clauses: [reply.cursors]
  needs: [v1, cursors]
  watches: true
  given:
    - {repeat: [{put: [Story, tale, Page, p$i], value: {n: $i}}], times: 6}
    - {write: [{repeat: [{put: [Story, epic, Line, $i], value: {}}], times: 320}]}
  then:
    - {query: {kind: Page, ancestor: [Story, tale]}, count: 6}
    - {query: {kind: Page, ancestor: [Story, tale], keys_only: true, offset: 1, limit: 3}, count: 3}
    - {query: {kind: Page, order: [-n], limit: 4}, count: 4}
    - {query: {kind: Page, project: [n], offset: 2}, count: 4}
    - {query: {kind: Page, ancestor: [Story, tale], offset: 9}, count: 0}
    - {query: {kind: Line, ancestor: [Story, epic], keys_only: true, offset: 5, limit: 310}, count: 310}

- id: reply-lookup
  title: A lookup answers for each key, also for one that it is asked twice
  clauses: [reply.lookup]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, here], value: {n: 1}}
  then:
    - get_all: [[Story, gone], [Story, here], [Story, gone], [Story, here, Page, 1], [Story, here]]
      is: [null, {n: 1}, null, null, {n: 1}]

- id: lookup-too-large-for-one-reply
  title: A lookup of more than one reply can hold defers keys, and loses none
  clauses: [reply.lookup, reply.entities]
  needs: [v1]
  given:
    - repeat: [{put: [Story, tale, Page, $i], value: {text: {unindexed: {repeat: a, times: 900000}}}}]
      times: 6
    - {get: [Story, tale, Page, 1], is: $page}
  then:
    - get_all: [{repeat: [[Story, tale, Page, $i]], times: 7}]
      is: [$page, $page, $page, $page, $page, $page, null]

- id: reply-keys
  title: The keys in replies name their partition in full
  clauses: [reply.keys]
  needs: [v1]
  watches: true
  given:
    - {put: [Story], value: {n: 1}, id: $x}
  then:
    - {get_all: [[Story, $x], [Story, absent]], is: [{n: 1}, null]}

- id: reply-entities
  title: An entity comes back as one write left it
  clauses: [reply.entities]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale], value: {title: first, tags: [a, b]}}
    - {put: [Story, tale], value: {title: second, author: {key: [Author, ana]}}}
  then:
    - {get: [Story, tale], is: {title: second, author: {key: [Author, ana]}}}

- id: time-is-rounded-down-to-microseconds
  title: A time with nanoseconds is rounded down to the microsecond
  clauses: [value.types, reply.entities]
  given:
    - v1: commit
      body:
        mode: NON_TRANSACTIONAL
        mutations:
          - upsert:
              key: {path: [{kind: Story, name: tale}]}
              properties:
                at: {timestampValue: "2009-08-01T12:30:00.000001999Z"}
  then:
    - {get: [Story, tale], is: {at: {time: "2009-08-01T12:30:00.000001Z"}}}

- id: reply-flags
  title: A value that is excluded from indexes comes back excluded, so that it can be put again
  clauses: [reply.flags]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale], value: {text: {unindexed: {repeat: a, times: 1501}}, title: short}}
  then:
    - {get: [Story, tale], is: $story}
    - {put: [Story, copy], value: $story}

- id: flags-of-every-type
  title: Each type of value keeps its index flag, in lookups, queries and transactions
  clauses: [reply.flags]
  needs: [v1]
  given:
    - put: [Shelf, top, Story, tale]
      value:
        nothing: {unindexed: null}
        truth: {unindexed: false}
        count: {unindexed: 0}
        ratio: {unindexed: 0.5}
        at: {unindexed: {time: "2009-08-01T12:30:00.000001Z"}}
        author: {unindexed: {key: [Author, ana]}}
        title: {unindexed: ""}
        cover: {unindexed: {bytes: "00ff"}}
        place: {unindexed: {geo: [-23.5, -46.6]}}
        tags: {unindexed: [a, b]}
        mixed: [1, {unindexed: 2}, 3]
        box: {unindexed: {entity: {plain: 1, hidden: {unindexed: 2}}}}
        boxes: [{entity: {plain: 1, hidden: {unindexed: [2, 3]}}}]
  steps:
    - A: {get: [Shelf, top, Story, tale]}
    - A: {query: {kind: Story}, count: 1}
    - A: begin
    - A: {get: [Shelf, top, Story, tale]}
    - A: {query: {kind: Story, ancestor: [Shelf, top]}, count: 1}

- id: meanings-at-every-depth
  title: A meaning is kept in a list and in an embedded entity, in lookups and queries
  clauses: [reply.flags]
  needs: [v1]
  given:
    - put: [Story, tale]
      value:
        packed: {unindexed: {meaning: 22, value: {bytes: "789c"}}}
        texts: [{unindexed: {meaning: 15, value: first}}, {unindexed: second}]
        box: {entity: {packed: {unindexed: {meaning: 22, value: {bytes: "789c"}}}}}
  then:
    - {get: [Story, tale]}
    - {query: {kind: Story}, count: 1}

- id: reply-mutations
  title: A commit has one result for each mutation, with a key only where it assigned an ID
  clauses: [reply.mutations]
  needs: [v1]
  watches: true
  then:
    - write: [{put: [Story, named]}, {delete: [Story, absent]}, {put: [Story], id: $x}, {put: [Story, 7]}]

- id: reply-new-keys
  title: New keys come back in the order of the request, each with an ID of its own
  clauses: [reply.new-keys]
  needs: [v1]
  watches: true
  then:
    - write:
        - {put: [Story], value: {n: 1}, id: $a}
        - {put: [Story, tale, Page], value: {n: 2}, id: $b}
        - {put: [Story], value: {n: 3}, id: $c}
    - {get_all: [[Story, $a], [Story, tale, Page, $b], [Story, $c]], is: [{n: 1}, {n: 2}, {n: 3}]}

- id: reply-index-updates
  title: A commit that changes an indexed value counts its index updates
  clauses: [reply.index-updates]
  needs: [v1]
  watches: true
  then:
    - {put: [Story, tale], value: {stars: 1}}
    - {put: [Story, tale], value: {stars: 2}}
    - {put: [Story, tale], value: {stars: 2}}
    - {delete: [Story, tale]}

- id: reply-versions
  title: Commits and reads give an entity's version, which increases with each change
  clauses: [reply.versions]
  needs: [v1, versions]
  watches: true
  then:
    - {put: [Story, tale], value: {draft: 1}}
    - {get: [Story, tale]}
    - {put: [Story, tale], value: {draft: 2}}
    - {delete: [Story, tale]}
    - {put: [Story, tale], value: {draft: 3}}
    - {get: [Story, tale]}

- id: reply-snapshot-version
  title: A missing entity and an ancestor query have the version of their snapshot
  clauses: [reply.snapshot-version]
  needs: [v1, versions]
  watches: true
  given:
    - {put: [Story, tale, Page, 1], value: {}}
  then:
    - {get: [Story, tale], is: null}
    - {query: {kind: Page, ancestor: [Story, tale]}, count: 1}

- id: reply-times-set
  title: Entities, reads and commits have their times
  clauses: [reply.times-set]
  needs: [v1, times]
  watches: true
  steps:
    - A: begin
    - A: {put: [Story, tale], value: {draft: 1}}
    - A: commit
  then:
    - {get_all: [[Story, tale], [Story, absent]]}

- id: reply-times
  title: The times of an entity agree with each other, and with those of its commits and reads
  clauses: [reply.times]
  needs: [v1, times]
  watches: true
  then:
    - {put: [Story, tale], value: {draft: 1}}
    - {put: [Story, tale], value: {draft: 2}}
    - {get: [Story, tale]}
    - {delete: [Story, tale]}
    - {get: [Story, tale], is: null}

- id: reply-result-type
  title: A batch names the type of its results
  clauses: [reply.result-type]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale], value: {stars: 1, title: first}}
  then:
    - {query: {kind: Story}, count: 1}
    - {query: {kind: Story, keys_only: true}, count: 1}

- id: reply-skipped
  title: A batch counts the results that its offset skipped
  clauses: [reply.skipped]
  needs: [v1]
  watches: true
  given:
    - {repeat: [{put: [Story, tale, Page, $i], value: {}}], times: 3}
  then:
    - {query: {kind: Page, ancestor: [Story, tale], offset: 2}, count: 1}
    - {query: {kind: Page, ancestor: [Story, tale], offset: 7}, count: 0}

- id: reply-more-results
  title: A batch says why it ends
  clauses: [reply.more-results]
  needs: [v1]
  watches: true
  given:
    - {repeat: [{put: [Story, tale, Page, $i], value: {}}], times: 2}
  then:
    - {query: {kind: Page, ancestor: [Story, tale]}, count: 2}
    - {query: {kind: Page, ancestor: [Story, tale], limit: 1}, count: 1, more: true}

- id: reply-aggregation
  title: An aggregation has one result, and says that it is the last
  clauses: [reply.aggregation]
  why: >-
    The Firestore emulator does not say whether more follows. The Python client raises an error for such a
    reply, and its system tests of aggregations run on the hosted service.
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale], value: {}}
  then:
    - aggregate: [{count: 5}, {count: all, as: total}, {count: all}]
      over: {kind: Story}

- id: reply-gql
  title: The parsed form of a GQL query gives the same results as its text
  clauses: [reply.gql]
  needs: [v1]
  watches: true
  given:
    - {repeat: [{put: [Story, s$i], value: {stars: $i}}], times: 5}
  then:
    - gql: SELECT __key__ FROM Story WHERE stars > @least ORDER BY stars DESC LIMIT 2 OFFSET 1
      bind: {least: 1}
      keys: [[Story, s4], [Story, s3]]

- id: reply-transaction
  title: Each new transaction has an identifier of its own, and no other reply has one
  clauses: [reply.transaction]
  needs: [v1]
  watches: true
  steps:
    - A: begin
    - B: begin
    - A: {get: [Story, a], is: null}
    - C: {get: [Story, c], is: null}

- id: reply-errors
  title: Over HTTP, an error has its HTTP code, its status and a message
  clauses: [reply.errors]
  needs: [v1]
  watches: true
  given:
    - {put: [Story, tale], value: {}}
  steps:
    - A: {get: [Story]}
    - B: {insert: [Story, tale]}
    - C: {update: [Story, absent]}
  outcomes:  # other cases judge whether these are refused
    - {A: [ok, invalid], B: [ok, exists], C: [ok, missing]}
