"""An adapter for the PyPI package inmemory-datastore-stub. From the root of a checkout:

    entitygroups-conformance run python:conformance.adapters.inmemory_stub:Adapter

The stub has the methods of Datastore v1 but no server, so this is only a transport for the
translation that every v1 target shares.
"""

from importlib.metadata import version

from google.api_core.exceptions import GoogleAPICallError
from google.cloud.datastore_v1 import types
from inmemory_datastore_stub.datastore_stub import LocalDatastoreStub

from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import Wire
from entitygroups_conformance.targets.wire.transports.endpoint import Endpoint
from entitygroups_conformance.targets.wire.transports.protos import pascal_case, to_json, to_proto
from entitygroups_conformance.targets.wire.transports.statuses import Refusal

NAME = "inmemory-datastore-stub"
OPTIONS = Options(disposable=True)


class StubTransport:
    endpoint = Endpoint("python", NAME, 0, "", OPTIONS.project, OPTIONS.timeout)
    tools = ""

    def __init__(self):
        self.stub = LocalDatastoreStub()

    def call(self, method, body):
        name = pascal_case(method)
        if not hasattr(self.stub, name):
            raise Refusal("UNIMPLEMENTED", name)
        request = getattr(types, f"{name}Request").wrap(to_proto(method, body, OPTIONS.project))
        try:
            response = getattr(self.stub, name)(request)
        except GoogleAPICallError as error:
            raise Refusal(error.grpc_status_code.name, error.message) from None
        except Exception as error:  # a gRPC server gives this status when its handler raises
            raise Refusal("UNKNOWN", repr(error)) from None
        return to_json(type(response).pb(response))

    def command(self, method, body):
        return method

    def close(self):
        pass


class Adapter:
    """Gives each case a new stub, as a test suite would."""

    def __init__(self):
        self.transport = StubTransport()
        self.wire = Wire(self.transport, OPTIONS)

    def send(self, request):
        reply = self.wire.send(request)
        if request["op"] == "hello":
            reply["ok"] |= {"name": NAME, "version": version(NAME), "consistent": True}
        if request["op"] in ("reset", "finish"):
            self.transport.stub = LocalDatastoreStub()
        reply.pop("trace", None)  # there is no server to send those requests to
        return reply

    def close(self):
        self.wire.close()
