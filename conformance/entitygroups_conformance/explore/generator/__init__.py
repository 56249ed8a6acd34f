"""Hypothesis strategies for programs. They know where mistakes gather, but not the answers."""

from collections.abc import Collection, Iterator
from itertools import count

import hypothesis
from hypothesis import strategies as st

from ..program import Program
from .entities import identifiers, limits, storage
from .queries import crowds, orders, searches
from .transactions import interruptions, lone_transactions, races, wide_transactions

TURN = (  # each scenario, with the number of its programs
    *((storage, 6), (races, 8), (searches, 8), (limits, 6), (lone_transactions, 8), (orders, 4)),
    *((interruptions, 8), (identifiers, 6), (wide_transactions, 4), (searches, 8), (races, 8)),
    *((lone_transactions, 8), (limits, 4), (crowds, 1)),
)


def programs(clauses: Collection[str], seed: int) -> Iterator[Program]:
    """Programs for an edition, without end, taking each kind of scenario in turn."""
    for turn in count():
        for place, (scenario, size) in enumerate(TURN):
            yield from _batch(scenario(clauses), size, f"{seed}/{turn}/{place}")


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
