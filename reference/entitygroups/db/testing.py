"""A datastore for tests, whose commits can be made to conflict without threads."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from entitygroups.core import keys as core
from entitygroups.core.errors import BadArgumentError, TransactionFailedError
from entitygroups.core.mutations import Commit, Mutation
from entitygroups.core.storage import Search
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.db.connection import DEFAULT_APP, DEFAULT_EDITION, Connection
from entitygroups.db.operations import Keyed, core_key

Answer = TypeVar("Answer")


class Sandbox(Connection):
    """An empty datastore in memory, current for the length of a ``with`` statement.

    It takes the options of ``connect``.
    """

    def __init__(self, edition: str = DEFAULT_EDITION, app: str = DEFAULT_APP, **options: Any):
        super().__init__(None, edition=edition, app=app, **options)
        self._conflicts: Counter[core.Key] = Counter()
        self._new_transaction = partial(ContendedTransaction, self._conflicts)

    def conflict(self, member: Keyed, times: int = 1) -> None:
        """Make the next commits conflict that use this key's or instance's entity group."""
        if not isinstance(times, int) or times < 0:
            raise BadArgumentError(f"times must be an integer, 0 or more, not {times!r}")
        self._conflicts[core_key(member).root] = times

    @property
    def conflicts_left(self) -> int:
        return self._conflicts.total()


class ContendedTransaction(Transaction):
    """As with a real conflict, a transaction that writes nothing always commits."""

    def __init__(self, conflicts: Counter[core.Key], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.conflicts = conflicts
        self.roots: set[core.Key] = set()
        self.has_written = False

    def get(self, keys: Sequence[core.Key]) -> list[Entity | None]:
        entities = super().get(keys)
        self.roots.update(key.root for key in keys)
        return entities

    def search(self, search: Search[Answer]) -> Answer:
        answer = super().search(search)
        if search.ancestor is not None:
            self.roots.add(search.ancestor.root)
        return answer

    def write(self, mutations: Sequence[Mutation]) -> list[core.Key]:
        keys = super().write(mutations)
        self.roots.update(key.root for key in keys)
        self.has_written |= bool(keys)
        return keys

    def commit(self, mutations: Sequence[Mutation] = ()) -> Commit:
        contended = [root for root in self.roots if self.conflicts[root] > 0]
        if not (contended and self.has_written and self.active):
            return super().commit(mutations)
        self.conflicts.subtract(contended)
        self.rollback()
        raise TransactionFailedError("the test asked for this commit to conflict")
