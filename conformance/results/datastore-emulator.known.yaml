# Why each case fails. An entry names a case, or a clause whose cases all fail.

entity-over-size-limit: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
entity-size-counts-nested-values: *limits
entity-size-counts-bytes-and-keys: *limits
index-entries-over-limit: *limits
key-of-6-kib: *limits
get-of-1001-keys: *limits
unindexed-text-over-limit: *limits

reserved-ids-next-in-line: &reserve >-
  Reserved IDs are still given out.
shape-reserve-ahead: *reserve

namespaces-count-as-groups: &namespace-group >-
  The same root in two namespaces is taken for one entity group.
namespaces-do-not-conflict: *namespace-group

names-sort-as-utf8: &utf-16 >-
  Names and kinds sort in UTF-16 order, so U+1F600 comes before U+FF5E.
kinds-sort-as-utf8: *utf-16

request.known-transaction: &made-up >-
  A transaction that was never begun gives an internal error.
reply-errors: *made-up

no-more-results: &after-limit >-
  A query without a limit says that more results may follow the limit.
reply-more-results: *after-limit

25-groups-then-query: >-
  With 25 groups in a transaction, a query on one of them is refused as a 26th.

lookup-too-large-for-one-reply: >-
  Over HTTP, a lookup whose reply exceeds 4 MiB fails instead of deferring keys.
