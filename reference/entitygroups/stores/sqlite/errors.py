"""Saying what is wrong with a file, and what to do about it."""

import sqlite3
from pathlib import Path

from entitygroups.core.errors import OutcomeUnknownError, StoreError, UnavailableError

NOT_OURS = "is not an entitygroups store, and was left as it is; name another file"
READ_ONLY = "is read-only, or its folder is; make both writable, or open a copy"
MOVED = (
    "was renamed, replaced or removed while it was open, and nothing was written; "
    "put it back, or start again and name the file that you want"
)


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not report."""


def refusal(path: Path, reason: str) -> StoreError:
    return StoreError(f"{str(path)!r} {reason}")


def code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error that Python raised."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def explain(path: Path, error: Exception, committing: bool = False) -> StoreError:
    name, kind = repr(str(path)), getattr(error, "sqlite_errorname", "")
    match code_of(error):
        case sqlite3.SQLITE_NOTADB:
            return refusal(path, f"has a damaged header or {NOT_OURS}")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return refusal(path, MOVED if kind == "SQLITE_READONLY_DBMOVED" else READ_ONLY)
        case sqlite3.SQLITE_ERROR if str(error).startswith("no such table"):
            return refusal(path, MOVED)
        case sqlite3.SQLITE_FULL:
            return StoreError(f"the disk that holds {name} is full; nothing was written")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_PROTOCOL:
            return UnavailableError(f"{name} is locked by another process; nothing was written")
        case sqlite3.SQLITE_CANTOPEN:
            return UnavailableError(
                f"{name} or its journal cannot be opened: it has gone or may not be read, its "
                "disk is full, or too many files are open"
            )
        case sqlite3.SQLITE_IOERR:
            trouble = f"the disk that holds {name} is full or failing ({kind})"
            if committing and kind != "SQLITE_IOERR_WRITE":
                return OutcomeUnknownError(f"{trouble}; the commit may or may not be applied")
            return StoreError(f"{trouble}; nothing was written")
    if isinstance(error, sqlite3.NotSupportedError | sqlite3.ProgrammingError | sqlite3.DataError):
        return refusal(path, f"cannot be used: {error}")
    reason = str(error) if isinstance(error, DamageError) else ascii(str(error)[:80])
    return refusal(path, f"is damaged ({reason}), and was left as it is; restore a backup")
