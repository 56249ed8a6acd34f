# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

digit-groups-both-commit: &spelling >-
  A key is stored as text joined by slashes, so ID 7 and the name "7" are one entity, and so are a
  path and a name that spells it (v1-protos).
name-that-spells-a-path: *spelling
separator-in-kind-or-name: *spelling
id-is-not-its-digits: *spelling
parent-id-is-not-its-digits: *spelling
similar-keys-in-one-transaction: *spelling
id-and-digits-written-together: *spelling

namespaces-in-one-batch: &lookup >-
  A lookup confuses equal paths in two namespaces (v1-protos).
namespaces-in-one-transaction: *lookup

namespace-in-key-value: >-
  A filter on a key value ignores its namespace (v1-protos).

kinds-sort-before-identifiers: &kindless >-
  A query without a kind finds nothing (queries-2011).
namespaces-separate-key-ranges: *kindless
cursor-in-kindless-query: *kindless
kindless-ancestor-query: *kindless
kindless-query-of-everything: *kindless
kindless-key-range: *kindless
kindless-property-filter-refused: *kindless
kindless-property-sort-refused: *kindless
stale-kindless-query: *kindless
inner-ancestor-in-transaction: *kindless

not-equal-keeps-both-sides: &not-equal >-
  != and NOT IN match entities that lack the property, and miss a list with one equal element
  (v1-protos, queries-2011).
not-equal-on-a-list: *not-equal
not-in-leaves-out-its-values: *not-equal
not-in-takes-ten-values: *not-equal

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
refusals-tell-their-cause: *keys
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
rollback-after-commit: *not-found

read-after-commit: &ended >-
  A transaction that has ended can still be used (observed: Google's implementations refuse).
read-after-rollback: *ended

read-only-cannot-put: &read-only >-
  A write in a read-only transaction gives FAILED_PRECONDITION, where Google's emulators give
  INVALID_ARGUMENT (errors).
read-only-cannot-delete: *read-only

g1b-intermediate-read: &snapshot >-
  A read-write transaction has no snapshot: each read sees the latest data (transactions-2011).
otv-transaction-vanishes: *snapshot
pmp-predicate-read: *snapshot
g-single-read-skew: *snapshot
g1b-intermediate-read-across-groups: *snapshot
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
stale-get-read-again: *snapshot

g2-predicate-write-skew: &absent >-
  A commit checks only the entities that were found, so it misses a rival that creates an entity
  or a query result (transactions-2011).
g2-predicate-write-skew-across-groups: *absent
create-race: *absent
three-way-write-skew: *absent
stale-get-of-absent: *absent
stale-get-inserted: *absent
stale-group-was-empty: *absent
stale-query-new-result: *absent
stale-query-was-empty: *absent
stale-query-now-matches: *absent
stale-query-new-first: *absent
stale-global-query: *absent
stale-global-range: *absent
stale-global-equalities: *absent

id-does-not-overwrite-root: &overwrite >-
  The ID counter ignores IDs that are stored or reserved, so a new entity overwrites an old one,
  or its insert fails (entities-2011).
id-does-not-overwrite-in-transaction: *overwrite
id-does-not-overwrite-next-in-line: *overwrite
insert-skips-taken-ids: *overwrite
reserved-ids-are-skipped: *overwrite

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

ties-in-key-order: &key-order >-
  Keys sort as text, with 10 before 2, and without a limit a sort on the key is ignored
  (queries-2011).
descending-ties-descend: *key-order
ties-broken-by-key-sort: *key-order
ids-sort-numerically: *key-order
large-ids-sort-exactly: *key-order
ids-sort-before-names: *key-order
names-sort-by-bytes: *key-order
names-sort-as-utf8: *key-order
names-of-digits-sort-as-text: *key-order
descendants-follow-their-ancestor: *key-order
child-sorts-before-longer-name: *key-order
parents-sort-first: *key-order
kinds-sort-as-utf8: *key-order
cursor-pages-by-key: *key-order
cursor-pages-keys-backwards: *key-order

key-filter-on-names: &key-filter >-
  An inequality on the key is ignored (queries-2011).
key-filter-less: *key-filter
key-filter-less-or-equal: *key-filter
key-filter-greater: *key-filter
key-filter-greater-or-equal: *key-filter
key-filter-several-bounds: *key-filter
key-filter-with-property: *key-filter
key-filter-with-ancestor: *key-filter

ancestor-name-is-not-a-prefix: &pattern >-
  An ancestor is matched as a LIKE pattern, so case, % and / in a name bring in other entities'
  descendants (v1-protos).
ancestor-name-is-not-a-pattern: *pattern

list-sorts-by-extremes: &lists >-
  A list does not sort by its least or greatest matching element (queries-2011).
list-sorts-by-matching-elements: *lists
list-as-second-sort: *lists
list-counts-once-in-limit: *lists

end-cursor: >-
  An end cursor is ignored (v1-protos).

cursor-follows-the-sort: &cursor >-
  A cursor is lost, or moves, if its page was empty, its entity changed, or the next request has
  no limit (v1-protos, queries-2011).
cursor-within-descending-ties: *cursor
cursor-keeps-filters: *cursor
cursor-outlives-its-entity: *cursor
cursor-of-empty-page: *cursor

last-put-wins: >-
  Two puts of one entity in a commit leave the first value in the index (v1-protos).

large-integers-sort-exactly: >-
  Integers above 2^53 are compared as floats (entities-2011).

filter-null-is-not-absent: &order >-
  Values of different types do not compare in Datastore's order (entities-2011, queries-2011).
types-sort-in-order: *order
integers-sort-before-floats: *order
timestamps-sort-among-integers: *order
inequality-crosses-types: *order
