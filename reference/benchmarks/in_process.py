"""``db`` on the memory store, beside the stub of Google's SDK."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context

import psutil

import workloads
from entitygroups import db
from shapes import SHAPES
from timing import ITSELF, ROUNDS, STUB, Figure, in_turns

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
    "two sorts",
]
GROWING_SHAPES = ("small", "one huge group")
WEIGHED_SHAPES, WEIGHED_SIZE = ("small", "wide"), 5000  # with fewer, the allocator's steps show
STUB_SIZES = (1000, 5000)
SPAWN = get_context("spawn")


def measure(sizes: Sequence[int]) -> Iterator[Figure]:
    rounds = {name: partial(time_set_up, code) for name, code in workloads.SET_UP.items()}
    yield Figure("process", "import and set-up", "", 0, STUB, *in_turns(rounds, 3)["stub"])
    for shape in WEIGHED_SHAPES:
        with contenders(shape, WEIGHED_SIZE, "stub", WEIGHED_SIZE) as (_, memory):
            yield Figure("entity", "memory", shape, WEIGHED_SIZE, STUB, *memory)
    for shape in SHAPES:
        for size in sizes:
            for work, ours, theirs in contest(shape, size, "stub", size):
                yield Figure("call", work, shape, size, STUB, ours, theirs)


def time_set_up(code: str) -> float:
    script = f"import time\nstart = time.perf_counter()\n{code}\nprint(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def measure_growth(sizes: Sequence[int]) -> Iterator[Figure]:
    """Ourselves at the largest size, beside ourselves at the smallest."""
    with ProcessPoolExecutor(1, SPAWN) as pool:
        memory = pool.submit(memory_after_transactions)  # it is not timed, so it may run meanwhile
        for shape in GROWING_SHAPES:
            for work, large, small in contest(shape, max(sizes), "ours", min(sizes)):
                yield Figure("call", work, shape, max(sizes), ITSELF, large, small)
        early, late = memory.result()
    yield Figure("process", "memory growth", "small", 1000, "itself, early", late, early)


@contextmanager
def contenders(
    shape: str, size: int, peer: str, peer_size: int
) -> Iterator[tuple[dict[str, ProcessPoolExecutor], tuple[float, float]]]:
    """Two processes with their entities stored, and the bytes that an entity took in each."""
    with ProcessPoolExecutor(1, SPAWN) as ours, ProcessPoolExecutor(1, SPAWN) as theirs:
        our_load = ours.submit(workloads.start, "ours", shape, size)
        their_load = theirs.submit(workloads.start, peer, shape, peer_size)
        yield {"ours": ours, "peer": theirs}, (our_load.result(), their_load.result())


def contest(shape: str, size: int, peer: str, peer_size: int) -> Iterator[tuple[str, float, float]]:
    with contenders(shape, size, peer, peer_size) as (pools, _):
        for pool in pools.values():
            pool.submit(share_one_core).result()
        for work in WORK:
            rounds = {name: partial(time_round, pool, work) for name, pool in pools.items()}
            if "sort" in work:  # "first query" has shown what building an index costs
                rounds["ours"]()
            yield work, *in_turns(rounds, 1 if work == "first query" else ROUNDS, slow=0.01)["peer"]


def share_one_core() -> None:
    """The cores of a shared machine may run at different speeds."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def time_round(pool: ProcessPoolExecutor, work: str) -> float:
    return pool.submit(workloads.time_round, work).result()


def memory_after_transactions(transactions: int = 1_000_000) -> list[int]:
    """Memory after a hundredth of the transactions, on the same keys, and after all of them."""
    with db.connect(edition="datastore"):
        work = workloads.Workload(db, SHAPES["small"], 1000)
        work.load()
        work.model.all().order("n").get()
        call = work.operation("transaction", [work.key(number) for number in range(1000)])
        memory = []
        for count in (transactions // 100, transactions):
            for number in range(count):
                call(number % 1000)
            memory.append(psutil.Process().memory_info().rss)
    return memory
