"""The store in a SQLite file. Its format is in docs/reference/storage-format.rst."""

from entitygroups.stores.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
