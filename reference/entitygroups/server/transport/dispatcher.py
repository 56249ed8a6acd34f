"""Where each call runs, and how it ends early.

A short call runs on the event loop, since a change of thread would take longer than the call. Any
other runs in a worker thread, where the store asks from time to time whether it is still wanted.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from entitygroups.core.errors import UnavailableError
from entitygroups.server.api.messages import METHODS
from entitygroups.server.api.service import Service
from entitygroups.server.api.statuses import CancelledError, DeadlineError
from entitygroups.server.transport.exchange import Exchange

T = TypeVar("T")

GRACE_SECONDS = 10
MAX_SHORT_REQUEST_BYTES = 16 << 10
THREADS_PER_METHOD = 64
QUERIES = ("RunQuery", "RunAggregationQuery")


@dataclass
class Call:
    """``size`` is that of the request in bytes, and ``deadline`` is on the monotonic clock."""

    exchange: Exchange
    method: str
    size: int
    deadline: float = math.inf
    cancelled: bool = False

    async def watch_client(self) -> None:
        await self.exchange.wait_for_disconnect()
        self.cancelled = True


class Dispatcher:
    def __init__(self, service: Service) -> None:
        self.service = service
        # Slow queries, or commits that wait for a disk, cannot take the threads of other methods.
        self._workers = {method: ThreadPoolExecutor(THREADS_PER_METHOD) for method in METHODS}
        self._calls_in_threads = 0
        self._end_of_grace = math.inf

    async def run(self, call: Call, work: Callable[[], T]) -> T:
        """Do a call's work, unless its client has left, its deadline has passed or we stop."""
        if self._end_of_grace < math.inf:
            raise UnavailableError("the server is stopping")
        if self._is_short(call):
            return self._attempt(call, work)
        watcher = asyncio.create_task(call.watch_client())
        try:
            return await self._attempt_in_thread(call, work)
        finally:
            call.cancelled = True  # an ASGI server may cancel this task, and the thread goes on
            watcher.cancel()

    async def expire_transactions(self) -> None:
        while True:
            await asyncio.sleep(1)
            await asyncio.to_thread(self.service.expire_transactions)

    def stop(self) -> None:
        """Refuse new calls. Those under way may finish, so that no client repeats a commit."""
        self._end_of_grace = min(self._end_of_grace, time.monotonic() + GRACE_SECONDS)

    def close(self) -> None:
        """Wait until no thread uses the store."""
        for workers in self._workers.values():
            workers.shutdown()

    def _is_short(self, call: Call) -> bool:
        """A call in a thread may hold one of the store's locks, and the loop must never wait."""
        if self.service.durable or self._calls_in_threads:
            return False
        return call.method not in QUERIES and call.size <= MAX_SHORT_REQUEST_BYTES

    async def _attempt_in_thread(self, call: Call, work: Callable[[], T]) -> T:
        loop, workers = asyncio.get_running_loop(), self._workers[call.method]
        self._calls_in_threads += 1
        try:
            return await loop.run_in_executor(workers, self._attempt, call, work)
        finally:
            self._calls_in_threads -= 1

    def _attempt(self, call: Call, work: Callable[[], T]) -> T:
        self._check_wanted(call)
        return work()

    def _check_wanted(self, call: Call) -> None:
        now = time.monotonic()
        if now > call.deadline:
            raise DeadlineError("the deadline of the call has passed, and nothing was written")
        if call.cancelled:
            raise CancelledError("the client cancelled the call, and nothing was written")
        if now > self._end_of_grace:
            raise UnavailableError("the server is stopping")
