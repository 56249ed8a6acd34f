"""Reading the indexes of one kind, and building those that a store in memory does not have yet."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from entitygroups.core import rows
from entitygroups.core.errors import StoreError
from entitygroups.core.keys import decode_key
from entitygroups.core.sortable import AFTER
from entitygroups.core.store import Store, View, Writes
from entitygroups.core.values import Entity, index_form_end
from entitygroups.query.conditions import NEXT_KEY
from entitygroups.query.description import Query

Entry = tuple[bytes, bytes]  # a value in index form, and the path of an entity that has it

SHORT_RUN = 32


class Indexes:
    """What one query can read in one view."""

    def __init__(self, view: View, query: Query) -> None:
        self.view = view
        self.query = query
        self.group = query.ancestor.group if query.ancestor else None
        self.scope = rows.scope(query.partition.encoded, query.kind or "")
        self.all = rows.KIND + self.scope if query.kind else rows.ENTITY + query.partition.encoded

    def built(self) -> frozenset[str]:
        return rows.read_index_names(self.view.get([rows.INDEXES + self.scope], None)[0])

    def prefix(self, name: str) -> bytes:
        return rows.PROPERTY + rows.scope(self.query.partition.encoded, self.query.kind or "", name)

    def load(self, paths: Iterable[bytes]) -> list[Entity]:
        partition, ancestor = self.query.partition, self.query.ancestor
        keys, wanted, groups = [], [], set()
        for path in paths:
            encoded = partition.encoded + path
            key = decode_key(partition, encoded, ancestor)
            keys.append(key)
            wanted.append(rows.ENTITY + encoded)
            groups.add(key.group)
        values: list[Any] = self.view.get(wanted, groups)
        if None in values:
            raise StoreError("the store is damaged: an index lists an entity that is not there")
        return rows.read_page(keys, values)

    def paths(self, prefix: bytes, low: bytes, high: bytes, reverse: bool) -> Iterator[bytes]:
        """What follows the prefix in each of its rows."""
        found = self.view.scan(prefix + low, prefix + high, reverse, self.group)
        return map(itemgetter(slice(len(prefix), None)), found)

    def common_paths(
        self, prefixes: Sequence[bytes], low: bytes, high: bytes, reverse: bool
    ) -> Iterator[bytes]:
        """A merge join: each index in turn jumps to the furthest path that any has offered."""
        candidate, agreed = None, 0
        while True:
            for prefix in prefixes:
                path = next(self.paths(prefix, low, high, reverse), None)
                if path is None:
                    return
                candidate, agreed = path, agreed + 1 if path == candidate else 1
                if found := agreed == len(prefixes):
                    yield path
                if reverse:
                    high = path if found else path + NEXT_KEY
                else:
                    low = path + NEXT_KEY if found else path

    def entries(self, prefix: bytes, low: bytes, high: bytes, reverse: bool) -> Iterator[Entry]:
        """A property's entries, with equal values in the same direction as the rest."""
        start = len(prefix)
        for row in self.view.scan(prefix + low, prefix + high, reverse, self.group):
            end = index_form_end(row, start)
            yield row[start:end], row[end:]

    def entries_with_ties_reversed(
        self, prefix: bytes, low: bytes, high: bytes, reverse: bool
    ) -> Iterator[Entry]:
        """A short run of equal values is turned round, and a long one is read from its far end."""
        while True:
            for value, run in groupby(self.entries(prefix, low, high, reverse), itemgetter(0)):
                ties = list(islice(run, SHORT_RUN))
                if len(ties) == SHORT_RUN:
                    yield from self.entries(prefix, value, value + AFTER, not reverse)
                    low, high = (low, value) if reverse else (value + AFTER, high)
                    break
                yield from reversed(ties)
            else:
                return


def build_indexes(store: Store, query: Query, names: Collection[str]) -> None:
    """Index a kind's entities by these properties. From then on, each write keeps that up."""

    def plan(view: View) -> Writes:
        indexes = Indexes(view, Query(query.partition, query.kind))
        built = indexes.built()
        missing = set(names) - built
        if not missing:
            return {}
        paths = [*indexes.paths(indexes.all, b"", AFTER, reverse=False)]
        entities = rows.ENTITY + query.partition.encoded
        values: list[Any] = view.get([entities + path for path in paths], None)
        added: list[bytes] = []
        for path, value in zip(paths, values, strict=True):
            added += rows.property_rows(indexes.scope, path, value[rows.RECORD], missing)
        writes: dict[bytes, bytes | None] = dict.fromkeys(sorted(added), b"")
        if paths:
            writes[rows.INDEXES + indexes.scope] = json.dumps(sorted(missing | built)).encode()
        return {rows.NO_GROUP: writes}  # in memory, groups make no difference

    if not store.read(lambda view: Indexes(view, query).built()).issuperset(names):
        store.update(plan)
