"""Filters, rewritten as alternatives that each put one condition on each property.

Conditions hold values in their index form. The value of ``__key__`` is the encoded path.
"""

from collections.abc import Collection

from entitygroups.core import rows
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadFilterError, BadRequestError
from entitygroups.core.keys import Key, Partition, check_complete
from entitygroups.core.records import encode_value
from entitygroups.core.sortable import AFTER
from entitygroups.core.values import index_form
from entitygroups.query.description import KEY, And, Filter, Or, Query

MAX_ALTERNATIVES = 30
MAX_NOT_IN = 10
NEXT_KEY = b"\x00"  # added to a path, sorts after it and before its descendants


class Condition:
    """Each equality may be met by another element of a list; one meets the rest (query.lists)."""

    __slots__ = ("equal", "excluded", "high", "inequality", "low")

    def __init__(self) -> None:
        self.equal: set[bytes] = set()
        self.excluded: set[bytes] = set()
        self.low, self.high = b"", AFTER
        self.inequality = False

    def narrow(self, low: bytes = b"", high: bytes = AFTER) -> None:
        if low > self.low:
            self.low = low
        if high < self.high:
            self.high = high

    @property
    def fixed(self) -> bool:
        """Whether every match sorts alike on this property."""
        return bool(self.equal) and not self.inequality

    def matching(self, values: Collection[bytes]) -> Collection[bytes]:
        """The values by which an entity may be sorted. There are none if it does not match."""
        if not self.equal.issubset(values):
            return ()
        if self.fixed:
            return self.equal
        found = []
        for value in values:
            if self.low <= value < self.high and value not in self.excluded:
                found.append(value)
        return found


Branch = dict[str, Condition]


def branches_of(query: Query, edition: Edition) -> list[Branch]:
    """An entity matches the query if it matches any branch. Each has a condition on the key."""
    branches = []
    for filters in alternatives(And(query.filters)) if query.filters else [[]]:
        branch = {KEY: Condition()}
        if query.ancestor:  # the ancestor itself matches too (query.ancestor)
            path = path_in(query.partition, query.ancestor, edition)
            branch[KEY].narrow(path, path + AFTER)
        for name, operator, value in filters:
            forms = [
                form_of(name, one, query.partition, edition)
                for one in (value if operator == "not in" else [value])
            ]
            constrain(branch.setdefault(name, Condition()), operator, forms, name == KEY)
        branches.append(branch)
    return branches


def alternatives(node: Filter | And | Or) -> list[list[Filter]]:
    """Multiply out IN and OR, up to a limit (query.disjunctions)."""
    found: list[list[Filter]]
    if isinstance(node, And):
        found = [[]]
        for part in node.parts:
            options = alternatives(part)
            check_alternatives(len(found) * len(options))
            found = [left + right for left in found for right in options]
    elif isinstance(node, Or):
        found = []
        for part in node.parts:
            found += alternatives(part)
            check_alternatives(len(found))
    elif node.operator not in ("in", "not in"):
        found = [[node]]
    elif type(node.value) is not list or not node.value:
        raise BadFilterError(
            f"{node.operator.upper()} needs a list with at least one value",
            clause="query.disjunctions",
        )
    elif node.operator == "in":
        check_alternatives(len(node.value))
        found = [[Filter(node.name, "=", value)] for value in node.value]
    elif len(node.value) > MAX_NOT_IN:
        raise BadFilterError(
            f"NOT IN takes at most {MAX_NOT_IN} values", clause="query.disjunctions"
        )
    else:
        found = [[node]]
    return found


def check_alternatives(count: int) -> None:
    if count > MAX_ALTERNATIVES:
        raise BadArgumentError(
            f"the IN and OR filters of a query give at most {MAX_ALTERNATIVES} alternatives",
            clause="query.disjunctions",
        )


def form_of(name: str, value: object, partition: Partition, edition: Edition) -> bytes:
    if name != KEY:
        encode_value(value, indexed=False)  # refuses what no entity could hold
        return index_form(value)
    if not isinstance(value, Key):
        raise BadFilterError(f"a filter on {KEY} needs a key", clause="query.key-filter")
    return path_in(partition, value, edition)


def path_in(partition: Partition, key: Key, edition: Edition) -> bytes:
    """Refuse a key from another partition than the query's (namespace.separate)."""
    check_complete(key, edition)
    if key.partition != partition:
        raise BadRequestError(
            f"key {key} is in another application, database or namespace than the query",
            clause="namespace.separate",
        )
    return rows.path_of(key)


def constrain(condition: Condition, operator: str, forms: list[bytes], on_key: bool) -> None:
    value = forms[0]
    above = value + (NEXT_KEY if on_key else AFTER)
    match operator:
        case "=" if on_key:
            condition.narrow(value, above)
        case "=":
            condition.equal.add(value)
        case "<":
            condition.narrow(high=value)
        case "<=":
            condition.narrow(high=above)
        case ">":
            condition.narrow(low=above)
        case ">=":
            condition.narrow(low=value)
        case "!=" | "not in":
            condition.excluded.update(forms)
        case _:
            raise BadFilterError(f"there is no operator {operator!r}")
    condition.inequality |= operator != "="
