"""Targets: the implementations under test, all behind the adapter protocol."""

import argparse
from dataclasses import dataclass, fields
from typing import Any, Protocol

from ..errors import SuiteError
from ..i18n import _

Message = dict[str, Any]
PROTOCOL = 1


class Target(Protocol):
    """A store that speaks the adapter protocol."""

    def send(self, request: Message) -> Message:
        """Answer within the time-out, or raise TargetError."""

    def close(self) -> None:
        """Let go of connections and processes."""


@dataclass(frozen=True)
class Options:
    """What the command line says about a target."""

    store: str | None = None
    project: str = "conformance"
    disposable: bool = False
    token_env: str | None = None
    timeout: float = 30.0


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


FORMS = "reference, appengine, http://HOST:PORT, grpc://HOST:PORT, exec:COMMAND, python:MODULE:NAME"


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    """Add TARGET and its options to a command."""
    parser.add_argument("target", nargs="?", default="reference", metavar="TARGET", help=FORMS)
    add = parser.add_argument_group(_("target")).add_argument
    add("--store", help=_("the reference's store: a SQLite file or a mongodb:// URL"))
    add("--project", default=Options.project, help=_("the project to use on a server"))
    add(
        "--disposable",
        action="store_true",
        help=_("the server is empty and may be written to outside the suite's namespaces"),
    )
    add("--token-env", metavar="VARIABLE", help=_("the variable that holds a bearer token"))
    add(
        "--timeout",
        type=seconds,
        default=Options.timeout,
        metavar="SECONDS",
        help=_("how long to wait for one reply (default: 30)"),
    )
    add(
        "--lag",
        type=seconds,
        metavar="SECONDS",
        help=_("how long a query without an ancestor may lag (default: up to 2)"),
    )


def target_options(args: argparse.Namespace) -> Options:
    """The options that `add_target_arguments` parsed."""
    return Options(**{field.name: getattr(args, field.name) for field in fields(Options)})


def seconds(text: str) -> float:
    """Parse a duration on the command line."""
    try:
        if 0 < float(text) <= 86_400:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("expected a positive number of seconds, at most a day"))
