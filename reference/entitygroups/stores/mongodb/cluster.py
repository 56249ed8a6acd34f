"""A throwaway MongoDB cluster on loopback: a config server, three shards and a router.

Run ``python -m entitygroups.stores.mongodb.cluster``, with ``mongod`` and ``mongos`` on the PATH.
"""

import argparse
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from pymongo import MongoClient
from pymongo.errors import PyMongoError

from entitygroups.core.errors import StoreError

HOST = "127.0.0.1"
SHARDS = ("shard1", "shard2", "shard3")
START_SECONDS = 180
TRANSACTION_SECONDS = 30  # a client that dies in a commit keeps its groups locked about this long
# A limit, which a node seldom fills. The largest entity's rows take over 20 MB of it until they are
# committed, and with 0.5 GB MongoDB 8.3 stalls on such a commit.
CACHE_GB = "2"
URL_VARIABLE = "ENTITYGROUPS_CLUSTER"


class Cluster:
    """Runs within a ``with`` block, at whose end its data is deleted."""

    def __init__(self, port: int = 0) -> None:
        for program in ("mongod", "mongos"):
            if not shutil.which(program):
                raise StoreError(f"{program} is not on the PATH; install MongoDB 8")
        names = ("router", "config", *SHARDS)
        self.ports = dict(zip(names, free_ports([port, *[0] * (len(names) - 1)]), strict=True))
        self.url = f"mongodb://{self.address('router')}"
        self._processes: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="entitygroups-cluster-"))
        try:
            self._assemble()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for name in list(self._processes):
            self.kill(name)
        shutil.rmtree(self._folder)

    def address(self, name: str) -> str:
        return f"{HOST}:{self.ports[name]}"

    def client(self, name: str) -> MongoClient[dict[str, Any]]:
        """A connection to one node alone."""
        return MongoClient(self.address(name), directConnection=True, serverSelectionTimeoutMS=2000)

    def kill(self, name: str) -> None:
        """End a node as a crash would."""
        process = self._processes.pop(name)
        process.kill()
        process.wait()

    def revive(self, name: str) -> None:
        self._launch(name)
        self._await(name, "isWritablePrimary")

    def add_router(self, name: str) -> str:
        """Start a further router, and return its URL."""
        (self.ports[name],) = free_ports([0])
        self.revive(name)
        return f"mongodb://{self.address(name)}"

    def _assemble(self) -> None:
        servers = ("config", *SHARDS)
        for name in servers:
            self._launch(name)
        for name in servers:
            self._await(name, "ok")
            members = [{"_id": 0, "host": self.address(name)}]
            self._command(name, "replSetInitiate", {"_id": name, "members": members})
        for name in servers:
            self._await(name, "isWritablePrimary")
        self.revive("router")
        for name in SHARDS:
            self._command("router", "addShard", f"{name}/{self.address(name)}")

    def _launch(self, name: str) -> None:
        if name == "config" or name in SHARDS:
            (self._folder / name).mkdir(exist_ok=True)
            command = [
                *("mongod", "--shardsvr" if name in SHARDS else "--configsvr"),
                *("--replSet", name, "--dbpath", str(self._folder / name)),
                *("--wiredTigerCacheSizeGB", CACHE_GB, "--oplogSize", "128"),
                *("--journalCommitInterval", "3"),  # ms; a snapshot of an idle shard waits for it
                *("--setParameter", f"transactionLifetimeLimitSeconds={TRANSACTION_SECONDS}"),
            ]
        else:
            command = ["mongos", "--configdb", f"config/{self.address('config')}"]
        command += ["--bind_ip", HOST, "--port", str(self.ports[name]), "--nounixsocket"]
        command += ["--setParameter", "diagnosticDataCollectionEnabled=false"]
        with (self._folder / f"{name}.log").open("ab") as log:
            self._processes[name] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def _command(self, name: str, command: str, value: object) -> None:
        try:
            with self.client(name) as client:
                client.admin.command(command, value)
        except PyMongoError as error:
            raise StoreError(f"{command} failed on {name}: {error}") from None

    def _await(self, name: str, field: str) -> None:
        deadline = time.monotonic() + START_SECONDS
        with self.client(name) as client:
            while self._processes[name].poll() is None and time.monotonic() < deadline:
                with suppress(PyMongoError):
                    if client.admin.command("hello").get(field):
                        return
                time.sleep(0.1)
        log = (self._folder / f"{name}.log").read_text(errors="replace").splitlines()
        trouble = [line for line in log if '"s":"E"' in line or '"s":"F"' in line] or log
        raise StoreError("\n".join([f"{name} did not start. From its log:", *trouble[-5:]]))


def free_ports(wanted: Sequence[int]) -> list[int]:
    """Check that each port is free, and choose one for each 0."""
    with ExitStack() as stack:
        try:
            sockets = [stack.enter_context(socket.create_server((HOST, port))) for port in wanted]
        except (OSError, OverflowError) as error:
            raise StoreError(f"cannot listen on port {wanted[0]}: {error}") from None
        return [listener.getsockname()[1] for listener in sockets]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog=f"python -m {__package__}.cluster",
        description="Run a three-shard MongoDB cluster on loopback, then delete it and its data.",
    )
    parser.add_argument("--port", type=int, default=0, help="the router's (default: a free one)")
    parser.add_argument(
        "command",
        nargs="*",
        help=f"after --, what to run with the URL in ${URL_VARIABLE} (default: wait for Ctrl-C)",
    )
    options = parser.parse_args(arguments)
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    try:
        with Cluster(options.port) as cluster:
            if options.command:
                environment = os.environ | {URL_VARIABLE: cluster.url}
                return subprocess.call(options.command, env=environment)
            print(cluster.url, flush=True)
            print("Ctrl-C stops the cluster and deletes its data.", file=sys.stderr)
            while True:
                time.sleep(3600)
    except KeyboardInterrupt:
        return 130 if options.command else 0
    except (StoreError, OSError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    sys.exit(main())
