"""The entities that a query matches, found by looking at every one."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from typing import Any

from ...cases.query import Filter
from ...cases.values import Key, Unindexed
from ..program import IDENTIFIER_NAMES, Properties, descends, partition_of
from .indexing import check_comparable, indexed, microseconds, rank
from .query_rules import ServedQuery
from .rules import Undefined
from .validity import is_plain

State = dict[Key, Properties]
Values = dict[str, list[Any]]  # the indexed values of the properties that a query names

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
    "not-in": lambda value, excluded: value not in excluded,
}
PROJECTED_TYPES = {int, str, bool, float, datetime, type(None), Key}


@dataclass(frozen=True)
class Row:
    """One result, with the values that it may be sorted by."""

    key: Key
    value: Properties
    sortable: Values


def matching_rows(served: ServedQuery, state: State, paged: bool) -> list[Row]:
    """The results in no order. ``paged`` says that the query takes or gives a cursor."""
    scope = {
        key: {name: indexed(key, properties, name) for name in served.names}
        for key, properties in state.items()
        if _in_scope(key, served)
    }
    if any(state[key].get(name) == [] for key in scope for name in served.names):
        raise Undefined  # disputed: whether an empty list is indexed as null
    for name in served.names:
        _check_values(name, [values[name] for values in scope.values()], served, paged)
        types = {type(state[key].get(name.partition(".")[0])) for key in scope}
        served.rules.note("query.lists", list in types)
        unindexed = "embedded.unindexed" if "." in name else "value.unindexed"
        served.rules.note(unindexed, Unindexed in types)
    return [row for key, values in scope.items() for row in _rows(key, state[key], values, served)]


def _in_scope(key: Key, served: ServedQuery) -> bool:
    query = served.query
    return (
        key.partition == partition_of(query)
        and query.kind in (None, key.path[-2])
        and (query.ancestor is None or descends(key, query.ancestor))
    )


def _check_values(name: str, held: list[list[Any]], served: ServedQuery, paged: bool) -> None:
    rules, query = served.rules, served.query
    values = [value for one in held for value in one] + served.operands(name)
    types = set(map(type, values))
    check_comparable(values, rules)
    rules.note("key.not-property", name in IDENTIFIER_NAMES)
    if len(set(map(rank, values))) > 1 and not all(map(is_plain, values)):
        rules.note("key.order" if types == {Key} else "value.order")
    if name in query.project:
        if not types <= PROJECTED_TYPES:
            raise Undefined  # a projection gives other types as the index holds them
        if datetime in types:
            rules.need("query.projection-time")
    if any(len(one) > 1 for one in held) and name in {*served.unequal, *served.sorted}:
        whole_entities = query.distinct_on and name not in query.project
        if paged or whole_entities or name in served.equal or len(served.branches) > 1:
            raise Undefined


def _rows(key: Key, properties: Properties, values: Values, served: ServedQuery) -> list[Row]:
    projected = served.query.project
    found: dict[str, Row] = {}
    for branch in served.branches:
        left = _left_by(branch, values)
        if left is None or not all(left[name] for name in served.sorted):
            continue
        if not all(left[name] for name in served.unequal):
            raise Undefined  # it lacks a property that only another branch filters on
        for chosen in product(*(map(_as_projected, left[name]) for name in projected)):
            picked = dict(zip(projected, chosen, strict=True))
            sortable = left | {name: [value] for name, value in picked.items()}
            found[repr(chosen)] = Row(key, picked or properties, sortable)
    return list(found.values())


def _as_projected(value: Any) -> Any:
    return microseconds(value) if isinstance(value, datetime) else value


def _left_by(branch: list[Filter], values: Values) -> Values | None:
    """The values that are left after a branch's inequalities, or None if it does not match."""
    left = dict(values)
    for one in branch:
        name = one.property
        wanted: Any = list(map(rank, one.value)) if one.op == "not-in" else rank(one.value)
        if compare := COMPARISONS.get(one.op):
            left[name] = [value for value in left[name] if compare(rank(value), wanted)]
        if not left[name] or (one.op == "=" and wanted not in map(rank, values[name])):
            return None
    return left
