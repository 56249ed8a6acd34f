"""Which queries an edition serves, and the order of their results."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from entitygroups.contents.sizes import MAX_NAME_BYTES
from entitygroups.core.editions import Edition
from entitygroups.core.errors import (
    BadArgumentError,
    BadFilterError,
    BadQueryError,
    BadRequestError,
)
from entitygroups.core.keys import byte_length, check_key
from entitygroups.query.description import KEY, METADATA_KINDS, SCATTER, And, Filter, Order, Query
from entitygroups.query.filters import (
    alternatives,
    check_filter,
    check_key_in,
    check_negations,
    comparisons,
    split_ancestor,
    with_inequality,
)

MAX_COMPONENTS = 100
MAX_INEQUALITIES = 10
BY_KEY = Order(KEY)


class Plan(NamedTuple):
    """A query that has passed its checks, in the form that a store is asked to answer.

    An entity is a result if it meets every filter of some branch. The orders include the key, so
    no two entities tie. No two results share their values for the first ``distinct`` orders.
    """

    query: Query
    branches: Sequence[Sequence[Filter]]
    orders: Sequence[Order]
    distinct: int


def plan_query(query: Query, edition: Edition, also_projected: Collection[str] = ()) -> Plan:
    """An aggregation also projects the properties whose index entries it reads."""
    query = with_ancestor_apart(query)
    check_query(query, edition)
    if also_projected:
        projection = sorted({*query.projection, *also_projected})
        query = query._replace(projection=projection, keys_only=False)
        check_subject(query, edition)
    branches = alternatives(And(query.filters))
    orders = total_order(query, branches, edition)
    return Plan(query, branches, orders, distinct_prefix(query, orders))


def with_ancestor_apart(query: Query) -> Query:
    if not any(item.operator == "has ancestor" for item in comparisons(query.filters)):
        return query
    parts = list(query.filters)
    if query.ancestor is not None:
        parts.append(Filter(KEY, "has ancestor", query.ancestor))
    rest, ancestor = split_ancestor(And(parts))
    return query._replace(filters=[rest], ancestor=ancestor)


def check_query(query: Query, edition: Edition) -> None:
    """Refuse a query that is malformed or too large (query.limit)."""
    if query.offset < 0 or (query.limit is not None and query.limit < 0):
        raise BadArgumentError("a limit or an offset must not be negative", clause="query.limit")
    filters = comparisons(query.filters)
    if len(filters) + len(query.orders) + bool(query.ancestor) > MAX_COMPONENTS:
        raise BadRequestError(f"a query has at most {MAX_COMPONENTS} filters and sorts")
    check_subject(query, edition)
    if query.ancestor is not None:
        check_key_in(query.partition, query.ancestor, edition)
    for item in filters:
        check_filter(item, query.partition, edition)
    if len(filters) > 1:
        check_negations(query.filters)
        check_inequalities(with_inequality(filters), edition)
    if query.projection or query.distinct_on:
        check_projection(query, filters)


def check_subject(query: Query, edition: Edition) -> None:
    """Refuse a kind or a property that the query cannot ask about.

    (query.no-key-filter, query.no-kindless, query.kindless, query.scatter, metadata.limits)
    """
    check_key(query.partition.key("any" if query.kind is None else query.kind), edition)
    compared = {item.name for item in comparisons(query.filters)}
    compared.update(order.name for order in query.orders)
    named = compared.union(query.projection, query.distinct_on)
    if not all(0 < byte_length(name) <= MAX_NAME_BYTES for name in named):
        raise BadQueryError(
            f"a property name in a query has 1 to {MAX_NAME_BYTES} bytes", clause="property.name"
        )
    if KEY in compared and not edition.key_queries:
        raise BadFilterError(
            f"edition {edition.name} cannot filter or sort on {KEY}; copy the name or the ID "
            "into a property",
            clause="query.no-key-filter",
        )
    if SCATTER in named and not edition.scatter_property:
        raise BadQueryError(f"edition {edition.name} has no {SCATTER}", clause="query.scatter")
    if query.kind is None and not edition.kindless_queries:
        raise BadQueryError(
            f"in edition {edition.name}, a query needs a kind", clause="query.no-kindless"
        )
    if named <= {KEY} and Order(KEY, descending=True) not in query.orders:
        return
    only_by_key = f"can only filter on {KEY} and sort by it, ascending"
    if query.kind is None:
        raise BadQueryError(f"a query without a kind {only_by_key}", clause="query.kindless")
    if query.kind in METADATA_KINDS:
        raise BadQueryError(f"a query on {query.kind} {only_by_key}", clause="metadata.limits")


def check_inequalities(names: Sequence[str], edition: Edition) -> None:
    """Refuse too many properties with one (query.one-inequality, query.many-inequalities)."""
    if len(names) > 1 and not edition.many_inequalities:
        raise BadFilterError(
            f"edition {edition.name} allows inequalities on one property, and this query has "
            f"them on {' and '.join(names)}",
            clause="query.one-inequality",
        )
    if len(names) > MAX_INEQUALITIES:
        raise BadFilterError(
            f"a query has inequalities on at most {MAX_INEQUALITIES} properties",
            clause="query.many-inequalities",
        )


def check_projection(query: Query, filters: Sequence[Filter]) -> None:
    """Refuse a projection that an index could not answer (query.projection-limits)."""
    if len(set(query.projection)) < len(query.projection):
        raise BadRequestError(
            "a property can be projected only once", clause="query.projection-limits"
        )
    if len(set(query.distinct_on)) < len(query.distinct_on) or KEY in query.distinct_on:
        raise BadRequestError(
            f"a query can be distinct on each property once, and not on {KEY}",
            clause="query.distinct",
        )
    for name, operator, _ in filters:
        if operator in ("=", "in") and name in query.projection:
            raise BadRequestError(
                f"{name} has an equality filter, so it cannot be projected",
                clause="query.projection-limits",
            )
        if operator == "=" and name in query.distinct_on:
            raise BadRequestError(
                f"{name} has an equality filter, so it cannot be distinct", clause="query.distinct"
            )


def total_order(
    query: Query, branches: Sequence[Sequence[Filter]], edition: Edition
) -> list[Order]:
    """Sort by the named sorts, the properties with an inequality, the projected ones, the key.

    The added sorts ascend (query.ties, query.ties-ascending, query.ties-follow-sort).
    """
    unequal = with_inequality(comparisons(query.filters))
    fixed = fixed_names(branches[0]) if len(branches) == 1 else set()
    named = effective_orders(query.orders, fixed)
    if unequal and not edition.many_inequalities:
        for branch in branches:
            check_first_sort(deciding_names(query.orders, branch), unequal)

    orders = {order.name: order for order in named}
    implied = [name for name in unequal if name != KEY]
    if KEY in unequal:
        implied.append(KEY)
    for name in (*implied, *sorted(query.distinct_on), *sorted(query.projection), KEY):
        orders.setdefault(name, Order(name))
    return list(orders.values())


def fixed_names(branch: Sequence[Filter]) -> set[str]:
    """The properties on which every match sorts alike."""
    equal = {name for name, operator, _ in branch if operator == "="}
    return equal.difference(with_inequality(branch))


def effective_orders(orders: Sequence[Order], fixed: Collection[str]) -> list[Order]:
    """Drop the sorts that decide nothing: on a fixed value, repeated, or after the unique key.

    (query.sort, query.equality-sort)
    """
    if KEY in fixed:
        return []
    effective: dict[str, Order] = {}
    for order in orders:
        if order.name not in fixed and KEY not in effective:
            effective.setdefault(order.name, order)
    return list(effective.values())


def deciding_names(orders: Sequence[Order], branch: Sequence[Filter]) -> list[str]:
    fixed = fixed_names(branch) - {KEY}
    return [order.name for order in orders if order.name not in fixed]


def check_first_sort(names: Iterable[str], unequal: Sequence[str]) -> None:
    """Refuse sorts that do not begin with the inequality's property (query.inequality-sort)."""
    first = next(iter(names), None)
    if first is not None and first not in unequal:
        raise BadArgumentError(
            f"the first sort must be on {unequal[0]}, which has an inequality, not on {first}",
            clause="query.inequality-sort",
        )


def distinct_prefix(query: Query, orders: Sequence[Order]) -> int:
    """Refuse distinct properties that are not sorted first (query.distinct)."""
    distinct = set(query.distinct_on)
    if distinct != {order.name for order in orders[: len(distinct)]}:
        raise BadRequestError(
            "the distinct properties must come first in the sort order", clause="query.distinct"
        )
    return len(distinct)
