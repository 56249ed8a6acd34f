"""The reference's answers to gets, queries and aggregations."""

from collections.abc import Sequence

from entitygroups.core.datastore import Reader
from entitygroups.core.reads import check_get_size
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import frozen
from entitygroups.edits.masks import Mask, masked, parse_mask
from entitygroups.query import Query, run
from entitygroups.query.aggregation import Aggregation, aggregate
from entitygroups.query.projection import as_in_index, check_maskable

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
    check_get_size(len(request["keys"]))
    found = source.get([read_key(key, app) for key in request["keys"]])
    mask = _mask(request)
    reply: Message = {
        "ok": [entity and write_properties(masked(entity.properties, mask)) for entity in found]
    }
    if request.get("details"):
        reply["results"] = [write_details(entity, source.read_time) for entity in found]
    return reply


def _page(query: Query, request: Message, source: Source) -> Message:
    if "mask" in request:
        check_maskable(query)
    mask, page = _mask(request), run(query, source)
    entities = []
    for entity in page.entities:
        properties = masked(entity.properties, mask)
        if query.projection:
            properties = frozen({name: as_in_index(value) for name, value in properties.items()})
        entities.append({"key": write_key(entity.key), "value": write_properties(properties)})
    ok = {"entities": entities, "cursor": write_cursor(page.cursor()), "more": bool(page.more)}
    if not request.get("details"):
        return {"ok": ok}
    results = [
        write_details(entity, source.read_time) | {"cursor": write_cursor(page.cursor(count))}
        for count, entity in enumerate(page.entities, 1)
    ]
    skipped = {"skipped": page.skipped, "skipped_cursor": write_cursor(page.cursor(0))}
    return {"ok": ok | skipped, "results": results}


def _totals(query: Query, aggregations: Sequence[Aggregation], source: Source) -> Message:
    return {"ok": write_properties(aggregate(query, aggregations, source))}


def _mask(request: Message) -> Mask | None:
    return parse_mask(request["mask"]) if "mask" in request else None
