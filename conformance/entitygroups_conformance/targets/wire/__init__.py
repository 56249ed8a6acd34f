"""Datastore v1 servers as targets, over REST JSON or gRPC.

`target` speaks the adapter protocol, `session` turns one case's requests into calls, and
`messages` translates their keys, values and queries. `rest` and `rpc` only carry those calls.
"""

from ...errors import SuiteError
from ...i18n import _
from ..options import Options
from .target import Wire
from .transport import Endpoint

__all__ = ["Wire", "open_wire"]


def open_wire(url: str, options: Options) -> Wire:
    """The server at an http://, https://, grpc:// or grpcs:// URL. Nothing is sent yet."""
    endpoint = Endpoint.parse(url, options)
    if endpoint.scheme in ("http", "https"):
        from .rest import Rest

        return Wire(Rest(endpoint), options)
    try:
        from .rpc import Rpc
    except ImportError as error:
        message = _("a gRPC target needs the server extra; install it, or use http://")
        raise SuiteError(message) from error
    return Wire(Rpc(endpoint), options)
