"""Where a server is, and what a way of calling it must offer."""

import ipaddress
import os
import re
import threading
import time
from dataclasses import dataclass, field
from typing import Protocol, Self
from urllib.parse import urlsplit

from ...errors import SuiteError, TargetError
from ...i18n import _
from ..options import Options
from ..protocol import Message

MAX_REPLY_BYTES = 64 * 2**20
_URL = re.compile(
    r"[a-z]+://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[A-Za-z0-9_./~-]*)?"
)


class Refusal(Exception):
    """The server answered with a status other than OK."""

    def __init__(self, status: str, detail: str) -> None:
        super().__init__(f"{status}: {detail}")
        self.status = status
        self.detail = detail


class Transport(Protocol):
    """Carries Datastore v1 calls, as messages in protobuf's JSON form, for any thread."""

    endpoint: "Endpoint"
    stopwatch: "Stopwatch"
    tools: str  # what `command` needs

    def call(self, method: str, body: Message) -> Message:
        """Call a method such as ``runQuery``, or raise Refusal or TargetError."""

    def command(self, method: str) -> str:
        """The shell command that makes this call, with the body on its standard input."""

    def close(self) -> None:
        """Let go of the connections."""


class Stopwatch:
    """Adds up the time during which at least one call is out with the server."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._calls = 0
        self._since = 0.0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._calls:
                self._since = time.perf_counter()
            self._calls += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._calls -= 1
            if not self._calls:
                self.seconds += time.perf_counter() - self._since


@dataclass(frozen=True)
class Endpoint:
    """A server, a project on it, and the token that the user chose to show it."""

    scheme: str
    host: str
    port: int
    prefix: str
    project: str
    timeout: float
    token_env: str | None = None
    token: str = field(default="", repr=False)

    @classmethod
    def parse(cls, url: str, options: Options) -> Self:
        """Check a URL and its options. What was typed is not repeated: it may hold a secret."""
        try:
            parts = urlsplit(url)
            port = parts.port or (443 if parts.scheme.endswith("s") else 80)
            host = (parts.hostname or "").encode("idna").decode()
            prefix = parts.path.rstrip("/")
            if not _URL.fullmatch(url) or (prefix and parts.scheme.startswith("grpc")):
                raise ValueError
        except ValueError:
            message = _("write the target as SCHEME://HOST:PORT, with no password or query")
            raise SuiteError(message) from None
        if not re.fullmatch(r"[A-Za-z0-9_.:~-]{1,100}", options.project):
            raise SuiteError(_("--project takes a project ID, such as my-project"))
        variable = options.token_env
        token = "" if variable is None else _read_token(variable)
        endpoint = cls(
            parts.scheme, host, port, prefix, options.project, options.timeout, variable, token
        )
        if token and not endpoint.secure and not _is_loopback(host):
            raise SuiteError(_("a token goes to another machine only over https:// or grpcs://"))
        return endpoint

    @property
    def secure(self) -> bool:
        """Whether the connection uses TLS."""
        return self.scheme in ("https", "grpcs")

    @property
    def host_port(self) -> str:
        """The address, as a URL writes it."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def shell_header(self) -> str:
        """The option of curl and grpcurl that takes the token from the user's environment."""
        return f' -H "authorization: Bearer ${self.token_env}"' if self.token else ""

    def quote(self, words: object) -> str:
        """What a server said, on one short line, and without the token if it was echoed."""
        text = str(words)
        if self.token:
            # An echo may be cut short or escaped, so long runs of the token go as well.
            text = text.replace(self.token, "***")[:2000]
            runs = {self.token[start : start + 8] for start in range(len(self.token) - 7)}
            text = re.sub(
                r"[A-Za-z0-9._~+/-]{8,}",
                lambda word: "***" if any(run in word[0] for run in runs) else word[0],
                text,
            )
        return " ".join("".join(c if c.isprintable() else " " for c in text[:300]).split())

    def refusal(self, status: object, detail: object) -> Refusal | TargetError:
        """The error for a status. Some say nothing about the store, only about the way to it."""
        refusal = Refusal(self.quote(status), self.quote(detail))
        if status in ("UNAUTHENTICATED", "UNAVAILABLE"):
            return self.broken(refusal)
        return refusal

    def broken(self, cause: object) -> TargetError:
        """The error for a call that brought no usable answer."""
        message = _("no usable answer from {address}: {cause}")
        return TargetError(message.format(address=self.host_port, cause=self.quote(cause)))

    def silent(self) -> TargetError:
        """The error for a call that ran out of time."""
        message = _("no answer from {address} within {seconds} s")
        return TargetError(message.format(address=self.host_port, seconds=f"{self.timeout:g}"))


def _read_token(variable: str) -> str:
    named = re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", variable)
    token = os.environ.get(variable, "").strip() if named else ""
    if not re.fullmatch(r"[A-Za-z0-9._~+/-]+=*", token):  # RFC 6750, section 2.1
        raise SuiteError(_("--token-env must name an environment variable that holds a token"))
    return token


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
