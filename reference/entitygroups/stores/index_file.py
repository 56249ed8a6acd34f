"""An application's ``index.yaml``, which grows with its queries or else refuses them.

Queries run without it, since the stores build what they need. It stands for what Google's service
would have. People edit the file, and other processes add to it, so it is read after each change.
"""

import os
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, NeedIndexError, StoreError
from entitygroups.core.values import Entity
from entitygroups.query import Query
from entitygroups.query.composite import Index, entry_count, needed_indexes, yaml_entry
from entitygroups.stores.index_yaml import read_indexes, with_indexes

BOM = "\ufeff"
MAX_BYTES = 1 << 20
LOCK_SECONDS = 10


class IndexFile:
    """With ``required``, it is never written. No path, or a missing file, declares no index."""

    def __init__(self, path: str | os.PathLike[str] | None, required: bool = False) -> None:
        if not isinstance(path, str | os.PathLike | None):
            raise BadArgumentError(f"an index file is a path, not {type(path).__name__}")
        self.path = None if path is None else Path(path).expanduser().resolve()
        self.required = required or path is None
        self._cached: tuple[object, list[Index]] = None, []
        if self.path is not None and not self.path.parent.is_dir():
            raise BadArgumentError(f"the index file's folder, {self.path.parent}, does not exist")
        try:
            self.indexes()
        except StoreError as error:
            raise BadArgumentError(*error.args) from None

    def indexes(self) -> list[Index]:
        """What the file declares now."""
        if self.path is None:
            return []
        with explaining(f"cannot read the index file {self.path}"):
            try:
                status = self.path.stat()
            except FileNotFoundError:
                return []
            stamp = status.st_ino, status.st_size, status.st_mtime_ns
            if self._cached[0] != stamp:
                self._cached = stamp, read_indexes(read_text(self.path).removeprefix(BOM))
        return self._cached[1]

    def entries(self, entity: Entity) -> int:
        """An index that is declared twice exists once (entity.index-entries)."""
        of_kind = {index for index in self.indexes() if index.kind == entity.key.kind}
        return sum(entry_count(index, entity) for index in of_kind)

    def check(self, query: Query, edition: Edition, summed: Collection[str] = ()) -> None:
        """Declare the indexes that a query needs, or refuse it (index.composite)."""
        needed = needed_indexes(query, edition, self.indexes(), summed)
        if not needed:
            return
        if self.required or self.path is None:
            place = "index.yaml" if self.path is None else self.path
            raise NeedIndexError(
                f"no matching index found; add this to {place}:\n"
                + "".join(map(yaml_entry, needed)),
                clause="index.composite",
            )
        with explaining(f"cannot add an index to {self.path}"), replacing(self.path) as file:
            original = read_text(self.path) if self.path.exists() else ""
            text = original.removeprefix(BOM)
            if needed := needed_indexes(query, edition, read_indexes(text), summed):
                text = with_indexes(text, needed)
            file.write(BOM + text if original.startswith(BOM) else text)


def read_text(path: Path) -> str:
    """Line ends and a byte order mark are kept, to be written back."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"it has over {MAX_BYTES} bytes")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line}: it is not UTF-8 text") from None


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise StoreError(f"{failure}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file whole or not at all. While its draft exists, nobody else can begin one."""
    draft = path.with_name(f"{path.name}.lock")
    file = create_when_absent(draft)
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def create_when_absent(path: Path) -> TextIO:
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            return path.open("x", encoding="utf-8", newline="")
        except FileExistsError:
            time.sleep(0.01)
    raise ValueError(f"{path.name} is in the way; remove it if no other process is adding an index")
