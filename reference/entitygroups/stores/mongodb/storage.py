"""A read is a MongoDB snapshot session, and an update is a MongoDB transaction.

Commits to different groups do not take turns. Each gets its time from the clock of its process,
and is later than the last commit to any of its groups.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import pymongo
from pymongo.client_session import ClientSession
from pymongo.errors import PyMongoError

from entitygroups.core.errors import OutcomeUnknownError, UnavailableError
from entitygroups.core.values import Time
from entitygroups.stores import history
from entitygroups.stores.history import FOREVER
from entitygroups.stores.mongodb import database
from entitygroups.stores.mongodb.documents import (
    BRIEF_SECONDS,
    SessionRows,
    SharedRows,
    SnapshotRows,
    between,
)
from entitygroups.stores.mongodb.transaction import TransactionRows
from entitygroups.stores.rows import layout, migration
from entitygroups.stores.rows.layout import NO_GROUP, Changes
from entitygroups.stores.rows.past import State, in_steps
from entitygroups.stores.rows.reading import RowView
from entitygroups.stores.rows.storage import RowStorage
from entitygroups.stores.rows.views import RowSnapshot
from entitygroups.stores.rows.writing import groups_of


class MongoStorage(RowStorage):
    serial = False
    rows_per_build_step = 600

    def __init__(self, url: str, history_seconds: int = 0) -> None:
        super().__init__(history_seconds)
        self._url = url
        self._connect()
        try:
            with self._explaining():
                if database.prepare(self.documents):
                    self._upgrade()
                    database.end_upgrade(self.documents)
                self._shared.get(layout.STATE, fresh=True)
            if history_seconds:
                self.renew_lease()
        except BaseException:
            self.close()
            raise
        self.watch_forks()

    def _connect(self) -> None:
        self.documents = database.connect(self._url)
        self._shared = SharedRows(self.documents)
        self._under_way: set[threading.Event] = set()  # this process's commits

    def _upgrade(self) -> None:
        """Any number of processes may do this at once, or take over from one that died."""
        for found in in_steps(self.reading, layout.under(layout.ENTITY)):
            places = migration.places_of(found)
            with self.writing(groups_of(places)) as rows:
                migration.upgrade_entities(rows, places, self.tick(0))
        with self.writing([NO_GROUP]) as rows:
            migration.begin_history(rows, self.tick(0))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except PyMongoError as error:
            raise database.explain(self.documents, error) from None

    @contextmanager
    def reading(self) -> Iterator[SessionRows]:
        with self._explaining(), self._start_snapshot() as session:
            yield SnapshotRows(self.documents, self._shared, session)

    def _start_snapshot(self) -> ClientSession:
        return self.documents.database.client.start_session(snapshot=True)

    def snapshot(self, at: Time | None = None) -> RowSnapshot:
        """Its moment is that of its first read. MongoDB holds nothing for it but recent history."""
        if self.past.history_seconds:
            self.renew_lease()
        if at is not None:
            for commit in [*self._under_way]:  # it may have taken an earlier time
                commit.wait()
        view = RowView(SnapshotRows(self.documents, self._shared, self._start_snapshot()))

        @contextmanager
        def step() -> Iterator[RowView]:
            with self._explaining():
                yield view

        if at is None:
            return RowSnapshot(self, self.now(), FOREVER, step)
        with step():
            view.rows.get([layout.STATE], None)  # every shard tells the router the time
            state = State.read(view.rows)
        is_kept = bool(state.live_leases())
        history.check_kept(at, state.horizon if is_kept else FOREVER, self.past.history_seconds)
        return RowSnapshot(self, at, at, step)

    def renew_lease(self) -> None:
        """While no process held a lease, no versions were kept."""
        if self.past.needs_lease():
            with self.writing([NO_GROUP]) as rows:
                state = State.read(rows)
                if not state.live_leases() and self._was_written_to():
                    state.horizon = self.now()
                self.past.take_lease(state)
                rows.write(state.save(Changes()))

    def _was_written_to(self) -> bool:
        with self.reading() as rows:
            return bool(rows.scan(layout.under(layout.GROUP), 1))

    def sweep(self) -> None:
        """It asks every shard, so it is left for later while one is down."""
        with suppress(UnavailableError, OutcomeUnknownError):
            with pymongo.timeout(BRIEF_SECONDS), self.reading() as rows:
                has_versions = bool(rows.scan(layout.under(layout.LOG), 1))
            if has_versions:
                super().sweep()

    @contextmanager
    def writing(self, groups: Collection[bytes]) -> Iterator[SessionRows]:
        session = self.documents.database.client.start_session(causal_consistency=False)
        ended = threading.Event()
        try:
            with self._explaining():
                rows = TransactionRows(self.documents, self._shared, session)
                rows.lock(groups)
                self._under_way.add(ended)
                yield rows
                rows.commit()
        finally:
            ended.set()
            self._under_way.discard(ended)
            with pymongo.timeout(BRIEF_SECONDS):
                session.end_session()  # aborts what was not committed

    def purge(self, app_prefix: str) -> None:
        prefix = app_prefix.encode()
        with self._explaining():
            self.documents.delete_many({"group": between(layout.under(prefix))})
            catalogs = between(layout.under(layout.CATALOG + prefix))
            self.documents.delete_many({"_id": catalogs, "group": NO_GROUP.hex()})

    def close(self) -> None:
        with pymongo.timeout(BRIEF_SECONDS):
            self.documents.database.client.close()

    def after_fork(self, in_child: bool) -> None:
        super().after_fork(in_child)
        if in_child:
            self._connect()
