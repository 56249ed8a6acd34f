"""Where a server is, the token that it is shown, and how its words are quoted."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlencode, urlsplit

from ....errors import SuiteError, TargetError
from ....i18n import _
from ...options import Options
from ...protocol import Message

ROUTING = "x-goog-request-params"
_URL = re.compile(
    r"[a-z]+://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[A-Za-z0-9_./~-]*)?"
)


class Silence(TargetError):
    """A call ran out of time. The server may still act on it."""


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
        if not re.fullmatch(r"[A-Za-z0-9_.-]{0,100}", options.database):
            raise SuiteError(_("--database takes a database ID; leave it out for the default one"))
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

    def project_of(self, body: Message) -> str:
        """The project that a request is for. Only a request for another one names it."""
        return str(body.get("projectId", self.project))

    def headers(self, body: Message) -> dict[str, str]:
        """The token, and the header by which the hosted service routes a request."""
        headers = {ROUTING: self._route(body)}
        if self.token:
            headers["authorization"] = f"Bearer {self.token}"
        return headers

    def shell_headers(self, body: Message) -> str:
        """Those headers as options of curl and grpcurl, with the token left in its variable."""
        options = f" -H '{ROUTING}: {self._route(body)}'" if body.get("databaseId") else ""
        if self.token:
            options += f' -H "authorization: Bearer ${self.token_env}"'
        return options

    def _route(self, body: Message) -> str:
        route = {"project_id": self.project_of(body), "database_id": body.get("databaseId")}
        return urlencode({name: value for name, value in route.items() if value})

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

    def broken(self, cause: object) -> TargetError:
        """The error for a call that brought no usable answer."""
        message = _("no usable answer from {address}: {cause}")
        return TargetError(message.format(address=self.host_port, cause=self.quote(cause)))

    def silent(self, seconds: float | None = None) -> Silence:
        """The error for a call that ran out of time."""
        message = _("no answer from {address} within {seconds} s")
        waited = f"{seconds or self.timeout:g}"
        return Silence(message.format(address=self.host_port, seconds=waited))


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
