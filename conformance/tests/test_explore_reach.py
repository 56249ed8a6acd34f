"""No feature starves: the checker keeps enough steps of each kind, and of each pair of options."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, islice

import pytest

from entitygroups_conformance.cases.clauses import load_clauses
from entitygroups_conformance.cases.query_reader import METADATA_KINDS
from entitygroups_conformance.cases.values import Embedded
from entitygroups_conformance.explore.checker.histories import in_written_order
from entitygroups_conformance.explore.checker.rules import Undefined
from entitygroups_conformance.explore.generator import programs
from entitygroups_conformance.explore.program import writes_of

CLAUSES = [slug for slug, clause in load_clauses().items() if "firestore" in clause.editions]
PROGRAMS = 600
OPTIONS = ("ancestor", "where", "order", "keys_only", "project", "start", "end", "offset", "limit")
OPTIONS += ("in a transaction", "dotted name", "aggregation")
EXCLUSIVE = {("keys_only", "project"), ("keys_only", "aggregation"), ("project", "aggregation")}
RARER = ("distinct_on", "long IN", "long NOT IN", "mask", "base_version", "version", "embedded key")
RARER += ("count", "sum", "avg", "project_id", "database_id", "needs", *METADATA_KINDS)


def traits_of(action, in_transaction):
    traits = {action.verb, *(["in a transaction"] * in_transaction)}
    traits |= {name for name in ("mask", "version") if getattr(action, name)}
    for write in writes_of([action]):
        traits |= {name for name in ("mask", "base_version") if getattr(write, name)}
        traits |= {"embedded key" for value in write.value.values() if isinstance(value, Embedded)}
    if action.verb == "query":
        query = action.argument
        filters = list(query.comparisons())
        traits |= {*query.given(), query.kind, *(one.op for one in action.aggregations)}
        traits |= {"aggregation" for _ in action.aggregations}
        traits |= {"dotted name" for one in (*filters, *query.order) if "." in one.property}
        traits |= {"long IN" for one in filters if one.op == "in" and len(one.value) > 10}
        traits |= {"long NOT IN" for one in filters if one.op == "not-in" and len(one.value) > 5}
    return traits


@pytest.fixture(scope="module")
def reached():
    """How many steps have each trait or pair of options, and must be answered, not refused."""
    counts = Counter()
    for program in islice(programs(CLAUSES, seed=1), PROGRAMS):
        with suppress(Undefined):
            allowed = in_written_order(program, CLAUSES)
            began = {action.client for action in allowed.program if action.verb == "begin"}
            for place, action in enumerate(allowed.program):
                answers = [world.answers.get(place) for world in allowed.worlds]
                if any(answer and "refused" not in answer for answer in answers) or (
                    action.verb != "query"
                ):
                    traits = traits_of(action, action.client in began)
                    counts.update(traits)
                    counts.update(combinations([one for one in OPTIONS if one in traits], 2))
    return counts


def test_each_trait_is_reached(reached):
    assert [(trait, reached[trait]) for trait in OPTIONS + RARER if reached[trait] < 5] == []


def test_each_pair_of_query_options_is_reached(reached):
    pairs = [pair for pair in combinations(OPTIONS, 2) if pair not in EXCLUSIVE]
    assert [pair for pair in pairs if not reached[pair]] == []
