# Why each case fails. An entry names a case, or a clause whose cases all fail.

allocate-refuses-reserved-key: &reserved >-
  Names, kinds and namespaces that start and end with two underscores can be written.
kind-not-empty: *reserved
kind-reserved-refused: *reserved
kind-reserved-in-parent: *reserved
kind-reserved-delete: *reserved
metadata-cannot-be-written: *reserved
name-reserved-refused: *reserved
name-reserved-any-middle: *reserved
name-reserved-anywhere-in-path: *reserved
name-reserved-in-batch: *reserved
name-reserved-in-transaction: *reserved
namespace-reserved: *reserved

allocate-needs-incomplete-key: &db >-
  The db API cannot express this request.
write.once: *db
filter-on-exact-property-name: *db
distinct-keeps-first: *db
distinct-follows-the-sort: *db
distinct-whole-entities: *db
distinct-must-sort-first: *db
projection-with-the-key: *db
projection-skips-unindexed-elements: *db
distinct-under-equality-refused: *db
unindexed-list-element: *db

key.depth: &limits >-
  Some limits on the sizes and contents of keys, entities and requests are not enforced.
key-of-6-kib: *limits
get-of-1001-keys: *limits
key-value-name-too-long: *limits

filter-value-too-long: &bad-query >-
  A query that must be refused is run.
filter-value-unindexed: *bad-query

cursor-of-another-kind: >-
  A cursor that is damaged, or belongs to another query, is accepted.
