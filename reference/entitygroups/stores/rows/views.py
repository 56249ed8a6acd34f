"""A snapshot and an update, on a store of rows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities
from entitygroups.core.values import Entity, Time
from entitygroups.query.planning import Plan
from entitygroups.stores import history
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.encoding.keys import encode_group
from entitygroups.stores.history import FOREVER
from entitygroups.stores.rows import compatibility, layout
from entitygroups.stores.rows.layout import Rows
from entitygroups.stores.rows.past import Past, State
from entitygroups.stores.rows.reading import RowView
from entitygroups.stores.rows.writing import Place, Writer, groups_of
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.pages import Page, search
from entitygroups.stores.search.snapshots import IndexReader, Replacements


class Owner(Protocol):
    """What these ask of their storage."""

    serial: bool
    past: Past

    def tick(self, after: Time) -> Time: ...

    def is_built(self, index: Index) -> bool: ...

    def build(self, index: Index, group: bytes | None) -> None: ...


class RowSnapshot:
    """It shows the commits up to ``moment``, which is FOREVER if each step has the same rows."""

    def __init__(
        self,
        storage: Owner,
        time: Time,
        moment: Time,
        step: Callable[[], AbstractContextManager[RowView]],
    ) -> None:
        self.storage, self.time, self.moment, self._step = storage, time, moment, step
        self.replacements = Replacements()

    def pin(self) -> None:
        """Keep this process from dropping the versions that it shows."""
        history.pin(self.storage.past.pins, self, self.moment)

    def step(self) -> AbstractContextManager[RowView]:
        return self._step()

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        with self.step() as view:
            entities = view.get(keys)
            if view.committed > self.moment:
                for at, entity in enumerate(entities):
                    if entity is None or entity.updated > self.moment:
                        entities[at] = view.entity_at(keys[at], self.moment)
            return entities

    def group_version(self, root: Key) -> Time:
        """For a group that has changed since, the snapshot's own moment will do."""
        with self.step() as view:
            return min(view.group_version(root), self.moment)

    def search(self, plan: Plan, stale: Entities) -> Page:
        replaced = self.replacements.take(self.moment)
        page = search(IndexReader(self, replaced), plan, stale)
        self.replacements.put_back(replaced)
        return page

    def is_built(self, index: Index) -> bool:
        return self.storage.is_built(index)

    def build(self, index: Index, group: bytes | None) -> None:
        self.storage.build(index, group)

    def close(self) -> None:
        history.unpin(self.storage.past.pins, self)


class RowUpdate(RowSnapshot):
    """It is later than the last commit, or where commits overlap, than those to its groups."""

    def __init__(self, storage: Owner, rows: Rows, places: Mapping[Key, Place]) -> None:
        self._places, self._writer = places, Writer(rows, places.values())
        self._state: State | None = None
        self._group_versions: dict[bytes, Time] = {}
        view = RowView(rows)
        if storage.serial:
            self._state = State.read(rows)
            previous = self._state.time
        else:
            self._group_versions = view.group_versions(groups_of(places.values()))
            previous = max(self._group_versions.values(), default=0)
        super().__init__(storage, storage.tick(previous), FOREVER, lambda: nullcontext(view))

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        try:
            return [self._places[key].entity for key in keys]
        except KeyError:
            return super().get(keys)

    def group_version(self, root: Key) -> Time:
        return self._group_versions.get(encode_group(root)) or super().group_version(root)

    def build(self, index: Index, group: bytes | None) -> None:
        """That would be another commit. What the index lacks is found without it."""

    def write(self, entities: Entities) -> None:
        writer, replaced = self._writer, []
        groups, marked = set(), set()
        for key, new in entities.items():
            place = self._places[key]
            groups.add(place.group)
            if new is not place.entity:
                writer.set(place, new)
                if place.entity:
                    replaced.append((place, place.entity))
                elif compatibility.needs_mark(key):
                    marked.add(place.group)
        stored = writer.changes.stored
        stored += [(group, layout.GROUP + group, self.time.to_bytes(8)) for group in groups]
        stored += [(group, layout.MARK + group, b"") for group in marked]
        if replaced:
            self._keep_past(replaced)
        if self._state and entities:
            self._state.time = self.time
            self._state.save(writer.changes)
        check_cancelled()
        writer.flush()

    def _keep_past(self, replaced: list[tuple[Place, Entity]]) -> None:
        past, state = self.storage.past, self._state
        is_wanted = past.history_seconds > 0
        if not is_wanted:
            leased = state or State(self._writer.rows.shared(layout.STATE))
            is_wanted = past.seconds_wanted(leased) > 0
        for place, old in replaced:
            if is_wanted or past.is_pinned(old.updated):
                past.unswept += self._writer.keep_version(place, old, self.time)
        if state and not is_wanted:
            past.advance_horizon(state, self.time)
