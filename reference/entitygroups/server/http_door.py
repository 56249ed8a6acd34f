"""HTTP: the API in protobuf or JSON, and the three paths that test harnesses use."""

import json
import re
import socket
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote

from google.protobuf import json_format
from google.rpc import code_pb2, status_pb2

from entitygroups.core.errors import BadRequestError, MissingError
from entitygroups.server.connections import STALL_SECONDS, Connection
from entitygroups.server.http_requests import Request, Requests
from entitygroups.server.messages import METHODS, Message
from entitygroups.server.origins import Origins
from entitygroups.server.payloads import check_request_size, inflate, parse_request
from entitygroups.server.service import Service
from entitygroups.server.statuses import UnimplementedError, status_of

PROTOBUF, JSON, TEXT = "application/x-protobuf", "application/json; charset=UTF-8", "text/plain"
API = re.compile(r"/v1/projects/([^/]+):([a-zA-Z]+)")
ADMIN = re.compile(r"/v1/projects/[^/]+(:export|:import|/indexes.*|/operations.*)")
VERBS = {name[0].lower() + name[1:]: name for name in METHODS}
STATUS_LINES = {status.value: f"HTTP/1.1 {status.value} {status.phrase}" for status in HTTPStatus}

dump_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Response(NamedTuple):
    content_type: str
    body: bytes
    status: int = 200


STOPPING = Response(TEXT, b"Shutting down...\n")


class HttpDoor:
    def __init__(self, service: Service, origins: Origins, stop: Callable[[], None]) -> None:
        self._service = service
        self._origins = origins
        self._stop = stop

    def serve(self, connection: Connection, opening: bytes) -> None:
        requests = Requests(connection)
        try:
            for request in requests.read(opening):
                try:
                    response = self._answer(request)
                except Exception as error:
                    response = refusal(error, is_protobuf(request.headers))
                send(connection, response, request.keep_alive, request.method != "HEAD")
                if response is STOPPING:
                    self._stop()
                if not request.keep_alive:
                    return
        except BadRequestError as error:
            send(connection, refusal(error, is_protobuf(requests.headers)), keep_alive=False)
            drain(connection)

    def _answer(self, request: Request) -> Response:
        self._origins.check(request.headers)
        path = unquote(request.target.partition("?")[0])
        if request.method == "POST" and (api := API.fullmatch(path)) and api[2] in VERBS:
            return self._call(VERBS[api[2]], api[1], request)
        match request.method, path:
            case "GET" | "HEAD", "/":
                return Response(TEXT, b"Ok\n")
            case "POST", "/reset":
                self._service.reset()
                return Response(TEXT, b"Resetting...\n")
            case "POST", "/shutdown":
                return STOPPING
        if ADMIN.fullmatch(path):
            raise UnimplementedError(f"the admin API ({path!r})")
        raise MissingError(f"there is no {request.method} {path!r}")

    def _call(self, method: str, project: str, request: Request) -> Response:
        binary = is_protobuf(request.headers)
        body = inflate(request.body, request.headers.get("content-encoding", "identity"))
        message = (parse_request if binary else parse_json)(method, body)
        if message.project_id not in ("", project):
            raise BadRequestError(f"the path names project {project!r}, and the body another")
        message.project_id = project
        reply = self._service.call(method, message)
        if binary:
            return Response(PROTOBUF, reply.SerializeToString())
        return Response(JSON, dump_json(json_format.MessageToDict(reply)).encode())


def is_protobuf(headers: dict[str, str]) -> bool:
    return "protobuf" in headers.get("content-type", "")


def parse_json(method: str, body: bytes) -> Message:
    message = METHODS[method].request()
    try:
        text = body.decode("utf-8-sig").strip() or "{}"
        if not text.startswith("{"):
            raise ValueError("it is not a JSON object")
        json_format.Parse(text, message)
    except (json_format.ParseError, ValueError) as error:
        raise BadRequestError(f"the request is not a {method}Request: {error}") from None
    check_request_size(message.ByteSize())
    return message


def refusal(error: Exception, binary: bool) -> Response:
    code, http, message = status_of(error)
    if binary:
        status = status_pb2.Status(code=code, message=message)
        return Response(PROTOBUF, status.SerializeToString(), http)
    details = {"code": http, "message": message, "status": code_pb2.Code.Name(code)}
    return Response(JSON, dump_json({"error": details}).encode(), http)


def send(connection: Connection, response: Response, keep_alive: bool, body: bool = True) -> None:
    closing = "" if keep_alive else "Connection: close\r\n"
    head = (
        f"{STATUS_LINES[response.status]}\r\nContent-Type: {response.content_type}\r\n"
        f"Content-Length: {len(response.body)}\r\nX-Content-Type-Options: nosniff\r\n{closing}\r\n"
    ).encode()
    connection.socket.sendall(head + response.body if body else head)


def drain(connection: Connection) -> None:
    """Let a refused client finish sending, since most read no answer until they have."""
    connection.socket.shutdown(socket.SHUT_WR)
    deadline = time.monotonic() + STALL_SECONDS
    while connection.receive() and time.monotonic() < deadline:
        pass
