"""The transactions that clients have begun and not ended, which they may have abandoned."""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadRequestError, TransactionFailedError
from entitygroups.core.keys import Partition
from entitygroups.core.transactions import Transaction
from entitygroups.server.api.messages import Message
from entitygroups.server.api.statuses import UnimplementedError

MAX_SECONDS = 270
MAX_IDLE_SECONDS = 60
MAX_OPEN = 1000
MAX_FAILED = 10_000


class Open(NamedTuple):
    transaction: Transaction
    home: Partition
    begun: float
    expires: float


class Transactions:
    """Each has a random handle. Beyond ``MAX_OPEN``, the one idle for longest is aborted."""

    def __init__(self, datastore: Datastore, clock: Callable[[], float] = time.monotonic) -> None:
        self._datastore = datastore
        self._clock = clock
        self._lock = threading.Lock()
        self._open: OrderedDict[bytes, Open] = OrderedDict()
        self._failed: OrderedDict[bytes, bool] = OrderedDict()  # True if it was displaced

    def begin(self, home: Partition, options: Message) -> bytes:
        read_only = options.HasField("read_only")
        if read_only and options.read_only.HasField("read_time"):
            raise UnimplementedError("read_time")
        handle, now = os.urandom(16), self._clock()
        transaction = Transaction(self._datastore, read_only=read_only)
        with self._lock:
            self._open[handle] = Open(transaction, home, now, now + MAX_IDLE_SECONDS)
            if len(self._open) <= MAX_OPEN:
                return handle
            displaced, entry = self._open.popitem(last=False)
            self._note_failure(displaced, displaced=True)
        entry.transaction.rollback()
        return handle

    def use(self, home: Partition, handle: bytes) -> Transaction:
        with self._lock:
            transaction, _, begun, _ = self._take(home, handle)
            expires = min(begun + MAX_SECONDS, self._clock() + MAX_IDLE_SECONDS)
            self._open[handle] = Open(transaction, home, begun, expires)
        return transaction

    @contextmanager
    def committing(self, home: Partition, handle: bytes) -> Iterator[Transaction]:
        """Hand a transaction to one caller. If its commit fails, it can still be rolled back."""
        with self._lock:
            entry = self._take(home, handle)
        try:
            yield entry.transaction
        except Exception:
            with self._lock:
                if entry.transaction.active:
                    self._open[handle] = entry
                else:
                    self._note_failure(handle, displaced=False)
            raise

    def rollback(self, home: Partition, handle: bytes) -> None:
        with self._lock:
            if handle in self._failed:
                del self._failed[handle]
                return
            entry = self._take(home, handle)
        entry.transaction.rollback()

    def expire(self) -> None:
        """Release the snapshots of the transactions whose time is up."""
        with self._lock:
            now = self._clock()
            late = [handle for handle, entry in self._open.items() if entry.expires < now]
            ended = [self._open.pop(handle) for handle in late]
        for entry in ended:
            entry.transaction.rollback()

    def _note_failure(self, handle: bytes, displaced: bool) -> None:
        self._failed[handle] = displaced
        if len(self._failed) > MAX_FAILED:
            self._failed.popitem(last=False)

    def _take(self, home: Partition, handle: bytes) -> Open:
        if self._failed.get(handle):
            raise TransactionFailedError(
                f"over {MAX_OPEN} transactions were open, and this one had been idle for longest"
            )
        entry = self._open.get(handle)
        if entry is None or entry.home != home or entry.expires < self._clock():
            raise BadRequestError(
                "the transaction has expired or ended, or was not begun in this database",
                clause="tx.finished",
            )
        return self._open.pop(handle)
