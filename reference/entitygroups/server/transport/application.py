"""The ASGI application. It runs on any server that has HTTP/2 with trailers, and lifespans."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from entitygroups.server.api.service import Service
from entitygroups.server.transport.dispatcher import Dispatcher
from entitygroups.server.transport.exchange import Exchange, Receive, Scope, Send
from entitygroups.server.transport.grpc import answer_grpc, is_grpc
from entitygroups.server.transport.http import HttpHandler
from entitygroups.server.transport.origins import Origins


class Application:
    """``stop`` is called when a client asks for ``/shutdown``."""

    def __init__(self, service: Service, origins: Origins, stop: Callable[[], None]) -> None:
        self.dispatcher = Dispatcher(service)
        self._http = HttpHandler(self.dispatcher, origins, stop)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            exchange = Exchange(scope, receive, send)
            with suppress(OSError):  # how ASGI says that the client has left
                if is_grpc(exchange):
                    await answer_grpc(exchange, self.dispatcher)
                else:
                    await self._http.answer(exchange)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        expiry = asyncio.create_task(self.dispatcher.expire_transactions())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        expiry.cancel()
        await send({"type": "lifespan.shutdown.complete"})
