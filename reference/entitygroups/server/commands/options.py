"""The options of ``serve``: our own, and those of ``gcloud emulators datastore start``."""

import argparse
import re
from pathlib import Path
from typing import NamedTuple, NoReturn

from entitygroups.core.editions import EDITIONS

HOST_AND_PORT = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]*))(?::([0-9]{0,5}))?", re.IGNORECASE)
ORIGIN = re.compile(r"(https?)://(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(?::([0-9]{1,5}))?/?")
DEFAULT_PORTS = {"http": "80", "https": "443"}
NOT_HONOURED = {
    "--rules": "security rules do not apply to Datastore",
    "--import-data": "the server cannot read an export; use --data-dir to keep data",
    "--export-on-exit": "the server cannot write an export; use --data-dir to keep data",
    "--licenses": "the server is not Google's emulator, and has none of its licences",
}


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def add_arguments(parser: argparse.ArgumentParser, default_port: int = 8081) -> None:
    add_network_arguments(parser, default_port)
    add_rule_arguments(parser)
    add_data_arguments(parser)
    parser.add_argument("--project", help="a project to export; the server answers for any")
    parser.add_argument(
        "--until-stdin-closes", action="store_true", help="stop when standard input ends"
    )
    add_output_arguments(parser)
    for flag in NOT_HONOURED:
        parser.add_argument(flag, nargs="?", action=Refuse, help=argparse.SUPPRESS)


def add_network_arguments(parser: argparse.ArgumentParser, default_port: int) -> None:
    parser.add_argument(
        "--host-port",
        type=lambda text: parse_address(text, default_port),
        default=f"127.0.0.1:{default_port}",
        metavar="HOST:PORT",
        help="where to listen; port 0 takes a free one (default: %(default)s)",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name by which HTTP clients reach this machine; may be repeated",
    )
    parser.add_argument(
        "--allow-origin",
        type=parse_origin,
        action="append",
        default=[],
        metavar="ORIGIN",
        help="a web page that may read and change the data, such as http://localhost:8080; "
        "may be repeated",
    )


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--edition", choices=EDITIONS, help="the rules to apply (default: datastore)"
    )
    parser.add_argument(
        "--use-firestore-in-datastore-mode",
        dest="database_mode",
        action="store_const",
        const="datastore-mode",
        help="the same as --edition firestore",
    )
    parser.add_argument(
        "--database-mode",
        choices=["datastore-mode"],
        help="the same as --edition firestore",
    )
    parser.add_argument(
        "--no-use-firestore-in-datastore-mode",
        dest="database_mode",
        action="store_const",
        help=argparse.SUPPRESS,
    )
    parser.add_argument(
        "--consistency",
        type=float,
        default=1.0,
        metavar="P",
        help="the chance, from 0 to 1, that a query without an ancestor sees a group's latest "
        "commit (default: 1)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="the seed of that chance (default: %(default)s)"
    )
    parser.add_argument(
        "--concurrency-mode",
        type=str.lower,
        choices=["optimistic", "pessimistic"],
        default="optimistic",
        help="whether transactions are checked at commit, or take locks (default: %(default)s)",
    )
    parser.add_argument(
        "--auto-id-policy",
        type=str.lower,
        choices=["scattered", "sequential"],
        default="scattered",
        help="whether new IDs are large and unordered, or 1, 2, 3 (default: %(default)s)",
    )
    parser.add_argument(
        "--index-file",
        metavar="FILE",
        help="an index.yaml, to which the composite indexes that queries need are added",
    )
    parser.add_argument(
        "--require-indexes",
        action="store_true",
        help="refuse a query whose index is not in --index-file, and leave the file as it is",
    )


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--store", help="a SQLite file or a mongodb:// URL (default: memory)")
    add_data_dir_argument(parser, "keep the data in this folder, where /reset may erase it")
    parser.add_argument(
        "--store-on-disk",
        action="store_true",
        default=None,
        help="keep the data in --data-dir, or in a default folder if there is none",
    )
    parser.add_argument(
        "--no-store-on-disk",
        dest="store_on_disk",
        action="store_false",
        default=None,
        help="keep the data in memory, even with --data-dir",
    )


def add_data_dir_argument(parser: argparse.ArgumentParser, description: str) -> None:
    parser.add_argument("--data-dir", type=parse_folder, metavar="DIR", help=description)


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    """These concern only what gcloud itself prints or asks, so they change nothing."""
    parser.add_argument("--verbosity", help=argparse.SUPPRESS)
    switches = ["-q", "--quiet", "--log-http", "--no-log-http"]
    switches += ["--user-output-enabled", "--no-user-output-enabled"]
    switches += ["--user-output-enabled=true", "--user-output-enabled=false"]
    parser.add_argument(*switches, action="store_true", help=argparse.SUPPRESS)


class Refuse(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        [flag] = self.option_strings
        parser.error(f"{flag} cannot be honoured: {NOT_HONOURED[flag]}")


def parse_address(text: str, default_port: int) -> Address:
    """As for gcloud, the host or the port may be left out."""
    match = HOST_AND_PORT.fullmatch(text)
    if match is None or text.isdecimal() or int(match[3] or 0) >= 1 << 16:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not HOST:PORT, such as 127.0.0.1:8081 or [::1]:8081"
        )
    return Address(match[1] or match[2] or "127.0.0.1", int(match[3] or default_port))


def parse_origin(text: str) -> str:
    """Write an origin as a browser does: in lower case, with no default port and no slash."""
    match = ORIGIN.fullmatch(text.lower())
    if match is None:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not one origin, such as http://localhost:8080"
        )
    scheme, host, port = match.groups()
    if port in (None, DEFAULT_PORTS[scheme]):
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{port}"


def parse_folder(text: str) -> Path:
    """A shell leaves the ~ of ``--data-dir=~/data`` as it is."""
    if not text:
        raise argparse.ArgumentTypeError("the name of the folder is empty")
    return Path(text).expanduser()
