"""The store in a SQLite file. Its format is in docs/reference/storage-format.rst."""

from entitygroups.stores.sqlite.storage import SqliteStorage

__all__ = ["SqliteStorage"]
