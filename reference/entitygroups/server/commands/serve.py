"""The ``serve`` command. Nothing heavy is imported until it runs."""

import argparse
import errno
import gc
import importlib.util
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entitygroups.core.errors import Error
from entitygroups.server.commands import data_dir
from entitygroups.server.commands.announcement import (
    address_for_clients,
    announce,
    describe_contents,
    warn,
)
from entitygroups.server.commands.env_init import gcloud_variables
from entitygroups.server.commands.options import Address
from entitygroups.server.commands.options import add_arguments as add_arguments

if TYPE_CHECKING:
    from entitygroups.server.transport.listener import Listener

CLIENT_PACKAGE = "google.cloud.datastore_v1"
BACKLOG = 1024
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # each system has some of these
SWITCH_SECONDS = 0.0005  # how long a slow query keeps the interpreter from the other calls


def main(args: argparse.Namespace) -> int:
    try:
        with ExitStack() as resources, suppress(KeyboardInterrupt):
            serve(args, resources)
    except Error as error:
        print(f"entitygroups serve: {error}", file=sys.stderr)
        return 2
    return 0


def serve(args: argparse.Namespace, resources: ExitStack) -> None:
    edition, folder = chosen_edition(args), chosen_folder(args)
    bound = resources.enter_context(bind(args.host_port))  # an early client waits, and is served
    import_server()
    from entitygroups.server.api.service import Service
    from entitygroups.server.transport.listener import Listener
    from entitygroups.server.transport.origins import Origins

    store, options = args.store, datastore_options(args)
    if folder and args.store_on_disk is not False:
        store = store_in(folder, args.data_dir is not None, resources)
    service = Service(store, edition, resettable=args.store is None, **options)
    resources.callback(service.close)
    host, address = bound.getsockname()[0], address_for_clients(bound)
    origins = Origins(host, [args.host_port.host, *args.allow_host], args.allow_origin)
    listener = Listener(bound, service, origins)

    if not ip_address(host).is_loopback:
        warn("Whoever can reach this port can read, change and erase the data.")
    if folder:
        data_dir.write_variables(folder, gcloud_variables(address, args.project))
    stop_on_signals(listener)
    if args.until_stdin_closes:
        threading.Thread(target=await_end_of_input, args=[listener], daemon=True).start()
    sys.setswitchinterval(SWITCH_SECONDS)
    summary = f"Serving edition {edition}, with the data {place_of(store)}."
    notes = describe_contents(service.storage.databases(), args.project)
    listener.run(on_ready=lambda: announce(summary, address, args.project, notes))


def datastore_options(args: argparse.Namespace) -> dict[str, Any]:
    indexes = None
    if args.index_file is not None:
        from entitygroups.stores.index_file import IndexFile

        indexes = IndexFile(args.index_file, required=args.require_indexes)
    elif args.require_indexes:
        raise Error("--require-indexes needs an --index-file")
    return {
        "concurrency_mode": args.concurrency_mode,
        "consistency": args.consistency,
        "seed": args.seed,
        "id_policy": args.auto_id_policy,
        "indexes": indexes,
    }


def chosen_edition(args: argparse.Namespace) -> str:
    edition: str = args.edition or ("firestore" if args.database_mode else "datastore")
    if args.database_mode and not edition.startswith("firestore"):
        raise Error(f"edition {edition} is not Firestore in Datastore mode; choose one of the two")
    return edition


def chosen_folder(args: argparse.Namespace) -> Path | None:
    if args.store is not None:
        if args.data_dir or args.store_on_disk is False:
            raise Error("--store cannot be combined with --data-dir or --no-store-on-disk")
        return None
    folder: Path | None = args.data_dir
    return folder or (data_dir.default_folder() if args.store_on_disk else None)


def store_in(folder: Path, named_by_user: bool, resources: ExitStack) -> Path | None:
    """Harnesses that run side by side all get the default folder, and the first one keeps it."""
    if not resources.enter_context(data_dir.claim(folder)):
        if named_by_user:
            raise Error(f"another server uses {str(folder)!r}; stop it, or name another --data-dir")
        warn(f"Another server uses {folder}, so this one keeps its data in memory.")
        return None
    if (folder / data_dir.GOOGLES_DATA).exists():
        warn(f"The data of Google's emulator in {folder} is left as it is, and is not served.")
    return folder / data_dir.DATA


def place_of(store: str | Path | None) -> str:
    """A URL is not printed, since it may hold a password."""
    if isinstance(store, Path):
        return f"in {store}"
    return "in memory" if store is None else "in the store"


def bind(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Error(
                f"port {address.port} is already in use; stop what listens there, or pass "
                f"--host-port {address._replace(port=0)} to take a free one"
            ) from None
        raise Error(f"cannot listen on {str(address)!r}: {error}") from None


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
