"""A data folder, as gcloud has: it holds the data, and the variables that ``env-init`` prints."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from entitygroups.core.errors import Error

DATA = "entitygroups.sqlite"
LOCK = "entitygroups.lock"
VARIABLES = "env.yaml"
GOOGLES_DATA = "WEB-INF/appengine-generated/local_db.bin"


def default_folder() -> Path:
    base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(base, "entitygroups", "datastore")


@contextmanager
def claim(folder: Path) -> Iterator[bool]:
    """Yield whether no other server has the folder. Two would erase each other's data on /reset.

    SQLite's lock works on every system, and ends with the process that holds it.
    """
    with naming_failures(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
    with closing(lock):
        with naming_failures(folder):
            free = try_to_lock(lock)
        yield free


def try_to_lock(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True


def write_variables(folder: Path, variables: Mapping[str, str]) -> None:
    """A harness may read the file at any moment, so it appears whole."""
    import yaml

    unfinished = folder / f"{VARIABLES}.{os.getpid()}"
    with naming_failures(folder):
        folder.mkdir(parents=True, exist_ok=True)
        unfinished.write_text(yaml.safe_dump(dict(variables)), "utf-8")
        unfinished.replace(folder / VARIABLES)


def read_variables(folder: Path) -> dict[str, str]:
    import yaml

    path = folder / VARIABLES
    try:
        variables = yaml.load(path.read_bytes(), yaml.BaseLoader)
    except FileNotFoundError:
        raise Error(
            f"there is no {path}; first start the server with --data-dir {folder}, "
            "or copy the export lines that it prints"
        ) from None
    except (OSError, yaml.YAMLError) as error:
        raise Error(f"cannot read {path}: {error}") from None
    if not isinstance(variables, dict) or not all(map(is_variable, variables.items())):
        raise Error(f"{path} does not hold environment variables; start the server again")
    return variables


def is_variable(item: tuple[str, object]) -> bool:
    name, value = item
    return name.isidentifier() and isinstance(value, str)


@contextmanager
def naming_failures(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Error(f"cannot use {str(folder)!r} as the data folder: {error}") from None
