"""Datastore v1 over HTTP, as JSON.

`http.client` follows no redirect and reads no proxy setting or credential file, so a token goes
only where the user pointed it.
"""

import http.client
import json
import selectors
import shlex
import ssl
from collections import deque
from typing import Any, NamedTuple
from urllib.parse import quote

from ....i18n import _
from ...protocol import Message
from . import MAX_REPLY_BYTES
from .endpoint import Endpoint
from .statuses import ErrorBody, http_error

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # cheaper than epoll


class Response(NamedTuple):
    """An HTTP response."""

    code: int
    content_type: str
    content: bytes


class _Connection(http.client.HTTPConnection):
    """Sends a request's head and body in one write, so that the server wakes once for it."""

    def post(self, path: str, payload: bytes, headers: dict[str, str]) -> None:
        self._parts: list[bytes] = []
        self.request("POST", path, payload, headers)
        super().send(b"".join(self._parts))

    def send(self, data: Any) -> None:
        self._parts.append(data)


class _SecureConnection(_Connection, http.client.HTTPSConnection):
    pass


class Rest:
    """A transport that keeps its connections alive, and opens another while one is blocked."""

    tools = "curl"

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._tls = ssl.create_default_context() if endpoint.secure else None
        self._idle: deque[_Connection] = deque()

    def call(self, method: str, body: Message) -> Message:
        response = self.post(method, body, json.dumps(body).encode(), "application/json")
        reply = read_json(response.content)
        if response.code == 200 and isinstance(reply, dict) and "error" not in reply:
            return reply
        raise http_error(self.endpoint, method, response.code, json_error(reply), response.content)

    def command(self, method: str, body: Message) -> str:
        url = f"{self.endpoint.scheme}://{self.endpoint.host_port}{self._path(method, body)}"
        options = " --noproxy '*'" if self.endpoint.token else ""
        options += self.endpoint.shell_headers(body)
        return f"curl -sS {shlex.quote(url)}{options} -H content-type:application/json -d @-"

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def post(self, method: str, body: Message, payload: bytes, content_type: str) -> Response:
        """Send a request once: a commit that is sent again may be applied again."""
        headers = {"content-type": content_type} | self.endpoint.headers(body)
        connection = self._connection()
        try:
            connection.post(self._path(method, body), payload, headers)
            response = connection.getresponse()
            content = response.read(MAX_REPLY_BYTES)
            if len(content) == MAX_REPLY_BYTES:
                raise http.client.HTTPException(_("the reply is over 64 MiB"))
            if response.length:
                raise http.client.IncompleteRead(content, response.length)
        except (OSError, http.client.HTTPException, ValueError) as error:
            connection.close()
            if isinstance(error, TimeoutError):
                raise self.endpoint.silent() from None
            raise self.endpoint.broken(f"{type(error).__name__}: {error}") from None
        response.close()
        self._idle.append(connection)
        return Response(response.status, response.headers.get_content_type(), content)

    def _path(self, method: str, body: Message) -> str:
        project = quote(self.endpoint.project_of(body), safe=":")
        return f"{self.endpoint.prefix}/v1/projects/{project}:{method}"

    def _connection(self) -> _Connection:
        try:
            connection = self._idle.pop()
        except IndexError:
            host, port, timeout = self.endpoint.host, self.endpoint.port, self.endpoint.timeout
            if self._tls:
                return _SecureConnection(host, port, timeout=timeout, context=self._tls)
            return _Connection(host, port, timeout=timeout)
        if connection.sock:
            with _Selector() as selector:
                selector.register(connection.sock, selectors.EVENT_READ)
                if selector.select(0):  # the server hung up while it was idle
                    connection.close()  # the next request reconnects
        return connection


def read_json(content: bytes) -> Any:
    """What a body holds, or None if it is not JSON."""
    try:
        return json.loads(content, parse_int=_number)
    except (ValueError, RecursionError):
        return None


def json_error(reply: Any) -> ErrorBody | None:
    """The error in a JSON body, if it names a status."""
    match reply:
        case {"error": {"status": str(status)} as error}:
            return ErrorBody(status, error.get("message"), error.get("code"))
    return None


def _number(digits: str) -> Any:
    return -0.0 if digits == "-0" else int(digits)  # Go writes the float -0.0 so
