"""gRPC: each call is an HTTP/2 request with one message, and its status follows the reply.

The protocol is described in ``doc/PROTOCOL-HTTP2.md`` of the grpc/grpc repository.
"""

import math
import re
import struct
import time
from urllib.parse import quote

from entitygroups.core.errors import BadRequestError
from entitygroups.server.api.messages import METHODS, SERVICE
from entitygroups.server.api.statuses import UnimplementedError, status_of
from entitygroups.server.transport.calls import Call
from entitygroups.server.transport.dispatcher import Dispatcher
from entitygroups.server.transport.exchange import Exchange
from entitygroups.server.transport.payloads import check_request_size, inflate, parse_request

PATHS = {f"/{SERVICE}/{name}": name for name in METHODS}
PREFIX = struct.Struct(">?I")  # whether a message is compressed, and its length
CONTENT_TYPE = re.compile(r"application/grpc($|[+;])", re.IGNORECASE)
HEADERS = [(b"content-type", b"application/grpc"), (b"grpc-accept-encoding", b"deflate,gzip")]
OK = [(b"grpc-status", b"0")]
TIMEOUT = re.compile(r"([0-9]{1,9})([HMSmun])")  # eight digits, but some clients round up to nine
SECONDS_PER_UNIT = {"H": 3600, "M": 60, "S": 1, "m": 1e-3, "u": 1e-6, "n": 1e-9}


def is_grpc(exchange: Exchange) -> bool:
    """No browser speaks HTTP/2 without TLS, so such a request never comes from a web page."""
    if exchange.http_version != "2" or exchange.method != "POST":
        return False
    return CONTENT_TYPE.match(exchange.headers.get("content-type", "")) is not None


async def answer_grpc(exchange: Exchange, dispatcher: Dispatcher) -> None:
    """A refusal has headers and then trailers, since some servers mangle trailers alone."""
    try:
        reply = await run_call(exchange, dispatcher)
    except ConnectionAbortedError:
        return
    except Exception as error:
        code, _, message = status_of(error)
        text = quote(message.strip(), safe=" '\",:;()[]", errors="replace").encode()
        status = [(b"grpc-status", b"%d" % code), (b"grpc-message", text)]
        await exchange.respond(200, HEADERS, b"", status)
    else:
        await exchange.respond(200, HEADERS, PREFIX.pack(False, len(reply)) + reply, OK)


async def run_call(exchange: Exchange, dispatcher: Dispatcher) -> bytes:
    if exchange.path not in PATHS:
        raise UnimplementedError(exchange.path.removeprefix("/"))
    method, deadline = PATHS[exchange.path], deadline_of(exchange)
    body = await exchange.read(check_length)
    data = message_in(body, exchange.headers.get("grpc-encoding", "identity"))
    call = Call(exchange, method, len(data), deadline)

    def work() -> bytes:
        reply = dispatcher.service.call(method, parse_request(method, data), call.started)
        serialized: bytes = reply.SerializeToString()
        return serialized

    return await dispatcher.run(call, work)


def deadline_of(exchange: Exchange) -> float:
    text = exchange.headers.get("grpc-timeout")
    if text is None:
        return math.inf
    timeout = TIMEOUT.fullmatch(text)
    if timeout is None:
        raise BadRequestError(f"the grpc-timeout {text!r} is not a number and a unit, such as 5S")
    return time.monotonic() + int(timeout[1]) * SECONDS_PER_UNIT[timeout[2]]


def check_length(body: bytearray) -> None:
    """Refuse too long a message at its start, and a second message as soon as it begins."""
    if len(body) >= PREFIX.size:
        _, length = PREFIX.unpack_from(body)
        check_request_size(length)
        if len(body) > PREFIX.size + length:
            raise BadRequestError("a call must send one whole message")


def message_in(body: bytes, encoding: str) -> bytes:
    data = body[PREFIX.size :]
    if len(body) < PREFIX.size or PREFIX.unpack_from(body)[1] != len(data):
        raise BadRequestError("a call must send one whole message")
    compressed, _ = PREFIX.unpack_from(body)
    return inflate(data, encoding) if compressed else data
