"""One way that a program can have gone so far, and every way that it can go on."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ...cases.values import Key
from ..program import Action, Write, root
from .queries import Answer, Cursors, Search, State
from .rules import Refused, Rules, Undefined
from .validity import check_lookup, check_write

Reader = Callable[[State], Answer]


@dataclass(frozen=True)
class Moment:
    """The store after one commit."""

    state: State
    touched: frozenset[Key] = frozenset()  # the groups that the commit named
    changed: frozenset[Key] = frozenset()  # the same, but for deletes that found nothing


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
    cursors: Cursors = field(default_factory=dict)
    history: tuple[Moment, ...] = (Moment({}),)
    unsure: frozenset[Key] = frozenset()  # a refused batch may have written these
    transactions: dict[str, Transaction] = field(default_factory=dict)
    endings: dict[str, str] = field(default_factory=dict)  # of the clients that met an error
    answers: dict[int, Answer] = field(default_factory=dict)  # by place in the program

    @property
    def state(self) -> State:
        """The latest committed entities."""
        return self.history[-1].state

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
                yield self._with(action.client, replace(transaction, doomed=errors))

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
                    yield replace(self, history=(Moment({}),), unsure=frozenset())
                case "get" | "query":
                    yield self._answering(place, self._reader(action)(self.state))
                case "write":
                    yield self._write(action.argument)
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
            gaps = {action.argument.get("start"), action.argument.get("end")} - {None}
            if self.unsure or not gaps <= self.cursors.keys():
                raise Undefined
            search = Search(action.argument, self.rules)
            return lambda state: search.answer(state, self.cursors)
        keys = action.keys
        for key in keys:
            check_lookup(key, self.rules)
        if self.unsure.intersection(keys) or len(set(keys)) < len(keys):
            raise Undefined
        return lambda state: {"is": [state.get(key) for key in keys]}

    def _write(self, writes: list[Write]) -> "World":
        keys = [write.target for write in writes]
        self.rules.note("write.batch", len(writes) > 1)
        for write in writes:
            check_write(write, self.rules)
        self.rules.forbid("write.once", len(set(keys)) < len(keys))
        if len({write.verb for write in writes} & {"insert", "update"}) > 1:
            raise Undefined  # either could be the one to fail
        return self._committing(writes)

    def _committing(self, writes: Collection[Write]) -> "World":
        state, changed = dict(self.state), set()
        for write in writes:
            key = write.target
            if key in self.unsure:
                raise Undefined
            self.rules.forbid("write.insert", write.verb == "insert" and key in state, "exists")
            self.rules.forbid(
                "write.update", write.verb == "update" and key not in state, "missing"
            )
            if write.verb != "delete" or state.pop(key, None) is not None:
                changed.add(root(key))
            if write.verb != "delete":
                state[key] = write.value
        touched = frozenset(root(write.target) for write in writes)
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
        if action.verb not in ("get", "query"):
            raise Undefined
        read = self._reader(action)
        if action.verb == "query":
            rules.forbid("tx.no-query", not rules.holds("tx.query"))
            rules.forbid("tx.ancestor-query", not groups and not rules.holds("tx.any-query"))
        _check_groups(len(transaction.groups), rules)
        if transaction.doomed:
            raise Undefined
        first_read = dict.fromkeys(groups, len(self.history) - 1) | transaction.first_read
        states = [moment.state for moment in self.history[transaction.began :]]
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
                yield world._committing(transaction.writes)
            except Refused as refusal:
                yield world._failing(client, refusal.error)

    def _error_of(self, write: Write, transaction: Transaction) -> str | None:
        """An insert or update may be tried early, on any state since the beginning."""
        exists = {write.target in moment.state for moment in self.history[transaction.began :]}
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
        return replace(self, answers=self.answers | {place: answer})

    def _failing(self, client: str, error: str) -> "World":
        return replace(self, endings=self.endings | {client: error})


def _check_sequence(writes: Collection[Write], rules: Rules) -> None:
    last: dict[Key, str] = {}
    for write in writes:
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
