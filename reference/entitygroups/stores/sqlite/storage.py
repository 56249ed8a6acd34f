"""Commits take turns, across processes too, and each is synced to the disk before it returns.

A snapshot is the time of a commit. It holds no lock, and reads later changes from past versions.
"""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path

from entitygroups.core.errors import StoreError
from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores import history
from entitygroups.stores.encoding.keys import encode_key
from entitygroups.stores.encoding.sortable import AFTER
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.layout import Changes
from entitygroups.stores.rows.past import State
from entitygroups.stores.rows.reading import RowView, chunks
from entitygroups.stores.rows.storage import RowStorage
from entitygroups.stores.rows.views import RowSnapshot
from entitygroups.stores.sqlite import file
from entitygroups.stores.sqlite.connection import Connection
from entitygroups.stores.sqlite.table import Table

LEASE_WAIT_SECONDS = 1


class SqliteStorage(RowStorage):
    serial = True
    rows_per_build_step = 4000

    def __init__(self, path: str | os.PathLike[str], history_seconds: int = 0) -> None:
        super().__init__(history_seconds)
        self.path = Path(os.path.realpath(path))
        self._connection = Connection(self.path)
        try:
            file.prepare(self._connection)
            if history_seconds:
                self.renew_lease()
        except BaseException:
            self._connection.close()
            raise
        self.watch_forks()

    def reading(self) -> AbstractContextManager[Table]:
        return self._connection.transaction(writing=False)

    def writing(self, groups: Collection[bytes]) -> AbstractContextManager[Table]:
        return self._connection.transaction(writing=True)

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        if len(keys) == 1:
            value = self._connection.get_at_once(layout.ENTITY + encode_key(keys[0]))
            if value is not None:
                return [layout.decode_entity(keys[0], value)]
        return super().get(keys)

    def now(self) -> Time:
        with self.reading() as rows:
            return self.tick(State.read(rows).time, step=0)

    def snapshot(self, at: Time | None = None) -> RowSnapshot:
        self.renew_lease()
        with self.reading() as rows:
            state = self.past.observe(State.read(rows))
            if at is None:
                return self._pin(self.tick(state.time, step=0), state.time, state)
            if at <= state.time:
                return self._pin_past(at, state)
        with self.writing([]) as rows:  # wait for a commit that may have taken an earlier time
            return self._pin_past(at, State.read(rows))

    def _pin_past(self, at: Time, state: State) -> RowSnapshot:
        history.check_kept(at, state.horizon, self.past.history_seconds)
        snapshot = self._pin(at, at, state)
        snapshot.replacements = self.replacements
        return snapshot

    def _pin(self, time: Time, moment: Time, state: State) -> RowSnapshot:
        snapshot = RowSnapshot(self, time, moment, partial(self._step, moment, state.time))
        snapshot.pin()
        return snapshot

    @contextmanager
    def _step(self, moment: Time, committed: Time) -> Iterator[RowView]:
        with self.reading() as rows:
            state = self.past.observe(State.read(rows))
            if moment < self.past.lost_before or state.time < committed:
                raise history.snapshot_lost()
            yield RowView(rows, state.time)

    def renew_lease(self) -> None:
        if self.past.needs_lease():
            self._change_lease(self.past.take_lease)

    def _change_lease(self, change: Callable[[State], None]) -> None:
        """Reading goes on without a lease if the file is locked or the disk is full."""
        transaction = self._connection.transaction(writing=True, seconds=LEASE_WAIT_SECONDS)
        with suppress(StoreError), transaction as rows:
            state = State.read(rows)
            change(state)
            rows.write(state.save(Changes()))

    def clear(self) -> None:
        """Erase every entity, counter and past version. Open snapshots are lost."""
        with self.writing([]) as rows:
            state = State.read(rows)
            state.time = state.horizon = self.tick(state.time)
            rows.clear()
            rows.write(state.save(Changes()))
            self._numbers = iter(())

    def purge(self, app_prefix: str) -> None:
        prefix, changes = app_prefix.encode(), Changes()
        with self.writing([]) as rows:
            spans = [layout.under(tag + prefix) for tag in layout.BY_APPLICATION]
            found = [row for span in spans for some in chunks(rows, span) for row in some]
            times = [row[-8:] for row in found if row.startswith(layout.VERSION)]
            log = layout.under(layout.LOG)._replace(low=layout.LOG + min(times, default=AFTER))
            for some in chunks(rows, log):
                found += [row for row in some if layout.Logged.read(row).key.startswith(prefix)]
            changes.removed[layout.NO_GROUP] = found  # a file has no nodes
            rows.write(changes)

    def close(self) -> None:
        if self.past.has_lease():
            self._change_lease(self.past.end_lease)
        self._connection.close()
