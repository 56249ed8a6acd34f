"""``db`` on the memory store, beside the stub of Google's SDK."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import psutil

import workloads
from entitygroups import db
from timing import ROUNDS, Figure, in_turns

WORK = [
    "put",
    "put, new ID",
    "get",
    "transaction",
    "ancestor query",
    "key-range query",
    "first query",  # builds the index that the equality query then reads
    "equality query",
    "descending sort",
    "deep page",
    "sorted ancestor query",
    "put, two indexes",
]
# The stub's every write visits every group, so 100,000 tiny groups do not load in ten minutes.
LARGEST = {"tiny groups": 10_000}
PEER, MEMORY = "SDK stub", "memory for each entity"
figure = partial(Figure, "db, memory")


def measure(sizes: Sequence[int]) -> Iterator[Figure]:
    set_up = in_turns({name: partial(time_set_up, code) for name, code in workloads.SET_UP.items()})
    yield figure("import and set-up", "", 0, PEER, *set_up["stub"])
    for shape in workloads.SHAPES:
        for size in sizes:
            if size <= LARGEST.get(shape, size):
                yield from measure_shape(shape, size)


def time_set_up(code: str) -> float:
    script = f"import time\nstart = time.perf_counter()\n{code}\nprint(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def measure_shape(shape: str, size: int) -> Iterator[Figure]:
    for work, ours, theirs in contest(shape, size, "stub", size):
        if work != MEMORY or size >= 10_000:  # below that, the allocator's steps hide it
            yield figure(work, shape, size, PEER, ours, theirs)


def measure_scaling(sizes: Sequence[int]) -> Iterator[Figure]:
    """Ourselves at the largest size, beside ourselves at the smallest."""
    for shape in workloads.SHAPES:
        for work, large, small in contest(shape, max(sizes), "ours", min(sizes)):
            if work != MEMORY:
                yield Figure("db, growth", work, shape, max(sizes), "itself, small", large, small)


def contest(shape: str, size: int, peer: str, peer_size: int) -> Iterator[tuple[str, float, float]]:
    spawn = get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as theirs:
        our_load = ours.submit(workloads.start, "ours", shape, size)
        their_load = theirs.submit(workloads.start, peer, shape, peer_size)
        yield MEMORY, our_load.result(), their_load.result()
        pools = {"ours": ours, "peer": theirs}
        for pool in pools.values():
            pool.submit(share_one_core).result()
        for work in WORK:
            rounds = {name: partial(time_round, pool, work) for name, pool in pools.items()}
            if work == "descending sort":  # "first query" has shown what building an index costs
                rounds["ours"]()
            yield work, *in_turns(rounds, 1 if work == "first query" else ROUNDS, slow=0.1)["peer"]


def share_one_core() -> None:
    """The cores of a shared machine may run at different speeds."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def time_round(pool: ProcessPoolExecutor, work: str) -> float:
    return pool.submit(workloads.time_round, work).result()


def measure_growth(transactions: int = 1_000_000) -> Iterator[Figure]:
    """Memory after many transactions on the same keys, beside memory after the first hundredth."""
    with db.connect(edition="datastore"):
        work = workloads.Workload(db, workloads.SHAPES["small"], 1000)
        work.load()
        work.model.all().order("n").get()
        call = work.operation("transaction", [work.key(number) for number in range(1000)])
        memory = []
        for count in (transactions // 100, transactions):
            for number in range(count):
                call(number % 1000)
            memory.append(psutil.Process().memory_info().rss)
    yield Figure(
        "db, memory", "memory growth", "small", 1000, "itself, early", memory[1], memory[0]
    )
