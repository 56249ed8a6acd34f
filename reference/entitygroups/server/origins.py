"""Keeping web pages out, though the user's browser can reach loopback.

A browser names the page in ``Origin`` on every POST. A page whose own domain has been pointed at
this machine passes for the same origin, but then that domain is in ``Host``.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from entitygroups.server.statuses import ForbiddenError


class Origins:
    """A server that is bound beyond loopback also answers to any numeric address."""

    def __init__(self, address: str, names: Iterable[str]) -> None:
        self._any_address = not ip_address(address).is_loopback
        self._names = frozenset(name.lower() for name in ("localhost", *names))

    def check(self, headers: Mapping[str, str]) -> None:
        host = headers.get("host", "localhost")  # a browser always sends one
        if not is_ours(host, self._names, self._any_address):
            raise ForbiddenError(
                f"the server does not answer to the host {host!r}; if that is a name of this "
                "machine, start the server with --allow-host"
            )
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            raise ForbiddenError("the server does not answer web pages, and Origin names one")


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
