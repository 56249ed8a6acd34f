"""Loopback servers for the tests of the wire targets: just enough Datastore, and ways to break."""

import base64
import contextlib
import itertools
import json
import socketserver
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from google.cloud.datastore_v1 import types
from google.protobuf.json_format import MessageToDict, ParseDict
from google.rpc.status_pb2 import Status

from entitygroups_conformance.targets.wire.transports.statuses import HTTP_CODES

PROTOBUF = "application/x-protobuf"


class Refuse(Exception):
    """Answer with this status and message."""


class FakeService:
    """Entities by key, and one lock that a transaction takes with its first read.

    `hooks` maps a method to a function that runs first, and may answer in its place.
    """

    def __init__(self, ignores_namespaces_in=()):
        self.entities = {}
        self.calls = []
        self.headers = []
        self.peers = set()
        self.hooks = {}
        self.open = set()
        self._ignores = ignores_namespaces_in
        self._numbers = itertools.count(1000)
        self._holder = None
        self._changed = threading.Condition()

    def add(self, namespace, kind, name):
        key = {"partitionId": {"namespaceId": namespace}, "path": [{"kind": kind, "name": name}]}
        self.entities[self._place(key)] = {"key": key}

    def call(self, method, body):
        self.calls.append((method, body))
        if method in self.hooks and (reply := self.hooks[method](body)) is not None:
            return reply
        with self._changed:
            try:
                return getattr(self, method)(body)
            finally:
                self._changed.notify_all()

    def _place(self, key):
        namespace = "" if "keys" in self._ignores else key["partitionId"].get("namespaceId", "")
        return namespace, json.dumps(key["path"], sort_keys=True)

    def _complete(self, key):
        if key["path"][-1].keys() == {"kind"}:
            key["path"][-1]["id"] = str(next(self._numbers))
        return key

    def _wait_for_lock(self, transaction):
        if transaction and transaction not in self.open:
            raise Refuse("INVALID_ARGUMENT", "unknown transaction")
        self._changed.wait_for(lambda: self._holder not in self.open - {transaction}, 60)

    def beginTransaction(self, body):
        transaction = base64.b64encode(b"tx%d" % next(self._numbers)).decode()
        self.open.add(transaction)
        return {"transaction": transaction}

    def rollback(self, body):
        self.open.discard(body["transaction"])
        return {}

    def allocateIds(self, body):
        return {"keys": [self._complete(key) for key in body["keys"]]}

    def lookup(self, body):
        if transaction := body.get("readOptions", {}).get("transaction"):
            self._wait_for_lock(transaction)
            self._holder = transaction
        reply = {"found": [], "missing": []}
        for key in reversed(body["keys"]):
            entity = self.entities.get(self._place(key))
            reply["found" if entity else "missing"].append({"entity": entity or {"key": key}})
        return reply

    def runQuery(self, body):
        kinds = [kind["name"] for kind in body["query"].get("kind", ())]
        results = [
            {"entity": entity}
            for (namespace, _), entity in self.entities.items()
            if self._ignores or namespace == body["partitionId"].get("namespaceId", "")
            if not kinds or entity["key"]["path"][-1]["kind"] in kinds
        ]
        return {"batch": {"entityResults": results, "moreResults": "NO_MORE_RESULTS"}}

    def commit(self, body):
        self._wait_for_lock(body.get("transaction"))
        self.open.discard(body.get("transaction"))
        results = []
        for mutation in body.get("mutations", ()):
            [(op, subject)] = mutation.items()
            new = op != "delete" and subject["key"]["path"][-1].keys() == {"kind"}
            key = subject if op == "delete" else self._complete(subject["key"])
            if key["path"][-1].get("name") == "__illegal__":
                raise Refuse("INVALID_ARGUMENT", "reserved")  # the earlier mutations stay
            if op == "delete":
                self.entities.pop(self._place(key), None)
            else:
                self.entities[self._place(key)] = subject
            results.append({"key": key} if new else {})
        return {"mutationResults": results}


@contextlib.contextmanager
def _serving(server, scheme="http"):
    server.daemon_threads = True
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"{scheme}://127.0.0.1:{server.server_address[1]}"
    finally:
        server.shutdown()
        server.server_close()


def certificate(folder):
    """The files of a new certificate for 127.0.0.1, which nobody trusts, and of its key."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


def answer_protobuf(service, method, content):
    name = method[0].upper() + method[1:]
    body = MessageToDict(getattr(types, f"{name}Request").pb().FromString(content))
    reply = service.call(method, body)
    if isinstance(reply, bytes):
        return reply
    return ParseDict(reply, getattr(types, f"{name}Response").pb()()).SerializeToString()


def over_http(service, tls=None):
    """`tls` is what `certificate` returned."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            service.headers.append({name.lower(): value for name, value in self.headers.items()})
            service.peers.add(self.connection)
            content = self.rfile.read(int(self.headers["Content-Length"]))
            answer = self.protobuf if self.headers["Content-Type"] == PROTOBUF else self.json
            code, content = answer(self.path.rpartition(":")[2], content)
            self.send_response(code)
            self.send_header("Content-Type", self.headers["Content-Type"])
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def json(self, method, content):
            try:
                return 200, json.dumps(service.call(method, json.loads(content))).encode()
            except Refuse as refusal:
                status, message = refusal.args
                error = {"code": HTTP_CODES[status], "status": status, "message": message}
                return HTTP_CODES[status], json.dumps({"error": error}).encode()

        def protobuf(self, method, content):
            try:
                return 200, answer_protobuf(service, method, content)
            except Refuse as refusal:
                status, message = refusal.args
                error = Status(code=list(HTTP_CODES).index(status), message=message)
                return HTTP_CODES[status], error.SerializeToString()

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    if tls:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*tls)
        server.socket = context.wrap_socket(server.socket, server_side=True)
    return _serving(server, "https" if tls else "http")


@contextlib.contextmanager
def over_grpc(service, tls=None):
    import grpc

    class Handler(grpc.GenericRpcHandler):
        def service(self, details):
            name = details.method.rpartition("/")[2]
            service.headers.append(dict(details.invocation_metadata))

            def handle(content, context):
                try:
                    return answer_protobuf(service, name[0].lower() + name[1:], content)
                except Refuse as refusal:
                    context.abort(grpc.StatusCode[refusal.args[0]], refusal.args[1])

            return grpc.unary_unary_rpc_method_handler(handle)

    options = [("grpc.max_receive_message_length", -1)]
    server = grpc.server(ThreadPoolExecutor(16), [Handler()], options=options)
    if tls:
        chain, key = (path.read_bytes() for path in tls)
        port = server.add_secure_port("127.0.0.1:0", grpc.ssl_server_credentials([(key, chain)]))
    else:
        port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"{'grpcs' if tls else 'grpc'}://127.0.0.1:{port}"
    finally:
        server.stop(0)


def raw(respond):
    """A server that reads a request, and then lets `respond(socket)` do as it likes."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            received = b""
            while not received.endswith(b"}") and (part := self.request.recv(65536)):
                received += part
            respond(self.request)

    return _serving(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler))
