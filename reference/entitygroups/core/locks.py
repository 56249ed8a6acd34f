"""In the pessimistic mode, readers share a lock and a writer has it alone.

An older transaction aborts a younger one that is in its way, and a younger one waits for an older.
So waits cannot form a circle. All wait for a commit that has its locks, which waits for nobody.

Nothing here blocks. A call that must wait raises MustWaitError before it has read or written
anything, and its caller repeats it later.
"""

import threading
import time
from collections.abc import Collection, Iterable
from itertools import count
from math import inf

from entitygroups.core.errors import TransactionFailedError
from entitygroups.core.keys import Key
from entitygroups.core.storage import Search
from entitygroups.core.values import Entity

MAX_WAIT_SECONDS = 20
MAX_IDLE_SECONDS = 60
MAX_LIFE_SECONDS = 270


class Owner:
    """One transaction's locks. The lower ``started`` is, the older the transaction.

    Its age counts from its first lock. A retry keeps its age, so in the end it is the oldest.
    """

    def __init__(self, started: int | None) -> None:
        from concurrent.futures import Future  # slow to import, and most programs take no locks

        self.started = started
        self.first_use = inf
        self.expiry = inf
        self.keys_read: set[Key] = set()
        self.ranges_read: list[Search[object]] = []
        self.keys_written: Collection[Key] = ()
        self.entities_written: Collection[Entity] = ()  # as they are before the write, and after
        self.is_writing = False  # it has all its locks, so it is too late to abort it
        self.aborted_because: str | None = None
        self.released: Future[None] = Future()
        self.released.set_running_or_notify_cancel()  # so that no waiter can cancel it

    def check_not_aborted(self) -> None:
        if self.aborted_because is not None:
            raise TransactionFailedError(f"the transaction was aborted: {self.aborted_because}")


class MustWaitError(TransactionFailedError):
    """The call must wait for another transaction's lock. It changed no data, and can be repeated.

    Repeat it once ``holder.released`` is done, or after ``Locks.next_pause``.
    """

    def __init__(self, waiter: Owner, holder: Owner) -> None:
        super().__init__("an older transaction holds a lock that this call must wait for")
        self.waiter = waiter
        self.holder = holder


class Locks:
    """The locks of one datastore. Many threads may use it."""

    def __init__(self) -> None:
        self.clock = time.monotonic
        self._arrivals = count()
        self.forget_owners()

    def forget_owners(self) -> None:
        """Start with no locks, as a forked process must."""
        self._mutex = threading.RLock()
        self._owners: dict[Owner, int] = {}  # with when each started

    def lock_for_reading(
        self, owner: Owner, keys: Collection[Key], ranges: Collection[Search[object]]
    ) -> None:
        """Only a writer can be in a reader's way (lock.shared)."""
        with self._mutex:
            self._renew(owner)
            writers = [other for other in self._owners if overlap(keys, ranges, other)]
            self._abort_or_wait(owner, writers)
            owner.keys_read.update(keys)
            owner.ranges_read.extend(ranges)

    def lock_for_writing(
        self, owner: Owner, keys: Collection[Key], entities: Collection[Entity]
    ) -> None:
        """While a commit waits, it keeps younger readers out."""
        with self._mutex:
            self._renew(owner)
            owner.keys_written = keys
            owner.entities_written = entities
            readers = [
                other
                for other in self._owners
                if overlap(other.keys_read, other.ranges_read, owner)
            ]
            self._abort_or_wait(owner, readers)
            owner.is_writing = True

    def release(self, owner: Owner, aborted_because: str | None = None) -> None:
        with self._mutex:
            if owner in self._owners:
                owner.aborted_because = aborted_because
                del self._owners[owner]
                owner.released.set_result(None)

    def next_pause(self, wait: MustWaitError, waited: float) -> float:
        """The most seconds to sleep before repeating a call. No wait is endless (lock.wait)."""
        if waited >= MAX_WAIT_SECONDS:
            reason = f"it waited {MAX_WAIT_SECONDS} seconds for another transaction's lock"
            self.release(wait.waiter, reason)
            raise TransactionFailedError(f"the call was aborted: {reason}")
        return max(0, min(MAX_WAIT_SECONDS - waited, wait.holder.expiry - self.clock()))

    def _renew(self, owner: Owner) -> None:
        """Note that the owner is at work. An abandoned one loses its locks."""
        now = self.clock()
        for other in list(self._owners):
            if other.expiry <= now:
                self.release(other, "its locks expired")
        owner.check_not_aborted()
        if owner.started is None:
            owner.started = next(self._arrivals)
        self._owners[owner] = owner.started
        owner.first_use = min(owner.first_use, now)
        owner.expiry = expiry_of(owner.first_use, now)

    def _abort_or_wait(self, owner: Owner, holders: list[Owner]) -> None:
        """The older transaction wins (lock.deadlock)."""
        others = [holder for holder in holders if holder is not owner]
        for holder in others:
            if self._owners[holder] < self._owners[owner] or holder.is_writing:
                raise MustWaitError(owner, holder)
        for holder in others:
            self.release(holder, "an older transaction needed its locks")


def expiry_of(first_use: float, last_use: float) -> float:
    """A transaction ends when it is too old, or has been idle too long (tx.expiry)."""
    return min(first_use + MAX_LIFE_SECONDS, last_use + MAX_IDLE_SECONDS)


def overlap(keys: Iterable[Key], ranges: Iterable[Search[object]], writer: Owner) -> bool:
    """A write touches a range if the entity is in it before the write, or after (lock.range)."""
    if any(key in writer.keys_written for key in keys):
        return True
    return any(search.covers(entity) for search in ranges for entity in writer.entities_written)
