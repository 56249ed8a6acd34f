"""Work on a server, off the main thread, so that no server can hold up a run or its exit.

Ctrl-C reaches only the main thread. A call that is out then still finishes and is noted, so the
tidying up knows of the transaction or the entity that it made.
"""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from .. import Message
from .script import Exchange
from .session import Call
from .transport import Transport


class Job:
    """One piece of work, the calls that it makes, and its deadline."""

    def __init__(self, transport: Transport, work: Callable[[Call], Any], seconds: float) -> None:
        self.future: Future[Any] = Future()
        self.exchanges: list[Exchange] = []
        self._transport = transport
        self._work = work
        self._deadline = time.monotonic() + seconds
        self._done = threading.Event()

    def run(self) -> None:
        """Do the work. A reply of any wrong shape is the server's fault, and is reported so."""
        try:
            self.future.set_result(self._work(self._call))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            cause = f"{type(error).__name__}: {error}"
            self.future.set_exception(self._transport.endpoint.broken(cause))
        except RecursionError as error:
            self.future.set_exception(self._transport.endpoint.broken(error))
        except Exception as error:
            self.future.set_exception(error)
        self._done.set()

    def wait(self, seconds: float = float("inf")) -> bool:
        """Whether the work ends within this time. Past its deadline, raise TargetError."""
        left = self._deadline - time.monotonic()
        done = self._done.wait(min(seconds, left))
        if not done and left <= seconds:
            raise self._transport.endpoint.silent()
        return done

    def result(self) -> Any:
        """Wait for the work, and return or raise what it did."""
        self.wait()
        return self.future.result()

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
        self._busy = [*(each for each in self._busy if not each.future.done()), job]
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
