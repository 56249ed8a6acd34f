"""How much one entity may hold, in bytes and in index entries."""

from collections.abc import Collection
from typing import Any, NamedTuple, Protocol

from entitygroups.contents.indexing import indexed_values
from entitygroups.contents.sizes import measure_properties
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadRequestError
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


class EntityLimits(NamedTuple):
    """A ``core.datastore.Limits``."""

    edition: Edition
    indexes: DeclaredIndexes | None = None

    def check_entity(self, key: Key, properties: Properties) -> None:
        """Refuse too large an entity (entity.size, entity.index-entries)."""
        size = measure_properties(properties, self.edition)
        if size + MAX_KEY_BYTES > MAX_ENTITY_BYTES and size + key_size(key) > MAX_ENTITY_BYTES:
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


def count_indexed_values(properties: Properties) -> int:
    count = 0
    for name, value in properties.items():
        if isinstance(value, tuple):  # a list, or a value with fields
            count += len(list(indexed_values(name, value)))
        else:
            count += 1
    return count
