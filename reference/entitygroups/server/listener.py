"""One listening socket for both doors. A connection's first bytes say which it is for."""

import sys
import threading
import time
from collections.abc import Iterable
from socket import socket

from entitygroups.core.datastore import Datastore
from entitygroups.server.connections import MAX_CONNECTIONS, Connection, Connections
from entitygroups.server.grpc_door import GrpcDoor
from entitygroups.server.http2_streams import PREFACE
from entitygroups.server.http_door import HttpDoor
from entitygroups.server.origins import Origins
from entitygroups.server.service import Service

FILES_PER_CONNECTION = 6  # its socket, and the rest for the store's snapshots


class Listener:
    """Answers from when it is made until ``run`` returns, which setting ``stopped`` asks for."""

    def __init__(self, bound: socket, datastore: Datastore, host_names: Iterable[str]) -> None:
        self.stopped = threading.Event()
        self._bound = bound
        self._service = Service(datastore)
        self._grpc = GrpcDoor(self._service)
        origins = Origins(bound.getsockname()[0], host_names)
        self._http = HttpDoor(self._service, origins, self.stopped.set)
        self._connections = Connections(self._serve, connection_limit())
        threading.Thread(target=self._accept, daemon=True).start()

    def run(self) -> None:
        try:
            while not self.stopped.wait(1):
                self._service.state.transactions.expire()
        finally:
            self.stopped.set()
            self._grpc.stop()

    def _accept(self) -> None:
        while not self.stopped.is_set():
            try:
                self._connections.add(self._bound.accept()[0])
            except ConnectionError:
                pass
            except (OSError, RuntimeError):  # the process is out of files or threads
                self._connections.drop_quietest()
                time.sleep(0.01)

    def _serve(self, connection: Connection) -> None:
        opening = b""
        while len(opening) < len(PREFACE):
            if not (data := connection.receive()):
                return
            opening += data
        door = self._grpc.serve if opening.startswith(PREFACE) else self._http.serve
        door(connection, opening)


def connection_limit() -> int:
    """Raise the limit on open files if need be, and return how many connections it allows."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = MAX_CONNECTIONS * FILES_PER_CONNECTION
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed // FILES_PER_CONNECTION
