"""A store that outlives its process may be opened in a way that cannot see what it holds.

That is refused, since the data would seem lost. The entities alone decide. So that an ordinary
opening need not read them all, a row marks a group that has had a key which some edition refuses.
"""

from collections.abc import Sequence

from entitygroups.core.editions import EDITIONS, Edition
from entitygroups.core.errors import InvalidError, StoreError
from entitygroups.core.keys import Key, check_key
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.keys import decode_key
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.past import Transactions, in_steps

EARLIEST, *_, LATEST = EDITIONS.values()  # each edition takes every key of the one before
MOST_NAMED = 5


def check_application(databases: Sequence[tuple[str, str]], app: str) -> None:
    """An application sees only its default database."""
    if not databases or (app, "") in databases:
        return
    apps = [owner for owner, database in databases if not database][:MOST_NAMED]
    if apps and all(owner != app for owner, _ in databases):
        raise StoreError(
            f"the store holds entities of application {', '.join(map(repr, apps))} and none of "
            f"{app!r}; pass app={apps[0]!r}, or use another store"
        )
    owner, database = next((pair for pair in databases if pair[0] == app), databases[0])
    raise StoreError(
        f"the store holds entities in database {database!r} of application {owner!r}, and none in "
        f"the default database of {app!r}; read them through `entitygroups serve`, or use another "
        "store"
    )


def check_edition(store: Transactions, edition: Edition, app: str | None) -> None:
    if takes_every_key(edition) or not any(in_steps(store.reading, layout.under(layout.MARK))):
        return
    span = layout.under(layout.ENTITY + (b"" if app is None else sortable.text(app)))
    for rows in in_steps(store.reading, span):
        for key in (decode_key(row.removeprefix(layout.ENTITY)) for row in rows):
            if refuses(edition, key):
                able = next(other.name for other in EDITIONS.values() if not refuses(other, key))
                namespace = key.partition.namespace
                place = f" in namespace {namespace!r}" if namespace else ""
                raise StoreError(
                    f"the store holds {str(key)[:120]}{place}, which edition {edition.name} "
                    f"cannot reach; pass edition={able!r} (--edition {able})"
                )


def needs_mark(key: Key) -> bool:
    return refuses(EARLIEST, key)


def takes_every_key(edition: Edition) -> bool:
    limits = ("leading_digits", "max_name_bytes", "namespaces")
    return all(getattr(edition, limit) == getattr(LATEST, limit) for limit in limits)


def refuses(edition: Edition, key: Key) -> bool:
    try:
        check_key(key, edition)
    except InvalidError:
        return True
    return False
