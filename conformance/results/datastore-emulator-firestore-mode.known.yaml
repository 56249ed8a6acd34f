# Why each case fails. An entry names a case, or a clause whose cases all fail.

stale-in: &no-disjunctions >-
  IN, NOT IN, != and OR are not served.
stale-or: *no-disjunctions
stale-not-equal: *no-disjunctions
snapshot-disjunction: *no-disjunctions
in-matches-any-value: *no-disjunctions
in-on-a-list: *no-disjunctions
in-on-keys: *no-disjunctions
not-equal-keeps-both-sides: *no-disjunctions
not-in-leaves-out-its-values: *no-disjunctions
or-returns-each-entity-once: *no-disjunctions
or-nests-with-and: *no-disjunctions
disjunction-sorted-and-limited: *no-disjunctions
disjunction-under-ancestor: *no-disjunctions
not-in-uses-every-value: *no-disjunctions
negation-keeps-null-and-other-types: *no-disjunctions
null-in-disjunctions: *no-disjunctions
negation-on-keys: *no-disjunctions
not-in-on-a-list: *no-disjunctions
in-sorted-on-its-property: *no-disjunctions
or-with-inequality-needs-property: *no-disjunctions
disjunction-with-cursor: *no-disjunctions
negation-with-cursor: *no-disjunctions
disjunction-keys-only: *no-disjunctions
disjunction-projected: *no-disjunctions
hundreds-from-two-branches: *no-disjunctions
not-equal-on-a-list: *no-disjunctions
in-sorts-list-by-matches: *no-disjunctions
query.disjunction-limits: *no-disjunctions
gql-disjunctions: *no-disjunctions
gql-and-before-or: *no-disjunctions
projection-under-in-refused: *no-disjunctions
negations-in-transaction: *no-disjunctions
disjunctions-keep-their-ancestor: *no-disjunctions
alternatives-in-transaction: *no-disjunctions
disjunctions-sorted-and-cut: *no-disjunctions
disjunctions-between-cursors: *no-disjunctions
disjunctions-give-keys-alone: *no-disjunctions
disjunctions-projected: *no-disjunctions
disjunctions-with-ranges: *no-disjunctions
disjunctions-in-namespace: *no-disjunctions
stale-not-in: *no-disjunctions

transform-after-delete: &transforms >-
  Property transforms are ignored.
transform-after-put: *transforms
transform-results-in-transaction: *transforms
transform-follows-the-put: *transforms
transform-ignores-the-mask: *transforms
transforms-apply-in-order: *transforms
transform-on-insert-and-update: *transforms
transform-on-delete-refused: *transforms
transform-inside-an-entity: *transforms
queries-see-transforms: *transforms
unspecified-server-value-refused: *transforms
transform.increment: *transforms
maximum-and-minimum: *transforms
extreme-keeps-its-type: *transforms
extreme-with-nan: *transforms
extreme-sets-what-is-no-number: *transforms
extreme-of-text-refused: *transforms
transform.server-time: *transforms
transform.arrays: *transforms
reply-mutations: *transforms

mask-after-whole-put: &masks >-
  Property masks are ignored, wholly or in part.
mask-narrows-a-put: *masks
mask-removes-a-property: *masks
mask-replaces-a-whole-list: *masks
empty-mask-changes-nothing: *masks
mask-on-an-update: *masks
mask-keeps-indexes-right: *masks
masks-add-up-in-a-transaction: *masks
key-in-write-mask: *masks
mask.read: *masks
mask-reads-inside-an-entity: *masks
mask-writes-inside-an-entity: *masks
mask-replaces-a-whole-entity: *masks
query-mask-reads-inside-an-entity: *masks
mask-paths-share-an-entity: *masks
mask-writes-at-depth: *masks
masks-in-a-batch: *masks

aggregate.count: &no-aggregations >-
  Aggregations are not served.
aggregate.sum: *no-aggregations
aggregate.avg: *no-aggregations
aggregate.query: *no-aggregations
aggregate.limits: *no-aggregations
gql.aggregation: *no-aggregations
databases-have-their-own-counts: *no-aggregations
read-only-cannot-write-after-count: *no-aggregations
reply-aggregation: *no-aggregations
shape-tags: *no-aggregations
stale-sum: *no-aggregations
count-after-rollback: *no-aggregations

entity-over-size-limit: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
entity-size-counts-nested-values: *limits
entity-size-counts-bytes-and-keys: *limits
index-entries-over-limit: *limits
key-of-6-kib: *limits
get-of-1001-keys: *limits
unindexed-text-over-limit: *limits

commit-tells-its-time: &times >-
  Replies lack some of their times, or reading the past does not work.
read-time-repeats-a-read: *times
future-read-time-refused: *times
old-read-time-refused: *times
reply-times-set: *times
time.entity: *times
read-time-lies-between-writes: *times
query-tells-its-time: *times
aggregation-tells-its-time: *times
time.base: *times
get-in-the-past: *times
deleted-entity-in-the-past: *times
query-in-the-past: *times
paging-in-the-past: *times
aggregation-in-the-past: *times
transaction-in-the-past: *times
query-options-in-the-past: *times
batch-get-in-the-past: *times
gql-in-the-past: *times
aggregation-in-a-past-transaction: *times

siblings-both-commit: &group >-
  Transactions still conflict over a whole entity group.
parent-and-child-both-commit: *group
sibling-write-does-not-conflict: *group
write-outside-query-does-not-conflict: *group

stale-global-query: &phantom >-
  A commit misses a rival that adds a result to one of its queries.
stale-global-range: *phantom
stale-global-equalities: *phantom

reserved-ids-next-in-line: &reserve >-
  Reserved IDs are still given out.
shape-reserve-ahead: *reserve

names-sort-as-utf8: &utf-16 >-
  Names and kinds sort in UTF-16 order, so U+1F600 comes before U+FF5E.
kinds-sort-as-utf8: *utf-16

no-more-results: &after-limit >-
  A query without a limit says that more results may follow the limit.
reply-more-results: *after-limit

databases-have-their-own-queries: &databases >-
  Queries do not keep databases or projects apart.
reply-keys: *databases

query.many-inequalities: >-
  Inequalities on two properties are refused.

request.known-transaction: >-
  A transaction that was never begun gives an internal error.

namespaces-do-not-conflict: >-
  The same root in two namespaces is taken for one entity group.

read-only-across-changed-groups: >-
  A transaction that only reads is aborted after a write to a group that it reads.
