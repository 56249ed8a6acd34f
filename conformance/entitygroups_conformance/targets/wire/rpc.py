"""Datastore v1 over gRPC, on a bare channel: Google's client would look for credentials."""

import json
import shlex

import grpc
from google.cloud.datastore_v1 import types
from google.protobuf.message import DecodeError

from .. import Message
from .protos import pascal_case, to_json, to_proto
from .transport import MAX_REPLY_BYTES, Endpoint, Stopwatch

SERVICE = "google.datastore.v1.Datastore"
CHANNEL_OPTIONS = (
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.service_config_disable_resolution", 1),
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
)


class Rpc:
    """A transport on one channel."""

    tools = "grpcurl, git clone https://github.com/googleapis/googleapis"

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.stopwatch = Stopwatch()
        self._metadata: tuple[tuple[str, str], ...] = (
            ("x-goog-request-params", f"project_id={endpoint.project}"),
        )
        if endpoint.token:
            self._metadata += (("authorization", f"Bearer {endpoint.token}"),)
        address = f"dns:///{endpoint.host_port}"
        if endpoint.secure:
            tls = grpc.ssl_channel_credentials()
            self._channel = grpc.secure_channel(address, tls, CHANNEL_OPTIONS)
        else:
            self._channel = grpc.insecure_channel(address, CHANNEL_OPTIONS)

    def call(self, method: str, body: Message) -> Message:
        name = pascal_case(method)
        payload = to_proto(method, body, self.endpoint.project).SerializeToString()
        stub: grpc.UnaryUnaryMultiCallable[bytes, bytes]
        stub = self._channel.unary_unary(f"/{SERVICE}/{name}")
        try:
            with self.stopwatch:
                content = stub(payload, timeout=self.endpoint.timeout, metadata=self._metadata)
            response = getattr(types, f"{name}Response").pb().FromString(content)
            return to_json(response)
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
                raise self.endpoint.silent() from None
            raise self.endpoint.refusal(error.code().name, error.details() or "") from None
        except (DecodeError, ValueError) as error:
            raise self.endpoint.broken(error) from None

    def command(self, method: str) -> str:
        project = shlex.quote(f".projectId={json.dumps(self.endpoint.project)}")
        options = ("" if self.endpoint.secure else " -plaintext") + self.endpoint.shell_header
        return (
            f"{{ jq {project} | grpcurl{options} -import-path googleapis"
            f" -proto google/datastore/v1/datastore.proto -d @"
            f" {shlex.quote(self.endpoint.host_port)} {SERVICE}/{pascal_case(method)}; }}"
        )

    def close(self) -> None:
        self._channel.close()
