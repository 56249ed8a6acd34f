"""One call to the API, and the reasons for which it may no longer be wanted."""

import asyncio
import math
import time

from entitygroups.server.api.statuses import CancelledError, DeadlineError
from entitygroups.server.transport.exchange import Exchange

MAX_SHORT_REQUEST_BYTES = 128 << 10  # of small entities, about as much work as a short query


class Call:
    """``size`` is that of the request in bytes, and ``deadline`` is on the monotonic clock."""

    def __init__(
        self, exchange: Exchange, method: str, size: int, deadline: float = math.inf
    ) -> None:
        self.method = method
        self.deadline = deadline
        self.is_query = method in ("RunQuery", "RunAggregationQuery")
        self.is_long = size > MAX_SHORT_REQUEST_BYTES
        self.cancelled = False
        self.started: int | None = None  # its age among those that want a lock, once it has waited
        self.wake = asyncio.Event()
        self._exchange = exchange
        self._watcher: asyncio.Task[None] | None = None

    def check_wanted(self) -> None:
        if time.monotonic() > self.deadline:
            raise DeadlineError("the deadline of the call has passed, and nothing was written")
        if self.cancelled:
            raise CancelledError("the client cancelled the call, and nothing was written")

    def watch_client(self) -> None:
        """From now on, notice if the client cancels. A call that never waits has no need to."""
        if self._watcher is None:
            self._watcher = asyncio.create_task(self._await_cancellation())

    def end(self) -> None:
        """An ASGI server may cancel the call's task, which does not stop its thread."""
        self.cancelled = True
        if self._watcher is not None:
            self._watcher.cancel()

    async def _await_cancellation(self) -> None:
        await self._exchange.wait_for_disconnect()
        self.cancelled = True
        self.wake.set()
