"""Datastore v1 as JSON over HTTP.

`http.client` follows no redirect and reads no proxy setting or credential file, so a token goes
only where the user pointed it.
"""

import http.client
import json
import selectors
import shlex
import ssl
from collections import deque
from typing import Any

from ...i18n import _
from ..protocol import Message
from .transport import MAX_REPLY_BYTES, Endpoint, Stopwatch

_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # cheaper than epoll


class Rest:
    """A transport that keeps its connections alive, and opens another while one is blocked."""

    tools = "curl"

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.stopwatch = Stopwatch()
        self._path = f"{endpoint.prefix}/v1/projects/{endpoint.project}:"
        self._headers = {"Content-Type": "application/json"}
        if endpoint.token:
            self._headers["Authorization"] = f"Bearer {endpoint.token}"
        self._tls = ssl.create_default_context() if endpoint.secure else None
        self._idle: deque[http.client.HTTPConnection] = deque()

    def call(self, method: str, body: Message) -> Message:
        code, content = self._post(self._path + method, json.dumps(body).encode())
        try:
            reply = json.loads(content, parse_int=_number)
        except (ValueError, RecursionError):
            reply = None
        match code, reply:
            case 200, dict():
                return reply
            case _, {"error": {"status": str(status)} as error} if code >= 400:
                raise self.endpoint.refusal(status, error.get("message", ""))
        text = content[:4000].decode(errors="replace")
        if code in (400, 404, 409, 413, 422, 500):  # the store refused, but named no status
            raise self.endpoint.refusal(f"HTTP {code}", text)
        if code == 501:
            raise self.endpoint.refusal("UNIMPLEMENTED", text)
        raise self.endpoint.broken(f"HTTP {code} {text}")

    def command(self, method: str) -> str:
        url = f"{self.endpoint.scheme}://{self.endpoint.host_port}{self._path}{method}"
        token = f" --noproxy '*'{self.endpoint.shell_header}" if self.endpoint.token else ""
        return f"curl -sS {shlex.quote(url)}{token} -H content-type:application/json -d @-"

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _post(self, path: str, payload: bytes) -> tuple[int, bytes]:
        """Send a request once: a commit that is sent again may be applied again."""
        connection = self._connection()
        try:
            with self.stopwatch:
                connection.request("POST", path, payload, self._headers)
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
        return response.status, content

    def _connection(self) -> http.client.HTTPConnection:
        try:
            connection = self._idle.pop()
        except IndexError:
            host, port, timeout = self.endpoint.host, self.endpoint.port, self.endpoint.timeout
            if self._tls:
                return http.client.HTTPSConnection(host, port, timeout=timeout, context=self._tls)
            return http.client.HTTPConnection(host, port, timeout=timeout)
        if connection.sock:
            with _Selector() as selector:
                selector.register(connection.sock, selectors.EVENT_READ)
                if selector.select(0):  # the server hung up while it was idle
                    connection.close()  # the next request reconnects
        return connection


def _number(digits: str) -> Any:
    return -0.0 if digits == "-0" else int(digits)  # Go writes the float -0.0 so
