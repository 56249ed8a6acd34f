"""Programs that read and write parts of entities, and write only if a version is the latest."""

from ...cases.model import Capture
from ...cases.query import Query
from ...cases.values import Key
from ..program import Action, Mask, Program, Properties, Write
from .atoms import Dice, scenario
from .entities import in_transaction

KEYS = (Key(("A", "a")), Key(("A", "a", "A", 1)))
PATHS = ("p", "q", "r", "e", "e.p", "e.q")


@scenario
def versions(dice: Dice) -> Program:
    """Writes that change an entity or nothing, on the base of a current or a stale version."""
    program = [Action("A", "write", [Write("put", key, {"p": 0})]) for key in KEYS]
    captured: dict[Key, list[Capture]] = {key: [] for key in KEYS}
    for number in dice.times(3, 7):
        key, fresh = dice.pick(KEYS), Capture(f"$version{number}")
        program += [Action("A", "get", [key], version=old) for old in captured[key][-1:]]
        program.append(Action("A", "get", [key], version=fresh))
        captured[key].append(fresh)
        write = Write(
            dice.pick(("put", "put", "put", "delete")),
            key,
            {"p": dice.number(0, 2)},
            mask=("p",) if dice.one_in(6) else (),
            base_version=dice.pick(captured[key]) if dice.one_in(2) else None,
            must_apply=dice.one_in(4),
        )
        other = [Write("put", Key(("B", "b")), {"p": number})] * dice.one_in(4)
        program.append(Action("A", "write", [*other, write]))
    return [*program, Action("A", "get", [*KEYS, Key(("B", "b"))])]


@scenario
def masks(dice: Dice) -> Program:
    """Masked writes and reads, by plain and by dotted names, inside and outside a transaction."""
    scalars = dice.scalars(4)

    def properties() -> Properties:
        value = {name: dice.value(scalars, "sslu") for name in dice.some("pqr", 3)}
        return value | {"e": {name: dice.pick(scalars) for name in dice.some("pq", 2)}}

    def mask() -> Mask:
        return tuple(dice.some(PATHS, 3))

    def write() -> Action:
        verb = dice.pick(("put", "put", "update", "insert"))
        return Action("A", "write", [Write(verb, dice.pick(KEYS), properties(), mask=mask())])

    program = [Action("given", "write", [Write("put", KEYS[0], properties())])]
    steps = [
        action
        for _ in dice.times(2, 4)
        for action in (write(), Action("A", "get", list(KEYS), mask=mask()))
    ]
    program += in_transaction("A", steps) if dice.one_in(3) else steps
    query = Action("then", "query", Query("A", ancestor=KEYS[0]), mask=mask())
    return [*program, Action("then", "get", list(KEYS)), query]
