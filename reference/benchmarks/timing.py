"""How work is timed: contenders take turns, and the round with the median ratio is kept.

A shared machine changes speed from one second to the next, so only neighbouring turns compare.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROUNDS = 7
ROUND_SECONDS = 0.015  # a round ends after this long, or after its count of calls
STUB, ITSELF = "SDK stub", "itself, small"  # the names of two peers

Pairs = dict[str, tuple[float, float]]
"""For each peer, our figure and its own."""


class Figure(NamedTuple):
    """Seconds or bytes, for us and for a peer. Some figures have no peer."""

    subject: str
    work: str
    data: str
    size: int
    peer: str
    ours: float
    theirs: float = 0

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def seconds_per_call(
    call: Callable[[int], object],
    count: int,
    clock: Callable[[], float] = perf_counter,
    seconds: float = ROUND_SECONDS,
) -> float:
    """The clock is read once around all the calls, since reading CPU time is itself slow."""
    start, end = clock(), perf_counter() + seconds
    for done in range(1, count + 1):
        call(done)
        if perf_counter() > end:
            break
    return (clock() - start) / done


def in_turns(
    rounds: Mapping[str, Callable[[], float]], count: int = ROUNDS, slow: float = math.inf
) -> Pairs:
    """A peer whose first round is ``slow`` seconds or more gets no further turn."""
    times: dict[str, list[float]] = {name: [] for name in rounds}
    for _ in range(count):
        for name, one_round in rounds.items():
            if name == "ours" or not times[name] or times[name][0] < slow:
                times[name].append(one_round())
    return middle_rounds(times)


def middle_rounds(times: Mapping[str, Sequence[float]]) -> Pairs:
    ours, pairs = times["ours"], {}
    for name, theirs in times.items():
        turns = zip(ours if len(ours) == len(theirs) else [median(ours)], theirs, strict=True)
        if name != "ours":
            pairs[name] = sorted(turns, key=lambda turn: turn[1] / turn[0])[len(theirs) // 2]
    return pairs
