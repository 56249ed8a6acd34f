"""Each feature as work for a server. It is made with a connection, in case it needs a reply."""

import time
from collections.abc import Callable
from itertools import count
from typing import Any

import wire
from wire import PAGE, Call, Fields, Work, checked, page, request, title, where

BATCH = 500
TITLE, NUMBER, DATE = ({"name": name} for name in ("title", "n", "date"))
NEWEST_FIRST = [{"property": DATE, "direction": "DESCENDING"}]


def gql(text: str, *values: object) -> bytes:
    bindings = [{"value": wire.value(value)} for value in values]
    query = {"query_string": text, "allow_literals": True, "positional_bindings": bindings}
    return request("RunQuery", gql_query=query)


def bound_gql(call: Call) -> Work:
    body = gql(f"SELECT * FROM Story WHERE title = @1 LIMIT {PAGE}", title(0))
    return checked("RunQuery", [body], wire.is_full)


def new_gql(call: Call) -> Work:
    texts = (f"SELECT * FROM Story WHERE n > -{n} LIMIT {PAGE}" for n in count(time.time_ns()))
    return checked("RunQuery", map(gql, texts), wire.is_full)


def either(call: Call) -> Work:
    filters = [where("title", "EQUAL", title(0)), where("n", "EQUAL", 7)]
    return page(filter={"composite_filter": {"op": "OR", "filters": filters}})


def aggregation(*functions: Fields) -> Work:
    query = wire.stories(limit={"value": 1000})
    asked = {"nested_query": query, "aggregations": functions}
    body = request("RunAggregationQuery", aggregation_query=asked)
    return checked("RunAggregationQuery", [body], lambda reply: reply.batch.aggregation_results)


def deep_page(call: Call) -> Work:
    first_pages = request("RunQuery", query=wire.stories(order=NEWEST_FIRST, offset=BATCH))
    cursor = wire.ask(call, "RunQuery", first_pages).batch.end_cursor
    return page(order=NEWEST_FIRST, start_cursor=cursor)


def masked_increment(call: Call) -> Work:
    mutation = {
        "upsert": wire.entity(0, "Counter"),
        "property_mask": {"paths": ["title"]},
        "property_transforms": [{"property": "n", "increment": wire.value(1)}],
    }
    body = request("Commit", mode="NON_TRANSACTIONAL", mutations=[mutation])
    return checked("Commit", [body], lambda reply: reply.mutation_results[0].transform_results)


def past_lookup(call: Call) -> Work:
    """It finds an entity that has since been deleted."""
    key = wire.key(0, "Draft")
    call("Commit", wire.upsert([wire.entity(0, "Draft")]))
    seconds, microseconds = divmod(time.time_ns() // 1000, 10**6)
    call("Commit", request("Commit", mode="NON_TRANSACTIONAL", mutations=[{"delete": key}]))
    then = {"read_time": {"seconds": seconds, "nanos": microseconds * 1000}}
    return checked("Lookup", [request("Lookup", keys=[key], read_options=then)], is_found)


def is_found(reply: Any) -> bool:
    return bool(reply.found) and not reply.missing and not reply.deferred


def batch_lookup(call: Call) -> Work:
    return checked("Lookup", [request("Lookup", keys=map(wire.key, range(BATCH)))], is_found)


def batch_commit(call: Call) -> Work:
    writes = wire.changes(range(BATCH))
    return lambda call, _: call("Commit", next(writes))


def write_and_query(call: Call) -> Work:
    write, query = wire.transactions(BATCH), page(order=NEWEST_FIRST)
    return lambda call, at: (write(call, at), query(call, at))


FEATURES: dict[str, Callable[[Call], Work]] = {
    "put of 500": batch_commit,
    "get of 500": batch_lookup,
    "GQL, bound values": bound_gql,
    "GQL, new text": new_gql,
    "projection": lambda _: page(projection=[{"property": TITLE}, {"property": NUMBER}]),
    "distinct": lambda _: page(projection=[{"property": TITLE}], distinct_on=[TITLE]),
    "IN filter": lambda _: page(filter=where("title", "IN", [title(0), title(1), title(2)])),
    "!= filter": lambda _: page(filter=where("title", "NOT_EQUAL", title(0))),
    "OR filter": either,
    "deep page": deep_page,
    "count of 1,000": lambda _: aggregation({"count": {}}),
    "sum of 1,000": lambda _: aggregation({"sum": {"property": NUMBER}}),
    "increment with a mask": masked_increment,
    "get at a past time": past_lookup,
    "transaction with locks": lambda _: wire.transactions(BATCH),
    "write and query, with lag": write_and_query,
    "query with an index file": lambda _: page(
        filter=where("title", "EQUAL", title(0)), order=NEWEST_FIRST
    ),
}
