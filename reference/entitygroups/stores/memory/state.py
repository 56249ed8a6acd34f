"""The latest entities under one lock, and how a commit changes them whole or not at all."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores.cancellation import give_way
from entitygroups.stores.memory.past import Past
from entitygroups.stores.memory.tables import Tables
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.snapshots import Span

Group = tuple[Time, int]  # when it was last written to, and how many entities it has
NO_GROUP = (0, 0)
SMALLEST_SHRINK = 1000


class Locked:
    """A ``with`` block on it holds the lock, which no interrupt can leave held."""

    lock: threading.RLock

    def __enter__(self) -> Self:
        try:
            self.lock.acquire()
            self._begin()
            return self
        except BaseException:
            with suppress(RuntimeError):  # the interrupt came before the lock was taken
                self.lock.release()
            raise

    def _begin(self) -> None:
        """Runs once the lock is held."""

    @property
    def __exit__(self) -> Callable[..., None]:
        """The lock's own method is not Python code, so it cannot be interrupted."""
        return self.lock.__exit__


class State(Locked):
    def __init__(self, history_seconds: int) -> None:
        self.lock = threading.RLock()
        self.entities: dict[Key, Entity] = {}
        self.groups: dict[Key, Group] = {}
        self.tables = Tables()
        self.past = Past(history_seconds)
        self.committed = 0
        self._emptied: deque[tuple[Time, Key]] = deque()  # kept while a snapshot may conflict
        self._removals = 0
        self._is_changing = False

    def write(self, entities: Mapping[Key, Entity | None], time: Time) -> None:
        """Work out every change first, so that an interrupted commit can be finished."""
        groups: dict[Key, Group] = {}
        changes = []
        for key, new in entities.items():
            old, root = self.entities.get(key), key.root
            _, size = groups.get(root) or self.groups.get(root, NO_GROUP)
            groups[root] = time, size + (old is None) - (new is None)
            if new is not old:
                changes.append((key, old, new))
        try:
            self._is_changing = True
            self._apply(changes, groups, time)
            if self._emptied or self._removals or self.past.versions:
                self._trim()
        except BaseException:
            self.tables.drop_indexes()
            self._apply(changes, groups, time)
            raise
        finally:
            self._is_changing = False

    def _apply(
        self,
        changes: list[tuple[Key, Entity | None, Entity | None]],
        groups: dict[Key, Group],
        time: Time,
    ) -> None:
        """Apart from the indexes, doing any of this twice does no harm."""
        self.committed = time
        past = self.past
        if not past.history:
            past.horizon = time
        for key, old, new in changes:
            if old is not None and (past.pins or past.history):
                past.remember(old, time)
            if new is None:
                self.entities.pop(key, None)
                self._removals += 1
            else:
                self.entities[key] = new
            self.tables.set(key, new)
        for root, group in groups.items():
            self.groups[root] = group
            if not group[1]:
                self._emptied.append((time, root))

    def trim_if_idle(self) -> None:
        """The garbage collector may call this in the middle of anything, so it never waits."""
        if (self._emptied or self.past.versions) and not self._is_changing:
            try:
                if self.lock.acquire(blocking=False):
                    self._is_changing = True
                    self._trim()
                    self._is_changing = False
            finally:
                with suppress(RuntimeError):
                    self.lock.release()

    def _trim(self) -> None:
        """Give back the memory of what no snapshot needs any longer."""
        if self.past.versions:
            self.past.trim(self.committed)
        if self._emptied:
            oldest = min(self.past.pins.values(), default=self.committed)
            while self._emptied and self._emptied[0][0] <= oldest:
                time, root = self._emptied.popleft()
                if self.groups.get(root) == (time, 0):
                    del self.groups[root]
                    self._removals += 1
        if self._removals > SMALLEST_SHRINK + len(self.entities) + len(self.groups):
            self.entities, self.groups = dict(self.entities), dict(self.groups)
            self.tables.shrink()
            self._removals = 0

    # What a search reads.

    def step(self) -> Self:
        return self

    def is_built(self, index: Index) -> bool:
        return True  # here, building an index costs little more than one sort

    def build(self, index: Index, group: bytes | None) -> None:
        while True:
            with self.lock:
                if self.tables.build_some(index):
                    return
            give_way()

    def last_commit(self) -> Time:
        return self.committed

    def entries(self, index: Index, span: Span, count: int) -> list[bytes]:
        return self.tables.entries(index, span, count)

    def load(self, index: Index, paths: Sequence[bytes]) -> list[Entity | None]:
        return self.tables.load(index, paths)

    def scope_from(self, low: bytes) -> bytes | None:
        return self.tables.scope_from(low)

    def replaced(self, moment: Time, since: Time) -> tuple[list[Entity], Time]:
        return self.past.replaced(moment, since, self.committed)
