"""What the server prints when it is ready, for people and for the harnesses that wait for it."""

import os
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from socket import socket

from entitygroups.server.commands.env_init import client_variables, export_lines
from entitygroups.server.commands.options import Address

READY = "Dev App Server is now running."  # what harnesses for Google's emulator wait for
GCLOUD_PREFIX = "[datastore] "
MAX_NAMED = 20


def address_for_clients(bound: socket) -> Address:
    host, port = bound.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return Address(host, port)


def describe_contents(databases: Sequence[tuple[str, str]], project: str | None) -> list[str]:
    """A client that names another project or database finds nothing, and would not learn why."""
    if not databases:
        return []
    names = [f"{app!r} (database {name!r})" if name else repr(app) for app, name in databases]
    if len(names) > MAX_NAMED:
        names[MAX_NAMED:] = [f"and {len(names) - MAX_NAMED} more"]
    lines = [f"Projects with data: {', '.join(names)}."]
    if project and project not in {app for app, _ in databases}:
        lines.append(f"Project {project!r} has no data yet, and does not see that of the others.")
    return lines


def announce(summary: str, address: Address, project: str | None, notes: Sequence[str]) -> None:
    """Print on standard output, and also on standard error, where gcloud prints it."""
    lines = [
        f"{summary} For clients:",
        *export_lines(client_variables(address, project)),
        *notes,
        f"API endpoint: http://{address}",
        READY,
        "Stop it with Ctrl-C.",  # Java's LocalDatastoreHelper reads on after the line above
    ]
    print("\n".join(lines), flush=True)
    if not os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno()):
        print("\n".join(GCLOUD_PREFIX + line for line in lines), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
