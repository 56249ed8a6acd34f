"""A transaction holds its writes until it commits, and not even its own reads see them before.

How it is kept apart from other transactions is up to its policy, in ``conflicts``.
"""

import threading
from collections.abc import Sequence

from entitygroups.core.conflicts import ByData, ByGroup, Locking, Policy
from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadRequestError
from entitygroups.core.keys import Key, check_complete
from entitygroups.core.locks import MustWaitError
from entitygroups.core.mutations import Commit, Mutation, check_sequence
from entitygroups.core.reads import snapshot_at
from entitygroups.core.storage import Answer, Search
from entitygroups.core.values import Entity, Time


class Transaction:
    """One thread may interleave several, and several threads may share one.

    An operation that is invalid, or that must wait for a lock, can be tried again. With a
    ``read_time`` the transaction is read-only. A retry passes on ``started``, to keep its age.
    """

    def __init__(
        self,
        datastore: Datastore,
        *,
        cross_group: bool = True,
        read_only: bool = False,
        read_time: Time | None = None,
        started: int | None = None,
    ) -> None:
        self.datastore = datastore
        self.edition = datastore.edition
        self.active = True
        self.mutations: list[Mutation] = []
        self._cross_group = cross_group
        self._read_only = read_only or read_time is not None
        self._mutex = threading.RLock()
        self._groups: set[Key] = set()
        self._last_mutations: dict[Key, Mutation] = {}
        self.policy = choose_policy(datastore, self._read_only, started)
        if read_time is not None:
            self.policy.snapshot = snapshot_at(datastore.storage, read_time)

    @property
    def started(self) -> int | None:
        """Its place in the order of age, once it has asked for a lock."""
        if isinstance(self.policy, Locking):
            return self.policy.owner.started
        return None

    @property
    def was_aborted(self) -> bool:
        """Whether it has lost its locks."""
        return isinstance(self.policy, Locking) and self.policy.owner.aborted_because is not None

    @property
    def read_time(self) -> Time:
        """The moment that its last read saw (time.read)."""
        if self.policy.snapshot is None:
            return self.datastore.storage.now()
        return self.policy.snapshot.time

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """A key counts as read even if there is no entity at it."""
        for key in keys:
            check_complete(key, self.edition)
        with self._mutex:
            self._check_active()
            groups = self._checked_groups(keys)
            entities = self.policy.get(keys)
            self._groups = groups
            self.datastore.lag.catch_up(keys)
            return entities

    def search(self, search: Search[Answer]) -> Answer:
        """A query counts as a read (tx.query, tx.no-query, tx.ancestor-query, tx.any-query)."""
        if not self.edition.ancestor_queries_in_transactions:
            raise BadRequestError(
                f"edition {self.edition.name} has no queries in transactions", clause="tx.no-query"
            )
        if search.ancestor is None and not self.edition.global_queries_in_transactions:
            raise BadRequestError(
                f"in edition {self.edition.name}, a query in a transaction needs an ancestor",
                clause="tx.ancestor-query",
            )
        ancestors = [] if search.ancestor is None else [search.ancestor]
        with self._mutex:
            self._check_active()
            groups = self._checked_groups(ancestors)
            answer = self.policy.search(search)
            self._groups = groups
            self.datastore.lag.catch_up(ancestors)
            return answer

    def write(self, mutations: Sequence[Mutation]) -> list[Key]:
        """Hold mutations for the commit, and return their complete keys (tx.isolated)."""
        with self._mutex:
            self._check_active()
            mutations = self._prepare(mutations)
            keys = [mutation.key for mutation in mutations]
            self._groups = self._checked_groups(keys)
            for mutation in mutations:
                self.mutations.append(mutation)
                self._last_mutations[mutation.key] = mutation
            return keys

    def commit(self, mutations: Sequence[Mutation] = ()) -> Commit:
        """Apply the held mutations and then these, all or none (tx.atomic), and end.

        One that writes nothing commits, unless it lost its locks between two reads (tx.reader).
        """
        with self._mutex:
            self._check_active()
            groups = self._groups
            if mutations:
                mutations = self._prepare(mutations)
                groups = self._checked_groups([mutation.key for mutation in mutations])
            mutations = [*self.mutations, *mutations]
            try:
                if mutations:
                    commit = self.datastore.commit(mutations, self.policy, groups)
                else:
                    self.policy.check_one_moment()
                    commit = Commit(self.read_time, ())
                self._end()
            except MustWaitError:
                raise
            except BaseException:
                self._end()
                raise
            return commit

    def rollback(self) -> None:
        """End without applying anything. It is harmless on a transaction that has ended."""
        with self._mutex:
            self._end()

    def _end(self) -> None:
        self.active = False
        self.policy.close()

    def _check_active(self) -> None:
        if not self.active:
            raise BadRequestError("the transaction has ended", clause="tx.finished")

    def _prepare(self, mutations: Sequence[Mutation]) -> list[Mutation]:
        """Refuse mutations that this transaction cannot take (tx.read-only, write.sequence)."""
        if mutations and self._read_only:
            raise BadRequestError("this transaction is read-only", clause="tx.read-only")
        prepared = self.datastore.prepare(mutations, self._last_mutations)
        batch: dict[Key, Mutation] = {}
        for mutation in prepared:
            earlier = batch.get(mutation.key) or self._last_mutations.get(mutation.key)
            if earlier is not None:
                check_sequence(earlier, mutation)
            batch[mutation.key] = mutation
        return prepared

    def _checked_groups(self, keys: Sequence[Key]) -> set[Key]:
        """Its groups once it has used these keys too, unless they would be too many."""
        if self.edition.max_groups is None:
            return set()  # in this edition, groups play no part in transactions (tx.any-groups)
        groups = self._groups.copy()
        for key in keys:
            groups.add(key.root)
        if len(groups) > 1:
            self._check_cross_group(len(groups), self.edition.max_groups)
        return groups

    def _check_cross_group(self, count: int, limit: int) -> None:
        """Refuse a further group (tx.one-group, tx.cross-group, tx.xg-flag, tx.25-groups)."""
        rule = f"in edition {self.edition.name}, a transaction works on"
        if limit == 1:
            raise BadRequestError(
                f"{rule} one entity group; use one root, or edition datastore",
                clause="tx.one-group",
            )
        if not self._cross_group:
            raise BadRequestError(
                f"{rule} one entity group unless it has xg=True", clause="tx.xg-flag"
            )
        if count > limit:
            raise BadRequestError(
                f"{rule} at most {limit} entity groups", clause=f"tx.{limit}-groups"
            )


def choose_policy(datastore: Datastore, read_only: bool, started: int | None) -> Policy:
    storage, edition = datastore.storage, datastore.edition
    if read_only:
        return Policy(storage, edition)
    if datastore.concurrency_mode == "pessimistic":
        return Locking(storage, edition, datastore.locks, started)
    if edition.conflicts_by_group:
        return ByGroup(storage, edition)
    return ByData(storage, edition)
