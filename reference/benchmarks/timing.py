"""How work is timed: contenders take turns, and the round with the median ratio is kept.

A shared machine changes speed from one second to the next, so only neighbouring turns compare.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

ROUNDS = 21
ROUND_SECONDS = 0.04  # a round ends after this long, or after its count of calls


Pairs = dict[str, tuple[float, float]]
"""For each peer, our figure and its own."""


class Figure(NamedTuple):
    """Seconds or bytes, for us and for a peer. The ratio is theirs over ours."""

    door: str
    work: str
    data: str
    size: int
    peer: str
    ours: float
    theirs: float


def seconds_per_call(call: Callable[[int], object], count: int) -> float:
    start = perf_counter()
    for done in range(1, count + 1):
        call(done)
        if (elapsed := perf_counter() - start) > ROUND_SECONDS:
            break
    return elapsed / done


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
