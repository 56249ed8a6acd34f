"""The store in memory. Writers leave old values with the open snapshots, so opening one is free."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import merge

from sortedcontainers import SortedList

from entitygroups.core.store import T, View, Writes

HALF_OPEN = (True, False)


class MemoryStore:
    durable = False
    serial = True

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.values: dict[bytes, bytes] = {}
        self.order: SortedList[bytes] = SortedList()
        self.pasts: set[Past] = set()

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        return [*map(self.values.get, rows)]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        return self.order.irange(low, high, HALF_OPEN, reverse)

    def read(self, function: Callable[[View], T]) -> T:
        with self.lock:
            return function(self)

    def snapshot(self) -> "MemorySnapshot":
        return MemorySnapshot(self)

    def update(self, plan: Callable[[View], Writes]) -> None:
        values = self.values
        with self.lock:
            pasts = tuple(self.pasts)
            for writes in plan(self).values():
                for row, value in writes.items():
                    old = values.get(row)
                    for past in pasts:
                        past.remember(row, old, value)
                    if value is not None:
                        values[row] = value
                        if old is None:
                            self.order.add(row)
                    elif old is not None:
                        del values[row]
                        self.order.remove(row)

    def close(self) -> None:
        """There is nothing to release."""


class Past:
    """A view of an earlier moment: the store, but for the rows that have changed since."""

    def __init__(self, store: MemoryStore) -> None:
        self._store = store
        self._old: dict[bytes, bytes | None] = {}
        self._existed: SortedList[bytes] | None = None

    def remember(self, row: bytes, old: bytes | None, new: bytes | None) -> None:
        if row not in self._old:
            self._old[row] = old
            if old is not None and self._existed is not None:
                self._existed.add(row)
        if new is None and self._old[row] is None:
            del self._old[row]

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        return [*map(self._old.get, rows, self._store.get(rows, groups))]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        present = self._store.scan(low, high, reverse, group)
        if not self._old:
            return present
        if self._existed is None:
            self._existed = SortedList(row for row, old in self._old.items() if old is not None)
        unchanged = (row for row in present if row not in self._old)
        changed = self._existed.irange(low, high, HALF_OPEN, reverse)
        return iter(merge(unchanged, changed, reverse=reverse))


class MemorySnapshot:
    """The store refers only to the Past, so a dropped snapshot is collected and closes itself."""

    def __init__(self, store: MemoryStore) -> None:
        self._store = store
        self._past = Past(store)
        with store.lock:
            store.pasts.add(self._past)

    def read(self, function: Callable[[View], T]) -> T:
        with self._store.lock:
            return function(self._past)

    def close(self) -> None:
        self._store.pasts.discard(self._past)

    __del__ = close
