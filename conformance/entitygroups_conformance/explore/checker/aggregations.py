"""What a count, a sum or an average must be (aggregate.count, aggregate.sum, aggregate.avg)."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import Any

from ...cases.query import Query
from ...cases.query_reader import METADATA_KINDS
from ..program import Aggregation, Properties
from .indexing import indexed
from .matches import Row
from .query_rules import ServedQuery
from .rules import Rules, Undefined

EXACT = 2**40  # quarters up to this size add up without rounding, in any order


def check_aggregations(aggregations: Sequence[Aggregation], query: Query, rules: Rules) -> None:
    """Refuse too many aggregations, a repeated alias or a negative bound."""
    if not aggregations:
        return
    if query.project or query.distinct_on or query.kind in (None, *METADATA_KINDS):
        raise Undefined
    if query.keys_only and any(aggregation.property for aggregation in aggregations):
        raise Undefined
    for aggregation in aggregations:
        rules.need(f"aggregate.{aggregation.op}")
        rules.forbid("aggregate.count", (aggregation.up_to or 0) < 0)
    aliases = [aggregation.alias for aggregation in aggregations if aggregation.alias]
    rules.forbid("aggregate.limits", len(aggregations) > 5 or len(set(aliases)) < len(aliases))


def aggregate(
    aggregations: Sequence[Aggregation], rows: list[Row], page: list[Row], served: ServedQuery
) -> Properties:
    """The totals over ``page``, which is the part of ``rows`` that the offset and limit leave."""
    query = served.query
    names = {aggregation.property for aggregation in aggregations if aggregation.property}
    if names and (len(page) < len(rows) or query.start or query.end):
        raise Undefined  # the summed property joins the index, and so the order
    covered = [row for row in page if all(_value_of(name, row) for name in names)]
    served.rules.note("aggregate.query", len(covered) < len(page) or query != Query(query.kind))
    if names & {*served.equal, *served.unequal} or _repeats_entities(rows, served):
        raise Undefined
    default_aliases = (f"property_{number}" for number in count(1))
    totals: Properties = {}
    for aggregation in aggregations:
        alias = aggregation.alias or next(default_aliases)
        if aggregation.property is None:
            bound = len(covered) if aggregation.up_to is None else aggregation.up_to
            totals[alias] = min(len(covered), bound)
        else:
            values = [_value_of(aggregation.property, row)[0] for row in covered]
            totals[alias] = _total(aggregation.op, values)
    return totals


def _value_of(name: str, row: Row) -> list[Any]:
    held = indexed(row.key, row.value, name)
    if len(held) > 1 or isinstance(row.value.get(name), list):
        raise Undefined
    if any(isinstance(value, datetime | dict) for value in held):
        raise Undefined
    return held


def _repeats_entities(rows: list[Row], served: ServedQuery) -> bool:
    """Whether the index may hold an entity more than once, which an aggregation does not mend."""
    return any(len(indexed(row.key, row.value, name)) > 1 for row in rows for name in served.names)


def _total(op: str, values: list[Any]) -> Any:
    numbers = [value for value in values if type(value) in (int, float)]
    if op == "avg" and not numbers:
        return None
    only_integers = all(type(number) is int for number in numbers)
    if op == "sum" and only_integers and sum(map(abs, numbers)) < 2**63:
        return sum(numbers)
    finite = [number for number in numbers if math.isfinite(number)]
    if not all(abs(number) < EXACT and number * 4 % 1 == 0 for number in finite):
        raise Undefined
    total = float(sum(numbers))
    if total == 0 and not only_integers:
        raise Undefined  # the sign of a zero
    return total if op == "sum" else total / len(numbers)
