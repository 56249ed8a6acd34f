"""The options of a target, and their place on the command line."""

import argparse
from dataclasses import dataclass, fields

from ..i18n import _

FORMS = "reference, appengine, http://HOST:PORT, grpc://HOST:PORT, exec:COMMAND, python:MODULE:NAME"


@dataclass(frozen=True)
class Options:
    """What the command line says about a target."""

    store: str | None = None
    project: str = "conformance"
    disposable: bool = False
    token_env: str | None = None
    timeout: float = 30.0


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
