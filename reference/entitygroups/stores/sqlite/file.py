"""Making, recognising, upgrading and checking a file. Nothing here repairs one."""

import os
import random
import sqlite3
import stat
import time
from contextlib import closing, suppress
from pathlib import Path

from entitygroups.stores.history import wall_clock
from entitygroups.stores.rows import layout, migration
from entitygroups.stores.rows.layout import FORMAT_VERSION
from entitygroups.stores.rows.reading import chunks
from entitygroups.stores.sqlite import errors
from entitygroups.stores.sqlite.connection import Connection, configure, connect
from entitygroups.stores.sqlite.errors import NOT_OURS, READ_ONLY, DamageError, refusal
from entitygroups.stores.sqlite.leftovers import check_leftovers
from entitygroups.stores.sqlite.table import SCHEMA, TOTAL, Table

APPLICATION_ID = int.from_bytes(b"EGrp")
SMALLEST_DATABASE = 512
UPGRADE_WAIT_SECONDS = 5
BLANK = (0, 0, 0)

SCHEMA_1 = (
    "CREATE TABLE rows (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER) WITHOUT ROWID",
    "CREATE TABLE large (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER)",
)


def prepare(connection: Connection) -> None:
    """Make a missing or empty file into a store, and refuse any other that is not one."""
    path = connection.path
    try:
        with connection.turn:
            check_access(path)
            if path.exists():
                check_leftovers(path)
            connect(path, "mode=rwc").close()
        with connection.transaction(writing=False) as table:
            is_blank = identify(table) == BLANK
            is_old = not is_blank and check_format(table, path) < FORMAT_VERSION
        if is_blank:
            with connection.transaction(writing=True) as table:
                create(table)
                check_format(table, path)
        if is_old:
            upgrade(connection)
        check_whole(connection)
        with connection.turn:
            leave_log_mode(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise errors.explain(path, error) from None
    except OSError as error:
        raise refusal(path, f"cannot be opened: {error.strerror}") from None


def check_access(path: Path) -> None:
    if not path.parent.is_dir():
        raise refusal(path, "cannot be opened: its folder does not exist")
    if not os.access(path.parent, os.W_OK):
        raise refusal(path, READ_ONLY)
    if not path.exists():
        return
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise refusal(path, "is a folder or a device; name a file")
    if 0 < status.st_size < SMALLEST_DATABASE:  # SQLite would take one byte for an empty file
        raise refusal(path, NOT_OURS)
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise refusal(path, READ_ONLY)
    if status.st_nlink > 1:
        raise refusal(
            path, "has several hard links, and each name would get its own journal; open a copy"
        )


def identify(table: Table) -> tuple[int, ...]:
    """The application ID, the format version, and how often the schema has changed."""
    every = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
    return tuple(table.execute(every).fetchall()[0])


def create(table: Table) -> None:
    if identify(table) == BLANK:  # unless another process was quicker
        table.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        table.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for statement in (*SCHEMA, "INSERT INTO seal VALUES (0)"):
            table.execute(statement)


def check_format(table: Table, path: Path) -> int:
    application, version, _ = identify(table)
    if application != APPLICATION_ID:
        raise refusal(path, NOT_OURS)
    if version > FORMAT_VERSION:
        raise refusal(
            path,
            f"has format {version}, from a newer version of entitygroups, and this one reads "
            f"format {FORMAT_VERSION}; upgrade entitygroups",
        )
    tables = {sql for (sql,) in table.execute("SELECT sql FROM sqlite_master")}
    if version < 1 or not tables.issuperset(SCHEMA_1 if version == 1 else SCHEMA):
        raise DamageError("its tables are not those of its format")
    return version


def upgrade(connection: Connection) -> None:
    """One transaction does it all. The tables get new names, which version 0.2 cannot write to."""
    with connection.transaction(writing=False) as table:
        check_pages(table)
    with connection.turn:
        leave_log_mode(connection)
    with connection.transaction(writing=True) as table:
        if check_format(table, connection.path) == FORMAT_VERSION:
            return
        table.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        table.execute("ALTER TABLE rows RENAME TO short")
        table.execute("ALTER TABLE large RENAME TO long")
        table.execute(SCHEMA[-1])
        table.execute(f"INSERT INTO seal VALUES ({TOTAL})")
        now = wall_clock()
        for found in chunks(table, layout.under(layout.ENTITY)):
            migration.upgrade_entities(table, migration.places_of(found), now)
        migration.begin_history(table, now)


def leave_log_mode(connection: Connection) -> None:
    """Fold a write-ahead log into the file, and remove it. Format 1 has one."""
    with connection.transaction(writing=False) as table:
        if table.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
            return
    deadline = time.monotonic() + UPGRADE_WAIT_SECONDS
    while True:
        connection.close()
        try:
            with closing(connect(connection.path)) as alone:
                configure(alone)
                alone.execute("PRAGMA journal_mode = DELETE").fetchall()
                return
        except sqlite3.OperationalError as error:
            if errors.code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        if time.monotonic() > deadline:
            raise refusal(
                connection.path,
                "is open in another program, such as an older entitygroups; stop that, so that "
                f"the file can be brought to format {FORMAT_VERSION}",
            )
        time.sleep(random.SystemRandom().uniform(0, 0.05))  # others may be trying the same


def check_whole(connection: Connection) -> None:
    """This reads the whole file, so it first tries without a lock, which holds up no writer."""
    with connection.transaction(writing=False) as table:
        before = table.execute("PRAGMA data_version").fetchall()
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        with closing(connect(connection.path, "immutable=1")) as unlocked:
            check_seal(Table(unlocked))
        return
    with connection.transaction(writing=False) as table:
        if table.execute("PRAGMA data_version").fetchall() == before:
            check_seal(table)  # a process that committed meanwhile has checked the file itself


def check_pages(table: Table) -> None:
    if table.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise DamageError("its pages do not fit together")


def check_seal(table: Table) -> None:
    check_pages(table)
    if table.execute(f"SELECT total = {TOTAL} FROM seal").fetchall() != [(1,)]:
        raise DamageError("it has part of a commit, as if it was copied without its journal")
