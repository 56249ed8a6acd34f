"""Targets: the implementations under test, all behind the adapter protocol."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SuiteError
from ..i18n import _
from .options import FORMS, Options
from .protocol import Target

SERVER_SCHEMES = ("http", "https", "grpc", "grpcs")


def open_target(spec: str, options: Options | None = None) -> Target:
    """Open a target as the command line names it. Each kind is imported only when it is used."""
    options = options or Options()
    scheme, _colon, rest = spec.partition(":")
    _check_options(options, "server" if scheme in SERVER_SCHEMES else spec)
    if spec == "reference":
        from .reference import Reference

        return Reference(options.store, options.concurrency_mode)
    if spec == "appengine":
        from .appengine import open_appengine

        return open_appengine()
    if scheme == "exec":
        from .process import Process

        return Process(rest, options.timeout)
    if scheme == "python":
        from .python import InProcess

        return InProcess(rest, options.timeout)
    if scheme in SERVER_SCHEMES:
        from .wire import open_wire

        return open_wire(spec, options)
    raise SuiteError(_("unknown target {target}; use {forms}").format(target=spec, forms=FORMS))


@contextmanager
def closed_afterwards(target: Target) -> Iterator[Target]:
    """Close a target at the end. What it could not clean up is added to an earlier error."""
    try:
        yield target
    except BaseException as error:
        try:
            target.close()
        except SuiteError as leftovers:
            error.add_note(str(leftovers))
        raise
    target.close()


def _check_options(options: Options, kind: str) -> None:
    """Refuse an option that this kind of target would ignore."""
    for_reference = _("{option} goes only with the reference target")
    for_server = _("{option} goes only with a server's URL")
    for name, wanted, message in (
        ("store", "reference", for_reference),
        ("concurrency_mode", "reference", for_reference),
        ("database", "server", for_server),
        ("encoding", "server", for_server),
    ):
        if kind != wanted and getattr(options, name) != getattr(Options, name):
            raise SuiteError(message.format(option="--" + name.replace("_", "-")))
