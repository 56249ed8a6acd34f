"""Interleaving clients on an implementation that may make some of them wait.

A task is a generator that yields requests and is sent their replies. The earliest task whose client
is free goes next, so one that never blocks sees exactly the written order.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import TargetError
from ..i18n import _
from ..targets.protocol import Message

Task = Generator[Message, Message, None]
POLL_SECONDS = 0.002


class Turn(NamedTuple):
    """A client's task. It is not ready while it lacks a capture that another client is to make."""

    client: str
    task: Task
    is_ready: Callable[[], bool] = lambda: True


@dataclass
class _Waiting:
    task: Task
    trace: list[str]
    since: float


class Scheduler:
    """Runs the tasks of one case."""

    def __init__(self, send: Callable[[Message], Message], timeout: float) -> None:
        self._send = send
        self._timeout = timeout
        self._waiting: dict[str, _Waiting] = {}

    def run(self, turns: Iterable[Turn]) -> None:
        """Run each task to its end. One that is not ready stays back while others wait."""
        pending = deque(turns)
        while pending or self._waiting:
            if (index := self._next(pending)) is None:
                time.sleep(POLL_SECONDS)
                self._resume(list(self._waiting), stalled=True)
                continue
            turn = pending[index]
            del pending[index]
            earlier = list(self._waiting)
            self._advance(turn.client, turn.task, None)
            self._resume(earlier, stalled=False)

    def _next(self, pending: Iterable[Turn]) -> int | None:
        held = set(self._waiting)
        for index, turn in enumerate(pending):
            if turn.client not in held and (not self._waiting or turn.is_ready()):
                return index
            held.add(turn.client)
        return None

    def _advance(self, client: str, task: Task, reply: Message | None) -> None:
        while True:
            try:
                request = next(task) if reply is None else task.send(reply)
            except StopIteration:
                return
            reply = self._send(request)
            if "waiting" in reply:
                self._waiting[client] = _Waiting(task, reply.get("trace", []), time.monotonic())
                return

    def _resume(self, clients: list[str], stalled: bool) -> None:
        overdue = []
        for client in clients:
            waiting = self._waiting[client]
            reply = self._send({"op": "resume", "client": client})
            waiting.trace += reply.get("trace", [])
            if "waiting" not in reply:
                del self._waiting[client]
                self._advance(
                    client, waiting.task, {**reply, "trace": waiting.trace, "waited": True}
                )
            elif time.monotonic() - waiting.since > self._timeout:
                overdue.append(client)
        if stalled and overdue == clients:
            message = _("the implementation still made {clients} wait after {seconds} s")
            raise TargetError(
                message.format(clients=", ".join(overdue), seconds=f"{self._timeout:g}")
            )
