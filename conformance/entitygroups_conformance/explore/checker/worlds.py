"""One way that a program can have gone so far, and every way that it can go on."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress
from typing import Any

from ...cases.model import Capture
from ...cases.query_reader import METADATA_KINDS
from ...cases.values import Key
from ..program import Action, Write, root
from .masks import read_through, write_through
from .matches import State
from .queries import Answer, Cursor, Search
from .rules import Refused, Rules, Undefined
from .validity import check_lookup, check_write
from .versions import Versions, differ

Reader = Callable[[State], Answer]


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
    reads: tuple[tuple[Reader, str], ...] = ()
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

    def after(self, place: int, action: Action) -> Iterator["World"]:
        """Every world that one more action can lead to."""
        transaction = self.transactions.get(action.client)
        if action.client in self.endings:
            yield self
        elif transaction is None:
            yield from self._outside(place, action)
        elif transaction.ended:
            if action.verb != "get" and (transaction.ended, action.verb) != ("rollback", "commit"):
                raise Undefined
            self.rules.need("tx.finished")
            yield self._answering(place, {"refused": "invalid"})
        elif action.verb in ("commit", "rollback"):
            yield from self._end(action.client, replace(transaction, ended=action.verb))
        else:
            try:
                yield from self._inside(place, action, transaction)
            except Refused as refusal:
                errors = transaction.doomed | {"invalid", refusal.error}
                groups = transaction.groups.union(map(root, action.keys))  # it may conflict first
                yield self._with(action.client, replace(transaction, doomed=errors, groups=groups))

    def _outside(self, place: int, action: Action) -> Iterator["World"]:
        try:
            match action.verb:
                case "begin":
                    if action.argument:
                        self.rules.need("tx.read-only")
                    began = Transaction(len(self.history) - 1, bool(action.argument))
                    yield self._with(action.client, began)
                    return
                case "reset":
                    yield replace(
                        self, history=(Moment({}),), unsure=frozenset(), versions=Versions()
                    )
                case "needs":
                    self.rules.need(f"partition.{action.argument}")
                    yield self
                    return
                case "get" | "query":
                    yield self._read(place, action)
                case "write":
                    yield self._write(place, action.argument)
                case "allocate" | "reserve":
                    for key in action.keys:
                        check_lookup(key, self.rules)
                    yield self
                case _:
                    raise Undefined
        except Refused as refusal:
            partly = action.keys if action.verb == "write" and len(action.keys) > 1 else ()
            world = replace(self, unsure=self.unsure.union(partly))
            yield world._answering(place, {"refused": refusal.error})
        if action.client in self.contended:
            yield self._failing(action.client, "conflict")

    def _reader(self, action: Action) -> Reader:
        if action.verb == "query":
            if self.unsure:
                raise Undefined
            return Search(action, self.rules, self.cursors).answer
        keys = action.keys
        for key in keys:
            check_lookup(key, self.rules)
        if self.unsure.intersection(keys) or len(set(keys)) < len(keys):
            raise Undefined
        self.rules.forbid("entity.read-limit", len(keys) > 1000)
        masked = partial(read_through, action.mask, rules=self.rules)
        return lambda state: {"is": [masked(state[key]) if key in state else None for key in keys]}

    def _read(self, place: int, action: Action) -> "World":
        answer = self._reader(action)(self.state)
        if action.version is None:
            return self._answering(place, answer)
        versions = self.versions.after_read(action.version, action.keys[0], self.states, self.rules)
        answer["results"] = [{"version": action.version}]
        return replace(self, versions=versions)._answering(place, answer)

    def _write(self, place: int, writes: list[Write]) -> "World":
        keys = [write.target for write in writes]
        conflicted = [self._is_stale(write) for write in writes]
        self.rules.note("write.batch", len(writes) > 1)
        if len(writes) > 500:
            raise Undefined  # disputed
        for write in writes:
            check_write(write, self.rules)
        self.rules.forbid("write.once", len(set(keys)) < len(keys))
        if len({write.verb for write in writes} & {"insert", "update"}) > 1:
            raise Undefined  # either could be the one to fail
        if not any(write.base_version for write in writes):
            return self._committing(writes)
        if any(write.must_apply for write in compress(writes, conflicted)):
            self.rules.need("version.resolution")
            world = replace(self, unsure=self.unsure.union(keys if len(keys) > 1 else ()))
            return world._answering(place, {"refused": ["precondition", "conflict", "invalid"]})
        applied = [write for write, stale in zip(writes, conflicted, strict=True) if not stale]
        results = [{"conflicted": stale} for stale in conflicted]
        return self._committing(applied)._answering(place, {"results": results})

    def _is_stale(self, write: Write) -> bool:
        if write.base_version is None:
            return False
        self.rules.need("version.base")
        if write.verb not in ("put", "delete") or write.key in self.unsure:
            raise Undefined
        return not self.versions.is_current(write.base_version, write.key, self.states)

    def _committing(self, writes: Collection[Write], read: Collection[Key] = ()) -> "World":
        """A commit contends for the groups that it only read, too (tx.independent)."""
        state = dict(self.state)
        for write in writes:
            key = write.target
            if key in self.unsure:
                raise Undefined
            self.rules.forbid("write.insert", write.verb == "insert" and key in state, "exists")
            self.rules.forbid(
                "write.update", write.verb == "update" and key not in state, "missing"
            )
            stored = state.pop(key, {})
            if write.verb != "delete":
                state[key] = write_through(write.mask, write.value, stored, self.rules)
        keys = [write.target for write in writes]
        touched = frozenset(map(root, keys)).union(read)
        changed = (root(key) for key in keys if differ(self.state.get(key), state.get(key)))
        return replace(self, history=(*self.history, Moment(state, touched, frozenset(changed))))

    def _inside(self, place: int, action: Action, before: Transaction) -> Iterator["World"]:
        rules, groups = self.rules, frozenset(map(root, action.keys))
        transaction = replace(before, groups=before.groups | groups)
        if action.verb == "write":
            writes = (*before.writes, *action.argument)
            _check_sequence(writes, rules)
            rules.forbid("tx.read-only", transaction.read_only)
            _check_groups(len(transaction.groups), rules)
            yield self._with(action.client, replace(transaction, writes=writes))
            return
        if action.verb not in ("get", "query") or action.version:
            raise Undefined
        if action.verb == "query" and action.argument.kind in METADATA_KINDS:
            raise Undefined
        read = self._reader(action)
        if action.verb == "query":
            rules.forbid("tx.no-query", not rules.holds("tx.query"))
            rules.forbid("tx.ancestor-query", not groups and not rules.holds("tx.any-query"))
        _check_groups(len(transaction.groups), rules)
        if transaction.doomed:
            raise Undefined
        first_read = dict.fromkeys(groups, len(self.history) - 1) | transaction.first_read
        states = self.states[transaction.began :]
        answers = [read(state) for state in states if transaction.fits(state)]
        for text, answer in {repr(answer): answer for answer in answers}.items():
            reads = (*transaction.reads, (read, text))
            world = self._with(
                action.client, replace(transaction, reads=reads, first_read=first_read)
            )
            yield world._answering(place, answer)

    def _end(self, client: str, transaction: Transaction) -> Iterator["World"]:
        if transaction.read_only and transaction.ended == "commit" and not transaction.doomed:
            raise Undefined
        world = self._with(client, transaction)
        if self._may_conflict(client, transaction):
            yield world._failing(client, "conflict")
        yield from (world._failing(client, error) for error in sorted(transaction.doomed))
        for write in transaction.writes:
            if error := self._error_of(write, transaction):
                yield world._failing(client, error)
        if transaction.ended == "rollback" or not (transaction.writes or transaction.doomed):
            yield world
        elif not transaction.doomed and not self._must_conflict(transaction):
            try:
                yield world._committing(transaction.writes, transaction.groups)
            except Refused as refusal:
                yield world._failing(client, refusal.error)

    def _error_of(self, write: Write, transaction: Transaction) -> str | None:
        """An insert or update may be tried early, on any state since the beginning."""
        exists = {write.target in state for state in self.states[transaction.began :]}
        if write is not next(w for w in transaction.writes if w.target == write.target):
            return None
        if write.verb == "insert" and True in exists:
            return "exists"
        return "missing" if write.verb == "update" and False in exists else None

    def _may_conflict(self, client: str, transaction: Transaction) -> bool:
        reader = not transaction.writes and len(transaction.groups) < 2 and not transaction.doomed
        disturbed = self.contended or len(self.history) > transaction.began + 1
        if reader and disturbed and self.rules.holds("tx.reader"):
            return False
        if transaction.read_only and disturbed and self.rules.holds("tx.read-only-free"):
            return False
        if "tx.conflict-by-group" not in self.rules.clauses:
            return client in self.contended
        since = self.history[transaction.began + 1 :]
        return client in self.contended or any(m.touched & transaction.groups for m in since)

    def _must_conflict(self, transaction: Transaction) -> bool:
        return not transaction.fits(self.state) or any(
            group in moment.changed and self.rules.holds("tx.conflict-by-group")
            for group, first in transaction.first_read.items()
            for moment in self.history[first + 1 :]
        )

    def _with(self, client: str, transaction: Transaction) -> "World":
        return replace(self, transactions=self.transactions | {client: transaction})

    def _answering(self, place: int, answer: dict[str, Any]) -> "World":
        world = replace(self, answers=self.answers | {place: answer})
        if cursor := answer.get("cursor"):
            return replace(world, cursors=self.cursors | {cursor.capture: cursor})
        return world

    def _failing(self, client: str, error: str) -> "World":
        return replace(self, endings=self.endings | {client: error})


def _check_sequence(writes: Collection[Write], rules: Rules) -> None:
    last: dict[Key, str] = {}
    for write in writes:
        if write.base_version:
            raise Undefined
        check_write(write, rules)
        if earlier := last.get(write.target):
            rules.note("tx.last-write")
            verb, error = ("update", "missing") if earlier == "delete" else ("insert", "exists")
            rules.forbid("write.sequence", write.verb == verb, error)
        last[write.target] = write.verb


def _check_groups(count: int, rules: Rules) -> None:
    if count > 1:
        rules.forbid("tx.one-group", not rules.holds("tx.cross-group"))
    if count > 3 and not rules.holds("tx.any-groups"):
        rules.need("tx.25-groups")
        rules.forbid("tx.25-groups", count > 25)
