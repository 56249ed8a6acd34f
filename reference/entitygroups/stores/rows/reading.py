"""Entities, index entries and past versions, as one transaction of a store sees them."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from heapq import merge

from sortedcontainers import SortedList

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.encoding.keys import (
    decode_key,
    decode_path,
    decode_scope,
    encode_group,
    encode_key,
    encode_partition,
    encode_scope,
)
from entitygroups.stores.encoding.sortable import AFTER
from entitygroups.stores.history import FOREVER
from entitygroups.stores.rows import catalog, layout
from entitygroups.stores.rows.descending import descending_entries
from entitygroups.stores.rows.layout import Logged, Rows, decode_entity
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.snapshots import STEP, Span, first_entries


class RowView:
    """``committed`` is no earlier than the last commit that the rows show."""

    def __init__(self, rows: Rows, committed: Time = FOREVER) -> None:
        self.rows, self.committed = rows, committed
        self._unlisted: dict[tuple[Index, bytes | None], SortedList[bytes]] = {}

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        wanted = [layout.ENTITY + encode_key(key) for key in keys]
        return [*map(decode_entity, keys, self.rows.get(wanted, map(encode_group, keys)))]

    def group_version(self, root: Key) -> Time:
        group = encode_group(root)
        return self.group_versions([group])[group]

    def group_versions(self, groups: Collection[bytes]) -> dict[bytes, Time]:
        values = self.rows.get([layout.GROUP + group for group in groups], groups)
        return dict(zip(groups, map(layout.read_number, values), strict=True))

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        tags = layout.ENTITY, layout.RESERVED
        wanted = [tag + encode_key(key) for key in keys for tag in tags]
        found = self.rows.get(wanted, map(encode_group, keys))
        return {keys[at // len(tags)] for at, value in enumerate(found) if value is not None}

    def entity_at(self, key: Key, moment: Time) -> Entity | None:
        """What a key held at a moment, if that has been replaced since."""
        encoded, group = encode_key(key), encode_group(key)
        low, high = (layout.version_row(encoded, time) for time in (moment + 1, FOREVER))
        for value in self.rows.get(self.rows.scan(Span(low, high, False, group), 1), [group]):
            entity = decode_entity(key, value)
            if entity and entity.updated <= moment:
                return entity
        return None

    # What a search reads.

    def last_commit(self) -> Time:
        return self.committed

    def entries(self, index: Index, span: Span, count: int) -> list[bytes]:
        if prefix := catalog.built_in_prefix(index):
            read = partial(self._entries_under, prefix)
            if index.columns and index.columns[0].descending:
                return descending_entries(read, span, count)
            return read(span, count)
        number = catalog.number_of(self.rows, index)
        listed = []
        if number is not None:
            prefix = layout.composite_prefix(catalog.scope_of(index), number)
            listed = self._entries_under(prefix, span, count)
        if (index, span.group) not in self._unlisted:
            self._unlisted[index, span.group] = SortedList(self._missing(index, number, span.group))
        unlisted = first_entries(self._unlisted[index, span.group], span, count)
        return [*merge(listed, unlisted, reverse=span.reverse)][:count] if unlisted else listed

    def _entries_under(self, prefix: bytes, span: Span, count: int) -> list[bytes]:
        rows = self.rows.scan(span._replace(low=prefix + span.low, high=prefix + span.high), count)
        return [row[len(prefix) :] for row in rows]

    def _missing(self, index: Index, number: int | None, group: bytes | None) -> Iterator[bytes]:
        """The entries that a composite index lacks. Once it is built, there are seldom any."""
        for found in chunks(self.rows, catalog.unlisted_span(index, number, group)):
            paths = catalog.unlisted_paths(index, found)
            for path, entity in zip(paths, self.load(index, paths), strict=True):
                yield from index.entries_of(entity, path)

    def load(self, index: Index, paths: Sequence[bytes]) -> list[Entity | None]:
        keys = [Key(index.partition, decode_path(path)) for path in paths]
        prefix = layout.ENTITY + encode_partition(index.partition)
        values = self.rows.get([prefix + path for path in paths], map(encode_group, keys))
        return [*map(decode_entity, keys, values)]

    def scope_from(self, low: bytes) -> bytes | None:
        for row in self.rows.scan(Span(layout.KIND + low, layout.KIND + AFTER), 1):
            return encode_scope(*decode_scope(row.removeprefix(layout.KIND)))
        return None

    def replaced(self, moment: Time, since: Time) -> tuple[list[Entity], Time]:
        span, until = Span(log_from(since + 1), log_from(FOREVER)), self.committed
        found = self.rows.scan(span, STEP)
        if len(found) == STEP:  # go on to the end of that commit
            until = Logged.read(found[-1]).replaced
            rest = span.beyond(found[-1])._replace(high=log_from(until + 1))
            for more in chunks(self.rows, rest):
                found += more
        logged = [one for one in map(Logged.read, found) if one.updated <= moment]
        values = self.rows.get([one.version_row for one in logged], None)
        entities = map(decode_entity, [decode_key(one.key) for one in logged], values)
        return [*filter(None, entities)], until


def log_from(time: Time) -> bytes:
    return layout.LOG + time.to_bytes(8)


def chunks(rows: Rows, span: Span) -> Iterator[list[bytes]]:
    """All the rows of a span, within one transaction."""
    while found := rows.scan(span, STEP):
        yield found
        if len(found) < STEP:
            return
        check_cancelled()
        span = span.beyond(found[-1])
