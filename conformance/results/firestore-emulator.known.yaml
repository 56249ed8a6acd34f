# Why each case fails. An entry names a case, or a clause whose cases all fail.

conflict-stops-transforms: &base >-
  A base version or a base time is ignored, or not always obeyed.
unspecified-strategy-keeps-the-stored-entity: *base
conflict-keeps-the-stored-entity: *base
time.base: *base
stale-base-version-conflicts: *base
base-version-guards-an-update: *base
base-version-guards-a-delete: *base
base-version-of-a-deleted-entity: *base
conflict-spares-the-rest-of-a-batch: *base
base-version-in-a-transaction: *base

not-equal-on-a-list: &lists >-
  A sort or an inequality on a list returns the entity once for each element.
in-sorts-list-by-matches: *lists
list-meets-equality-and-range: *lists
list-appears-once: *lists
list-sorts-by-extremes: *lists
list-sorts-by-matching-elements: *lists
list-as-second-sort: *lists
list-counts-once-in-limit: *lists
keys-only-of-lists: *lists
sort-under-equality-ignored: *lists

skipped-results-counted: &fields >-
  Replies lack fields that the protos promise, or have fields that they rule out.
count-by-largest-offset: *fields
reply-mutations: *fields
reply-index-updates: *fields
reply-snapshot-version: *fields
reply-times: *fields
reply-skipped: *fields
reply-aggregation: *fields
reply-gql: *fields

dotted-name-through-list: &dotted >-
  A dotted name does not reach through a list of embedded entities.
dotted-names-match-different-elements: *dotted
dotted-sort-through-list: *dotted
dotted-projection-through-list: *dotted
unindexed-embedded-in-list: *dotted

stale-kindless-query: &kindless >-
  A query with an ancestor and no kind fails in a transaction.
snapshot-kindless: *kindless
inner-ancestor-in-transaction: *kindless
own-writes-not-in-kindless-query: *kindless

metadata.kinds: &metadata >-
  Metadata queries are not served, or list the wrong things.
metadata.properties: *metadata
metadata.namespaces: *metadata
metadata.limits: *metadata

six-aggregations-refused: &internal >-
  Some requests fail with an internal error.
gql-aggregation-in-its-own-call: *internal
distinct-before-limit: *internal

cursor-after-offset-alone: &empty-page >-
  The cursor of an empty page goes back to the start.
cursor-of-empty-page: *empty-page

unindexed-embedded-not-found: &outer-flag >-
  Filters see inside an embedded entity that is excluded from indexes.
unindexed-embedded-at-any-depth: *outer-flag

key-of-6-kib: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
get-of-1001-keys: *limits

eventual-get: &eventual >-
  An eventually consistent read is refused.
eventual-reads-catch-up: *eventual

index-entries-near-limit: >-
  An entity with fewer than 10,000 indexed values is refused, though the limit is 20,000.

sort-on-one-property-twice: >-
  A second sort on one property is refused.

read-only-can-query: >-
  A read-only transaction cannot be committed.

reply-cursors: >-
  A cursor does not keep its place.

reply-transaction: >-
  A read cannot always begin a transaction.

shape-begin-by-read: >-
  A lookup that begins a transaction keeps its lock after the transaction has ended.
