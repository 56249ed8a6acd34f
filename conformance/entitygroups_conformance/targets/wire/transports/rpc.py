"""Datastore v1 over gRPC, on a bare channel: Google's client would look for credentials."""

import json
import shlex
import time
from collections.abc import Callable
from functools import cache

import grpc

from ...protocol import Message
from . import MAX_REPLY_BYTES
from .endpoint import Endpoint
from .protos import pascal_case, read_response, to_proto
from .statuses import error_for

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
        metadata = tuple(self.endpoint.headers(body).items())
        began = time.monotonic()
        try:
            content = self._stub(method)(payload, self.endpoint.timeout, metadata)
        except grpc.RpcError as error:
            if time.monotonic() - began >= self.endpoint.timeout:
                raise self.endpoint.silent() from None
            raise error_for(self.endpoint, error.code().name, error.details() or "") from None
        return read_response(method, content)

    def command(self, method: str, body: Message) -> str:
        project = shlex.quote(f".projectId={json.dumps(self.endpoint.project_of(body))}")
        options = "" if self.endpoint.secure else " -plaintext"
        options += self.endpoint.shell_headers(body)
        return (
            f"{{ jq {project} | grpcurl{options} -import-path googleapis"
            f" -proto google/datastore/v1/datastore.proto -d @"
            f" {shlex.quote(self.endpoint.host_port)} {SERVICE}/{pascal_case(method)}; }}"
        )

    def close(self) -> None:
        self._channel.close()
