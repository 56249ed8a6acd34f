"""The ``entitygroups`` command."""

import argparse
from collections.abc import Sequence

from entitygroups.keytool import command as key
from entitygroups.server.commands import env_init, gcloud, serve

COMMANDS = {
    "serve": (serve, "serve the Datastore v1 API over gRPC and HTTP"),
    "env-init": (env_init, "print the environment variables of a server that has a --data-dir"),
    "install-gcloud": (gcloud, "write a stand-in for gcloud, for test harnesses that run it"),
    "key": (key, "decode and encode keys"),
}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="entitygroups", description="A local Datastore server, and a tool for keys."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        module.add_arguments(commands.add_parser(name, help=summary, description=summary))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    status: int = COMMANDS[args.command][0].main(args)
    return status
