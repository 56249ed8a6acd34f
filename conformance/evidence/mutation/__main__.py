"""Label every mutant and rewrite the site's figures, or label those that an argument names."""

import gc
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from .bench import LABELS, NEEDS_CASE, Bench
from .mutants import mutants_of

FIGURES = Path(__file__).with_name("figures.json")


def label_of(number):
    return bench.label(mutants[number])


with TemporaryDirectory() as folder:
    bench = Bench(Path(folder))
    mutants = [
        mutant
        for path in bench.sources
        for mutant in mutants_of(path)
        if any(pattern in mutant.name for pattern in sys.argv[1:] or [""])
    ]
    counts = Counter(dict.fromkeys(LABELS, 0))
    gc.freeze()
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        labels = pool.map(label_of, range(len(mutants)), chunksize=10)
        for mutant, label in zip(mutants, labels, strict=True):
            counts[label] += 1
            print(f"{label}\t{mutant.name}", flush=True)

print(f"{counts.total()} mutants:", ", ".join(f"{n} {label}" for label, n in counts.items()))
if not sys.argv[1:]:
    FIGURES.write_text(json.dumps(counts, indent=2) + "\n", encoding="utf-8")
sys.exit(counts[NEEDS_CASE] > 0)
