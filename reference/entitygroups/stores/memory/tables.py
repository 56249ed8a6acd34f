"""Each kind's entities by path, and the indexes over them.

An index is built when a query first needs it, because a test run never queries most of the
properties that it writes. It holds nothing of its own, so it may be dropped at any time.
"""

from collections.abc import Sequence

from sortedcontainers import SortedList

from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Entity
from entitygroups.stores.encoding.keys import encode_path, encode_scope
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.snapshots import STEP, Span, first_entries

MOST_INDEXES = 64  # on one kind; beyond that, the one that has been unused longest is dropped


class Table:
    def __init__(self) -> None:
        self.entities: dict[bytes, Entity] = {}
        self.indexes: dict[Index, SortedList[bytes]] = {}
        self.unlisted: dict[Index, set[bytes]] = {}  # the paths that an unfinished index lacks

    def set(self, path: bytes, entity: Entity | None) -> None:
        if self.indexes:
            self._reindex(path, self.entities.get(path), entity)
        if entity is None:
            self.entities.pop(path, None)
        else:
            self.entities[path] = entity

    def _reindex(self, path: bytes, old: Entity | None, new: Entity | None) -> None:
        for index, entries in self.indexes.items():
            if not (self.unlisted and path in self.unlisted.get(index, ())):
                removed, added = index.changes(old, new, path)
                for entry in removed:
                    entries.remove(entry)
                for entry in added:
                    entries.add(entry)

    def build_some(self, index: Index) -> bool:
        """Take one step in building an index, and return whether it is whole."""
        try:
            if index not in self.indexes:
                self._declare(index)
            entries = self.indexes[index] = self.indexes.pop(index)  # now the last to be dropped
            if index not in self.unlisted:
                return True
            paths, added = self.unlisted[index], list[bytes]()
            for _ in range(min(STEP, len(paths))):
                path = paths.pop()
                added += index.entries_of(self.entities.get(path), path)
                if len(added) >= STEP:
                    break
            entries.update(added)
            if not paths:
                del self.unlisted[index]
            return not paths
        except BaseException:
            self.drop_indexes()
            raise

    def _declare(self, index: Index) -> None:
        if len(self.indexes) == MOST_INDEXES:
            unused = next(iter(self.indexes))
            del self.indexes[unused]
            self.unlisted.pop(unused, None)
        self.unlisted[index] = {*self.entities}
        self.indexes[index] = SortedList()

    def drop_indexes(self) -> None:
        self.indexes, self.unlisted = {}, {}


class Tables:
    """A partition gets a table of all its kinds, under None, at the first query without a kind."""

    def __init__(self) -> None:
        self._partitions: dict[Partition, dict[str | None, Table]] = {}
        self._scopes: SortedList[bytes] | None = None  # made by the first metadata query

    def set(self, key: Key, entity: Entity | None) -> None:
        partition, kind, path = key.partition, key.path[-1].kind, encode_path(key.path)
        tables = self._partitions.get(partition)
        if tables is None:
            tables = self._partitions[partition] = {}
        if kind not in tables:
            tables[kind] = Table()
            if self._scopes is not None:
                self._scopes.add(encode_scope(partition, kind))
        tables[kind].set(path, entity)
        if None in tables:
            tables[None].set(path, entity)
        if entity is None and not tables[kind].entities:
            del tables[kind]
            if self._scopes is not None:
                self._scopes.remove(encode_scope(partition, kind))
            if not any(tables):
                del self._partitions[partition]

    def build_some(self, index: Index) -> bool:
        table = self._table(index)
        return table is None or table.build_some(index)

    def entries(self, index: Index, span: Span, count: int) -> list[bytes]:
        table = self._table(index)
        if table is None:
            return []
        while index not in table.indexes or index in table.unlisted:
            table.build_some(index)
        return first_entries(table.indexes[index], span, count)

    def load(self, index: Index, paths: Sequence[bytes]) -> list[Entity | None]:
        return [*map((self._table(index) or Table()).entities.get, paths)]

    def scope_from(self, low: bytes) -> bytes | None:
        if self._scopes is None:
            self._scopes = SortedList(
                encode_scope(partition, kind)
                for partition, tables in self._partitions.items()
                for kind in filter(None, tables)
            )
        return next(self._scopes.irange(low), None)

    def drop_indexes(self) -> None:
        self._scopes = None
        for tables in self._partitions.values():
            for table in tables.values():
                table.drop_indexes()

    def shrink(self) -> None:
        """A dictionary keeps its size when items are removed, and a copy of it does not."""
        self._partitions = dict(self._partitions)
        for tables in self._partitions.values():
            for table in tables.values():
                table.entities = dict(table.entities)

    def _table(self, index: Index) -> Table | None:
        tables = self._partitions.get(index.partition, {})
        if tables and index.kind is None and None not in tables:
            every_kind = Table()
            for table in tables.values():
                every_kind.entities.update(table.entities)
            tables[None] = every_kind
        return tables.get(index.kind)
