"""The transactions that clients have begun, each known to its client by a handle."""

import os
import threading
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadArgumentError, BadRequestError, TransactionFailedError
from entitygroups.core.keys import Partition
from entitygroups.core.locks import expiry_of
from entitygroups.core.mutations import Commit, Mutation
from entitygroups.core.transactions import Transaction
from entitygroups.server.api.messages import Message
from entitygroups.server.api.values import read_past_time

MAX_OPEN = 1000
MAX_REMEMBERED = 10_000
RANDOM_BYTES = 12

Ending = Literal["finished", "failed", "displaced"]


@dataclass
class Open:
    transaction: Transaction
    home: Partition
    begun: float
    expires: float


class Ended(NamedTuple):
    """A transaction that did not commit. A retry takes over ``started``, which is its age."""

    ending: Ending
    started: int | None


class Transactions:
    """Clients may abandon them. Beyond ``MAX_OPEN``, the one idle for longest is aborted."""

    def __init__(self, datastore: Datastore, clock: Callable[[], float] = time.monotonic) -> None:
        self.datastore = datastore
        self._clock = clock
        self._lock = threading.Lock()
        self._open: OrderedDict[bytes, Open] = OrderedDict()
        self._ended: OrderedDict[bytes, Ended] = OrderedDict()

    def begin(self, home: Partition, options: Message, started: int | None = None) -> bytes:
        transaction = self._new_transaction(options, started)
        handle, now = with_checksum(os.urandom(RANDOM_BYTES)), self._clock()
        with self._lock:
            self._open[handle] = Open(transaction, home, now, expiry_of(now, now))
            idlest = next(iter(self._open))
        if len(self._open) > MAX_OPEN:
            self._end(idlest, "displaced")
        return handle

    def use(self, home: Partition, handle: bytes) -> Transaction:
        """Refuse a handle that is not of an open transaction (request.known-transaction)."""
        now = self._clock()
        with self._lock:
            entry = self._open.get(handle)
            if entry is None or entry.home != home or entry.expires < now:
                raise self._refusal(handle)
            entry.expires = expiry_of(entry.begun, now)
            self._open.move_to_end(handle)
        return entry.transaction

    def commit(self, home: Partition, handle: bytes, mutations: Sequence[Mutation]) -> Commit:
        transaction = self.use(home, handle)
        try:
            committed = transaction.commit(mutations)
        except Exception:
            if not transaction.active:
                self._end(handle, "failed")
            raise
        with self._lock:
            self._open.pop(handle, None)
        return committed

    def commit_once(
        self, options: Message, mutations: Sequence[Mutation], started: int | None
    ) -> Commit:
        """Commit in a transaction that lasts for this one call (request.single-use)."""
        if options.HasField("read_only"):
            raise BadRequestError("a single_use_transaction cannot be read-only")
        transaction = self._new_transaction(options, started)
        try:
            return transaction.commit(mutations)
        finally:
            transaction.rollback()

    def rollback(self, home: Partition, handle: bytes) -> None:
        """Clients roll back after a commit has failed, so that is allowed once."""
        with self._lock:
            ended = self._ended.get(handle)
            if ended is not None and ended.ending != "finished":
                self._ended[handle] = ended._replace(ending="finished")
                return
        self.use(home, handle)
        self.abandon(handle)

    def abandon(self, handle: bytes) -> None:
        self._end(handle, "finished")

    def expire(self) -> None:
        """Release the snapshots and the locks of the transactions whose time is up (tx.expiry)."""
        now = self._clock()
        with self._lock:
            late = [handle for handle, entry in self._open.items() if entry.expires < now]
        for handle in late:
            self.abandon(handle)

    def end_all(self) -> None:
        with self._lock:
            handles = list(self._open)
        for handle in handles:
            self.abandon(handle)

    def _new_transaction(self, options: Message, started: int | None) -> Transaction:
        """Unless its options say otherwise, it can read and write (request.default-options)."""
        if not options.HasField("read_only"):
            if started is None:
                started = self._age_of(options.read_write.previous_transaction)
            return Transaction(self.datastore, started=started)
        read_time = None
        if options.read_only.HasField("read_time"):
            read_time = read_past_time(options.read_only.read_time, self.datastore.edition)
        return Transaction(self.datastore, read_only=True, read_time=read_time)

    def _age_of(self, previous: bytes) -> int | None:
        """A retry is as old as its first attempt, so that it wins in the end (request.retry)."""
        if not previous:
            return None
        if previous != with_checksum(previous[:RANDOM_BYTES]):
            raise BadArgumentError("the previous_transaction is not a transaction of this server")
        with self._lock:
            if previous in self._open:
                return self._open[previous].transaction.started
            if previous in self._ended:
                return self._ended[previous].started
        return None

    def _end(self, handle: bytes, ending: Ending) -> None:
        with self._lock:
            entry = self._open.pop(handle, None)
            if entry is None:
                return
            self._ended[handle] = Ended(ending, entry.transaction.started)
            if len(self._ended) > MAX_REMEMBERED:
                self._ended.popitem(last=False)
        entry.transaction.rollback()

    def _refusal(self, handle: bytes) -> Exception:
        if handle in self._ended and self._ended[handle].ending == "displaced":
            return TransactionFailedError(
                f"over {MAX_OPEN} transactions were open, and this one had been idle for longest"
            )
        return BadRequestError(
            "the transaction has expired or ended, or was not begun in this database",
            clause="tx.finished",
        )


def with_checksum(random: bytes) -> bytes:
    """A handle can be told from a made-up one even when the server has forgotten it."""
    return random + zlib.crc32(random).to_bytes(4)
