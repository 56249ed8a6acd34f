"""``explore`` and the site build. They have no peer, so the suite's own time is their yardstick."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from timing import Figure

ROOT = Path(__file__).parents[2]
SUITE = "entitygroups_conformance"
SECONDS = 30  # of exploring


def timed(*arguments: str) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, text=True, check=True
    )
    return time.perf_counter() - began, done.stdout


def measure() -> Iterator[Figure]:
    suite = min(timed(SUITE, "run")[0] for _ in range(3))
    exploring, output = timed(SUITE, "explore", "--lang=en", "--seed=1", f"--time={SECONDS}")
    programs = int(output.partition("Programs:")[2].split()[0])
    with tempfile.TemporaryDirectory() as folder:
        site, _ = timed("docs.sitekit", "build", "--preview", "--output", folder)
    for work, seconds in (
        ("run, four editions", suite),
        ("explore, 1,000 programs", 1000 * exploring / programs),
        ("site, four languages", site),
    ):
        yield Figure("tools", work, "", 0, "run, four editions", seconds, suite)
