"""Which filters a query may have, and the same filters as alternatives that have no OR."""

from collections.abc import Sequence

from entitygroups.contents.sizes import Scale
from entitygroups.contents.values import is_list, is_user, untagged
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadFilterError, BadRequestError
from entitygroups.core.keys import Key, Partition, check_complete
from entitygroups.core.values import Embedded, Tagged, Value
from entitygroups.query.description import KEY, And, Filter, Or

Node = Filter | And | Or

INEQUALITIES = ("<", "<=", ">", ">=", "!=", "not in")
MAX_ALTERNATIVES = 30
MAX_NOT_IN = 10


def comparisons(nodes: Sequence[Node]) -> list[Filter]:
    found = []
    for node in nodes:
        if isinstance(node, Filter):
            found.append(node)
        else:
            found += comparisons(node.parts)
    return found


def has_or(nodes: Sequence[Node]) -> bool:
    return any(
        isinstance(node, Or) or (isinstance(node, And) and has_or(node.parts)) for node in nodes
    )


def with_inequality(filters: Sequence[Filter]) -> list[str]:
    return sorted({name for name, operator, _ in filters if operator in INEQUALITIES})


def split_ancestor(node: Node) -> tuple[Node, Key | None]:
    """Take the ancestor out of a filter. Every alternative has the same one (query.ancestor)."""
    if isinstance(node, Filter):
        if node.operator != "has ancestor":
            return node, None
        if node.name != KEY or not isinstance(untagged(node.value), Key):
            raise BadFilterError(f"HAS ANCESTOR compares {KEY} with a key", clause="query.ancestor")
        return And(()), untagged(node.value)

    splits = [split_ancestor(part) for part in node.parts]
    ancestors = [ancestor for _, ancestor in splits if ancestor is not None]
    if isinstance(node, And) and len(ancestors) > 1:
        raise BadFilterError("a query has at most one ancestor", clause="query.ancestor")
    if isinstance(node, Or) and len({ancestor for _, ancestor in splits}) > 1:
        raise BadFilterError(
            "every branch of an OR needs the same ancestor", clause="query.disjunction-limits"
        )
    return node._replace(parts=[part for part, _ in splits]), next(iter(ancestors), None)


def check_filter(item: Filter, partition: Partition, edition: Edition) -> None:
    """Refuse an unknown operator, or a list of the wrong length (query.disjunction-limits)."""
    name, operator, value = item
    if operator not in ("=", "in", *INEQUALITIES):
        raise BadFilterError(f"there is no operator {operator!r}")
    if operator not in ("in", "not in"):
        check_operand(name, value, partition, edition)
        return
    if not is_list(value) or not value:
        raise BadFilterError(
            f"{operator.upper()} needs a list with at least one value", clause="query.filter-value"
        )
    if operator == "in":
        check_alternatives(len(value))
    elif len(value) > MAX_NOT_IN:
        raise BadFilterError(
            f"NOT IN takes at most {MAX_NOT_IN} values", clause="query.disjunction-limits"
        )
    for element in value:
        check_operand(name, element, partition, edition)


def check_operand(name: str, value: Value, partition: Partition, edition: Edition) -> None:
    """Refuse a value that no index could hold (query.filter-value, query.key-filter)."""
    plain = untagged(value)
    if name == KEY:
        if not isinstance(plain, Key):
            raise BadFilterError(f"a filter on {KEY} needs a key", clause="query.key-filter")
        check_key_in(partition, plain, edition)
    elif is_list(plain) or (isinstance(plain, Embedded) and not is_user(value)):
        raise BadFilterError(
            f"the filter on {name} cannot compare a list or an embedded entity",
            clause="query.filter-value",
        )
    elif isinstance(value, Tagged) and not value.indexed:
        raise BadFilterError(
            f"the filter on {name} has a value that is excluded from indexes",
            clause="query.filter-value",
        )
    else:
        Scale(edition).measure_value(plain)


def check_key_in(partition: Partition, key: Key, edition: Edition) -> None:
    """Refuse a key from another partition than the query's (namespace.separate)."""
    check_complete(key, edition)
    if key.partition != partition:
        raise BadRequestError(
            f"key {key} is in another application, database or namespace than the query",
            clause="namespace.separate",
        )


def check_negations(nodes: Sequence[Node]) -> None:
    """Refuse what cannot go with a != or a NOT IN (query.disjunction-limits)."""
    operators = [item.operator for item in comparisons(nodes)]
    if operators.count("!=") + operators.count("not in") > 1:
        raise BadFilterError(
            "a query has at most one != or NOT IN", clause="query.disjunction-limits"
        )
    if "not in" not in operators:
        return
    if "in" in operators or has_or(nodes):
        raise BadFilterError("NOT IN cannot go with IN or OR", clause="query.disjunction-limits")


def alternatives(node: Node) -> list[list[Filter]]:
    """Multiply out IN and OR, and write NOT IN as several != (query.disjunctions)."""
    found: list[list[Filter]] = []
    if isinstance(node, And):
        found = [[]]
        for part in node.parts:
            options = alternatives(part)
            check_alternatives(len(found) * len(options))
            found = [left + right for left in found for right in options]
    elif isinstance(node, Or):
        for part in node.parts:
            found += alternatives(part)
            check_alternatives(len(found))
    elif node.operator == "in":
        found = [[Filter(node.name, "=", untagged(value))] for value in node.value]
    elif node.operator == "not in":
        found = [[Filter(node.name, "!=", untagged(value)) for value in node.value]]
    else:
        found = [[Filter(node.name, node.operator, untagged(node.value))]]
    return found


def check_alternatives(count: int) -> None:
    if count > MAX_ALTERNATIVES:
        raise BadArgumentError(
            f"the IN and OR filters of a query give at most {MAX_ALTERNATIVES} alternatives",
            clause="query.disjunction-limits",
        )
