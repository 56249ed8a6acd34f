# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

kinds-sort-before-identifiers: &kindless >-
  A query without a kind is refused (queries-2011).
namespaces-separate-key-ranges: *kindless
cursor-in-kindless-query: *kindless
kindless-ancestor-query: *kindless
kindless-query-of-everything: *kindless
kindless-key-range: *kindless
kindless-property-sort-refused: *kindless
stale-kindless-query: *kindless
inner-ancestor-in-transaction: *kindless

allocate-stores-nothing: &overflow >-
  One ID counter follows the largest ID stored, and overflows into negative IDs, for later cases
  too (v1-protos).
allocate-gives-different-ids: *overflow
allocated-ids-differ-beyond-a-thousand: *overflow
allocate-and-put-share-ids: *overflow
reserved-ids-are-skipped: *overflow
stale-query-new-result: *overflow
id-assigned-after-largest-id: *overflow

refused-write-does-not-conflict: &keys >-
  Keys and namespaces are not checked, so incomplete, empty, reserved and overlong ones are
  accepted (v1-protos).
id-zero-refused: *keys
allocate-needs-incomplete-key: *keys
allocate-refuses-reserved-key: *keys
reserve-needs-complete-key: *keys
incomplete-parent-refused: *keys
get-needs-complete-key: *keys
delete-needs-complete-key: *keys
update-needs-complete-key: *keys
ancestor-needs-complete-key: *keys
key-value-needs-complete-key: *keys
filter-on-incomplete-key-value: *keys
path-of-100-elements: *keys
path-limit-counts-new-element: *keys
kind-not-empty: *keys
kind-of-1500-bytes: *keys
kind-reserved-refused: *keys
kind-reserved-in-parent: *keys
kind-reserved-delete: *keys
name-empty-refused: *keys
name-empty-in-parent: *keys
name-empty-in-get-or-delete: *keys
name-reserved-refused: *keys
name-reserved-any-middle: *keys
name-of-four-underscores: *keys
name-reserved-anywhere-in-path: *keys
name-reserved-in-batch: *keys
name-reserved-in-transaction: *keys
name-reserved-insert-or-delete: *keys
name-of-1500-bytes: *keys
name-1500-counts-bytes: *keys
name-1500-for-each-element: *keys
name-too-long-in-get-or-delete: *keys
name-too-long-in-transaction: *keys
namespace-characters: *keys
namespace-too-long: *keys
namespace-reserved: *keys
invalid-key-spoils-transaction: *keys

refused-put-keeps-old-entity: &values >-
  The limits on sizes, nesting and property names are not enforced (limits, v1-protos).
entity-over-size-limit: *values
entity-size-counts-bytes-and-keys: *values
entity-size-counts-nested-values: *values
index-entries-over-limit: *values
property-name-not-empty: *values
property-name-reserved: *values
property-name-of-1500-bytes: *values
key-of-6-kib: *values
invalid-value-spoils-transaction: *values
list-in-list-refused: *values
nesting-limit: *values
nesting-limit-holds-unindexed: *values
indexed-text-limit: *values
indexed-text-counts-bytes: *values
indexed-bytes-limit: *values
indexed-limit-inside-values: *values

in-needs-values: &queries >-
  A query that must be refused is run (v1-protos, queries-2011, projections).
not-in-takes-ten-values: *queries
one-negation-a-query: *queries
key-filter-needs-a-key: *queries
ancestor-in-another-namespace: *queries
negative-limit-refused: *queries
projection-of-equality-refused: *queries

batch-puts-one-key-twice: &twice >-
  A batch outside a transaction may touch one entity twice (v1-protos).
batch-puts-and-deletes-one-key: *twice

commit-after-rollback: &not-found >-
  A transaction that has ended gives NOT_FOUND, the status for a missing entity (errors).
write-after-rollback: *not-found
write-after-commit: *not-found

read-after-commit: &ended >-
  A transaction that has ended can still be used (observed: Google's implementations refuse).
read-after-rollback: *ended

insert-race: &insert >-
  An insert overwrites an entity that exists (v1-protos).
insert-existing-refused: *insert
insert-over-empty-entity: *insert
insert-existing-in-batch: *insert
namespaces-separate-existence: *insert
refusals-tell-their-cause: *insert
failed-insert-spoils-transaction: *insert
failure-in-one-group-spoils-all: *insert
later-put-does-not-excuse-insert: *insert
insert-twice-in-transaction: *insert
insert-after-put-in-transaction: *insert
insert-after-put-in-one-batch: *insert

failed-update-spoils-transaction: &atomic >-
  A commit that is refused keeps its earlier mutations (transactions-2011).
update-after-delete-in-transaction: *atomic

g1b-intermediate-read: &isolation >-
  Transactions are not isolated: reads see the latest data, and commits never conflict
  (transactions-2011).
g1c-circular-flow: *isolation
otv-transaction-vanishes: *isolation
pmp-predicate-read: *isolation
p4-lost-update: *isolation
g-single-read-skew: *isolation
g2-item-write-skew: *isolation
g2-predicate-write-skew: *isolation
g1b-intermediate-read-across-groups: *isolation
g1c-circular-flow-across-groups: *isolation
otv-transaction-vanishes-across-groups: *isolation
pmp-predicate-read-across-groups: *isolation
p4-lost-update-across-groups: *isolation
g-single-read-skew-across-groups: *isolation
g2-item-write-skew-across-groups: *isolation
g2-predicate-write-skew-across-groups: *isolation
no-lost-update: *isolation
create-race: *isolation
delete-race: *isolation
ten-increments: *isolation
plain-write-not-lost: *isolation
three-way-write-skew: *isolation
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

read-only-cannot-put: &read-only >-
  A read-only transaction may write (v1-protos).
read-only-cannot-delete: *read-only

namespaces-separate-kind-queries: &namespaces >-
  Queries ignore the namespace (v1-protos).
namespaces-separate-indexes: *namespaces

write-outside-query-does-not-conflict: &ancestor >-
  An ancestor filter leaves out the ancestor itself (v1-protos, queries-2011).
key-filter-with-ancestor: *ancestor
ancestor-query-all-depths: *ancestor
ancestor-query-includes-itself: *ancestor
ancestor-below-the-root: *ancestor
ancestor-with-equality: *ancestor
ancestor-with-range-and-sort: *ancestor
kindless-property-filter-refused: *ancestor

disjunction-sorted-and-limited: &sort >-
  A sort keeps entities that have no indexed value for the property (queries-2011).
filter-keeps-properties-apart: *sort
sort-on-two-properties: *sort
sort-in-mixed-directions: *sort
sort-with-equality: *sort
sort-skips-absent-keeps-null: *sort
name-is-not-a-property: *sort
index-drops-removed-property: *sort
index-follows-list-changes: *sort
unindexed-not-sorted: *sort

list-range-needs-one-element: >-
  Each bound of a range may be met by a different element of a list (queries-2011).

projection-needs-indexed-value: &projection >-
  A projection copies stored properties, where it should read one row for each indexed value
  (projections).
projection-of-lists: *projection

types-sort-in-order: &order >-
  Values of different types do not compare in Datastore's order (entities-2011, queries-2011).
integers-sort-before-floats: *order
timestamps-sort-among-integers: *order
equality-respects-type: *order
inequality-crosses-types: *order
integer-range-excludes-floats: *order

end-cursor: >-
  An end cursor is ignored (v1-protos).

cursor-follows-the-sort: &cursor >-
  A cursor holds an offset, which is then read as a key, so the query starts again (v1-protos).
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
cursor-in-transaction: *cursor

limit-zero: >-
  A limit of zero is taken for no limit (v1-protos).

descending-ties-descend: >-
  Ties do not follow the direction of the last sort (observed: Google's Firestore emulator).

list-sorts-by-matching-elements: >-
  A list sorts by elements that the filter excludes (queries-2011).

not-equal-on-a-list: >-
  != drops a list if any element is equal (queries-2011).

unindexed-list-element: >-
  Filters see the unindexed elements of a list (v1-protos).
