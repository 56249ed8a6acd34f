"""What a query must answer, found by looking at every entity."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import pairwise, product
from typing import Any

from ...cases.model import Capture
from ...cases.values import Key, Unindexed
from ..program import IDENTIFIER_NAMES, KEY, Properties, Query, comparisons, descends
from .ordering import Rank, check_comparable, indexed, rank
from .rules import Rules, Undefined
from .validity import check_lookup, is_plain

State = dict[Key, Properties]
Answer = dict[str, Any]  # a step's expectations, by their names in a case file
Position = tuple[Rank, ...]
Cursors = dict[Capture, tuple[str, Position]]  # each with the query that it belongs to

INEQUALITIES: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!=": operator.ne,
    "not-in": lambda value, excluded: value not in excluded,
}
PAGING = ("start", "end", "offset", "limit", "cursor", "more")


@dataclass(frozen=True)
class Row:
    """One result, with the values that it may be sorted by."""

    key: Key
    value: Properties
    sortable: dict[str, list[Any]]


class Search:
    """One query. Making it refuses a query that the edition does not serve."""

    def __init__(self, query: Query, rules: Rules) -> None:
        self.query, self.rules = query, rules
        self.filters = list(comparisons(query.get("where", [])))
        self.sorts = [(name.removeprefix("-"), name[0] == "-") for name in query.get("order", [])]
        self.sorted = [name for name, _ in self.sorts]
        self.projected: list[str] = query.get("project", [])
        self.unequal = {name for name, op, _ in self.filters if op in INEQUALITIES}
        self.equal = {name for name, op, _ in self.filters if op not in INEQUALITIES}
        self.names = sorted({*self.unequal, *self.equal, *self.sorted, *self.projected})
        self.branches = _alternatives({"and": query.get("where", [])})
        self._check_defined()
        self._check_served()

    def _check_defined(self) -> None:
        query, operators = self.query, [op for _, op, _ in self.filters]
        distinct = query.get("distinct_on", [])
        negations = operators.count("!=") + operators.count("not-in")
        if (
            len(set(self.sorted)) < len(self.sorted)
            or KEY in self.sorted[:-1]
            or self.equal & {*self.sorted, *self.projected}
            or (KEY in self.equal and (self.sorts or self.unequal))
            or (KEY in self.unequal and (len(self.unequal) > 1 or self.projected))
            or (self.projected and "keys_only" in query)
            or (distinct and distinct != self.sorted[: len(distinct)])
            or not set(distinct) <= set(self.projected)
            or negations > 1
            or ("not-in" in operators and (len(self.branches) > 1 or "in" in operators))
            or len(self.branches) > 30
        ):
            raise Undefined
        if self.projected:
            self.rules.need("query.projection")
        if negations or "in" in operators or dict in map(type, query.get("where", [])):
            self.rules.need("query.disjunctions")
        if "ancestor" in query:
            check_lookup(query["ancestor"], self.rules)
        for key in (query.get("ancestor"), *self._operands(KEY)):
            if key is not None and key.namespace != query.get("namespace", ""):
                raise Undefined
        for name in self.names:
            for value in self._operands(name):
                if isinstance(value, Key):
                    check_lookup(value, self.rules)

    def _check_served(self) -> None:
        query, rules = self.query, self.rules
        for field, slug in (
            ("namespace", "namespace.separate"),
            ("keys_only", "query.keys-only"),
            ("kind", "query.kind"),
            ("ancestor", "query.ancestor"),
            ("where", "query.filter"),
            ("order", "query.sort"),
            ("offset", "query.limit"),
            ("limit", "query.limit"),
            ("start", "query.cursor"),
            ("end", "query.cursor"),
        ):
            if field in query:
                rules.need(slug)
        if KEY in self.names and not rules.holds("query.key-filter"):
            rules.forbid("query.no-key-filter")
        if "kind" not in query:
            if (KEY, True) in self.sorts or self.projected:
                raise Undefined
            rules.forbid("query.no-kindless", not rules.holds("query.kindless"))
            rules.forbid("query.kindless", set(self.names) - {KEY})
        if len(self.unequal) > 1 and not rules.holds("query.many-inequalities"):
            rules.forbid("query.one-inequality")
        if self.unequal and self.sorts and self.sorted[0] not in self.unequal:
            rules.need("query.one-inequality")  # stores that serve several may sort freely
            rules.forbid("query.inequality-sort")

    def _operands(self, name: str) -> list[Any]:
        values = (value for filtered, _, value in self.filters if filtered == name)
        return [one for value in values for one in (value if isinstance(value, list) else [value])]

    def answer(self, state: State, cursors: Cursors) -> Answer:
        """The expectations that every right answer meets."""
        query = self.query
        scope = {key: value for key, value in state.items() if self.covers(key)}
        self._check_values(scope)
        rows = [row for key, value in scope.items() for row in self._rows(key, value)]
        if self.sorts and {*self.unequal, *self.projected} <= set(self.sorted):
            return self._ordered_answer(rows, cursors)
        if query.keys() & {"start", "end", "distinct_on"}:
            raise Undefined
        page = rows[query.get("offset", 0) :][: query.get("limit")]
        if 0 < len(page) < len(rows):
            return {"count": len(page)} | self._more(rows, page)
        return self._results(page) | {"any_order": True} | self._more(rows, page)

    def covers(self, key: Key) -> bool:
        """Whether the query would have to look at an entity with this key."""
        query = self.query
        return (
            key.namespace == query.get("namespace", "")
            and query.get("kind", key.path[-2]) == key.path[-2]
            and ("ancestor" not in query or descends(key, query["ancestor"]))
        )

    def _check_values(self, scope: State) -> None:
        paged = self.query.keys() & {"start", "end", "cursor"}
        for name in self.names:
            held = [indexed(key, value, name) for key, value in scope.items()]
            values = [value for values in held for value in values] + self._operands(name)
            check_comparable(values)
            types = {type(value.get(name)) for value in scope.values()}
            self.rules.note("key.not-property", name in IDENTIFIER_NAMES)
            self.rules.note("query.lists", list in types)
            self.rules.note("value.unindexed", Unindexed in types)
            if len(set(map(rank, values))) > 1 and not all(map(is_plain, values)):
                self.rules.note("key.order" if set(map(type, values)) == {Key} else "value.order")
            if name in self.projected and not set(map(type, values)) <= {int, str, bool, float}:
                raise Undefined  # a projection gives other types as the index holds them
            mixed = name in self.equal or len(self.branches) > 1
            if list in types and name in {*self.unequal, *self.sorted} and (paged or mixed):
                raise Undefined

    def _rows(self, key: Key, properties: Properties) -> list[Row]:
        values = {name: indexed(key, properties, name) for name in self.names}
        found: dict[str, Row] = {}
        for branch in self.branches:
            matching = _matching(values, branch)
            if matching is None or not all(matching[name] for name in self.sorted):
                continue
            if not all(matching[name] for name in self.unequal):
                raise Undefined  # it lacks a property that only another branch filters on
            for chosen in product(*(matching[name] for name in self.projected)):
                picked = dict(zip(self.projected, chosen, strict=True))
                sortable = matching | {name: [value] for name, value in picked.items()}
                found[repr(chosen)] = Row(key, picked or properties, sortable)
        return list(found.values())

    def _ordered_answer(self, rows: list[Row], cursors: Cursors) -> Answer:
        query = self.query
        placed = [(self._position(row), row) for row in rows]
        comparable = cmp_to_key(self._compare)
        placed.sort(key=lambda pair: comparable(pair[0]))
        for (place, row), (next_place, next_row) in pairwise(placed):
            awkward = not (is_plain(row.key) and is_plain(next_row.key))
            self.rules.note("key.order", place[:-1] == next_place[:-1] and awkward)
        if width := len(query.get("distinct_on", [])):
            firsts = {place[:width]: place for place, _ in reversed(placed)}
            placed = [(place, row) for place, row in placed if firsts[place[:width]] == place]
        shape = repr({field: query[field] for field in query if field not in PAGING})
        for field, after in (("start", True), ("end", False)):
            if field in query:
                owner, gap = cursors.get(query[field], ("", ()))
                if owner != shape or width:
                    raise Undefined
                placed = [pair for pair in placed if (self._compare(pair[0], gap) > 0) == after]
        page = placed[query.get("offset", 0) :][: query.get("limit")]
        answer = self._results([row for _, row in page]) | self._more(placed, page)
        if "cursor" in query and page and self.rules.holds("query.cursor"):
            cursors[query["cursor"]] = shape, page[-1][0]
            answer["cursor"] = query["cursor"]
        return answer

    def _position(self, row: Row) -> Position:
        ranks = ((max if down else min)(map(rank, row.sortable[name])) for name, down in self.sorts)
        return (*ranks, rank(row.key))

    def _compare(self, one: Position, other: Position) -> int:
        for left, right, (_, descending) in zip(one, other, self.sorts, strict=False):
            if left != right:
                return 1 if (left > right) != descending else -1
        if one == other:
            return 0
        descending = self.sorts[-1][1] and self.rules.holds("query.ties-follow-sort")
        self.rules.note("query.ties-ascending" if self.sorts[-1][1] else "query.ties")
        return 1 if (one[-1] > other[-1]) != descending else -1

    def _results(self, page: list[Row]) -> Answer:
        keys = {"keys": [row.key for row in page]}
        return keys if "keys_only" in self.query else keys | {"values": [r.value for r in page]}

    def _more(self, rows: list[Any], page: list[Any]) -> Answer:
        query = self.query
        if "more" not in query or "end" in query or not self.rules.holds("query.more"):
            return {}
        if query.get("offset", 0) + len(page) < len(rows):
            return {"more": True}
        return {} if len(page) == query.get("limit") else {"more": False}


def _alternatives(node: Any) -> list[list[Any]]:
    """Filters as a choice between lists of plain comparisons."""
    match node:
        case {"or": parts}:
            return [branch for part in parts for branch in _alternatives(part)]
        case {"and": parts}:
            choices = product(*map(_alternatives, parts))
            return [[one for branch in choice for one in branch] for choice in choices]
        case [name, "in", values]:
            return [[[name, "=", value]] for value in values]
    return [[node]]


def _matching(values: dict[str, list[Any]], branch: list[Any]) -> dict[str, list[Any]] | None:
    """The values that are left after a branch's inequalities, or None if it does not match."""
    left = dict(values)
    for name, op, operand in branch:
        wanted: Any = list(map(rank, operand)) if op == "not-in" else rank(operand)
        if op in INEQUALITIES:
            left[name] = [value for value in left[name] if INEQUALITIES[op](rank(value), wanted)]
        if not left[name] or (op == "=" and wanted not in map(rank, values[name])):
            return None
    return left
