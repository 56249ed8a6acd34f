"""Keeping web pages out, though the user's browser can reach loopback.

A browser names the page in ``Origin`` on every POST. A page whose own domain has been pointed at
this machine passes for the same origin, but then that domain is in ``Host``.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from entitygroups.server.api.statuses import ForbiddenError
from entitygroups.server.transport.exchange import Headers


class Origins:
    """A server that is bound beyond loopback also answers to any numeric address."""

    def __init__(self, address: str, names: Iterable[str], allowed: Iterable[str] = ()) -> None:
        self._allowed = frozenset(allowed)
        self._any_address = not ip_address(address).is_loopback
        self._names = frozenset(name.lower() for name in ("localhost", *names))

    def check(self, headers: Mapping[str, str]) -> None:
        host = headers.get("host", "localhost")  # a browser always sends one
        if not is_ours(host, self._names, self._any_address):
            raise ForbiddenError(
                f"the server does not answer to the host {host!r}; if that is a name of this "
                "machine, start the server with --allow-host"
            )
        origin = headers.get("origin")
        if origin not in (None, f"http://{host}") and origin not in self._allowed:
            raise ForbiddenError(
                f"the server does not answer the web page at {origin!r}; if you trust that page, "
                "start the server with --allow-origin"
            )

    def cors_headers(self, headers: Mapping[str, str]) -> Headers:
        """What a browser needs to let an allowed page send a request and read the response."""
        if headers.get("origin") not in self._allowed:
            return []
        granted = {"access-control-allow-origin": headers["origin"], "vary": "Origin"}
        if requested := headers.get("access-control-request-headers"):
            granted["access-control-allow-headers"] = requested
        return [(name.encode(), value.encode("latin-1")) for name, value in granted.items()]


@lru_cache(maxsize=16)
def is_ours(host: str, names: frozenset[str], any_address: bool) -> bool:
    try:
        parts = urlsplit(f"//{host}")
        if parts.netloc != host or parts.username is not None or parts.port == 0:
            return False
        return (
            parts.hostname in names or ip_address(parts.hostname or "").is_loopback or any_address
        )
    except ValueError:
        return False
