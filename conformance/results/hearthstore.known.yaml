# Why each case fails. An entry names a case, or a clause whose cases all fail.

stale-get-read-again: &snapshot >-
  A read-write transaction has no snapshot: each read sees the latest data.
g1b-intermediate-read: *snapshot
g1b-intermediate-read-across-groups: *snapshot
otv-transaction-vanishes: *snapshot
pmp-predicate-read: *snapshot
g-single-read-skew: *snapshot
otv-transaction-vanishes-across-groups: *snapshot
pmp-predicate-read-across-groups: *snapshot
g-single-read-skew-across-groups: *snapshot
repeatable-get: *snapshot
repeatable-absence: *snapshot
snapshot-hides-later-puts: *snapshot
snapshot-hides-later-delete: *snapshot
snapshot-hides-later-create: *snapshot
snapshot-hides-recreation: *snapshot
snapshot-query-keeps-deleted: *snapshot
snapshot-query-hides-created: *snapshot
snapshot-query-uses-old-index: *snapshot
snapshot-query-sorts-old-values: *snapshot
snapshot-spans-groups: *snapshot
snapshot-global-query: *snapshot
snapshot-spans-pages: *snapshot
snapshot-starts-with-query: *snapshot
two-snapshots-at-once: *snapshot
older-snapshot-outlives-newer: *snapshot
snapshot-projection: *snapshot
snapshot-distinct: *snapshot
snapshot-offset-and-limit: *snapshot
snapshot-key-range: *snapshot
snapshot-disjunction: *snapshot

allocate-needs-incomplete-key: &keys >-
  Keys and namespaces are not checked, so illegal ones are accepted.
allocate-refuses-reserved-key: *keys
reserve-needs-complete-key: *keys
embedded-key-incomplete-parent: *keys
embedded-key-values-checked: *keys
incomplete-parent-refused: *keys
get-needs-complete-key: *keys
delete-needs-complete-key: *keys
update-needs-complete-key: *keys
ancestor-needs-complete-key: *keys
key-value-needs-complete-key: *keys
filter-on-incomplete-key-value: *keys
id-zero-refused: *keys
key.depth: *keys
kind-not-empty: *keys
kind-of-1500-bytes: *keys
kind-reserved-refused: *keys
kind-reserved-in-parent: *keys
kind-reserved-delete: *keys
metadata-cannot-be-written: *keys
name.max-1500: *keys
name.not-empty: *keys
name-reserved-refused: *keys
name-reserved-any-middle: *keys
name-reserved-anywhere-in-path: *keys
name-reserved-in-batch: *keys
name-reserved-in-transaction: *keys
name-reserved-insert-or-delete: *keys
namespace.name: *keys
refusals-tell-their-cause: *keys

cursor-with-two-equalities: &key-order >-
  Keys do not sort in key order, and filters on the key are wrong or ignored.
cursor-pages-by-key: *key-order
cursor-pages-keys-backwards: *key-order
hundreds-of-ties: *key-order
hundreds-from-two-branches: *key-order
inequalities-on-key-and-property: *key-order
ranges-of-other-types: *key-order
ties-broken-by-key-sort: *key-order
sort-after-the-key: *key-order
ties-in-key-order: *key-order
ids-sort-numerically: *key-order
large-ids-sort-exactly: *key-order
ids-sort-before-names: *key-order
names-of-digits-sort-as-text: *key-order
child-sorts-before-longer-name: *key-order
parents-sort-first: *key-order
keys-sort-descending: *key-order
key-filter-on-names: *key-order
key-filter-less: *key-order
key-filter-less-or-equal: *key-order
key-filter-greater: *key-order
key-filter-greater-or-equal: *key-order
key-filter-several-bounds: *key-order
key-filter-with-property: *key-order
key-filter-with-ancestor: *key-order
key-filter-descending: *key-order
long-query-in-transaction: *key-order
alternatives-in-transaction: *key-order
disjunctions-with-ranges: *key-order
count-of-negations: *key-order
ranges-with-offset: *key-order
query-options-in-namespace: *key-order

count-is-a-read: &phantom >-
  A commit misses a rival that adds a result to one of its queries.
g2-predicate-write-skew: *phantom
g2-predicate-write-skew-across-groups: *phantom
create-race: *phantom
three-way-write-skew: *phantom
stale-get-of-absent: *phantom
stale-get-inserted: *phantom
stale-group-was-empty: *phantom
stale-query-new-result: *phantom
stale-query-was-empty: *phantom
stale-query-now-matches: *phantom
stale-query-new-first: *phantom
stale-global-query: *phantom
stale-global-range: *phantom
stale-global-equalities: *phantom
stale-distinct: *phantom
stale-keys-only-new-result: *phantom
stale-query-list-element: *phantom
stale-query-newly-indexed: *phantom
stale-dotted-query: *phantom
stale-second-page: *phantom
stale-before-end-cursor: *phantom
stale-first-of-two-queries: *phantom
stale-in: *phantom
stale-or: *phantom
stale-not-equal: *phantom
stale-query-in-namespace: *phantom
stale-not-in: *phantom

count-up-to-zero: &aggregations >-
  Aggregations mishandle their bounds, aliases, number types or query options.
count-negative-bound-refused: *aggregations
sum-overflows-to-a-float: *aggregations
average-with-nan: *aggregations
aggregate-follows-limit: *aggregations
aggregate-follows-offset: *aggregations
aggregate-follows-cursors: *aggregations
aggregate-needs-sort-property: *aggregations
aggregate-skips-unindexed: *aggregations
count-beside-a-sum: *aggregations
sums-of-two-properties: *aggregations
sum-by-dotted-name: *aggregations
aggregate-of-a-refused-query: *aggregations
six-aggregations-refused: *aggregations
no-aggregation-refused: *aggregations
default-aliases: *aggregations
repeated-alias-refused: *aggregations
reserved-alias-refused: *aggregations
reply-aggregation: *aggregations
count-bound-with-offset: *aggregations

negative-limit-refused: &bad-query >-
  A query that must be refused is run.
in-needs-values: *bad-query
one-negation-a-query: *bad-query
or-branches-share-the-ancestor: *bad-query
in-takes-thirty-values: *bad-query
or-takes-thirty-alternatives: *bad-query
alternatives-multiply: *bad-query
not-in-stands-alone: *bad-query
not-equal-once-in-all-branches: *bad-query
query.filter-value: *bad-query
ten-inequalities: *bad-query
key-filter-needs-complete-key: *bad-query
index-ignores-refused-put: *bad-query
key-filter-needs-a-key: *bad-query
ancestor-in-another-namespace: *bad-query
key-filter-in-another-namespace: *bad-query
distinct-must-sort-first: *bad-query
query.projection-limits: *bad-query

property.name: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
value.nesting: *limits
long-text-needs-its-own-flag: *limits
indexed-text-limit: *limits
indexed-text-counts-bytes: *limits
indexed-bytes-limit: *limits
indexed-limit-inside-values: *limits
refused-put-keeps-old-entity: *limits
entity-over-size-limit: *limits
entity-size-counts-nested-values: *limits
entity-size-counts-bytes-and-keys: *limits
index-entries-over-limit: *limits
key-of-6-kib: *limits
get-of-1001-keys: *limits
unindexed-text-over-limit: *limits
point-out-of-range: *limits
projected-value-not-written: *limits
insert-and-update-check-values: *limits

transform-after-put: &transforms >-
  Property transforms give wrong values, and illegal ones are accepted.
transform-ignores-the-mask: *transforms
transform-on-delete-refused: *transforms
queries-see-transforms: *transforms
transforms-lose-no-update: *transforms
increment-sets-what-is-no-number: *transforms
increment-stops-at-64-bits: *transforms
increment-by-text-refused: *transforms
extreme-keeps-its-type: *transforms
equal-extreme-changes-nothing: *transforms
extreme-with-nan: *transforms
extreme-sets-what-is-no-number: *transforms
extreme-of-text-refused: *transforms
append-adds-what-is-missing: *transforms
lists-tell-numbers-apart: *transforms
remove-leaves-an-empty-list: *transforms

disjunction-sorted-and-limited: &sort >-
  A sort keeps entities that have no indexed value for the property.
or-with-inequality-needs-property: *sort
disjunction-with-cursor: *sort
negation-with-cursor: *sort
unindexed-not-sorted: *sort
filter-keeps-properties-apart: *sort
sort-on-two-properties: *sort
sort-in-mixed-directions: *sort
sort-with-equality: *sort
sort-skips-absent-keeps-null: *sort
index-drops-removed-property: *sort
index-follows-list-changes: *sort
index-follows-recreation: *sort
name-is-not-a-property: *sort

transactional-commit-needs-transaction: &malformed >-
  A malformed request is accepted, or is refused with the wrong status.
single-use-read-only-refused: *malformed
rollback-needs-transaction: *malformed
value-without-type-refused: *malformed
index-flag-on-list-refused: *malformed
unspecified-consistency-refused: *malformed
unspecified-server-value-refused: *malformed
default-database-by-name-refused: *malformed
query-request-needs-query: *malformed
two-kinds-refused: *malformed
unknown-sort-direction-refused: *malformed
filter-needs-operator: *malformed
empty-composite-filter-refused: *malformed
ancestor-must-be-key: *malformed

stale-kindless-query: &kindless >-
  A query without a kind is refused, or finds nothing.
snapshot-kindless: *kindless
cursor-in-kindless-query: *kindless
kinds-sort-before-identifiers: *kindless
namespaces-separate-key-ranges: *kindless
kindless-ancestor-query: *kindless
kindless-query-of-everything: *kindless
kindless-key-range: *kindless
kindless-property-filter-refused: *kindless
kindless-property-sort-refused: *kindless
keys-only-kindless: *kindless
inner-ancestor-in-transaction: *kindless
own-writes-not-in-kindless-query: *kindless

mask-after-delete: &masks >-
  Property masks are ignored, wholly or in part.
mask-after-whole-put: *masks
empty-mask-changes-nothing: *masks
masks-add-up-in-a-transaction: *masks
reserved-name-in-mask-refused: *masks
mask.read: *masks
mask-reads-inside-an-entity: *masks
mask-writes-inside-an-entity: *masks
empty-mask-path-refused: *masks
query-mask-reads-inside-an-entity: *masks
mask-paths-share-an-entity: *masks
mask-writes-at-depth: *masks

distinct-respects-type: &projection >-
  Projections and distinct results are not made of indexed values.
distinct-of-lists: *projection
projection-needs-indexed-value: *projection
projection-of-lists: *projection
projection-keeps-types: *projection
projection-needs-every-property: *projection
projection-skips-unindexed-elements: *projection
projected-lists-interleave: *projection
projected-list-with-limit: *projection
projected-list-with-cursor: *projection
projected-timestamp: *projection
reply-result-type: *projection

query.cursor-reversed: &cursor >-
  A cursor does not keep its place.
cursor-used-twice: *cursor
each-result-has-its-cursor: *cursor
cursor-after-offset-alone: *cursor
cursor-in-namespace: *cursor
cursor-follows-the-sort: *cursor
cursor-within-descending-ties: *cursor
cursor-keeps-filters: *cursor
cursor-outlives-its-entity: *cursor
cursor-of-empty-page: *cursor
reply-cursors: *cursor

digit-groups-both-commit: &spelling >-
  Keys are stored as text, so the ID 7 and the name "7" are one entity.
name-that-spells-a-path: *spelling
separator-in-kind-or-name: *spelling
id-is-not-its-digits: *spelling
parent-id-is-not-its-digits: *spelling
similar-keys-in-one-transaction: *spelling
id-and-digits-written-together: *spelling
ancestor-id-is-not-its-digits: *spelling
reply-lookup: *spelling

skipped-results-counted: &fields >-
  Replies lack fields that the protos promise, or have fields that they rule out.
count-by-largest-offset: *fields
reply-mutations: *fields
reply-index-updates: *fields
reply-versions: *fields
reply-snapshot-version: *fields
reply-times-set: *fields
reply-times: *fields
reply-skipped: *fields

unspecified-strategy-keeps-the-stored-entity: &base >-
  A base version or a base time is ignored, or not always obeyed.
conflict-fails-the-request: *base
conflict-fails-the-transaction: *base
resolution-without-base-refused: *base
time.base: *base
base-version-guards-a-delete: *base
base-version-of-a-deleted-entity: *base
base-version-after-same-put: *base
stale-mutation-still-counts-once: *base

time.entity: &times >-
  Replies lack some of their times, or reading the past does not work.
get-in-the-past: *times
deleted-entity-in-the-past: *times
query-in-the-past: *times
paging-in-the-past: *times
aggregation-in-the-past: *times
read-time-repeats-a-read: *times
future-read-time-refused: *times
old-read-time-refused: *times

stale-gql: &no-gql >-
  GQL is not served.
snapshot-gql: *no-gql
gql.query: *no-gql
gql.literals: *no-gql
gql.bindings: *no-gql
gql.syntax: *no-gql
gql.aggregation: *no-gql
reply-gql: *no-gql
gql-in-the-past: *no-gql

cursor-across-types: &types >-
  Values of different types do not compare in Datastore's order.
null-in-disjunctions: *types
filter-null-is-not-absent: *types
types-sort-in-order: *types
integers-sort-before-floats: *types
timestamps-sort-among-integers: *types
inequality-crosses-types: *types
integer-equals-timestamp: *types

end-cursor-with-limit: &end-cursor >-
  An end cursor is ignored.
end-cursor-with-offset: *end-cursor
end-cursor-before-start: *end-cursor
end-cursor-is-not-a-count: *end-cursor
hundreds-before-end-cursor: *end-cursor
end-cursor: *end-cursor
end-cursor-in-transaction: *end-cursor
disjunctions-between-cursors: *end-cursor
end-cursor-with-filters: *end-cursor
end-cursor-with-parts: *end-cursor

in-sorts-list-by-matches: &list-order >-
  Filters and sorts on a list do not go by its matching elements.
list-range-needs-one-element: *list-order
list-sorts-by-extremes: *list-order
list-sorts-by-matching-elements: *list-order
list-as-second-sort: *list-order
list-counts-once-in-limit: *list-order
sort-under-equality-ignored: *list-order

not-equal-keeps-both-sides: &negation >-
  != and NOT IN mishandle lists, and entities that lack the property.
not-in-leaves-out-its-values: *negation
negation-keeps-null-and-other-types: *negation
not-in-on-a-list: *negation
not-equal-on-a-list: *negation
not-in-takes-ten-values: *negation

dotted-projection-through-list: &dotted >-
  Dotted names do not work in every filter, sort and projection.
dotted-range-and-sort: *dotted
dotted-projection: *dotted
dotted-sort-with-cursor: *dotted
unindexed-embedded-not-found: *dotted

request.known-transaction: &ended >-
  A transaction that has ended, or was never begun, can still be used.
query-after-commit: *ended
query-after-rollback: *ended
read-after-commit: *ended
read-after-rollback: *ended
count-after-rollback: *ended

reserved-ids-are-skipped: &counter >-
  The ID counter ignores IDs that are stored or reserved.
reserved-ids-next-in-line: *counter
reserved-ids-after-allocation: *counter
shape-reserve-ahead: *counter

damaged-start-cursor: &foreign >-
  A cursor that is damaged, or belongs to another query, is accepted.
damaged-end-cursor: *foreign
cursor-of-another-kind: *foreign
cursor-of-sorted-query: *foreign

metadata.kinds: &metadata >-
  Metadata queries are not served, or list the wrong things.
metadata.properties: *metadata
metadata.namespaces: *metadata
metadata.limits: *metadata

read-only-cannot-write-after-query: &read-only-status >-
  A write in a read-only transaction is refused with the wrong status.
read-only-cannot-write-after-count: *read-only-status
read-only-cannot-put: *read-only-status
read-only-cannot-delete: *read-only-status

commit-after-rollback: &ended-status >-
  A transaction that has ended gives NOT_FOUND, the status for a missing entity.
write-after-rollback: *ended-status
write-after-commit: *ended-status
rollback-after-commit: *ended-status

version-grows-across-a-delete: &versions >-
  Versions are missing, or do not follow an entity's changes.
version-of-an-empty-delete: *versions
same-put-keeps-version: *versions
same-put-in-transaction-keeps-version: *versions

sum-of-integers: &floats >-
  Large integers are compared or added as floats.
increment-integers: *floats
large-integers-sort-exactly: *floats

time-is-rounded-down-to-microseconds: &nanos >-
  A time keeps its nanoseconds.
reply-entities: *nanos

filter-on-key-value-namespace: &key-value >-
  A filter on a key value ignores its namespace and its project.
key-value-keeps-its-project: *key-value

namespaces-in-one-batch: &lookup >-
  A lookup confuses equal paths in two namespaces.
namespaces-in-one-transaction: *lookup

ancestor-name-is-not-a-prefix: &pattern >-
  An ancestor is matched as a text pattern, which brings in other entities' descendants.
ancestor-name-is-not-a-pattern: *pattern

reply-keys: &project >-
  A key without a project comes back without one.
shape-default-project: *project

reply-transaction: &begin-by-read >-
  A read cannot always begin a transaction.
shape-begin-by-read: *begin-by-read

write.once: >-
  A batch outside a transaction may touch one entity twice.

index-keeps-last-write: >-
  Two puts of one entity in a commit leave the first value in the index.

empty-mutation-refused: >-
  A mutation whose entity has no key crashes the server.

stale-sum: >-
  A commit misses a rival that changes a value in one of its sums.
