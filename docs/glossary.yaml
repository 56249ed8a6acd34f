# The glossary, for every language.
#
#   means     the definition; it is translated in the catalogs
#   page      the page that explains the term, or page#section; a search for the term leads there
#   everyday  the English word has other uses, so a translation need not contain the term
#   LANGUAGE  term:  the word to use
#             forms: its other forms, if they do not contain it
#             older: words that readers may search for, and that translations must not use

Datastore:
  means: Google's database of entities, first part of App Engine and later a Cloud service.
  page: spec/editions
  pt_BR: {term: Datastore, older: [armazenamento de dados]}
  zh_CN: {term: Datastore, older: [数据存储区]}
  zh_TW: {term: Datastore, older: [資料存放區]}
entity:
  means: One stored record. It has a key and any number of properties.
  page: spec/entities
  pt_BR: {term: entidade}
  zh_CN: {term: 实体}
  zh_TW: {term: 實體}
property:
  means: A named value of an entity.
  page: spec/entities
  pt_BR: {term: propriedade}
  zh_CN: {term: 属性}
  zh_TW: {term: 屬性}
key:
  means: The address of an entity, made of its ancestor path, its kind and its identifier.
  page: spec/keys
  pt_BR: {term: chave}
  zh_CN: {term: 键, older: [密钥]}
  zh_TW: {term: 索引鍵, older: [金鑰]}
kind:
  means: The category of an entity, such as ``Story``. It is part of the key.
  page: spec/keys#kinds
  pt_BR: {term: tipo}
  zh_CN: {term: 种类, older: [表类]}
  zh_TW: {term: 種類}
identifier:
  means: The last part of a key, which is either a key name or a numeric ID.
  page: spec/keys
  pt_BR: {term: identificador}
  zh_CN: {term: 标识符}
  zh_TW: {term: 識別碼, older: [識別項]}
key name:
  means: An identifier that is text, chosen by the application.
  page: spec/keys#key-names
  pt_BR: {term: nome da chave, forms: [nome de chave, nomes de chave, nomes das chaves]}
  zh_CN: {term: 键名, older: [keyname]}
  zh_TW: {term: 索引鍵名稱, older: [金鑰名稱]}
numeric ID:
  means: An identifier that is a whole number, usually chosen by the datastore.
  page: spec/keys#numeric-ids
  pt_BR: {term: ID numérico, forms: [IDs numéricos]}
  zh_CN: {term: 数字 ID}
  zh_TW: {term: 數字 ID}
assigned ID:
  means: A numeric ID that the datastore chooses when it writes an entity that has no identifier.
  page: spec/keys#numeric-ids
  pt_BR: {term: ID atribuído, forms: [atribu]}
  zh_CN: {term: 自动分配的 ID, forms: [自动分配]}
  zh_TW: {term: 指派的 ID, forms: [指派]}
allocated ID:
  means: A numeric ID that an application asks for in advance, before it writes the entity.
  page: spec/keys#numeric-ids
  everyday: true
  pt_BR: {term: ID alocado, forms: [aloca]}
  zh_CN: {term: 预先分配的 ID, forms: [分配]}
  zh_TW: {term: 配置的 ID, forms: [配置]}
namespace:
  means: A separate set of keys within one application.
  page: spec/uniqueness#namespaces
  pt_BR: {term: namespace}
  zh_CN: {term: 命名空间}
  zh_TW: {term: 命名空間}
parent:
  means: The entity, or just the key, directly above an entity in its path.
  page: spec/groups
  pt_BR: {term: entidade pai, forms: [pai]}
  zh_CN: {term: 父实体, forms: [父键, 父级], older: [父亲]}
  zh_TW: {term: 父項, older: [父系]}
child:
  means: An entity that has a parent.
  page: spec/groups
  everyday: true
  pt_BR: {term: entidade filha, forms: [filh]}
  zh_CN: {term: 子实体}
  zh_TW: {term: 子項}
ancestor:
  means: The parent of an entity, the parent of that parent, and so on up to the root.
  page: spec/groups#paths
  pt_BR: {term: ancestral, forms: [ancestrais]}
  zh_CN: {term: 祖先}
  zh_TW: {term: 祖系, older: [上階]}
descendant:
  means: A child of an entity, a child of that child, and so on.
  page: spec/groups#paths
  pt_BR: {term: descendente}
  zh_CN: {term: 后代}
  zh_TW: {term: 子系}
ancestor path:
  means: The kinds and identifiers of all the ancestors of an entity, starting at the root.
  page: spec/groups#paths
  pt_BR: {term: caminho ancestral, forms: [caminhos ancestrais], older: [caminho de ancestral]}
  zh_CN: {term: 祖先路径, older: [继承路径]}
  zh_TW: {term: 祖系路徑, older: [上階路徑]}
root entity:
  means: An entity that has no parent.
  page: spec/groups
  pt_BR: {term: entidade raiz, forms: [entidades raiz]}
  zh_CN: {term: 根实体, older: [根entity]}
  zh_TW: {term: 根實體}
entity group:
  means: All the entities whose keys start with the same root.
  page: spec/groups
  pt_BR: {term: grupo de entidades, forms: [grupos de entidades]}
  zh_CN: {term: 实体组, older: [entity组]}
  zh_TW: {term: 實體群組}
get:
  means: The call that reads an entity by its key.
  page: spec/entities#reading-and-writing
  everyday: true
  pt_BR: {term: get}
  zh_CN: {term: get}
  zh_TW: {term: get}
put:
  means: The call that writes an entity. It replaces any entity that has the same key.
  page: spec/entities#reading-and-writing
  everyday: true
  pt_BR: {term: put}
  zh_CN: {term: put}
  zh_TW: {term: put}
transaction:
  means: Reads and writes that take effect together or not at all.
  page: spec/transactions
  pt_BR: {term: transação, forms: [transações]}
  zh_CN: {term: 事务}
  zh_TW: {term: 交易}
cross-group transaction:
  means: A transaction that uses more than one entity group.
  page: spec/transactions#how-many-entity-groups
  pt_BR: {term: transação entre grupos, forms: [transações entre grupos]}
  zh_CN: {term: 跨组事务}
  zh_TW: {term: 跨群組交易}
commit:
  means: The step that ends a transaction and applies its writes.
  page: spec/transactions#all-or-nothing
  everyday: true
  pt_BR: {term: commit, forms: [confirm]}
  zh_CN: {term: 提交}
  zh_TW: {term: 認可, older: [提交]}
rollback:
  means: The step that ends a transaction and discards its writes.
  page: spec/transactions#all-or-nothing
  pt_BR: {term: reversão, forms: [reversões, revert]}
  zh_CN: {term: 回滚}
  zh_TW: {term: 復原, older: [回滾]}
snapshot:
  means: The data as it was at one moment. A transaction reads from one.
  page: spec/transactions#all-or-nothing
  pt_BR: {term: snapshot}
  zh_CN: {term: 快照}
  zh_TW: {term: 快照}
conflict:
  means: The failure of a transaction because what it read has changed since.
  page: spec/transactions#conflicts
  everyday: true
  pt_BR: {term: conflito, forms: [conflit]}
  zh_CN: {term: 冲突}
  zh_TW: {term: 衝突}
optimistic concurrency:
  means: Letting transactions run without locks, and looking for conflicts at the commit.
  page: spec/transactions#conflicts
  pt_BR: {term: concorrência otimista}
  zh_CN: {term: 乐观并发}
  zh_TW: {term: 樂觀並行}
pessimistic concurrency:
  means: Making a transaction lock what it reads and writes, so that others wait for it.
  page: spec/concurrency#a-writer-waits
  pt_BR: {term: concorrência pessimista}
  zh_CN: {term: 悲观并发}
  zh_TW: {term: 悲觀並行}
lock:
  means: A hold that a transaction has on some data, which makes other writers wait.
  page: spec/concurrency#a-writer-waits
  everyday: true
  pt_BR: {term: bloqueio, forms: [bloque]}
  zh_CN: {term: 锁}
  zh_TW: {term: 鎖定, forms: [鎖]}
idempotent:
  means: Having the same effect whether it runs once or many times.
  page: spec/transactions#conflicts
  pt_BR: {term: idempotente}
  zh_CN: {term: 幂等}
  zh_TW: {term: 冪等}
contention:
  means: Many transactions competing for the same data at the same time.
  page: spec/sizing
  pt_BR: {term: contenção}
  zh_CN: {term: 争用}
  zh_TW: {term: 爭用}
query:
  means: A request for the entities that match some filters, in some order.
  page: spec/queries
  pt_BR: {term: consulta, forms: [consult]}
  zh_CN: {term: 查询}
  zh_TW: {term: 查詢}
ancestor query:
  means: A query limited to one key and its descendants.
  page: spec/key-queries#ancestor-queries
  pt_BR: {term: consulta de ancestral, forms: [consultas de ancestral]}
  zh_CN: {term: 祖先查询}
  zh_TW: {term: 祖系查詢}
queries on keys:
  means: Queries that filter or sort on the key. Reading an entity by its key is a get, not a query.
  page: spec/key-queries
  pt_BR: {term: consultas em chaves, older: [consultas por chave]}
  zh_CN: {term: 针对键的查询, older: [按键查询]}
  zh_TW: {term: 針對索引鍵的查詢, older: [依索引鍵查詢]}
composite index:
  means: An index over several properties, which an application declares in ``index.yaml``.
  page: spec/indexes#composite-indexes
  pt_BR: {term: índice composto, forms: [índices compostos]}
  zh_CN: {term: 复合索引}
  zh_TW: {term: 複合式索引, forms: [複合索引]}
cursor:
  means: A position in the results of a query, from which it can continue.
  page: spec/queries#paging
  pt_BR: {term: cursor}
  zh_CN: {term: 游标}
  zh_TW: {term: 游標}
strong consistency:
  means: Every read sees all the writes that finished before it.
  page: spec/consistency
  pt_BR: {term: consistência forte}
  zh_CN: {term: 强一致性, older: [高度一致性]}
  zh_TW: {term: 強一致性, older: [同步一致性, 強式一致性]}
eventual consistency:
  means: A read may miss a recent write for a short time.
  page: spec/consistency
  pt_BR: {term: consistência eventual}
  zh_CN: {term: 最终一致性}
  zh_TW: {term: 最終一致性}
lag:
  means: The time during which a query may still miss a write that has finished.
  page: spec/consistency#a-query-that-lags
  everyday: true
  pt_BR: {term: atraso, forms: [atras]}
  zh_CN: {term: 滞后}
  zh_TW: {term: 落後於寫入, forms: [落後], older: [延遲]}
edition:
  means: The rules as they stood at one point in Datastore's history.
  page: spec/editions
  pt_BR: {term: edição, forms: [edições]}
  zh_CN: {term: 规则版本, older: [版次]}
  zh_TW: {term: 規則版本, older: [版次]}
hosted service:
  means: Datastore as Google runs it in its cloud. It is also called production.
  page: how-to/test-the-hosted-service
  pt_BR: {term: serviço hospedado}
  zh_CN: {term: 托管服务}
  zh_TW: {term: 代管服務}
v1 API:
  means: The network protocol of today's Datastore, which Google's Cloud clients speak over gRPC or HTTP.
  page: spec/replies
  pt_BR: {term: API v1}
  zh_CN: {term: v1 API}
  zh_TW: {term: v1 API}
source text:
  means: One of the three translations of Google's early documentation with which this specification began.
  page: spec/sources
  pt_BR: {term: texto-fonte, forms: [textos-fonte]}
  zh_CN: {term: 源文本}
  zh_TW: {term: 來源文本}
clause:
  means: One rule of this specification, with a permanent name.
  page: spec/index
  pt_BR: {term: cláusula}
  zh_CN: {term: 条款}
  zh_TW: {term: 條款}
case:
  means: A test of one or more clauses, written in YAML.
  page: reference/case-format
  everyday: true
  pt_BR: {term: caso}
  zh_CN: {term: 用例}
  zh_TW: {term: 案例}
evidence:
  means: The documents, tests and recorded replies on which a clause rests.
  page: spec/index#what-a-clause-rests-on
  everyday: true
  pt_BR: {term: evidência}
  zh_CN: {term: 证据}
  zh_TW: {term: 證據}
dispute:
  means: A question on which the evidence disagrees. Its cases run, but they fail nobody.
  page: spec/disputes
  pt_BR: {term: controvérsia, forms: [controvers]}
  zh_CN: {term: 争议}
  zh_TW: {term: 爭議}
feature:
  means: A part of the API, such as cursors, that an implementation may leave out of its run.
  page: how-to/test-an-implementation
  everyday: true
  pt_BR: {term: recurso}
  zh_CN: {term: 功能}
  zh_TW: {term: 功能}
implementation:
  means: Any program that offers the Datastore API, such as an emulator, a stub or Google's service.
  page: spec/implementations
  everyday: true
  pt_BR: {term: implementação, forms: [implementações]}
  zh_CN: {term: 实现}
  zh_TW: {term: 實作}
reference implementation:
  means: This project's own implementation, which ``db`` and our server use. It is also called the reference.
  page: quickstart
  pt_BR: {term: implementação de referência}
  zh_CN: {term: 参考实现}
  zh_TW: {term: 參考實作}
stub:
  means: A stand-in for Datastore that runs inside the program under test, and not as a server.
  page: spec/implementations
  pt_BR: {term: stub}
  zh_CN: {term: 桩}
  zh_TW: {term: stub}
planted fault:
  means: A mistake that we add to the reference on purpose, to check that some case catches it.
  page: spec/faults
  pt_BR: {term: defeito plantado, forms: [defeitos plantados]}
  zh_CN: {term: 植入的缺陷}
  zh_TW: {term: 刻意植入的缺陷, forms: [植入的缺陷]}
peer:
  means: Another implementation, against which ours is compared.
  page: reference/performance
  everyday: true
  pt_BR: {term: base de comparação, forms: [bases de comparação], older: [concorrente]}
  zh_CN: {term: 对照实现}
  zh_TW: {term: 對照實作}
target:
  means: The implementation that the cases are run against.
  page: how-to/test-an-implementation
  everyday: true
  pt_BR: {term: alvo}
  zh_CN: {term: 目标}
  zh_TW: {term: 目標}
adapter:
  means: A small program that connects an implementation to the cases.
  page: tutorial/adapter
  pt_BR: {term: adaptador}
  zh_CN: {term: 适配器}
  zh_TW: {term: 配接器}
store:
  means: The back end in which the reference implementation keeps its data, such as SQLite.
  page: how-to/keep-data
  everyday: true
  pt_BR: {term: armazenamento}
  zh_CN: {term: 存储}
  zh_TW: {term: 儲存區}
