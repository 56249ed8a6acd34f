"""A datastore applies one edition's rules to a store. Its operations are outside transactions."""

from collections import ChainMap
from collections.abc import Callable, Collection, Container, Sequence

from entitygroups.core import rows
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.ids import Allocator
from entitygroups.core.keys import Key, build, check_complete, check_key, check_writable
from entitygroups.core.records import encode_record
from entitygroups.core.store import Store, T, View, Writes
from entitygroups.core.values import Entity
from entitygroups.core.writes import Change, Mutation, plan_writes


class Datastore:
    """Safe to use from many threads."""

    def __init__(self, store: Store, edition: Edition) -> None:
        if not (store.serial or edition.conflicts_by_group):
            raise BadArgumentError(
                f"this store keeps updates apart by entity group, which edition {edition.name} "
                "does not have; use edition datastore"
            )
        self.store = store
        self.edition = edition
        self.ids = Allocator(store)

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """Return each key's entity, or None, whether or not its ancestors exist (entity.read)."""
        wanted, groups = self.locate(keys)
        return rows.read_entities(keys, self.store.lookup(wanted, groups))

    def write(self, mutations: Sequence[Mutation]) -> list[Key]:
        """Apply the mutations, and return their complete keys."""
        changes = self.prepare(mutations)
        self.apply(changes)
        return [change.key for change in changes]

    def query(self, ancestor: Key | None, function: Callable[[View], T]) -> T:
        """Run a query's reads on the latest state."""
        return self.store.read(function)

    def allocate(self, keys: Sequence[Key]) -> list[Key]:
        """Complete keys with IDs that will not be issued again (id.allocate)."""
        for key in keys:
            if key.identifier is not None:
                raise BadRequestError(f"key {key} is already complete", clause="id.allocate")
            check_key(key, self.edition)
            check_writable(key)
        return self.ids.complete(keys)

    def reserve(self, keys: Sequence[Key]) -> None:
        for key in keys:
            check_complete(key, self.edition)
            check_writable(key)
        self.ids.reserve([key for key in keys if isinstance(key.identifier, int)])

    def locate(self, keys: Sequence[Key]) -> tuple[list[bytes], set[bytes]]:
        """Check keys that are to be read, and return their rows and their groups."""
        wanted, groups = [], set()
        for key in keys:
            check_complete(key, self.edition)
            wanted.append(rows.ENTITY + key.encoded)
            groups.add(key.group)
        return wanted, groups

    def prepare(
        self,
        mutations: Sequence[Mutation],
        pending: dict[bytes, Change] = {},  # noqa: B006 - only read
    ) -> list[Change]:
        """Check every mutation, then assign IDs that avoid the ``pending`` keys (id.assigned)."""
        changes: list[Change] = []
        unnamed = []
        for key, properties, expect in mutations:
            if key.path[-1][1] is None and properties is not None and expect != "present":
                check_key(key, self.edition)
                unnamed.append(len(changes))
            else:
                check_complete(key, self.edition)
            check_writable(key)
            record = None if properties is None else encode_record(key, properties)
            changes.append(build(Change, (key, record, expect)))
        if unnamed:
            taken: Container[bytes] = pending
            if len(unnamed) < len(changes):
                taken = ChainMap({change.key.encoded: change for change in changes}, pending)
            keys = self.ids.complete([changes[at].key for at in unnamed], taken)
            for at in reversed(unnamed):
                changes[at] = build(Change, (keys.pop(), changes[at].record, "fresh"))
        return changes

    def apply(
        self,
        changes: Collection[Change],
        guard: Callable[[View], Collection[bytes]] | None = None,
    ) -> int:
        """Commit all the changes or none (tx.atomic, write.once), and return their version.

        The guard sees the state that they would replace. It raises to stop them, or returns
        further groups that must stay as it saw them.
        """
        if len(changes) > 1 and len({change.key.encoded for change in changes}) < len(changes):
            raise BadRequestError(
                "outside a transaction, a batch writes each entity once", clause="write.once"
            )
        version = 0

        def plan(view: View) -> Writes:
            nonlocal version
            held = guard(view) if guard else ()
            writes, version = plan_writes(view, changes, index_all=self.store.durable)
            for group in held:
                writes.setdefault(group, {})
            return writes

        self.store.update(plan)
        return version
