"""One way that a program can have gone so far: its commits, transactions and answers."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial

from ...cases.model import Capture
from ...cases.values import Key
from ..program import Action, Write, root
from .masks import read_through, write_through
from .matches import State
from .queries import Answer, Cursor, QueryStep
from .rules import Rules, Undefined
from .validity import check_lookup
from .versions import Versions, differ

Read = Callable[[State], Answer]


@dataclass(frozen=True)
class Moment:
    """The entities after one commit."""

    state: State
    touched: frozenset[Key] = frozenset()  # the groups that its client read or wrote
    changed: frozenset[Key] = frozenset()  # the groups in which it changed an entity


@dataclass(frozen=True)
class Transaction:
    """A transaction's snapshot is any moment since its beginning that fits what it has read."""

    began: int
    read_only: bool
    reads: tuple[tuple[Read, str], ...] = ()
    first_read: dict[Key, int] = field(default_factory=dict)  # by group
    writes: tuple[Write, ...] = ()
    groups: frozenset[Key] = frozenset()
    doomed: frozenset[str] = frozenset()  # it must get one of these errors, by its commit
    ended: str = ""

    def fits(self, state: State) -> bool:
        """Whether it would have read the same from this state."""
        return all(repr(read(state)) == answer for read, answer in self.reads)


@dataclass(frozen=True)
class World:
    """The clients in ``contended`` may fail with a conflict even if nothing has been written."""

    rules: Rules
    contended: Collection[str] = ()
    cursors: dict[Capture, Cursor] = field(default_factory=dict)
    versions: Versions = field(default_factory=Versions)
    history: tuple[Moment, ...] = (Moment({}),)
    unsure: frozenset[Key] = frozenset()  # a refused batch may have written these
    transactions: dict[str, Transaction] = field(default_factory=dict)
    endings: dict[str, str] = field(default_factory=dict)  # of the clients that met an error
    answers: dict[int, Answer] = field(default_factory=dict)  # by place in the program

    @property
    def state(self) -> State:
        """The latest committed entities."""
        return self.history[-1].state

    @property
    def states(self) -> list[State]:
        """The committed entities at each moment."""
        return [moment.state for moment in self.history]

    def reader(self, action: Action) -> Read:
        """What a get or a query answers from any state."""
        if action.verb == "query":
            if self.unsure:
                raise Undefined
            return QueryStep(action, self.rules, self.cursors).answer
        keys = action.keys
        for key in keys:
            check_lookup(key, self.rules)
        if self.unsure.intersection(keys) or len(set(keys)) < len(keys):
            raise Undefined
        self.rules.forbid("entity.read-limit", len(keys) > 1000)
        masked = partial(read_through, action.mask, rules=self.rules)
        return lambda state: {"is": [masked(state[key]) if key in state else None for key in keys]}

    def committing(self, writes: Collection[Write], read: Collection[Key] = ()) -> "World":
        """The world after a commit, which contends for the groups that it only read, too."""
        state = dict(self.state)
        for write in writes:
            key = write.target
            if key in self.unsure:
                raise Undefined
            exists = key in state
            self.rules.forbid("write.insert", write.verb == "insert" and exists, "exists")
            self.rules.forbid("write.update", write.verb == "update" and not exists, "missing")
            stored = state.pop(key, {})
            if write.verb != "delete":
                state[key] = write_through(write.mask, write.value, stored, self.rules)
        keys = [write.target for write in writes]
        touched = frozenset(map(root, keys)).union(read)
        changed = (root(key) for key in keys if differ(self.state.get(key), state.get(key)))
        return replace(self, history=(*self.history, Moment(state, touched, frozenset(changed))))

    def with_transaction(self, client: str, transaction: Transaction) -> "World":
        """The world in which a client's transaction has come this far."""
        return replace(self, transactions=self.transactions | {client: transaction})

    def answering(self, place: int, answer: Answer) -> "World":
        """The world in which the action at this place has had this answer."""
        world = replace(self, answers=self.answers | {place: answer})
        if cursor := answer.get("cursor"):
            return replace(world, cursors=self.cursors | {cursor.capture: cursor})
        return world

    def failing(self, client: str, error: str) -> "World":
        """The world in which a client has met an error, and takes no further step."""
        return replace(self, endings=self.endings | {client: error})
