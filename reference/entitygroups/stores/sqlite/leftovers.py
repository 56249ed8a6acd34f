"""Refusing a file whose journal or log was left by another file of the same name.

SQLite would apply it without asking, and so spoil a backup that was copied over a crashed store.
The offsets are those of https://www.sqlite.org/fileformat2.html.
"""

import struct
from contextlib import suppress
from pathlib import Path

from entitygroups.stores.sqlite.errors import refusal

HEADER_BYTES = 100
WRITE_VERSION, CHANGE_COUNTER = 18, slice(24, 28)
WITH_JOURNAL = 1  # as a write version; 2 means a write-ahead log
JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
JOURNAL_HEADER = struct.Struct(">8sIIIII")  # magic, pages, nonce, file's pages, sector, page size
NUMBER_BYTES = 4  # a page of a journal lies between its number and its checksum


def check_leftovers(path: Path) -> None:
    """No transaction of this process may be open on the file, since this closes a handle of it."""
    journal, log = (path.with_name(path.name + suffix) for suffix in ("-journal", "-wal"))
    if not (journal.exists() or log.exists()):
        return
    header = header_of(path)
    if len(header) < HEADER_BYTES:
        return
    foreign = None
    with suppress(FileNotFoundError):
        if header[WRITE_VERSION] == WITH_JOURNAL and log.stat().st_size:
            foreign = log
    with suppress(FileNotFoundError):
        before = counter_before_commit(journal)
        if before is not None and (counter_in(header) - before) % 2**32 > 1:
            foreign = journal
    if foreign and header_of(path) == header:  # or else a living process has just committed
        raise refusal(
            path,
            f"does not belong with {foreign.name!r}, which a crash left beside it. If you have "
            f"restored a backup, delete {foreign.name!r}; if not, put back the file that crashed",
        )


def header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def counter_in(header: bytes) -> int:
    return int.from_bytes(header[CHANGE_COUNTER])


def counter_before_commit(journal: Path) -> int | None:
    """The change counter that the journal would restore, or None if it would not be applied."""
    with journal.open("rb") as file:
        start = file.read(JOURNAL_HEADER.size)
        if len(start) < JOURNAL_HEADER.size or not start.startswith(JOURNAL_MAGIC):
            return None
        _, pages, _, _, sector_bytes, page_bytes = JOURNAL_HEADER.unpack(start)
        file.seek(sector_bytes)
        for _ in range(pages):
            record = file.read(page_bytes + 2 * NUMBER_BYTES)
            if not record:
                break
            if int.from_bytes(record[:NUMBER_BYTES]) == 1:
                return counter_in(record[NUMBER_BYTES:])
    return None
