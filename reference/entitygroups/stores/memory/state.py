"""The latest entities under one lock, and how a commit changes them whole or not at all."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Entity, Time
from entitygroups.stores.cancellation import give_way
from entitygroups.stores.encoding.keys import Path
from entitygroups.stores.memory.groups import SMALL_GROUP
from entitygroups.stores.memory.packing import packed
from entitygroups.stores.memory.past import Past
from entitygroups.stores.memory.tables import Tables
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.snapshots import Span

Root = tuple[Partition, Path]  # equal to the root's Key, and quicker to make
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
        self.group_versions: dict[Root, Time] = {}
        self.children: dict[Root, dict[Key, Entity]] = {}  # each group, without its root
        self.tables = Tables()
        self.past = Past(history_seconds)
        self.committed = 0
        self.emptied: deque[tuple[Time, Root]] = deque()  # kept while a snapshot may conflict
        self._removals = self._forgotten = 0  # of entities and of groups, since the last copy
        self._is_changing = False

    def write(self, entities: Mapping[Key, Entity | None], time: Time) -> None:
        """An interrupted commit is finished before the interrupt goes on."""
        try:
            self._is_changing = True
            self._apply(entities, time)
            if self.emptied or self.past.versions:
                self._trim()
        except BaseException:
            self.tables.drop_indexes()
            self._apply(entities, time)
            raise
        finally:
            self._is_changing = False

    def _apply(self, entities: Mapping[Key, Entity | None], time: Time) -> None:
        """Apart from the indexes, doing any of this twice does no harm."""
        self.committed = time
        past = self.past
        if not past.history:
            past.horizon = time
        for key, new in entities.items():
            root = key.partition, key.path[:1]
            self.group_versions[root] = time
            if new is not None and new.updated == time:  # or else it is the one that is stored
                new = packed(new)
            if past.pins or past.history:
                old = self.entities.get(key)
                if old is not None and old is not new and old.updated != time:
                    past.remember(old, time)
            self.tables.set(key, new)
            if new is None:
                self._remove(key, root, time)
            else:
                self.entities[key] = new
                if len(key.path) > 1:
                    self.children.setdefault(root, {})[key] = new

    def _remove(self, key: Key, root: Root, time: Time) -> None:
        self.entities.pop(key, None)
        self._removals += 1
        children = self.children.get(root, {})
        children.pop(key, None)
        if not children:
            self.children.pop(root, None)
            if not self._has_entities(root):
                self.emptied.append((time, root))
        if self._removals > SMALLEST_SHRINK + len(self.entities):
            self._shrink()

    def few_descendants(self, ancestor: Key, moment: Time) -> list[Entity] | None:
        """The ancestor's entity and those below it, if its group is small and has not changed."""
        root = ancestor.partition, ancestor.path[:1]
        children = self.children.get(root, {})
        if len(children) > SMALL_GROUP or self.group_versions.get(root, 0) > moment:
            return None
        found, depth = [*children.values()], len(ancestor.path)
        if depth > 1:
            return [entity for entity in found if entity.key.path[:depth] == ancestor.path]
        if entity := self.entities.get(ancestor):
            found.append(entity)
        return found

    def trim_if_idle(self) -> None:
        """The garbage collector may call this in the middle of anything, so it never waits."""
        if not self._is_changing:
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
        if self.emptied:
            oldest = min(self.past.pins.values(), default=self.committed)
            while self.emptied and self.emptied[0][0] <= oldest:
                time, root = self.emptied.popleft()
                if self.group_versions.get(root) == time and not self._has_entities(root):
                    del self.group_versions[root]
                    self._forgotten += 1
        if self._forgotten > SMALLEST_SHRINK + len(self.group_versions):
            self.group_versions, self._forgotten = dict(self.group_versions), 0

    def _has_entities(self, root: Root) -> bool:
        return root in self.entities or root in self.children

    def _shrink(self) -> None:
        """A dictionary keeps its size when items are removed, and a copy of it does not."""
        self.entities = dict(self.entities)
        self.children = {root: dict(children) for root, children in self.children.items()}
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
