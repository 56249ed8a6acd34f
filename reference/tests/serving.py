"""One way to call a server over each transport, with requests and replies in their JSON form."""

import asyncio
import http.client
import json
import socket
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import grpc
import hypercorn.asyncio
from google.protobuf import json_format
from google.rpc import code_pb2, status_pb2

from entitygroups.server.api.messages import METHODS, SERVICE
from entitygroups.server.api.service import Service
from entitygroups.server.process import Server
from entitygroups.server.transport.application import Application
from entitygroups.server.transport.listener import Listener
from entitygroups.server.transport.origins import Origins

TRANSPORTS = ("grpc", "protobuf", "json")
PROJECT = "example"
SERVE = [sys.executable, "-m", "entitygroups.server"]


class RefusedError(Exception):
    """Reads as "STATUS: message"."""


@contextmanager
def started(*command, **options):
    """Yield a process that is ready, its server, and the lines that it has printed."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            lines = [process.stdout.readline()]
            while lines[-1] != "Dev App Server is now running.\n":
                assert lines[-1], process.stderr.read()
                lines.append(process.stdout.readline())
            yield process, Server(lines[1].strip().partition("=")[2], process.pid), lines
        finally:
            process.kill()


@contextmanager
def running_here(service=None):
    """A server in this process, where its limits and its store can be replaced."""
    service = service or Service()
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as bound:
        listener, ready = Listener(bound, service, Origins("127.0.0.1", [])), threading.Event()
        thread = threading.Thread(target=listener.run, args=[ready.set])
        thread.start()
        try:
            assert ready.wait(60)
            yield Server(f"127.0.0.1:{bound.getsockname()[1]}", 0)
        finally:
            listener.stop()
            thread.join()


@contextmanager
def running_on_hypercorn(service=None):
    """The same application on a second ASGI server."""
    service = service or Service()
    stopped, config = threading.Event(), hypercorn.Config()
    application = Application(service, Origins("127.0.0.1", []), stopped.set)
    bound = socket.create_server(("127.0.0.1", 0))
    server = Server(f"127.0.0.1:{bound.getsockname()[1]}", 0)
    config.bind, config.errorlog = [f"fd://{bound.detach()}"], None
    serving = hypercorn.asyncio.serve(
        application, config, shutdown_trigger=lambda: asyncio.to_thread(stopped.wait)
    )
    thread = threading.Thread(target=asyncio.run, args=[serving])
    thread.start()
    try:
        yield server
    finally:
        stopped.set()
        thread.join()
        application.dispatcher.close()


ASGI_SERVERS = (running_here, running_on_hypercorn)


def connect(server, data=b""):
    host, port = server.host_port.split(":")
    connection = socket.create_connection((host, int(port)), timeout=60)
    connection.sendall(data)
    return connection


def read_to_end(connection):
    with connection, connection.makefile("rb") as stream:
        return stream.read()


def exchange(server, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection(server.host_port, timeout=60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()


class Api:
    def __init__(self, server, transport="json"):
        self.server, self.transport = server, transport

    def call(self, method, projectId=PROJECT, **request):
        path = f"/v1/projects/{projectId}:{method[0].lower()}{method[1:]}"
        if self.transport == "json":
            status, body = exchange(self.server, "POST", path, json.dumps(request))
            if status != 200:
                error = json.loads(body)["error"]
                assert error["code"] == status
                raise RefusedError(f"{error['status']}: {error['message']}")
            return json.loads(body)
        message = json_format.ParseDict(request, METHODS[method].request(project_id=projectId))
        if self.transport == "grpc":
            body = self.call_grpc(f"/{SERVICE}/{method}", message.SerializeToString())
        else:
            headers = {"Content-Type": "application/x-protobuf"}
            status, body = exchange(self.server, "POST", path, message.SerializeToString(), headers)
            if status != 200:
                error = status_pb2.Status.FromString(body)
                raise RefusedError(f"{code_pb2.Code.Name(error.code)}: {error.message}")
        return json_format.MessageToDict(METHODS[method].reply.FromString(body))

    def call_grpc(self, path, data):
        with grpc.insecure_channel(self.server.host_port) as channel:
            try:
                return channel.unary_unary(path)(data, timeout=60)
            except grpc.RpcError as error:
                raise RefusedError(f"{error.code().name}: {error.details()}") from None

    def write(self, *mutations, **options):
        in_transaction = options.keys() & {"transaction", "singleUseTransaction"}
        mode = "TRANSACTIONAL" if in_transaction else "NON_TRANSACTIONAL"
        reply = self.call("Commit", mode=mode, mutations=list(mutations), **options)
        return reply.get("mutationResults", [])

    def get(self, wanted, **options):
        """The entity's properties, or None."""
        found = self.call("Lookup", keys=[wanted], **options).get("found")
        return found and found[0]["entity"].get("properties", {})

    def begin(self, **options):
        return self.call("BeginTransaction", transactionOptions=options)["transaction"]

    def query(self, kind, namespace="", **query):
        query["kind"] = [{"name": kind}] if kind else []
        return self.call("RunQuery", partitionId={"namespaceId": namespace}, query=query)["batch"]


def key(*flat, **partition):
    path = [{"kind": kind} for kind in flat[::2]]
    for element, identifier in zip(path, flat[1::2], strict=False):
        element["id" if isinstance(identifier, int) else "name"] = str(identifier)
    return {"partitionId": {"projectId": PROJECT, **partition}, "path": path}


def value(plain):
    if isinstance(plain, list):
        return {"arrayValue": {"values": [*map(value, plain)]}}
    if isinstance(plain, dict):
        return plain
    if isinstance(plain, float):
        return {"doubleValue": plain}
    return {"integerValue" if isinstance(plain, int) else "stringValue": str(plain)}


def values(**plain):
    return {name: value(one) for name, one in plain.items()}


def embedded(**plain):
    return {"entityValue": {"properties": values(**plain)}}


def put(where, operation="upsert", **plain):
    return {operation: {"key": where, "properties": values(**plain)}}


def compare(name, operator, plain):
    return {"propertyFilter": {"property": {"name": name}, "op": operator, "value": value(plain)}}


def under(ancestor):
    return compare("__key__", "HAS_ANCESTOR", {"keyValue": ancestor})


def combine(operator, *filters):
    return {"compositeFilter": {"op": operator, "filters": list(filters)}}


def named(*names):
    return [{"property": {"name": name}} for name in names]


def identifiers(batch):
    ends = [result["entity"]["key"]["path"][-1] for result in batch.get("entityResults", [])]
    return [end.get("name") or int(end["id"]) for end in ends]
