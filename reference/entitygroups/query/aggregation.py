"""The count of a query's results, and the sum and the average of a property over them.

As on Google's servers, sums and averages read an index. The query becomes a projection of their
properties, which leaves out an entity that lacks one, and has a result for each element of a list.
"""

import sys
from collections.abc import Sequence
from typing import Literal, NamedTuple

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadArgumentError, BadQueryError
from entitygroups.core.sortable import SIGN
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Value, untagged
from entitygroups.query.description import KEY, Query
from entitygroups.query.results import Page, run

Number = int | float


class Aggregation(NamedTuple):
    """A sum or an average names a property. A count may stop at ``up_to``."""

    function: Literal["count", "sum", "avg"]
    name: str = ""
    up_to: int | None = None


def aggregate(
    query: Query, aggregations: Sequence[Aggregation], source: Datastore | Transaction
) -> list[Number | None]:
    """Return the value of each aggregation, all from the same moment."""
    bounds = [sys.maxsize if item.up_to is None else item.up_to for item in aggregations]
    if min([*bounds, query.offset, query.limit or 0]) < 0:
        raise BadArgumentError("a limit, an offset or the bound of a count must not be negative")
    names = {item.name for item in aggregations if item.function != "count"}
    if not names:
        total, _ = count(query, source, max(bounds, default=0))
        return [min(total, bound) for bound in bounds]
    if KEY in names or query.keys_only:
        raise BadQueryError("keys have no sum and no average")
    projection = sorted(names.union(query.projection))
    entities = run(query._replace(projection=projection, aggregated=True), source).entities
    return [
        min(len(entities), bound)
        if function == "count"
        else combine(function, [entity.properties[name] for entity in entities])
        for (function, name, _), bound in zip(aggregations, bounds, strict=True)
    ]


def count(query: Query, source: Datastore | Transaction, bound: int) -> tuple[int, Page]:
    """Skip the results in place of fetching them, which keeps none in memory."""
    wanted = bound if query.limit is None else min(bound, query.limit)
    offset = min(query.offset + wanted, sys.maxsize)
    page = run(query._replace(offset=offset, limit=0), source)
    return max(page.skipped - query.offset, 0), page


def combine(function: str, values: list[Value]) -> Number | None:
    """Only numbers count. A sum of integers stays an integer while it fits in 64 bits."""
    numbers = [number for number in map(untagged, values) if type(number) in (int, float)]
    total: Number = sum(numbers)
    if function == "avg":
        return total / len(numbers) if numbers else None
    return total if -SIGN <= total < SIGN else float(total)
