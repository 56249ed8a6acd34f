"""Datastore v1 over gRPC, on a bare channel: Google's client would look for credentials."""

import json
import shlex
from collections.abc import Callable
from functools import cache

import grpc
from google.protobuf.message import DecodeError

from ..protocol import Message
from .protos import message_class, pascal_case, to_json, to_proto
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
        self._stub: Callable[[str], grpc.UnaryUnaryMultiCallable[bytes, bytes]] = cache(
            lambda method: self._channel.unary_unary(f"/{SERVICE}/{pascal_case(method)}")
        )

    def call(self, method: str, body: Message) -> Message:
        payload = to_proto(method, body, self.endpoint.project).SerializeToString()
        try:
            with self.stopwatch:
                content = self._stub(method)(payload, self.endpoint.timeout, self._metadata)
            return to_json(message_class(method, "Response").FromString(content))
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
