"""Reading and writing the rows of a file, each under a checksum.

SQLite does not notice a changed byte inside a row. A changed value fails its checksum when it is
read. A changed row name sends a search astray instead, which then ends beside the damaged row, so
a row counts as absent only if both of its neighbours are sound.

The seal is the sum of all checksums. A file that has only some pages of a commit does not match it.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any
from zlib import crc32

from entitygroups.stores.rows.layout import Changes
from entitygroups.stores.search.snapshots import Span
from entitygroups.stores.sqlite.errors import DamageError

# The names are quoted as SQLite quotes those of format 1 when it renames them.
SCHEMA = (
    'CREATE TABLE "short" (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER) WITHOUT ROWID',
    'CREATE TABLE "long" (row BLOB PRIMARY KEY, value BLOB, checksum INTEGER)',
    "CREATE TABLE seal (total INTEGER)",
)
TOTAL = "(SELECT ifnull(sum(checksum), 0) FROM short) + (SELECT ifnull(sum(checksum), 0) FROM long)"

FROM = "SELECT row, value, checksum FROM short WHERE row >= ? ORDER BY row"
BEFORE = "SELECT row, value, checksum FROM short WHERE row < ? ORDER BY row DESC"
FIRST_FROM, LAST_BEFORE = FROM + " LIMIT 1", BEFORE + " LIMIT 1"
VALUE = """SELECT value, checksum FROM short WHERE row = ? AND value IS NOT NULL
    UNION ALL SELECT value, checksum FROM long WHERE row = ? LIMIT 1"""
ROWS_PER_STATEMENT = 32  # one statement for many rows is quicker than one for each

# A search of `short` loads every value that it passes, so long values are kept apart.
LONGEST_SHORT = 800
STAND_IN = b"large"  # is under the checksum in place of such a value


def sound(found: tuple[Any, ...] | None) -> bytes:
    """The name of a row that was read, if it passes its checksum."""
    if found and type(row := found[0]) is bytes:
        value = STAND_IN if found[1] is None else found[1]
        if type(value) is bytes and crc32(value, crc32(row)) == found[2]:
            return row
    raise DamageError("a row does not match its checksum")


class Table:
    """The rows of one connection. Python binds a bytearray much faster than it does bytes."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self.execute = connection.execute

    def get(self, rows: Sequence[bytes], groups: Iterable[bytes] | None) -> list[bytes | None]:
        values: dict[bytes, bytes] = {}
        empty_below = b""  # the last search showed no more rows before this one
        for row in sorted(set(rows)):
            if row < empty_below:
                continue
            found = self.execute(FIRST_FROM, (bytearray(row),)).fetchone()
            if found and (empty_below := sound(found)) == row:
                values[row] = self._long(row) if found[1] is None else found[1]
                continue
            self._check_neighbour(LAST_BEFORE, row)
            if not found:
                break
        return [*map(values.get, rows)]

    def find(self, row: bytes) -> bytes | None:
        """A row's value in one statement. None may also mean that there is damage."""
        wanted = bytearray(row)
        found = self.execute(VALUE, (wanted, wanted)).fetchone()
        if found and type(value := found[0]) is bytes and crc32(value, crc32(row)) == found[1]:
            return value
        return None

    def shared(self, row: bytes, fresh: bool = False) -> bytes | None:
        return self.get([row], None)[0]

    def scan(self, span: Span, count: int) -> list[bytes]:
        low, high, reverse, _ = span
        start = high if reverse else low
        self._check_neighbour(FIRST_FROM if reverse else LAST_BEFORE, start)
        rows = []
        cursor = self.execute(BEFORE if reverse else FROM, (bytearray(start),))
        try:
            for row in map(sound, cursor):
                if not low <= row < high:
                    break
                rows.append(row)
                if len(rows) == count:
                    break
        finally:
            cursor.close()  # an unfinished statement would keep the file locked
        return rows

    def write(self, changes: Changes) -> None:
        old = [row for _, row, _ in changes.stored]
        old += chain.from_iterable(changes.removed.values())
        difference = -self._delete([*map(bytearray, old)])
        difference += self._insert(changes.stored + changes.added)
        difference += self._insert_empty(sorted(chain.from_iterable(changes.entries.values())))
        if difference:
            self.execute("UPDATE seal SET total = total + ?", (difference,))

    # Each of the next three returns the sum of the checksums of its rows.

    def _delete(self, rows: list[bytearray]) -> int:
        total = 0
        for table in ("short", "long"):
            those = f"FROM {table} WHERE row IN ({{}})"
            if found := self._execute_for(f"SELECT checksum {those}", "?", rows):
                if any(type(checksum) is not int for (checksum,) in found):
                    raise DamageError("a row has no checksum")
                total += sum(checksum for (checksum,) in found)
                self._execute_for(f"DELETE {those}", "?", rows)
        return total

    def _insert(self, rows: list[tuple[bytes, bytes, bytes]]) -> int:
        short: list[Any] = []
        long: list[Any] = []
        for _, row, value in rows:
            if len(value) <= LONGEST_SHORT:
                short += bytearray(row), bytearray(value), crc32(value, crc32(row))
            else:
                short += bytearray(row), None, crc32(STAND_IN, crc32(row))
                long += row, value, crc32(value, crc32(row))
        self._execute_for("INSERT OR FAIL INTO short VALUES {}", "(?, ?, ?)", short)
        self._execute_for("INSERT OR FAIL INTO long VALUES {}", "(?, ?, ?)", long)
        return int(sum(short[2::3]) + sum(long[2::3]))

    def _insert_empty(self, rows: list[bytes]) -> int:
        checksums = [*map(crc32, rows)]
        pairs = [*chain.from_iterable(zip(map(bytearray, rows), checksums, strict=True))]
        self._execute_for("INSERT OR FAIL INTO short VALUES {}", "(?, x'', ?)", pairs)
        return sum(checksums)

    def _execute_for(self, statement: str, item: str, parameters: list[Any]) -> list[Any]:
        """Fill the statement's gap with the item, as often as there are parameters for it."""
        results: list[Any] = []
        width = item.count("?")
        for at in range(0, len(parameters), width * ROWS_PER_STATEMENT):
            some = parameters[at : at + width * ROWS_PER_STATEMENT]
            items = ", ".join([item] * (len(some) // width))
            results += self.execute(statement.format(items), some)
        return results

    def clear(self) -> None:
        for statement in ("DELETE FROM short", "DELETE FROM long", "UPDATE seal SET total = 0"):
            self.execute(statement)

    def _long(self, row: bytes) -> bytes:
        if (value := self.find(row)) is None:
            raise DamageError("a row does not match its checksum")
        return value

    def _check_neighbour(self, statement: str, row: bytes) -> None:
        if found := self.execute(statement, (bytearray(row),)).fetchone():
            sound(found)
