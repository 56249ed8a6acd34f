# Why each case fails. An entry names a case, or a clause whose cases all fail.

aggregate-in-snapshot: &isolation >-
  Transactions are not isolated: reads see the latest data, and commits never conflict.
count-is-a-read: *isolation
g1c-circular-flow: *isolation
p4-lost-update: *isolation
g2-item-write-skew: *isolation
g2-predicate-write-skew: *isolation
g1c-circular-flow-across-groups: *isolation
p4-lost-update-across-groups: *isolation
g2-item-write-skew-across-groups: *isolation
g2-predicate-write-skew-across-groups: *isolation
no-lost-update: *isolation
create-race: *isolation
delete-race: *isolation
ten-increments: *isolation
plain-write-not-lost: *isolation
three-way-write-skew: *isolation
stale-get: *isolation
stale-get-deleted: *isolation
stale-get-of-absent: *isolation
stale-get-inserted: *isolation
stale-get-updated: *isolation
stale-batch-get: *isolation
stale-by-batch-put: *isolation
stale-get-read-again: *isolation
stale-get-after-own-put: *isolation
stale-group-only-read: *isolation
stale-group-in-the-middle: *isolation
stale-group-was-empty: *isolation
stale-get-of-numbered-root: *isolation
stale-get-in-namespace: *isolation
stale-by-cross-group-commit: *isolation
stale-get-then-delete: *isolation
stale-query-was-empty: *isolation
stale-query-result-deleted: *isolation
stale-query-result-changed: *isolation
stale-query-now-matches: *isolation
stale-query-new-first: *isolation
stale-query-skipped-result: *isolation
stale-global-query: *isolation
stale-global-range: *isolation
stale-global-equalities: *isolation
stale-projection: *isolation
stale-distinct: *isolation
stale-keys-only-new-result: *isolation
stale-query-no-longer-matches: *isolation
stale-query-list-element: *isolation
stale-query-newly-indexed: *isolation
stale-dotted-query: *isolation
stale-key-range: *isolation
stale-second-page: *isolation
stale-before-end-cursor: *isolation
stale-first-of-two-queries: *isolation
stale-in: *isolation
stale-or: *isolation
stale-not-equal: *isolation
g1b-intermediate-read: *isolation
g1b-intermediate-read-across-groups: *isolation
otv-transaction-vanishes: *isolation
pmp-predicate-read: *isolation
g-single-read-skew: *isolation
otv-transaction-vanishes-across-groups: *isolation
pmp-predicate-read-across-groups: *isolation
g-single-read-skew-across-groups: *isolation
repeatable-get: *isolation
repeatable-absence: *isolation
snapshot-hides-later-puts: *isolation
snapshot-hides-later-delete: *isolation
snapshot-hides-later-create: *isolation
snapshot-hides-recreation: *isolation
snapshot-query-keeps-deleted: *isolation
snapshot-query-hides-created: *isolation
snapshot-query-uses-old-index: *isolation
snapshot-query-sorts-old-values: *isolation
snapshot-spans-groups: *isolation
snapshot-global-query: *isolation
snapshot-when-read-only: *isolation
snapshot-spans-pages: *isolation
snapshot-starts-with-query: *isolation
two-snapshots-at-once: *isolation
older-snapshot-outlives-newer: *isolation
snapshot-projection: *isolation
snapshot-distinct: *isolation
snapshot-offset-and-limit: *isolation
snapshot-key-range: *isolation
snapshot-disjunction: *isolation
snapshot-read-only-query: *isolation
shape-default-options: *isolation
tx.read-only-free: *isolation
stale-get-then-insert: *isolation
stale-get-then-update: *isolation
stale-query-in-namespace: *isolation
stale-not-in: *isolation
stale-sum: *isolation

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

count-up-to: &aggregations >-
  Aggregations mishandle their bounds, aliases, number types or query options.
count-up-to-zero: *aggregations
count-negative-bound-refused: *aggregations
aggregate-beyond-one-batch: *aggregations
sum-of-integers: *aggregations
sum-of-equal-values: *aggregations
sum-of-nothing: *aggregations
sum-skips-other-types: *aggregations
sum-overflows-to-a-float: *aggregations
average-of-nothing: *aggregations
aggregate-follows-filters: *aggregations
aggregate-follows-ancestor: *aggregations
aggregate-follows-limit: *aggregations
aggregate-follows-offset: *aggregations
aggregate-follows-cursors: *aggregations
aggregate-needs-sort-property: *aggregations
aggregate-skips-unindexed: *aggregations
count-beside-a-sum: *aggregations
sums-of-two-properties: *aggregations
sum-by-dotted-name: *aggregations
aggregate-of-a-refused-query: *aggregations
aggregate-hides-own-writes: *aggregations
aggregation-options-in-transaction: *aggregations
aggregate.limits: *aggregations
reply-aggregation: *aggregations
count-bound-with-offset: *aggregations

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

stale-gql: &no-gql >-
  GQL is not served.
snapshot-gql: *no-gql
gql.query: *no-gql
gql.literals: *no-gql
gql-named-bindings: *no-gql
gql-numbered-bindings: *no-gql
gql-binding-is-a-value: *no-gql
gql-bound-limit: *no-gql
gql-bound-cursors: *no-gql
gql-unbound-site: *no-gql
gql-case-of-words: *no-gql
gql-malformed: *no-gql
gql-count: *no-gql
gql-sum-and-average: *no-gql
gql-aggregate-over: *no-gql
reply-gql: *no-gql
gql-count-keeps-its-snapshot: *no-gql

insert-race: &insert >-
  An insert overwrites an entity that exists.
insert-existing-refused: *insert
insert-over-empty-entity: *insert
insert-existing-in-batch: *insert
later-put-does-not-excuse-insert: *insert
failed-insert-spoils-transaction: *insert
index-follows-insert-and-update: *insert
index-ignores-failed-commit: *insert
namespaces-separate-existence: *insert
refusals-tell-their-cause: *insert
failure-in-one-group-spoils-all: *insert
insert-twice-in-transaction: *insert
insert-after-put-in-transaction: *insert
insert-after-put-in-one-batch: *insert
insert-after-update-in-transaction: *insert
shape-single-use: *insert

negative-limit-refused: &bad-query >-
  A query that must be refused is run.
in-needs-values: *bad-query
query.disjunction-limits: *bad-query
query.filter-value: *bad-query
ten-inequalities: *bad-query
key-filter-needs-complete-key: *bad-query
index-ignores-refused-put: *bad-query
key-filter-needs-a-key: *bad-query
ancestor-in-another-namespace: *bad-query
key-filter-in-another-namespace: *bad-query
distinct-must-sort-first: *bad-query
projection-of-equality-refused: *bad-query
projection-twice-refused: *bad-query
projection-under-in-refused: *bad-query
distinct-under-equality-refused: *bad-query

transform.order: &transforms >-
  Property transforms are ignored.
transforms-lose-no-update: *transforms
increment-integers: *transforms
increment-with-a-float: *transforms
increment-sets-what-is-no-number: *transforms
increment-by-text-refused: *transforms
maximum-and-minimum: *transforms
extreme-keeps-its-type: *transforms
extreme-with-nan: *transforms
extreme-sets-what-is-no-number: *transforms
extreme-of-text-refused: *transforms
server-time-is-stored: *transforms
one-server-time-in-a-transaction: *transforms
transform.arrays: *transforms

query.cursor-reversed: &cursor >-
  A cursor does not keep its place.
cursor-used-twice: *cursor
cursor-follows-the-sort: *cursor
cursor-without-sort: *cursor
cursor-within-ties: *cursor
cursor-within-descending-ties: *cursor
cursor-with-two-sorts: *cursor
cursor-keeps-filters: *cursor
cursor-is-not-an-offset: *cursor
cursor-outlives-its-entity: *cursor
cursor-sees-later-entities: *cursor
cursor-of-empty-page: *cursor
cursor-with-offset: *cursor
distinct-before-limit: *cursor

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
empty-mutation-refused: *malformed
value-without-type-refused: *malformed
index-flag-on-list-refused: *malformed
unspecified-consistency-refused: *malformed
unspecified-server-value-refused: *malformed
default-database-by-name-refused: *malformed
two-kinds-refused: *malformed
unknown-sort-direction-refused: *malformed
filter-needs-operator: *malformed
empty-composite-filter-refused: *malformed
ancestor-must-be-key: *malformed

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
projection-follows-writes: *projection
projected-timestamp: *projection
reply-result-type: *projection

stale-kindless-query: &kindless >-
  A query without a kind is refused, or finds nothing.
snapshot-kindless: *kindless
cursor-in-kindless-query: *kindless
kinds-sort-before-identifiers: *kindless
namespaces-separate-key-ranges: *kindless
kindless-ancestor-query: *kindless
kindless-query-of-everything: *kindless
kindless-key-range: *kindless
kindless-property-sort-refused: *kindless
keys-only-kindless: *kindless
inner-ancestor-in-transaction: *kindless
own-writes-not-in-kindless-query: *kindless

mask-after-whole-put: &masks >-
  Property masks are ignored, wholly or in part.
mask-narrows-a-put: *masks
mask-removes-a-property: *masks
mask-replaces-a-whole-list: *masks
empty-mask-changes-nothing: *masks
mask-on-an-update: *masks
mask-keeps-indexes-right: *masks
masks-add-up-in-a-transaction: *masks
reserved-name-in-mask-refused: *masks
key-in-write-mask: *masks
mask.read: *masks
mask.path: *masks
masks-in-a-batch: *masks

write-outside-query-does-not-conflict: &ancestor >-
  An ancestor filter leaves out the ancestor itself.
key-filter-with-ancestor: *ancestor
key-filter-descending: *ancestor
ancestor-query-all-depths: *ancestor
ancestor-query-includes-itself: *ancestor
ancestor-below-the-root: *ancestor
ancestor-with-equality: *ancestor
ancestor-with-range-and-sort: *ancestor
kindless-property-filter-refused: *ancestor
version-in-query-results: *ancestor

each-result-has-its-cursor: &fields >-
  Replies lack fields that the protos promise, or have fields that they rule out.
keys-only-results-have-cursors: *fields
skipped-results-counted: *fields
count-by-largest-offset: *fields
reply-cursors: *fields
reply-versions: *fields
reply-snapshot-version: *fields
reply-times-set: *fields
reply-times: *fields
reply-skipped: *fields
reply-index-updates: *fields

kinds-listed: &metadata >-
  Metadata queries are not served, or list the wrong things.
kinds-follow-writes: *metadata
kinds-in-a-range: *metadata
kinds-paged: *metadata
metadata-not-among-entities: *metadata
properties-of-one-kind: *metadata
namespaces-listed: *metadata
namespaces-in-a-range: *metadata
emptied-namespace-not-listed: *metadata
metadata.limits: *metadata

aggregate-follows-namespace: &namespaces >-
  Queries ignore the namespace.
cursor-of-another-namespace: *namespaces
cursor-in-namespace: *namespaces
index-follows-delete-in-namespace: *namespaces
kinds-of-one-namespace: *namespaces
properties-of-one-namespace: *namespaces
namespaces-separate-kind-queries: *namespaces
namespaces-separate-indexes: *namespaces
default-namespace-is-no-wildcard: *namespaces
query-options-in-namespace: *namespaces
parts-in-namespace: *namespaces
disjunctions-in-namespace: *namespaces

cursor-across-types: &types >-
  Values of different types do not compare in Datastore's order.
null-in-disjunctions: *types
types-sort-in-order: *types
integers-sort-before-floats: *types
timestamps-sort-among-integers: *types
equality-respects-type: *types
inequality-crosses-types: *types
integer-range-excludes-floats: *types
integer-equals-timestamp: *types

version.resolution: &base >-
  A base version or a base time is ignored, or not always obeyed.
time.base: *base
stale-base-version-conflicts: *base
base-version-guards-an-update: *base
base-version-guards-a-delete: *base
base-version-of-a-deleted-entity: *base
conflict-spares-the-rest-of-a-batch: *base
base-version-in-a-transaction: *base
stale-mutation-still-counts-once: *base

stale-query-new-result: &overflow >-
  One ID counter follows the largest ID stored, and overflows into negative IDs.
id-assigned-after-largest-id: *overflow
assigned-ids-have-16-digits: *overflow
reply-new-keys: *overflow
increment-stops-at-64-bits: *overflow
reply-keys: *overflow
reply-mutations: *overflow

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

time.entity: &times >-
  Replies lack some of their times, or reading the past does not work.
read-time-lies-between-writes: *times
query-tells-its-time: *times
aggregation-tells-its-time: *times
time.past: *times

damaged-start-cursor: &foreign >-
  A cursor that is damaged, or belongs to another query, is accepted.
damaged-end-cursor: *foreign
cursor-of-another-kind: *foreign
cursor-of-sorted-query: *foreign

in-sorts-list-by-matches: &list-order >-
  Filters and sorts on a list do not go by its matching elements.
list-range-needs-one-element: *list-order
list-sorts-by-matching-elements: *list-order
sort-under-equality-ignored: *list-order

read-only-cannot-write-after-query: &read-only-write >-
  A read-only transaction may write.
read-only-cannot-write-after-count: *read-only-write
read-only-cannot-put: *read-only-write
read-only-cannot-delete: *read-only-write

version-grows-across-a-delete: &versions >-
  Versions are missing, or do not follow an entity's changes.
version-of-an-empty-delete: *versions
same-put-keeps-version: *versions
same-put-in-transaction-keeps-version: *versions

negation-keeps-null-and-other-types: &negation >-
  != and NOT IN mishandle lists, and entities that lack the property.
not-in-on-a-list: *negation
not-equal-on-a-list: *negation

commit-after-rollback: &ended-status >-
  A transaction that has ended gives NOT_FOUND, the status for a missing entity.
write-after-rollback: *ended-status
write-after-commit: *ended-status

failed-update-spoils-transaction: &atomic >-
  A commit that fails keeps its earlier mutations.
update-after-delete-in-transaction: *atomic

cursor-after-offset-alone: &zero-limit >-
  A limit of zero is taken for no limit.
limit-zero: *zero-limit

time-is-rounded-down-to-microseconds: &nanos >-
  A time keeps its nanoseconds.
reply-entities: *nanos

unindexed-embedded-in-list: &unindexed >-
  Filters see unindexed values.
unindexed-list-element: *unindexed

reply-transaction: &begin-by-read >-
  A read cannot always begin a transaction.
shape-begin-by-read: *begin-by-read

hundreds-of-ties: >-
  Entities that tie in a sort do not come in key order.

write.once: >-
  A batch outside a transaction may touch one entity twice.

partition.database: >-
  Queries do not keep databases or projects apart.

shape-default-project: >-
  A key without a project comes back without one.
