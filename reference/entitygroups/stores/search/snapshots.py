"""Reading a store as it was at one moment, in short steps between which writers go on.

Indexes list only the latest entities. To read an earlier moment, a step leaves out the entities
written since then, and adds the versions that those writes replaced.
"""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from itertools import compress, islice
from typing import NamedTuple, Protocol

from sortedcontainers import SortedList

from entitygroups.core.errors import StoreError
from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Entity, Time
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.encoding.keys import decode_scope, encode_path, encode_scope
from entitygroups.stores.encoding.sortable import AFTER, NEXT
from entitygroups.stores.search.indexes import Index

STEP = 256  # about how many entries or entities one step reads
HALF_OPEN = (True, False)


class Span(NamedTuple):
    """The entries with low <= entry < high. Given a group, a store may skip those of others."""

    low: bytes
    high: bytes
    reverse: bool = False
    group: bytes | None = None

    def beyond(self, entry: bytes) -> "Span":
        """What is left once the reading has passed this entry."""
        return self._replace(high=entry) if self.reverse else self._replace(low=entry + NEXT)


class Chunk(NamedTuple):
    """Some entries of a span. ``last`` is how far the reading got, or None at the span's end."""

    entries: list[bytes]
    last: bytes | None


class Latest(Protocol):
    """A store's latest state, which does not change during one step."""

    def last_commit(self) -> Time: ...

    def entries(self, index: Index, span: Span, count: int) -> list[bytes]:
        """The first ``count`` entries of a span, or all that it has."""

    def load(self, index: Index, paths: Sequence[bytes]) -> list[Entity | None]: ...

    def scope_from(self, low: bytes) -> bytes | None:
        """The first encoded scope from ``low`` on that has an entity."""

    def replaced(self, moment: Time, since: Time) -> tuple[list[Entity], Time]:
        """Look at the next few commits after ``since``.

        Return the entities of ``moment`` that they replaced, and the time of the last of them.
        """


class Steps(Protocol):
    """What a store offers to the reader of one moment."""

    def step(self) -> AbstractContextManager[Latest]: ...

    def is_built(self, index: Index) -> bool:
        """If not, sorting a few entities is better than building it."""

    def build(self, index: Index, group: bytes | None) -> None:
        """Make an index quick to read, if it is not. From then on, each write keeps it up."""


class Replaced:
    """The entities of one moment that later commits replaced, up to the commit at ``seen``."""

    def __init__(self, moment: Time) -> None:
        self.moment = self.seen = moment
        self.entities: dict[Partition, dict[bytes, Entity]] = {}
        self.indexes: dict[Index, SortedList[bytes]] = {}
        self._scopes: list[bytes] = []

    def catch_up(self, steps: Steps, until: Time) -> None:
        while self.seen < until:
            check_cancelled()
            with steps.step() as latest:
                versions, seen = latest.replaced(self.moment, self.seen)
            for entity in versions:
                self._add(entity)
            self.seen = seen

    def _add(self, entity: Entity) -> None:
        path = encode_path(entity.key.path)
        self.entities.setdefault(entity.key.partition, {})[path] = entity
        scope = encode_scope(entity.key.partition, entity.key.kind)
        if self.scope_from(scope) != scope:
            insort(self._scopes, scope)
        for index, entries in self.indexes.items():
            if covers(index, entity.key):
                entries.update(index.entries_of(entity, path))

    def entries(self, index: Index, span: Span, count: int) -> list[bytes]:
        if index not in self.indexes:
            self.indexes[index] = SortedList(
                entry
                for path, entity in self.entities.get(index.partition, {}).items()
                if covers(index, entity.key)
                for entry in index.entries_of(entity, path)
            )
        return first_entries(self.indexes[index], span, count)

    def scope_from(self, low: bytes) -> bytes | None:
        at = bisect_left(self._scopes, low)
        return self._scopes[at] if at < len(self._scopes) else None


class Replacements:
    """Keeps what one search found to be replaced, so that the next page need not find it again."""

    def __init__(self) -> None:
        self._spare: deque[Replaced] = deque(maxlen=1)

    def take(self, moment: Time) -> Replaced:
        with suppress(IndexError):
            if (replaced := self._spare.pop()).moment == moment:
                return replaced
        return Replaced(moment)

    def put_back(self, replaced: Replaced) -> None:
        self._spare.append(replaced)


class IndexReader:
    """The indexes and the entities of one moment. One thread at a time may use it."""

    def __init__(self, steps: Steps, replaced: Replaced) -> None:
        self.steps, self.replaced, self.moment = steps, replaced, replaced.moment

    def entries(self, index: Index, span: Span, count: int) -> Chunk:
        check_cancelled()
        with self.steps.step() as latest:
            entries = latest.entries(index, span, count)
            last_commit = latest.last_commit()
            if last_commit <= self.moment:
                return Chunk(entries, entries[-1] if len(entries) == count else None)
            entities = latest.load(index, [*map(index.path_in, entries)])
        self.replaced.catch_up(self.steps, last_commit)
        earlier = self.replaced.entries(index, span, count)
        valid = {*earlier, *compress(entries, map(self._saw, entities))}
        merged = sorted({*earlier, *entries}, reverse=span.reverse)[:count]
        last = merged[-1] if len(merged) == count else None
        return Chunk([entry for entry in merged if entry in valid], last)

    def load(self, index: Index, paths: Sequence[bytes]) -> list[Entity]:
        """The entities of paths that the index has listed."""
        loaded: list[Entity] = []
        for at in range(0, len(paths), STEP):
            check_cancelled()
            some = paths[at : at + STEP]
            with self.steps.step() as latest:
                entities = latest.load(index, some)
                last_commit = latest.last_commit()
            if last_commit > self.moment:
                self.replaced.catch_up(self.steps, last_commit)
                earlier = self.replaced.entities.get(index.partition, {})
                entities = [*map(earlier.get, some, entities)]
            loaded += filter(None, entities)
        if len(loaded) < len(paths):
            raise StoreError("the store is damaged: an index lists an entity that is not there")
        return loaded

    def first_entry(self, index: Index, span: Span) -> bytes | None:
        chunk = self.entries(index, span, 1)
        while not chunk.entries and chunk.last is not None:
            chunk = self.entries(index, span.beyond(chunk.last), STEP)
        return next(iter(chunk.entries), None)

    def scope_from(self, low: bytes) -> bytes | None:
        """The first encoded scope from ``low`` on that had an entity."""
        while True:
            check_cancelled()
            with self.steps.step() as latest:
                scope, last_commit = latest.scope_from(low), latest.last_commit()
            if last_commit <= self.moment:
                return scope
            self.replaced.catch_up(self.steps, last_commit)
            scope = min(filter(None, [scope, self.replaced.scope_from(low)]), default=None)
            if scope is None or self.first_entry(Index(*decode_scope(scope)), Span(b"", AFTER)):
                return scope
            low = scope + AFTER

    def _saw(self, entity: Entity | None) -> bool:
        return entity is not None and entity.updated <= self.moment


def covers(index: Index, key: Key) -> bool:
    return key.partition == index.partition and index.kind in (None, key.kind)


def first_entries(entries: "SortedList[bytes]", span: Span, count: int) -> list[bytes]:
    return list(islice(entries.irange(span.low, span.high, HALF_OPEN, span.reverse), count))
