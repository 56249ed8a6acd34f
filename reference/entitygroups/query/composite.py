"""The composite indexes that a query needs on Google's service, and their text in ``index.yaml``.

Every property has a built-in index. A query that those cannot answer needs a composite one, which
lists the properties with an equality, then the sorted ones, then any others that the query reads.
Each alternative of an OR or an IN is a query of its own, and may need an index of its own.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import NamedTuple

from entitygroups.contents.indexing import indexed_values
from entitygroups.contents.values import untagged
from entitygroups.core.editions import Edition
from entitygroups.core.values import Entity
from entitygroups.query.description import KEY, Filter, Order, Query
from entitygroups.query.planning import effective_orders, plan_query

PLAIN_SCALAR = re.compile(r"[^\W\d][\w.-]*")
YAML_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


class Index(NamedTuple):
    """A composite index, as ``index.yaml`` declares it."""

    kind: str
    ancestor: bool
    properties: tuple[Order, ...]


class Requirement(NamedTuple):
    """What an index must list, from left to right, to answer one alternative of a query.

    Within ``equal``, and within each set of ``unsorted``, any order and any direction will do.
    """

    kind: str
    ancestor: bool
    equal: frozenset[str]
    orders: tuple[Order, ...]
    unsorted: tuple[frozenset[str], ...]

    def perfect_index(self) -> Index:
        """The one index that answers it with a single scan."""
        properties = [Order(name) for name in sorted(self.equal)]
        properties += self.orders
        for names in self.unsorted:
            properties += [Order(name) for name in sorted(names)]
        return Index(self.kind, self.ancestor, tuple(properties))

    def suffix_length(self) -> int:
        """How many properties follow those with an equality."""
        return len(self.orders) + sum(len(names) for names in self.unsorted)


def needed_indexes(
    query: Query, edition: Edition, declared: Iterable[Index] = (), summed: Collection[str] = ()
) -> list[Index]:
    """Return the indexes to add to the declared ones, or raise if the edition refuses the query.

    ``summed`` names the properties of an aggregation's sums and averages. A count needs only the
    indexes of its query.
    """
    plan = plan_query(query, edition)
    if query.kind is None:
        return []
    available = [index for index in declared if index.kind == query.kind]
    needed = []
    for filters in plan.branches:
        requirement = requirement_of(plan.query, query.kind, filters, summed)
        if not is_built_in(requirement) and not is_met(requirement, available):
            needed.append(requirement.perfect_index())
            available.append(requirement.perfect_index())
    return needed


def requirement_of(
    query: Query, kind: str, filters: Sequence[Filter], summed: Collection[str]
) -> Requirement:
    equal = {item.name for item in filters if item.operator == "="}
    unequal = {item.name for item in filters if item.operator != "="}
    orders = effective_orders(query.orders, fixed=equal - unequal)
    named = equal | unequal | {order.name for order in query.orders}
    distinct = set(query.distinct_on) - named - {KEY}
    projected = {*query.projection, *summed} - named - distinct - {KEY}
    if not distinct and not projected and Order(KEY, descending=True) not in orders:
        # Every index ends with the key, ascending, so it can sort by the key and filter on it.
        orders = [order for order in orders if order.name != KEY]
        unequal.discard(KEY)
        if not unequal:
            equal.discard(KEY)
    unequal -= {order.name for order in orders}
    unsorted = (frozenset(unequal), frozenset(distinct), frozenset(projected))
    return Requirement(kind, query.ancestor is not None, frozenset(equal), tuple(orders), unsorted)


def is_built_in(requirement: Requirement) -> bool:
    """Any number of equalities will do, or else one property and no ancestor (index.built-in)."""
    if requirement.suffix_length() == 0:
        return True
    if requirement.ancestor or requirement.equal or requirement.suffix_length() > 1:
        return False
    return Order(KEY, descending=True) not in requirement.orders


def is_met(requirement: Requirement, indexes: Iterable[Index]) -> bool:
    """Indexes that end alike can be merged, if together they cover the equalities and ancestor."""
    by_suffix: defaultdict[tuple[Order, ...], list[Index]] = defaultdict(list)
    for index in indexes:
        if can_take_part(index, requirement):
            by_suffix[index.properties[-requirement.suffix_length() :]].append(index)
    for suffix, merged in by_suffix.items():
        covered = {order.name for index in merged for order in index.properties[: -len(suffix)]}
        has_ancestor = any(index.ancestor for index in merged)
        if covered == requirement.equal and has_ancestor == requirement.ancestor:
            return True
    return False


def can_take_part(index: Index, requirement: Requirement) -> bool:
    """Whether an index ends as required, and begins with nothing but required equalities."""
    if index.ancestor and not requirement.ancestor:
        return False
    rest = index.properties
    for names in reversed(requirement.unsorted):
        rest, last = split_last(rest, len(names))
        if {order.name for order in last} != names:
            return False
    rest, last = split_last(rest, len(requirement.orders))
    return last == requirement.orders and {order.name for order in rest} <= requirement.equal


def split_last(orders: tuple[Order, ...], count: int) -> tuple[tuple[Order, ...], ...]:
    at = max(len(orders) - count, 0)
    return orders[:at], orders[at:]


def entry_count(index: Index, entity: Entity) -> int:
    """An index has an entry for each combination of values, under each ancestor if it has those."""
    values: defaultdict[str, set[str]] = defaultdict(set, {KEY: {KEY}})
    for outer_name, outer_value in entity.properties.items():
        for name, value in indexed_values(outer_name, outer_value):
            values[name].add(repr(untagged(value)))
    combinations = prod(len(values[order.name]) for order in index.properties)
    return combinations * len(entity.key.path) if index.ancestor else combinations


def index_yaml(indexes: Iterable[Index]) -> str:
    """The text of a whole ``index.yaml``."""
    return "\n".join(["indexes:\n", *map(yaml_entry, indexes)])


def yaml_entry(index: Index) -> str:
    """The lines that declare one index."""
    lines = [f"- kind: {yaml_scalar(index.kind)}"]
    if index.ancestor:
        lines.append("  ancestor: yes")
    lines.append("  properties:")
    for order in index.properties:
        lines.append(f"  - name: {yaml_scalar(order.name)}")
        if order.descending:
            lines.append("    direction: desc")
    return "\n".join(lines) + "\n"


def yaml_scalar(text: str) -> str:
    """Quote a name that YAML would read as anything but that text."""
    if PLAIN_SCALAR.fullmatch(text) and text.lower() not in YAML_WORDS:
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    printable = [char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped]
    return '"' + "".join(printable) + '"'
