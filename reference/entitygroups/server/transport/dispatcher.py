"""Where each call runs, and how it waits.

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
from functools import partial
from typing import TypeVar

from entitygroups.core.errors import UnavailableError
from entitygroups.core.locks import MustWaitError
from entitygroups.server.api.messages import METHODS
from entitygroups.server.api.service import Service
from entitygroups.server.transport.calls import Call
from entitygroups.stores import cancellation

T = TypeVar("T")

GRACE_SECONDS = 10
MAX_SHORT_QUERY_SECONDS = 0.02  # more than a full batch takes, so that it is not made twice
THREADS_PER_METHOD = 64


class SlowQueryError(Exception):
    """A query has had its share of the event loop."""


class Dispatcher:
    def __init__(self, service: Service) -> None:
        self.service = service
        # Slow queries, or commits that wait for a disk, cannot take the threads of other methods.
        self._workers = {method: ThreadPoolExecutor(THREADS_PER_METHOD) for method in METHODS}
        self._long_calls: set[Call] = set()
        self._sleeping: set[Call] = set()
        self._stopping = False
        self._end_of_grace = math.inf

    async def run(self, call: Call, work: Callable[[], T]) -> T:
        """Do a call's work, unless its client has left, its deadline has passed or we stop."""
        self._check_running()
        try:
            return await self._attempt(call, work)
        except MustWaitError as wait:
            return await self._repeat(call, work, wait)
        finally:
            call.end()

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

    async def _attempt(self, call: Call, work: Callable[[], T]) -> T:
        if call.is_query and self.service.lags_by_chance:
            call.is_long = True  # a second attempt would draw again, and spoil the seeded sequence
        # The loop must never wait: not for a disk, nor for something that a long call holds.
        if self.service.in_memory and not call.is_long and not self._long_calls:
            try:
                return self._attempt_on_loop(call, work)
            except SlowQueryError:
                call.is_long = True
        return await self._attempt_in_thread(call, work)

    def _attempt_on_loop(self, call: Call, work: Callable[[], T]) -> T:
        limit = time.monotonic() + MAX_SHORT_QUERY_SECONDS

        def check() -> None:
            self._check_wanted(call)
            if call.is_query and time.monotonic() > limit:
                raise SlowQueryError

        return checked(work, check)

    async def _attempt_in_thread(self, call: Call, work: Callable[[], T]) -> T:
        loop, workers = asyncio.get_running_loop(), self._workers[call.method]
        check = partial(self._check_wanted, call)
        call.watch_client()
        if call.is_long:
            self._long_calls.add(call)
        try:
            return await loop.run_in_executor(workers, checked, work, check)
        finally:
            self._long_calls.discard(call)

    async def _repeat(self, call: Call, work: Callable[[], T], wait: MustWaitError) -> T:
        """Make the call again after each wait for a lock (lock.wait)."""
        begun = time.monotonic()
        call.started = wait.waiter.started
        call.watch_client()
        try:
            while True:
                await self._wait_for_lock(call, wait, time.monotonic() - begun)
                try:
                    return await self._attempt(call, work)
                except MustWaitError as next_wait:
                    wait = next_wait
        finally:
            # A commit that waits keeps younger readers out, which one that is given up must not.
            if call.method == "Commit" and not wait.waiter.is_writing:
                self.service.datastore.locks.release(wait.waiter, "its commit was given up")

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
        call.check_wanted()
        if time.monotonic() > self._end_of_grace:
            raise UnavailableError("the server is stopping")


def checked(work: Callable[[], T], check: Callable[[], None]) -> T:
    """Do the work. ``check`` runs first, and between the steps of a store, and raises to end it."""
    check()
    token = cancellation.current.set(check)
    try:
        return work()
    finally:
        cancellation.current.reset(token)
