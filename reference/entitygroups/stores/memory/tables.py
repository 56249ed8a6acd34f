"""Each kind's entities, and the indexes over them.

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
    """Encoding a path takes time too, so ``by_path`` is filled along with the first index."""

    def __init__(self) -> None:
        self.entities: dict[Key, Entity] = {}
        self.by_path: dict[bytes, Entity] = {}
        self.indexes: dict[Index, SortedList[bytes]] = {}
        self.unlisted: dict[Index, dict[Key, None]] = {}  # what an unfinished index lacks

    def set(self, key: Key, entity: Entity | None) -> None:
        if self.indexes or self.by_path:
            self._reindex(key, self.entities.get(key), entity)
        if entity is None:
            self.entities.pop(key, None)
        else:
            self.entities[key] = entity

    def _reindex(self, key: Key, old: Entity | None, new: Entity | None) -> None:
        path = encode_path(key.path)
        if new is None:
            self.by_path.pop(path, None)
        else:
            self.by_path[path] = new
        for index, entries in self.indexes.items():
            if not (self.unlisted and key in self.unlisted.get(index, ())):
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
            self.indexes[index] = self.indexes.pop(index)  # now the last to be dropped
            if index in self.unlisted:
                self._list_some(index)
            return index not in self.unlisted
        except BaseException:
            self.drop_indexes()
            raise

    def _list_some(self, index: Index) -> None:
        keys, added = self.unlisted[index], list[bytes]()
        for _ in range(min(STEP, len(keys))):
            if entity := self.entities.get(keys.popitem()[0]):
                path = encode_path(entity.key.path)
                self.by_path[path] = entity
                added += index.entries_of(entity, path)
            if len(added) >= STEP:
                break
        self.indexes[index].update(added)
        if not keys:
            del self.unlisted[index]

    def _declare(self, index: Index) -> None:
        if len(self.indexes) == MOST_INDEXES:
            unused = next(iter(self.indexes))
            del self.indexes[unused]
            self.unlisted.pop(unused, None)
        self.unlisted[index] = dict.fromkeys(self.entities)  # neighbours are built together
        self.indexes[index] = SortedList()

    def drop_indexes(self) -> None:
        self.indexes, self.unlisted = {}, {}


class Tables:
    """A partition gets a table of all its kinds, under None, at the first query without a kind."""

    def __init__(self) -> None:
        self._partitions: dict[Partition, dict[str | None, Table]] = {}
        self._scopes: SortedList[bytes] | None = None  # made by the first metadata query

    def set(self, key: Key, entity: Entity | None) -> None:
        partition, kind = key.partition, key.path[-1].kind
        tables = self._partitions.get(partition)
        if tables is None:
            tables = self._partitions[partition] = {}
        if kind not in tables:
            tables[kind] = Table()
            if self._scopes is not None:
                self._scopes.add(encode_scope(partition, kind))
        tables[kind].set(key, entity)
        if None in tables:
            tables[None].set(key, entity)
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
        return [*map((self._table(index) or Table()).by_path.get, paths)]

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
        self._partitions = dict(self._partitions)
        for tables in self._partitions.values():
            for table in tables.values():
                table.entities, table.by_path = dict(table.entities), dict(table.by_path)

    def _table(self, index: Index) -> Table | None:
        tables = self._partitions.get(index.partition, {})
        if tables and index.kind is None and None not in tables:
            every_kind = Table()
            for table in tables.values():
                every_kind.entities.update(table.entities)
            tables[None] = every_kind
        return tables.get(index.kind)
