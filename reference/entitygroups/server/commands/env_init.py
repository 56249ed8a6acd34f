"""The ``env-init`` command, and the environment variables that lead a client to the server."""

import argparse
import shlex
import sys
from collections.abc import Mapping

from entitygroups.core.errors import Error
from entitygroups.server.commands import data_dir, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_dir_argument(parser, "the --data-dir with which the server was started")
    options.add_output_arguments(parser)


def main(args: argparse.Namespace, unset: bool = False) -> int:
    try:
        variables = data_dir.read_variables(args.data_dir or data_dir.default_folder())
    except Error as error:
        print(f"entitygroups env-init: {error}", file=sys.stderr)
        return 2
    print(*(unset_lines(variables) if unset else export_lines(variables)), sep="\n")
    return 0


def client_variables(address: options.Address, project: str | None) -> dict[str, str]:
    """What Google's clients read."""
    variables = {"DATASTORE_EMULATOR_HOST": str(address)}
    if project:
        variables |= {"DATASTORE_PROJECT_ID": project, "DATASTORE_DATASET": project}
    return variables


def gcloud_variables(address: options.Address, project: str | None) -> dict[str, str]:
    """All that gcloud's ``env-init`` prints, which includes two for older clients."""
    return client_variables(address, project) | {
        "DATASTORE_HOST": f"http://{address}",
        "DATASTORE_EMULATOR_HOST_PATH": f"{address}/datastore",
    }


def export_lines(variables: Mapping[str, str]) -> list[str]:
    return [f"export {name}={shlex.quote(value)}" for name, value in variables.items()]


def unset_lines(variables: Mapping[str, str]) -> list[str]:
    return [f"unset {name}" for name in variables]
