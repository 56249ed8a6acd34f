"""Which queries an edition serves, and the order of their results.

Every query gets a total order, by adding to the sorts that it names. A result's position is its
value for each of those sorts, so comparing positions is all that merging and cursors need.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from operator import attrgetter

from entitygroups.core import rows
from entitygroups.core.editions import Edition
from entitygroups.core.errors import (
    BadArgumentError,
    BadFilterError,
    BadQueryError,
    BadRequestError,
)
from entitygroups.core.keys import Partition, check_key
from entitygroups.core.records import MAX_INDEX_ENTRIES
from entitygroups.core.values import Entity, index_form, indexed_values
from entitygroups.query.conditions import Branch, branches_of
from entitygroups.query.description import KEY, And, Filter, Or, Order, Query

Position = tuple[bytes, ...]

MAX_COMPONENTS = 100
INVERT = bytes(reversed(range(256)))
BY_KEY = Order(KEY)
NAME = attrgetter("name")


class Plan:
    def __init__(self, query: Query, edition: Edition) -> None:
        filters = list(leaves(query.filters)) if query.filters else []
        check_query(query, filters, edition)
        self.query = query
        self.branches = branches_of(query, edition)
        self.orders = [BY_KEY]
        self.distinct = 0  # how many leading sorts two results may not share
        self.names: set[str] = set()  # the properties that decide whether and where it matches
        if filters or query.orders or query.projection or query.distinct_on:
            self.orders = total_order(query, filters, self.branches, edition)
            self.distinct = distinct_prefix(query, self.orders)
            self.names = {f.name for f in filters} | {order.name for order in self.orders}
            self.names.remove(KEY)

    def worth_indexing(self) -> set[str]:
        """The properties with an equality, and the first that each branch sorts by."""
        names = set()
        for branch in self.branches:
            names |= {name for name, condition in branch.items() if condition.equal}
            names.add(next(name for name, _ in self.orders if not is_fixed(branch, name)))
        return names - {KEY}

    def rank(self, position: Position) -> Position:
        """A position as it sorts. The suffix puts a descendant before its ancestor."""
        ranked = [*position]
        for at, value in enumerate(position):
            if self.orders[at].descending:
                ranked[at] = value.translate(INVERT) + b"\xff\xff"
        return tuple(ranked)

    def rank_of(self, match: tuple[Position, object]) -> Position:
        return self.rank(match[0])

    def positions(self, entity: Entity) -> list[Position]:
        """Where an entity appears, if it matches and has every sorted property.

        It appears once, at its first position, or in a projection once for each combination of
        the projected values (query.lists, query.projection).
        """
        values: dict[str, list[bytes]] = {KEY: [rows.path_of(entity.key)]}
        for name, value in indexed_values(entity.properties, self.names):
            values.setdefault(name, []).append(index_form(value))
        found: list[Position] = []
        for branch in self.branches:
            found += self._positions_in(branch, values, entity)
        if len(found) < 2:
            return found
        projected = [
            at for at, order in enumerate(self.orders) if order[0] in self.query.projection
        ]
        first: dict[Position, Position] = {}
        for position in sorted(found, key=self.rank):
            first.setdefault(tuple(position[at] for at in projected), position)
        return list(first.values())

    def _positions_in(
        self, branch: Branch, values: dict[str, list[bytes]], entity: Entity
    ) -> Iterable[Position]:
        matching: dict[str, Collection[bytes]] = {**values}
        for name, condition in branch.items():
            matching[name] = condition.matching(values.get(name, ()))
            if not matching[name]:
                return ()
        choices: list[Collection[bytes]] = []
        for name, descending in self.orders:
            held = matching.get(name, ())
            if len(held) > 1:
                pick = max if descending else min
                held = set(held) if name in self.query.projection else [pick(held)]
            choices.append(held)
        if self.query.projection and prod(map(len, choices)) > MAX_INDEX_ENTRIES:
            raise BadRequestError(
                f"entity {entity.key} has over {MAX_INDEX_ENTRIES} combinations of the "
                "projected values, which no index could hold",
                clause="entity.index-entries",
            )
        return product(*choices)


def leaves(nodes: Sequence[Filter | And | Or]) -> Iterator[Filter]:
    for node in nodes:
        if isinstance(node, Filter):
            yield node
        else:
            yield from leaves(node.parts)


def check_query(query: Query, filters: list[Filter], edition: Edition) -> None:
    """Refuse what an edition lacks (query.no-key-filter, query.no-kindless, query.kindless)."""
    check_subject(query.partition, query.kind, edition)
    if query.offset < 0 or (query.limit or 0) < 0:
        raise BadArgumentError("a limit or an offset must not be negative", clause="query.limit")
    named = [*map(NAME, filters), *map(NAME, query.orders)]
    if len(named) + bool(query.ancestor) > MAX_COMPONENTS:
        raise BadRequestError(f"a query has at most {MAX_COMPONENTS} filters and sorts")
    if len(filters) > 1 and not query.merged:
        check_negations(query, filters)
    if KEY in named and not edition.key_queries:
        raise BadFilterError(
            f"edition {edition.name} cannot filter or sort on {KEY}; copy the name or the ID "
            "into a property",
            clause="query.no-key-filter",
        )
    if query.kind is None:
        if not edition.kindless_queries:
            raise BadQueryError(
                f"in edition {edition.name}, a query needs a kind", clause="query.no-kindless"
            )
        if {*named, *query.projection} - {KEY} or Order(KEY, descending=True) in query.orders:
            raise BadQueryError(
                f"a query without a kind can only filter on {KEY} and sort by it, ascending",
                clause="query.kindless",
            )


@lru_cache(maxsize=256)
def check_subject(partition: Partition, kind: str | None, edition: Edition) -> None:
    """Refuse a namespace or a kind that no key could have."""
    check_key(partition.key("any" if kind is None else kind), edition)


def check_negations(query: Query, filters: list[Filter]) -> None:
    """Refuse the combinations that a server does not take (query.disjunctions)."""
    operators = [item.operator for item in filters]
    if operators.count("!=") + operators.count("not in") > 1:
        raise BadFilterError("a query has at most one != or NOT IN", clause="query.disjunctions")
    if "not in" in operators and ("in" in operators or has_or(query.filters)):
        raise BadFilterError("NOT IN cannot go with IN or OR", clause="query.disjunctions")


def has_or(nodes: Sequence[Filter | And | Or]) -> bool:
    return any(type(node) is Or or (type(node) is And and has_or(node.parts)) for node in nodes)


def total_order(
    query: Query, filters: list[Filter], branches: list[Branch], edition: Edition
) -> list[Order]:
    """Sort by the named sorts, the properties with an inequality, the projected ones, the key.

    (query.ties-ascending, query.ties-follow-sort)
    """
    unequal = with_inequality(filters)
    if len(unequal) > 1 and not edition.many_inequalities:
        raise BadFilterError(
            f"edition {edition.name} allows inequalities on one property, and this query has "
            f"them on {' and '.join(unequal)}",
            clause="query.one-inequality",
        )
    check_projection(query, filters)
    orders: dict[str, bool] = {}
    one_key = len(branches) == 1 and any(item[:2] == (KEY, "=") for item in filters)
    for name, descending in () if one_key and not unequal else query.orders:
        if KEY not in orders and not (len(branches) == 1 and is_fixed(branches[0], name)):
            orders.setdefault(name, descending)
    for branch in branches if unequal else ():
        check_first_sort((name for name in orders if not is_fixed(branch, name)), unequal)
    descending = edition.ties_follow_sort and bool(query.orders) and query.orders[-1].descending
    implied = sorted(unequal, key=KEY.__eq__) + sorted(query.distinct_on) + sorted(query.projection)
    for name in (*implied, KEY):
        orders.setdefault(name, descending)
    return [Order(*order) for order in orders.items()]


def with_inequality(filters: list[Filter]) -> list[str]:
    return sorted({item.name for item in filters if item.operator not in ("=", "in")})


def check_first_sort(names: Iterator[str], unequal: list[str]) -> None:
    """Refuse sorts that do not begin with a property of an inequality (query.inequality-sort)."""
    if (first := next(names, unequal[0])) not in unequal:
        raise BadArgumentError(
            f"the first sort must be on {unequal[0]}, which has an inequality, not on {first}",
            clause="query.inequality-sort",
        )


def is_fixed(branch: Branch, name: str) -> bool:
    return name in branch and branch[name].fixed


def check_projection(query: Query, filters: list[Filter]) -> None:
    """Refuse a projection that an index could not answer (query.projection)."""
    if len(set(query.projection)) < len(query.projection):
        raise BadRequestError("a property can be projected only once", clause="query.projection")
    for name, operator, _ in filters:
        if operator in ("=", "in") and name in query.projection and not query.aggregated:
            raise BadRequestError(
                f"{name} has an equality filter, so it cannot be projected",
                clause="query.projection",
            )


def distinct_prefix(query: Query, orders: list[Order]) -> int:
    """Refuse distinct properties that are not sorted first (query.projection)."""
    if not query.distinct_on:
        return 0
    leading = {order.name for order in orders[: len(set(query.distinct_on))]}
    if leading != set(query.distinct_on):
        raise BadRequestError(
            "the distinct properties must come first in the sort order", clause="query.projection"
        )
    return len(leading)
