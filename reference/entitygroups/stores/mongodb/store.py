"""A read is a MongoDB snapshot session, and an update is a MongoDB transaction."""

import random
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import closing

import pymongo
from pymongo.client_session import ClientSession
from pymongo.errors import PyMongoError

from entitygroups.core.errors import OutcomeUnknownError
from entitygroups.core.store import T, View, Writes
from entitygroups.stores.forking import ForkAware
from entitygroups.stores.mongodb import database
from entitygroups.stores.mongodb.documents import Documents, Moment, Rows

ABORTED = "TransientTransactionError"  # MongoDB's word that nothing of a transaction was applied
FIRST_PAUSE, LONGEST_PAUSE = 0.005, 0.25
FAREWELL_SECONDS = 2

jitter = random.SystemRandom()  # leaves the application's own random sequence alone


class MongoStore(ForkAware):
    durable = True
    serial = False

    def __init__(self, url: str) -> None:
        self._url = url
        self.rows = database.connect(url)
        try:
            try:
                database.prepare(self.rows)
            except PyMongoError as error:
                raise database.explain(self.rows, error) from None
        except BaseException:
            self.close()
            raise
        self.watch_forks()

    def read(self, function: Callable[[View], T]) -> T:
        with closing(self.snapshot()) as snapshot:
            return snapshot.read(function)

    def lookup(self, rows: Sequence[bytes], groups: Collection[bytes]) -> list[bytes | None]:
        return self.read(lambda view: view.get(rows, groups))

    def snapshot(self) -> "MongoSnapshot":
        return MongoSnapshot(self.rows)

    def update(self, plan: Callable[[View], Writes]) -> None:
        """Plan again for as long as MongoDB says that it applied nothing, up to the timeout."""
        client = self.rows.database.client
        deadline = time.monotonic() + (client.options.timeout or float("inf"))
        pause = FIRST_PAUSE
        while True:
            try:
                return self._attempt(plan)
            except PyMongoError as error:
                if not error.has_error_label(ABORTED) or time.monotonic() > deadline:
                    raise database.explain(self.rows, error) from None
            time.sleep(jitter.uniform(0, pause))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _attempt(self, plan: Callable[[View], Writes]) -> None:
        """The plan sees the latest state of each shard, and the locks keep its groups that way."""
        rows = self.rows
        session = rows.database.client.start_session(causal_consistency=False)
        try:
            session.start_transaction(rows.read_concern, rows.write_concern, rows.read_preference)
            documents = Documents(rows, session)
            documents.write(plan(documents))
            self._commit(session)
        finally:
            with pymongo.timeout(FAREWELL_SECONDS):
                session.end_session()  # aborts what was not committed

    def _commit(self, session: ClientSession) -> None:
        """pymongo asks again for the outcome of this same commit, until the timeout."""
        try:
            session.commit_transaction()
        except PyMongoError as error:
            if error.has_error_label(ABORTED):
                raise
            raise OutcomeUnknownError(
                f"{database.describe(self.rows)} did not confirm a commit, which may or may not "
                f"be applied; read before you repeat it: {database.reason(error)}"
            ) from None

    def close(self) -> None:
        with pymongo.timeout(FAREWELL_SECONDS):
            self.rows.database.client.close()

    def after_fork(self, in_child: bool) -> None:
        if in_child:
            self.rows = database.connect(self._url)


class MongoSnapshot:
    """Its moment is that of its first read. MongoDB holds nothing for it but recent history."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._session = rows.database.client.start_session(snapshot=True)
        self._view = Moment(rows, self._session)

    def read(self, function: Callable[[View], T]) -> T:
        try:
            return function(self._view)
        except PyMongoError as error:
            raise database.explain(self._rows, error) from None

    def close(self) -> None:
        self._session.end_session()
