"""The options of a target, and their place on the command line."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, fields

from ..cases.features import FEATURES
from ..cases.suggestions import no_such_feature
from ..i18n import _

FORMS = (
    "reference, appengine, http://HOST:PORT, https://HOST, grpc://HOST:PORT, grpcs://HOST,"
    " exec:COMMAND, python:MODULE:NAME"
)
ENCODINGS = ("json", "protobuf")
CONCURRENCY_MODES = ("optimistic", "pessimistic")


@dataclass(frozen=True)
class Options:
    """What the command line says about a target."""

    store: str | None = None
    project: str = "conformance"
    disposable: bool = False
    token_env: str | None = None
    timeout: float = 30.0
    lag: float | None = None
    database: str = ""
    encoding: str = "json"
    concurrency_mode: str = "optimistic"
    without: Sequence[str] = ()
    with_features: Sequence[str] = ()


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    """Add TARGET and its options to a command."""
    parser.add_argument("target", nargs="?", default="reference", metavar="TARGET", help=FORMS)
    add = parser.add_argument_group(_("target")).add_argument
    add("--store", help=_("the reference's store: a SQLite file or a mongodb:// URL"))
    add(
        "--concurrency-mode",
        choices=CONCURRENCY_MODES,
        default=Options.concurrency_mode,
        help=_("the reference's concurrency mode (default: optimistic)"),
    )
    add("--project", default=Options.project, help=_("the project to use on a server"))
    add("--database", default="", metavar="ID", help=_("the database to use on a server"))
    add(
        "--encoding",
        choices=ENCODINGS,
        default=Options.encoding,
        help=_("how to encode requests over HTTP (default: json)"),
    )
    for option, name, purpose in (
        ("--without", "without", _("skip the cases that need this feature; may be repeated")),
        ("--with", "with_features", _("test this feature, although the target does not claim it")),
    ):
        add(
            option,
            dest=name,
            action="extend",
            type=features,
            default=[],
            metavar="FEATURE",
            help=purpose,
        )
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


def features(text: str) -> list[str]:
    """Parse a feature on the command line, or several with commas between them."""
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in FEATURES:
            raise argparse.ArgumentTypeError(no_such_feature(name, FEATURES))
    return names


def seconds(text: str) -> float:
    """Parse a duration on the command line."""
    try:
        if 0 < float(text) <= 86_400:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("expected a positive number of seconds, at most a day"))
