"""Three ways to make a commit as if its whole transaction ran at that instant.

Each is a policy, which does a transaction's reads and then judges its commit:

- ``ByGroup``, optimistic in every edition but firestore: a write to a group that was read fails it.
- ``ByData``, optimistic in firestore: a change to an entity or to results that were read fails it.
- ``Locking``, pessimistic in any edition: the older one wins, and the younger waits or is aborted.

Only what was read can conflict, so two transactions that only write both commit. One that only
reads commits too, as long as its reads fit one moment.
"""

from collections.abc import Iterable, Sequence

from entitygroups.core.editions import Edition
from entitygroups.core.errors import TransactionFailedError
from entitygroups.core.keys import Key
from entitygroups.core.locks import Locks, Owner
from entitygroups.core.reads import get_entities
from entitygroups.core.storage import Answer, Entities, Search, Snapshot, Storage, View
from entitygroups.core.values import Entity, Time


class Policy:
    """Read from one snapshot, which the first read fixes (tx.snapshot), and never conflict.

    That is all that a read-only transaction needs (tx.read-only-free), or a write outside one.
    The other policies add to it. ``Datastore.commit`` calls ``check_reads``, then ``claim_writes``.
    """

    def __init__(self, storage: Storage, edition: Edition) -> None:
        self.storage = storage
        self.edition = edition
        self.snapshot: Snapshot | None = None

    def view(self) -> Snapshot:
        if self.snapshot is None:
            self.snapshot = self.storage.snapshot()
        return self.snapshot

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """The snapshot lacks the transaction's own writes (tx.own-writes)."""
        return get_entities(self.view(), keys, self.edition)

    def search(self, search: Search[Answer]) -> Answer:
        return search.answer(self.view(), {})

    def check_reads(self, latest: View) -> None:
        """Refuse the commit if what was read has changed (tx.serializable, tx.independent)."""

    def check_one_moment(self) -> None:
        """Refuse a commit without writes if the reads saw different states (tx.snapshot)."""

    def claim_writes(self, stored: Entities, written: Entities) -> None:
        """Get the right to write, which may mean waiting."""

    def close_snapshot(self) -> None:
        if self.snapshot is not None:
            self.snapshot.close()

    def close(self) -> None:
        self.close_snapshot()

    def conflict(self, what: str, clause: str) -> TransactionFailedError:
        return TransactionFailedError(
            f"another write changed {what} that the transaction had read, which is a conflict "
            f"in edition {self.edition.name}",
            clause=clause,
        )


class ByGroup(Policy):
    """Fail if anything was written anywhere in a group that was read (tx.conflict-by-group)."""

    def __init__(self, storage: Storage, edition: Edition) -> None:
        super().__init__(storage, edition)
        self.group_versions: dict[Key, Time] = {}

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        for key in keys:
            self.watch(key.root)
        return super().get(keys)

    def search(self, search: Search[Answer]) -> Answer:
        answer = super().search(search)
        if search.ancestor is not None:
            self.watch(search.ancestor.root)
        return answer

    def watch(self, root: Key) -> None:
        if root not in self.group_versions:
            self.group_versions[root] = self.view().group_version(root)

    def check_reads(self, latest: View) -> None:
        for root, version in self.group_versions.items():
            if latest.group_version(root) > version:  # that of an empty group may fall back to 0
                raise self.conflict("an entity group", "tx.conflict-by-group")


class ByData(Policy):
    """Fail if a get or a query would now have another answer (tx.conflict-by-data)."""

    def __init__(self, storage: Storage, edition: Edition) -> None:
        super().__init__(storage, edition)
        self.gets: list[tuple[Sequence[Key], list[Time | None]]] = []
        self.searches: list[tuple[Search[object], object]] = []

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        entities = super().get(keys)
        self.gets.append((tuple(keys), versions_of(entities)))
        return entities

    def search(self, search: Search[Answer]) -> Answer:
        answer = super().search(search)
        self.searches.append((search, answer))
        return answer

    def check_reads(self, latest: View) -> None:
        for keys, versions in self.gets:
            if versions_of(get_entities(latest, keys, self.edition)) != versions:
                raise self.conflict("data", "tx.conflict-by-data")
        for search, answer in self.searches:
            if search.answer(latest, {}) != answer:
                raise self.conflict("data", "tx.conflict-by-data")


class Locking(ByData):
    """Lock what is read or written, or its whole group in an edition that conflicts by group.

    Locks live in one process, so the inherited check stays, for writers in other processes.
    """

    def __init__(
        self, storage: Storage, edition: Edition, locks: Locks, started: int | None
    ) -> None:
        super().__init__(storage, edition)
        self.locks = locks
        self.owner = Owner(started)

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        self.lock_for_reading(keys, [])
        return super().get(keys)

    def search(self, search: Search[Answer]) -> Answer:
        if self.edition.conflicts_by_group and search.ancestor is not None:
            self.lock_for_reading([search.ancestor], [])
        else:
            self.lock_for_reading([], [search])
        return super().search(search)

    def lock_for_reading(self, keys: Sequence[Key], ranges: list[Search[object]]) -> None:
        """Then move on to the latest state, in which all that was locked before is unchanged."""
        self.locks.lock_for_reading(self.owner, self.lock_names(keys), ranges)
        self.close_snapshot()
        self.snapshot = self.storage.snapshot()
        self.owner.check_not_aborted()

    def check_reads(self, latest: View) -> None:
        self.owner.check_not_aborted()
        super().check_reads(latest)

    def check_one_moment(self) -> None:
        if self.snapshot is not None:
            super().check_reads(self.snapshot)

    def claim_writes(self, stored: Entities, written: Entities) -> None:
        before_and_after = [*stored.values(), *written.values()]
        entities = [entity for entity in before_and_after if entity is not None]
        self.locks.lock_for_writing(self.owner, self.lock_names(written), entities)

    def lock_names(self, keys: Iterable[Key]) -> set[Key]:
        if self.edition.conflicts_by_group:
            return {key.root for key in keys}
        return set(keys)

    def close(self) -> None:
        self.close_snapshot()
        self.locks.release(self.owner)


def versions_of(entities: Sequence[Entity | None]) -> list[Time | None]:
    return [None if entity is None else entity.version for entity in entities]
