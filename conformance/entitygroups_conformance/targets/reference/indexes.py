"""The composite indexes that the suite declares: all that its queries need, except on one kind."""

from collections.abc import Collection

from entitygroups.core.editions import Edition
from entitygroups.core.errors import NeedIndexError
from entitygroups.core.values import Entity
from entitygroups.query import Query
from entitygroups.query.composite import Index, entry_count, index_yaml, needed_indexes

from ...cases.query import KIND_WITHOUT_INDEXES


class DeclaredIndexes:
    """Each index is declared by the first query that needs it."""

    def __init__(self) -> None:
        self._indexes: list[Index] = []

    def check(self, query: Query, edition: Edition, summed: Collection[str]) -> None:
        """Declare the indexes that a query needs, or refuse it."""
        needed = needed_indexes(query, edition, self._indexes, summed)
        if needed and query.kind == KIND_WITHOUT_INDEXES:
            raise NeedIndexError("no matching index found", clause="index.composite")
        self._indexes += needed

    def entries(self, entity: Entity) -> int:
        """How many entries they hold for an entity."""
        of_kind = (index for index in self._indexes if index.kind == entity.key.kind)
        return sum(entry_count(index, entity) for index in of_kind)

    def as_file(self) -> str:
        """The text of their ``index.yaml``."""
        return index_yaml(sorted(self._indexes))
