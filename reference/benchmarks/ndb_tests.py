"""Cloud NDB's own system tests, on our server and on the Datastore emulator."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import servers
from entitygroups.server.process import Server
from timing import Figure, middle_rounds

ONLY_SLEEPS = "test_do_not_disclose_cache_contents"  # for a random time, and calls no server
DEFAULT_DATABASE_AND_NO_CACHE = dict.fromkeys(
    ["SYSTEM_TESTS_DATABASE", "REDIS_CACHE_URL", "MEMCACHED_HOSTS"], ""
)


class Run(NamedTuple):
    seconds: float
    seconds_by_test: dict[str, float]
    failed: set[str]


def measure(folder: Path) -> Iterator[Figure]:
    """A test that fails on either server counts for neither, since NDB sleeps before a retry."""
    starters = {"ours": servers.ours()} | servers.emulators("datastore")
    runs = {name: run_tests(start, folder) for name, start in starters.items()}
    for name, run in runs.items():
        print(
            f"{name}: {len(run.failed)} of {len(run.seconds_by_test)} failed", *sorted(run.failed)
        )
    failed = {test for run in runs.values() for test in run.failed}
    times = {
        name: [run.seconds - sum(run.seconds_by_test[test] for test in failed)]
        for name, run in runs.items()
    }
    yield from servers.figures_of(middle_rounds(times), "gRPC", "Cloud NDB's tests, start included")


def run_tests(start: servers.Starter, folder: Path) -> Run:
    began = time.perf_counter()
    with start() as server, tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        command = [sys.executable, "-m", "pytest", f"--junitxml={report}", "--tb=no"]
        command += ["-p", "no:entitygroups", "-p", "no:cacheprovider", "-k", f"not {ONLY_SLEEPS}"]
        environment = os.environ | DEFAULT_DATABASE_AND_NO_CACHE
        environment |= Server(server.host_port, server.pid).environment
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        seconds = time.perf_counter() - began
        if done.returncode not in (0, 1):  # pytest's 1 says that the tests ran, and some failed
            raise RuntimeError(f"the tests in {folder} did not run:\n{done.stdout}{done.stderr}")
        tests = {test.attrib["name"]: test for test in ElementTree.parse(report).iter("testcase")}
    return Run(
        seconds,
        {name: float(test.attrib["time"]) for name, test in tests.items()},
        {name for name, test in tests.items() if {one.tag for one in test} & {"failure", "error"}},
    )
