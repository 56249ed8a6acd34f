"""A few related entities, and queries over them in which every option can meet every other."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...cases.model import Capture
from ...cases.query import KEY, And, Condition, Filter, Or, Order, Query
from ...cases.values import Key
from ..checker.indexing import rank
from ..checker.rules import Undefined
from ..program import Action, Aggregation, Program, Write, in_partition_of
from .atoms import Dice

RANGES = ("<", "<=", ">", ">=")
ADDENDS = (0, 1, 2, -7, 2**31, 0.5, -1.25, 2.0, None, "3", True)
LIST_LENGTHS = {"in": (11, 12, 29, 30, 30, 31), "not-in": (6, 10, 10, 11)}


class Table:
    """Each property has a few values, so that filters hit and sorts tie. Only `n` is summed."""

    def __init__(self, dice: Dice, keys: list[Key] | None = None) -> None:
        self.dice = dice
        self.keys = keys or dice.keys(9, kinds="AAAAAB")
        self.scalars = {"p": comparable(dice.scalars(6)), "q": [0, 1, 2]}
        self.addends = dice.pick((ADDENDS, ADDENDS[:5], (2**53 + 1, 1, -(2**53))))
        self.shapes = dice.pick(("s", "s", "s", "sl", "sslu"))
        self.embeds = "embedded.query" in dice.clauses and dice.one_in(4)
        self.main = dice.pick(("e.p", "e.p", "e.e.p")) if self.embeds else "p"

    def fill(self, client: str) -> Program:
        """Write every entity, in one order or the other."""
        return [self.put(key, client) for key in self.dice.pick((self.keys, self.keys[::-1]))]

    def put(self, key: Key, client: str) -> Action:
        """Write an entity, which now and then lacks a property."""
        dice = self.dice
        names = [name for name in self.scalars if not dice.one_in(8)]
        value = {name: dice.value(self.scalars[name], self.shapes) for name in names}
        if self.embeds and "p" in value:
            value["e"] = dice.embedded(value.pop("p"), self.scalars["p"], self.shapes)
            value["e"] = {"e": value["e"]} if self.main == "e.e.p" else value["e"]
        if not dice.one_in(8):
            value["n"] = dice.pick(self.addends)
        return Action(client, "write", [Write("put", key, value)])

    def change(self, client: str) -> Action:
        """Replace or delete an entity."""
        key = self.dice.pick(self.keys)
        if self.dice.one_in(2):
            return Action(client, "write", [Write("delete", key)])
        return self.put(key, client)

    def read(self, client: str, ancestor_odds: int = 3) -> Action:
        """A query or an aggregation, which the edition usually, but not always, serves."""
        dice, query = self.dice, self.query(ancestor_odds)
        for name in ("offset", "limit"):
            if dice.one_in(3 if query.offset is not None else 5):
                bound: dict[str, Any] = {name: dice.pick((0, 1, 1, 2, 3))}
                query = replace(query, **bound)
        if "aggregate.count" in dice.clauses and dice.one_in(4):
            whole = replace(query, project=(), distinct_on=(), keys_only=False)
            return Action(client, "query", whole, aggregations=self._aggregations())
        masked = "mask.read" in dice.clauses and dice.one_in(10)
        mask = tuple(dice.some("pqn", 2)) if masked else ()
        return Action(client, "query", query, mask=mask, more=dice.one_in(3))

    def query(self, ancestor_odds: int = 3, paged: bool = False) -> Query:
        """A query without cursors, offset or limit. One to be `paged` is broader, and sorted."""
        dice, near = self.dice, self.dice.pick(self.keys)
        query = in_partition_of(near, kind=None if dice.one_in(10) else near.path[-2])
        if dice.one_in(ancestor_odds):
            depth = (
                dice.pick(range(2, len(near.path) + 1, 2)) if not paged and dice.one_in(2) else 2
            )
            query = replace(query, ancestor=near.with_path(near.path[:depth]))
        names = (*[self.main] * 3, "q", "q", KEY) if query.kind or dice.one_in(5) else (KEY,)
        where, sorts = ([], []) if paged and dice.one_in(2) else self._filters(names)
        sorts += [name for name in dice.some(names, 2) if dice.one_in(2)]
        sorts = sorted(dict.fromkeys(sorts), key=lambda name: name == KEY)
        if paged and KEY not in sorts and not (sorts and dice.one_in(2)):
            sorts.append(KEY)
        if dice.one_in(16):
            sorts = dice.pick((sorts[::-1], sorts[:1] + sorts))
        order = tuple(Order(name, dice.one_in(2)) for name in sorts)
        return self._with_results(replace(query, where=tuple(where), order=order))

    def _filters(self, names: tuple[str, ...]) -> tuple[list[Condition], list[str]]:
        """Filters, and the sort that they call for."""
        dice, name = self.dice, self.dice.pick(names)
        where: list[Condition]
        match dice.number(0, 11 if "query.disjunctions" in dice.clauses else 6):
            case 0 | 1:
                return [], []
            case 2:
                return [self._filter(dice.pick(names), "=") for _ in dice.times(1, 2)], []
            case 3 | 4 | 5:
                where = [self._filter(name, dice.pick(RANGES)) for _ in dice.times(1, 2)]
            case 6:
                other = self._filter(dice.pick(names), dice.pick(("=", "=", ">", "<=")))
                where = [self._filter(name, dice.pick(RANGES)), other]
            case 7:
                where = [self._filter(name, dice.pick(("!=", "not-in")))]
            case 8 | 9:
                return [self._filter(name, "in")], []
            case 10:
                operators = ("in", "in", "!=", "not-in", "=", ">")
                where = [self._filter(one, dice.pick(operators)) for one in (name, "q")]
            case _:
                parts = [self._filter(dice.pick(names), dice.pick("==<")) for _ in dice.times(2, 3)]
                return [Or((parts[0], And(tuple(parts[1:]))))], []
        return where, [] if dice.one_in(4) else [name]

    def _filter(self, name: str, operator: str) -> Filter:
        dice = self.dice
        values = self.keys if name == KEY else self.scalars[name[-1]]
        if operator not in LIST_LENGTHS:
            return Filter(name, operator, dice.pick(values))
        hits = dice.some(values, 3)
        if name == KEY or dice.one_in(2):
            return Filter(name, operator, hits)
        misses = range(100, 100 + dice.pick(LIST_LENGTHS[operator]) - len(hits))
        return Filter(name, operator, [*misses, *hits])

    def _with_results(self, query: Query) -> Query:
        """Ask for keys only, for a projection or for distinct results."""
        dice = self.dice
        sorts = tuple(order.property for order in query.order if order.property != KEY)
        if dice.one_in(8):
            query = replace(query, keys_only=True)
        elif dice.one_in(4):
            query = replace(query, project=sorts or tuple(dice.some((self.main, "q"), 2)))
        if sorts and dice.one_in(3 if query.project else 12):
            query = replace(query, distinct_on=sorts[: dice.number(1, 2)])
        return query

    def _aggregations(self) -> tuple[Aggregation, ...]:
        dice = self.dice
        choices = [
            Aggregation("count"),
            Aggregation("count", up_to=dice.pick((0, 1, 2, 2, 100, 2**32 + 1, -1))),
            Aggregation("sum", "n"),
            Aggregation("avg", "n"),
        ]
        chosen = [dice.pick(choices) for _ in range(dice.pick((1, 1, 1, 2, 2, 3, 5, 6)))]
        return tuple(replace(one, alias=dice.pick((None, None, *"abcdefgh"))) for one in chosen)

    def pages(self, client: str, name: str, ancestor_odds: int = 3) -> Program:
        """Take two cursors, and use them in some way while entities come and go."""
        dice, query = self.dice, replace(self.query(ancestor_odds, paged=True), distinct_on=())
        first, second = Capture(f"${name}a"), Capture(f"${name}b")
        backwards = tuple(Order(order.property, not order.descending) for order in query.order)
        uses = [
            replace(query, start=second),
            replace(query, end=second),
            replace(query, start=first, end=second),
            replace(query, order=backwards, start=second),
            replace(query, order=backwards, end=first),
            replace(query, kind="C", start=first),
            replace(query, start=dice.pick(("AAAA", "bm90IGEgY3Vyc29y", "////////"))),
        ]
        program = [
            Action(client, "query", replace(query, limit=1), cursor=first),
            *(self.change(client) for _ in dice.times(0, 1)),
            Action(client, "query", replace(query, start=first, limit=2), cursor=second),
            *(self.change(client) for _ in dice.times(0, 1)),
        ]
        for use in dice.some(uses[:3] + uses, 4):
            offset, limit = dice.pick(((None, None), (None, None), (None, 1), (None, 9), (1, 1)))
            bounded = replace(use, offset=offset, limit=limit)
            program.append(Action(client, "query", bounded, more=dice.one_in(3)))
        if "aggregate.count" in dice.clauses and dice.one_in(3):
            counted = dice.pick(uses[:3])
            program.append(Action(client, "query", counted, aggregations=(Aggregation("count"),)))
        return program


def comparable(values: list[Any]) -> list[Any]:
    """The values without those whose place in the order is open, which would void a query."""
    places = {}
    for value in values:
        with suppress(Undefined):
            places[rank(value)] = value
    if any(isinstance(value, str) for value in places.values()):
        return [value for value in places.values() if not isinstance(value, bytes)]
    return list(places.values()) or [0]
