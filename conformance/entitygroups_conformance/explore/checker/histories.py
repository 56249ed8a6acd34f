"""All the histories that an edition allows a program to have.

An implementation that never waits runs the steps in their written order. One that locks may hold
any of them back, so it is owed only some serial order of the transactions, and rivals may fail.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, permutations

from ...cases.model import Capture
from ..program import SECTIONS, Action, Program, clients, root
from . import outside, transactions
from .ids import Ids
from .rules import Rules, Undefined
from .worlds import World

MAX_ORDERS = 130
Schedule = list[tuple[int, Action]]


@dataclass
class Allowed:
    """A program without the actions that the clauses leave open, and its possible ends."""

    program: Program
    worlds: list[World]
    rules: Rules
    distinct: list[list[int | Capture]] = field(default_factory=list)


def in_written_order(program: Program, clauses: Collection[str]) -> Allowed:
    """What an implementation that makes nobody wait may do."""
    rules, ids = Rules(clauses), Ids()
    kept: Program = []
    may_wait = "tx.conflict-by-data" in clauses and _rivals(program, clauses, at_once=True)
    worlds = [World(rules, _rivals(program, clauses) if may_wait else ())]
    concurrent = len(clients(program)) > 1
    for action in program:
        used, broken = set(rules.used), list(rules.broken)
        try:
            if concurrent and action.version:
                raise Undefined
            if concurrent and _may_lag(action, worlds[0]):
                rules.need("query.strong")  # a capture would take a stale answer as it came
            following = _run(worlds, [(len(kept), action)])
            if len(rules.broken) > len(broken) and Capture in _types_in_keys(action):
                raise Undefined
            ids.follow(action, rules)
        except Undefined:
            rules.used, rules.broken = used, broken
            continue
        if action.verb == "reset":
            ids.reset()
        worlds = following
        kept.append(action)
    if not kept or not all(one.ended for world in worlds for one in world.transactions.values()):
        raise Undefined
    if len(kept) < len(program) and worlds[0].contended:
        return in_written_order(kept, clauses)
    return Allowed(kept, worlds, rules, ids.checks())


def in_any_order(written: Allowed) -> Allowed:
    """What an implementation that locks may do."""
    rules = Rules(written.rules.clauses)
    numbered = list(enumerate(written.program))
    given, then = ([pair for pair in numbered if pair[1].client == name] for name in SECTIONS)
    orders = list(islice(_serial_orders(_units(numbered)), MAX_ORDERS + 1))
    rivals = _rivals(written.program, rules.clauses)
    if len(orders) > MAX_ORDERS:
        raise Undefined
    start = _run([World(rules, rivals)], given)
    worlds = [world for order in orders for world in _run(start, order + then)]
    rules.used |= written.rules.used - {"tx.conflict-by-group"}
    return Allowed(written.program, worlds, rules, written.distinct)


def _may_lag(action: Action, world: World) -> bool:
    return action.verb == "query" and not action.keys and action.client not in world.transactions


def _run(worlds: list[World], schedule: Schedule) -> list[World]:
    for place, action in schedule:
        worlds = [after for world in worlds for after in _after(world, place, action)]
    return worlds


def _after(world: World, place: int, action: Action) -> Iterable[World]:
    """Every world that one more action can lead to."""
    if action.client in world.endings:
        return [world]
    if action.client in world.transactions:
        return transactions.after_request(world, place, action)
    return outside.after_request(world, place, action)


def _types_in_keys(action: Action) -> set[type]:
    return {type(part) for key in action.keys for part in key.path}


def _units(numbered: Schedule) -> list[list[Schedule]]:
    """For each client, what it does at one stroke: a whole transaction, or one plain action."""
    letters = clients([action for _, action in numbered])
    scripts = [[pair for pair in numbered if pair[1].client == letter] for letter in letters]
    return [[own] if own[0][1].verb == "begin" else [[pair] for pair in own] for own in scripts]


def _serial_orders(scripts: list[list[Schedule]]) -> Iterator[Schedule]:
    if not any(scripts):
        yield []
    for index, units in enumerate(scripts):
        if units:
            for rest in _serial_orders([*scripts[:index], units[1:], *scripts[index + 1 :]]):
                yield units[0] + rest


def _rivals(program: Program, clauses: Collection[str], at_once: bool = False) -> set[str]:
    """The clients of which one writes what another reads or writes, if need be at one time."""
    actions = [action for action in program if action.client not in SECTIONS]
    last = {action.client: place for place, action in enumerate(actions)}
    first = {action.client: place for place, action in reversed(list(enumerate(actions)))}
    rivals = set()
    for writer, other in permutations(actions, 2):
        one, two = writer.client, other.client
        if one == two or writer.verb != "write" or not _meet(writer, other, clauses):
            continue
        overlap = first[one] < last[two] and first[two] < last[one]
        if overlap or not at_once:
            rivals |= {one, two}
    return rivals


def _meet(writer: Action, other: Action, clauses: Collection[str]) -> bool:
    if "tx.conflict-by-group" in clauses:
        return not set(map(root, writer.keys)).isdisjoint(map(root, other.keys))
    return other.verb == "query" or not set(writer.keys).isdisjoint(other.keys)
