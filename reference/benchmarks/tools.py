"""The commands of the conformance suite. They have no peer."""

import subprocess
import sys
import time
from collections.abc import Iterator

import servers
from timing import Figure

EXPLORING_SECONDS = 5


def timed(*arguments: str) -> tuple[float, str]:
    command = [sys.executable, "-m", "entitygroups_conformance", *arguments]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return time.perf_counter() - began, done.stdout


def measure() -> Iterator[Figure]:
    yield Figure("command", "run", "", 0, "", timed("run")[0])
    seconds, output = timed("explore", "--lang=en", "--seed=1", f"--time={EXPLORING_SECONDS}")
    programs = int(output.partition("Programs:")[2].split()[0])
    yield Figure("command", "explore, 1,000 programs", "", 0, "", 1000 * seconds / programs)


def measure_runs_on_our_server() -> Iterator[Figure]:
    for scheme in ("grpc", "http"):
        with servers.OURS() as server:
            seconds, _ = timed("run", f"{scheme}://{server.host_port}")
        yield Figure("command", f"run {scheme}://", "", 0, "", seconds)
