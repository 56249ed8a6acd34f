"""Work on a server, off the main thread, so that no server can hold up a run or its exit.

Ctrl-C reaches only the main thread. A call that is out then still finishes and is noted, so the
tidying up knows of the transaction or the entity that it made.
"""

import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from ..protocol import Message
from .script import Exchange
from .session import Call
from .transport import Transport

_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Job:
    """One piece of work, the calls that it makes, and its deadline."""

    def __init__(self, transport: Transport, work: Callable[[Call], Any], seconds: float) -> None:
        self.done = False
        self.exchanges: list[Exchange] = []
        self._transport = transport
        self._work = work
        self._deadline = time.monotonic() + seconds
        self._value: Any = None
        self._error: Exception | None = None
        self._running = threading.Lock()  # a Future's hand-over costs as much as a fast call
        self._running.acquire()

    def run(self) -> None:
        """Do the work. A reply of any wrong shape is the server's fault, and is reported so."""
        try:
            self._value = self._work(self._call)
        except _MALFORMED as error:
            self._error = self._transport.endpoint.broken(f"{type(error).__name__}: {error}")
        except Exception as error:
            self._error = error
        self.done = True
        self._running.release()

    def wait(self, seconds: float = float("inf")) -> bool:
        """Whether the work ends within this time. Past its deadline, raise TargetError."""
        left = self._deadline - time.monotonic()
        if not self.done:
            self._running.acquire(timeout=max(0, min(seconds, left)))
        if not self.done and left <= seconds:
            raise self._transport.endpoint.silent()
        return self.done

    def result(self) -> Any:
        """Wait for the work, and return or raise what it did."""
        self.wait()
        if self._error:
            raise self._error
        return self._value

    def _call(self, method: str, body: Message) -> Message:
        if time.monotonic() > self._deadline:  # nobody waits for this any more
            raise self._transport.endpoint.silent()
        exchange = Exchange(method, body)
        self.exchanges.append(exchange)
        reply: Message = {}
        try:
            reply = self._transport.call(method, body)
        finally:
            exchange.reply = reply
        return reply


class Workers:
    """Daemon threads, as many as there are jobs at once. ThreadPoolExecutor's would delay exit."""

    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._busy: list[Job] = []
        self._count = 0

    def start(self, job: Job) -> Job:
        """Have a job run at once."""
        self._busy = [*(each for each in self._busy if not each.done), job]
        if len(self._busy) > self._count:
            self._count += 1
            threading.Thread(target=self._serve, daemon=True).start()
        self._jobs.put(job)
        return job

    def close(self) -> None:
        """Let each thread end after its job."""
        for _thread in range(self._count):
            self._jobs.put(None)
        self._count = 0

    def _serve(self) -> None:
        while job := self._jobs.get():
            job.run()
