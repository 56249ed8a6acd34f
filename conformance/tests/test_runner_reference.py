"""The reference passes every case in every edition, one test each."""

import pytest

from entitygroups_conformance import testing
from entitygroups_conformance.cases.clauses import load_disputes
from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets.reference import DeclaredIndexes, Reference
from runner_fakes import play


@pytest.fixture(scope="module")
def check():
    with testing.connect("reference") as check:
        yield check


@pytest.mark.parametrize("case", testing.cases(*EDITIONS))
def test_conformance(check, case):
    check(case)


@pytest.fixture(scope="module")
def check_with_locks():
    with testing.connect("reference", concurrency_mode="pessimistic") as check:
        yield check


@pytest.mark.parametrize("case", testing.cases("firestore"))
def test_conformance_with_locks(check_with_locks, case):
    check_with_locks(case)


def test_the_reference_takes_the_side_that_each_dispute_says():
    suite = load_suite()
    plan = [(c, e) for c in suite.cases for e in EDITIONS if suite.applies(c, e) and c.disputed]
    results = [result for result in Runner(Reference(), suite).run_all(plan) if result.dispute]
    assert results
    assert not [
        r.case for r in results if r.agrees != load_disputes()[r.dispute].sides[0].reference
    ]


def test_the_declared_indexes_push_no_entity_over_its_limit():
    suite, indexes = load_suite(), DeclaredIndexes()
    runner = Runner(Reference(indexes=indexes), suite)
    cases = [case for case in suite.cases if suite.applies(case, "firestore")]
    list(runner.run_all((case, "firestore") for case in cases if "queries" in case.features))
    large = [case for case in cases if "entity.index-entries" in case.clauses]
    assert {runner.run(case, "firestore").status for case in large} == {"pass"}


def test_a_step_can_tell_that_it_waited():
    steps = "A: begin, A: {get: [A, a], waited: false}, B: {put: [A, a], waited: true}, A: commit"
    assert play(f"needs: [locks]\n  steps: [{steps}]", edition="firestore").status == "pass"
    assert play(f"steps: [{steps}]", edition="firestore").status == "fail"
