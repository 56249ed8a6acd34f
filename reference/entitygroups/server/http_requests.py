"""HTTP/1.1 requests on one connection, parsed by httptools (llhttp) and kept within limits."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import httptools

from entitygroups.core.errors import BadRequestError
from entitygroups.server.connections import STALL_SECONDS, Connection
from entitygroups.server.messages import MAX_RECEIVED_BYTES, MAX_REQUEST_BYTES

MAX_HEAD_BYTES = 128 << 10


class Request(NamedTuple):
    """Header names are in lower case, and the values of a repeated header are joined."""

    method: str
    target: str
    headers: dict[str, str]
    body: bytes
    keep_alive: bool


class Requests:
    """The methods named ``on_...`` are called by the parser."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._parser = httptools.HttpRequestParser(self)
        self._complete: list[Request] = []
        self._begun: float | None = None
        self._clear()

    def read(self, data: bytes) -> Iterator[Request]:
        """Yield each request, the first of which starts with ``data``, until the client leaves."""
        while data:
            self._feed(data)
            while self._complete:
                yield self._complete.pop(0)
            if self._begun is not None:
                self._check_unfinished(len(data), time.monotonic() - self._begun)
            data = self._receive()

    def _receive(self) -> bytes:
        while True:
            try:
                return self._connection.receive()
            except TimeoutError:
                if self._begun is not None:  # between requests, a client may rest
                    raise

    def _feed(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._feed(self._decline_upgrade() + data[upgrade.args[0] :])
        except httptools.HttpParserError as error:
            raise BadRequestError(f"the request is not HTTP/1.1: {error}") from None

    def _decline_upgrade(self) -> bytes:
        """The parser skips the body of a request that offers HTTP/2, as Java's HttpClient does.

        Start a new parser, and return the request's head without the offer.
        """
        method, target, headers, _, _ = self._complete.pop()
        if headers.pop("upgrade", None) is None:
            raise BadRequestError(f"the server does not take {method} requests")
        self._parser = httptools.HttpRequestParser(self)
        lines = [f"{method} {target} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
        return "\r\n".join(lines).encode("latin-1")

    def _check_unfinished(self, received: int, seconds: float) -> None:
        self._received += received
        if not self._in_body and self._received > MAX_HEAD_BYTES:
            raise BadRequestError(f"the head of a request has at most {MAX_HEAD_BYTES} bytes")
        if max(self._received, int(self.headers.get("content-length", 0))) > MAX_RECEIVED_BYTES:
            raise BadRequestError(f"a request has at most {MAX_REQUEST_BYTES} bytes")
        if seconds > 2 * STALL_SECONDS:
            raise TimeoutError
        if self._in_body and "expect" in self.headers:
            del self.headers["expect"]
            self._connection.socket.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")

    def _clear(self) -> None:
        self._target = b""
        self.headers: dict[str, str] = {}
        self._body = bytearray()
        self._in_body = False
        self._received = 0

    def on_message_begin(self) -> None:
        self._begun = self._connection.last_heard

    def on_url(self, part: bytes) -> None:
        self._target += part

    def on_header(self, raw_name: bytes, raw_value: bytes) -> None:
        if not self._in_body:  # a trailer is no header
            name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
            earlier = self.headers.get(name)
            self.headers[name] = value if earlier is None else f"{earlier}, {value}"

    def on_headers_complete(self) -> None:
        self._in_body = True

    def on_body(self, part: bytes) -> None:
        self._body += part

    def on_message_complete(self) -> None:
        method, target = self._parser.get_method().decode(), self._target.decode("latin-1")
        keep_alive = self._parser.should_keep_alive() and self._parser.get_http_version() == "1.1"
        self._complete.append(Request(method, target, self.headers, bytes(self._body), keep_alive))
        self._begun = None
        self._clear()
