"""All that the stores of rows have in common. Each supplies its transactions and its snapshots."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager

from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities
from entitygroups.core.values import Entity, Time
from entitygroups.query.planning import Plan
from entitygroups.stores.cancellation import give_way
from entitygroups.stores.encoding.keys import decode_path, encode_group, encode_key
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.history import FOREVER, wall_clock
from entitygroups.stores.rows import catalog, layout
from entitygroups.stores.rows.layout import NO_GROUP, Changes, Rows
from entitygroups.stores.rows.past import Past
from entitygroups.stores.rows.reading import RowView
from entitygroups.stores.rows.views import RowSnapshot, RowUpdate
from entitygroups.stores.rows.writing import Place, Writer, groups_of
from entitygroups.stores.search import metadata
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.pages import Page
from entitygroups.stores.search.snapshots import IndexReader, Replaced, Replacements

BLOCK = 1000  # how many numbers a process takes from the shared counter at once
FIRST_BUILD_STEP = 8  # entities; later steps are sized by the rows that these gave


class RowStorage(ForkAware, ABC):
    serial: bool
    """Whether an update is isolated from all others, and not just from those of its groups."""

    rows_per_build_step: int
    """A build commits about so many index rows at a time, and other writers wait meanwhile."""

    def __init__(self, history_seconds: int) -> None:
        self.past = Past(history_seconds)
        self.replacements = Replacements()
        self._built: set[Index] = set()
        self._clock = 0
        self._numbers: Iterator[int] = iter(())
        self._lock = threading.Lock()

    @abstractmethod
    def reading(self) -> AbstractContextManager[Rows]:
        """A short transaction that sees every finished commit."""

    @abstractmethod
    def writing(self, groups: Collection[bytes]) -> AbstractContextManager[Rows]:
        """A transaction that holds these groups, and commits unless the block raises."""

    @abstractmethod
    def snapshot(self, at: Time | None = None) -> RowSnapshot: ...

    @abstractmethod
    def renew_lease(self) -> None:
        """Ask other processes to keep the past for this one, unless that was done lately."""

    @abstractmethod
    def purge(self, app_prefix: str) -> None:
        """Remove every row of the applications whose names begin so. Nobody may use them again."""

    @abstractmethod
    def close(self) -> None: ...

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        with self.reading() as rows:
            return RowView(rows).get(keys)

    def group_version(self, root: Key) -> Time:
        with self.reading() as rows:
            return RowView(rows).group_version(root)

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        with self.reading() as rows:
            return RowView(rows).taken(keys)

    def search(self, plan: Plan, stale: Entities) -> Page:
        with closing(self.snapshot()) as snapshot:
            return snapshot.search(plan, stale)

    def databases(self) -> list[tuple[str, str]]:
        """Each application and database that has an entity. The list may mix moments."""
        latest = RowSnapshot(self, FOREVER, FOREVER, self._latest)
        return metadata.databases(IndexReader(latest, Replaced(FOREVER)))

    @contextmanager
    def _latest(self) -> Iterator[RowView]:
        with self.reading() as rows:
            yield RowView(rows)

    def now(self) -> Time:
        return self.tick(0, step=0)

    def tick(self, after: Time, step: int = 1) -> Time:
        """The time, by a clock that never goes back in this process."""
        with self._lock:
            self._clock = max(self._clock + step, after + step, wall_clock())
            return self._clock

    @contextmanager
    def update(self, keys: Collection[Key]) -> Iterator[RowUpdate]:
        if self.past.history_seconds:
            self.renew_lease()
        if self.past.begin_sweep_if_due():
            self.sweep()
        places = {key: Place(key) for key in keys}
        with self.writing(groups_of(places.values())) as rows:
            yield RowUpdate(self, rows, places)

    def sweep(self) -> None:
        """Drop the past versions that nobody can read."""
        self.past.sweep(self)

    def draw_number(self) -> int:
        while (number := next(self._numbers, None)) is None:
            last = self._advance(b"scattered", BLOCK, 0)
            self._numbers = iter(range(last + 1, last + BLOCK + 1))
        return number

    def advance_counter(self, by: int = 0, at_least: int = 0) -> int:
        return self._advance(b"sequential", by, at_least)

    def _advance(self, counter: bytes, by: int, at_least: int) -> int:
        row, changes = layout.COUNTER + counter, Changes()
        with self.writing([NO_GROUP]) as rows:
            before = layout.read_number(rows.get([row], [NO_GROUP])[0])
            if (after := max(before + by, at_least)) != before:
                changes.stored.append((NO_GROUP, row, after.to_bytes(8)))
                rows.write(changes)
        return before

    def reserve(self, keys: Collection[Key]) -> None:
        changes = Changes()
        changes.stored += {
            (encode_group(key), layout.RESERVED + encode_key(key), b"") for key in keys
        }
        with self.writing({*map(encode_group, keys)}) as rows:
            rows.write(changes)

    def is_built(self, index: Index) -> bool:
        return index in self._built or catalog.built_in_prefix(index) is not None

    def build(self, index: Index, group: bytes | None) -> None:
        """List the entities that a composite index lacks, a few in each commit."""
        if catalog.built_in_prefix(index):
            return
        with self.reading() as rows:
            number = catalog.number_of(rows, index)
        if number is None:
            with self.writing([NO_GROUP]) as rows:
                number = catalog.declare(rows, index)
        span, count = catalog.unlisted_span(index, number, group), FIRST_BUILD_STEP
        while True:
            with self.reading() as rows:
                found = rows.scan(span, count)
            written = (
                self._list(index, number, catalog.unlisted_paths(index, found)) if found else 0
            )
            if len(found) < count:
                break
            give_way()
            span = span.beyond(found[-1])
            fitting = count * self.rows_per_build_step // max(written, count)
            count = max(1, min(4 * count, fitting))
        self._built.add(index)

    def _list(self, index: Index, number: int, paths: list[bytes]) -> int:
        """Return how many rows were added."""
        places = [Place(Key(index.partition, decode_path(path))) for path in paths]
        with self.writing(groups_of(places)) as rows:
            writer = Writer(rows, places)
            for place in places:
                if place.entity and place.listed <= number:
                    writer.list_in_composites(place, place.entity, number + 1)
            writer.flush()
        return sum(map(len, writer.changes.entries.values()))

    def after_fork(self, in_child: bool) -> None:
        if in_child:  # the parent goes on with its block of numbers and its lease
            self._numbers, self._lock = iter(()), threading.Lock()
            self.past.change_owner()
