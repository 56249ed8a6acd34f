"""Filters as Google's client treats them before it sends a query."""

from collections.abc import Sequence
from typing import Any

from entitygroups.core.editions import DATASTORE
from entitygroups.core.errors import BadQueryError, BadValueError, InvalidError
from entitygroups.core.keys import partition_of
from entitygroups.core.values import Value
from entitygroups.db.datatypes import Blob, Text
from entitygroups.db.instances import Instance
from entitygroups.db.values import PLAIN, as_datetime, to_core
from entitygroups.query import And, Filter, Or, Order, Query
from entitygroups.query.filters import with_inequality
from entitygroups.query.planning import check_first_sort, check_subject


def parameter(value: Any) -> Any:
    """In a filter, an instance stands for its key, and a date or a time for its moment."""
    if type(value) in PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [*map(parameter, value)]
    return value.key() if isinstance(value, Instance) else as_datetime(value)


def core_filters(filters: Sequence[Filter]) -> list[Filter | And | Or]:
    """The client asks for != as two queries, one on each side. An IN of no values is left out."""
    converted: list[Filter | And | Or] = []
    for name, operator, given in filters:
        value = operand(given)
        if operator == "!=":
            converted.append(Or((Filter(name, "<", value), Filter(name, ">", value))))
        elif given != []:
            converted.append(Filter(name, operator, value))
    return converted


def operand(value: Any) -> Value:
    if type(value) is list:
        return tuple(map(operand, value))
    if isinstance(value, Text | Blob):
        raise BadValueError(
            f"a {type(value).__name__} is never indexed, so a filter cannot use it",
            clause="value.unindexed",
        )
    return to_core(value)


def is_merged(filters: Sequence[Filter]) -> bool:
    """Whether the client would merge several queries to answer this one."""
    return any(
        operator == "!=" or (operator == "in" and len(value) != 1) for _, operator, value in filters
    )


def check_sorts(orders: Sequence[Order], filters: Sequence[Filter]) -> None:
    """The client also counts a sort that an equality makes pointless, which servers drop."""
    if orders and len(unequal := with_inequality(filters)) == 1:
        check_first_sort((order.name for order in orders), unequal)


def check_kindless(error: type[InvalidError], **parts: Any) -> None:
    """Apply the rule to one part of a query, for which the SDK has its own error class."""
    try:
        check_subject(Query(partition_of(""), **parts), DATASTORE)
    except BadQueryError as refusal:
        raise error(*refusal.args, clause=refusal.clause) from None
