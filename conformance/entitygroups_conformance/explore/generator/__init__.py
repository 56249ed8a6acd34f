"""Hypothesis strategies for programs. They know where mistakes gather, but not the answers."""

from collections.abc import Collection, Iterator
from itertools import count

import hypothesis
from hypothesis import strategies as st

from ..program import Program
from .entities import identifiers, limits, storage
from .queries import (
    crowds,
    metadata,
    orders,
    pagings,
    partitions,
    query_limits,
    searches,
    transactional_searches,
)
from .transactions import interruptions, lone_transactions, races, wide_transactions
from .versions import masks, versions

TURN = (  # each scenario, with the number of its programs and a clause that it is useless without
    (storage, 6, "entity.read"),
    (races, 8, "tx.serializable"),
    (searches, 8, "query.kind"),
    (limits, 6, "entity.read"),
    (lone_transactions, 8, "tx.atomic"),
    (transactional_searches, 8, "tx.query"),
    (orders, 4, "query.sort"),
    (pagings, 6, "query.cursor"),
    (interruptions, 8, "tx.snapshot"),
    (identifiers, 6, "id.assigned"),
    (wide_transactions, 4, "tx.atomic"),
    (versions, 4, "version.grows"),
    (masks, 4, "mask.write"),
    (metadata, 4, "metadata.kinds"),
    (partitions, 6, "partition.project"),
    (searches, 8, "query.kind"),
    (races, 8, "tx.serializable"),
    (transactional_searches, 8, "tx.query"),
    (lone_transactions, 8, "tx.atomic"),
    (limits, 4, "entity.read"),
    (query_limits, 1, "query.filter-value"),
    (crowds, 1, "query.kind"),
)


def programs(clauses: Collection[str], seed: int) -> Iterator[Program]:
    """Programs for an edition, without end, taking each kind of scenario in turn."""
    for turn in count():
        for place, (scenario, size, clause) in enumerate(TURN):
            if clause in clauses:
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
