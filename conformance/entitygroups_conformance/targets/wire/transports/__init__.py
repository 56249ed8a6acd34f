"""The ways to carry a Datastore v1 call: JSON over HTTP, protobuf over HTTP, and gRPC."""

from typing import Protocol

from ...protocol import Message
from .endpoint import Endpoint

MAX_REPLY_BYTES = 64 * 2**20


class Transport(Protocol):
    """Carries Datastore v1 calls, as messages in protobuf's JSON form, for any thread."""

    endpoint: Endpoint
    tools: str  # what `command` needs

    def call(self, method: str, body: Message) -> Message:
        """Call a method such as ``runQuery``.

        Raise Refusal for a status, ValueError for a reply that is no message, or TargetError.
        """

    def command(self, method: str, body: Message) -> str:
        """The shell command that makes this call, once the body is on its standard input."""

    def close(self) -> None:
        """Let go of the connections."""
