"""The reference passes every case in every edition."""

from contextlib import closing

import pytest

from entitygroups_conformance import testing
from entitygroups_conformance.cases.clauses import load_disputes
from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.reports.screen import as_text
from entitygroups_conformance.reports.terminal import failure_view
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets import open_target
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.reference import DeclaredIndexes, Reference
from runner_fakes import play


@pytest.mark.parametrize(
    ("edition", "mode"), [*((e, "optimistic") for e in EDITIONS), ("firestore", "pessimistic")]
)
def test_it_passes_every_case_and_takes_its_side_in_each_dispute(edition, mode):
    suite = load_suite()
    plan = [(case, edition) for case in suite.cases if suite.applies(case, edition)]
    with closing(open_target("reference", Options(concurrency_mode=mode))) as target:
        results = list(Runner(target, suite).run_all(plan))
    wrong = [result for result in results if result.scored and result.status != "pass"]
    assert not wrong, "\n\n".join(as_text(failure_view(result, suite)) for result in wrong)
    disputed = [result for result in results if result.dispute]
    assert disputed
    if mode == "optimistic":
        sides = {slug: dispute.sides[0].reference for slug, dispute in load_disputes().items()}
        assert not [result.case for result in disputed if result.agrees != sides[result.dispute]]


@pytest.fixture(scope="module")
def check():
    with testing.connect("reference") as check:
        yield check


@pytest.mark.parametrize("case", testing.cases("gae-2009", "firestore")[::100])
def test_a_sample_passes_under_pytest(check, case):
    check(case)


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
