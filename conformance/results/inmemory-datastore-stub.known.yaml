# Why each case fails. An entry names a case, or a clause whose cases all fail.

g0-write-cycle: &assertion >-
  Conflicts and other refusals raise AssertionError, and have no status.
g1c-circular-flow: *assertion
p4-lost-update: *assertion
g2-item-write-skew: *assertion
g2-predicate-write-skew: *assertion
g0-write-cycle-across-groups: *assertion
g1c-circular-flow-across-groups: *assertion
p4-lost-update-across-groups: *assertion
g2-item-write-skew-across-groups: *assertion
g2-predicate-write-skew-across-groups: *assertion
no-lost-update: *assertion
create-race: *assertion
ten-increments: *assertion
plain-write-not-lost: *assertion
three-way-write-skew: *assertion
blind-write-keeps-sibling: *assertion
stale-get: *assertion
stale-get-of-absent: *assertion
stale-get-inserted: *assertion
stale-get-updated: *assertion
stale-batch-get: *assertion
stale-by-batch-put: *assertion
stale-get-read-again: *assertion
stale-get-after-own-put: *assertion
stale-group-only-read: *assertion
stale-group-in-the-middle: *assertion
stale-group-was-empty: *assertion
stale-get-of-numbered-root: *assertion
stale-get-in-namespace: *assertion
stale-by-cross-group-commit: *assertion
stale-get-then-delete: *assertion
stale-query-new-result: *assertion
stale-query-was-empty: *assertion
stale-query-result-changed: *assertion
stale-query-now-matches: *assertion
stale-query-new-first: *assertion
stale-global-query: *assertion
stale-global-range: *assertion
stale-global-equalities: *assertion
stale-projection: *assertion
stale-distinct: *assertion
stale-keys-only-new-result: *assertion
stale-query-no-longer-matches: *assertion
stale-query-list-element: *assertion
stale-query-newly-indexed: *assertion
stale-dotted-query: *assertion
stale-key-range: *assertion
stale-second-page: *assertion
stale-before-end-cursor: *assertion
stale-first-of-two-queries: *assertion
stale-in: *assertion
stale-or: *assertion
stale-not-equal: *assertion
otv-transaction-vanishes: *assertion
otv-transaction-vanishes-across-groups: *assertion
snapshot-at-begin-or-first-read: *assertion
insert-race: *assertion
insert-existing-refused: *assertion
insert-over-empty-entity: *assertion
insert-absent-ancestor: *assertion
insert-existing-in-batch: *assertion
later-put-does-not-excuse-insert: *assertion
update-races-delete: *assertion
update-absent-refused: *assertion
update-after-delete: *assertion
loser-leaves-no-trace: *assertion
group-usable-after-conflict: *assertion
blind-write-replaces-index-entries: *assertion
namespaces-separate-existence: *assertion
refusals-tell-their-cause: *assertion
conflict-tells-its-cause: *assertion
rollback-after-commit: *assertion
insert-after-update-in-transaction: *assertion
reply-errors: *assertion
stale-get-then-insert: *assertion
stale-get-then-update: *assertion
stale-masked-get: *assertion
stale-query-in-namespace: *assertion
stale-not-in: *assertion

allocate-needs-incomplete-key: &keys >-
  Keys and namespaces are not checked, so illegal ones are accepted.
allocate-refuses-reserved-key: *keys
refused-write-does-not-conflict: *keys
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

snapshot-key-range: &key-order >-
  Keys do not sort in key order, and filters on the key are wrong or ignored.
cursor-with-two-equalities: *key-order
cursor-pages-keys-backwards: *key-order
cursor-within-ties: *key-order
cursor-in-kindless-query: *key-order
in-on-keys: *key-order
negation-on-keys: *key-order
inequalities-on-key-and-property: *key-order
ties-broken-by-key-sort: *key-order
sort-after-the-key: *key-order
ties-in-key-order: *key-order
key.order: *key-order
key-filter-on-names: *key-order
key-filter-equal: *key-order
key-filter-less: *key-order
key-filter-less-or-equal: *key-order
key-filter-greater: *key-order
key-filter-greater-or-equal: *key-order
key-filter-several-bounds: *key-order
key-bound-of-another-kind: *key-order
key-filter-with-property: *key-order
key-filter-with-ancestor: *key-order
key-filter-descending: *key-order
kindless-key-range: *key-order
long-text-sorts-to-the-end: *key-order
alternatives-in-transaction: *key-order
disjunctions-with-ranges: *key-order
ranges-with-offset: *key-order

distinct-keeps-first: &projection >-
  Projections and distinct results are not made of indexed values.
distinct-before-limit: *projection
distinct-follows-the-sort: *projection
distinct-on-two-properties: *projection
distinct-respects-type: *projection
distinct-of-lists: *projection
distinct-whole-entities: *projection
distinct-with-offset: *projection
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
query-options-in-transaction: *projection
reply-result-type: *projection
disjunctions-projected: *projection
distinct-with-equality: *projection

cursor-across-types: &types >-
  Values of different types do not compare in Datastore's order.
null-in-disjunctions: *types
list-sorts-by-extremes: *types
list-sorts-by-matching-elements: *types
list-as-second-sort: *types
list-counts-once-in-limit: *types
ranges-of-other-types: *types
index-follows-type-change: *types
points-sort-by-latitude: *types
key-values-sort-as-keys: *types
types-sort-in-order: *types
integers-sort-before-floats: *types
timestamps-sort-among-integers: *types
equality-respects-type: *types
empty-values-are-not-equal: *types
inequality-crosses-types: *types
integer-range-excludes-floats: *types
integer-equals-timestamp: *types

negative-limit-refused: &bad-query >-
  A query that must be refused is run.
in-needs-values: *bad-query
query.disjunction-limits: *bad-query
query.filter-value: *bad-query
ten-inequalities: *bad-query
key-filter-needs-complete-key: *bad-query
key-filter-needs-a-key: *bad-query
ancestor-in-another-namespace: *bad-query
key-filter-in-another-namespace: *bad-query
distinct-must-sort-first: *bad-query
projection-of-equality-refused: *bad-query
projection-twice-refused: *bad-query
projection-under-in-refused: *bad-query
distinct-under-equality-refused: *bad-query
kindless-property-filter-refused: *bad-query
kindless-property-sort-refused: *bad-query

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
query-request-needs-query: *malformed
two-kinds-refused: *malformed
unknown-sort-direction-refused: *malformed
filter-needs-operator: *malformed
empty-composite-filter-refused: *malformed
ancestor-must-be-key: *malformed

dotted-name-through-list: &dotted >-
  Dotted names do not work in every filter, sort and projection.
dotted-names-match-different-elements: *dotted
dotted-projection-through-list: *dotted
dotted-range-and-sort: *dotted
dotted-projection: *dotted
dotted-sort-with-cursor: *dotted
dotted-name-at-depth: *dotted
dotted-name-of-a-list: *dotted
dotted-name-finds-flat-property: *dotted
dotted-index-follows-writes: *dotted
embedded-property-filter: *dotted
embedded-property-among-others: *dotted
embedded.unindexed: *dotted
unindexed-inside-embedded: *dotted

disjunction-sorted-and-limited: &sort >-
  A sort keeps entities that have no indexed value for the property.
or-with-inequality-needs-property: *sort
disjunction-with-cursor: *sort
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

version.resolution: &base >-
  A base version or a base time is ignored, or not always obeyed.
time.base: *base
current-base-version-in-transaction: *base
current-base-version-applies: *base
stale-base-version-conflicts: *base
base-version-guards-an-update: *base
base-version-guards-a-delete: *base
base-version-of-a-deleted-entity: *base
base-version-after-same-put: *base
base-version-ignores-siblings: *base
conflict-spares-the-rest-of-a-batch: *base
base-version-in-a-transaction: *base
stale-mutation-still-counts-once: *base

stale-kindless-query: &ancestor >-
  Ancestor filters fail below the root, leave out the ancestor, or match at any depth.
write-outside-query-does-not-conflict: *ancestor
orphans-stay-in-queries: *ancestor
ancestor-query-all-depths: *ancestor
ancestor-query-includes-itself: *ancestor
ancestor-below-the-root: *ancestor
ancestor-matches-from-the-root: *ancestor
ancestor-with-equality: *ancestor
ancestor-with-range-and-sort: *ancestor
kindless-ancestor-query: *ancestor
keys-only-kindless: *ancestor
inner-ancestor-in-transaction: *ancestor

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

transform.order: &transforms >-
  Property transforms are ignored.
transform.increment: *transforms
maximum-and-minimum: *transforms
extreme-keeps-its-type: *transforms
extreme-with-nan: *transforms
extreme-sets-what-is-no-number: *transforms
extreme-of-text-refused: *transforms
server-time-is-stored: *transforms
one-server-time-in-a-transaction: *transforms
transform.arrays: *transforms

two-groups-both-commit: &any-put >-
  A put anywhere makes every open transaction fail.
same-name-groups-both-commit: *any-put
digit-groups-both-commit: *any-put
other-groups-do-not-conflict: *any-put
query-ignores-other-groups: *any-put
siblings-both-commit: *any-put
parent-and-child-both-commit: *any-put
sibling-write-does-not-conflict: *any-put
ids-differ-between-clients: *any-put
namespaces-do-not-conflict: *any-put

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
stale-sum: *no-aggregations
count-after-rollback: *no-aggregations

failed-insert-spoils-transaction: &atomic >-
  A commit that fails keeps its earlier mutations.
failed-update-spoils-transaction: *atomic
index-ignores-failed-commit: *atomic
failure-in-one-group-spoils-all: *atomic
insert-twice-in-transaction: *atomic
insert-after-put-in-transaction: *atomic
insert-after-put-in-one-batch: *atomic
update-after-delete-in-transaction: *atomic
shape-single-use: *atomic

cursor-of-another-namespace: &namespaces >-
  Queries ignore the namespace.
cursor-in-namespace: *namespaces
index-follows-delete-in-namespace: *namespaces
namespaces-separate-kind-queries: *namespaces
namespaces-separate-indexes: *namespaces
namespaces-separate-ancestors: *namespaces
default-namespace-is-no-wildcard: *namespaces
transaction-query-in-namespace: *namespaces
reply-keys: *namespaces
query-options-in-namespace: *namespaces
parts-in-namespace: *namespaces
disjunctions-in-namespace: *namespaces

reserved-ids-are-skipped: &no-reserving >-
  IDs cannot be reserved.
reserved-ids-next-in-line: *no-reserving
reserved-ids-after-allocation: *no-reserving
reserve-leaves-entities-alone: *no-reserving
reserve-needs-complete-key: *no-reserving
index-ignores-allocation: *no-reserving
shape-reserve-ahead: *no-reserving
shape-tags: *no-reserving

cursor-reversed-by-key: &cursor >-
  A cursor does not keep its place.
cursor-reversed-within-ties: *cursor
cursor-reversed-as-end: *cursor
cursor-reversed-twice: *cursor
each-result-has-its-cursor: *cursor
cursor-is-not-an-offset: *cursor
cursor-outlives-its-entity: *cursor
end-cursor: *cursor

skipped-results-counted: &fields >-
  Replies lack fields that the protos promise, or have fields that they rule out.
count-by-largest-offset: *fields
reply-mutations: *fields
reply-index-updates: *fields
reply-versions: *fields
reply-snapshot-version: *fields
reply-times-set: *fields
reply-skipped: *fields

request.known-transaction: &ended >-
  A transaction that has ended, or was never begun, can still be used.
query-after-commit: *ended
query-after-rollback: *ended
commit-after-rollback: *ended
write-after-rollback: *ended
write-after-commit: *ended
read-after-commit: *ended
read-after-rollback: *ended

stale-gql: &no-gql >-
  GQL is not served.
snapshot-gql: *no-gql
gql.query: *no-gql
gql.literals: *no-gql
gql.bindings: *no-gql
gql.syntax: *no-gql
reply-gql: *no-gql

property.name: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
embedded-list-in-list-refused: *limits
list-in-list-refused: *limits
indexed-bytes-limit: *limits
unindexed-text-over-limit: *limits
point-out-of-range: *limits
projected-value-not-written: *limits

batch-of-every-write: &update >-
  An update leaves the entity as it was.
update-replaces-entity: *update
insert-and-update-in-transaction: *update
index-follows-insert-and-update: *update
insert-then-update-in-transaction: *update
only-neighbouring-writes-clash: *update

end-cursor-with-limit: &end-cursor >-
  An end cursor is ignored.
end-cursor-with-offset: *end-cursor
end-cursor-before-start: *end-cursor
end-cursor-is-not-a-count: *end-cursor
hundreds-before-end-cursor: *end-cursor
end-cursor-in-transaction: *end-cursor
disjunctions-between-cursors: *end-cursor
end-cursor-with-filters: *end-cursor
end-cursor-with-parts: *end-cursor

delete-race: &delete >-
  A delete never conflicts with a transaction.
stale-get-deleted: *delete
stale-query-result-deleted: *delete
stale-query-skipped-result: *delete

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

version.grows: &versions >-
  Versions are missing, or do not follow an entity's changes.
same-put-keeps-version: *versions
same-put-in-transaction-keeps-version: *versions
rollback-keeps-version: *versions

in-sorts-list-by-matches: &list-order >-
  Filters and sorts on a list do not go by its matching elements.
list-range-needs-one-element: *list-order
sort-under-equality-ignored: *list-order

unindexed-not-filtered: &unindexed >-
  Filters see unindexed values.
unindexed-then-indexed: *unindexed
unindexed-list-element: *unindexed

time.entity: &times >-
  Replies lack some of their times, or reading the past does not work.
time.read: *times
time.past: *times

read-only-cannot-write-after-query: &read-only-write >-
  A read-only transaction may write.
read-only-cannot-put: *read-only-write
read-only-cannot-delete: *read-only-write

negation-keeps-null-and-other-types: &negation >-
  != and NOT IN mishandle lists, and entities that lack the property.
not-in-on-a-list: *negation

time-is-rounded-down-to-microseconds: &nanos >-
  A time keeps its nanoseconds.
reply-entities: *nanos

nesting-limit: &depth >-
  The top entity counts towards the 20 levels of nesting.
nesting-limit-holds-unindexed: *depth

namespaces-separate-key-ranges: &internal >-
  Some requests fail with an internal error.
kindless-query-of-everything: *internal

projects-have-their-own-queries: &databases >-
  Queries do not keep databases or projects apart.
databases-have-their-own-queries: *databases

reply-transaction: &begin-by-read >-
  A read cannot always begin a transaction.
shape-begin-by-read: *begin-by-read

write.once: >-
  A batch outside a transaction may touch one entity twice.

shape-default-options: >-
  A transaction cannot be begun without options.

shape-default-project: >-
  A key without a project comes back without one.
