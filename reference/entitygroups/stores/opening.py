"""From what a user names, None, a path or a URL, to a store and a datastore on it."""

import os
import re

from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import Edition, edition_named
from entitygroups.core.errors import BadArgumentError, StoreError
from entitygroups.core.store import Store
from entitygroups.stores.memory import MemoryStore

Spec = str | os.PathLike[str] | None

CHOICES = "a store is a file path, a mongodb:// URL, or left out to keep the data in memory"


def open_store(spec: Spec) -> Store:
    """Open a new store in memory, a SQLite file (made if it is missing), or a MongoDB database."""
    if spec is None:
        return MemoryStore()
    if not isinstance(spec, str | os.PathLike):
        raise BadArgumentError(f"{CHOICES}, not a value of type {type(spec).__name__}")
    name = os.fsdecode(spec)
    if name.startswith(("mongodb://", "mongodb+srv://")):
        try:
            from entitygroups.stores.mongodb import MongoStore
        except ModuleNotFoundError as error:
            raise StoreError(
                f"a MongoDB store needs {error.name}; install entitygroups with the extra 'mongodb'"
            ) from None
        return MongoStore(name)
    if url := re.search(r"^[A-Za-z][\w+.-]+:/+|[\w+.-]*://", name):
        raise BadArgumentError(f"cannot open {name[: url.end()] + '...'!r}: {CHOICES}")
    if name in ("", ":memory:") or "\0" in name:
        raise BadArgumentError(f"cannot open {name!r}: {CHOICES}")
    from entitygroups.stores.sqlite import SqliteStore

    return SqliteStore(os.path.expanduser(name))


def open_datastore(spec: Spec, edition: Edition | str, app: str | None = None) -> Datastore:
    """Open a store, unless this edition or application could not reach what it holds.

    A server, which answers for every application, names none. End with ``.store.close()``.
    """
    edition = edition_named(edition) if isinstance(edition, str) else edition
    store = open_store(spec)
    if not store.durable:
        return Datastore(store, edition)
    from entitygroups.stores.reach import DurableDatastore, check_reach

    try:
        datastore = DurableDatastore(store, edition)
        check_reach(store, edition, app)
    except BaseException:
        store.close()
        raise
    return datastore


def without_secrets(argument: str) -> str:
    """One argument of a command, fit to print: a URL loses its user, password and options."""
    start, separator, rest = argument.partition("://")
    credentials, at, address = rest.rpartition("@")
    if "?" in credentials:  # the @ may be part of an option's value
        return f"{start}://***"
    return start + separator + (at and "***@") + address.partition("?")[0]
