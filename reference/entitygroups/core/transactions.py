"""A transaction reads from one snapshot, and holds its writes until it commits (tx.isolated).

It takes no locks. It remembers what it read, and its commit fails if any of that has changed, so a
commit that succeeds is as if the whole transaction ran at that instant (tx.serializable).
"""

import threading
from collections.abc import Callable, Sequence

from entitygroups.core import rows
from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadRequestError, TransactionFailedError
from entitygroups.core.keys import Key
from entitygroups.core.store import Snapshot, T, View
from entitygroups.core.values import Entity
from entitygroups.core.writes import Change, Mutation


class Transaction:
    """One thread may interleave several, and several threads may share one.

    An operation that is refused leaves the transaction as it was.
    """

    def __init__(
        self, datastore: Datastore, *, cross_group: bool = True, read_only: bool = False
    ) -> None:
        self.datastore = datastore
        self.edition = datastore.edition
        self.active = True
        self._cross_group = cross_group
        self._read_only = read_only
        self._lock = threading.Lock()
        self._snapshot: Snapshot | None = None
        self._groups: set[bytes] = set()
        self._rows_read: dict[bytes, bytes | None] = {}
        self._queries_run: list[tuple[Callable[[View], object], object]] = []
        self._changes: dict[bytes, Change] = {}

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """Read from the snapshot, which lacks the transaction's own writes (tx.own-writes)."""
        wanted, groups = self.datastore.locate(keys)
        with self._lock:
            self._enter(groups)
            return rows.read_entities(keys, self._watch(wanted, groups))

    def query(self, ancestor: Key | None, function: Callable[[View], T]) -> T:
        """Run a query's reads on the snapshot (tx.no-query, tx.ancestor-query, tx.any-query)."""
        if not self.edition.ancestor_queries_in_transactions:
            raise BadRequestError(
                f"edition {self.edition.name} has no queries in transactions", clause="tx.no-query"
            )
        if ancestor is None and not self.edition.global_queries_in_transactions:
            raise BadRequestError(
                f"in edition {self.edition.name}, a query in a transaction needs an ancestor",
                clause="tx.ancestor-query",
            )
        groups = {ancestor.group} if ancestor else set()
        with self._lock:
            self._enter(groups)
            answer = self._read(function)
            if self.edition.conflicts_by_group:
                self._watch([], groups)
            else:
                self._queries_run.append((function, answer))
            return answer

    def write(self, mutations: Sequence[Mutation]) -> list[Key]:
        """Hold mutations for the commit, and return their complete keys (tx.read-only)."""
        if self._read_only and mutations:
            raise BadRequestError("this transaction is read-only", clause="tx.read-only")
        with self._lock:
            batch: dict[bytes, Change] = {}
            keys, groups = [], set()
            for change in self.datastore.prepare(mutations, self._changes):
                key = change.key
                earlier = batch.get(key.encoded) or self._changes.get(key.encoded)
                batch[key.encoded] = follow(earlier, change) if earlier else change
                keys.append(key)
                groups.add(key.group)
            self._enter(groups)
            self._changes |= batch
            return keys

    def commit(self) -> int:
        """Apply every write or none (tx.atomic), and return their version, or 0 without any."""
        with self._lock:
            self._check_active()
            self._finish()
            if not self._changes:
                return 0
            return self.datastore.apply(self._changes.values(), self._check_reads)

    def rollback(self) -> None:
        """Drop the writes. It is harmless on a transaction that has ended."""
        with self._lock:
            self._finish()

    def _check_active(self) -> None:
        """Refuse to go on after a commit or a rollback (tx.finished)."""
        if not self.active:
            raise BadRequestError("the transaction has ended", clause="tx.finished")

    def _finish(self) -> None:
        self.active = False
        if self._snapshot:
            self._snapshot.close()
            self._snapshot = None

    def _enter(self, groups: set[bytes]) -> None:
        """Refuse too many groups (tx.one-group, tx.25-groups, tx.any-groups)."""
        self._check_active()
        limit = self.edition.max_groups
        if limit is None or groups <= self._groups:
            return
        groups = self._groups | groups
        if len(groups) > 1 and (limit == 1 or not self._cross_group):
            advice = (
                "; use one root, or edition datastore" if limit == 1 else " unless it has xg=True"
            )
            raise BadRequestError(
                f"in edition {self.edition.name}, a transaction works on one entity group" + advice,
                clause="tx.one-group" if limit == 1 else f"tx.{limit}-groups",
            )
        if len(groups) > limit:
            raise BadRequestError(
                f"in edition {self.edition.name}, a transaction works on at most {limit} "
                "entity groups",
                clause=f"tx.{limit}-groups",
            )
        self._groups = groups

    def _read(self, function: Callable[[View], T]) -> T:
        """The first read fixes the snapshot (tx.snapshot)."""
        if self._snapshot is None:
            self._snapshot = self.datastore.store.snapshot()
        return self._snapshot.read(function)

    def _watch(self, wanted: list[bytes], groups: set[bytes]) -> list[bytes | None]:
        """Read rows, and note what must not change (tx.conflict-by-group, tx.conflict-by-data)."""
        by_group = self.edition.conflicts_by_group
        versions = [rows.GROUP + group for group in groups] if by_group else []
        found = self._read(lambda view: view.get(versions + wanted, groups))
        self._rows_read.update(zip(versions if by_group else wanted, found))  # noqa: B905
        return found[len(versions) :]

    def _check_reads(self, view: View) -> set[bytes]:
        now = view.get(list(self._rows_read), self._groups or None)
        unchanged = now == list(self._rows_read.values())
        for function, answer in self._queries_run:
            unchanged = unchanged and function(view) == answer
        if unchanged:
            return self._groups
        by_group = self.edition.conflicts_by_group
        raise TransactionFailedError(
            f"another write changed {'an entity group' if by_group else 'data'} that the "
            f"transaction had read, which is a conflict in edition {self.edition.name}",
            clause="tx.conflict-by-group" if by_group else "tx.conflict-by-data",
        )


def follow(earlier: Change, later: Change) -> Change:
    """Join two writes of one entity: the later wins (tx.last-write, write.sequence)."""
    if later.expect == ("absent" if earlier.record else "present"):
        raise BadRequestError(
            f"a transaction cannot insert {later.key} after writing it, nor update it after "
            "deleting it",
            clause="write.sequence",
        )
    return Change(later.key, later.record, earlier.expect)
