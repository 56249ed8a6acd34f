"""What a query must answer: its results in order, cut by cursors, the offset and the limit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cmp_to_key
from itertools import pairwise
from typing import Any

from ...cases.model import Capture
from ...cases.query import KEY, Query
from ...cases.query_reader import METADATA_KINDS
from ..program import Action
from .aggregations import aggregate, check_aggregations
from .indexing import Rank, rank
from .masks import read_through
from .matches import Row, State, matching_rows
from .metadata import metadata_of
from .query_rules import ServedQuery
from .rules import Rules, Undefined
from .validity import is_plain

Answer = dict[str, Any]  # a step's expectations, by their names in a case file
Position = tuple[Rank, ...]


@dataclass(frozen=True)
class Cursor:
    """The place just after one result of a query."""

    capture: Capture
    query: Query  # without its cursors, offset and limit
    after: Position


class QueryStep:
    """One query step. Making it refuses what the edition does not serve."""

    def __init__(self, action: Action, rules: Rules, cursors: Mapping[Capture, Cursor]) -> None:
        self.action, self.rules = action, rules
        self.query: Query = action.argument
        self.unpaged = replace(self.query, start="", end="", offset=None, limit=None)
        for given in (self.query.start, self.query.end):
            if isinstance(given, Capture) and given not in cursors:
                raise Undefined
        self.served = ServedQuery(self.query, rules)
        if action.mask and (self.query.project or self.query.keys_only or action.aggregations):
            raise Undefined
        check_aggregations(action.aggregations, self.query, rules)
        self.start = self._resolve(self.query.start, cursors)
        self.end = self._resolve(self.query.end, cursors)

    def _resolve(self, given: Any, cursors: Mapping[Capture, Cursor]) -> Cursor | None:
        if not given:
            return None
        self.rules.forbid("query.cursor-foreign", isinstance(given, str))
        if self.query.distinct_on:
            raise Undefined
        cursor = cursors[given]
        if cursor.query == _reversed(self.unpaged) and self.served.sorted[-1:] == [KEY]:
            self.rules.need("query.cursor-reversed")
        elif cursor.query != self.unpaged:
            other_kind = replace(cursor.query, kind=self.query.kind) == self.unpaged
            self.rules.forbid("query.cursor-foreign", other_kind and cursor.query.kind)
            raise Undefined
        return cursor

    def answer(self, state: State) -> Answer:
        """The expectations that every right answer meets."""
        query, action = self.query, self.action
        if query.kind in METADATA_KINDS:
            state = metadata_of(state, query, self.rules)
        rows = matching_rows(self.served, state, bool(self.start or self.end or action.cursor))
        ordered = self._in_order(rows)
        if ordered is None and (self.start or self.end or query.distinct_on):
            raise Undefined
        if ordered is not None:
            rows = self._between_cursors(self._distinct(ordered))
        page = rows[query.offset or 0 :][: query.limit]
        if action.aggregations:
            return {"is": aggregate(action.aggregations, rows, page, self.served)}
        if ordered is not None:
            return self._results(page) | self._more(rows, page) | self._cursor(page)
        if 0 < len(page) < len(rows):
            return {"count": len(page)} | self._more(rows, page)
        return self._results(page) | {"any_order": True} | self._more(rows, page)

    def _in_order(self, rows: list[Row]) -> list[Row] | None:
        """The rows in the only right order, or None if the clauses allow several."""
        served = self.served
        if not served.orders or not {*served.unequal, *self.query.project} <= set(served.sorted):
            return None
        comparable = cmp_to_key(self._compare)
        ordered = sorted(rows, key=lambda row: comparable(self._position(row)))
        places = [cursor.after for cursor in (self.start, self.end) if cursor]
        places = sorted({*places, *map(self._position, rows)}, key=comparable)
        if any(one[:-1] == other[:-1] for one, other in pairwise(places)):
            if not served.orders[-1].descending:
                self.rules.note("query.ties")
            elif not self.rules.holds("query.ties-ascending"):
                return None
            self.rules.note("key.order", not all(is_plain(row.key) for row in rows))
        return ordered

    def _position(self, row: Row) -> Position:
        ranks = (
            (max if order.descending else min)(map(rank, row.sortable[order.property]))
            for order in self.served.orders
        )
        return (*ranks, rank(row.key))

    def _compare(self, one: Position, other: Position) -> int:
        directions = [order.descending for order in self.served.orders] + [False]
        for left, right, descending in zip(one, other, directions, strict=True):
            if left != right:
                return 1 if (left > right) != descending else -1
        return 0

    def _distinct(self, rows: list[Row]) -> list[Row]:
        if not (width := len(self.query.distinct_on)):
            return rows
        firsts: dict[Position, Row] = {}
        for row in rows:
            firsts.setdefault(self._position(row)[:width], row)
        return list(firsts.values())

    def _between_cursors(self, rows: list[Row]) -> list[Row]:
        return [
            row
            for row in rows
            if (self.start is None or self._lies_beyond(row, self.start))
            and (self.end is None or not self._lies_beyond(row, self.end))
        ]

    def _lies_beyond(self, row: Row, cursor: Cursor) -> bool:
        """Read backwards, the result that a cursor follows comes just after it."""
        comparison = self._compare(self._position(row), cursor.after)
        return comparison > 0 if cursor.query == self.unpaged else comparison >= 0

    def _results(self, page: list[Row]) -> Answer:
        keys = {"keys": [row.key for row in page]}
        if self.query.keys_only:
            return keys
        mask = self.action.mask
        return keys | {"values": [read_through(mask, row.value, self.rules) for row in page]}

    def _more(self, rows: list[Row], page: list[Row]) -> Answer:
        query = self.query
        if not self.action.more or self.end or not self.rules.holds("query.more"):
            return {}
        if (query.offset or 0) + len(page) < len(rows):
            return {"more": True}
        return {"more": False} if query.limit is None else {}

    def _cursor(self, page: list[Row]) -> Answer:
        capture = self.action.cursor
        if capture is None or not page or not self.rules.holds("query.cursor"):
            return {}
        return {"cursor": Cursor(capture, self.unpaged, self._position(page[-1]))}


def _reversed(query: Query) -> Query:
    orders = (replace(order, descending=not order.descending) for order in query.order)
    return replace(query, order=tuple(orders))
