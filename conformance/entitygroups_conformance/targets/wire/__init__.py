"""Datastore v1 servers as targets, over HTTP or gRPC.

`target` speaks the adapter protocol, and `session` turns one case's requests into calls, in one of
the `shapes` that clients use. `requests` and `answers` translate their parts. Every call passes
through `api`, which notes it in the case's `history` and holds its reply to the `checks`. The
`transports` only carry it.
"""

from ...errors import SuiteError
from ...i18n import _
from ..options import Options
from .target import Wire
from .transports import Transport
from .transports.endpoint import Endpoint

__all__ = ["Wire", "open_transport", "open_wire"]


def open_wire(url: str, options: Options) -> Wire:
    """The server at an http://, https://, grpc:// or grpcs:// URL. Nothing is sent yet."""
    return Wire(open_transport(url, options), options)


def open_transport(url: str, options: Options) -> Transport:
    """The way to a server. Only JSON over HTTP works without the server extra."""
    endpoint = Endpoint.parse(url, options)
    over_http = endpoint.scheme in ("http", "https")
    if over_http and options.encoding == "json":
        from .transports.rest import Rest

        return Rest(endpoint)
    try:
        from .transports.rest_protobuf import RestProtobuf
        from .transports.rpc import Rpc
    except ImportError as error:
        message = _("gRPC and protobuf need the server extra; install it, or use JSON over http://")
        raise SuiteError(message) from error
    return RestProtobuf(endpoint) if over_http else Rpc(endpoint)
