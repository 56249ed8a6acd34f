"""Programs that store entities and query them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...cases.query import KEY, Condition, Filter, Or, Order, Query
from ...cases.query_reader import METADATA_KINDS
from ...cases.values import Key
from ..program import IDENTIFIER_NAMES, Action, Aggregation, Program, Write, in_partition_of
from .atoms import TYPES, Dice, scenario, texts
from .entities import in_transaction
from .table import RANGES, Table, comparable


@scenario
def orders(dice: Dice) -> Program:
    """Many awkward keys and values in one sort, so that every pair of them is compared."""
    keys = [*dice.keys(8, kinds="A"), *(Key(("A", dice.identifier())) for _ in range(8))]
    values = comparable([value for _ in dice.times(1, 3) for value in dice.scalars(10)])
    columns: dict[str, Callable[[], Any]] = {
        "p": partial(dice.value, values, dice.pick(("s", "s", "sl"))),
        "q": partial(dice.value, [0, 1, 2, 3], dice.pick(("s", "sll"))),
        "r": partial(dice.draw, dice.pick(TYPES) if dice.one_in(2) else texts),
    }
    program = [
        Action("A", "write", [Write("put", key, {name: make() for name, make in columns.items()})])
        for key in keys
    ]
    sorts = [Order(name, descending) for name in (*"pqr", KEY) for descending in (False, True)]
    filters = [Filter(dice.pick(IDENTIFIER_NAMES), "=", dice.pick(keys).path[-1])]
    for name, bounds in (("p", values), ("p", values), (KEY, keys)):
        filters += (Filter(name, op, dice.pick(bounds)) for op in ("=", dice.pick(RANGES)))
    queries = [
        *(Query("A", order=(order,)) for order in sorts),
        *(Query("A", where=(one,)) for one in filters),
        Query("A", ancestor=dice.pick(keys)),
    ]
    return program + [Action("A", "query", query) for query in queries]


@scenario
def searches(dice: Dice) -> Program:
    """Queries and aggregations of every shape, and the first ones again after a change."""
    table = Table(dice)
    program = table.fill("A")
    for _ in dice.times(6, 12):
        if dice.one_in(4):
            program.append(table.change("A"))
        program.append(table.read("A"))
    again = [action for action in program if action.verb == "query"][:2]
    return [*program, table.change("A"), *again]


@scenario
def pagings(dice: Dice) -> Program:
    """Cursors with every other option: at either end, reversed, foreign and damaged."""
    table = Table(dice, _one_group(dice) if dice.one_in(2) else None)
    return [*table.fill("A"), *table.pages("A", "one"), *table.pages("A", "two")]


@scenario
def transactional_searches(dice: Dice) -> Program:
    """Every kind of query inside a transaction, around its own write or a rival's."""
    table = Table(dice, _one_group(dice))
    ancestor_odds = 2 if "tx.any-query" in dice.clauses else 1
    if "query.cursor" in dice.clauses and dice.one_in(3):
        return table.fill("given") + in_transaction("A", table.pages("A", "page", ancestor_odds))
    reads = [table.read("A", ancestor_odds) for _ in dice.times(1, 3)]
    own = [table.change("A") for _ in dice.times(0, 1)]
    steps = in_transaction("A", [*reads, *own, *reads[: dice.number(0, len(reads))]])
    if not dice.one_in(3):
        changes = [table.change("B") for _ in dice.times(1, 3)]
        at = 1 + dice.number(1, len(reads))
        steps[at:at] = in_transaction("B", changes)
    return [*table.fill("given"), *steps, replace(reads[0], client="then")]


def _one_group(dice: Dice) -> list[Key]:
    names = dice.some((1, 2, 10, "a", "b", "c"), 3)
    return [Key(("A", "a")), *(Key(("A", "a", "A", name)) for name in (*names, "d", "e"))]


@scenario
def metadata(dice: Dice) -> Program:
    """The namespaces, kinds and properties, as entities come and go."""
    table = Table(dice, dice.keys(5, kinds="ABC"))
    program = table.fill("A")
    for _ in dice.times(3, 6):
        near, kind = dice.pick(table.keys), dice.pick(METADATA_KINDS)
        query = in_partition_of(near, kind=kind, keys_only=True)
        of_kind = near.with_path(("__kind__", near.path[-2]))
        if kind == "__property__" and dice.one_in(2):
            query = replace(query, ancestor=of_kind)
        elif dice.one_in(8):
            query = replace(query, order=(dice.pick((Order(KEY, descending=True), Order("p"))),))
        elif kind == "__kind__" and dice.one_in(2):
            bound = Filter(KEY, dice.pick(RANGES), of_kind)
            query = replace(query, where=(bound,), order=(Order(KEY),))
        program.append(Action("A", "query", query))
        program += [table.change("A") for _ in dice.times(0, 1)]
    return program


@scenario
def partitions(dice: Dice) -> Program:
    """The same keys in several projects, databases and namespaces."""
    others: list[dict[str, Any]] = [
        {"project_id": "other"},
        {"database_id": "other"},
        {"namespace": "n"},
    ]
    keys = [Key(("A", "a")), Key(("A", "a", "A", 1))]
    keys += [replace(key, **partition) for partition in dice.some(others, 2) for key in keys]
    table = Table(dice, keys)
    program = [Action("given", "needs", "default-namespace")] * dice.one_in(2) + table.fill("A")
    program += [table.change("A"), *(Action("A", "get", [key]) for key in keys)]
    return program + [table.read("A") for _ in dice.times(2, 4)]


@scenario
def query_limits(dice: Dice) -> Program:
    """Queries on either side of a limit on their filters."""
    names = "abcdefghijk"
    value = dict.fromkeys(names, 29) | {"p": None, "q": "a" * 1500}
    filters: list[tuple[Condition, ...]] = [
        (Or(tuple(Filter("a", "=", number) for number in range(dice.pick((30, 31))))),),
        tuple(Filter(name, ">", 0) for name in names[: dice.pick((10, 11))]),
        (Filter("q", "=", "a" * dice.pick((1500, 1501))),),
        (Filter("p", "!=", 1),),
        (Filter("p", "not-in", [1, 2]),),
    ]
    queries = [Action("A", "query", Query("A", where=where)) for where in filters]
    return [Action("A", "write", [Write("put", Key(("A", "a")), value)]), *queries]


@scenario
def crowds(dice: Dice) -> Program:
    """More entities than an implementation is likely to put in one batch or page."""
    size = dice.pick((21, 101, 101, 301, 1001))
    keys = [Key(("A", "a", "A", number)) for number in range(1, size + 1)]
    query = Query("A", ancestor=Key(("A", "a")), order=(Order("p"),))
    writes = [Write("put", key, {"p": 1}) for key in keys]
    return [
        *(Action("A", "write", writes[start : start + 500]) for start in range(0, size, 500)),
        Action("A", "query", query),
        Action("A", "query", replace(query, offset=size - 1)),
        Action("A", "query", query, aggregations=(Aggregation("count"), Aggregation("sum", "p"))),
        Action("A", "get", keys[:1000]),
        Action("A", "get", keys if size > 1000 else keys[-1:]),
    ]
