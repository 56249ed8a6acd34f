# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

reserved-ids-are-skipped: &reserve >-
  It has no ReserveIds (v1-protos).
reserve-needs-complete-key: *reserve

failed-insert-spoils-transaction: &partial >-
  A commit that fails keeps its earlier mutations (transactions-2011).
failed-update-spoils-transaction: *partial
failure-in-one-group-spoils-all: *partial
insert-twice-in-transaction: *partial
insert-after-put-in-transaction: *partial
insert-after-put-in-one-batch: *partial
update-after-delete-in-transaction: *partial

batch-of-every-write: &update >-
  An update leaves the entity as it was (v1-protos).
update-replaces-entity: *update
insert-and-update-in-transaction: *update
insert-then-update-in-transaction: *update

siblings-both-commit: &any-write >-
  A put anywhere in the store makes every open transaction fail (transactions-2011).
parent-and-child-both-commit: *any-write
sibling-write-does-not-conflict: *any-write
two-groups-both-commit: *any-write
same-name-groups-both-commit: *any-write
digit-groups-both-commit: *any-write
other-groups-do-not-conflict: *any-write
query-ignores-other-groups: *any-write
ids-differ-between-clients: *any-write
namespaces-do-not-conflict: *any-write

write-outside-query-does-not-conflict: &deep >-
  An ancestor below the root raises AssertionError (v1-protos).
orphans-stay-in-queries: *deep
group-reaches-any-depth: *deep
ancestor-below-the-root: *deep
ancestor-with-equality: *deep
stale-kindless-query: *deep
inner-ancestor-in-transaction: *deep

namespaces-separate-key-ranges: &empty >-
  A query with no field set raises AssertionError (queries-2011).
kindless-query-of-everything: *empty

refused-write-does-not-conflict: &keys >-
  Keys and namespaces are not checked, so incomplete, empty, reserved and overlong ones are
  accepted (v1-protos).
id-zero-refused: *keys
allocate-needs-incomplete-key: *keys
allocate-refuses-reserved-key: *keys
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

g0-write-cycle: &assertion >-
  A conflict, or an entity that exists or is missing, raises AssertionError and has no status
  (errors).
g1c-circular-flow: *assertion
otv-transaction-vanishes: *assertion
p4-lost-update: *assertion
g2-item-write-skew: *assertion
g2-predicate-write-skew: *assertion
g0-write-cycle-across-groups: *assertion
g1c-circular-flow-across-groups: *assertion
otv-transaction-vanishes-across-groups: *assertion
p4-lost-update-across-groups: *assertion
g2-item-write-skew-across-groups: *assertion
g2-predicate-write-skew-across-groups: *assertion
no-lost-update: *assertion
create-race: *assertion
insert-race: *assertion
update-races-delete: *assertion
ten-increments: *assertion
loser-leaves-no-trace: *assertion
group-usable-after-conflict: *assertion
plain-write-not-lost: *assertion
three-way-write-skew: *assertion
insert-existing-refused: *assertion
insert-over-empty-entity: *assertion
insert-absent-ancestor: *assertion
insert-existing-in-batch: *assertion
update-absent-refused: *assertion
update-after-delete: *assertion
blind-write-keeps-sibling: *assertion
blind-write-replaces-index-entries: *assertion
snapshot-at-begin-or-first-read: *assertion
namespaces-separate-existence: *assertion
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
refusals-tell-their-cause: *assertion
conflict-tells-its-cause: *assertion
rollback-after-commit: *assertion
later-put-does-not-excuse-insert: *assertion

delete-race: &delete >-
  A delete never conflicts with a transaction (transactions-2011).
stale-get-deleted: *delete
stale-query-result-deleted: *delete
stale-query-skipped-result: *delete

nesting-limit: &depth >-
  The top entity counts towards the 20 levels of nesting (limits; observed: Google's emulators
  allow one more).
nesting-limit-holds-unindexed: *depth

property-name-not-empty: &values >-
  The rules on property names, byte strings and lists in lists are not enforced (v1-protos).
property-name-reserved: *values
property-name-of-1500-bytes: *values
list-in-list-refused: *values
indexed-bytes-limit: *values

in-needs-values: &queries >-
  A query that must be refused is run (v1-protos, queries-2011, projections).
not-in-takes-ten-values: *queries
one-negation-a-query: *queries
key-filter-needs-a-key: *queries
ancestor-in-another-namespace: *queries
negative-limit-refused: *queries
projection-of-equality-refused: *queries
kindless-property-filter-refused: *queries
kindless-property-sort-refused: *queries

batch-puts-one-key-twice: &twice >-
  A batch outside a transaction may touch one entity twice (v1-protos).
batch-puts-and-deletes-one-key: *twice

commit-after-rollback: &ended >-
  A transaction that has ended can still be used (observed: Google's implementations refuse).
write-after-rollback: *ended
write-after-commit: *ended
read-after-commit: *ended
read-after-rollback: *ended

read-only-cannot-put: &read-only >-
  A read-only transaction may write (v1-protos).
read-only-cannot-delete: *read-only

id-does-not-overwrite-root: &overwrite >-
  The ID counter ignores IDs that are stored or reserved, so a new entity overwrites an old one,
  or its insert fails (entities-2011).
id-does-not-overwrite-in-transaction: *overwrite
id-does-not-overwrite-next-in-line: *overwrite
insert-skips-taken-ids: *overwrite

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

in-on-keys: &key >-
  The key is not known to queries: results come in the order of insertion, and a filter on __key__
  matches nothing (queries-2011).
ties-in-key-order: *key
ties-broken-by-key-sort: *key
ids-sort-numerically: *key
large-ids-sort-exactly: *key
ids-sort-before-names: *key
names-sort-by-bytes: *key
names-sort-as-utf8: *key
names-of-digits-sort-as-text: *key
descendants-follow-their-ancestor: *key
child-sorts-before-longer-name: *key
parents-sort-first: *key
kinds-sort-before-identifiers: *key
kinds-sort-as-utf8: *key
key-filter-on-names: *key
key-filter-equal: *key
key-filter-less: *key
key-filter-less-or-equal: *key
key-filter-greater: *key
key-filter-greater-or-equal: *key
key-filter-several-bounds: *key
key-bound-of-another-kind: *key
key-filter-with-property: *key
key-filter-with-ancestor: *key
cursor-pages-keys-backwards: *key
cursor-within-ties: *key
cursor-in-kindless-query: *key
kindless-key-range: *key
long-text-sorts-to-the-end: *key

namespaces-separate-kind-queries: &namespaces >-
  Queries ignore the namespace (v1-protos).
namespaces-separate-indexes: *namespaces
namespaces-separate-ancestors: *namespaces

ancestor-query-all-depths: &ancestor >-
  An ancestor filter leaves out the ancestor itself, and matches it at any depth of a path
  (v1-protos).
ancestor-query-includes-itself: *ancestor
ancestor-matches-from-the-root: *ancestor
ancestor-with-range-and-sort: *ancestor
kindless-ancestor-query: *ancestor

cursor-is-not-an-offset: &offset >-
  A cursor is an offset, and an end cursor is ignored (v1-protos, queries-2011).
cursor-outlives-its-entity: *offset
end-cursor: *offset

projection-needs-indexed-value: &projection >-
  A projection copies stored properties, and distinct_on is ignored (projections, v1-protos).
projection-of-lists: *projection
distinct-keeps-first: *projection
distinct-before-limit: *projection

put-changes-only-the-type: &python >-
  Values compare as Python's do: 1 equals 1.0 and true, and a sort on lists or mixed types is
  wrong or raises TypeError (entities-2011, queries-2011).
list-sorts-by-extremes: *python
list-sorts-by-matching-elements: *python
list-as-second-sort: *python
list-counts-once-in-limit: *python
points-sort-by-latitude: *python
key-values-sort-as-keys: *python
types-sort-in-order: *python
integers-sort-before-floats: *python
timestamps-sort-among-integers: *python
equality-respects-type: *python
empty-values-are-not-equal: *python
inequality-crosses-types: *python
integer-range-excludes-floats: *python

embedded-property-filter: &dotted >-
  A dotted name does not reach into an embedded entity (v1-protos).
embedded-property-among-others: *dotted

unindexed-not-filtered: &unindexed >-
  Filters see unindexed values (queries-2011).
unindexed-then-indexed: *unindexed
unindexed-list-element: *unindexed
