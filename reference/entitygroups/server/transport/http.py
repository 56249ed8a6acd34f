"""HTTP: the API in protobuf or JSON, and the paths that test harnesses use."""

import asyncio
import json
import re
from collections.abc import Callable
from typing import NamedTuple

from google.protobuf import json_format
from google.rpc import code_pb2, status_pb2

from entitygroups.core.errors import BadRequestError, MissingError
from entitygroups.server.api.messages import METHODS
from entitygroups.server.api.statuses import UnimplementedError, status_of
from entitygroups.server.transport.calls import Call
from entitygroups.server.transport.dispatcher import Dispatcher
from entitygroups.server.transport.exchange import Exchange
from entitygroups.server.transport.origins import Origins
from entitygroups.server.transport.payloads import (
    check_received_size,
    inflate,
    parse_json,
    parse_request,
)

PROTOBUF, JSON, TEXT = b"application/x-protobuf", b"application/json; charset=UTF-8", b"text/plain"
API = re.compile(r"/v1/projects/([^/]+):([a-zA-Z]+)")
ADMIN = re.compile(r"/v1/projects/[^/]+(:export|:import|/indexes.*|/operations.*)")
VERBS = {name[0].lower() + name[1:]: name for name in METHODS}

dump_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Response(NamedTuple):
    content_type: bytes
    body: bytes
    status: int = 200


class HttpHandler:
    def __init__(self, dispatcher: Dispatcher, origins: Origins, stop: Callable[[], None]) -> None:
        self._dispatcher = dispatcher
        self._origins = origins
        self._stop = stop

    async def answer(self, exchange: Exchange) -> None:
        try:
            response = await self._route(exchange)
        except ConnectionAbortedError:
            return
        except Exception as error:
            response = refusal(error, is_protobuf(exchange))
        headers = [
            (b"content-type", response.content_type),
            (b"content-length", b"%d" % len(response.body)),
            (b"x-content-type-options", b"nosniff"),
            *self._origins.cors_headers(exchange.headers),
        ]
        await exchange.respond(response.status, headers, response.body)

    async def _route(self, exchange: Exchange) -> Response:
        body = await read_body(exchange)
        self._origins.check(exchange.headers)
        path = exchange.path
        if exchange.method == "POST" and (api := API.fullmatch(path)) and api[2] in VERBS:
            return await self._call(exchange, VERBS[api[2]], api[1], body)
        match exchange.method, path:
            case ("GET" | "HEAD", "/") | ("OPTIONS", _):
                return Response(TEXT, b"Ok\n")
            case "POST", "/reset":
                await asyncio.to_thread(self._dispatcher.service.reset)
                return Response(TEXT, b"Resetting...\n")
            case "POST", "/lag/hold":
                self._dispatcher.service.datastore.lag.hold()
                return Response(TEXT, b"Ok\n")
            case "POST", "/lag/release":
                self._dispatcher.service.datastore.lag.release()
                return Response(TEXT, b"Ok\n")
            case "POST", "/shutdown":
                self._stop()
                return Response(TEXT, b"Shutting down...\n")
        if ADMIN.fullmatch(path):
            raise UnimplementedError(f"the admin API ({path!r})")
        raise MissingError(f"there is no {exchange.method} {path!r}")

    async def _call(self, exchange: Exchange, method: str, project: str, body: bytes) -> Response:
        binary = is_protobuf(exchange)
        data = inflate(body, exchange.headers.get("content-encoding", "identity"))
        call = Call(exchange, method, len(data))

        def work() -> Response:
            request = parse_request(method, data) if binary else parse_json(method, data)
            if request.project_id not in ("", project):
                raise BadRequestError(f"the path names project {project!r}, and the body another")
            request.project_id = project
            reply = self._dispatcher.service.call(method, request, call.started)
            if binary:
                return Response(PROTOBUF, reply.SerializeToString())
            return Response(JSON, dump_json(json_format.MessageToDict(reply)).encode())

        return await self._dispatcher.run(call, work)


async def read_body(exchange: Exchange) -> bytes:
    check_received_size(int(exchange.headers.get("content-length", "0").partition(",")[0]))
    return await exchange.read(lambda body: check_received_size(len(body)))


def is_protobuf(exchange: Exchange) -> bool:
    return "protobuf" in exchange.headers.get("content-type", "").lower()


def refusal(error: Exception, binary: bool) -> Response:
    """An error comes in the encoding of its request (reply.errors)."""
    code, http, message = status_of(error)
    if binary:
        status = status_pb2.Status(code=code, message=message)
        return Response(PROTOBUF, status.SerializeToString(), http)
    details = {"code": http, "message": message, "status": code_pb2.Code.Name(code)}
    return Response(JSON, dump_json({"error": details}).encode(), http)
