"""A snapshot is a time that is pinned, so opening one copies nothing."""

from collections.abc import Collection, Sequence
from itertools import count

from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities
from entitygroups.core.values import Entity, Time
from entitygroups.query.planning import Plan
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.history import FOREVER, check_kept, pin, unpin, wall_clock
from entitygroups.stores.memory import groups
from entitygroups.stores.memory.state import Locked, State
from entitygroups.stores.search import metadata
from entitygroups.stores.search.pages import Page, search
from entitygroups.stores.search.snapshots import IndexReader, Replaced, Replacements


class MemoryStorage(Locked, ForkAware):
    """It is also its own update, for as long as a ``with`` block holds its lock."""

    serial = True

    def __init__(self, history_seconds: int = 0) -> None:
        self._history_seconds = history_seconds
        self._state = State(history_seconds)
        self.lock = self._state.lock
        self.time = 0  # of the update under way
        self._clock = 0  # no commit is later, and the next one will be
        self._numbers = count(1)
        self._counter = 0
        self._reserved: set[Key] = set()
        self._replacements = Replacements()
        self.watch_forks()

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        with self.lock:
            return list(map(self._state.entities.get, keys))

    def group_version(self, root: Key) -> Time:
        with self.lock:
            return self._state.group_versions.get(root, 0)

    def search(self, plan: Plan, stale: Entities) -> Page:
        page = search_small_group(self._state, plan, stale, FOREVER)
        return page or self.snapshot().search(plan, stale)

    def databases(self) -> list[tuple[str, str]]:
        snapshot = self.snapshot()
        return metadata.databases(IndexReader(self._state, Replaced(snapshot.time)))

    def now(self) -> Time:
        with self.lock:
            self._clock = max(self._clock, wall_clock())
            return self._clock

    def snapshot(self, at: Time | None = None) -> "MemorySnapshot":
        with self.lock:
            if at is None:
                self._clock = max(self._clock, wall_clock())
                return MemorySnapshot(self._state, self._clock, None)
            check_kept(at, self._state.past.horizon, self._history_seconds)
            return MemorySnapshot(self._state, at, self._replacements)

    def update(self, keys: Collection[Key]) -> "MemoryStorage":
        return self

    def _begin(self) -> None:
        now = wall_clock()
        self.time = self._clock = now if now > self._clock else self._clock + 1

    def write(self, entities: Entities) -> None:
        check_cancelled()
        self._state.write(entities, self.time)

    def draw_number(self) -> int:
        return next(self._numbers)

    def advance_counter(self, by: int = 0, at_least: int = 0) -> int:
        with self.lock:
            before = self._counter
            self._counter = max(before + by, at_least)
            return before

    def reserve(self, keys: Collection[Key]) -> None:
        with self.lock:
            self._reserved.update(keys)

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        with self.lock:
            return (self._state.entities.keys() & keys) | self._reserved.intersection(keys)

    def close(self) -> None:
        """There is nothing to release."""

    def before_fork(self) -> None:
        self.lock.acquire()

    def after_fork(self, in_child: bool) -> None:
        self.lock.release()


class MemorySnapshot:
    def __init__(self, state: State, time: Time, replacements: Replacements | None) -> None:
        self._state, self.time, self._replacements = state, time, replacements
        pin(state.past.pins, self, time)

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        state = self._state
        with state.lock:
            entities = [*map(state.entities.get, keys)]
            if state.committed > self.time:
                for at, entity in enumerate(entities):
                    if entity is None or entity.updated > self.time:
                        entities[at] = state.past.entity_at(keys[at], self.time)
            return entities

    def group_version(self, root: Key) -> Time:
        """For a group that has changed since, the snapshot's own time will do."""
        with self._state.lock:
            return min(self._state.group_versions.get(root, 0), self.time)

    def search(self, plan: Plan, stale: Entities) -> Page:
        if page := search_small_group(self._state, plan, stale, self.time):
            return page
        self._replacements = self._replacements or Replacements()
        replaced = self._replacements.take(self.time)
        page = search(IndexReader(self._state, replaced), plan, stale)
        self._replacements.put_back(replaced)
        return page

    def close(self) -> None:
        state, self._replacements = self._state, None
        unpin(state.past.pins, self)
        if state.emptied or state.past.versions:
            state.trim_if_idle()


def search_small_group(state: State, plan: Plan, stale: Entities, moment: Time) -> Page | None:
    if plan.query.ancestor is None or stale or not groups.is_plain(plan):
        return None
    with state.lock:
        descendants = state.few_descendants(plan.query.ancestor, moment)
    return None if descendants is None else groups.page_of(plan, descendants)
