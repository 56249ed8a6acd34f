"""Programs with transactions, alone and against rivals."""

from dataclasses import replace
from itertools import count

from ...cases.query import Filter, Order, Query
from ...cases.values import Key
from ..program import Action, Program, Write, in_partition_of, root
from .atoms import Dice, scenario
from .entities import in_transaction, verbs

NEIGHBOURS = [
    Key(path)
    for path in (
        ("A", "a"),
        ("A", "a", "A", "b"),
        ("A", "a", "A", "c"),
        ("A", "a", "A", "b", "B", 1),
    )
]
STRANGERS = [Key(("A", "ab")), Key(("B", "a")), Key(("A", "b", "A", "b")), Key(("A", "a"), "n")]


class Workload:
    """A few keys, and actions on them. Most writes store a value that no other write has."""

    def __init__(self, dice: Dice, keys: list[Key]) -> None:
        self.dice, self.keys = dice, keys
        self._values = count(1)
        self._query_odds = dice.pick((1, 3, 20, 20))

    def setup(self) -> Program:
        """Store most of the entities."""
        writes = [Write("put", key, {"p": 0}) for key in self.keys if not self.dice.one_in(3)]
        return [Action("given", "write", [write]) for write in writes]

    def read(self, client: str, keys: list[Key], anywhere: bool = False) -> Action:
        """A get, or a query around one of the keys."""
        dice, key = self.dice, self.dice.pick(keys)
        if not dice.one_in(self._query_odds):
            return Action(client, "get", [key])
        query = in_partition_of(key, kind=key.path[-2])
        if not (anywhere and dice.one_in(2)):
            query = replace(query, ancestor=dice.pick((root(key), key)))
        if dice.one_in(3):
            query = replace(query, where=(Filter("p", dice.pick("=>"), 0),))
        if dice.one_in(5):
            query = replace(query, order=(Order("p"),), limit=1)
        return Action(client, "query", query)

    def write(self, client: str, keys: list[Key], choices: tuple[str, ...] = ()) -> Action:
        """One mutation, or in a transaction perhaps two."""
        verb = self.dice.pick(choices or verbs(self.dice))
        value = {} if verb == "delete" else {"p": 0 if self.dice.one_in(6) else next(self._values)}
        chosen = self.dice.some(keys, 2 if client in "ABC" and self.dice.one_in(4) else 1)
        return Action(client, "write", [Write(verb, key, value) for key in chosen])

    def audit(self) -> Program:
        """Read everything at the end, by key and through an index."""
        query = Query("A", order=(Order("p"),))
        if self.dice.one_in(2):
            query = replace(query, ancestor=root(self.keys[0]))
        return [
            *(Action("then", "get", [key]) for key in self.keys),
            Action("then", "query", query),
        ]


@scenario
def lone_transactions(dice: Dice) -> Program:
    """One transaction: its own writes, its refusals, its end and what comes after it."""
    workload = Workload(dice, dice.keys(4) if dice.one_in(3) else dice.some(NEIGHBOURS, 2))
    body = [
        workload.read("A", workload.keys, anywhere=True)
        if dice.one_in(2)
        else workload.write("A", workload.keys)
        for _ in dice.times(1, 5)
    ]
    if dice.one_in(8):
        body.append(workload.write("A", [Key((*workload.keys[0].path, "A", "__a__"))], ("put",)))
    actions = in_transaction("A", body, "rollback" if dice.one_in(3) else "commit")
    if dice.one_in(6):
        actions[0] = Action("A", "begin", "read-only")
    if dice.one_in(2):
        actions.append(dice.pick((Action("A", "commit"), Action("A", "get", workload.keys[:1]))))
    return workload.setup() + actions + workload.audit()


@scenario
def wide_transactions(dice: Dice) -> Program:
    """One transaction around the limit on entity groups, reaching them by reads or by writes."""
    size = dice.pick((2, 25, 26, 26) if "tx.cross-group" in dice.clauses else (2, 2, 2, 26))
    parent = ("A", "a") if dice.one_in(4) else ()
    keys = [Key((*parent, "A", number)) for number in range(1, size + 1)]
    reads = dice.pick((0, 1, size // 2, size - 1, size))
    writes = [
        Write(dice.pick(("put", "put", "delete")), keys[-1]),
        *(Write("put", k) for k in keys),
    ]
    body = [
        Action("A", "get", keys[:reads]),
        Action("A", "write", writes[1 + reads : -1] + writes[:1]),
    ]
    if dice.one_in(3):
        body.reverse()
    body = [action for action in body if action.argument]
    return [*in_transaction("A", body), Action("then", "get", [keys[0], keys[-1]])]


@scenario
def races(dice: Dice) -> Program:
    """Transactions and plain requests on a few keys, in some interleaving."""
    keys = _contested_keys(dice)
    workload = Workload(dice, keys)
    scripts = [_script(workload, client) for client in "ABC"[: dice.pick((1, 1, 2, 2, 2, 3))]]
    for client in "XY"[: max(dice.number(0, 3 - len(scripts)), 2 - len(scripts))]:
        plain = (
            workload.read(client, keys)
            if dice.one_in(3)
            else workload.write(client, keys, ("put", "put", "delete"))
        )
        scripts.append([plain])
    steps = scripts.pop(0)
    for script in scripts:
        if dice.one_in(2):  # all of it falls between two steps of the others
            at = dice.number(min(2, len(steps) - 1), len(steps) - 1)
            steps[at:at] = script
            continue
        at = 0
        for action in script:
            at = dice.number(at, min(at + 3, len(steps)))
            steps.insert(at, action)
            at += 1
    return workload.setup() + steps + workload.audit()


def _contested_keys(dice: Dice) -> list[Key]:
    if dice.one_in(5):
        return dice.keys(3)
    return dice.some(NEIGHBOURS, 2) + (dice.some(STRANGERS, 2) if dice.one_in(2) else [])


@scenario
def interruptions(dice: Dice) -> Program:
    """A transaction reads key after key, and a whole rival transaction falls in between."""
    keys = _contested_keys(dice)
    workload = Workload(dice, keys)
    reads = [workload.read("A", [key], "tx.any-query" in dice.clauses) for key in (*keys, keys[0])]
    own = [workload.write("A", keys, ("put", "delete")) for _ in dice.times(0, 1)]
    steps = in_transaction("A", reads[: dice.number(1, len(reads))] + own)
    rival = [workload.read("B", keys) for _ in dice.times(0, 1)]
    targets = dice.pick((keys, dice.some(keys, 1)))
    rival += [workload.write("B", [key], ("put", "put", "delete")) for key in targets]
    at = dice.pick((2, dice.number(1, len(steps) - 1)))
    steps[at:at] = in_transaction("B", rival)
    return workload.setup() + steps + workload.audit()


def _script(workload: Workload, client: str) -> Program:
    dice, keys = workload.dice, workload.keys
    if "tx.cross-group" not in dice.clauses:
        group = root(dice.pick(keys))
        keys = [key for key in keys if root(key) == group]
    choices = ("put", "put", "put", "put", "delete", *verbs(dice)[5:6])
    shape = dice.pick(("rw", "rw", "rw", "rrw", "rww", "rwr", "rr", "rr", "rrr", "w", "ww"))
    body = [
        workload.write(client, keys, choices)
        if letter == "w"
        else workload.read(client, keys, anywhere="tx.any-query" in dice.clauses)
        for letter in shape
    ]
    actions = in_transaction(client, body, "rollback" if dice.one_in(5) else "commit")
    if "w" not in shape and "tx.read-only" in dice.clauses and dice.one_in(3):
        actions[0] = replace(actions[0], argument="read-only")
        actions[-1] = Action(client, "rollback")
    return actions
