"""Programs that query a small set of entities while it changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ...cases.model import Capture
from ...cases.values import Key
from ..checker.ordering import rank
from ..checker.rules import Undefined
from ..program import IDENTIFIER_NAMES, KEY, Action, Program, Query, Write
from .atoms import TYPES, Dice, scenario, texts

RANGES = ("<", "<=", ">", ">=")


class Table:
    """Related keys, and for each property a few values, so that filters hit and sorts tie."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.keys = dice.keys(9, kinds="AAAAAB")
        self.scalars = {"p": _comparable(dice.scalars(6)), "q": [0, 1, 2]}
        self.shapes = dice.pick(("s", "s", "sl", "sslu"))

    def put(self, key: Key) -> Action:
        """Write an entity, which now and then lacks a property."""
        names = [name for name in self.scalars if not self.dice.one_in(8)]
        value = {name: self.dice.value(self.scalars[name], self.shapes) for name in names}
        return Action("A", "write", [Write("put", key, value)])

    def change(self) -> Action:
        """Replace or delete an entity."""
        key = self.dice.pick(self.keys)
        return (
            Action("A", "write", [Write("delete", key)]) if self.dice.one_in(2) else self.put(key)
        )

    def query(self) -> Query:
        """A query that is usually, but not always, one that the edition serves."""
        dice, near = self.dice, self.dice.pick(self.keys)
        query: Query = {} if dice.one_in(10) else {"kind": near.path[-2]}
        if near.namespace:
            query["namespace"] = near.namespace
        if dice.one_in(3):
            depth = dice.pick(range(2, len(near.path) + 1, 2))
            query["ancestor"] = Key(near.path[:depth], near.namespace)
        names = ("p", "p", "p", "q", KEY) if "kind" in query or dice.one_in(5) else (KEY,)
        where, order = self._filters(names)
        order += [name for name in dice.some(names, 2) if dice.one_in(2)]
        if dice.one_in(12):
            order.reverse()
        order = [dice.pick(("", "-")) + name for name in dict.fromkeys(order)]
        query |= {name: parts for name, parts in (("where", where), ("order", order)) if parts}
        return query | self._extras(order)

    def _filters(self, names: tuple[str, ...]) -> tuple[list[Any], list[str]]:
        dice, name = self.dice, self.dice.pick(names)
        match dice.number(0, 9 if "query.disjunctions" in dice.clauses else 6):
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
            case 8:
                return [self._filter(name, "in")], []
            case _:
                parts = [self._filter(dice.pick(names), dice.pick("==<")) for _ in dice.times(2, 3)]
                return [{"or": [parts[0], {"and": parts[1:]}]}], []
        return where, [] if dice.one_in(4) else [name]

    def _filter(self, name: str, operator: str) -> list[Any]:
        values = self.keys if name == KEY else self.scalars[name]
        many = operator in ("in", "not-in")
        return [name, operator, self.dice.some(values, 3) if many else self.dice.pick(values)]

    def _extras(self, order: list[str]) -> Query:
        dice = self.dice
        extras: Query = {"more": True} if dice.one_in(3) else {}
        for name in ("offset", "limit"):
            if dice.one_in(3 if "offset" in extras else 5):
                extras[name] = dice.pick((0, 1, 1, 2, 3))
        if dice.one_in(8):
            extras["keys_only"] = True
        elif dice.one_in(6):
            sorted_names = [name.removeprefix("-") for name in order if KEY not in name]
            extras["project"] = sorted_names or dice.some("pq", 2)
            if sorted_names and dice.one_in(2):
                extras["distinct_on"] = sorted_names[:1]
        return extras

    def pages(self, query: Query, name: str) -> Program:
        """Read in pages, while entities come and go."""
        dice = self.dice
        query = {"order": [dice.pick(("q", "-q", KEY))]} | query
        query = {field: query[field] for field in query if field not in ("offset", "limit")}
        first, second = Capture(f"${name}a"), Capture(f"${name}b")
        rest: Query = dice.pick(({"start": second}, {"end": second}, {"start": first, "offset": 1}))
        return [
            Action("A", "query", query | {"limit": dice.number(1, 2), "cursor": first}),
            *(self.change() for _ in dice.times(0, 2)),
            Action("A", "query", query | {"start": first, "limit": 1, "cursor": second}),
            Action("A", "query", query | rest),
        ]


def _comparable(values: list[Any]) -> list[Any]:
    """The values without those whose place in the order is open, which would void a query."""
    places = {}
    for value in values:
        with suppress(Undefined):
            places[rank(value)] = value
    return list(places.values()) or [0]


@scenario
def orders(dice: Dice) -> Program:
    """Many awkward keys and values in one sort, so that every pair of them is compared."""
    keys = [*dice.keys(8, kinds="A"), *(Key(("A", dice.identifier())) for _ in range(8))]
    values = _comparable([value for _ in dice.times(1, 3) for value in dice.scalars(10)])
    columns: dict[str, Callable[[], Any]] = {
        "p": partial(dice.value, values, dice.pick(("s", "s", "sl"))),
        "q": partial(dice.value, [0, 1, 2, 3], dice.pick(("s", "sll"))),
        "r": partial(dice.draw, dice.pick(TYPES) if dice.one_in(2) else texts),
    }
    program = [
        Action("A", "write", [Write("put", key, {name: make() for name, make in columns.items()})])
        for key in keys
    ]
    queries: list[Query] = [{"order": [name]} for name in (*"pqr", "-p", "-q", KEY, f"-{KEY}")]
    for name, bounds in (("p", values), ("p", values), (KEY, keys)):
        queries += ({"where": [[name, op, dice.pick(bounds)]]} for op in ("=", dice.pick(RANGES)))
    queries.append({"ancestor": dice.pick(keys)})
    queries.append({"where": [[dice.pick(IDENTIFIER_NAMES), "=", dice.pick(keys).path[-1]]]})
    return program + [Action("A", "query", {"kind": "A"} | query) for query in queries]


@scenario
def searches(dice: Dice) -> Program:
    """Queries of every shape."""
    table = Table(dice)
    program = [table.put(key) for key in dice.pick((table.keys, table.keys[::-1]))]
    for number in dice.times(5, 10):
        if dice.one_in(4):
            program.append(table.change())
        if "query.cursor" in dice.clauses and dice.one_in(5):
            program += table.pages(table.query(), f"page{number}")
        else:
            program.append(Action("A", "query", table.query()))
    again = [action for action in program if action.verb == "query"][:2]
    return [*program, table.change(), *(a for a in again if "cursor" not in a.argument)]


@scenario
def crowds(dice: Dice) -> Program:
    """More entities than a store is likely to put in one batch or page."""
    size = dice.pick((21, 101, 101, 301))
    keys = [Key(("A", "a", "A", number)) for number in range(1, size + 1)]
    query = {"kind": "A", "ancestor": Key(("A", "a")), "order": ["p"]}
    return [
        Action("A", "write", [Write("put", key, {"p": 1}) for key in keys]),
        Action("A", "query", query),
        Action("A", "query", query | {"offset": size - 1}),
        Action("A", "get", keys),
    ]
