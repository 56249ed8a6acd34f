"""A whole ``entitygroups-conformance run``, beside the time it spent waiting for its target."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

import google_emulators
import servers
from timing import Figure

REPORT_WAITING = """
import sys
from entitygroups_conformance import cli
from entitygroups_conformance.targets.wire.target import Wire

close = Wire.close
Wire.close = lambda wire: (close(wire), print(wire.seconds_waited, file=sys.stderr))
cli.main(sys.argv[1:])
"""


def measure() -> Iterator[Figure]:
    targets: dict[str, servers.Starter] = {"our server": partial(servers.running, servers.OURS)}
    if google_emulators.launcher("datastore"):
        targets["Datastore emulator"] = partial(google_emulators.running, "datastore")
    for name, start in targets.items():
        for scheme, door in (("grpc", "run, gRPC"), ("http", "run, HTTP")):
            with start() as server:
                command = [sys.executable, "-c", REPORT_WAITING, "run"]
                began = time.perf_counter()
                done = subprocess.run(
                    [*command, f"{scheme}://{server.host_port}"], capture_output=True, check=True
                )
                whole = time.perf_counter() - began
            waited = float(done.stderr.split()[-1])
            yield Figure(door, "whole suite", "", 0, name, whole, waited)
