"""The eight methods of the API. Each reads a request and fills in its reply."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from entitygroups.core.datastore import Datastore, Reader
from entitygroups.core.errors import BadArgumentError, BadQueryError, BadRequestError
from entitygroups.core.reads import check_get_size
from entitygroups.query.aggregation import aggregate
from entitygroups.query.planning import with_ancestor_apart
from entitygroups.query.projection import check_maskable
from entitygroups.server.api.batches import Batcher, Source
from entitygroups.server.api.commits import read_mutation, write_commit
from entitygroups.server.api.messages import (
    MAX_REPLY_BYTES,
    Consistency,
    Message,
    Mode,
    MoreResults,
)
from entitygroups.server.api.queries import query_in, read_aggregation, read_query
from entitygroups.server.api.transactions import Transactions
from entitygroups.server.api.values import (
    Decoder,
    read_mask,
    read_past_time,
    write_key,
    write_properties,
    write_time,
)
from entitygroups.stores.cancellation import check_cancelled

TRANSACTIONAL_MODES = (Mode.TRANSACTIONAL, Mode.MODE_UNSPECIFIED)


class Context(NamedTuple):
    """What one call works with. One that is repeated after a wait keeps its age, ``started``."""

    datastore: Datastore
    transactions: Transactions
    batcher: Batcher
    decoder: Decoder
    started: int | None


def lookup(context: Context, request: Message, reply: Message) -> None:
    """Refuse too many keys (entity.read-limit), and defer those that do not fit the reply."""
    check_get_size(len(request.keys))
    keys, mask = [context.decoder.key(key) for key in request.keys], read_mask(request)
    room = MAX_REPLY_BYTES - request.ByteSize()  # every key comes back, found or not
    with source_of(context, request.read_options, reply) as source:
        context.batcher.fill_lookup(reply, source, keys, mask, room)


def run_query(context: Context, request: Message, reply: Message) -> None:
    """Only a query that cannot lag says which moment it saw (reply.snapshot-version)."""
    message, mask = query_in(context.decoder, request, reply), read_mask(request)
    query = read_query(context.decoder, request.partition_id, message)
    if mask is not None:
        check_maskable(query)
    with source_of(context, request.read_options, reply) as source:
        context.batcher.fill_query(reply.batch, source, query, mask)
        ancestor = with_ancestor_apart(query).ancestor
        if not (isinstance(source, Reader) and source.may_lag(ancestor)):
            reply.batch.snapshot_version = read_time = source.read_time
            write_time(reply.batch.read_time, read_time)


def run_aggregation_query(context: Context, request: Message, reply: Message) -> None:
    """The whole answer is one result (reply.aggregation)."""
    message = query_in(context.decoder, request, reply)
    if not message.HasField("nested_query"):
        raise BadQueryError("an aggregation needs a nested_query")
    aggregations = [read_aggregation(item) for item in message.aggregations]
    query = read_query(context.decoder, request.partition_id, message.nested_query)
    with source_of(context, request.read_options, reply) as source:
        values = aggregate(query, aggregations, source)
        write_time(reply.batch.read_time, source.read_time)
    write_properties(reply.batch.aggregation_results.add().aggregate_properties, values)
    reply.batch.more_results = MoreResults.NO_MORE_RESULTS


def begin_transaction(context: Context, request: Message, reply: Message) -> None:
    """The reply holds the handle that later calls name (reply.transaction)."""
    reply.transaction = context.transactions.begin(
        context.decoder.home, request.transaction_options
    )


def commit(context: Context, request: Message, reply: Message) -> None:
    """Only a transaction's commit has a commit time (reply.times)."""
    selector = request.WhichOneof("transaction_selector")
    modes = [Mode.NON_TRANSACTIONAL] if selector is None else TRANSACTIONAL_MODES
    if request.mode not in modes:
        raise BadRequestError(
            "a commit either names a transaction or has the mode NON_TRANSACTIONAL"
        )
    mutations = [read_mutation(context.decoder, mutation) for mutation in request.mutations]
    if selector is None:
        committed = context.datastore.write(mutations, context.started)
    elif selector == "transaction":
        committed = context.transactions.commit(
            context.decoder.home, request.transaction, mutations
        )
    else:
        options = request.single_use_transaction
        committed = context.transactions.commit_once(options, mutations, context.started)
    write_commit(reply, mutations, committed)
    if selector is not None:
        write_time(reply.commit_time, committed.time)


def rollback(context: Context, request: Message, reply: Message) -> None:
    context.transactions.rollback(context.decoder.home, request.transaction)


def allocate_ids(context: Context, request: Message, reply: Message) -> None:
    for key in context.datastore.allocate([context.decoder.key(key) for key in request.keys]):
        write_key(reply.keys.add(), key)


def reserve_ids(context: Context, request: Message, reply: Message) -> None:
    """Keep the IDs from being assigned (request.reserve)."""
    context.datastore.reserve([context.decoder.key(key) for key in request.keys])


@contextmanager
def source_of(context: Context, options: Message, reply: Message) -> Iterator[Source]:
    """One moment, or a transaction, which the read may begin (request.begin-by-read)."""
    transactions, home = context.transactions, context.decoder.home
    if options.HasField("transaction"):
        yield transactions.use(home, options.transaction)
    elif options.HasField("new_transaction"):
        reply.transaction = transactions.begin(home, options.new_transaction, context.started)
        try:
            yield transactions.use(home, reply.transaction)
            check_cancelled()
        except Exception:
            transactions.abandon(reply.transaction)  # the client will never learn of it
            raise
    else:
        with closing(reader_for(context.datastore, options)) as reader:
            yield reader


def reader_for(datastore: Datastore, options: Message) -> Reader:
    if options.HasField("read_time"):
        return Reader(datastore, read_past_time(options.read_time, datastore.edition))
    consistency = options.read_consistency
    known = consistency in (Consistency.STRONG, Consistency.EVENTUAL)
    if options.HasField("read_consistency") and not known:
        raise BadArgumentError("a read_consistency is STRONG or EVENTUAL")
    return Reader(datastore, eventual=consistency == Consistency.EVENTUAL)
