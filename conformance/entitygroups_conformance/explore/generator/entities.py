"""Programs that write entities and read them back."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ...cases.model import Capture
from ...cases.values import Geo, Key, Unindexed
from ..program import Action, Program, Properties, Write
from .atoms import Dice, scenario

WIDE = ("a", "a", "é", "中", "\U0001f600")
UNDERSCORES = ("__a__", "__é__", "__a b__", "__key__", "__a__b__", "_____", "__", "___")
NEARLY_RESERVED = ("__a", "a__", "_a_", "__a_", "_a__", "a__b__", "__a__b", "a:__b__", "__a__ ")


def verbs(dice: Dice) -> Sequence[str]:
    """The mutations of an edition, the commoner ones twice."""
    more = ("insert", "update") if "write.insert" in dice.clauses else ()
    return ("put", "put", "put", "delete", "delete", *more)


def in_transaction(client: str, actions: Program, end: str = "commit") -> Program:
    """The same actions, as one client's transaction."""
    inside = [replace(action, client=client) for action in actions]
    return [Action(client, "begin"), *inside, Action(client, end)]


@scenario
def storage(dice: Dice) -> Program:
    """Many writes to a few related keys, with values of every type."""
    keys, scalars = dice.keys(7), [value for _ in range(4) for value in dice.scalars(3)]
    names = ["p", "q", "P" if dice.one_in(2) else dice.text().replace("$", "")]

    def write(key: Key, verb: str) -> Write:
        chosen = [] if verb == "delete" or dice.one_in(8) else dice.some(names, 2)
        return Write(verb, key, {name: dice.value(scalars, "ssslue") for name in chosen})

    program = [Action("A", "write", [write(key, "put")]) for key in keys if not dice.one_in(4)]
    for _ in dice.times(2, 7):
        batch = [dice.pick(keys) for _ in range(dice.pick((1, 1, 1, 2, 3)))]
        program.append(Action("A", "write", [write(key, dice.pick(verbs(dice))) for key in batch]))
        program.append(Action("A", "get", dice.some(keys, 3)))
    return program + [Action("A", "get", [key]) for key in keys]


@scenario
def limits(dice: Dice) -> Program:
    """Writes on either side of a limit, by each route that a write can take."""
    program: Program = []
    for _ in dice.times(8, 12):
        key, value = Key(("A", "a")), {"p": 1}
        if dice.one_in(3):
            value = _edge_properties(dice)
        else:
            key = _edge_key(dice)
        write = Write(dice.pick(("put", "put", "put", *verbs(dice)[4:])), key, value)
        batch = [Write("put", Key(("B", "b"))), write] if dice.one_in(6) else [write]
        program += [Action("A", "write", batch), Action("A", "get", [key])]
        if key.complete and len(str(key.path[-1])) > 100:
            twin = Key((*key.path[:-1], key.path[-1][:-1] + "b"), key.namespace)
            program.append(Action("A", "get", [twin]))
    if dice.one_in(8):
        return [*in_transaction("T", program[:1]), replace(program[1], client="then")]
    return program


def _near(dice: Dice, *sizes: int) -> int:
    return dice.pick(sizes) + dice.pick((0, 0, 1, 1, -1))


def _text_of(dice: Dice, size: int) -> str:
    """Text of so many bytes, or else of so many characters."""
    unit = dice.pick(WIDE)
    times, rest = divmod(size, 1 if dice.one_in(6) else len(unit.encode()))
    return unit * times + "a" * rest


def _edge_word(dice: Dice) -> str:
    return dice.either(
        lambda: _text_of(dice, _near(dice, 1500 if "name.max-1500" in dice.clauses else 500)),
        lambda: _text_of(dice, _near(dice, 255, 500, 1024, 1500)),
        lambda: dice.pick(UNDERSCORES),
        lambda: dice.pick(NEARLY_RESERVED),
        lambda: dice.pick(("", "", "0", "9a", "1", "-1", "٣a", "１a", "²", " 1", "/", ":a")),
    )


def _edge_key(dice: Dice) -> Key:
    path: tuple[Any, ...]
    match dice.number(0, 10):
        case 0 | 1 | 2 | 3:
            path = ("A", _edge_word(dice))
        case 4 | 5:
            path = (_edge_word(dice), "a")
        case 6:
            path = ("A", dice.pick((0, 0, None, 2**63 - 1)))
        case 7:
            return Key(("A", "a") * _near(dice, 100, 100, 32))
        case 8:
            return Key(("A", "a" * dice.pick((1150, 1450))) * dice.number(4, 5))
        case 9:
            return Key(("A",))
        case _:
            wide = "n" * _near(dice, 100)
            return Key(("A", "a"), dice.pick((wide, "__n__", "__n", "n-._9", "n n", "né", "n/")))
    if path[-1] is None or dice.one_in(4):
        return Key((*path, "B", "b"))
    return Key(("B", "b", *path) if dice.one_in(4) else path)


def _edge_properties(dice: Dice) -> Properties:
    value: Any = _text_of(dice, _near(dice, 500, 1500, 1500))
    match dice.number(0, 17):
        case 0 | 1 | 2:
            return {_edge_word(dice): 1}
        case 3:
            value = value.encode()
        case 4:
            value = [1, value]
        case 5 | 6:
            value = Unindexed(value * dice.pick((1, 50)))
        case 7:
            value = {"p": value}
        case 8:
            value = dice.pick(([[1]], [1, []], []))
        case 9 | 10:
            value = 1
            for _ in range(dice.pick((19, 20, 21))):
                value = {"p": value}
        case 11:
            return dict.fromkeys("pq", Unindexed("a" * dice.pick((515_000, 530_000))))
        case 12 if dice.one_in(3):
            value = list(range(1, dice.pick((19_980, 20_020))))
        case 13:
            value = Unindexed({"p": dice.pick((value, Unindexed(value)))})
        case 14:
            value = Geo(dice.pick((90.0, -90.0, 90.5)), dice.pick((180.0, -180.0, -180.5)))
    return {"p": value}


@scenario
def identifiers(dice: Dice) -> Program:
    """IDs that are assigned and allocated, among IDs that are reserved."""
    stems = [Key(path) for path in dice.some([("A",), ("B",), ("A", "a", "A"), ("A", 1, "B")], 2)]
    captures = (Capture(f"$id{number}") for number in count(1))

    def fresh(most: int) -> list[Write]:
        return [
            Write("put", dice.pick(stems), {"p": n}, next(captures)) for n in dice.times(1, most)
        ]

    program: Program = []
    taken: list[Key] = []
    if "id.allocate" in dice.clauses and dice.one_in(2):
        taken = [Key((*stem.path, number + 1)) for stem in stems for number in dice.times(1, 3)]
        if dice.one_in(2):  # learn which IDs are given first
            program = [Action("given", "write", first := fresh(3)), Action("given", "reset")]
            taken = [write.target for write in first]
        program.append(Action("given", "reserve", list(taken)))
    for _ in dice.times(1, 4):
        writes = fresh(5)
        verb = "allocate" if "id.allocate" in dice.clauses and dice.one_in(3) else "write"
        program.append(Action("given", verb, writes))
        taken += [write.target for write in writes]
        if dice.one_in(2):
            program.append(Action("given", "write", [Write("delete", taken[-1])]))
    if dice.one_in(2):
        [write] = fresh(1)
        child = Write("put", Key((*write.target.path, "B")), {}, next(captures))
        actions = [Action("A", "write", [one]) for one in dice.pick(([write], [write, child]))]
        program += in_transaction("A", actions, dice.pick(("commit", "rollback")))
        program.append(Action("then", "write", last := fresh(2)))
        taken += [one.target for one in (write, child, *last)]
    return program + [Action("then", "get", [key]) for key in taken]
