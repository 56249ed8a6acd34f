"""gRPC. grpcio cannot adopt a connection, so it listens privately and connections are relayed."""

import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import grpc

from entitygroups.server.connections import CHUNK, STALL_SECONDS, Connection
from entitygroups.server.messages import MAX_RECEIVED_BYTES, METHODS, SERVICE
from entitygroups.server.service import Service, parse_request
from entitygroups.server.statuses import UnimplementedError, status_of

PREFACE = b"PRI "  # how HTTP/2 opens
MAX_CALLS = 2000
OPTIONS = {
    "grpc.so_reuseport": 0,
    "grpc.enable_channelz": 0,
    "grpc.max_receive_message_length": MAX_RECEIVED_BYTES,
    "grpc.max_concurrent_streams": 100,
    "grpc.keepalive_permit_without_calls": 1,  # the Go client pings when idle
    "grpc.http2.max_ping_strikes": 0,
    "grpc.server_handshake_timeout_ms": STALL_SECONDS * 1000,
}


class GrpcDoor(grpc.GenericRpcHandler):
    def __init__(self, service: Service) -> None:
        self._service = service
        self._receiving: dict[grpc.ServicerContext, float] = {}
        # On the wire a unary call is a stream of one message. Taking it as a stream shows us a
        # call whose message never comes.
        self._handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {
            f"/{SERVICE}/{name}": grpc.stream_unary_rpc_method_handler(partial(self._call, name))
            for name in METHODS
        }
        self._server = grpc.server(
            ThreadPoolExecutor(MAX_CALLS),
            [self],
            options=list(OPTIONS.items()),
            maximum_concurrent_rpcs=MAX_CALLS,
        )
        self._connect = listen_privately(self._server)
        self._server.start()

    def service(self, handler_call_details: Any) -> "grpc.RpcMethodHandler[Any, Any]":
        path = handler_call_details.method
        return self._handlers.get(path) or grpc.stream_unary_rpc_method_handler(
            lambda _, context: fail(context, UnimplementedError(path.removeprefix("/")))
        )

    def _call(self, method: str, messages: Iterator[bytes], context: grpc.ServicerContext) -> bytes:
        self._receiving[context] = time.monotonic()
        try:
            data = next(messages, b"")
        finally:
            del self._receiving[context]
        try:
            reply = self._service.call(method, parse_request(method, data))
        except Exception as error:
            return fail(context, error)
        serialized: bytes = reply.SerializeToString()
        return serialized

    def cancel_stalled(self) -> None:
        for context, since in self._receiving.copy().items():
            if time.monotonic() - since > STALL_SECONDS:
                context.cancel()

    def relay(self, client: Connection, opening: bytes) -> None:
        """Pass bytes both ways until either side closes."""
        client.socket.settimeout(None)
        with self._connect() as server:
            replies = threading.Thread(target=relay_replies, args=(server, client), daemon=True)
            replies.start()
            with suppress(OSError):
                data = opening
                while data:
                    server.sendall(data)
                    data = client.receive()
            with suppress(OSError):
                server.shutdown(socket.SHUT_RDWR)
            client.hang_up()
            replies.join()

    def stop(self) -> None:
        self._server.stop(grace=1).wait()


def listen_privately(server: grpc.Server) -> Callable[[], socket.socket]:
    """Return a way to connect. A Unix socket is quicker, and on Linux it needs no file."""
    address: str | tuple[str, int]
    if sys.platform == "linux":
        name = f"entitygroups-{secrets.token_hex(8)}"
        server.add_insecure_port(f"unix-abstract:{name}")
        family, address = socket.AF_UNIX, f"\0{name}"
    else:
        family, address = socket.AF_INET, ("127.0.0.1", server.add_insecure_port("127.0.0.1:0"))

    def connect() -> socket.socket:
        connection = socket.socket(family)
        connection.connect(address)
        if family == socket.AF_INET:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    return connect


def fail(context: grpc.ServicerContext, error: Exception) -> bytes:
    status = status_of(error)
    context.set_code(status.code)
    context.set_details(status.message)
    return b""


def relay_replies(server: socket.socket, client: Connection) -> None:
    with suppress(OSError):
        while data := server.recv(CHUNK):
            client.socket.sendall(data)
    client.hang_up()
