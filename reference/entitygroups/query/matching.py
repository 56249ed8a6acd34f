"""The order of values, and which entities a query matches.

These are the rules in plain form. Locks use them, and a store's indexes must agree with them.
"""

from collections.abc import Sequence
from datetime import datetime
from math import isnan
from operator import ge, gt, le, lt, ne
from typing import Any

from entitygroups.contents.indexing import indexed_values
from entitygroups.core.keys import Key
from entitygroups.core.values import Embedded, Entity, Point, Value, microseconds, untagged
from entitygroups.query.description import KEY, Filter, Query
from entitygroups.query.planning import Plan

Rank = tuple[int, Any]
"""A value as it sorts: by its class, and then within it. Values with the same rank are equal."""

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
    """An entity must meet one branch, and have every sorted property (query.filter, query.sort)."""
    if not is_in_scope(plan.query, entity.key):
        return False
    ranks = {KEY: {rank(entity.key)}}
    for outer_name, held in entity.properties.items():
        for name, value in indexed_values(outer_name, held):
            ranks.setdefault(name, set()).add(rank(value))
    if any(order.name not in ranks for order in plan.orders):
        return False
    return any(meets_branch(branch, ranks) for branch in plan.branches)


def is_in_scope(query: Query, key: Key) -> bool:
    """The ancestor itself is in scope too (query.kind, query.kindless, query.ancestor)."""
    if key.partition != query.partition or query.kind not in (None, key.kind):
        return False
    if query.ancestor is None:
        return True
    return key.path[: len(query.ancestor.path)] == query.ancestor.path


def meets_branch(branch: Sequence[Filter], ranks: dict[str, set[Rank]]) -> bool:
    """In a list, any element may meet an equality, and one meets all the rest (query.lists)."""
    candidates = dict(ranks)
    for name, operator, value in branch:
        if name not in ranks:
            return False
        if operator == "=":
            if rank(value) not in ranks[name]:
                return False
        elif operator == "not in":
            candidates[name] = candidates[name].difference(map(rank, value))
        else:
            compare, operand = COMPARISONS[operator], rank(value)
            candidates[name] = {held for held in candidates[name] if compare(held, operand)}
    return all(candidates.values())
