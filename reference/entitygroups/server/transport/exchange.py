"""One request and its response, as an ASGI server presents them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Any], Awaitable[None]]
Headers = Sequence[tuple[bytes, bytes]]


class Exchange:
    """Header names are in lower case, and the values of a repeated header are joined."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.method: str = scope["method"]
        self.path: str = scope["path"]
        self.http_version: str = scope["http_version"]
        self.headers: dict[str, str] = {}
        for raw_name, raw_value in scope["headers"]:
            name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
            earlier = self.headers.get(name)
            self.headers[name] = value if earlier is None else f"{earlier}, {value}"
        self._receive = receive
        self._send = send

    async def read(self, check: Callable[[bytearray], None]) -> bytes:
        """Return the body. ``check`` sees it each time that it grows, and raises to refuse it."""
        body = bytearray()
        while True:
            event = await self._receive()
            if event["type"] == "http.disconnect":
                raise ConnectionAbortedError("the client left before its request was whole")
            body += event.get("body", b"")
            check(body)
            if not event.get("more_body"):
                return bytes(body)

    async def wait_for_disconnect(self) -> None:
        """Return once the client has closed its connection or cancelled this request."""
        while (await self._receive())["type"] != "http.disconnect":
            pass

    async def respond(
        self, status: int, headers: Headers, body: bytes, trailers: Headers = ()
    ) -> None:
        start = {"status": status, "headers": headers, "trailers": bool(trailers)}
        await self._send({"type": "http.response.start", **start})
        await self._send({"type": "http.response.body", "body": body})
        if trailers:
            await self._send({"type": "http.response.trailers", "headers": trailers})
