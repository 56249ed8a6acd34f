"""How work is timed: contenders take turns, and each keeps the best of its rounds.

Whatever else the machine does only ever adds time, so the best round is the most repeatable.
"""

import math
from collections.abc import Callable, Mapping
from time import perf_counter
from typing import NamedTuple

ROUNDS = 9
ROUND_SECONDS = 0.1  # a round ends after this long, or after its count of calls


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
) -> dict[str, float]:
    """A contender whose first round is ``slow`` seconds or more gets no further turn."""
    times: dict[str, list[float]] = {name: [] for name in rounds}
    for _ in range(count):
        for name, one_round in rounds.items():
            if not times[name] or times[name][0] < slow:
                times[name].append(one_round())
    return {name: min(seconds) for name, seconds in times.items()}
