# Why each case fails. Names in brackets are documents listed in ../clauses.yaml.

stale-global-query: &phantom >-
  A query without an ancestor in a transaction misses a rival that adds a result, and both commit
  (transactions-2011).
stale-global-range: *phantom
stale-global-equalities: *phantom

siblings-both-commit: &group >-
  Transactions still conflict over a whole entity group (firestore-upgrade).
parent-and-child-both-commit: *group
sibling-write-does-not-conflict: *group
write-outside-query-does-not-conflict: *group

in-matches-any-value: &disjunctions >-
  IN, NOT IN, != and OR are not served (v1-protos).
in-on-a-list: *disjunctions
in-on-keys: *disjunctions
not-equal-keeps-both-sides: *disjunctions
not-equal-on-a-list: *disjunctions
not-in-leaves-out-its-values: *disjunctions
not-in-takes-ten-values: *disjunctions
one-negation-a-query: *disjunctions
or-returns-each-entity-once: *disjunctions
or-nests-with-and: *disjunctions
disjunction-sorted-and-limited: *disjunctions
disjunction-under-ancestor: *disjunctions

two-inequalities-served: &inequalities >-
  Inequalities on two properties are refused (multiple-ranges).
many-inequalities-sorted: *inequalities

descending-ties-descend: >-
  Ties in a descending sort come in ascending key order (observed: Google's Firestore emulator
  reverses them).

names-sort-as-utf8: &utf-16 >-
  Names and kinds sort in UTF-16 order, not by their bytes, so U+1F600 comes before U+FF5E
  (queries-2011).
kinds-sort-as-utf8: *utf-16

namespaces-do-not-conflict: >-
  The same root in two namespaces is taken for one entity group (v1-protos).

id-does-not-overwrite-next-in-line: >-
  An assigned ID may meet one that the application chose, as entities-2011 warns, and the stored
  entity is then overwritten (v1-protos).

no-more-results: >-
  A query that has returned everything says MORE_RESULTS_AFTER_LIMIT, even without a limit
  (v1-protos).

entity-over-size-limit: &limits >-
  The limits on an entity's size, its index entries and a key's size are not enforced (limits).
entity-size-counts-bytes-and-keys: *limits
entity-size-counts-nested-values: *limits
index-entries-over-limit: *limits
key-of-6-kib: *limits

name-of-four-underscores: >-
  The name ____ is accepted, although it matches __.*__ (v1-protos).
