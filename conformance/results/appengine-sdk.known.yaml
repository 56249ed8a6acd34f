# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

allocate-refuses-reserved-key: &reserved >-
  Names, kinds and namespaces of the form __*__ can be written (the source texts, v1-protos).
kind-reserved-refused: *reserved
kind-reserved-in-parent: *reserved
kind-reserved-delete: *reserved
name-reserved-refused: *reserved
name-reserved-any-middle: *reserved
name-of-four-underscores: *reserved
name-reserved-anywhere-in-path: *reserved
name-reserved-in-batch: *reserved
name-reserved-in-transaction: *reserved
namespace-reserved: *reserved

path-of-100-elements: &path >-
  A path of over 100 elements, or a key over 6 KiB, is accepted (v1-protos, limits).
path-limit-counts-new-element: *path
key-of-6-kib: *path

kind-not-empty: >-
  An empty kind is accepted in a parent (v1-protos).

insert-race: &insert >-
  Not a deviation: db has put, but no insert or update.
update-races-delete: *insert
batch-of-every-write: *insert
insert-existing-refused: *insert
insert-over-empty-entity: *insert
insert-after-delete: *insert
insert-absent-ancestor: *insert
insert-existing-in-batch: *insert
update-absent-refused: *insert
update-replaces-entity: *insert
update-after-delete: *insert
id-assigned-to-insert: *insert
insert-skips-taken-ids: *insert
update-needs-complete-key: *insert
name-reserved-insert-or-delete: *insert
namespaces-separate-existence: *insert
stale-get-inserted: *insert
stale-get-updated: *insert
refusals-tell-their-cause: *insert
failed-insert-spoils-transaction: *insert
failed-update-spoils-transaction: *insert
insert-and-update-in-transaction: *insert
failure-in-one-group-spoils-all: *insert
delete-then-insert-in-transaction: *insert
insert-then-update-in-transaction: *insert
later-put-does-not-excuse-insert: *insert
insert-twice-in-transaction: *insert
insert-after-put-in-transaction: *insert
insert-after-put-in-one-batch: *insert
update-after-delete-in-transaction: *insert

embedded-entity-round-trip: &embedded >-
  Not a deviation: db has no embedded entities.
embedded-entity-replaced-whole: *embedded
embedded-property-filter: *embedded
embedded-property-among-others: *embedded
list-in-list-refused: *embedded
nesting-limit: *embedded
nesting-limit-holds-unindexed: *embedded
indexed-limit-inside-values: *embedded

batch-puts-one-key-twice: &batch >-
  Not a deviation: db.put may name one key twice, and the last wins.
batch-puts-and-deletes-one-key: *batch

entity-size-counts-nested-values: &list >-
  Not a deviation: db indexes a whole list or none of it.
unindexed-list-element: *list

allocate-needs-incomplete-key: >-
  Not a deviation: db.allocate_ids takes a complete key and ignores its last identifier.

distinct-keeps-first: >-
  Not a deviation: db is distinct only on the whole projection.
