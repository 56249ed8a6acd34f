"""The open connections. Each has a thread, so one that stalls holds up no other."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

CHUNK = 1 << 16
STALL_SECONDS = 30
MAX_CONNECTIONS = 1000


class Connection:
    def __init__(self, accepted: socket.socket) -> None:
        self.socket = accepted
        self.last_heard = time.monotonic()

    def receive(self) -> bytes:
        data = self.socket.recv(CHUNK)
        self.last_heard = time.monotonic()
        return data

    def hang_up(self) -> None:
        """End the connection from any thread. Its own thread then closes the socket."""
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)


class Connections:
    """At the limit, a new connection displaces the one that has been silent for longest."""

    def __init__(self, serve: Callable[[Connection], None], limit: int) -> None:
        self._serve = serve
        self._limit = limit
        self._open: set[Connection] = set()

    def add(self, accepted: socket.socket) -> None:
        if len(self._open) >= self._limit:
            self.drop_quietest()
        connection = Connection(accepted)
        self._open.add(connection)
        threading.Thread(target=self._run, args=(connection,), daemon=True).start()

    def drop_quietest(self) -> None:
        if quietest := min(self._open.copy(), key=lambda one: one.last_heard, default=None):
            self._open.discard(quietest)
            quietest.hang_up()

    def _run(self, connection: Connection) -> None:
        try:
            with connection.socket, suppress(OSError):
                connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                connection.socket.settimeout(STALL_SECONDS)
                self._serve(connection)
        finally:
            self._open.discard(connection)
