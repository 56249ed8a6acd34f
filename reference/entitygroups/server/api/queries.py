"""Query and aggregation messages, read into their descriptions in ``query``."""

from entitygroups.core.errors import BadFilterError, BadQueryError
from entitygroups.query import KEY, And, Filter, Or, Order, Query
from entitygroups.query.aggregation import Aggregation
from entitygroups.server.api.messages import METHODS, Combiner, Direction, Message, Operator
from entitygroups.server.api.statuses import UnimplementedError
from entitygroups.server.api.values import Decoder

OPERATORS: dict[int, str] = {
    Operator.EQUAL: "=",
    Operator.LESS_THAN: "<",
    Operator.LESS_THAN_OR_EQUAL: "<=",
    Operator.GREATER_THAN: ">",
    Operator.GREATER_THAN_OR_EQUAL: ">=",
    Operator.NOT_EQUAL: "!=",
    Operator.IN: "in",
    Operator.NOT_IN: "not in",
    Operator.HAS_ANCESTOR: "has ancestor",
}
DIRECTIONS = frozenset(Direction)


def query_in(decoder: Decoder, request: Message, reply: Message) -> Message:
    """The request's query or aggregation. The reply to GQL holds its parsed form (reply.gql)."""
    if request.HasField("explain_options"):
        raise UnimplementedError("query explain (explain_options)")
    field = request.WhichOneof("query_type")
    if field is None:
        raise BadQueryError("the request holds no query")
    if field != "gql_query":
        return getattr(request, field)
    from entitygroups.server.api import gql  # its parser would slow every start

    is_aggregation = isinstance(request, METHODS["RunAggregationQuery"].request)
    parse = gql.aggregation_query_of if is_aggregation else gql.query_of
    reply.query.CopyFrom(parse(request.gql_query, decoder.filled(request.partition_id)))
    return reply.query


def read_query(decoder: Decoder, partition: Message, message: Message) -> Query:
    if message.HasField("find_nearest"):
        raise UnimplementedError("vector search (find_nearest)")
    if len(message.kind) > 1:
        raise BadQueryError("a query has at most one kind", clause="query.kind")
    projected = [item.property.name for item in message.projection]
    return Query(
        decoder.partition(partition),
        message.kind[0].name if message.kind else None,
        filters=[read_filter(decoder, message.filter)] if message.HasField("filter") else [],
        orders=[read_order(order) for order in message.order],
        keys_only=set(projected) == {KEY},
        projection=[name for name in projected if name != KEY],
        distinct_on=[reference.name for reference in message.distinct_on],
        start=message.start_cursor or None,
        end=message.end_cursor or None,
        offset=message.offset,
        limit=message.limit.value if message.HasField("limit") else None,
    )


def read_order(message: Message) -> Order:
    if message.direction not in DIRECTIONS:
        raise BadQueryError("the direction of a sort is ASCENDING or DESCENDING")
    return Order(message.property.name, message.direction == Direction.DESCENDING)


def read_filter(decoder: Decoder, message: Message) -> Filter | And | Or:
    if message.HasField("property_filter"):
        return read_comparison(decoder, message.property_filter)
    composite = message.composite_filter
    if composite.op not in (Combiner.AND, Combiner.OR) or not composite.filters:
        raise BadFilterError("a filter is a comparison, or an AND or OR of at least one filter")
    parts = [read_filter(decoder, part) for part in composite.filters]
    return Or(parts) if composite.op == Combiner.OR else And(parts)


def read_comparison(decoder: Decoder, message: Message) -> Filter:
    name = message.property.name
    if message.op not in OPERATORS:
        raise BadFilterError(f"the filter on {name} needs an operator")
    return Filter(name, OPERATORS[message.op], decoder.value(message.value))


def read_aggregation(message: Message) -> Aggregation:
    function = message.WhichOneof("operator")
    if function is None:
        raise BadQueryError("an aggregation is a count, a sum or an avg")
    if function != "count":
        return Aggregation(function, getattr(message, function).property.name, alias=message.alias)
    up_to = message.count.up_to.value if message.count.HasField("up_to") else None
    return Aggregation("count", up_to=up_to, alias=message.alias)
