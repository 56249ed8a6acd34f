"""Work on a server, off the main thread, so that no server can hold up a run or its exit.

Ctrl-C reaches only the main thread. A call that is out then still finishes and is noted, so the
tidying up knows of the transaction or the entity that it made.
"""

import math
import queue
import threading
import time
from collections.abc import Callable
from typing import Any

from ...errors import TargetError
from ...i18n import _
from ..protocol import Message
from .api import Call
from .script import Exchange
from .transports import Transport
from .transports.statuses import Refusal

PAUSES = tuple(0.01 * 2**doublings for doublings in range(10))  # ten seconds in all
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Job:
    """One piece of work, the calls that it makes, and its deadline.

    With `per_call`, each call has the whole time. `doubt` says why a quota may have changed the
    outcome.
    """

    def __init__(
        self,
        transport: Transport,
        work: Callable[[Call], Any],
        seconds: float,
        per_call: bool = False,
    ) -> None:
        self.done = False
        self.doubt = ""
        self.exchanges: list[Exchange] = []
        self._transport = transport
        self._work = work
        self._seconds = seconds
        self._per_call = per_call
        self._asked_at = time.monotonic()  # when its latest call went out, or will after a pause
        self._deadline = self._asked_at + seconds
        self._value: Any = None
        self._error: Exception | None = None
        self._running = threading.Lock()  # a Future's hand-over costs as much as a fast call
        self._running.acquire()

    def run(self) -> None:
        """Do the work. A reply that is no v1 message is the server's fault, and is reported so."""
        try:
            self._value = self._work(self._call)
        except _MALFORMED as error:
            self._error = self._transport.endpoint.broken(f"{type(error).__name__}: {error}")
        except Exception as error:
            self._error = error
        self.done = True
        self._running.release()

    def wait(self, seconds: float = math.inf) -> bool:
        """Whether the work ends before one call has been silent for this time, from now on.

        Past its deadline, raise TargetError.
        """
        began = time.monotonic()
        while not self.done:
            now = time.monotonic()
            if now >= self._deadline:
                raise self._transport.endpoint.silent(self._seconds)
            until = max(began, self._asked_at) + seconds
            if now >= until:
                return False
            self._running.acquire(timeout=min(until, self._deadline) - now)
        return True

    def result(self) -> Any:
        """Wait for the work, and return or raise what it did."""
        self.wait()
        if self._error:
            raise self._error
        return self._value

    def _call(self, method: str, body: Message) -> Message:
        if time.monotonic() > self._deadline:  # nobody waits for this any more
            raise self._transport.endpoint.silent(self._seconds)
        if self._per_call:
            self._deadline = time.monotonic() + self._seconds
        exchange = Exchange(method, body)
        self.exchanges.append(exchange)
        reply: Message = {}
        try:
            reply = self._call_within_quota(method, body)
        finally:
            exchange.reply = reply
        return reply

    def _call_within_quota(self, method: str, body: Message) -> Message:
        """Repeat a call that is refused for quota, after ever longer pauses.

        The refused call may have ended its transaction, or applied part of a plain commit.
        """
        pauses, quota = iter(PAUSES), None
        self._asked_at = time.monotonic()
        while True:
            try:
                return self._transport.call(method, body)
            except Refusal as refusal:
                if not refusal.for_quota:
                    if quota:
                        self.doubt = quota
                    raise
                message = _("{address} refused a call for quota: {cause}")
                quota = message.format(address=self._transport.endpoint.host_port, cause=refusal)
            if body.get("mode") == "NON_TRANSACTIONAL" and len(body.get("mutations", ())) > 1:
                self.doubt = quota
            pause = next(pauses, math.inf)
            if time.monotonic() + pause >= self._deadline:
                raise TargetError(quota)
            self._asked_at = time.monotonic() + pause
            time.sleep(pause)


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
