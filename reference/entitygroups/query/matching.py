"""The order of values, and which entities a query matches.

A lock asks whether an entity matches. A store also asks by which of its values it is sorted, and
gives as their ranks the bytes that its indexes hold, which sort alike.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from math import isnan
from operator import ge, gt, le, lt, ne
from typing import Any, TypeVar

from entitygroups.contents.indexing import indexed_values
from entitygroups.contents.values import microseconds, untagged
from entitygroups.core.keys import Key
from entitygroups.core.values import Embedded, Entity, Point, Value
from entitygroups.query.description import KEY, Filter, Order, Query
from entitygroups.query.planning import Plan

Rank = tuple[int, Any]
"""A value as it sorts: by its class, and then within it. Values with the same rank are equal."""

AnyRank = TypeVar("AnyRank", Rank, bytes)

NULL, INTEGER, BOOLEAN, STRING, FLOAT, NOT_A_NUMBER, POINT, USER, KEY_VALUE = range(9)
COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "!=": ne}


def rank(value: Value) -> Rank:
    """A timestamp ranks as its microseconds, text as UTF-8 (value.order, value.equal-types)."""
    match untagged(value):
        case bool() as flag:
            return BOOLEAN, flag
        case int() as number:
            return INTEGER, number
        case datetime() as moment:
            return INTEGER, microseconds(moment)
        case str() as text:
            return STRING, text.encode()
        case bytes() as data:
            return STRING, data
        case float() as real:
            return (NOT_A_NUMBER, 0) if isnan(real) else (FLOAT, real)
        case Point() as point:
            return POINT, point
        case Embedded(_, user):
            parts = (untagged(user.get(name, "")) for name in ("email", "auth_domain"))
            return USER, tuple(map(str, parts))
        case Key() as key:
            return KEY_VALUE, key
    return NULL, 0


def matches(plan: Plan, entity: Entity) -> bool:
    """An entity must meet one branch (query.filter)."""
    if not is_in_scope(plan.query, entity.key):
        return False
    held = {KEY: {rank(entity.key)}}
    for outer_name, outer_value in entity.properties.items():
        for name, value in indexed_values(outer_name, outer_value):
            held.setdefault(name, set()).add(rank(value))
    for branch in plan.branches:
        filters = [item._replace(value=rank(item.value)) for item in branch]
        if sort_values(filters, plan.orders, held):
            return True
    return False


def is_in_scope(query: Query, key: Key) -> bool:
    """The ancestor itself is in scope too (query.kind, query.kindless, query.ancestor)."""
    if key.partition != query.partition or query.kind not in (None, key.kind):
        return False
    if query.ancestor is None:
        return True
    return key.path[: len(query.ancestor.path)] == query.ancestor.path


def sort_values(
    filters: Sequence[Filter], orders: Sequence[Order], held: Mapping[str, Collection[AnyRank]]
) -> list[Collection[AnyRank]] | None:
    """For each sort, the values that may place an entity, or None if it does not match.

    All values are given as ranks. The entity must have every sorted property (query.sort). In a
    list, any element may meet an equality, and one meets all the rest (query.lists).
    """
    equal: dict[str, list[AnyRank]] = {}
    in_range: dict[str, list[AnyRank]] = {}
    for name, operator, operand in filters:
        values = held.get(name, ())
        if operator == "=":
            if operand not in values:
                return None
            equal.setdefault(name, []).append(operand)
        else:
            compare, candidates = COMPARISONS[operator], in_range.get(name, values)
            in_range[name] = [value for value in candidates if compare(value, operand)]
            if not in_range[name]:
                return None
    usable = {**held, **equal, **in_range}
    by_sort = [usable.get(order.name, ()) for order in orders]
    return by_sort if all(by_sort) else None
