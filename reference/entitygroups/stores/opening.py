"""From what a user names, None, a path or a URL, to a storage and a datastore on it."""

import os
import re
from typing import TYPE_CHECKING, Any, overload

from entitygroups.contents.limits import DeclaredIndexes, EntityLimits
from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import Edition, edition_named
from entitygroups.core.errors import BadArgumentError, StoreError
from entitygroups.core.storage import Storage
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.memory import MemoryStorage

if TYPE_CHECKING:
    from entitygroups.stores.rows.storage import RowStorage

Spec = str | os.PathLike[str] | None

CHOICES = "a store is a file path, a mongodb:// URL, or left out to keep the data in memory"


class OpenDatastore(Datastore, ForkAware):
    """A datastore with the limits of its edition and its indexes, fit for a process that forks."""

    def __init__(
        self,
        storage: Storage,
        edition: Edition,
        indexes: DeclaredIndexes | None = None,
        **options: Any,
    ) -> None:
        super().__init__(storage, edition, EntityLimits(edition, indexes), **options)
        self.watch_forks()

    def after_fork(self, in_child: bool) -> None:
        """A forked child lacks the threads that would release its parent's locks."""
        if in_child:
            self.locks.forget_owners()


@overload
def open_storage(spec: None, history_seconds: int = 0) -> MemoryStorage: ...
@overload
def open_storage(spec: str | os.PathLike[str], history_seconds: int = 0) -> "RowStorage": ...
def open_storage(spec: Spec, history_seconds: int = 0) -> "MemoryStorage | RowStorage":
    """Open a new store in memory, a SQLite file (made if it is missing), or a MongoDB database.

    It keeps ``history_seconds`` of the past, besides what open snapshots need.
    """
    if spec is None:
        return MemoryStorage(history_seconds)
    if not isinstance(spec, str | os.PathLike):
        raise BadArgumentError(f"{CHOICES}, not a value of type {type(spec).__name__}")
    name = os.fsdecode(spec)
    if name.startswith(("mongodb://", "mongodb+srv://")):
        try:
            from entitygroups.stores.mongodb import MongoStorage
        except ModuleNotFoundError as error:
            raise StoreError(
                f"a MongoDB store needs {error.name}; install entitygroups with the extra 'mongodb'"
            ) from None
        return MongoStorage(name, history_seconds)
    if url := re.search(r"^[A-Za-z][\w+.-]+:/+|[\w+.-]*://", name):
        raise BadArgumentError(f"cannot open {name[: url.end()] + '...'!r}: {CHOICES}")
    if name in ("", ":memory:") or "\0" in name:
        raise BadArgumentError(f"cannot open {name!r}: {CHOICES}")
    from entitygroups.stores.sqlite import SqliteStorage

    return SqliteStorage(os.path.expanduser(name), history_seconds)


def open_datastore(
    spec: Spec,
    edition: Edition | str,
    app: str | None = None,
    *,
    history_seconds: int = 0,
    **options: Any,
) -> Datastore:
    """Open a store, unless this edition or application could not reach what it holds.

    A server, which answers for every application, names none. The options are those of
    ``OpenDatastore``. End with ``.storage.close()``.
    """
    edition = edition_named(edition) if isinstance(edition, str) else edition
    storage = open_storage(spec, history_seconds)
    try:
        if not isinstance(storage, MemoryStorage):
            check_fit(storage, edition, app)
        return OpenDatastore(storage, edition, **options)
    except BaseException:
        storage.close()
        raise


def serves(storage: "RowStorage", edition: Edition) -> bool:
    """Where commits to different groups overlap, only conflicts by group can be found."""
    return storage.serial or edition.conflicts_by_group


def check_fit(storage: "RowStorage", edition: Edition, app: str | None) -> None:
    from entitygroups.stores.rows import compatibility

    if not serves(storage, edition):
        raise BadArgumentError(
            f"this store keeps updates apart by entity group, which edition {edition.name} "
            "does not have; use edition datastore"
        )
    if app is not None:
        compatibility.check_application(storage.databases(), app)
    compatibility.check_edition(storage, edition, app)


def without_secrets(argument: str) -> str:
    """One argument of a command, fit to print: a URL loses its user, password and options."""
    start, separator, rest = argument.partition("://")
    credentials, at, address = rest.rpartition("@")
    if "?" in credentials:  # the @ may be part of an option's value
        return f"{start}://***"
    return start + separator + (at and "***@") + address.partition("?")[0]
