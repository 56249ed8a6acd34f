"""How much one entity may hold, in bytes and in index entries."""

from collections.abc import Collection
from typing import Any, Protocol

from entitygroups.contents.indexing import indexed_values
from entitygroups.contents.sizes import Scale
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadRequestError, InvalidError
from entitygroups.core.keys import MAX_KEY_BYTES, Key, key_size
from entitygroups.core.values import Entity, Properties

MAX_ENTITY_BYTES = 1_048_572
MAX_INDEX_ENTRIES = 20_000


class DeclaredIndexes(Protocol):
    """The composite indexes that an application has declared."""

    def entries(self, entity: Entity) -> int:
        """How many entries they hold for an entity."""

    def check(self, query: Any, edition: Edition, summed: Collection[str]) -> None:
        """Declare the indexes that a query needs, or refuse it with NeedIndexError."""


class EntityLimits:
    """A ``core.datastore.Limits``."""

    def __init__(self, edition: Edition, indexes: DeclaredIndexes | None = None) -> None:
        self.edition = edition
        self.indexes = indexes
        self._rough, self._exact = Scale(edition, most_bytes), Scale(edition)

    def check_entity(self, key: Key, properties: Properties) -> None:
        """Few entities come near a limit, so an upper bound on their size is tried first."""
        try:
            return self._check(key, MAX_KEY_BYTES, properties, self._rough)
        except (InvalidError, UnicodeEncodeError):
            pass
        return self._check(key, key_size(key), properties, self._exact)

    def _check(self, key: Key, key_bytes: int, properties: Properties, scale: Scale) -> None:
        """Refuse too large an entity (entity.size, entity.index-entries)."""
        size = scale.measure_properties(properties)
        if size + key_bytes > MAX_ENTITY_BYTES:
            raise BadRequestError(
                f"entity {key} is over {MAX_ENTITY_BYTES} bytes", clause="entity.size"
            )
        room = MAX_INDEX_ENTRIES
        if self.indexes is not None:
            room -= self.indexes.entries(Entity(key, properties))
        if size > room and count_indexed_values(properties) > room:  # each takes a byte or more
            raise BadRequestError(
                f"entity {key} has over {MAX_INDEX_ENTRIES} indexed values and composite index "
                "entries",
                clause="entity.index-entries",
            )

    def check_query(self, query: Any, summed: Collection[str] = ()) -> None:
        """Refuse a query that lacks its index (index.composite)."""
        if self.indexes is not None:
            self.indexes.check(query, self.edition, summed)


def most_bytes(text: str) -> int:
    """UTF-8 takes at most half as much again as UTF-16, which is much quicker to write."""
    return len(text.encode("utf-16")) * 3 // 2


def count_indexed_values(properties: Properties) -> int:
    count = 0
    for name, value in properties.items():
        if isinstance(value, tuple):  # a list, or a value with fields
            count += len(list(indexed_values(name, value)))
        else:
            count += 1
    return count
