# The specification: one clause a rule.
#
#   slug       Permanent name. Cases, error messages and the site cite it.
#   text       The rule.
#   editions   The editions in which it is required. Where the texts of 2008 and 2009 are silent, their
#              editions follow Google's later documents, except for features that came later, such as cursors.
#              To set the scene, their cases may still choose IDs and store types that later SDKs added.
#   basis      stated: in the three source texts. Otherwise the strongest kind among its documents:
#              recorded: a recorded reply of the hosted service shows it.
#              tested: a test that Google runs on the hosted service checks it.
#              documented: a document of Google's says it.
#              observed: in no document, but Google's local implementations agree.
#              disputed: the evidence is divided, so every case of it belongs to a dispute.
#              advice: no short test can observe it, so it has no case.
#   sources    The source texts that give the rule, each with its paragraphs. The texts are Google's chapter
#              "Keys and Entity Groups" in Portuguese, Simplified Chinese and Traditional Chinese.
#              A paragraph's number is its place among the text's non-blank lines.
#   claims     The three texts make 47 claims between them, numbered in order of appearance and listed
#              under `claims`. Each belongs to at least one clause.
#   documents  Entries of the `documents` table, each with the section, test or call that gives the rule.
#              A recording or a test shows an instance of the rule, and a document gives its full extent.
#   errata     Where a source text is wrong or out of date, with the case that settles it if one can.
#   doctest    For a rule about Python classes, the example on the site that proves it.
#
# A dispute is a question that the evidence leaves open. A case that names one is not required in the
# dispute's editions. It expects the first side, and the reference takes the side marked `reference`.

documents:  # strongest kind first. Today's pages were read as of August 2026.
  go-replay:
    kind: recording
    title: datastore.replay in the Go client 1.29.0, 201 calls to the hosted service in August 2019
    url: https://pkg.go.dev/cloud.google.com/go/datastore@v1.29.0
  python-tests:
    kind: test
    title: System tests of the Python client
    url: https://github.com/googleapis/python-datastore/tree/29459a4d6ea0c431c802cf86bd6931f10cb0bcd2/tests/system
  ndb-tests:
    kind: test
    title: System tests of Cloud NDB
    url: https://github.com/googleapis/python-ndb/tree/85943208a884e9c232693e87339e701d27c78d37/tests/system
  java-tests:
    kind: test
    title: Integration tests of the Java client
    url: https://github.com/googleapis/java-datastore/tree/49182829a392d04edc01ccdfb7142a5258d2a9a8
  go-tests:
    kind: test
    title: integration_test.go in the Go client 1.29.0
    url: https://pkg.go.dev/cloud.google.com/go/datastore@v1.29.0
  tck:
    kind: test
    title: App Engine Technology Compatibility Kit
    url: https://github.com/GoogleCloudPlatform/appengine-tck/tree/6ea21bec33ccea2649df187fac06799a63e02725/tests/appengine-tck-datastore
  v1-protos:
    kind: document
    title: Comments in the Datastore v1 protocol definitions
    url: https://github.com/googleapis/java-datastore/tree/49182829a392d04edc01ccdfb7142a5258d2a9a8/proto-google-cloud-datastore-v1/src/main/proto/google/datastore/v1
  entities:
    kind: document
    title: Datastore, Entities, Properties, and Keys
    url: https://cloud.google.com/datastore/docs/concepts/entities
  queries:
    kind: document
    title: Datastore queries
    url: https://cloud.google.com/datastore/docs/concepts/queries
  transactions:
    kind: document
    title: Datastore, Transactions
    url: https://cloud.google.com/datastore/docs/concepts/transactions
  cloud-transactions:
    kind: document
    title: Cloud Datastore Transactions
    url: https://cloud.google.com/datastore/docs/concepts/cloud-datastore-transactions
  consistency:
    kind: document
    title: Datastore, Structuring Data for Strong Consistency
    url: https://cloud.google.com/datastore/docs/concepts/structuring_for_strong_consistency
  indexes:
    kind: document
    title: Datastore, Indexes
    url: https://cloud.google.com/datastore/docs/concepts/indexes
  metadata:
    kind: document
    title: Datastore Metadata
    url: https://cloud.google.com/datastore/docs/concepts/metadataqueries
  gql:
    kind: document
    title: Datastore, GQL Reference
    url: https://cloud.google.com/datastore/docs/reference/gql_reference
  aggregations:
    kind: document
    title: Datastore, Aggregation queries
    url: https://cloud.google.com/datastore/docs/aggregation-queries
  multiple-ranges:
    kind: document
    title: Datastore, Query with range and inequality filters on multiple properties
    url: https://cloud.google.com/datastore/docs/multiple-range-fields
  limits:
    kind: document
    title: Datastore, Limits
    url: https://cloud.google.com/datastore/docs/concepts/limits
  errors:
    kind: document
    title: Datastore, Errors and Error Handling
    url: https://cloud.google.com/datastore/docs/concepts/errors
  cloud-release-notes:
    kind: document
    title: Datastore release notes
    url: https://cloud.google.com/datastore/docs/release-notes
  native-types:
    kind: document
    title: Firestore in Native mode, Supported data types
    url: https://cloud.google.com/firestore/native/docs/concepts/data-types
  entities-2011:
    kind: document
    title: App Engine, Entities, Properties, and Keys (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/entities.html
  queries-2011:
    kind: document
    title: App Engine, Queries and Indexes (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/queries.html
  transactions-2011:
    kind: document
    title: App Engine, Transactions (December 2011)
    url: https://github.com/Khan/frankenserver/blob/51d1d4ddba70c6b727f543996f9f0e3cc60f6237/docs/appengine/docs/python/datastore/transactions.html
  release-notes:
    kind: document
    title: Release notes of the App Engine Python SDK
    url: https://github.com/Khan/frankenserver/blob/0a382664c1ed186a1c3e9eb9e52b073bba66ab8c/python/RELEASE_NOTES
  emulators:
    kind: implementation
    title: Google's Datastore emulator and Firestore emulator
    url: https://cloud.google.com/datastore/docs/emulator
  sdk:
    kind: implementation
    title: Google's App Engine SDK for Python
    url: https://pypi.org/project/appengine-python-standard/
  gcloud:
    kind: implementation
    title: Source of the gcloud command
    url: https://cloud.google.com/sdk

clauses:
  - slug: key.unique
    text: >-
      A key identifies one entity by its path: the kind and the name or ID of each ancestor, and then of the
      entity itself. Keys that differ in any part identify different entities.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [1, 20, 21], zh_CN: [3, 33, 34], zh_TW: [2, 34, 35]}
    claims: [1, 2, 44, 45, 46]
    documents:
      v1-protos: Key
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
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [10, 14, 20], zh_CN: [18, 23, 33], zh_TW: [18, 23, 34]}
    claims: [17, 31, 44]
    documents:
      entities: Assign identifiers; Ancestor paths

  - slug: key.order
    text: >-
      Keys compare element by element from the root: by kind, then IDs in numeric order before names, with
      text in UTF-8 byte order and an ancestor before its descendants.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: KeyTest.testKeyOrder
      queries: Key filters
      queries-2011: Queries on Keys

  - slug: key.complete
    text: >-
      Only the last element of a key may lack an identifier, and only when a new entity is written or an ID is
      allocated.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.path; Mutation.operation

  - slug: key.depth
    text: >-
      A path has at most 100 elements, counting the entity's own.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.path

  - slug: key.size
    text: >-
      A key takes at most 6 KiB.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      limits: Maximum size for an entity key

  - slug: key.not-property
    text: >-
      A key's name or ID is not a property value, so a property filter finds it only if the application copies
      it into a property.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [11], zh_CN: [19], zh_TW: [19]}
    claims: [18, 21]

  - slug: kind.schemaless
    text: >-
      Entities of one kind need not have the same properties, or the same types of value.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [4]
    documents:
      entities: Properties and value types

  - slug: kind.valid
    text: >-
      A kind is any text that is not empty and no longer than the longest name.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.kind

  - slug: kind.reserved
    text: >-
      A key with a kind of the form __*__ cannot be written or deleted.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.kind; Mutation.operation
      entities: Kinds and identifiers

  - slug: model.kind
    text: >-
      In Python, the kind is the name of the Model or Expando subclass.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [2, 3], zh_CN: [8, 9], zh_TW: [7, 8]}
    claims: [6, 7]
    doctest: model.kind

  - slug: model.constraints
    text: >-
      In Python, a model can constrain the properties of its entities.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [5]
    doctest: model.constraints

  - slug: model.key-name
    text: >-
      In Python, the key_name argument takes a string and makes it the entity's name.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [5, 7], zh_CN: [13], zh_TW: [12, 14]}
    claims: [8, 9, 11]
    doctest: model.key-name

  - slug: model.unsaved
    text: >-
      In Python, an instance without a key_name has no key until it is first put.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [9], zh_CN: [16], zh_TW: [16]}
    claims: [16]
    doctest: model.unsaved

  - slug: model.parent
    text: >-
      In Python, the parent argument takes an instance or a key and makes it the new entity's parent.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [13, 18], zh_CN: [22, 26], zh_TW: [22, 27]}
    claims: [26, 37]
    doctest: model.parent

  - slug: model.reference
    text: >-
      In Python, a ReferenceProperty relates two entities without putting them in one entity group.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {zh_CN: [28], zh_TW: [29]}
    claims: [39]
    doctest: model.reference

  - slug: name.text
    text: >-
      A name is Unicode text that the application chooses, and it is kept and compared exactly as given.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [5, 7], zh_CN: [13], zh_TW: [12, 14]}
    claims: [8, 10]
    errata:
      - source: pt_BR
        paragraph: 7
        text: >-
          Says that a str is converted into ASCII text. In fact a Python 2 byte string was read as ASCII and
          converted into Unicode, and a name may be in any script.
        case: name-in-any-script
      - source: zh_TW
        paragraph: 14
        text: >-
          Says that a str is converted into ASCII text. In fact a Python 2 byte string was read as ASCII and
          converted into Unicode, and a name may be in any script.
        case: name-in-any-script

  - slug: name.not-empty
    text: >-
      A name is never empty.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.name

  - slug: name.reserved
    text: >-
      A key with a name of the form __*__ cannot be written; a prefix makes such a name usable.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [7], zh_TW: [14]}
    claims: [13, 14]
    documents:
      v1-protos: Key.PathElement.name; Mutation.operation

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
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.id_type
      release-notes: Version 1.2.5

  - slug: name.max-500
    text: >-
      A name takes at most 500 bytes in UTF-8.
    editions: [gae-2008, gae-2009]
    basis: observed
    documents:
      sdk: _MAX_KEYPART_BYTES in ext/ndb/key.py

  - slug: name.max-1500
    text: >-
      A name takes at most 1,500 bytes in UTF-8.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.name

  - slug: id.assigned
    text: >-
      An entity written without a name or ID is given a numeric ID, which it keeps.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [8], zh_CN: [15], zh_TW: [15]}
    claims: [15]
    documents:
      go-replay: Calls 1 and 2
      entities: Assign identifiers

  - slug: id.fresh
    text: >-
      The same ID is never assigned twice for one kind and parent.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      entities: Ancestor paths
      entities-2011: Kinds, IDs, and Names

  - slug: id.not-zero
    text: >-
      An ID is a 64-bit integer other than zero.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Key.PathElement.id

  - slug: id.negative
    text: >-
      An application may choose a negative ID, although Google discourages it.
    editions: [datastore, firestore, firestore-groups]
    basis: disputed
    documents:
      v1-protos: Key.PathElement.id

  - slug: id.digits
    text: >-
      An assigned ID has at most 16 decimal digits.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      entities: Assign identifiers

  - slug: id.allocate
    text: >-
      IDs can be allocated in advance or reserved. This stores nothing, and those IDs are not assigned
      afterwards.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Call 118
      python-tests: test_client_reserve_ids_multi
      v1-protos: AllocateIds; ReserveIds
      entities: Assign your own numeric ID

  - slug: id.unordered
    text: >-
      Do not rely on assigned IDs to increase in the order in which entities were created. They once usually
      did, and now they are scattered.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: advice
    sources: {pt_BR: [22], zh_CN: [35], zh_TW: [36]}
    claims: [47]
    documents:
      entities: Assign identifiers

  - slug: entity.read
    text: >-
      A strong get outside a transaction returns the latest committed entity for each key, and reports as
      missing each key that has none.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 10, 174 and 186
      v1-protos: LookupResponse; ReadOptions

  - slug: entity.read-limit
    text: >-
      One get takes at most 1,000 keys.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      limits: Maximum number of keys allowed for a Lookup operation

  - slug: entity.replace
    text: >-
      A put creates the entity or replaces all of it.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Mutation.upsert
      entities: Create an entity; Update an entity

  - slug: entity.size
    text: >-
      An entity takes at most 1,048,572 bytes.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Entity
      limits: Maximum size for an entity

  - slug: entity.index-entries
    text: >-
      An entity's indexed values and its entries in composite indexes number at most 20,000 together.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      limits: Maximum sum of indexed property values and composite index entries

  - slug: property.name
    text: >-
      A property's name is not empty, takes at most 1,500 bytes and does not have the form __*__.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Entity.properties; Mutation.operation

  - slug: value.types
    text: >-
      A value is read back as it was written, with the same type. A timestamp is cut to microseconds, and a
      list that is only partly indexed may change its order.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 2, 7, 140 and 180
      python-tests: test_client_put_w_all_value_types
      v1-protos: Value; ArrayValue

  - slug: value.order
    text: >-
      Values sort by type (null, integers and timestamps, booleans, strings, floats, points, keys) and then by
      value, and an integer never equals a float or a boolean.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: OrderingTest
      entities: Value type ordering
      entities-2011: Properties and Value Types

  - slug: value.equal-types
    text: >-
      In a filter, an integer equals the timestamp of as many microseconds.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: OrderingTest.testFiltering

  - slug: value.indexed-size
    text: >-
      A string or byte string takes at most 1,500 bytes, unless that value is itself unindexed.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.string_value; Value.blob_value
      limits: Maximum size of an indexed string property

  - slug: value.nesting
    text: >-
      A list cannot directly hold a list, and embedded entities nest at most 20 deep.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.array_value
      limits: Maximum depth of nested entity values

  - slug: value.unindexed
    text: >-
      An unindexed value is stored, and may be long, but filters and sorts do not see it.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: UnindexedPropertiesTest
      indexes: Excluded properties
      queries-2011: Unindexed Properties

  - slug: value.unindexed-size
    text: >-
      An unindexed string or byte string may take 1,000,000 bytes, and never more than 1,048,487.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.string_value; Value.blob_value
      limits: Maximum size for an unindexed property

  - slug: value.point
    text: >-
      A geographical point has a latitude from -90 to 90 and a longitude from -180 to 180.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.geo_point_value
      emulators: A put of a point outside these ranges

  - slug: value.meaning
    text: >-
      Meaning 18 marks a projected value, and a value that has it cannot be written.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Mutation.operation

  - slug: value.reference
    text: >-
      A key can be a property value, which queries can match and which ties neither entity to the other.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {zh_CN: [28], zh_TW: [29]}
    claims: [39]

  - slug: embedded.key
    text: >-
      An embedded entity may have a key, which is kept. That key may be incomplete or reserved.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.entity_value

  - slug: embedded.query
    text: >-
      A query can filter, sort and project the properties of embedded entities by dotted names, also through a
      list.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      ndb-tests: test_query_structured_property_with_projection; test_query_repeated_structured_property_with_properties
      v1-protos: PropertyReference.name
      entities: Embedded entity

  - slug: embedded.unindexed
    text: >-
      Queries see nothing inside an embedded entity that is unindexed.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      entities: Embedded entity

  - slug: write.batch
    text: >-
      One call can write several entities, in any entity groups, and gives their keys in the order of the
      request.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 173 and 181
      v1-protos: CommitResponse.mutation_results
      release-notes: Version 1.1.2

  - slug: write.many
    text: >-
      A commit may hold more than 500 writes.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      cloud-release-notes: March 29, 2023

  - slug: write.insert
    text: >-
      An insert is refused if the entity exists.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 187 and 198
      v1-protos: Mutation.insert

  - slug: write.update
    text: >-
      An update is refused if the entity does not exist.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 188 and 200
      v1-protos: Mutation.update

  - slug: write.once
    text: >-
      A batch outside a transaction cannot touch one entity twice.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: CommitRequest.mutations

  - slug: write.sequence
    text: >-
      In a transaction, an insert cannot follow a put, insert or update of the same entity, and an update
      cannot follow its delete.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: CommitRequest.mutations

  - slug: version.grows
    text: >-
      An entity has a positive version, which grows with every change and also across a delete. Writes, gets
      and queries for whole entities give it.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1 to 3
      v1-protos: EntityResult.version, MutationResult.version

  - slug: version.unchanged
    text: >-
      A write that changes nothing keeps the entity's version.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 4 and 5
      v1-protos: MutationResult.version

  - slug: version.base
    text: >-
      A mutation with a base version is applied only if that is the entity's current version. Otherwise its
      result is marked as a conflict, and the other mutations are applied.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Mutation.base_version, MutationResult.conflict_detected

  - slug: version.resolution
    text: >-
      A mutation with a base version or a base time can ask for a conflict to fail the whole commit. A
      mutation with neither cannot say how to resolve a conflict.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Mutation.conflict_resolution_strategy

  - slug: mask.read
    text: >-
      A get or a query with a property mask gives each entity's key and only the properties in the mask. A
      projection query cannot have a mask.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: LookupRequest.property_mask, RunQueryRequest.property_mask

  - slug: mask.write
    text: >-
      A write with a property mask changes only the properties in the mask, and removes those that it gives no
      value. The mask holds no reserved name but __key__, and a delete ignores it.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_UpsertWithPropertyMask
      v1-protos: Mutation.property_mask

  - slug: mask.path
    text: >-
      A path in a mask is not empty, and reaches into embedded entities by names with dots between them.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PropertyMask

  - slug: transform.order
    text: >-
      A put, an insert or an update can have transforms. They apply in order after the write, whatever its
      mask, and each gives a result.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_Transforms, TestIntegration_UpsertWithPropertyMask
      v1-protos: Mutation.property_transforms, PropertyTransform.property

  - slug: transform.increment
    text: >-
      An increment adds a number to a property, or sets a property that holds no number. The sum is a float if
      either number is one, and otherwise stops at the ends of the 64-bit range.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_Transforms
      v1-protos: PropertyTransform.increment

  - slug: transform.extremes
    text: >-
      A maximum keeps the larger of a property and a number, and a minimum the smaller. An equal number
      changes nothing, NaN always wins, and a property that holds no number is set.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_Transforms
      v1-protos: PropertyTransform.maximum, PropertyTransform.minimum

  - slug: transform.server-time
    text: >-
      A transform can set a property to the server's time, which is the same throughout one transaction.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_Transforms
      v1-protos: PropertyTransform.ServerValue

  - slug: transform.arrays
    text: >-
      An append adds the elements that a list lacks, and a remove takes out every copy of its elements. Both
      compare numbers by value, and treat a property that holds no list as an empty list.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      go-tests: TestIntegration_Transforms
      v1-protos: PropertyTransform.append_missing_elements, PropertyTransform.remove_all_from_array

  - slug: time.entity
    text: >-
      An entity has the time of its creation and the time of its last change. Writes, gets and queries for
      whole entities give both.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: EntityResult.create_time, EntityResult.update_time, MutationResult.update_time

  - slug: time.read
    text: >-
      A read gives the time at which it saw the data, and the commit of a transaction gives the time at which
      it changed the data.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: LookupResponse.read_time, QueryResultBatch.read_time, CommitResponse.commit_time

  - slug: time.base
    text: >-
      A mutation with a base time is applied only if that is the time of the entity's last change. Otherwise
      its result is marked as a conflict.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Mutation.update_time

  - slug: time.past
    text: >-
      A get, a query or a read-only transaction can read entities as they were at any microsecond of the past
      hour. A time in the future, or one that is no longer kept, is refused.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_get_w_read_time, test_query_w_read_time
      go-tests: TestIntegration_AggregationQueriesInTransaction
      v1-protos: ReadOptions.read_time, TransactionOptions.ReadOnly.read_time

  - slug: delete.entity
    text: >-
      A delete removes the entity with that key, and succeeds even if there is none.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 184 and 186
      v1-protos: Mutation.delete

  - slug: delete.no-cascade
    text: >-
      Deleting an ancestor leaves its descendants in place, under the same keys.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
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
      An entity without a parent is a root, and a parent may have a parent. The chain from the root down to
      the entity itself is the entity's path.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [14], zh_CN: [23], zh_TW: [23]}
    claims: [28, 29, 30]
    documents:
      entities: Ancestor paths

  - slug: group.same-root
    text: >-
      Entities with the same root form one entity group, and a transaction can change and add any of them.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [12, 13, 15], zh_CN: [21, 22, 24], zh_TW: [21, 22, 24]}
    claims: [22, 27, 32, 33, 34]
    documents:
      entities: Entity groups

  - slug: group.absent-ancestor
    text: >-
      An ancestor need not exist, and entities under an absent root still form one entity group.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [18], zh_CN: [26], zh_TW: [27]}
    claims: [37, 38]
    documents:
      go-replay: Calls 123 and 131
      entities: Ancestor paths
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
    editions: [gae-2008, gae-2009, datastore, firestore-groups]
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
    editions: [gae-2008, gae-2009, datastore, firestore-groups]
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
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: NamespaceTest; TransactionTest.testAllowMultipleGroupFalseWithNs
      v1-protos: Key.partition_id

  - slug: namespace.name
    text: >-
      A namespace's name has at most 100 ASCII letters, digits, dots, hyphens and underscores, and one of the
      form __*__ cannot be written to.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PartitionId

  - slug: partition.default-namespace
    text: >-
      The namespace with the empty name is one like any other, with its own entities and query results.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PartitionId, RunQueryRequest.partition_id

  - slug: partition.project
    text: >-
      The project is part of a key, and each project has its own entities and query results.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PartitionId, Key.partition_id

  - slug: partition.database
    text: >-
      The database is part of a key, and each database of a project has its own entities and query results.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PartitionId.database_id, RunQueryRequest.partition_id

  - slug: tx.atomic
    text: >-
      A transaction applies all of its writes or none of them.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [12], zh_CN: [21], zh_TW: [21]}
    claims: [25]
    documents:
      transactions: Introduction
      transactions-2011: Using Transactions

  - slug: tx.isolated
    text: >-
      Nobody sees a transaction's writes before it commits.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      transactions: Isolation and consistency
      transactions-2011: Isolation and Consistency

  - slug: tx.snapshot
    text: >-
      All the gets and queries of a transaction see one consistent snapshot.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testTransactionShouldReturnAConsistentSnapshot
      transactions: Isolation and consistency
      transactions-2011: Isolation and Consistency

  - slug: tx.own-writes
    text: >-
      A transaction's gets and queries do not see its own writes.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      transactions: Isolation and consistency
      transactions-2011: Isolation and Consistency
      release-notes: Version 1.2.3

  - slug: tx.last-write
    text: >-
      A transaction's writes to one entity apply in order, so the last one wins.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: CommitRequest.mutations

  - slug: tx.serializable
    text: >-
      Committed transactions have the same effect as if they had run one at a time.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 150 to 157
      java-tests: testTransactionWithQuery
      transactions: Isolation and consistency
      transactions-2011: Isolation and Consistency

  - slug: tx.finished
    text: >-
      A transaction cannot be used after it has been committed or rolled back.
    editions: [datastore, firestore, firestore-groups]
    basis: observed
    documents:
      emulators: A call with the identifier of an ended transaction

  - slug: tx.expiry
    text: >-
      Finish a transaction quickly. It expires after 270 seconds, and sooner if it is idle.
    editions: [datastore, firestore, firestore-groups]
    basis: advice
    documents:
      transactions: Using transactions
      cloud-transactions: Using transactions

  - slug: tx.read-only
    text: >-
      A transaction begun as read-only can read and commit, but cannot write.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testReadOnlyTransactionShouldNotLockTheDocuments
      v1-protos: TransactionOptions.read_only
      transactions: Read-only transactions

  - slug: tx.read-only-free
    text: >-
      A read-only transaction holds up no writer, and no writer makes it fail.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testReadOnlyTransactionShouldNotLockTheDocuments
      transactions: Read-only transactions

  - slug: tx.reader
    text: >-
      A transaction that writes nothing and reads from one entity group never fails because of other writers.
    editions: [gae-2008, gae-2009, datastore]
    basis: documented
    documents:
      cloud-transactions: Uses for transactions

  - slug: tx.one-group
    text: >-
      A transaction can read and write only one entity group.
    editions: [gae-2008, gae-2009]
    basis: stated
    sources: {pt_BR: [12, 15], zh_CN: [21, 24], zh_TW: [21, 24]}
    claims: [23]
    documents:
      transactions-2011: What Can Be Done In a Transaction

  - slug: tx.cross-group
    text: >-
      A transaction can span several entity groups, with the same guarantees as within one.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Call 190
      tck: TransactionsTest.testXGTransaction
      cloud-transactions: What can be done in a transaction

  - slug: tx.xg-flag
    text: >-
      In Python, a transaction can span several entity groups only if it is begun with xg=True.
    editions: [datastore]
    basis: tested
    documents:
      tck: TransactionTest.testAllowMultipleGroupFalse
      transactions-2011: Using Cross-Group (XG) Transactions
    doctest: tx.xg-flag

  - slug: tx.25-groups
    text: >-
      A transaction can read and write at most 25 entity groups.
    editions: [datastore, firestore-groups]
    basis: documented
    documents:
      transactions: Concurrency modes
      cloud-transactions: What can be done in a transaction

  - slug: tx.any-groups
    text: >-
      A transaction can read and write any number of entity groups.
    editions: [firestore]
    basis: documented
    documents:
      transactions: What can be done in a transaction

  - slug: tx.conflict-by-group
    text: >-
      A transaction that has read from an entity group cannot commit writes once someone else has changed
      anything in that group.
    editions: [gae-2008, gae-2009, datastore, firestore-groups]
    basis: stated
    sources: {zh_CN: [29], zh_TW: [30]}
    claims: [41]
    documents:
      cloud-transactions: What can be done in a transaction
      transactions-2011: What Can Be Done In a Transaction

  - slug: tx.conflict-by-data
    text: >-
      Transactions conflict only over the data that they read or write, even within one entity group.
    editions: [firestore]
    basis: documented
    documents:
      transactions: Concurrency modes

  - slug: tx.independent
    text: >-
      A transaction does not fail because of plain reads, rivals that commit no write, earlier commits, or
      work that stays wholly in other entity groups.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {zh_CN: [29], zh_TW: [30]}
    claims: [40]
    documents:
      transactions: Concurrency modes
      cloud-transactions: What can be done in a transaction; Transactions and entity groups

  - slug: tx.no-query
    text: >-
      A transaction cannot run a query.
    editions: [gae-2008]
    basis: documented
    documents:
      release-notes: Version 1.2.3

  - slug: tx.query
    text: >-
      A transaction can run an ancestor query, which counts as a read.
    editions: [gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testTransactionWithQuery
      queries-2011: Queries Inside Transactions Must Include Ancestor Filters

  - slug: tx.ancestor-query
    text: >-
      A query in a transaction must have an ancestor.
    editions: [gae-2009, datastore, firestore-groups]
    basis: tested
    documents:
      tck: TransactionsTest.testAncestorIsMandatoryInQueriesInsideTransaction
      transactions: Concurrency modes
      queries-2011: Queries Inside Transactions Must Include Ancestor Filters

  - slug: tx.any-query
    text: >-
      A query in a transaction needs no ancestor.
    editions: [firestore]
    basis: documented
    documents:
      transactions: What can be done in a transaction; Concurrency modes

  - slug: lock.wait
    text: >-
      In the pessimistic mode, a plain write to an entity that a transaction has read waits or is refused, and
      the transaction can commit.
    editions: [firestore]
    basis: tested
    documents:
      python-tests: test_failure_with_contention
      transactions: Concurrency modes

  - slug: lock.range
    text: >-
      In the pessimistic mode, a transaction's query locks the data that it reads, so a write that would
      change its results waits or is refused.
    editions: [firestore]
    basis: documented
    documents:
      transactions: Isolation and consistency; Concurrency modes

  - slug: lock.shared
    text: >-
      In the pessimistic mode, several transactions can read the same data at once, and each frees its locks
      when it ends.
    editions: [firestore]
    basis: documented
    documents:
      transactions: Concurrency modes

  - slug: lock.deadlock
    text: >-
      In the pessimistic mode, transactions that wait for each other do not wait for ever: a transaction fails
      with a conflict. Which one fails is not specified.
    editions: [firestore]
    basis: documented
    documents:
      transactions: Concurrency modes; Uses for transactions

  - slug: query.kind
    text: >-
      A query for a kind returns the entities of exactly that kind, whatever their parents.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [2], zh_CN: [8], zh_TW: [7]}
    claims: [3]
    documents:
      go-replay: Calls 124 to 129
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
      An ancestor filter keeps the ancestor itself and its descendants at every depth. In a strong read, which
      is the default, it sees every committed write.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 122 and 131
      queries: Ancestor queries
      consistency: Consistency guarantees

  - slug: query.filter
    text: >-
      An entity is a result if, for every filter, it has that property with a value that compares as the
      filter asks.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 20 to 27
      queries: Property filters
      queries-2011: Overview

  - slug: query.filter-value
    text: >-
      A filter cannot compare with an embedded entity, an unindexed value, a string over 1,500 bytes or,
      except in IN and NOT IN, a list.
    editions: [datastore, firestore, firestore-groups]
    basis: observed
    documents:
      emulators: A filter with each of these values

  - slug: query.sort
    text: >-
      Sort orders apply in turn, each ascending or descending, and leave out entities that lack the property.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 28 and 29
      queries: Sort orders; OrderBy and existence

  - slug: query.equality-sort
    text: >-
      A sort order on a property that has an equality filter is ignored.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      queries: Sort orders are ignored on properties with equality filters
      queries-2011: Sort Orders Are Ignored on Properties With Equality Filters

  - slug: query.current
    text: >-
      Queries follow every put and delete, though without an ancestor they may lag where the edition allows
      it.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: documented
    documents:
      consistency: Consistency guarantees
      indexes: Introduction
      queries-2011: Introduction to Indexes

  - slug: query.strong
    text: >-
      Every query sees every committed write at once, unless it asks for eventual consistency.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: ReadOptions.consistency_type
      transactions: Isolation and consistency

  - slug: lag.global
    text: >-
      A query without an ancestor may miss recent commits for a time. It never shows a write that was not
      committed.
    editions: [datastore]
    basis: documented
    documents:
      consistency: Consistency levels; Consistency guarantees

  - slug: lag.catch-up
    text: >-
      A strong get, an ancestor query or a read in a transaction brings its entity group up to date for later
      queries.
    editions: [datastore]
    basis: observed
    documents:
      emulators: A query after each of these reads, on the Datastore emulator with --consistency=0

  - slug: lag.eventual-read
    text: >-
      A get or a query can ask for eventual consistency, and may then return an earlier committed state.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: ReadOptions.consistency_type
      consistency: Datastore read policy

  - slug: query.limit
    text: >-
      The offset skips results and the limit then caps them, after filtering and sorting.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 33 to 42
      v1-protos: Query.offset; Query.limit
      queries-2011: Fetching Results

  - slug: query.no-key-filter
    text: >-
      A query cannot filter or sort on the key.
    editions: [gae-2008]
    basis: stated
    sources: {zh_CN: [19]}
    claims: [19]
    documents:
      release-notes: Version 1.1.6

  - slug: query.key-filter
    text: >-
      A query can filter and sort on the key through the special property __key__.
    editions: [gae-2009, datastore, firestore, firestore-groups]
    basis: stated
    sources: {pt_BR: [11], zh_TW: [19]}
    claims: [19, 20]
    documents:
      go-replay: Calls 132 to 135
      queries: Key filters
      queries-2011: Queries on Keys
    errata:
      - source: zh_CN
        paragraph: 19
        text: >-
          Says that a query cannot use a key as it uses a property, and does not mention __key__. SDK 1.1.6
          added __key__, so this text is probably of an earlier edition.
        case: key-filter-on-names

  - slug: query.keys-only
    text: >-
      A query can return keys alone.
    editions: [gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 20 and 124
      queries: Keys-only queries
      release-notes: Version 1.2.2

  - slug: query.no-kindless
    text: >-
      A query must name a kind.
    editions: [gae-2008]
    basis: documented
    documents:
      release-notes: Version 1.2.4

  - slug: query.kindless
    text: >-
      A query without a kind returns entities of every kind. It cannot filter on properties, and can sort only
      by ascending key.
    editions: [gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 130 to 137
      queries: Kindless queries

  - slug: query.one-inequality
    text: >-
      A query can have inequality filters on only one property.
    editions: [gae-2008, gae-2009, datastore]
    basis: documented
    documents:
      queries-2011: Inequality Filters Are Allowed on One Property Only

  - slug: query.many-inequalities
    text: >-
      A query can have inequality filters on up to 10 properties.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      queries: Limits on inequality filters
      multiple-ranges: Range and inequality filters on multiple properties

  - slug: query.inequality-sort
    text: >-
      A query that has an inequality filter and sort orders must sort first on the filtered property.
    editions: [gae-2008, gae-2009, datastore]
    basis: documented
    documents:
      queries: Properties used in inequality filters must be sorted first
      queries-2011: Properties in Inequality Filters Must Be Sorted before Other Sort Orders

  - slug: query.lists
    text: >-
      A list matches an equality through any element and a range through a single element, and sorts by its
      least element ascending and its greatest descending.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: ListTest
      queries: Array values
      queries-2011: Properties With Multiple Values Can Have Surprising Behaviors

  - slug: query.ties
    text: >-
      Entities that tie in an ascending sort come in ascending key order.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: observed
    documents:
      emulators: A sort on equal values
      gcloud: api_lib/datastore/index_api.py

  - slug: query.ties-ascending
    text: >-
      Entities that tie in a descending sort come in ascending key order.
    editions: [gae-2008, gae-2009, datastore]
    basis: observed
    documents:
      emulators: A sort on equal values, on the Datastore emulator
      sdk: A sort on equal values

  - slug: query.ties-follow-sort
    text: >-
      Entities that tie in a descending sort may come in descending key order. Add a sort on the key to be
      sure of their order.
    editions: [firestore, firestore-groups]
    basis: disputed
    documents:
      emulators: A sort on equal values

  - slug: query.cursor
    text: >-
      A cursor marks the position after a result, not a count, and the same query can start or end there.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 55 and 59
      queries: Cursors, limits, and offsets; Cursors and data updates
      queries-2011: Cursors and Data Updates

  - slug: query.cursor-reversed
    text: >-
      If a query's last sort order is on the key, its cursor also serves the query with every sort order
      reversed.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: CursorTest.testReverse
      queries: Limitations of cursors

  - slug: query.cursor-foreign
    text: >-
      A cursor that is damaged, or that comes from a different query, cannot be used.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Query.start_cursor; Query.end_cursor
      queries: Limitations of cursors

  - slug: query.more
    text: >-
      A query says that there are no more results only when it has returned them all. If it has no limit and
      no end cursor, it must then say so.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 24 and 43
      v1-protos: QueryResultBatch.MoreResultsType

  - slug: aggregate.count
    text: >-
      A count gives the number of a query's results. It stops at its bound, if it has one, and a bound cannot
      be negative.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_count_query_default, test_count_query_empty
      v1-protos: AggregationQuery.Aggregation.Count

  - slug: aggregate.sum
    text: >-
      A sum adds the numbers in a property, and is 0 if there are none. It is an integer if all of them are
      and it fits in 64 bits, and otherwise a float.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_sum_query_default, test_sum_query_empty
      v1-protos: AggregationQuery.Aggregation.Sum

  - slug: aggregate.avg
    text: >-
      An average is the mean of the numbers in a property, as a float, and is null if there are none.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_avg_query_default, test_avg_query_empty
      v1-protos: AggregationQuery.Aggregation.Avg

  - slug: aggregate.query
    text: >-
      Aggregations cover the results of a query, which follows all the rules for queries. They cover only the
      entities that have an indexed value for every property that is summed or averaged.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_count_query_with_limit, test_aggregation_query_in_transaction
      v1-protos: AggregationQuery.nested_query
      aggregations: Behavior and limitations

  - slug: aggregate.limits
    text: >-
      A query has one to five aggregations, whose aliases are distinct and valid property names. Those without
      an alias are named property_1, property_2 and so on.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_aggregation_query_add_aggregations_duplicated_alias
      v1-protos: AggregationQuery.aggregations, AggregationQuery.Aggregation.alias

  - slug: query.projection
    text: >-
      A projection returns only the chosen indexed properties, once for each combination of their values, and
      can be limited to the first result for each combination.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 109 to 116
      queries: Projections; Projections and array-valued properties; Grouping

  - slug: query.projection-limits
    text: >-
      A property cannot be projected twice. One that has an equality filter cannot be projected or made
      distinct.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      queries: Limitations on projections
      emulators: A distinct query with an equality filter

  - slug: query.projection-time
    text: >-
      A projected timestamp comes back as an integer number of microseconds. In a v1 reply it has meaning 18.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      queries: Limitations on projections
      emulators: A projected timestamp, on both emulators

  - slug: query.distinct
    text: >-
      A distinct query keeps the first result for each combination of its distinct properties. Those
      properties must come before all others in its sort orders.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 110 and 111
      v1-protos: Query.distinct_on
      queries: Grouping

  - slug: query.disjunctions
    text: >-
      A query can use IN, NOT IN, != and OR, and returns each matching entity once.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_query_or_composite_filter
      java-tests: testInNotInNeqFilters
      queries: Composite filters; Not equal; IN; NOT_IN

  - slug: query.disjunction-limits
    text: >-
      IN and OR allow 30 alternatives, and NOT IN allows 10 values. A query has at most one != or NOT IN, and
      NOT IN cannot be combined with IN or OR. Every branch of an OR has the same ancestor.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: PropertyFilter.Operator
      queries: IN; NOT_IN

  - slug: query.scatter
    text: >-
      A sort on the special property __scatter__ returns a sample of a kind's entities, for splitting a query
      into parts.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: ITDatastoreProtoClientTest.testQuerySplitterWithDefaultDb; QuerySplitterImpl

  - slug: index.built-in
    text: >-
      Built-in indexes serve a query that has only ancestor, equality and key filters, and no sort but by
      ascending key. They also serve one that filters, sorts or projects a single property and nothing else.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: RequiredIndexesTest
      indexes: Index configuration

  - slug: index.composite
    text: >-
      A query that built-in indexes cannot serve is refused unless its composite index has been declared.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: tested
    documents:
      tck: RequiredIndexesTest
      indexes: Index configuration
      errors: Error Codes

  - slug: metadata.namespaces
    text: >-
      A query for the kind __namespace__ returns a key for each namespace in use.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      ndb-tests: test_namespace_metadata
      tck: SchemaTest.testNamespaceMetadata
      metadata: Namespace queries

  - slug: metadata.kinds
    text: >-
      A query for the kind __kind__ returns a key for each kind in use in its namespace.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      ndb-tests: test_kind_metadata
      tck: SchemaTest.testKindMetadata
      metadata: Kind queries

  - slug: metadata.properties
    text: >-
      A query for the kind __property__ returns each indexed property of each kind in its namespace, with the
      representations of its values.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      ndb-tests: test_property_metadata; test_get_representations_of_kind
      metadata: Property queries

  - slug: metadata.limits
    text: >-
      A metadata query can filter only on the key, or for __property__ by an ancestor, and can sort only by
      ascending key.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      metadata: "Namespace queries; Kind queries; Property queries: filtering"

  - slug: metadata.group-version
    text: >-
      A get of the child __entity_group__ with ID 1 of a root returns the group's __version__, which grows
      with every change to the group.
    editions: [datastore, firestore-groups]
    basis: tested
    documents:
      tck: SchemaTest.testEntityGroupMetadata
      release-notes: Version 1.6.5

  - slug: gql.query
    text: >-
      A query can be written in GQL, and then gives the results of the structured query that it spells.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testRunGqlQueryNoCasting
      gql: Grammar; Clauses; Operators and comparisons

  - slug: gql.literals
    text: >-
      GQL has quoted names, and literals for strings, numbers, booleans, null, keys, byte strings and
      timestamps. Literals are refused unless the request allows them.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: GqlQuery.allow_literals
      gql: How to form entity and property names; How to form literals; Synthetic literals

  - slug: gql.bindings
    text: >-
      Each binding site in GQL takes the value or cursor that is bound to its name or number. Every site must
      be bound, and every numbered binding must be used.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testGqlQueryWithNullBinding
      v1-protos: GqlQuery.named_bindings; GqlQuery.positional_bindings

  - slug: gql.syntax
    text: >-
      Text that does not follow the GQL grammar is refused. Keywords ignore case, and names do not.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      gql: Grammar; Keywords and predefined names

  - slug: gql.aggregation
    text: >-
      GQL can count, sum and average, with SELECT or with AGGREGATE and OVER.
    editions: [firestore, firestore-groups]
    basis: tested
    documents:
      java-tests: testSumAggregationInGqlQuery; testAvgAggregationInGqlQuery
      gql: Aggregations

  - slug: status.codes
    text: >-
      A refusal tells its cause: an invalid request, a conflict, an entity that exists or one that is missing.
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 136, 153, 187 and 188
      errors: Error Codes

  - slug: reply.lookup
    text: >-
      A lookup's reply names each key that was asked for, and no other, as found, missing or deferred. A
      missing entity has only its key.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Call 2
      v1-protos: LookupResponse

  - slug: reply.keys
    text: >-
      Each key in a reply names its project, its database and its namespace.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1 and 2
      v1-protos: Datastore; PartitionId

  - slug: reply.entities
    text: >-
      An entity that a lookup or a query returns holds the values that one write gave it.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1 and 2
      v1-protos: EntityResult.ResultType; Value.timestamp_value; ArrayValue

  - slug: reply.flags
    text: >-
      A value comes back with the index flag and the meaning that it was written with.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Value.exclude_from_indexes; Value.meaning

  - slug: reply.mutations
    text: >-
      A commit's reply has one result for each mutation, in order. A result has a key only if an ID was
      assigned, a conflict only if one was to be detected, and one value for each transform.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1, 3 and 4
      v1-protos: CommitResponse.mutation_results; MutationResult

  - slug: reply.new-keys
    text: >-
      A commit or an allocation returns each incomplete key with an ID that it has not given out before, in
      the order of the request.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Call 1
      v1-protos: MutationResult.key; AllocateIdsResponse

  - slug: reply.index-updates
    text: >-
      A commit that adds, changes or removes an indexed value reports more than zero index updates. One that
      changes no entity reports zero.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1, 3 and 4
      v1-protos: CommitResponse.index_updates

  - slug: reply.versions
    text: >-
      Each mutation's result and each whole entity has a positive version. A read gives the version that the
      commit reported, and a change increases it.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1 to 3
      v1-protos: EntityResult.version; MutationResult.version

  - slug: reply.snapshot-version
    text: >-
      A strong read gives the version of its snapshot, with each missing entity and with each batch of an
      ancestor query. No result of the batch is newer.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Each strong lookup and ancestor query
      v1-protos: EntityResult.version; QueryResultBatch.snapshot_version

  - slug: reply.times-set
    text: >-
      A stored entity has a creation time and an update time, a strong read has a read time, and a
      transaction's commit has a commit time.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: EntityResult; MutationResult; CommitResponse.commit_time; LookupResponse.read_time; QueryResultBatch.read_time

  - slug: reply.times
    text: >-
      The times in replies agree: a creation time never changes, and an update is no later than its commit or
      a read that shows it. A deleted or missing entity has no times, and a commit outside a transaction has
      no commit time.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: EntityResult; MutationResult; CommitResponse.commit_time

  - slug: reply.result-type
    text: >-
      A batch of results says whether they are whole entities, projections or keys, and they hold no more than
      that.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Each query with results
      v1-protos: EntityResult.ResultType

  - slug: reply.cursors
    text: >-
      Each query result has a cursor for the place just after it, and so do the last skipped result and the
      end of a batch.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 40 and 42
      v1-protos: EntityResult.cursor; QueryResultBatch.skipped_cursor; QueryResultBatch.end_cursor

  - slug: reply.skipped
    text: >-
      A batch says how many results its offset skipped, and has a cursor if it skipped any.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 40 and 42
      v1-protos: QueryResultBatch.skipped_results; QueryResultBatch.skipped_cursor

  - slug: reply.more-results
    text: >-
      A query's reply has a batch that says whether more may follow. It names a limit or an end cursor as the
      cause only if the query has one.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 40 and 42
      v1-protos: RunQueryResponse.batch; QueryResultBatch.MoreResultsType

  - slug: reply.aggregation
    text: >-
      An aggregation's reply has one result, with one value for each alias, and says that no more follow.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: AggregationResult; AggregationResultBatch.more_results

  - slug: reply.gql
    text: >-
      The reply to a GQL query holds its parsed form, which gives the same results.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: RunQueryResponse.query; RunAggregationQueryResponse.query

  - slug: reply.transaction
    text: >-
      A reply has the identifier of a new transaction if the request began one, and otherwise has none.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: BeginTransactionResponse; LookupResponse.transaction; RunQueryResponse.transaction

  - slug: reply.errors
    text: >-
      Over HTTP, an error has the HTTP code of its status, and a body with that status and a message, in the
      encoding of the request.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      errors: The structure of an error response; Error Codes

  - slug: request.begin-by-read
    text: >-
      A transaction that begins with its first lookup or query follows the same rules as any other.
    editions: [datastore, firestore, firestore-groups]
    basis: tested
    documents:
      python-tests: test_transaction_begin_later
      v1-protos: ReadOptions.new_transaction

  - slug: request.single-use
    text: >-
      A transaction that begins and ends with one commit follows the same rules as any other.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: CommitRequest.single_use_transaction

  - slug: request.retry
    text: >-
      A transaction that names an earlier one as its previous attempt follows the same rules as any other.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 154, 164 and 168
      v1-protos: TransactionOptions.ReadWrite.previous_transaction

  - slug: request.default-options
    text: >-
      A transaction that is begun with empty options, or with none, can read and write. A commit that gives
      no mode is transactional, and a sort that gives no direction is ascending.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Each BeginTransaction without options
      python-tests: test_transaction_via_with_statement
      v1-protos: CommitRequest.mode; PropertyOrder.direction

  - slug: request.default-project
    text: >-
      A key or a query that names no project belongs to the project of the request. A key value that names no
      namespace is in the default one, whichever entity holds it.
    editions: [datastore, firestore, firestore-groups]
    basis: recorded
    documents:
      go-replay: Calls 1 and 2
      v1-protos: Datastore; PartitionId; RunQueryRequest.partition_id

  - slug: request.reserve
    text: >-
      A reserved ID is not assigned or allocated, even if it would have come next.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Datastore.ReserveIds

  - slug: request.tags
    text: >-
      Any request may carry tags, which change nothing in its reply.
    editions: [firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: RequestOptions.request_tags, in google-cloud-datastore 2.27.2

  - slug: request.known-transaction
    text: >-
      A request that names a transaction which the server never began is refused as invalid.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: ReadOptions.transaction; CommitRequest.transaction; RollbackRequest.transaction
      emulators: A made-up previous_transaction, on both emulators

  - slug: request.well-formed
    text: >-
      A request is refused as invalid if it lacks a field that the protos require, or has a value that they
      rule out.
    editions: [datastore, firestore, firestore-groups]
    basis: documented
    documents:
      v1-protos: Each field that is required, and each value that must not be used
      errors: INVALID_ARGUMENT

disputes:
  - slug: summed-timestamps
    question: >-
      Do a sum and an average take timestamps as numbers?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. A timestamp counts as its microseconds.
        documents:
          aggregations: Behavior and limitations
          emulators: A sum of an integer and a timestamp, on the Firestore emulator
        reference: true
      - text: >-
          No. Every value that is not numeric is skipped.
        documents:
          v1-protos: AggregationQuery.Aggregation.Sum

  - slug: counted-lists
    question: >-
      Does a count take an entity once when several elements of its list match?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. It counts the entities that match the query.
        documents:
          v1-protos: AggregationQuery.Aggregation.Count
      - text: >-
          No. Each element that matches adds one.
        documents:
          aggregations: Behavior and limitations
          emulators: A count with an inequality on a list, on the Firestore emulator
        reference: true

  - slug: descending-ties
    question: >-
      Do entities that tie in a descending sort come in descending key order?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. The Firestore emulator reverses them.
        documents:
          emulators: A sort on equal values, on the Firestore emulator
      - text: >-
          No. An index ends with the ascending key, a descending key needs an index of its own, and the
          Datastore emulator keeps them ascending.
        documents:
          queries: Key filters
          emulators: A sort on equal values, on the Datastore emulator
          gcloud: api_lib/datastore/index_api.py
        reference: true

  - slug: four-underscores
    question: >-
      Is ____ a reserved name?
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. It matches the pattern __.*__.
        documents:
          v1-protos: Key.PathElement.name
        reference: true
      - text: >-
          No. All of Google's local implementations accept it.
        documents:
          emulators: A put with this name
          sdk: A put with this name

  - slug: kind-prefix
    question: >-
      Can a kind start with two underscores, if it does not also end with them?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Only kinds that match __.*__ are reserved.
        documents:
          v1-protos: Key.PathElement.kind
          emulators: A put with such a kind
        reference: true
      - text: >-
          No. Every kind that starts with two underscores is reserved.
        documents:
          entities: Kinds and identifiers

  - slug: chosen-ids
    question: >-
      Does an assigned ID avoid the IDs that the application has chosen without reserving them?
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. IDs are drawn from the unused ones, and the Firestore emulator passes these cases.
        documents:
          entities: Assign identifiers
          emulators: The cases of this dispute
        reference: true
      - text: >-
          No. The documents warn that nothing prevents such a clash, and the Datastore emulator overwrites the
          entity.
        documents:
          entities: Assign your own numeric ID
          entities-2011: Kinds, IDs, and Names
          emulators: The cases of this dispute

  - slug: negative-ids
    question: >-
      Can an application choose a negative ID?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Such IDs are only discouraged, and both emulators keep them.
        documents:
          v1-protos: Key.PathElement.id
          emulators: The cases of this dispute
        reference: true
      - text: >-
          No. Support for them may end at any time, and App Engine's SDK refuses them.
        documents:
          v1-protos: Key.PathElement.id
          sdk: The cases of this dispute

  - slug: empty-write
    question: >-
      Does a write that changes nothing cause a conflict in its entity group?
    editions: [gae-2008, gae-2009, datastore, firestore-groups]
    sides:
      - text: >-
          Yes. Google's local implementations count every write.
        documents:
          emulators: The cases of this dispute, on the Datastore emulator
          sdk: The cases of this dispute
        reference: true
      - text: >-
          No. A commit checks the group's last update time, and a write that changes nothing leaves the
          entity's version and update time as they were.
        documents:
          v1-protos: MutationResult.version; MutationResult.update_time
          cloud-transactions: What can be done in a transaction

  - slug: nan-order
    question: >-
      Does NaN sort after all other floats?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Datastore's list of types puts it there, and both emulators agree.
        documents:
          entities: Value type ordering
          emulators: A sort on floats
        reference: true
      - text: >-
          No. Firestore, on which Datastore mode runs, sorts NaN before every number in its Native mode.
        documents:
          native-types: Numeric ordering

  - slug: bytes-and-text
    question: >-
      Do byte strings and text compare as one type?
    editions: [gae-2008, gae-2009, datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Google's compatibility tests mix them in one order, and both emulators agree.
        documents:
          tck: OrderingTest
          emulators: A sort on byte strings and text
        reference: true
      - text: >-
          No. Every byte string sorts before any text.
        documents:
          entities: Value type ordering
          entities-2011: Properties and Value Types

  - slug: empty-list
    question: >-
      Is an empty list left out of the indexes?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. A result needs at least one value for the property, and the Firestore emulator agrees.
        documents:
          queries: Introduction
          emulators: The cases of this dispute, on the Firestore emulator
        reference: true
      - text: >-
          No. The Datastore emulator indexes it as a null.
        documents:
          emulators: The cases of this dispute, on the Datastore emulator

  - slug: vector-meaning
    question: >-
      Can a list have meaning 31, which marks a vector?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. The Firestore emulator stores such a list if it is unindexed.
        documents:
          emulators: The cases of this dispute, on the Firestore emulator
        reference: true
      - text: >-
          No. A list has neither a meaning nor an index flag of its own.
        documents:
          v1-protos: Value.array_value
          entities: Array

  - slug: unindexed-size
    question: >-
      Can an unindexed value take between 1,000,001 and 1,048,487 bytes?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. The limit is 1,048,487 bytes, and both emulators accept such a value.
        documents:
          limits: Maximum size for an unindexed property
          emulators: A put of 1,000,001 bytes
        reference: true
      - text: >-
          No. The limit is 1,000,000 bytes.
        documents:
          v1-protos: Value.string_value; Value.blob_value

  - slug: over-500-writes
    question: >-
      Can a commit hold more than 500 writes?
    editions: [datastore]
    sides:
      - text: >-
          Yes. The limits page gives no such limit for legacy Cloud Datastore, and its emulator has none.
        documents:
          limits: legacy Cloud Datastore limits
          emulators: A commit of 501 writes
        reference: true
      - text: >-
          No. The limit was 500 until March 2023, and was lifted only for Datastore mode.
        documents:
          cloud-release-notes: March 29, 2023

  - slug: reversed-without-key
    question: >-
      Does a cursor serve the reversed query if the last sort order is not on the key?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Both emulators serve it.
        documents:
          emulators: The cases of this dispute
        reference: true
      - text: >-
          No. The exception for reversed queries needs a last sort order on the key.
        documents:
          queries: Limitations of cursors

  - slug: cursor-of-other-filter
    question: >-
      Does a cursor serve a query with the same sort orders but another filter or projection?
    editions: [datastore, firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Both emulators take it as a position in the sort.
        documents:
          emulators: The cases of this dispute
        reference: true
      - text: >-
          No. A cursor cannot be used once the filter or projection has changed.
        documents:
          queries: Limitations of cursors

  - slug: cursor-of-other-sort
    question: >-
      Is a cursor refused by a query that sorts on another property?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. Such a cursor cannot be used, and the Datastore emulator refuses it.
        documents:
          queries: Limitations of cursors
          emulators: The cases of this dispute, on the Datastore emulator
        reference: true
      - text: >-
          No. No document promises an error, and the Firestore emulator answers the query.
        documents:
          emulators: The cases of this dispute, on the Firestore emulator

  - slug: sort-before-inequality
    question: >-
      Can a query sort first on a property other than that of its inequality?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. The page on multiple ranges describes such a query, and the Firestore emulator serves it.
        documents:
          multiple-ranges: Order properties in decreasing order of query constraint selectivity
          emulators: The cases of this dispute, on the Firestore emulator
        reference: true
      - text: >-
          No. The property of the inequality must be sorted first.
        documents:
          v1-protos: PropertyFilter.Operator
          queries: Properties used in inequality filters must be sorted first

  - slug: more-after-end-cursor
    question: >-
      Must a query that stops at its end cursor, before further results, say that more may follow?
    editions: [firestore, firestore-groups]
    sides:
      - text: >-
          Yes. The protos have a value for this, and NO_MORE_RESULTS means that there are no more.
        documents:
          v1-protos: QueryResultBatch.MoreResultsType
        reference: true
      - text: >-
          No. The Firestore emulator says that there are no more results.
        documents:
          emulators: The case of this dispute, on the Firestore emulator

paragraphs:  # what each cited paragraph of the source texts covers
  - {covers: the parts of a key, at: {pt_BR: 1, zh_CN: 3, zh_TW: 2}}
  - {covers: what a kind is, at: {pt_BR: 2, zh_CN: 8, zh_TW: 7}}
  - {covers: the class Story as an example of a kind, at: {pt_BR: 3, zh_CN: 9, zh_TW: 8}}
  - {covers: choosing a name with key_name, at: {pt_BR: 5, zh_CN: 13, zh_TW: 12}}
  - {covers: "how a name is stored, and which names are refused", at: {pt_BR: 7, zh_TW: 14}}
  - {covers: an ID for an entity without a name, at: {pt_BR: 8, zh_CN: 15, zh_TW: 15}}
  - {covers: an example of a put that assigns an ID, at: {pt_BR: 9, zh_CN: 16, zh_TW: 16}}
  - {covers: a name or ID cannot change, at: {pt_BR: 10, zh_CN: 18, zh_TW: 18}}
  - {covers: the tip on using keys in queries, at: {pt_BR: 11, zh_CN: 19, zh_TW: 19}}
  - {covers: what an entity group is, at: {pt_BR: 12, zh_CN: 21, zh_TW: 21}}
  - {covers: giving an entity a parent, at: {pt_BR: 13, zh_CN: 22, zh_TW: 22}}
  - {covers: "roots, paths and ancestors", at: {pt_BR: 14, zh_CN: 23, zh_TW: 23}}
  - {covers: "one root, one entity group, one transaction", at: {pt_BR: 15, zh_CN: 24, zh_TW: 24}}
  - {covers: deleting an ancestor, at: {pt_BR: 17, zh_CN: 25, zh_TW: 26}}
  - {covers: an ancestor that does not exist, at: {pt_BR: 18, zh_CN: 26, zh_TW: 27}}
  - {covers: the heading of the tips on entity groups, at: {pt_BR: 19}}
  - {covers: the tip on when to use an entity group, at: {zh_CN: 28, zh_TW: 29}}
  - {covers: the tip on having many entity groups, at: {zh_CN: 29, zh_TW: 30}}
  - {covers: the tip on the size of an entity group, at: {zh_CN: 30, zh_TW: 31}}
  - {covers: the tip on the speed of queries, at: {zh_CN: 31, zh_TW: 32}}
  - {covers: the whole key is unique, at: {pt_BR: 20, zh_CN: 33, zh_TW: 34}}
  - {covers: keys that share some parts, at: {pt_BR: 21, zh_CN: 34, zh_TW: 35}}
  - {covers: the order of assigned IDs, at: {pt_BR: 22, zh_CN: 35, zh_TW: 36}}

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
