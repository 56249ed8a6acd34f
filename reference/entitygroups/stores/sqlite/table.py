"""Reading and writing the rows of a file, each under a checksum.

SQLite does not notice a changed byte inside a row. A changed value fails its checksum when it is
read. A changed row name sends a search astray instead, which then ends beside the damaged row, so
a row counts as absent only if both of its neighbours are sound.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from typing import Any
from zlib import crc32

from entitygroups.core.store import Writes

SCHEMA = (
    "CREATE TABLE rows (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER) WITHOUT ROWID",
    "CREATE TABLE large (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER)",
)
FROM = "SELECT row, value, checksum FROM rows WHERE row >= ? ORDER BY row"
BEFORE = "SELECT row, value, checksum FROM rows WHERE row < ? ORDER BY row DESC"
FIRST_FROM, LAST_BEFORE = FROM + " LIMIT 1", BEFORE + " LIMIT 1"

# A search of `rows` loads every value that it passes, so long values are kept in `large`.
LONGEST_INLINE = 800
LARGE = b"large"  # stands in for such a value, under the checksum too


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not report."""


def sound(found: tuple[Any, ...] | None) -> bytes:
    """The name of a row that was read, if it passes its checksum."""
    if found and type(row := found[0]) is bytes:
        value = LARGE if found[1] is None else found[1]
        if type(value) is bytes and crc32(value, crc32(row)) == found[2]:
            return row
    raise DamageError("a row does not match its checksum")


class Table:
    """One connection. Within a transaction, it is a view."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.execute = connection.cursor().execute
        self._scans: set[sqlite3.Cursor] = set()

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        values: dict[bytes, bytes | None] = {}
        empty_below: bytes | None = b""  # the last search showed no more rows before this one
        for row in sorted(set(rows)) if len(rows) > 1 else rows:
            if empty_below is None:
                break
            if row >= empty_below:
                empty_below, value = self.seek(row)
                values[row] = self._large(row) if value is LARGE else value
        return [*map(values.get, rows)]

    def seek(self, row: bytes) -> tuple[bytes | None, bytes | None]:
        """The first row from this one on, and this one's value, which may be ``LARGE``."""
        found = self.execute(FIRST_FROM, (bytearray(row),)).fetchone()
        first = found and sound(found)
        if first == row:
            return row, LARGE if found[1] is None else found[1]
        self._check_neighbour(LAST_BEFORE, row)
        return first, None

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        start = high if reverse else low
        self._check_neighbour(FIRST_FROM if reverse else LAST_BEFORE, start)
        cursor = self.connection.execute(BEFORE if reverse else FROM, (bytearray(start),))
        self._scans.add(cursor)
        try:
            for row in map(sound, cursor):
                if not low <= row < high:
                    return
                yield row
        finally:
            if cursor in self._scans:
                self._scans.discard(cursor)
                cursor.close()

    def write(self, writes: Writes) -> None:
        # The sqlite3 module binds a bytearray much faster than it does bytes.
        removed: list[tuple[bytearray]] = []
        stored: list[tuple[bytearray, bytearray | None, int]] = []
        large: list[tuple[bytes, bytes, int]] = []
        for group in writes.values():
            for row, value in group.items():
                if value is None:
                    removed.append((bytearray(row),))
                elif len(value) <= LONGEST_INLINE:
                    stored.append((bytearray(row), bytearray(value), crc32(value, crc32(row))))
                else:
                    stored.append((bytearray(row), None, crc32(LARGE, crc32(row))))
                    large.append((row, value, crc32(value, crc32(row))))
        execute_many = self.connection.executemany
        if self.execute("SELECT 1 FROM large LIMIT 1").fetchone():
            execute_many("DELETE FROM large WHERE row = ?", removed + [row[:1] for row in stored])
        if removed:
            execute_many("DELETE FROM rows WHERE row = ?", removed)
        if large:
            execute_many("INSERT INTO large VALUES (?, ?, ?)", large)
        execute_many("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", stored)

    def end(self) -> None:
        self._end_scans()
        if self.connection.in_transaction:
            self.execute("ROLLBACK")

    def close(self) -> None:
        self._end_scans()
        self.connection.close()

    def _end_scans(self) -> None:
        """An unfinished scan would keep its moment, and its connection, alive."""
        while self._scans:
            self._scans.pop().close()

    def _large(self, row: bytes) -> bytes:
        found = self.execute("SELECT * FROM large WHERE row = ?", (row,)).fetchone()
        sound(found)
        value: bytes = found[1]
        return value

    def _check_neighbour(self, statement: str, row: bytes) -> None:
        if found := self.execute(statement, (bytearray(row),)).fetchone():
            sound(found)
