"""Targets: the implementations under test, all behind the adapter protocol."""

from ..errors import SuiteError
from ..i18n import _
from .options import FORMS, Options
from .protocol import Target


def open_target(spec: str, options: Options | None = None) -> Target:
    """Open a target as the command line names it. Each kind is imported only when it is used."""
    options = options or Options()
    scheme, _colon, rest = spec.partition(":")
    if options.store is not None and spec != "reference":
        raise SuiteError(_("--store goes only with the reference target"))
    if spec == "reference":
        from .reference import Reference

        return Reference(options.store)
    if spec == "appengine":
        from .appengine import open_appengine

        return open_appengine()
    if scheme == "exec":
        from .process import Process

        return Process(rest, options.timeout)
    if scheme == "python":
        from .python import InProcess

        return InProcess(rest, options.timeout)
    if scheme in ("http", "https", "grpc", "grpcs"):
        from .wire import open_wire

        return open_wire(spec, options)
    raise SuiteError(_("unknown target {target}; use {forms}").format(target=spec, forms=FORMS))
