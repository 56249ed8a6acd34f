# The specification: one clause a rule.
#
#   slug       Permanent name. Cases, error messages and the site cite it.
#   text       The rule, in one sentence.
#   editions   The editions in which it holds. Where the texts of 2008 and 2009 are silent, their editions
#              follow Google's later documents, except for features that came later, such as cursors.
#              To set the scene, their cases may still choose IDs and store types that later SDKs added.
#   basis      stated: in the three source texts. documented: in another document of Google's.
#              observed: in no document, but Google's implementations of those editions agree.
#              advice: not observable through the API, so it has no case.
#   sources    The source texts that give the rule, each with its paragraphs. The texts are Google's chapter
#              "Keys and Entity Groups" in Portuguese, Simplified Chinese and Traditional Chinese.
#              A paragraph's number is its place among the text's non-blank lines.
#   claims     The three texts make 47 claims between them, numbered in order of appearance and listed
#              under `claims` at the end of this file. Each belongs to at least one clause.
#   errata     Where a source text is wrong or out of date, with the case that settles it if one can.
#   documents  Entries of the `documents` table below.
#   doctest    For a rule about Python classes, the example on the site that proves it.

documents:
  v1-protos:
    title: Comments in the Datastore v1 protocol definitions (google-cloud-datastore 2.27.2)
    url: https://pypi.org/project/google-cloud-datastore/2.27.2/
  entities-2011:
    title: App Engine, Entities, Properties, and Keys (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/entities.html
  queries-2011:
    title: App Engine, Queries and Indexes (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/queries.html
  transactions-2011:
    title: App Engine, Transactions (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/transactions.html
  release-notes:
    title: Release notes of the App Engine Python SDK
    url: https://github.com/Khan/frankenserver/blob/0a382664c1ed186a1c3e9eb9e52b073bba66ab8c/python/RELEASE_NOTES
  projections:
    title: App Engine, Projection Queries
    url: https://cloud.google.com/appengine/docs/legacy/standard/python/ndb/projectionqueries
  cloud-transactions:
    title: Cloud Datastore Transactions
    url: https://cloud.google.com/datastore/docs/concepts/cloud-datastore-transactions
  limits:
    title: Datastore, Limits
    url: https://cloud.google.com/datastore/docs/concepts/limits
  errors:
    title: Datastore, Errors and Error Handling
    url: https://cloud.google.com/datastore/docs/concepts/errors
  firestore-upgrade:
    title: Google Cloud Help, on the upgrade to Firestore in Datastore mode
    url: https://support.google.com/cloud/answer/9133787
  firestore-modes:
    title: Choosing between Native mode and Datastore mode
    url: https://cloud.google.com/datastore/docs/firestore-or-datastore
  multiple-ranges:
    title: Datastore, Query with range and inequality filters on multiple properties
    url: https://cloud.google.com/datastore/docs/multiple-range-fields

clauses:
  - slug: key.unique
    text: >-
      A key, made of a path, a kind and a name or ID, identifies one entity, and keys that differ in any part
      identify different entities.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [1, 20, 21], zh_CN: [3, 33, 34], zh_TW: [2, 34, 35]}
    claims: [1, 2, 44, 45, 46]
    errata:
      - source: zh_CN
        paragraph: 34
        text: >-
          Says that entities with the same parent have the same kind and name. In fact a kind and name may
          recur under different parents, and siblings may differ in either.
        case: same-name-under-different-parents

  - slug: key.immutable
    text: >-
      No part of an entity's key can change: writing under another name, ID or parent makes another entity.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [10, 14, 20], zh_CN: [18, 23, 33], zh_TW: [18, 23, 34]}
    claims: [17, 31, 44]

  - slug: key.order
    text: >-
      Keys compare element by element from the root: by kind, then IDs in numeric order before names, with
      text in UTF-8 byte order and an ancestor before its descendants.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: key.complete
    text: >-
      Only the last element of a key may lack an identifier, and only when a new entity is written.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: key.depth
    text: >-
      A path has at most 100 elements.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: key.size
    text: >-
      A key takes at most 6 KiB.
    editions: [datastore, firestore]
    basis: documented
    documents: [limits]

  - slug: key.not-property
    text: >-
      A key's name or ID is not a property value, so a property filter finds it only if the application copies
      it into a property.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [11], zh_CN: [19], zh_TW: [19]}
    claims: [18, 21]

  - slug: kind.schemaless
    text: >-
      Entities of one kind need not have the same properties, or the same types of value.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [4]

  - slug: kind.valid
    text: >-
      A kind is any text that is not empty and no longer than the longest name.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: kind.reserved
    text: >-
      A key with a kind of the form __*__ cannot be written or deleted.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: model.kind
    text: >-
      In Python, the kind is the name of the Model or Expando subclass.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [2, 3], zh_CN: [8, 9], zh_TW: [7, 8]}
    claims: [6, 7]
    doctest: model.kind

  - slug: model.constraints
    text: >-
      In Python, a model can constrain the properties of its entities.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [5]
    doctest: model.constraints

  - slug: model.key-name
    text: >-
      In Python, the key_name argument takes a string and makes it the entity's name.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [5, 7], zh_CN: [13], zh_TW: [12, 14]}
    claims: [8, 9, 11]
    doctest: model.key-name

  - slug: model.unsaved
    text: >-
      In Python, an instance without a key_name has no key until it is first put.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [9], zh_CN: [16], zh_TW: [16]}
    claims: [16]
    doctest: model.unsaved

  - slug: model.parent
    text: >-
      In Python, the parent argument takes an instance or a key and makes it the new entity's parent.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [13, 18], zh_CN: [22, 26], zh_TW: [22, 27]}
    claims: [26, 37]
    doctest: model.parent

  - slug: model.reference
    text: >-
      In Python, a ReferenceProperty relates two entities without putting them in one entity group.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {zh_CN: [28], zh_TW: [29]}
    claims: [39]
    doctest: model.reference

  - slug: name.text
    text: >-
      A name is Unicode text that the application chooses, and it is kept and compared exactly as given.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [5, 7], zh_CN: [13], zh_TW: [12, 14]}
    claims: [8, 10]

  - slug: name.not-empty
    text: >-
      A name is never empty.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: name.reserved
    text: >-
      A key with a name of the form __*__ cannot be written; a prefix makes such a name usable.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [7], zh_TW: [14]}
    claims: [13, 14]
    documents: [v1-protos]

  - slug: name.leading-digit
    text: >-
      A name cannot start with an ASCII digit; a prefix makes such a name usable.
    editions: [gae-2008, gae-2009]
    basis: stated
    sources: {pt_BR: [7], zh_TW: [14]}
    claims: [12, 14]
    errata:
      - source: zh_CN
        paragraph: 13
        text: >-
          Leaves out the restrictions on names, although the SDK of its time already refused a leading digit.
        case: name-leading-digit-refused

  - slug: name.any-start
    text: >-
      A name may start with a digit, and a name made of digits is still not an ID.
    editions: [datastore, firestore]
    basis: documented
    documents: [release-notes, v1-protos]

  - slug: name.max-500
    text: >-
      A name takes at most 500 bytes in UTF-8.
    editions: [gae-2008, gae-2009]
    basis: observed

  - slug: name.max-1500
    text: >-
      A name takes at most 1,500 bytes in UTF-8.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: id.assigned
    text: >-
      An entity written without a name or ID is given a numeric ID, which it keeps.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [8], zh_CN: [15], zh_TW: [15]}
    claims: [15]

  - slug: id.fresh
    text: >-
      An assigned ID is never given twice for one kind and parent, and never overwrites an entity.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [entities-2011, v1-protos]

  - slug: id.not-zero
    text: >-
      An ID is a 64-bit integer other than zero.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: id.allocate
    text: >-
      IDs can be allocated in advance; this stores nothing, and those IDs are never assigned again.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos, entities-2011]

  - slug: id.unordered
    text: >-
      Do not rely on assigned IDs to increase in the order in which entities were created.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: advice
    sources: {pt_BR: [22], zh_CN: [35], zh_TW: [36]}
    claims: [47]

  - slug: entity.read
    text: >-
      A get outside a transaction returns the latest committed entity for each key, or nothing if there is
      none.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos, transactions-2011]

  - slug: entity.replace
    text: >-
      A put creates the entity or replaces all of it.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: entity.size
    text: >-
      An entity takes at most 1,048,572 bytes.
    editions: [datastore, firestore]
    basis: documented
    documents: [limits, v1-protos]

  - slug: entity.index-entries
    text: >-
      An entity has at most 20,000 indexed values.
    editions: [datastore, firestore]
    basis: documented
    documents: [limits]

  - slug: property.name
    text: >-
      A property's name is not empty, takes at most 1,500 bytes and does not have the form __*__.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: value.types
    text: >-
      A value is read back exactly as it was written, with the same type.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [entities-2011, v1-protos]

  - slug: value.order
    text: >-
      Values sort by type (null, integers and timestamps, booleans, strings, floats, points, keys) and then by
      value, and an integer never equals a float or a boolean.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [entities-2011, queries-2011]

  - slug: value.indexed-size
    text: >-
      An indexed string or byte string takes at most 1,500 bytes.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos, limits]

  - slug: value.nesting
    text: >-
      A list cannot directly hold a list, and embedded entities nest at most 20 deep.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos, limits]

  - slug: value.unindexed
    text: >-
      An unindexed value is stored, and may be long, but filters and sorts do not see it.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: value.reference
    text: >-
      A key can be a property value, which queries can match and which ties neither entity to the other.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {zh_CN: [28], zh_TW: [29]}
    claims: [39]

  - slug: write.batch
    text: >-
      One call can write several entities, in any entity groups, and gives their keys in the order of the
      request.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [release-notes, v1-protos]

  - slug: write.insert
    text: >-
      An insert is refused if the entity exists.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: write.update
    text: >-
      An update is refused if the entity does not exist.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: write.once
    text: >-
      A batch outside a transaction cannot touch one entity twice.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: write.sequence
    text: >-
      In a transaction, an insert cannot follow a put, insert or update of the same entity, and an update
      cannot follow its delete.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: delete.entity
    text: >-
      A delete removes the entity with that key, and succeeds even if there is none.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: delete.no-cascade
    text: >-
      Deleting an ancestor leaves its descendants in place, under the same keys.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [17], zh_CN: [25], zh_TW: [26]}
    claims: [35, 36]
    errata:
      - source: zh_CN
        paragraph: 25
        text: >-
          Speaks of the ancestor of a deleted entity, where it is the ancestor that is deleted, and does not
          say that the descendants can still be read.
        case: child-outlives-parent

  - slug: group.path
    text: >-
      An entity without a parent is a root, a parent may have a parent, and the chain up to the root is the
      entity's path.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [14], zh_CN: [23], zh_TW: [23]}
    claims: [28, 29, 30]

  - slug: group.same-root
    text: >-
      Entities with the same root form one entity group, and a transaction can change and add any of them.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [12, 13, 15], zh_CN: [21, 22, 24], zh_TW: [21, 22, 24]}
    claims: [22, 27, 32, 33, 34]

  - slug: group.absent-ancestor
    text: >-
      An ancestor need not exist, and entities under an absent root still form one entity group.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [18], zh_CN: [26], zh_TW: [27]}
    claims: [37, 38]
    errata:
      - source: zh_CN
        paragraph: 26
        text: >-
          Builds the absent ancestor's key from a name alone. It needs a kind too.
        case: absent-parents-differ-by-kind

  - slug: group.placement
    text: >-
      The entities of one entity group are stored together, on one node.
    editions: [gae-2008, gae-2009, datastore]
    basis: advice
    sources: {pt_BR: [12, 15], zh_CN: [21, 24], zh_TW: [21, 24]}
    claims: [24]

  - slug: group.many
    text: >-
      Use an entity group only where a transaction needs it: many small groups spread the load better than one
      root.
    editions: [gae-2008, gae-2009, datastore]
    basis: advice
    sources: {zh_CN: [28, 29], zh_TW: [29, 30]}
    claims: [39, 40]
    errata:
      - source: pt_BR
        paragraph: 19
        text: >-
          Has the heading of the tips on entity groups but none of the four tips.

  - slug: group.size
    text: >-
      Keep an entity group to about one user's data, or less.
    editions: [gae-2008, gae-2009, datastore]
    basis: advice
    sources: {zh_CN: [30], zh_TW: [31]}
    claims: [42]
    errata:
      - source: zh_TW
        paragraph: 31
        text: >-
          Speaks of the monetary value of one user's data, where the amount is meant.
      - source: zh_CN
        paragraph: 30
        text: >-
          Leaves this tip in English.

  - slug: group.query-speed
    text: >-
      Entity groups make little difference to the speed of queries.
    editions: [gae-2008, gae-2009, datastore]
    basis: advice
    sources: {zh_CN: [31], zh_TW: [32]}
    claims: [43]
    errata:
      - source: zh_CN
        paragraph: 31
        text: >-
          Drops the word speed. Ancestors do affect what a query returns.
        case: ancestor-query-all-depths

  - slug: namespace.separate
    text: >-
      Each namespace has its own entities, entity groups and query results.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: namespace.name
    text: >-
      A namespace's name has at most 100 ASCII letters, digits, dots, hyphens and underscores, and one of the
      form __*__ cannot be written to.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: tx.atomic
    text: >-
      A transaction applies all of its writes or none of them.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [12], zh_CN: [21], zh_TW: [21]}
    claims: [25]
    documents: [transactions-2011]

  - slug: tx.isolated
    text: >-
      Nobody sees a transaction's writes before it commits.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [transactions-2011]

  - slug: tx.snapshot
    text: >-
      All the gets and queries of a transaction see one consistent snapshot.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [transactions-2011]

  - slug: tx.own-writes
    text: >-
      A transaction's gets and queries do not see its own writes.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [transactions-2011, release-notes]

  - slug: tx.last-write
    text: >-
      A transaction's writes to one entity apply in order, so the last one wins.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos, release-notes]

  - slug: tx.serializable
    text: >-
      Committed transactions have the same effect as if they had run one at a time.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [transactions-2011]

  - slug: tx.finished
    text: >-
      A transaction cannot be used after it has been committed or rolled back.
    editions: [datastore, firestore]
    basis: observed

  - slug: tx.read-only
    text: >-
      A transaction begun as read-only cannot write.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: tx.reader
    text: >-
      A transaction that writes nothing and reads from one entity group never fails because of other writers.
    editions: [gae-2008, gae-2009, datastore]
    basis: documented
    documents: [transactions-2011]

  - slug: tx.one-group
    text: >-
      A transaction can read and write only one entity group.
    editions: [gae-2008, gae-2009]
    basis: stated
    sources: {pt_BR: [12, 15], zh_CN: [21, 24], zh_TW: [21, 24]}
    claims: [23]
    documents: [transactions-2011]

  - slug: tx.cross-group
    text: >-
      A transaction can span several entity groups, with the same guarantees as within one.
    editions: [datastore, firestore]
    basis: documented
    documents: [cloud-transactions, transactions-2011]

  - slug: tx.25-groups
    text: >-
      A transaction can read and write at most 25 entity groups.
    editions: [datastore]
    basis: documented
    documents: [cloud-transactions]

  - slug: tx.any-groups
    text: >-
      A transaction can read and write any number of entity groups.
    editions: [firestore]
    basis: documented
    documents: [firestore-modes]

  - slug: tx.conflict-by-group
    text: >-
      A transaction that has read from an entity group cannot commit writes once someone else has written
      anywhere in that group.
    editions: [gae-2008, gae-2009, datastore]
    basis: stated
    sources: {zh_CN: [29], zh_TW: [30]}
    claims: [41]
    documents: [transactions-2011]

  - slug: tx.conflict-by-data
    text: >-
      Transactions conflict only over the data that they read or write, even within one entity group.
    editions: [firestore]
    basis: documented
    documents: [firestore-upgrade]

  - slug: tx.independent
    text: >-
      A transaction does not fail because of reads, abandoned writes, earlier commits or work in other entity
      groups.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {zh_CN: [29], zh_TW: [30]}
    claims: [40]
    documents: [transactions-2011]

  - slug: tx.no-query
    text: >-
      A transaction cannot run a query.
    editions: [gae-2008]
    basis: documented
    documents: [release-notes]

  - slug: tx.query
    text: >-
      A transaction can run an ancestor query, which counts as a read.
    editions: [gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: tx.ancestor-query
    text: >-
      A query in a transaction must have an ancestor.
    editions: [gae-2009, datastore]
    basis: documented
    documents: [queries-2011]

  - slug: tx.any-query
    text: >-
      A query in a transaction needs no ancestor.
    editions: [firestore]
    basis: documented
    documents: [firestore-modes]

  - slug: query.kind
    text: >-
      A query for a kind returns the entities of exactly that kind, whatever their parents.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [3]
    errata:
      - source: pt_BR
        paragraph: 2
        text: >-
          Defines a kind with the term for an entity group. One kind can span many groups, and one group can
          hold many kinds.
        case: kind-is-not-a-group
      - source: zh_TW
        paragraph: 7
        text: >-
          Defines a kind with the term for an entity group. One kind can span many groups, and one group can
          hold many kinds.
        case: kind-is-not-a-group

  - slug: query.ancestor
    text: >-
      An ancestor filter keeps the ancestor itself and its descendants at every depth, and sees every
      committed write.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [v1-protos, queries-2011, entities-2011]

  - slug: query.filter
    text: >-
      An entity is a result if, for every filter, it has that property with a value that compares as the
      filter asks.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.sort
    text: >-
      Sort orders apply in turn, each ascending or descending, and leave out entities that lack the property.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.current
    text: >-
      Queries follow every put and delete, though without an ancestor they may lag where the edition allows
      it.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.strong
    text: >-
      Every query sees every committed write at once.
    editions: [firestore]
    basis: documented
    documents: [firestore-modes]

  - slug: query.limit
    text: >-
      The offset skips results and the limit then caps them, after filtering and sorting.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011, v1-protos]

  - slug: query.no-key-filter
    text: >-
      A query cannot filter or sort on the key.
    editions: [gae-2008]
    basis: stated
    sources: {zh_CN: [19]}
    claims: [19]
    documents: [release-notes]

  - slug: query.key-filter
    text: >-
      A query can filter and sort on the key through the special property __key__.
    editions: [gae-2009, datastore, firestore]
    basis: stated
    sources: {pt_BR: [11], zh_TW: [19]}
    claims: [19, 20]
    documents: [queries-2011]
    errata:
      - source: zh_CN
        paragraph: 19
        text: >-
          Says that queries cannot use keys. That was true until SDK 1.1.6 added __key__, so this text is
          probably of an earlier edition.
        case: key-filter-on-names

  - slug: query.keys-only
    text: >-
      A query can return keys alone.
    editions: [gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.no-kindless
    text: >-
      A query must name a kind.
    editions: [gae-2008]
    basis: documented
    documents: [release-notes]

  - slug: query.kindless
    text: >-
      A query without a kind returns entities of every kind, and cannot filter or sort on properties.
    editions: [gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.one-inequality
    text: >-
      A query can have inequality filters on only one property.
    editions: [gae-2008, gae-2009, datastore]
    basis: documented
    documents: [queries-2011]

  - slug: query.many-inequalities
    text: >-
      A query can have inequality filters on several properties.
    editions: [firestore]
    basis: documented
    documents: [multiple-ranges]

  - slug: query.inequality-sort
    text: >-
      A query that has an inequality filter and sort orders must sort first on the filtered property.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011, v1-protos]

  - slug: query.lists
    text: >-
      A list matches an equality through any element and a range through a single element, and sorts by its
      least element ascending and its greatest descending.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [queries-2011]

  - slug: query.ties
    text: >-
      Entities that tie in an ascending sort come in ascending key order.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: observed

  - slug: query.ties-ascending
    text: >-
      Entities that tie in a descending sort come in ascending key order.
    editions: [gae-2008, gae-2009, datastore]
    basis: observed

  - slug: query.ties-follow-sort
    text: >-
      Entities that tie in a descending sort come in descending key order.
    editions: [firestore]
    basis: observed

  - slug: query.cursor
    text: >-
      A cursor marks the position after a result, not a count, and the same query can start or end there.
    editions: [datastore, firestore]
    basis: documented
    documents: [queries-2011, v1-protos]

  - slug: query.more
    text: >-
      A query says that there are no more results when it has returned them all, and never before.
    editions: [datastore, firestore]
    basis: documented
    documents: [v1-protos]

  - slug: query.projection
    text: >-
      A projection returns only the chosen indexed properties, once for each combination of their values, and
      can be limited to the first result for each combination.
    editions: [datastore, firestore]
    basis: documented
    documents: [projections, v1-protos]

  - slug: query.disjunctions
    text: >-
      A query can use IN, NOT IN, != and OR, and returns each matching entity once.
    editions: [firestore]
    basis: documented
    documents: [v1-protos]

  - slug: status.codes
    text: >-
      A refusal tells its cause: an invalid request, a conflict, an entity that exists or one that is missing.
    editions: [gae-2008, gae-2009, datastore, firestore]
    basis: documented
    documents: [errors]

claims:
  "1": Every entity has a key that is unique in its application
  "2": A key consists of a path, a kind and a name or ID
  "3": Every entity has a kind, and a query returns entities of a kind
  "4": Entities of one kind may differ in their properties
  "5": A model can constrain the properties
  "6": The kind is the name of the Model or Expando subclass
  "7": The example class has the kind Story
  "8": key_name sets the identifier
  "9": key_name is a string
  "10": A name is stored as Unicode
  "11": A byte string given as key_name is read as ASCII (Python 2 only; Python 3 refuses it)
  "12": A name must not start with a digit
  "13": A name must not have the form __*__
  "14": A prefix makes a user's input safe as a name
  "15": Without a name, the first put assigns an ID
  "16": Before that put there is no name or ID
  "17": The name or ID cannot change
  "18": Names and IDs are not property values
  "19": __key__ allows some queries on keys (the Simplified Chinese text denies it)
  "20": With one kind and parent, __key__ filters and sorts act on the name or ID
  "21": A name or ID can be copied into a property and queried there
  "22": Every entity is in an entity group
  "23": One transaction works on one group
  "24": A group is stored together, on one node
  "25": A transaction is all or nothing
  "26": The parent argument assigns the parent
  "27": A child joins its parent's group
  "28": An entity without a parent is a root
  "29": A parent may have a parent
  "30": The path is the chain up to the root, and its members are the ancestors
  "31": The parent is fixed at creation
  "32": The same root means the same group
  "33": A transaction can change several entities of a group
  "34": A transaction can add entities to the group
  "35": Deleting an ancestor leaves its descendants
  "36": They stay reachable by key or path
  "37": A key can be the parent although its entity does not exist
  "38": Entities under an absent root share a group
  "39": References and key values serve other relations, and can be queried
  "40": More groups spread and write better, so a single root is a mistake
  "41": Concurrent updates within a group cause retries and may fail
  "42": A group should hold about one user's data
  "43": Groups have little effect on query speed
  "44": The whole key is unique, set at creation and immutable
  "45": A kind and name may recur under different parents
  "46": A parent and name may recur with different kinds
  "47": IDs usually increase, without a guarantee
