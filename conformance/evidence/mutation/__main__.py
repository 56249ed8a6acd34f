"""Try every mutant, or those whose names hold an argument, and account for each survivor."""

import gc
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from .labels import NEEDS_CASE, UNDECIDED, label_of
from .mutants import mutants_of
from .trying import Bench

REQUIRED = 0.95


def verdict_on(number):
    return "killed" if bench.kills(mutants[number]) else label_of(mutants[number])


with TemporaryDirectory() as folder:
    bench = Bench(Path(folder))
    mutants = [
        mutant
        for path in sorted(bench.core.glob("*.py"))
        for mutant in mutants_of(path)
        if any(pattern in mutant.name for pattern in sys.argv[1:] or [""])
    ]
    counts = Counter()
    gc.freeze()
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        verdicts = pool.map(verdict_on, range(len(mutants)), chunksize=10)
        for mutant, verdict in zip(mutants, verdicts, strict=True):
            counts[verdict] += 1
            print(f"{verdict}\t{mutant.name}", flush=True)

print(f"{counts.total()} mutants:", ", ".join(f"{n} {v}" for v, n in counts.most_common()))
score = counts["killed"] / (counts["killed"] + counts[NEEDS_CASE] + counts[UNDECIDED] or 1)
print(f"{score:.1%} of those that change an answer were killed")
sys.exit(score < REQUIRED or counts[NEEDS_CASE] > 0)
