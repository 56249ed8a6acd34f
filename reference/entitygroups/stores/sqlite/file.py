"""Making and recognising a file, and saying what is wrong with one. Nothing here repairs a file."""

import os
import sqlite3
import stat
import time
from contextlib import closing
from pathlib import Path

from entitygroups.core.errors import OutcomeUnknownError, StoreError, UnavailableError
from entitygroups.stores.sqlite.table import SCHEMA, DamageError

APPLICATION_ID = int.from_bytes(b"EGrp")
FORMAT_VERSION = 1
LOCK_SECONDS = 30.0
SMALLEST_DATABASE = 512
LOG_BYTES = 16 << 20

NOT_OURS = "is not an entitygroups store, and was left as it is; name another file"
READ_ONLY = "is read-only, or its folder is; make both writable, or open a copy"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode={mode}",
        uri=True,
        timeout=LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cell_size_check = ON;"
            f"PRAGMA journal_size_limit = {LOG_BYTES}"
        )
    except BaseException:
        connection.close()
        raise
    return connection


def prepare(path: Path) -> None:
    """Make a missing or empty file into a store, and refuse any other that is not one."""
    try:
        check_access(path)
        with closing(connect(path, "rwc")) as connection:
            if identify(connection) == (0, 0, 0):
                create(connection)
            check_format(connection, path)
            check_structure(connection)
            start_log(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite may quote damaged text
        raise explain(path, error) from None
    except OSError as error:
        raise StoreError(f"{str(path)!r} cannot be opened: {error.strerror}") from None


def check_access(path: Path) -> None:
    """The file is never opened here: closing it would drop SQLite's locks."""
    if not path.parent.is_dir():
        raise StoreError(f"{str(path)!r} cannot be opened: its folder does not exist")
    if not os.access(path.parent, os.W_OK):
        raise StoreError(f"{str(path)!r} {READ_ONLY}")
    if not path.exists():
        return
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise StoreError(f"{str(path)!r} is a folder or a device; name a file")
    if 0 < status.st_size < SMALLEST_DATABASE:  # SQLite would take one byte for an empty file
        raise StoreError(f"{str(path)!r} {NOT_OURS}")
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise StoreError(f"{str(path)!r} {READ_ONLY}")


def identify(connection: sqlite3.Connection) -> tuple[int, ...]:
    """The application ID, the format version, and how often the schema has changed."""
    every = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
    return tuple(connection.execute(every).fetchone())


def create(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    if identify(connection) == (0, 0, 0):  # unless another process was quicker
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for statement in SCHEMA:
            connection.execute(statement)
    connection.execute("COMMIT")


def check_format(connection: sqlite3.Connection, path: Path) -> None:
    application, version, _ = identify(connection)
    if application != APPLICATION_ID:
        raise StoreError(f"{str(path)!r} {NOT_OURS}")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{str(path)!r} has format {version}, from a newer version of entitygroups, and this "
            f"one reads format {FORMAT_VERSION}; upgrade entitygroups"
        )
    tables = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    if version < 1 or not tables.issuperset(SCHEMA):
        raise DamageError("its tables are not those of its format")


def check_structure(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise DamageError("its pages do not fit together")


def start_log(connection: sqlite3.Connection) -> None:
    """Turn on write-ahead logging, for which SQLite does not wait if another process has a lock."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            if connection.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
                raise sqlite3.NotSupportedError("its file system cannot keep a write-ahead log")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error that Python raised."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def explain(path: Path, error: Exception, committing: bool = False) -> StoreError:
    name = repr(str(path))
    match code_of(error):
        case sqlite3.SQLITE_NOTADB:
            return StoreError(f"{name} has a damaged header or {NOT_OURS}")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return StoreError(f"{name} {READ_ONLY}")
        case sqlite3.SQLITE_FULL:
            return StoreError(f"the disk that holds {name} is full; nothing was written")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_PROTOCOL:
            return UnavailableError(f"{name} is locked by another process; nothing was written")
        case sqlite3.SQLITE_CANTOPEN:
            return UnavailableError(
                f"{name} cannot be opened: it has gone or may not be read, its disk is full, or "
                "too many files are open (each transaction takes two, so raise ulimit -n)"
            )
        case sqlite3.SQLITE_IOERR:
            kind = getattr(error, "sqlite_errorname", "")
            trouble = f"the disk that holds {name} is full or failing ({kind})"
            if committing and kind != "SQLITE_IOERR_WRITE":
                return OutcomeUnknownError(f"{trouble}; the commit may or may not be applied")
            return StoreError(f"{trouble}; nothing was written")
    if isinstance(error, sqlite3.NotSupportedError | sqlite3.ProgrammingError | sqlite3.DataError):
        return StoreError(f"{name} cannot be used: {error}")
    reason = str(error) if isinstance(error, DamageError) else ascii(str(error)[:80])
    return StoreError(f"{name} is damaged ({reason}), and was left as it is; restore a backup")
