"""Which queries an edition must serve, which it must refuse, and which the clauses leave open."""

from itertools import product
from typing import Any

from ...cases.query import KEY, And, Condition, Filter, Or, Order, Query
from ...cases.query_reader import METADATA_KINDS
from ...cases.values import Key
from ..program import partition_of
from .indexing import rank
from .rules import Rules, Undefined
from .validity import check_lookup, check_partition

NEGATIONS = ("!=", "not-in")
INEQUALITIES = ("<", "<=", ">", ">=", *NEGATIONS)
CLAUSE_OF_FIELD = {
    "keys_only": "query.keys-only",
    "kind": "query.kind",
    "ancestor": "query.ancestor",
    "where": "query.filter",
    "order": "query.sort",
    "project": "query.projection",
    "distinct_on": "query.distinct",
    "offset": "query.limit",
    "limit": "query.limit",
    "start": "query.cursor",
    "end": "query.cursor",
}


class ServedQuery:
    """A query, taken apart. Making one raises unless the edition must serve it."""

    def __init__(self, query: Query, rules: Rules) -> None:
        self.query, self.rules = query, rules
        self.filters = list(query.comparisons())
        self.branches = _alternatives(And(query.where))
        self.has_or = any(not isinstance(condition, Filter) for condition in query.where)
        self.unequal = {one.property for one in self.filters if one.op in INEQUALITIES}
        self.equal = {one.property for one in self.filters if one.op not in INEQUALITIES}
        self.sorted = [order.property for order in query.order]
        self.names = sorted(
            {*self.unequal, *self.equal, *self.sorted, *query.project, *query.distinct_on}
        )
        self._check_defined()
        self._check_operands()
        self._check_disjunctions()
        self._check_scope()
        self._check_inequalities()
        self._check_projection()
        self.orders = self._effective_orders()

    def operands(self, name: str) -> list[Any]:
        """The values that filters compare a property with."""
        values = (one.value for one in self.filters if one.property == name)
        return [one for value in values for one in (value if isinstance(value, list) else [value])]

    def _check_defined(self) -> None:
        query = self.query
        if (
            KEY in self.sorted[:-1]
            or (KEY in self.equal and (query.order or self.unequal))
            or (KEY in self.unequal and (len(self.unequal) > 1 or query.project))
            or (query.project and query.keys_only)
            or self.equal & self.unequal & {*self.sorted, *query.project}
        ):
            raise Undefined
        for field in query.given().keys() & CLAUSE_OF_FIELD.keys():
            self.rules.need(CLAUSE_OF_FIELD[field])
        if any("." in name for name in self.names):
            self.rules.need("embedded.query")

    def _check_operands(self) -> None:
        query, partition = self.query, partition_of(self.query)
        check_partition(Key((), **partition), self.rules)
        for key in filter(None, (query.ancestor, *self.operands(KEY))):
            if key.partition != partition:
                raise Undefined
        if query.kind in METADATA_KINDS:  # its keys have reserved kinds
            descending = any(order.descending for order in query.order)
            self.rules.forbid("metadata.limits", descending or set(self.names) - {KEY})
            return
        operands = (value for name in self.names for value in self.operands(name))
        for value in (query.ancestor, *operands):
            if isinstance(value, Key):
                check_lookup(value, self.rules)
            if isinstance(value, str | bytes):
                self.rules.forbid("query.filter-value", len(rank(value)[1]) > 1500)

    def _check_disjunctions(self) -> None:
        rules, operators = self.rules, [one.op for one in self.filters]
        negations = sum(op in NEGATIONS for op in operators)
        if negations or self.has_or or "in" in operators:
            rules.need("query.disjunctions")
        longest = max((len(one.value) for one in self.filters if one.op == "not-in"), default=0)
        repeats = len(set(map(repr, self.branches))) < len(self.branches)
        if len(self.branches) > 15 and (repeats or negations):
            raise Undefined  # whether a repeated alternative counts, or both sides of a !=
        if longest and len(self.branches) == 1 and self.has_or:
            raise Undefined  # whether an OR of one part is an OR
        limits = "query.disjunction-limits"
        rules.forbid(limits, len(self.branches) > 30 or longest > 10 or negations > 1)
        rules.forbid(limits, longest and (len(self.branches) > 1 or "in" in operators))
        rules.note(limits, len(self.branches) > 10 or longest > 5)

    def _check_scope(self) -> None:
        query, rules = self.query, self.rules
        if KEY in self.names and not rules.holds("query.key-filter"):
            rules.forbid("query.no-key-filter")
        if query.kind is None:
            if query.project or query.distinct_on:
                raise Undefined
            rules.forbid("query.no-kindless", not rules.holds("query.kindless"))
            descending = any(order.descending for order in query.order)
            rules.forbid("query.kindless", descending or set(self.names) - {KEY})

    def _check_inequalities(self) -> None:
        rules = self.rules
        if len(self.unequal) > 1 and not rules.holds("query.many-inequalities"):
            rules.forbid("query.one-inequality")
        rules.forbid("query.many-inequalities", len(self.unequal) > 10)
        if self.unequal and self.sorted and self.sorted[0] not in self.unequal:
            if self.sorted[0] in self.equal:
                raise Undefined  # whether a sort that is ignored still counts as the first
            rules.forbid("query.inequality-sort")

    def _check_projection(self) -> None:
        projected, distinct = self.query.project, self.query.distinct_on
        listed = {one.property for one in self.filters if one.op == "in"}
        if listed.intersection(distinct) or (self.equal & {*projected, *distinct} and self.has_or):
            raise Undefined
        repeated = len(set(projected)) < len(projected)
        self.rules.forbid("query.projection-limits", repeated or self.equal.intersection(projected))
        self.rules.forbid("query.distinct", self.equal.intersection(distinct))
        if distinct and (
            KEY in distinct
            or len(set(distinct)) < len(distinct)
            or list(distinct) != self.sorted[: len(distinct)]
            or (projected and not set(distinct) <= set(projected))
        ):
            raise Undefined

    def _effective_orders(self) -> list[Order]:
        """Of two sorts on one property, the first wins (query.sort)."""
        if self.equal.intersection(self.sorted):
            self.rules.need("query.equality-sort")
            if self.has_or:
                raise Undefined
        firsts: dict[str, Order] = {}
        for order in self.query.order:
            firsts.setdefault(order.property, order)
        return list(firsts.values())


def _alternatives(condition: Condition) -> list[list[Filter]]:
    """Filters as a choice between lists of plain comparisons."""
    match condition:
        case Or(parts):
            return [branch for part in parts for branch in _alternatives(part)]
        case And(parts):
            choices = product(*map(_alternatives, parts))
            return [[one for branch in choice for one in branch] for choice in choices]
        case Filter(name, "in", values):
            return [[Filter(name, "=", value)] for value in values]
    return [[condition]]
