"""A store that outlives its process may be opened by a door that cannot see what it holds.

That is refused, since the data would seem lost. The entities alone decide. So that an ordinary
opening need not read them all, a row marks a store that has had a key which some edition refuses.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from entitygroups.core import rows, sortable
from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import EDITIONS, Edition
from entitygroups.core.errors import InvalidError, OutcomeUnknownError, StoreError, UnavailableError
from entitygroups.core.ids import Allocator
from entitygroups.core.keys import Key, check_key, decode_key, partition_of
from entitygroups.core.store import Store, View
from entitygroups.core.writes import Change
from entitygroups.stores.forking import ForkAware

MARK = b"M"
EARLIEST, *_, LATEST = EDITIONS.values()  # each edition takes every key of the one before
MOST_NAMED = 5


class DurableDatastore(Datastore, ForkAware):
    """Sets the mark before it writes the first key that the earliest edition refuses."""

    def __init__(self, store: Store, edition: Edition) -> None:
        super().__init__(store, edition)
        self._marked = False
        self.watch_forks()

    def after_fork(self, in_child: bool) -> None:
        if in_child:  # the parent goes on issuing the IDs that it has taken
            self.ids = Allocator(self.store)

    def apply(
        self,
        changes: Collection[Change],
        guard: Callable[[View], Collection[bytes]] | None = None,
    ) -> int:
        for change in () if self._marked else changes:
            if refuses(EARLIEST, change.key):
                self._mark(change.key.group)
                break
        return super().apply(changes, guard)

    def _mark(self, group: bytes) -> None:
        """The mark lies in the key's own group, so that it needs no other node."""
        try:
            self.store.update(lambda view: {group: {MARK + group: b""}})
        except OutcomeUnknownError as error:
            raise UnavailableError(f"no entity was written, because {error}") from None
        self._marked = True


def check_reach(store: Store, edition: Edition, app: str | None) -> None:
    if app is not None:
        store.read(lambda view: check_application(view, app))
    if not takes_every_key(edition):
        store.read(lambda view: check_edition(view, edition, app))


def check_application(view: View, app: str) -> None:
    if next(entity_keys(view, app), None):
        return
    if held := list(islice(rows.names_after(view, rows.ENTITY), MOST_NAMED)):
        raise StoreError(
            f"the store holds entities of application {', '.join(map(repr, held))} and none of "
            f"{app!r}; pass app={held[0]!r}, or use another store"
        )


def check_edition(view: View, edition: Edition, app: str | None) -> None:
    if not next(view.scan(MARK, MARK + sortable.AFTER, False, None), None):
        return
    for key in entity_keys(view, app):
        if refuses(edition, key):
            able = next(other.name for other in EDITIONS.values() if not refuses(other, key))
            namespace = key.partition.namespace
            raise StoreError(
                f"the store holds {str(key)[:120]}{namespace and f' in namespace {namespace!r}'}, "
                f"which edition {edition.name} cannot reach; pass edition={able!r} "
                f"(--edition {able})"
            )


def takes_every_key(edition: Edition) -> bool:
    limits = ("leading_digits", "max_name_bytes", "namespaces")
    return all(getattr(edition, limit) == getattr(LATEST, limit) for limit in limits)


def refuses(edition: Edition, key: Key) -> bool:
    try:
        check_key(key, edition)
    except InvalidError:
        return True
    return False


def entity_keys(view: View, app: str | None) -> Iterator[Key]:
    prefix = rows.ENTITY + (b"" if app is None else sortable.text(app))
    for row in view.scan(prefix, prefix + sortable.AFTER, False, None):
        encoded = row.removeprefix(rows.ENTITY)
        owner, database, namespace = map(sortable.read_text, encoded.split(sortable.END, 3)[:3])
        yield decode_key(partition_of(owner, namespace, database), encoded)
