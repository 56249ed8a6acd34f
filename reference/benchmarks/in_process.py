"""``db`` on the memory store, beside the stub of Google's SDK."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

import workloads
from entitygroups import db
from shapes import SHAPES
from timing import ITSELF, ROUNDS, STUB, Figure, in_turns

Pools = Mapping[str, ProcessPoolExecutor]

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
    "sorted ancestor query",
    "put, two indexes",
    "two sorts",
]
GROWING_SHAPES = ("small", "one huge group")
WEIGHED_SHAPES, WEIGHED_SIZE = ("small", "wide"), 5000  # with fewer, the allocator's steps show
STUB_SIZES = (1000, 5000)
SPAWN = get_context("spawn")


class Contender(NamedTuple):
    module: str  # a key of workloads.SET_UP
    size: int
    options: Mapping[str, object] = {}


def measure(sizes: Sequence[int]) -> Iterator[Figure]:
    rounds = {name: partial(time_set_up, code) for name, code in workloads.SET_UP.items()}
    yield Figure("process", "import and set-up", "", 0, STUB, *in_turns(rounds, 3)["stub"])
    for shape in SHAPES:
        for size in sizes:
            contenders = {"ours": Contender("ours", size), STUB: Contender("stub", size)}
            with started(shape, contenders) as (pools, memory):
                if shape in WEIGHED_SHAPES and size == WEIGHED_SIZE:
                    yield Figure("entity", "memory", shape, size, STUB, *memory)
                yield from contest(pools, shape, size, STUB)


def time_set_up(code: str) -> float:
    lines = ["from time import perf_counter", "options, start = {}, perf_counter()", code]
    script = "\n".join([*lines, "print(perf_counter() - start)"])
    return float(subprocess.check_output([sys.executable, "-c", script]))


def measure_growth(sizes: Sequence[int]) -> Iterator[Figure]:
    """Ourselves at the largest size, beside ourselves at the smallest."""
    contenders = {"ours": Contender("ours", max(sizes)), ITSELF: Contender("ours", min(sizes))}
    with ProcessPoolExecutor(1, SPAWN) as pool:
        memory = pool.submit(memory_after_transactions)  # it is not timed, so it may run meanwhile
        for shape in GROWING_SHAPES:
            with started(shape, contenders) as (pools, _):
                yield from contest(pools, shape, max(sizes), ITSELF)
        early, late = memory.result()
    yield Figure("process", "memory growth", "small", 1000, "itself, early", late, early)


@contextmanager
def started(shape: str, contenders: Mapping[str, Contender]) -> Iterator[tuple[Pools, list[float]]]:
    """A process for each, with its entities stored, and the bytes that an entity took in each."""
    with ExitStack() as stack:
        pools = {name: stack.enter_context(process_in_empty_folder()) for name in contenders}
        loads = [
            pools[name].submit(workloads.start, module, shape, size, **options)
            for name, (module, size, options) in contenders.items()
        ]
        for pool in pools.values():
            pool.submit(share_one_core)
        yield pools, [load.result() for load in loads]


@contextmanager
def process_in_empty_folder() -> Iterator[ProcessPoolExecutor]:
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, SPAWN) as pool:
        pool.submit(os.chdir, folder).result()
        yield pool


def share_one_core() -> None:
    """The cores of a shared machine may run at different speeds."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def contest(pools: Pools, shape: str, size: int, peer: str) -> Iterator[Figure]:
    for work in WORK:
        rounds = turns(pools, work)
        if "sort" in work:  # "first query" has shown what building an index costs
            for name in rounds.keys() - {STUB}:
                rounds[name]()
        times = in_turns(rounds, 1 if work == "first query" else ROUNDS, slow=0.01)[peer]
        yield Figure("call", work, shape, size, peer, *times)


def turns(pools: Pools, work: str) -> dict[str, Callable[[], float]]:
    def turn(pool: ProcessPoolExecutor) -> float:
        return pool.submit(workloads.time_round, work).result()

    return {name: partial(turn, pool) for name, pool in pools.items()}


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
