"""Query and aggregation messages, read into their descriptions in ``query``."""

from itertools import count

from entitygroups.core.errors import BadArgumentError, BadFilterError, BadQueryError
from entitygroups.core.keys import Key
from entitygroups.core.records import check_names
from entitygroups.core.values import Tagged
from entitygroups.query import KEY, And, Filter, Or, Order, Query
from entitygroups.query.aggregation import Aggregation
from entitygroups.server.api.messages import Combiner, Direction, Message, Operator
from entitygroups.server.api.statuses import UnimplementedError
from entitygroups.server.api.values import Reader

OPERATORS: dict[int, str] = {
    Operator.EQUAL: "=",
    Operator.LESS_THAN: "<",
    Operator.LESS_THAN_OR_EQUAL: "<=",
    Operator.GREATER_THAN: ">",
    Operator.GREATER_THAN_OR_EQUAL: ">=",
    Operator.NOT_EQUAL: "!=",
    Operator.IN: "in",
    Operator.NOT_IN: "not in",
}
MAX_AGGREGATIONS = 5


def check_served(request: Message) -> None:
    if request.HasField("explain_options"):
        raise UnimplementedError("query explain (explain_options)")
    if request.WhichOneof("query_type") is None:
        raise BadQueryError("the request holds no query")


def read_query(reader: Reader, partition: Message, message: Message) -> Query:
    if message.HasField("find_nearest"):
        raise UnimplementedError("vector search (find_nearest)")
    if len(message.kind) > 1:
        raise BadQueryError("a query has at most one kind", clause="query.kind")
    filters: list[Filter | And | Or] = []
    ancestor = None
    if message.HasField("filter"):
        node, ancestor = read_filter(reader, message.filter)
        filters = list(node.parts) if isinstance(node, And) else [node]
    projected = [name_of(item.property) for item in message.projection]
    return Query(
        reader.partition(partition),
        message.kind[0].name if message.kind else None,
        ancestor,
        filters,
        [Order(name_of(o.property), o.direction == Direction.DESCENDING) for o in message.order],
        keys_only=set(projected) == {KEY},
        projection=[name for name in projected if name != KEY],
        distinct_on=[name_of(reference) for reference in message.distinct_on],
        start=message.start_cursor or None,
        end=message.end_cursor or None,
        offset=message.offset,
        limit=message.limit.value if message.HasField("limit") else None,
    )


def name_of(reference: Message) -> str:
    name: str = reference.name
    if not name:
        raise BadQueryError("a query names a property with an empty name", clause="property.name")
    return name


def read_filter(reader: Reader, message: Message) -> tuple[Filter | And | Or, Key | None]:
    """Return a filter and, apart from it, its ancestor."""
    if message.HasField("property_filter"):
        return read_comparison(reader, message.property_filter)
    composite = message.composite_filter
    if composite.op not in (Combiner.AND, Combiner.OR) or not composite.filters:
        raise BadFilterError("a filter is a comparison, or an AND or OR of at least one filter")
    parts, ancestors = zip(*[read_filter(reader, f) for f in composite.filters], strict=True)
    if composite.op == Combiner.OR:
        if len(set(ancestors)) > 1:
            raise BadFilterError("every branch of an OR needs the same ancestor")
        return Or(parts), ancestors[0]
    ancestor, *others = [key for key in ancestors if key] or [None]
    if others:
        raise BadFilterError("a query has at most one ancestor", clause="query.ancestor")
    return And(parts), ancestor


def read_comparison(reader: Reader, message: Message) -> tuple[Filter | And, Key | None]:
    name, value = name_of(message.property), reader.value(message.value)
    if message.op == Operator.HAS_ANCESTOR:
        if name != KEY or type(value) is not Key:
            raise BadFilterError(f"HAS_ANCESTOR compares {KEY} with a key", clause="query.ancestor")
        return And(()), value
    if message.op not in OPERATORS:
        raise BadFilterError(f"the filter on {name} needs an operator")
    if type(value) is Tagged and not value.indexed:
        raise BadFilterError(f"the filter on {name} has a value that is excluded from indexes")
    return Filter(name, OPERATORS[message.op], value), None


def read_aggregations(message: Message) -> dict[str, Aggregation]:
    """Return each aggregation under its alias."""
    if not message.HasField("nested_query"):
        raise BadQueryError("an aggregation needs a nested_query")
    if not 1 <= len(message.aggregations) <= MAX_AGGREGATIONS:
        raise BadQueryError(f"a query has 1 to {MAX_AGGREGATIONS} aggregations")
    numbers = count(1)
    aliases = [item.alias or f"property_{next(numbers)}" for item in message.aggregations]
    check_names(*aliases)
    if len(set(aliases)) < len(aliases):
        raise BadArgumentError(f"the aliases of the aggregations must differ: {', '.join(aliases)}")
    return dict(zip(aliases, map(read_aggregation, message.aggregations), strict=True))


def read_aggregation(message: Message) -> Aggregation:
    function = message.WhichOneof("operator")
    if function is None:
        raise BadQueryError("an aggregation is a count, a sum or an avg")
    if function != "count":
        return Aggregation(function, name_of(getattr(message, function).property))
    up_to = message.count.up_to.value if message.count.HasField("up_to") else None
    return Aggregation("count", up_to=up_to)
