"""One connection writes, one reads, and each snapshot is a read transaction on a further one.

The file has a write-ahead log, so readers and writers do not wait for each other. Writers take
turns, across processes too, and each commit is synced to the disk before it returns.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from entitygroups.core.errors import StoreError
from entitygroups.core.store import T, View, Writes
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.sqlite import file
from entitygroups.stores.sqlite.table import LARGE, Table

MOST_IDLE = 16
UPDATES_PER_LOG_CHECK = 100
DRAIN_MILLISECONDS = 250


class SqliteStore(ForkAware):
    durable = True
    serial = True

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.realpath(path))
        self.reading = threading.Lock()
        self.pinned: set[Table] = set()  # those of the open snapshots
        self._writing = threading.Lock()
        self._writer: Table | None = None
        self._idle: list[Table] = []
        self._updates = 0
        self._log_limit = file.LOG_BYTES
        file.prepare(self.path)
        self.watch_forks()

    def read(self, function: Callable[[View], T]) -> T:
        with self.reading:
            try:
                table = self._reader()
                try:
                    table.execute("BEGIN")
                    return function(table)
                finally:
                    table.end()
            except sqlite3.Error as error:
                raise file.explain(self.path, error) from None

    def lookup(self, rows: Sequence[bytes], groups: Collection[bytes]) -> list[bytes | None]:
        """One statement finds a short row, and sees one moment, so it needs no transaction."""
        if len(rows) == 1:
            with self.reading:
                try:
                    if (value := self._reader().seek(rows[0])[1]) is not LARGE:
                        return [value]
                except sqlite3.Error as error:
                    raise file.explain(self.path, error) from None
        return self.read(lambda view: view.get(rows, groups))

    def _reader(self) -> Table:
        if not self._idle:
            self._idle.append(Table(file.connect(self.path)))
        return self._idle[-1]

    def snapshot(self) -> "SqliteSnapshot":
        with self.reading:
            try:
                table = self._idle.pop() if self._idle else Table(file.connect(self.path))
                snapshot = SqliteSnapshot(self, table)
                self.pinned.add(table)
                table.execute("BEGIN")
                table.execute("PRAGMA schema_version").fetchone()  # a read fixes the moment
            except sqlite3.Error as error:
                raise file.explain(self.path, error) from None
            return snapshot

    def release(self, table: Table) -> None:
        with self.reading:
            if table in self.pinned:
                self.pinned.remove(table)
                table.end()
                if len(self._idle) < MOST_IDLE:
                    self._idle.append(table)
                else:
                    table.close()

    def update(self, plan: Callable[[View], Writes]) -> None:
        with self._writing:
            committing = False
            try:
                table = self._writer = self._writer or Table(file.connect(self.path))
                self._updates += 1
                if self._updates % UPDATES_PER_LOG_CHECK == 0:
                    self._shorten_log(table)
                try:
                    table.execute("BEGIN IMMEDIATE")
                    table.write(plan(table))
                    committing = True
                    table.execute("COMMIT")
                finally:
                    table.end()
            except sqlite3.Error as error:
                raise file.explain(self.path, error, committing) from None

    def _shorten_log(self, table: Table) -> None:
        """Snapshots that always overlap keep the log from restarting, so pause for them to end.

        If one outlasts the pause, try again only when the log has doubled.
        """
        with suppress(OSError, sqlite3.OperationalError):
            size = os.stat(f"{self.path}-wal").st_size
            if size <= file.LOG_BYTES:
                self._log_limit = file.LOG_BYTES
            elif size > self._log_limit:
                table.execute(f"PRAGMA busy_timeout = {DRAIN_MILLISECONDS}").fetchone()
                try:
                    busy, _, _ = table.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                finally:
                    table.execute(f"PRAGMA busy_timeout = {file.LOCK_SECONDS * 1000}").fetchone()
                self._log_limit = 2 * size if busy else file.LOG_BYTES

    def close(self) -> None:
        """End the snapshots and let go of the file. The last to do so folds the log into it."""
        with self._writing, self.reading:
            self._disconnect()

    def _disconnect(self) -> None:
        tables = [*self._idle, *self.pinned, *filter(None, [self._writer])]
        self._idle, self.pinned, self._writer = [], set(), None
        for table in tables:
            table.close()

    __del__ = _disconnect

    def before_fork(self) -> None:
        self._writing.acquire()
        self.reading.acquire()

    def after_fork(self, in_child: bool) -> None:
        """While a child has its parent's connections, SQLite believes that it has their locks."""
        if in_child:
            self._disconnect()
        self.reading.release()
        self._writing.release()


class SqliteSnapshot:
    def __init__(self, store: SqliteStore, table: Table) -> None:
        self._store = store
        self._table: Table | None = table

    def read(self, function: Callable[[View], T]) -> T:
        with self._store.reading:
            table = self._table
            if table not in self._store.pinned or not (table and table.connection.in_transaction):
                raise StoreError("the transaction's snapshot was lost to a close, fork or failure")
            try:
                return function(table)
            except sqlite3.Error as error:
                raise file.explain(self._store.path, error) from None

    def close(self) -> None:
        table, self._table = self._table, None
        if table:
            self._store.release(table)

    def __del__(self) -> None:
        """Takes no lock, since the collector may run in a thread that holds it."""
        if self._table:
            self._store.pinned.discard(self._table)
            self._table.close()
