"""From the entities of one commit to the rows that change."""

from collections.abc import Collection, Sequence

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores.encoding.keys import encode_group, encode_key, encode_path, encode_scope
from entitygroups.stores.history import BYTES_PER_VERSION
from entitygroups.stores.rows import catalog, layout
from entitygroups.stores.rows.layout import Changes, Logged, Rows
from entitygroups.stores.search.indexes import EVERY_PROPERTY, Index


class Place:
    """Where an entity's rows are, and what they hold before the commit."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self.encoded, self.group = encode_key(key), encode_group(key)
        self.scope, self.path = encode_scope(key.partition, key.kind), encode_path(key.path)
        self.entity_row = layout.ENTITY + self.encoded
        self.kind_row = layout.KIND + self.scope + self.path
        self.value = b""
        self.entity: Entity | None = None
        self.listed = 0  # in how many composite indexes
        self.group_version = 0


class Writer:
    """Reads all that it needs of the keys at once, and gathers changes until ``flush``."""

    def __init__(self, rows: Rows, keys: Collection[Key]) -> None:
        self.rows, self.changes = rows, Changes()
        self.places = {key: Place(key) for key in keys}
        self._catalogs: dict[bytes, Sequence[Index]] = {}
        wanted: list[bytes] = []
        for place in self.places.values():
            wanted += place.entity_row, place.kind_row, layout.GROUP + place.group
        found = iter(rows.get(wanted, {place.group for place in self.places.values()}))
        for key, place in self.places.items():
            value, listed, version = next(found), next(found), next(found)
            place.value, place.entity = value or b"", layout.decode_entity(key, value)
            place.listed, place.group_version = map(layout.read_number, (listed, version))

    def set(self, place: Place, new: Entity | None) -> None:
        if new is None:
            self.changes.removed.append((place.group, place.entity_row))
        else:
            self.changes.stored.append((place.group, place.entity_row, layout.encode_entity(new)))
        properties = Index(place.key.partition, place.key.kind, EVERY_PROPERTY)
        self._reindex(place, properties, layout.PROPERTY + place.scope, place.entity, new)
        self.list_in_composites(place, new)

    def list_in_composites(self, place: Place, new: Entity | None, at_least: int = 0) -> None:
        """Bring the entity into every composite index that is known, and note how many that is."""
        indexes = self._composites(place.scope, max(place.listed, at_least))
        for number, index in enumerate(indexes):
            old = place.entity if number < place.listed else None
            self._reindex(place, index, layout.composite_prefix(place.scope, number), old, new)
        if place.entity and new and place.listed == len(indexes):
            return
        group, scope, path = place.group, place.scope, place.path
        if place.entity:
            self.changes.removed.append((group, layout.listed_row(scope, place.listed, path)))
        if new:
            self.changes.added.append((group, layout.listed_row(scope, len(indexes), path), b""))
            self.changes.stored.append((group, place.kind_row, len(indexes).to_bytes(4)))
        else:
            self.changes.removed.append((group, place.kind_row))

    def keep_version(self, place: Place, old: Entity, replaced: Time) -> int:
        """Keep what the entity was until now, and return the size that this counts for."""
        size = BYTES_PER_VERSION + len(place.value) + 2 * len(place.encoded)
        logged = Logged(replaced, old.updated, size, place.encoded)
        self.changes.added.append((place.group, logged.version_row, place.value))
        self.changes.added.append((place.group, logged.row, b""))
        return size

    def flush(self) -> None:
        self.rows.write(self.changes)

    def _composites(self, scope: bytes, at_least: int) -> Sequence[Index]:
        if scope not in self._catalogs:
            self._catalogs[scope] = catalog.composite_indexes(self.rows, scope)
        if len(self._catalogs[scope]) < at_least:
            self._catalogs[scope] = catalog.composite_indexes(self.rows, scope, fresh=True)
        return self._catalogs[scope]

    def _reindex(
        self, place: Place, index: Index, prefix: bytes, old: Entity | None, new: Entity | None
    ) -> None:
        removed, added = index.changes(old, new, place.path)
        self.changes.removed += [(place.group, prefix + entry) for entry in removed]
        self.changes.added += [(place.group, prefix + entry, b"") for entry in added]
