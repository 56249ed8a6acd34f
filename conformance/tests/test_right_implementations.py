"""Other strategies pass every case, and concurrent cases hold in any interleaving."""

import random
from collections import Counter
from math import comb

import pytest

from entitygroups_conformance.cases.features import MODES
from entitygroups_conformance.cases.loader import parse_cases
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from evidence.correct import IMPLEMENTATIONS
from evidence.correct.interleaving import interleavings

IDS = {"id-allocation", "id.assigned", "id.fresh"}
SUBJECTS = {  # the features and clauses on which each differs, unless those are transactions
    "ids-count-up": IDS,
    "ids-count-down": IDS,
    "eventually-consistent": {"queries"},
    "slow-indexes": {"queries"},
    "unordered": {"queries"},
}


@pytest.fixture(scope="module")
def suite():
    return load_suite()


def failures(implementation, suite, cases, editions, newest_only=False):
    runner = Runner(implementation, suite)
    plan = [(case, e) for case in cases for e in editions if suite.applies(case, e)]
    if newest_only:
        plan = list({case.id: (case, edition) for case, edition in plan}.values())
    assert plan
    results = (runner.run(case, edition) for case, edition in plan)
    return {(r.case, r.edition): r for r in results if r.scored and r.status != "pass"}


def concurrent(suite, most):
    """Where a case is about who waits for whom, its order is its point."""
    cases = (
        case
        for case in suite.cases
        if len({step.client for step in case.steps}) > 1
        and "tx.read-only-free" not in case.clauses
        and not case.features & MODES
    )
    return [order for case in cases for order in interleavings(case, most)]


@pytest.mark.parametrize(
    "name", [name for name in IMPLEMENTATIONS if not name.startswith("reference")]
)
def test_a_right_implementation_passes_the_cases_on_its_subject_and_a_sample(suite, name):
    """The reference itself takes every case in test_runner_reference.py."""
    subject, chance = SUBJECTS.get(name, {"transactions"}), random.Random(name)
    cases = [
        case
        for case in suite.cases
        if chance.random() < 0.1 or subject.intersection([*case.features, *case.clauses])
    ]
    assert not failures(
        IMPLEMENTATIONS[name](), suite, cases, IMPLEMENTATIONS[name].editions, newest_only=True
    )


@pytest.mark.stress
@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_a_right_implementation_passes_every_case_in_every_edition(suite, name):
    assert not failures(IMPLEMENTATIONS[name](), suite, suite.cases, IMPLEMENTATIONS[name].editions)


@pytest.mark.parametrize(
    "name", ["reference", "reference-with-locks", "aborts-early", "pins-at-begin", "locks"]
)
def test_concurrent_cases_hold_in_a_few_interleavings(suite, name):
    editions = [e for e in IMPLEMENTATIONS[name].editions if e in ("datastore", "firestore")]
    assert not failures(IMPLEMENTATIONS[name](), suite, concurrent(suite, 4), editions)


@pytest.mark.stress
@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_concurrent_cases_hold_in_every_interleaving(suite, name):
    assert not failures(
        IMPLEMENTATIONS[name](), suite, concurrent(suite, 300), IMPLEMENTATIONS[name].editions
    )


def case_of(suite, *steps):
    text = f"- {{id: a, title: A, clauses: [entity.read], steps: [{', '.join(steps)}]}}"
    return parse_cases(text, "test", suite.clauses)[0]


def test_interleavings_are_all_the_orders_or_a_seeded_sample(suite):
    case = case_of(suite, *["{A: {put: [A, a]}}"] * 3, *["{B: {put: [A, b]}}"] * 3)
    orders = Counter("".join(s.client for s in c.steps) for c in interleavings(case, 20))
    assert len(orders) == orders.total() == comb(6, 3)
    assert len(interleavings(case, 5)) == 5
    assert interleavings(case, 5) == interleavings(case, 5)


def test_a_step_stays_after_the_capture_that_it_uses(suite):
    case = case_of(suite, "{A: {put: [A], id: $a}}", "{B: {get: [A, $a]}}")
    assert interleavings(case, 20) == [case]
