"""Where each call runs, and how it ends early.

A short call runs on the event loop, since a change of thread would take longer than the call. Any
other runs in a worker thread, where the store asks from time to time whether it is still wanted.
A query starts on the loop, and is made again in a thread if it proves slow.
A call that must wait for a lock sleeps on the loop, with no thread, and is then made again.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from entitygroups.core.errors import UnavailableError
from entitygroups.core.locks import MustWaitError
from entitygroups.server.api.messages import METHODS
from entitygroups.server.api.service import Service
from entitygroups.server.api.statuses import CancelledError, DeadlineError
from entitygroups.server.transport.exchange import Exchange
from entitygroups.stores import cancellation

T = TypeVar("T")

GRACE_SECONDS = 10
MAX_SHORT_REQUEST_BYTES = 16 << 10
MAX_SHORT_QUERY_SECONDS = 0.005
THREADS_PER_METHOD = 64
QUERIES = ("RunQuery", "RunAggregationQuery")


class SlowQueryError(Exception):
    """A query has had its share of the event loop."""


@dataclass(eq=False)
class Call:
    """``size`` is that of the request in bytes, and ``deadline`` is on the monotonic clock."""

    exchange: Exchange
    method: str
    size: int
    deadline: float = math.inf
    cancelled: bool = False
    started: int | None = None  # its age among those that want a lock, once it has waited
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    async def watch_client(self) -> None:
        await self.exchange.wait_for_disconnect()
        self.cancelled = True
        self.wake.set()


class Dispatcher:
    def __init__(self, service: Service) -> None:
        self.service = service
        # Slow queries, or commits that wait for a disk, cannot take the threads of other methods.
        self._workers = {method: ThreadPoolExecutor(THREADS_PER_METHOD) for method in METHODS}
        self._calls_in_threads = 0
        self._sleeping: set[Call] = set()
        self._stopping = False
        self._end_of_grace = math.inf

    async def run(self, call: Call, work: Callable[[], T]) -> T:
        """Do a call's work, unless its client has left, its deadline has passed or we stop."""
        self._check_running()
        wait = None
        if self._is_short(call):
            try:
                return self._attempt_on_loop(call, work)
            except MustWaitError as error:
                wait = error
            except SlowQueryError:
                pass
        watcher = asyncio.create_task(call.watch_client())
        try:
            return await self._repeat_in_thread(call, work, wait)
        finally:
            call.cancelled = True  # an ASGI server may cancel this task, and the thread goes on
            watcher.cancel()

    async def expire_transactions(self) -> None:
        while True:
            await asyncio.sleep(1)
            await asyncio.to_thread(self.service.expire_transactions)

    def stop(self) -> None:
        """Refuse new calls. Those under way may finish, so that no client repeats a commit."""
        self._stopping, self._end_of_grace = True, time.monotonic() + GRACE_SECONDS
        for call in self._sleeping:
            call.wake.set()

    def close(self) -> None:
        """Wait until no thread uses the store."""
        for workers in self._workers.values():
            workers.shutdown()

    def _is_short(self, call: Call) -> bool:
        """A call in a thread may hold one of the store's locks, and the loop must never wait."""
        if self.service.storage.durable or self._calls_in_threads:
            return False
        if call.method in QUERIES and self.service.lags_by_chance:
            return False  # a second attempt would draw again, and spoil the seeded sequence
        return call.size <= MAX_SHORT_REQUEST_BYTES

    def _attempt_on_loop(self, call: Call, work: Callable[[], T]) -> T:
        limit = time.monotonic() + MAX_SHORT_QUERY_SECONDS

        def check() -> None:
            self._check_wanted(call)
            if call.method in QUERIES and time.monotonic() > limit:
                raise SlowQueryError

        return checked(work, check)

    async def _repeat_in_thread(
        self, call: Call, work: Callable[[], T], wait: MustWaitError | None
    ) -> T:
        begun = time.monotonic()
        try:
            while True:
                if wait is not None:
                    call.started = wait.waiter.started
                    await self._wait_for_lock(call, wait, time.monotonic() - begun)
                try:
                    return await self._attempt_in_thread(call, work)
                except MustWaitError as error:
                    wait = error
        finally:
            # A commit that waits keeps younger readers out, which one that is given up must not.
            if wait is not None and call.method == "Commit" and not wait.waiter.is_writing:
                self.service.datastore.locks.release(wait.waiter, "its commit was given up")

    async def _attempt_in_thread(self, call: Call, work: Callable[[], T]) -> T:
        loop, workers = asyncio.get_running_loop(), self._workers[call.method]
        check = partial(self._check_wanted, call)
        self._calls_in_threads += 1
        try:
            return await loop.run_in_executor(workers, checked, work, check)
        finally:
            self._calls_in_threads -= 1

    async def _wait_for_lock(self, call: Call, wait: MustWaitError, waited: float) -> None:
        """Sleep until the holder ends, the waiter is aborted, or the call is no longer wanted."""
        locks, loop = self.service.datastore.locks, asyncio.get_running_loop()
        pause = min(locks.next_pause(wait, waited), call.deadline - time.monotonic())
        call.wake.clear()
        owners = [wait.holder] if wait.waiter.released.done() else [wait.holder, wait.waiter]
        for owner in owners:
            owner.released.add_done_callback(lambda _: loop.call_soon_threadsafe(call.wake.set))
        self._sleeping.add(call)
        try:
            if not (call.cancelled or self._stopping):
                with suppress(TimeoutError):
                    await asyncio.wait_for(call.wake.wait(), pause)
        finally:
            self._sleeping.discard(call)
        self._check_running()  # after a stop, the holder can no longer commit

    def _check_running(self) -> None:
        if self._stopping:
            raise UnavailableError("the server is stopping")

    def _check_wanted(self, call: Call) -> None:
        now = time.monotonic()
        if now > call.deadline:
            raise DeadlineError("the deadline of the call has passed, and nothing was written")
        if call.cancelled:
            raise CancelledError("the client cancelled the call, and nothing was written")
        if now > self._end_of_grace:
            raise UnavailableError("the server is stopping")


def checked(work: Callable[[], T], check: Callable[[], None]) -> T:
    """Do the work. ``check`` runs first, and between the steps of a store, and raises to end it."""
    check()
    token = cancellation.current.set(check)
    try:
        return work()
    finally:
        cancellation.current.reset(token)
