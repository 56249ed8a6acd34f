"""The commands of the conformance suite, on the reference and on our server. They have no peer."""

import subprocess
import sys
import time
from collections.abc import Iterator

import servers
from timing import Figure
from wire import TRANSPORTS

EXPLORING_SECONDS = 5


def measure() -> Iterator[Figure]:
    yield from measure_on("reference", "reference")
    for transport in TRANSPORTS:
        with servers.ours()() as server:
            yield from measure_on(transport, f"{transport.lower()}://{server.host_port}")


def measure_on(subject: str, target: str) -> Iterator[Figure]:
    seconds, _ = timed("run", target)
    yield Figure(subject, "``run``", "", 0, "", seconds)
    seconds, output = timed("explore", target, "--seed=1", f"--time={EXPLORING_SECONDS}")
    programs = int(output.partition("Programs:")[2].split()[0].replace(",", ""))
    yield Figure(subject, "``explore``, 1,000 programs", "", 0, "", 1000 * seconds / programs)


def timed(*arguments: str) -> tuple[float, str]:
    command = [sys.executable, "-m", "entitygroups_conformance", *arguments, "--lang=en"]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout
