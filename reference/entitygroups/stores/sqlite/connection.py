"""One connection to a file, on which the threads of a process take turns.

The file has a rollback journal, so it alone holds every commit. A reader and a writer then shut
each other out, which is why every transaction here is short.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.sqlite import errors
from entitygroups.stores.sqlite.table import Table

CACHE_KIB = 32 << 10
LOCK_SECONDS = 30.0
POLL_SECONDS = 0.001  # SQLite's own pauses grow to 100 ms, and miss the gaps between commits

Stamp = tuple[int, int, int]
"""A file's device and inode, which say which one it is, and the time of its last change."""

# Closing any handle of a file drops all the locks that the process has on it. So its connections
# to one file share a lock, and whoever holds that knows that no transaction is open.
_turns: dict[Path, threading.RLock] = {}


def connect(path: Path, options: str = "mode=rw", timeout: float = 0) -> sqlite3.Connection:
    """Nothing is read yet."""
    return sqlite3.connect(
        f"{path.as_uri()}?{options}",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=256,
    )


def configure(connection: sqlite3.Connection) -> None:
    """A commit is the removal of the journal, which only EXTRA syncs."""
    connection.executescript(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON;"
        f"PRAGMA cache_size = -{CACHE_KIB};"
        "PRAGMA cache_spill = OFF"  # the file is written, and readers wait, only at the commit
    )


class Connection(ForkAware):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._table: Table | None = None
        self._name = os.fsencode(path)
        self._stamp: Stamp | None = None  # of the file, as it was last seen
        self._latest: object = None  # stands for the last transaction that began
        self.turn = _turns.setdefault(path, threading.RLock())
        self.watch_forks()

    @contextmanager
    def transaction(self, writing: bool, seconds: float | None = None) -> Iterator[Table]:
        """Wait up to ``seconds`` for other processes. Meanwhile other threads go on."""
        deadline = time.monotonic() + (LOCK_SECONDS if seconds is None else seconds)
        committing = False
        try:
            while True:
                with self.turn:
                    self._latest = attempt = object()
                    try:
                        if table := self._begin(writing, deadline):
                            yield table
                            committing = writing
                            if writing:
                                self._commit(table, deadline)
                            return
                    finally:
                        if self._latest is attempt:  # after an interrupt, this may run much later
                            self._end()
                check_cancelled()
                time.sleep(POLL_SECONDS)
        except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite may quote damaged text
            raise errors.explain(self.path, error, committing) from None

    def get_at_once(self, row: bytes) -> bytes | None:
        """One statement needs no transaction around it. Whatever is unusual is left to one."""
        with self.turn:
            table = self._table
            if table and not table.connection.in_transaction and stamp(self._name) == self._stamp:
                try:
                    return table.find(row)
                except (sqlite3.Error, UnicodeDecodeError):
                    return None
        return None

    def _begin(self, writing: bool, deadline: float) -> Table | None:
        self._end()  # an interrupt may have cut the last transaction's end short
        try:
            is_changed = self._look_at_file()
            if self._table is None:
                self._table = self._connect()
            if is_changed:  # SQLite would trust its cache if a copy had the same change counter
                self._table.execute("PRAGMA shrink_memory")
            self._table.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            self._table.execute("PRAGMA schema_version").fetchall()  # takes the lock for reading
        except sqlite3.OperationalError as error:
            check_busy(error, deadline)
            return None
        return self._table

    def _connect(self) -> Table:
        connection = connect(self.path)
        try:
            configure(connection)
        except BaseException:
            connection.close()
            raise
        return Table(connection)

    def _commit(self, table: Table, deadline: float) -> None:
        while table.connection.in_transaction:
            try:
                table.execute("COMMIT")
            except sqlite3.OperationalError as error:
                check_busy(error, deadline)
                check_cancelled()
                time.sleep(POLL_SECONDS)
        self._stamp = self._stamp_of_same_file() or self._stamp

    def _end(self) -> None:
        if self._table and self._table.connection.in_transaction:
            self._table.connection.rollback()

    def _look_at_file(self) -> bool:
        """Refuse to go on if the path names another file now. Return whether it was written to."""
        before, now = self._stamp, self._stamp_of_same_file()
        if now is None:
            raise errors.refusal(self.path, errors.MOVED)
        self._stamp = now
        return now != before

    def _stamp_of_same_file(self) -> Stamp | None:
        now = stamp(self._name)
        if now and self._stamp and now[:2] != self._stamp[:2]:
            return None
        return now

    def close(self) -> None:
        """The next transaction connects again."""
        with self.turn:
            self._disconnect()

    def _disconnect(self) -> None:
        table, self._table = self._table, None
        if table:
            table.connection.close()

    __del__ = _disconnect

    def before_fork(self) -> None:
        """SQLite forbids a child even to close a connection of its parent, so it inherits none."""
        self.turn.acquire()
        self._disconnect()

    def after_fork(self, in_child: bool) -> None:
        self.turn.release()


def stamp(name: bytes) -> Stamp | None:
    try:
        status = os.stat(name)
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_ctime_ns


def check_busy(error: sqlite3.OperationalError, deadline: float) -> None:
    """Raise the error again, unless it means that trying again is worthwhile."""
    if errors.code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
        raise error
