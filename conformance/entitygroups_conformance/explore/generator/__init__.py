"""Hypothesis strategies for programs. They know where mistakes gather, but not the answers."""

from collections.abc import Collection, Iterator
from itertools import count

import hypothesis
from hypothesis import strategies as st

from ..program import Program
from .entities import identifiers, limits, storage
from .queries import crowds, orders, searches
from .transactions import lone_transactions, races

TURN = (
    *(storage, races, searches, limits, lone_transactions, orders),
    *(races, identifiers, searches, limits, races, crowds),
)


def programs(clauses: Collection[str], seed: int) -> Iterator[Program]:
    """Programs for an edition, without end, taking each kind of scenario in turn."""
    strategies = [scenario(clauses) for scenario in TURN]
    for turn in count():
        for place, strategy in enumerate(strategies):
            size = 1 if TURN[place] is crowds else 8
            yield from _batch(strategy, size, f"{seed}/{turn}/{place}")


def _batch(strategy: st.SearchStrategy[Program], size: int, seed: str) -> list[Program]:
    """Hypothesis starts with the simplest example, and past ten it mostly varies earlier ones."""
    batch: list[Program] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=size + 1,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=[hypothesis.HealthCheck.too_slow],
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def collect(program: Program) -> None:
        batch.append(program)

    collect()
    return batch[1:]
