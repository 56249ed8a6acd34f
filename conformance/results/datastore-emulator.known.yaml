# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

names-sort-as-utf8: &utf-16 >-
  Names and kinds sort in UTF-16 order, not by their bytes, so U+1F600 comes before U+FF5E
  (queries-2011).
kinds-sort-as-utf8: *utf-16

namespaces-do-not-conflict: &namespace >-
  The same root in two namespaces is taken for one entity group (v1-protos).
namespaces-count-as-groups: *namespace

id-does-not-overwrite-next-in-line: >-
  An assigned ID may meet one that the application chose, as entities-2011 warns, and the stored
  entity is then overwritten (v1-protos).

no-more-results: >-
  A query that has returned everything says MORE_RESULTS_AFTER_LIMIT, even without a limit
  (v1-protos).

entity-over-size-limit: &limits >-
  The limits on an entity's size, its index entries and a key's size are not enforced (limits).
entity-size-counts-bytes-and-keys: *limits
entity-size-counts-nested-values: *limits
index-entries-over-limit: *limits
key-of-6-kib: *limits

name-of-four-underscores: >-
  The name ____ is accepted, although it matches __.*__ (v1-protos).

read-only-outlasts-rival: >-
  A transaction that only reads one group is aborted after a write to that group
  (transactions-2011).

25-groups-then-query: >-
  With 25 groups in a transaction, a query on one of them is refused as a 26th
  (cloud-transactions).
