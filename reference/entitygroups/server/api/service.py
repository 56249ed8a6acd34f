"""The eight methods of the API. Each reads a request and fills in its reply."""

from collections.abc import Callable

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.transactions import Transaction
from entitygroups.query.aggregation import aggregate
from entitygroups.server.api.batches import Batcher, fill_lookup
from entitygroups.server.api.commits import commit_plainly, commit_transaction, read_mutation
from entitygroups.server.api.masks import read_mask
from entitygroups.server.api.messages import (
    MAX_REPLY_BYTES,
    METHODS,
    Message,
    Mode,
    MoreResults,
)
from entitygroups.server.api.queries import check_served, read_aggregations, read_query
from entitygroups.server.api.statuses import PreconditionError, UnimplementedError
from entitygroups.server.api.transactions import Transactions
from entitygroups.server.api.values import Reader, write_key, write_properties
from entitygroups.stores.opening import open_datastore

MAX_LOOKUP_KEYS = 1000


class Service:
    """Safe to use from many threads."""

    def __init__(self, datastore: Datastore) -> None:
        self.state = State(datastore)
        self.durable = datastore.store.durable

    def call(self, method: str, request: Message) -> Message:
        state, reply = self.state, METHODS[method].reply()
        try:
            HANDLERS[method](state, Reader(request, state.datastore.edition), request, reply)
        except Exception:
            if handle := getattr(reply, "transaction", None):  # the client will never learn it
                state.transactions.rollback(Reader(request, state.datastore.edition).home, handle)
            raise
        return reply

    def expire_transactions(self) -> None:
        self.state.transactions.expire()

    def reset(self) -> None:
        """Forget every entity and transaction. Calls under way finish on the old state."""
        if self.durable:
            raise PreconditionError(
                "/reset never erases a store on disk; start the server without --store"
            )
        self.state = State(open_datastore(None, self.state.datastore.edition))


class State:
    def __init__(self, datastore: Datastore) -> None:
        self.datastore = datastore
        self.transactions = Transactions(datastore)
        self.batcher = Batcher()

    def source(self, reader: Reader, request: Message, reply: Message) -> Datastore | Transaction:
        """Where a read is made. An eventually consistent one sees the latest state too."""
        options = request.read_options
        match options.WhichOneof("consistency_type"):
            case "transaction":
                return self.transactions.use(reader.home, options.transaction)
            case "new_transaction":
                reply.transaction = self.transactions.begin(reader.home, options.new_transaction)
                return self.transactions.use(reader.home, reply.transaction)
            case "read_time":
                raise UnimplementedError("read_time")
        return self.datastore


def lookup(state: State, reader: Reader, request: Message, reply: Message) -> None:
    if len(request.keys) > MAX_LOOKUP_KEYS:
        raise BadRequestError(f"a lookup has at most {MAX_LOOKUP_KEYS} keys")
    keys, mask = [reader.key(key) for key in request.keys], read_mask(request)
    room = MAX_REPLY_BYTES - request.ByteSize()  # every key comes back, found or not
    fill_lookup(reply, state.source(reader, request, reply), keys, mask, room)


def run_query(state: State, reader: Reader, request: Message, reply: Message) -> None:
    check_served(request)
    message = request.query
    if request.HasField("gql_query"):
        from entitygroups.server.api import gql  # its parser would slow every start

        message = gql.query_of(request.gql_query, reader.filled(request.partition_id))
        reply.query.CopyFrom(message)
    query, mask = read_query(reader, request.partition_id, message), read_mask(request)
    if mask is not None and message.projection:
        raise BadArgumentError("a projection query cannot have a property_mask")
    state.batcher.fill(reply.batch, state.source(reader, request, reply), query, mask)


def run_aggregation_query(state: State, reader: Reader, request: Message, reply: Message) -> None:
    check_served(request)
    message = request.aggregation_query
    if request.HasField("gql_query"):
        from entitygroups.server.api import gql

        message = gql.aggregation_query_of(request.gql_query, reader.filled(request.partition_id))
        reply.query.CopyFrom(message)
    aggregations = read_aggregations(message)
    query = read_query(reader, request.partition_id, message.nested_query)
    values = aggregate(query, list(aggregations.values()), state.source(reader, request, reply))
    result = reply.batch.aggregation_results.add()
    write_properties(result.aggregate_properties, dict(zip(aggregations, values, strict=True)))
    reply.batch.more_results = MoreResults.NO_MORE_RESULTS


def begin_transaction(state: State, reader: Reader, request: Message, reply: Message) -> None:
    reply.transaction = state.transactions.begin(reader.home, request.transaction_options)


def commit(state: State, reader: Reader, request: Message, reply: Message) -> None:
    selector = request.WhichOneof("transaction_selector")
    if (request.mode == Mode.NON_TRANSACTIONAL) != (selector is None):
        raise BadRequestError(
            "a commit either names a transaction or has the mode NON_TRANSACTIONAL"
        )
    requests = [read_mutation(reader, mutation) for mutation in request.mutations]
    if selector is None:
        commit_plainly(state.datastore, requests, reply)
    elif selector == "transaction":
        with state.transactions.committing(reader.home, request.transaction) as transaction:
            commit_transaction(transaction, requests, reply)
    elif request.single_use_transaction.HasField("read_only"):
        raise BadRequestError("a single_use_transaction cannot be read-only")
    else:
        transaction = Transaction(state.datastore)
        try:
            commit_transaction(transaction, requests, reply)
        finally:
            transaction.rollback()


def rollback(state: State, reader: Reader, request: Message, reply: Message) -> None:
    state.transactions.rollback(reader.home, request.transaction)


def allocate_ids(state: State, reader: Reader, request: Message, reply: Message) -> None:
    for key in state.datastore.allocate([reader.key(key) for key in request.keys]):
        write_key(reply.keys.add(), key)


def reserve_ids(state: State, reader: Reader, request: Message, reply: Message) -> None:
    state.datastore.reserve([reader.key(key) for key in request.keys])


HANDLERS: dict[str, Callable[[State, Reader, Message, Message], None]] = {
    "AllocateIds": allocate_ids,
    "BeginTransaction": begin_transaction,
    "Commit": commit,
    "Lookup": lookup,
    "ReserveIds": reserve_ids,
    "Rollback": rollback,
    "RunAggregationQuery": run_aggregation_query,
    "RunQuery": run_query,
}
