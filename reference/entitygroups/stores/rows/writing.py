"""From the entities of one commit to the rows that change."""

from collections.abc import Collection, Sequence

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores.encoding.keys import encode_name, encode_partition, encode_path
from entitygroups.stores.history import BYTES_PER_VERSION
from entitygroups.stores.rows import catalog, layout
from entitygroups.stores.rows.layout import Changes, Logged, Rows
from entitygroups.stores.search.indexes import Index, property_entries


class Place:
    """Where an entity's rows are, and what they hold before the commit."""

    value = b""
    entity: Entity | None = None
    listed = 0  # in how many composite indexes

    def __init__(self, key: Key) -> None:
        partition, root = encode_partition(key.partition), encode_path(key.path[:1])
        self.key = key
        self.path = root + encode_path(key.path[1:])
        self.group = partition + root
        self.scope = partition + encode_name(key.path[-1].kind)
        self.entity_row = layout.ENTITY + partition + self.path
        self.kind_row = layout.KIND + self.scope + self.path


def groups_of(places: Collection[Place]) -> set[bytes]:
    return {place.group for place in places}


class Writer:
    """Reads what the places hold, and gathers changes until ``flush``."""

    def __init__(self, rows: Rows, places: Collection[Place]) -> None:
        self.rows, self.changes = rows, Changes()
        self._catalogs: dict[bytes, Sequence[Index]] = {}
        groups, stored = groups_of(places), []
        values = rows.get([place.entity_row for place in places], groups)
        for place, value in zip(places, values, strict=True):
            if value is not None:
                place.value, place.entity = value, layout.decode_entity(place.key, value)
                stored.append(place)
        counts = rows.get([place.kind_row for place in stored], groups)
        for place, count in zip(stored, counts, strict=True):
            place.listed = layout.read_number(count)

    def set(self, place: Place, new: Entity | None) -> None:
        old, group, changes = place.entity, place.group, self.changes
        prefix = layout.PROPERTY + place.scope
        entries = property_entries(new.properties, place.path, prefix) if new else set()
        if old:
            before = property_entries(old.properties, place.path, prefix)
            changes.removed[group] += before - entries
            entries -= before
        changes.entries[group] += entries
        self._set_row(place, place.entity_row, layout.encode_entity(new) if new else None)
        self.list_in_composites(place, new)

    def list_in_composites(self, place: Place, new: Entity | None, at_least: int = 0) -> None:
        """Bring the entity into every composite index that is known, and note how many that is."""
        group, scope, path, changes = place.group, place.scope, place.path, self.changes
        indexes = self._composites(scope, max(place.listed, at_least))
        for number, index in enumerate(indexes):
            prefix = layout.composite_prefix(scope, number)
            old = place.entity if number < place.listed else None
            removed, added = index.changes(old, new, path)
            changes.removed[group] += [prefix + entry for entry in removed]
            changes.entries[group] += [prefix + entry for entry in added]
        if place.entity and new and place.listed == len(indexes):
            return
        if place.entity:
            changes.removed[group].append(layout.listed_row(scope, place.listed, path))
        if new:
            changes.entries[group].append(layout.listed_row(scope, len(indexes), path))
        self._set_row(place, place.kind_row, len(indexes).to_bytes(4) if new else None)

    def _set_row(self, place: Place, row: bytes, value: bytes | None) -> None:
        """The row is one that exists just when its entity does."""
        if value is None:
            self.changes.removed[place.group].append(row)
        elif place.entity:
            self.changes.stored.append((place.group, row, value))
        else:
            self.changes.added.append((place.group, row, value))

    def keep_version(self, place: Place, old: Entity, replaced: Time) -> int:
        """Keep what the entity was until now, and return the size that this counts for."""
        key = place.entity_row.removeprefix(layout.ENTITY)
        size = BYTES_PER_VERSION + len(place.value) + 2 * len(key)
        logged = Logged(replaced, old.updated, size, key)
        self.changes.added.append((place.group, logged.version_row, place.value))
        self.changes.entries[place.group].append(logged.row)
        return size

    def flush(self) -> None:
        self.rows.write(self.changes)

    def _composites(self, scope: bytes, at_least: int) -> Sequence[Index]:
        if scope not in self._catalogs:
            self._catalogs[scope] = catalog.composite_indexes(self.rows, scope)
        if len(self._catalogs[scope]) < at_least:
            self._catalogs[scope] = catalog.composite_indexes(self.rows, scope, fresh=True)
        return self._catalogs[scope]
