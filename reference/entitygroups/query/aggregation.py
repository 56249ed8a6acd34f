"""The count of a query's results, and the sum and the average of a property over them.

As on Google's servers, an aggregation reads index entries. So it leaves out an entity that lacks a
summed property, and meets a list once for each element that is summed or meets an inequality.
"""

import sys
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from entitygroups.contents.sizes import measure_name
from entitygroups.contents.values import microseconds, untagged
from entitygroups.core.errors import BadArgumentError, BadQueryError
from entitygroups.core.keys import MAX_INTEGER, MIN_INTEGER
from entitygroups.core.values import Value
from entitygroups.query.description import KEY, SCATTER, Query
from entitygroups.query.filters import comparisons, with_inequality
from entitygroups.query.planning import Plan, plan_query
from entitygroups.query.running import Page, Source, checked_plan, run_plan

Number = int | float

MAX_AGGREGATIONS = 5


class Aggregation(NamedTuple):
    """A sum or an average names a property. A count may stop at ``up_to``."""

    function: Literal["count", "sum", "avg"]
    name: str = ""
    up_to: int | None = None
    alias: str = ""

    @property
    def bound(self) -> int:
        return sys.maxsize if self.up_to is None else self.up_to


def aggregate(
    query: Query, aggregations: Sequence[Aggregation], source: Source
) -> dict[str, Number | None]:
    """Return each aggregation's value under its alias, all from one moment (aggregate.query)."""
    by_alias = with_aliases(aggregations)
    summed = {item.name for item in aggregations if item.function != "count"}
    if KEY in summed or SCATTER in summed or (summed and query.keys_only):
        raise BadQueryError("only a property has a sum or an average", clause="aggregate.limits")
    checked_plan(query, source, summed)
    unequal = set(with_inequality(comparisons(query.filters))) - {KEY}
    plan = plan_query(query, source.edition, also_projected=summed | unequal)

    if not summed:
        total, _ = count_results(plan, source, max(item.bound for item in aggregations))
        return {alias: min(total, item.bound) for alias, item in by_alias.items()}
    entities = run_plan(plan, source).entities
    results: dict[str, Number | None] = {}
    for alias, item in by_alias.items():
        if item.function == "count":
            results[alias] = min(len(entities), item.bound)
        else:
            values = [entity.properties[item.name] for entity in entities]
            results[alias] = combine(item.function, values)
    return results


def with_aliases(aggregations: Sequence[Aggregation]) -> dict[str, Aggregation]:
    """Name those without an alias, and refuse what is past a limit (aggregate.limits)."""
    if not 1 <= len(aggregations) <= MAX_AGGREGATIONS:
        raise BadQueryError(
            f"a query has 1 to {MAX_AGGREGATIONS} aggregations", clause="aggregate.limits"
        )
    by_alias = {}
    unnamed = 0
    for item in aggregations:
        alias = item.alias
        if not alias:
            unnamed += 1
            alias = f"property_{unnamed}"
        measure_name(alias)
        if alias in by_alias:
            raise BadArgumentError(
                f"two aggregations have the alias {alias}", clause="aggregate.limits"
            )
        if item.bound < 0:
            raise BadArgumentError(
                "the bound of a count must not be negative", clause="aggregate.limits"
            )
        by_alias[alias] = item
    return by_alias


def count(query: Query, source: Source, bound: int) -> tuple[int, Page]:
    """The number of results that running the query would give, and the empty page after them."""
    return count_results(checked_plan(query, source), source, bound)


def count_results(plan: Plan, source: Source, bound: int) -> tuple[int, Page]:
    """Skip the results in place of fetching them, which keeps none in memory (aggregate.count)."""
    query = plan.query
    wanted = bound if query.limit is None else min(bound, query.limit)
    skipping = query._replace(offset=min(query.offset + wanted, sys.maxsize), limit=0)
    page = run_plan(plan._replace(query=skipping), source)
    return max(page.skipped - query.offset, 0), page


def combine(function: str, values: Sequence[Value]) -> Number | None:
    """Only numbers count, and timestamps as their microseconds (aggregate.sum, aggregate.avg).

    A sum of integers stays an integer while it fits in 64 bits.
    """
    numbers: list[Number] = []
    for value in map(untagged, values):
        if isinstance(value, datetime):
            numbers.append(microseconds(value))
        elif type(value) in (int, float):
            numbers.append(value)
    total = sum(numbers)
    if function == "avg":
        return total / len(numbers) if numbers else None
    return total if MIN_INTEGER <= total <= MAX_INTEGER else float(total)
