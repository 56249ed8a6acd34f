"""A datastore applies one edition's rules to a storage. Its operations are outside transactions."""

from collections.abc import Collection, Container, Sequence
from contextlib import closing
from typing import Any, Literal, Protocol, Self

from entitygroups.core.conflicts import Locking, Policy
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadRequestError
from entitygroups.core.ids import IdPolicy, assign_ids
from entitygroups.core.keys import Key, check_complete, check_key, check_writable
from entitygroups.core.lag import Lag
from entitygroups.core.locks import Locks
from entitygroups.core.mutations import Commit, Mutation, Outcome, apply_mutation, check_mutation
from entitygroups.core.reads import get_entities, snapshot_at
from entitygroups.core.storage import Answer, Entities, Search, Storage
from entitygroups.core.values import Entity, Properties, Time

ConcurrencyMode = Literal["optimistic", "pessimistic"]


class Limits(Protocol):
    """The rules about what is inside an entity, which are in ``entitygroups.contents``."""

    def check_entity(self, key: Key, properties: Properties) -> None: ...

    def check_query(self, query: Any, summed: Collection[str] = ()) -> None: ...


class Datastore:
    """Many threads may use it."""

    def __init__(
        self,
        storage: Storage,
        edition: Edition,
        limits: Limits,
        *,
        concurrency_mode: ConcurrencyMode = "optimistic",
        consistency: float = 1,
        seed: int = 0,
        id_policy: IdPolicy = "scattered",
    ) -> None:
        self.storage = storage
        self.edition = edition
        self.limits = limits
        self.concurrency_mode = concurrency_mode
        self.id_policy = id_policy
        self.locks = Locks()
        self.lag = Lag(edition, consistency, seed)

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """Return the latest committed entities (entity.read)."""
        for key in keys:
            check_complete(key, self.edition)
        entities = get_entities(self.storage, keys, self.edition)
        self.lag.catch_up(keys)
        return entities

    def search(self, search: Search[Answer]) -> Answer:
        with Reader(self) as reader:
            return reader.search(search)

    def write(self, mutations: Sequence[Mutation], started: int | None = None) -> Commit:
        """Commit any number of mutations, in any groups (write.batch, write.many, write.once).

        A write that had to wait passes on ``waiter.started`` when it is repeated, to keep its age.
        """
        mutations = self.prepare(mutations)
        if len(mutations) > 1 and len({mutation.key for mutation in mutations}) < len(mutations):
            raise BadRequestError(
                "outside a transaction, a batch writes each entity once", clause="write.once"
            )
        if self.concurrency_mode == "pessimistic":
            with closing(Locking(self.storage, self.edition, self.locks, started)) as policy:
                return self.commit(mutations, policy)
        return self.commit(mutations, Policy(self.storage, self.edition))

    def allocate(self, keys: Sequence[Key]) -> list[Key]:
        """Complete keys with IDs that will not be issued again (id.allocate)."""
        for key in keys:
            if key.is_complete:
                raise BadRequestError(f"key {key} is already complete", clause="id.allocate")
            check_key(key, self.edition)
            check_writable(key)
        return assign_ids(keys, self.storage, self.id_policy)

    def reserve(self, keys: Sequence[Key]) -> None:
        """Keep these keys' IDs from being assigned (id.allocate)."""
        for key in keys:
            check_complete(key, self.edition)
            check_writable(key)
        self.storage.reserve([key for key in keys if isinstance(key.identifier, int)])

    def prepare(
        self, mutations: Sequence[Mutation], pending: Container[Key] = ()
    ) -> list[Mutation]:
        """Check every mutation, then assign IDs that avoid the pending keys (id.assigned)."""
        incomplete = []
        for mutation in mutations:
            check_mutation(mutation, self.edition)
            if mutation.properties is not None:
                self.limits.check_entity(mutation.key, mutation.properties)
            if not mutation.key.is_complete:
                incomplete.append(mutation.key)
        if not incomplete:
            return list(mutations)

        named = {mutation.key for mutation in mutations}
        assigned = iter(assign_ids(incomplete, self.storage, self.id_policy, named, pending))
        prepared = []
        for mutation in mutations:
            if not mutation.key.is_complete:
                mutation = Mutation(next(assigned), mutation.properties, "fresh", mutation.edit)
            prepared.append(mutation)
        return prepared

    def commit(
        self, mutations: Sequence[Mutation], policy: Policy, groups: Collection[Key] = ()
    ) -> Commit:
        """Apply all the prepared mutations or none (tx.atomic).

        ``groups`` are those that the policy has read, which must not change meanwhile.
        """
        keys = [mutation.key for mutation in mutations]
        with self.storage.update([*keys, *groups]) as update:
            policy.check_reads(update)
            stored = dict(zip(keys, update.get(keys), strict=True))
            written, outcomes = self._apply(mutations, stored, update.time)
            policy.claim_writes(stored, written)
            policy.close_snapshot()  # so that the storage need not keep what is replaced
            self.lag.record(stored, update.time)
            update.write(written)
            return Commit(update.time, outcomes)

    def _apply(
        self, mutations: Sequence[Mutation], stored: Entities, time: Time
    ) -> tuple[Entities, list[Outcome]]:
        """Each mutation sees what the earlier ones left, so the last wins (tx.last-write)."""
        written: dict[Key, Entity | None] = {}
        outcomes = []
        for mutation in mutations:
            key = mutation.key
            before = written.get(key, stored[key])
            if mutation.edit is None:
                outcome = apply_mutation(mutation, before, time)
            else:
                outcome = mutation.edit.apply(mutation, stored[key], before, time)
                if outcome.after is not None and outcome.after is not before:
                    self.limits.check_entity(key, outcome.after.properties)
            if not outcome.conflict:
                written[key] = outcome.after
            outcomes.append(outcome)
        return written, outcomes


class Reader:
    """Reads at one moment, the present or a past one, with none of the limits of a transaction.

    Of the present, a query without an ancestor may lag, and with ``eventual`` so may any read.
    """

    def __init__(
        self, datastore: Datastore, read_time: Time | None = None, eventual: bool = False
    ) -> None:
        self.datastore = datastore
        self.edition = datastore.edition
        self._eventual = eventual
        self._is_present = read_time is None
        self._snapshot = snapshot_at(datastore.storage, read_time)
        self.read_time = self._snapshot.time

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """A strong get brings its groups up to date (lag.catch-up, lag.eventual-read)."""
        for key in keys:
            check_complete(key, self.edition)
        entities = get_entities(self._snapshot, keys, self.edition)
        if self._is_present and self._eventual:
            stale = self.datastore.lag.stale_entities(self.read_time)
            return [stale.get(key, entity) for key, entity in zip(keys, entities, strict=True)]
        if self._is_present:
            self.datastore.lag.catch_up(keys)
        return entities

    def search(self, search: Search[Answer]) -> Answer:
        ancestor = search.ancestor
        if self.may_lag(ancestor):
            return search.answer(self._snapshot, self.datastore.lag.stale_entities(self.read_time))
        if self._is_present and ancestor is not None:
            self.datastore.lag.catch_up([ancestor])
        return search.answer(self._snapshot, {})

    def may_lag(self, ancestor: Key | None) -> bool:
        """Only an ancestor query is sure to see every commit (query.ancestor, query.current)."""
        is_weak = ancestor is None or self._eventual
        return is_weak and self._is_present and self.edition.queries_may_lag

    def close(self) -> None:
        self._snapshot.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
