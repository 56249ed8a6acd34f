"""One update, as a MongoDB transaction that begins again if MongoDB aborts it.

That happens when another transaction has one of its groups, and after an election. The requests so
far are then sent again. If their answers are the same, the caller goes on and notices nothing.
"""

import random
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from functools import partial
from typing import TypeVar

import pymongo
from pymongo import UpdateOne
from pymongo.client_session import ClientSession
from pymongo.errors import PyMongoError

from entitygroups.core.errors import OutcomeUnknownError, UnavailableError
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.mongodb.database import ABORTED, describe, reason
from entitygroups.stores.mongodb.documents import (
    BRIEF_SECONDS,
    Documents,
    Request,
    SessionRows,
    SharedRows,
)
from entitygroups.stores.search.snapshots import Span

T = TypeVar("T")

FIRST_PAUSE, LONGEST_PAUSE = 0.005, 0.25
MOST_REPLAYS = 5  # a commit that is too slow for the cluster would be aborted every time

jitter = random.SystemRandom()  # leaves the application's own random sequence alone


class TransactionRows(SessionRows):
    """It sees the latest state of each shard, and its locks keep its groups that way."""

    def __init__(self, documents: Documents, shared: SharedRows, session: ClientSession) -> None:
        super().__init__(documents, shared, session)
        timeout = documents.database.client.options.timeout or float("inf")
        self._deadline = time.monotonic() + timeout
        self._answered: list[tuple[Callable[[], object], object]] = []
        self._replays = 0

    def lock(self, groups: Collection[bytes]) -> None:
        """Transactions conflict only if they write the same document, so each group has a lock."""
        names = sorted(group.hex() for group in groups)
        locks = [{"_id": f"lock {name}", "group": name} for name in names]
        self._send([UpdateOne(lock, {"$inc": {"turn": 1}}, upsert=True) for lock in locks])

    def get(self, rows: Sequence[bytes], groups: Iterable[bytes] | None) -> list[bytes | None]:
        return self._ask(partial(super().get, rows, groups and set(groups)))

    def scan(self, span: Span, count: int) -> list[bytes]:
        return self._ask(partial(super().scan, span, count))

    def commit(self) -> None:
        self._ask(self._commit)

    def _commit(self) -> None:
        """pymongo asks again for the outcome of this same commit, until the timeout."""
        try:
            self._session.commit_transaction()
        except PyMongoError as error:
            if error.has_error_label(ABORTED):
                raise
            raise OutcomeUnknownError(
                f"{describe(self._documents)} did not confirm a commit, which may or may "
                f"not be applied; read before you repeat it: {reason(error)}"
            ) from None

    def _send(self, requests: Sequence[Request]) -> None:
        self._ask(partial(super()._send, requests))

    def _ask(self, request: Callable[[], T]) -> T:
        pause = FIRST_PAUSE
        while True:
            try:
                if not self._session.in_transaction:
                    self._begin()
                answer = request()
                self._answered.append((request, copy(answer)))
                return answer
            except PyMongoError as error:
                is_late = time.monotonic() > self._deadline or self._replays == MOST_REPLAYS
                if is_late or not error.has_error_label(ABORTED):
                    raise
            if self._session.in_transaction:
                with pymongo.timeout(BRIEF_SECONDS):
                    self._session.abort_transaction()
            check_cancelled()
            time.sleep(jitter.uniform(0, pause))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _begin(self) -> None:
        documents = self._documents
        self._session.start_transaction(
            documents.read_concern, documents.write_concern, documents.read_preference
        )
        for request, answer in self._answered:
            if request() != answer:
                raise UnavailableError(
                    f"{describe(documents)} aborted a commit, and another write then changed its "
                    "groups; nothing was written"
                )
        self._replays += bool(self._answered)
