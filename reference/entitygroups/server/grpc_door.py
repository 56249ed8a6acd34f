"""gRPC: each call is an HTTP/2 request with one message, and its status follows the reply.

grpcio's server passes a call between threads several times, which takes longer than all the rest.
Here a call on the memory store is answered by the thread that read it.
"""

import struct
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from entitygroups.core.errors import BadRequestError
from entitygroups.server.connections import Connection
from entitygroups.server.http2_streams import Stream, Streams
from entitygroups.server.messages import METHODS, SERVICE
from entitygroups.server.payloads import check_request_size, inflate, parse_request
from entitygroups.server.service import Service
from entitygroups.server.statuses import UnimplementedError, status_of

MAX_CALLS = 2000
PATHS = {f"/{SERVICE}/{name}".encode(): name for name in METHODS}
PREFIX = struct.Struct(">?I")  # whether a message is compressed, and its length
CONTENT_TYPE = b"application/grpc"
HEADERS, OK = [(b":status", b"200"), (b"content-type", CONTENT_TYPE)], [(b"grpc-status", b"0")]


class GrpcDoor:
    def __init__(self, service: Service) -> None:
        self._service = service
        # A call that waits for a disk or a cluster must not hold up the others on its connection.
        self._pool = ThreadPoolExecutor(MAX_CALLS) if service.durable else None

    def serve(self, connection: Connection, opening: bytes) -> None:
        streams = Streams(connection)
        for stream in streams.read(opening):
            if not stream.headers.get(b"content-type", b"").startswith(CONTENT_TYPE):
                streams.reply(stream, [(b":status", b"415")], b"", ())
            elif not (self._pool and stream.ended):
                self._answer(streams, stream)
            else:
                try:
                    self._pool.submit(self._answer, streams, stream)
                except RuntimeError:  # the server is stopping
                    return

    def stop(self) -> None:
        """Let the calls under way finish."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _answer(self, streams: Streams, stream: Stream) -> None:
        try:
            method = method_of(stream)
            if (data := message_of(stream)) is None:
                return
            reply = self._service.call(method, parse_request(method, data)).SerializeToString()
        except Exception as error:
            code, _, message = status_of(error)
            text = quote(message, safe=" '\",:;()[]", errors="replace").encode()
            status = [(b"grpc-status", b"%d" % code), (b"grpc-message", text)]
            streams.reply(stream, HEADERS, b"", status)
        else:
            streams.reply(stream, HEADERS, PREFIX.pack(False, len(reply)) + reply, OK)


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
