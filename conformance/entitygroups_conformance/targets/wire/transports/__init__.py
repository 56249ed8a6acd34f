"""The ways to carry a Datastore v1 call: JSON over HTTP, protobuf over HTTP, and gRPC."""

import threading
import time
from typing import Protocol

from ...protocol import Message
from .endpoint import Endpoint

MAX_REPLY_BYTES = 64 * 2**20


class Stopwatch:
    """Adds up the time during which at least one call is out with the server."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._calls = 0
        self._since = 0.0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._calls:
                self._since = time.perf_counter()
            self._calls += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._calls -= 1
            if not self._calls:
                self.seconds += time.perf_counter() - self._since


class Transport(Protocol):
    """Carries Datastore v1 calls, as messages in protobuf's JSON form, for any thread."""

    endpoint: Endpoint
    stopwatch: Stopwatch
    tools: str  # what `command` needs

    def call(self, method: str, body: Message) -> Message:
        """Call a method such as ``runQuery``.

        Raise Refusal for a status, ValueError for a reply that is no message, or TargetError.
        """

    def command(self, method: str, body: Message) -> str:
        """The shell command that makes this call, once the body is on its standard input."""

    def close(self) -> None:
        """Let go of the connections."""
