"""An empty store inside one that may hold somebody's data.

Every row and group gets a random prefix, so a case neither sees nor changes what is there, not even
the ID counters. Closing the sandbox removes the rows that it wrote, and no others.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from entitygroups.core.store import Snapshot, Store, T, View, Writes


@dataclass(frozen=True)
class _View:
    inner: View
    prefix: bytes

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        inside = None if groups is None else [self.prefix + group for group in groups]
        return self.inner.get([self.prefix + row for row in rows], inside)

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        inside = None if group is None else self.prefix + group
        rows = self.inner.scan(self.prefix + low, self.prefix + high, reverse, inside)
        return (row.removeprefix(self.prefix) for row in rows)


@dataclass(frozen=True)
class _Snapshot:
    inner: Snapshot
    prefix: bytes

    def read(self, function: Callable[[View], T]) -> T:
        return self.inner.read(lambda view: function(_View(view, self.prefix)))

    def close(self) -> None:
        self.inner.close()


class Sandbox:
    """A store for one case."""

    def __init__(self, store: Store) -> None:
        self.durable, self.serial = store.durable, store.serial
        self._store = store
        self._prefix = b"\xff" + secrets.token_bytes(12)
        self._written: Writes = {}

    def read(self, function: Callable[[View], T]) -> T:
        return self._store.read(lambda view: function(_View(view, self._prefix)))

    def lookup(self, rows: Sequence[bytes], groups: Collection[bytes]) -> list[bytes | None]:
        return self.read(lambda view: view.get(rows, groups))

    def snapshot(self) -> Snapshot:
        return _Snapshot(self._store.snapshot(), self._prefix)

    def update(self, plan: Callable[[View], Writes]) -> None:
        def inside(view: View) -> Writes:
            writes = {
                self._prefix + group: {self._prefix + row: value for row, value in rows.items()}
                for group, rows in plan(_View(view, self._prefix)).items()
            }
            for group, rows in writes.items():
                self._written.setdefault(group, {}).update(dict.fromkeys(rows))
            return writes

        self._store.update(inside)

    def close(self) -> None:
        if self._written:
            self._store.update(lambda view: self._written)
            self._written = {}
