"""A datastore for tests, whose commits can be made to conflict without threads."""

from collections import Counter
from collections.abc import Callable, Sequence

from entitygroups.core import keys as core
from entitygroups.core.errors import BadArgumentError, TransactionFailedError
from entitygroups.core.store import T, View
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.core.writes import Mutation
from entitygroups.db.connection import DEFAULT_APP, DEFAULT_EDITION, Connection
from entitygroups.db.operations import Keyed, core_key
from entitygroups.stores.opening import open_datastore


class Sandbox(Connection):
    """An empty datastore in memory, current for the length of a ``with`` statement."""

    def __init__(self, edition: str = DEFAULT_EDITION, app: str = DEFAULT_APP) -> None:
        super().__init__(open_datastore(None, edition), app)
        self._conflicts: Counter[bytes] = Counter()

    def conflict(self, member: Keyed, times: int = 1) -> None:
        """Make the next commits conflict that use this key's or instance's entity group."""
        if not isinstance(times, int) or times < 0:
            raise BadArgumentError(f"times must be an integer, 0 or more, not {times!r}")
        self._conflicts[core_key(member).group] = times

    @property
    def conflicts_left(self) -> int:
        return self._conflicts.total()

    def begin(self, xg: bool, read_only: bool) -> Transaction:
        transaction = Contended(self.datastore, cross_group=xg, read_only=read_only)
        transaction.conflicts = self._conflicts
        return transaction


class Contended(Transaction):
    """As with a real conflict, a transaction that writes nothing always commits."""

    conflicts: Counter[bytes]
    used: frozenset[bytes] = frozenset()
    has_written = False

    def get(self, keys: Sequence[core.Key]) -> list[Entity | None]:
        entities = super().get(keys)
        self.used |= {key.group for key in keys}
        return entities

    def query(self, ancestor: core.Key | None, function: Callable[[View], T]) -> T:
        answer = super().query(ancestor, function)
        self.used |= {ancestor.group} if ancestor else set()
        return answer

    def write(self, mutations: Sequence[Mutation]) -> list[core.Key]:
        keys = super().write(mutations)
        self.used |= {key.group for key in keys}
        self.has_written |= bool(keys)
        return keys

    def commit(self) -> int:
        contended = [group for group in self.used if self.conflicts[group] > 0]
        if not (contended and self.has_written and self.active):
            return super().commit()
        self.conflicts.subtract(contended)
        self.rollback()
        raise TransactionFailedError("the test asked for this commit to conflict")
