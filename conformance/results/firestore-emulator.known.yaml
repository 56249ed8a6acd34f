# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

not-equal-on-a-list: &lists >-
  A sort or an inequality on a list returns the entity once for each element (queries-2011).
list-appears-once: *lists
list-sorts-by-extremes: *lists
list-sorts-by-matching-elements: *lists
list-as-second-sort: *lists
list-counts-once-in-limit: *lists

stale-kindless-query: &kindless >-
  A query with an ancestor and no kind fails with UNKNOWN in a transaction (queries-2011).
inner-ancestor-in-transaction: *kindless

distinct-before-limit: >-
  A query with distinct_on and a cursor fails with UNKNOWN (v1-protos).

cursor-of-empty-page: >-
  The cursor of an empty page goes back to the start (queries-2011).

index-entries-near-limit: >-
  An entity with fewer than 10,000 indexed values is refused; the limit is 20,000 (limits).

key-of-6-kib: >-
  A key over 6 KiB is accepted (limits).

name-of-four-underscores: >-
  The name ____ is accepted, although it matches __.*__ (v1-protos).
