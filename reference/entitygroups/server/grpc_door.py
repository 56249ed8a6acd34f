"""gRPC: each call is an HTTP/2 request with one message, and its status follows the reply.

grpcio's server passes a call between threads several times, which takes longer than all the rest.
Here a call on the memory store is answered by the thread that read it.
"""

import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import quote

from entitygroups.core.errors import BadRequestError, UnavailableError
from entitygroups.server.connections import Connection
from entitygroups.server.http2_streams import MAX_STREAMS, Stream, Streams
from entitygroups.server.messages import METHODS, SERVICE
from entitygroups.server.payloads import check_request_size, inflate, parse_request
from entitygroups.server.service import Service
from entitygroups.server.statuses import UnimplementedError, status_of

MAX_THREADS = 2000
GRACE_SECONDS = 10
PATHS = {f"/{SERVICE}/{name}".encode(): name for name in METHODS}
PREFIX = struct.Struct(">?I")  # whether a message is compressed, and its length
CONTENT_TYPE = b"application/grpc"
HEADERS, OK = [(b":status", b"200"), (b"content-type", CONTENT_TYPE)], [(b"grpc-status", b"0")]


class GrpcDoor:
    def __init__(self, service: Service) -> None:
        self._service = service
        # A call that waits for a disk or a cluster must not hold up the others on its connection.
        self._pool = ThreadPoolExecutor(MAX_THREADS) if service.durable else None
        self._running: set[Stream] = set()
        self._stopping = False

    def serve(self, connection: Connection, opening: bytes) -> None:
        streams = Streams(connection)
        # A cancelled call gives up its stream, but keeps its thread. Past the limit, reading waits.
        threads = threading.Semaphore(MAX_STREAMS)
        for stream in streams.read(opening):
            if not stream.headers.get(b"content-type", b"").startswith(CONTENT_TYPE):
                streams.reply(stream, [(b":status", b"415")], b"", ())
            elif not (self._pool and stream.ended) or self._stopping:
                self._answer(streams, stream)
            else:
                threads.acquire()
                with suppress(RuntimeError):  # the process is ending
                    call = self._pool.submit(self._answer, streams, stream)
                    call.add_done_callback(lambda _: threads.release())

    def stop(self) -> None:
        """Refuse new calls, and let those under way reply, lest a client repeat a commit."""
        self._stopping, deadline = True, time.monotonic() + GRACE_SECONDS
        while self._running and time.monotonic() < deadline:
            time.sleep(0.01)
        if self._pool:
            self._pool.shutdown(wait=False)

    def _answer(self, streams: Streams, stream: Stream) -> None:
        self._running.add(stream)
        try:
            if self._stopping:
                raise UnavailableError("the server is stopping")
            method = method_of(stream)
            if (data := message_of(stream)) is None or not streams.is_open(stream):
                return
            reply = self._service.call(method, parse_request(method, data)).SerializeToString()
        except Exception as error:
            code, _, message = status_of(error)
            text = quote(message, safe=" '\",:;()[]", errors="replace").encode()
            status = [(b"grpc-status", b"%d" % code), (b"grpc-message", text)]
            streams.reply(stream, HEADERS, b"", status)
        else:
            streams.reply(stream, HEADERS, PREFIX.pack(False, len(reply)) + reply, OK)
        finally:
            self._running.discard(stream)


def method_of(stream: Stream) -> str:
    path = stream.headers.get(b":path", b"")
    if path not in PATHS:
        raise UnimplementedError(path.decode(errors="replace").removeprefix("/"))
    return PATHS[path]


def message_of(stream: Stream) -> bytes | None:
    """The call's message, or None if more is to come. Too long a one is refused at its start."""
    body = stream.body
    compressed, length = PREFIX.unpack_from(body) if len(body) >= PREFIX.size else (False, 0)
    check_request_size(length)
    missing = PREFIX.size + length - len(body)
    if missing < 0 or (missing and stream.ended):
        raise BadRequestError("a call must send one whole message")
    if not stream.ended:
        return None
    data = bytes(body[PREFIX.size :])
    if compressed:
        return inflate(data, stream.headers.get(b"grpc-encoding", b"identity").decode("latin-1"))
    return data
