"""A whole ``entitygroups-conformance run``, beside the time it spent waiting for its target.

That is while a call is out, and in the pauses before a query that may lag is asked again.
"""

import subprocess
import sys
import time
from collections.abc import Iterator

import servers
from timing import Figure, middle_rounds

ROUNDS = 3
SLOW_SECONDS = 60  # a run this long is not repeated
REPORT_WAITING = """
import sys, time, types
from entitygroups_conformance import cli, patience
from entitygroups_conformance.targets.wire.target import Wire

close, pauses = Wire.close, []
patience.time = types.SimpleNamespace(
    monotonic=time.monotonic, sleep=lambda seconds: (pauses.append(seconds), time.sleep(seconds))
)
Wire.close = lambda wire: (close(wire), print(wire.seconds_waited + sum(pauses), file=sys.stderr))
cli.program()
"""


def measure() -> Iterator[Figure]:
    targets: dict[str, servers.Starter] = {"our server": servers.OURS}
    targets |= servers.emulators()
    for name, start in targets.items():
        for scheme, door in (("grpc", "run, gRPC"), ("http", "run, HTTP")):
            runs = [one_run(start, scheme)]
            while len(runs) < ROUNDS and runs[0][0] < SLOW_SECONDS:
                runs.append(one_run(start, scheme))
            wholes, waits = zip(*runs, strict=True)
            whole, waited = middle_rounds({"ours": wholes, name: waits})[name]
            yield Figure(door, "whole suite", "", 0, name, whole, waited)


def one_run(start: servers.Starter, scheme: str) -> tuple[float, float]:
    with start() as server:
        command = [sys.executable, "-c", REPORT_WAITING, "run", f"{scheme}://{server.host_port}"]
        began = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True)
        return time.perf_counter() - began, float(done.stderr.split()[-1])
