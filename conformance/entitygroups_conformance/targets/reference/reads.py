"""The reference's answers to gets, queries and aggregations."""

from collections.abc import Sequence
from datetime import datetime

from entitygroups.core.datastore import Reader
from entitygroups.core.errors import BadQueryError
from entitygroups.core.masks import overlay, parse_mask
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import (
    PROJECTED_MEANING,
    Properties,
    Tagged,
    Value,
    frozen,
    microseconds,
    untagged,
)
from entitygroups.query import Query, run
from entitygroups.query.aggregation import Aggregation, aggregate

from ..protocol import Message
from .gql import read_gql
from .translation import (
    read_aggregation,
    read_key,
    read_query,
    write_cursor,
    write_details,
    write_key,
    write_properties,
    write_time,
)

READS = ("get", "query", "aggregate", "gql")
MOST_KEYS = 1000
Source = Reader | Transaction


def answer_read(request: Message, source: Source, app: str) -> Message:
    """The reply to one of READS."""
    if request["op"] == "get":
        reply = _get(request, source, app)
    elif request["op"] == "query":
        reply = _page(read_query(request["query"], app), request, source)
    elif request["op"] == "aggregate":
        aggregations = [read_aggregation(each) for each in request["aggregations"]]
        reply = _totals(read_query(request["query"], app), aggregations, source)
    else:
        query, aggregations = read_gql(request, app)
        is_plain = not aggregations
        reply = _page(query, request, source) if is_plain else _totals(query, aggregations, source)
    if request.get("details"):
        reply["time"] = write_time(source.read_time)
    return reply


def _get(request: Message, source: Source, app: str) -> Message:
    if len(request["keys"]) > MOST_KEYS and source.edition.namespaces:
        raise BadQueryError(f"a get has at most {MOST_KEYS} keys", clause="entity.read-limit")
    found = source.get([read_key(key, app) for key in request["keys"]])
    mask = _Mask(request)
    reply: Message = {"ok": [entity and mask.write(entity.properties) for entity in found]}
    if request.get("details"):
        reply["results"] = [write_details(entity, source.read_time) for entity in found]
    return reply


def _page(query: Query, request: Message, source: Source) -> Message:
    if "mask" in request and query.projection:
        raise BadQueryError("a projection query cannot have a mask", clause="mask.read")
    mask, page = _Mask(request), run(query, source)
    entities = []
    for entity in page.entities:
        properties = entity.properties
        if query.projection:
            properties = frozen({name: _projected(value) for name, value in properties.items()})
        entities.append({"key": write_key(entity.key), "value": mask.write(properties)})
    ok = {"entities": entities, "cursor": write_cursor(page.cursor()), "more": bool(page.more)}
    if not request.get("details"):
        return {"ok": ok}
    results = [
        write_details(entity, source.read_time) | {"cursor": write_cursor(page.cursor(count))}
        for count, entity in enumerate(page.entities, 1)
    ]
    skipped = {"skipped": page.skipped, "skipped_cursor": write_cursor(page.cursor(0))}
    return {"ok": ok | skipped, "results": results}


def _projected(value: Value) -> Value:
    """An index holds a timestamp as its microseconds."""
    if isinstance(untagged(value), datetime):
        return Tagged(microseconds(untagged(value)), PROJECTED_MEANING)
    return value


def _totals(query: Query, aggregations: Sequence[Aggregation], source: Source) -> Message:
    return {"ok": write_properties(aggregate(query, aggregations, source))}


class _Mask:
    """A request's mask, which is refused if malformed although nothing is found."""

    def __init__(self, request: Message) -> None:
        self._paths = parse_mask(request["mask"]) if "mask" in request else None

    def write(self, properties: Properties) -> Message:
        if self._paths is not None:
            properties = overlay(frozen({}), properties, self._paths)
        return write_properties(properties)
