"""The store in memory: a dictionary of rows, and a sorted list of them for scans.

Few programs scan anything but indexes, so other rows join the list only once a scan needs them.

Opening a snapshot copies nothing. It starts a layer, in which writers leave the values that they
replace. Only the newest layer is written, so a write costs the same however many snapshots are
open, and a snapshot reads through its own layer and the later ones.
"""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import merge
from itertools import groupby

from sortedcontainers import SortedList

from entitygroups.core.rows import ENTITY, GROUP
from entitygroups.core.store import T, View, Writes

HALF_OPEN = (True, False)


class MemoryStore:
    durable = False
    serial = True

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.values: dict[bytes, bytes] = {}
        self.order: SortedList[bytes] = SortedList()
        self.unlisted = {*ENTITY, *GROUP}  # first bytes of the rows that the list leaves out
        self.layers: list[Layer] = []
        self.closed: list[Layer] = []  # a finalizer may add to this, so it needs no lock

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        return [*map(self.values.get, rows)]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        if self.unlisted and (not low or low[0] in self.unlisted or low[:1] != high[:1]):
            self.order, self.unlisted = SortedList(self.values), set()
        return self.order.irange(low, high, HALF_OPEN, reverse)

    def read(self, function: Callable[[View], T]) -> T:
        with self.lock:
            return function(self)

    def lookup(self, rows: Sequence[bytes], groups: Collection[bytes]) -> list[bytes | None]:
        with self.lock:
            return self.get(rows, groups)

    def snapshot(self) -> "MemorySnapshot":
        return MemorySnapshot(self)

    def update(self, plan: Callable[[View], Writes]) -> None:
        values = self.values
        with self.lock:
            if self.closed:
                self.drop_closed()
            layer = self.layers[-1] if self.layers else None
            for writes in plan(self).values():
                for row, value in writes.items():
                    old = values.get(row)
                    if layer:
                        layer.remember(row, old, gone=value is None)
                    if value is not None:
                        values[row] = value
                        if old is None and row[0] not in self.unlisted:
                            self.order.add(row)
                    elif old is not None:
                        del values[row]
                        if row[0] not in self.unlisted:
                            self.order.remove(row)

    def close(self) -> None:
        """There is nothing to release."""

    def drop_closed(self) -> None:
        """Hand what a closed snapshot's layer holds to the one before, if there is one."""
        while self.closed:
            at = self.layers.index(self.closed.pop())
            layer = self.layers.pop(at)
            was_newest = at == len(self.layers)
            for row, old in layer.old.items() if at else ():
                self.layers[at - 1].remember(row, old, was_newest and row not in self.values)


class Layer:
    """What rows held when the layer began, for those that changed before the next one did."""

    def __init__(self) -> None:
        self.old: dict[bytes, bytes | None] = {}
        self._order: SortedList[bytes] | None = None  # made by the first scan

    def remember(self, row: bytes, old: bytes | None, gone: bool) -> None:
        if row not in self.old:
            self.old[row] = old
            if old is not None and self._order is not None:
                self._order.add(row)
        if gone and self.old[row] is None:
            del self.old[row]

    def scan(self, low: bytes, high: bytes, reverse: bool) -> Iterator[bytes]:
        if self._order is None:
            self._order = SortedList(row for row, old in self.old.items() if old is not None)
        return self._order.irange(low, high, HALF_OPEN, reverse)


class Past:
    """A view of the store through layers, the oldest first."""

    def __init__(self, store: MemoryStore, layers: list[Layer]) -> None:
        self._store, self._layers = store, layers

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        return [*map(self._value, rows)]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        scans = [layer.scan(low, high, reverse) for layer in self._layers]
        ever = merge(self._store.scan(low, high, reverse, group), *scans, reverse=reverse)
        return (row for row, _ in groupby(ever) if self._value(row) is not None)

    def _value(self, row: bytes) -> bytes | None:
        for layer in self._layers:
            if row in layer.old:
                return layer.old[row]
        return self._store.values.get(row)


class MemorySnapshot:
    """The store refers only to the layer, so a dropped snapshot is collected and closes itself."""

    def __init__(self, store: MemoryStore) -> None:
        self._store, self._layer, self._open = store, Layer(), True
        with store.lock:
            if store.closed:
                store.drop_closed()
            store.layers.append(self._layer)

    def read(self, function: Callable[[View], T]) -> T:
        store = self._store
        with store.lock:
            if store.layers[-1] is self._layer and not self._layer.old:
                return function(store)
            since = store.layers[store.layers.index(self._layer) :]
            return function(Past(store, [layer for layer in since if layer.old]))

    def close(self) -> None:
        if self._open:
            self._open = False
            self._store.closed.append(self._layer)

    __del__ = close
