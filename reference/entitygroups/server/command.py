"""The ``serve`` command. Nothing heavy is imported until it runs."""

import argparse
import errno
import gc
import importlib.util
import os
import shlex
import signal
import socket
import sys
import threading
from contextlib import closing, nullcontext, suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING

from entitygroups.core.editions import EDITIONS
from entitygroups.core.errors import Error

if TYPE_CHECKING:
    from entitygroups.server.transport.listener import Listener

READY = "Dev App Server is now running."  # what harnesses for Google's emulator wait for
CLIENT_PACKAGE = "google.cloud.datastore_v1"
BACKLOG = 1024
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system has some of these
SWITCH_SECONDS = 0.0005  # how long a slow query keeps the interpreter from the other calls


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host-port",
        type=host_and_port,
        default="127.0.0.1:8081",
        metavar="HOST:PORT",
        help="where to listen; port 0 takes a free one (default: %(default)s)",
    )
    rules = parser.add_mutually_exclusive_group()
    rules.add_argument(
        "--edition",
        choices=EDITIONS,
        default="datastore",
        help="the rules to apply (default: %(default)s)",
    )
    rules.add_argument(
        "--use-firestore-in-datastore-mode",
        dest="edition",
        action="store_const",
        const="firestore",
        help="the same as --edition firestore",
    )
    data = parser.add_mutually_exclusive_group()
    data.add_argument("--store", help="a SQLite file or a mongodb:// URL (default: memory)")
    data.add_argument(
        "--no-store-on-disk", action="store_true", help="keep the data in memory, as by default"
    )
    parser.add_argument("--project", help="a project to export; the server answers for any")
    parser.add_argument(
        "--consistency",
        type=float,
        default=1.0,
        help="accepted as on Google's emulator, but every query sees every commit",
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name by which HTTP clients reach this machine; may be repeated",
    )
    parser.add_argument(
        "--until-stdin-closes", action="store_true", help="stop when standard input ends"
    )


def host_and_port(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not (colon and port.isdecimal() and int(port) < 1 << 16):
        raise argparse.ArgumentTypeError(f"{text!r} is not HOST:PORT, such as 127.0.0.1:8081")
    return host.strip("[]") or "127.0.0.1", int(port)


def main(args: argparse.Namespace) -> int:
    try:
        with bind(*args.host_port) as bound, suppress(KeyboardInterrupt):
            serve(bound, args)
    except Error as error:
        print(f"entitygroups serve: {error}", file=sys.stderr)
        return 2
    return 0


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Error(
                f"port {port} is already in use; stop what listens there, or pass "
                f"--host-port {joined(host, 0)} to take a free one"
            ) from None
        raise Error(f"cannot listen on {joined(host, port)!r}: {error}") from None


def joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def serve(bound: socket.socket, args: argparse.Namespace) -> None:
    import_server()
    from entitygroups.server.api.service import Service
    from entitygroups.server.transport.listener import Listener
    from entitygroups.server.transport.origins import Origins
    from entitygroups.stores.opening import open_datastore

    origins = Origins(bound.getsockname()[0], [args.host_port[0], *args.allow_host])
    datastore = open_datastore(args.store, args.edition)
    with closing(datastore.store) if datastore.store.durable else nullcontext():
        listener = Listener(bound, Service(datastore), origins)
        del datastore  # so that /reset frees it
        stop_on_signals(listener)
        if args.until_stdin_closes:
            threading.Thread(target=await_end_of_input, args=[listener], daemon=True).start()
        sys.setswitchinterval(SWITCH_SECONDS)
        listener.run(on_ready=lambda: announce(bound, args))


def stop_on_signals(listener: "Listener") -> None:
    """A signal that is ignored, as SIGHUP is under nohup, stays ignored."""
    for number in signal.Signals:
        if number.name in STOP_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: listener.stop())


def import_server() -> None:
    """Import the server, and of Google's client library only the messages.

    The ``__init__`` of their package imports the client as well, which would double the time to
    start. So during the import the package is a module that has not been executed.
    """
    gc.disable()  # nothing that an import makes is garbage
    unexecuted = None
    try:
        if CLIENT_PACKAGE not in sys.modules and (spec := importlib.util.find_spec(CLIENT_PACKAGE)):
            unexecuted = sys.modules[CLIENT_PACKAGE] = importlib.util.module_from_spec(spec)
        importlib.import_module("entitygroups.server.transport.listener")
    except ModuleNotFoundError as error:
        raise Error(
            f"the server needs {error.name}; install entitygroups with the extra 'server'"
        ) from None
    finally:
        if unexecuted:
            del sys.modules[CLIENT_PACKAGE]
        gc.freeze()
        gc.enable()


def await_end_of_input(listener: "Listener") -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    listener.stop()


def announce(bound: socket.socket, args: argparse.Namespace) -> None:
    host, port = bound.getsockname()[:2]
    address = ip_address(host)
    if not address.is_loopback:
        print("Whoever can reach this port can read, change and erase the data.", file=sys.stderr)
    if args.consistency != 1:
        print("--consistency has no effect: every query sees every commit.", file=sys.stderr)
    if address.is_unspecified:
        host = "::1" if address.version == 6 else "127.0.0.1"
    place = "in memory" if args.store is None else "in the store"
    lines = [
        f"Serving edition {args.edition}, with the data {place}. For clients:",
        f"export DATASTORE_EMULATOR_HOST={shlex.quote(joined(host, port))}",
    ]
    if args.project:
        variables = ("DATASTORE_PROJECT_ID", "DATASTORE_DATASET")
        lines += [f"export {name}={shlex.quote(args.project)}" for name in variables]
    print(*lines, READY, sep="\n", flush=True)
