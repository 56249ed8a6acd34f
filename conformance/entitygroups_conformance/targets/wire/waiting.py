"""Telling a call that waits for a lock from one that is only slow.

Datastore v1 does not say that a call waits, so all there is to go by is how long it is silent.
"""

import statistics
from collections import deque

from ..protocol import Message
from .jobs import Job

LONG_SILENCE = 0.5  # seconds
SHORT_SILENCE = 0.02
TIMES_USUAL = 10  # on a slow server, a long silence is this many of its usual answers


class LockDetector:
    """Takes a long silence for a wait. A short one is enough for a call that is known to wait."""

    def __init__(self, timeout: float) -> None:
        self._longest = timeout / 4
        self._usual: deque[float] = deque([0.0], maxlen=25)
        self._still_waiting: set[str] = set()  # clients, which nothing can have freed since
        self._waited: list[Message] = []  # requests, in the first run of the latest case
        self._repeating = False

    def start_case(self, repeat: bool) -> None:
        """A repeat is the latest case again, in another shape."""
        self._still_waiting.clear()
        self._repeating = repeat
        if not repeat:
            self._waited.clear()

    def waits(self, request: Message, job: Job) -> bool:
        """Whether a client's job, which another client may be holding up, is still not done."""
        client, resumed = request["client"], request["op"] == "resume"
        usual = TIMES_USUAL * statistics.median(self._usual)
        silence = min(max(LONG_SILENCE, usual), self._longest)
        if client in self._still_waiting or (self._repeating and request in self._waited):
            silence = min(max(SHORT_SILENCE, usual), silence)
        if job.wait(silence):
            return False
        if not resumed:
            self._still_waiting.clear()  # it may have closed a deadlock, which frees another
            if not self._repeating:
                self._waited.append(request)
        self._still_waiting.add(client)
        return True

    def answered(self, request: Message, reply: Message, seconds: float) -> None:
        """Note a step's answer, which may have freed the clients that wait."""
        if request["op"] in ("commit", "rollback", "resume") or "error" in reply:
            self._still_waiting.clear()
        if request["op"] != "resume":
            self._usual.append(seconds)
