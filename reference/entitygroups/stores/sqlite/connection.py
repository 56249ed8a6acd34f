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

LOCK_SECONDS = 30.0
POLL_SECONDS = 0.001  # SQLite's own pauses grow to 100 ms, and miss the gaps between commits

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
    )


def configure(connection: sqlite3.Connection) -> None:
    """A commit is the removal of the journal, which only EXTRA syncs."""
    connection.executescript(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON;"
        "PRAGMA cache_spill = OFF"  # the file is written, and readers wait, only at the commit
    )


class Connection(ForkAware):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._table: Table | None = None
        self._status: os.stat_result | None = None  # of the file, as it was last seen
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

    def _begin(self, writing: bool, deadline: float) -> Table | None:
        self._end()  # an interrupt may have cut the last transaction's end short
        try:
            is_changed = self.look_at_file()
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
        if (status := self._status_of_same_file()) is not None:
            self._status = status

    def _end(self) -> None:
        if self._table and self._table.connection.in_transaction:
            self._table.connection.rollback()

    def look_at_file(self) -> bool:
        """Refuse to go on if the path names another file now. Return whether it was written to."""
        before, status = self._status, self._status_of_same_file()
        if status is None:
            raise errors.refusal(self.path, errors.MOVED)
        self._status = status
        return before is not None and before.st_ctime_ns != status.st_ctime_ns

    def _status_of_same_file(self) -> os.stat_result | None:
        try:
            status = os.stat(self.path)
        except OSError:
            return None
        return status if os.path.samestat(status, self._status or status) else None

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


def check_busy(error: sqlite3.OperationalError, deadline: float) -> None:
    """Raise the error again, unless it means that trying again is worthwhile."""
    if errors.code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
        raise error
