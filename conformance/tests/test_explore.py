"""The explorer finds planted faults by itself, writes sound cases, and raises no false alarm."""

import json
import time
from copy import copy
from functools import cache
from itertools import islice, tee

import pytest

from entitygroups_conformance.cases.clauses import load_clauses
from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.loader import parse_cases
from entitygroups_conformance.cases.query import Order, Query
from entitygroups_conformance.cases.suite import Suite
from entitygroups_conformance.cases.values import Key
from entitygroups_conformance.explore.generator import programs
from entitygroups_conformance.explore.program import Action, Write
from entitygroups_conformance.explore.search import Search
from entitygroups_conformance.explore.trial import Trials
from entitygroups_conformance.run.runner import Runner
from evidence.correct import IMPLEMENTATIONS
from evidence.faults import FAULTS
from evidence.faults.matrix import RECORD

NO_CASES = Suite(load_clauses(), ())
BLAMED = {
    "name-limit-still-500": "name.max-1500",
    "leading-digits-refused": "name.any-start",
    "reserved-names-accepted": "name.reserved",
    "any-kind-accepted": "kind.valid",
    "any-property-name-accepted": "property.name",
    "parent-must-exist": "group.absent-ancestor",
    "namespace-ignored": "namespace.separate",
    "ids-negative": "id.assigned",
    "ids-reused": "id.fresh",
    "put-merges": "entity.replace",
    "single-lists-unwrapped": "value.types",
    "delete-cascades": "delete.no-cascade",
    "delete-needs-entity": "delete.entity",
    "insert-overwrites": "write.insert",
    "batch-writes-one-key-twice": "write.once",
    "exists-reported-as-invalid": "status.codes",
    "ancestor-left-out": "query.ancestor",
    "ids-sort-as-text": "key.order",
    "always-more": "query.more",
    "lists-repeat-results": "query.lists",
    "ties-follow-the-sort": "query.ties-ascending",
    "projection-ignored": "query.projection",
    "sort-need-not-match-inequality": "query.inequality-sort",
    "first-query-lags": "query.strong",
    "aggregation-ignores-ancestor": "aggregate.query",
    "dotted-names-stop-at-two-levels": "embedded.query",
    "conflict-never-fails": "version.resolution",
    "one-group-only": "tx.cross-group",
    "group-limit-26": "tx.25-groups",
    "no-queries-in-transactions": "tx.query",
    "conflicts-by-entity": "tx.conflict-by-group",
    "rollback-commits": "tx.atomic",
    "dirty-reads": "tx.isolated",
    "reads-own-writes": "tx.own-writes",
    "first-write-wins": "tx.last-write",
    "readers-fail": "tx.reader",
    "reads-conflict": "tx.independent",
}


@cache
def stream(edition):
    """Generating costs as much as running, so each edition's programs are made once."""
    clauses = [slug for slug in NO_CASES.clauses if NO_CASES.holds([slug], edition)]
    return tee(programs(clauses, seed=1), 1)[0]


def first_finding(implementation, edition, most):
    search = Search(Trials(implementation, NO_CASES, edition))
    finding = next(search.findings(islice(copy(stream(edition)), most), seconds=3600), None)
    assert set(search.trials.statuses) <= {"pass", "fail", "skipped"}
    assert not search.unconfirmed
    return finding


def check_case(finding, planted):
    """It fails as before on the wrong implementation, and on no right one of any edition."""
    [case] = parse_cases(finding.text, "finding", NO_CASES.clauses)
    again = Runner(planted(), NO_CASES).run(case, planted.edition)
    assert (again.status, again.message) == ("fail", finding.result.message)
    assert again.clauses[0] == case.clauses[0]
    for name, implementation in IMPLEMENTATIONS.items():
        for edition in implementation.editions:
            if NO_CASES.applies(case, edition):
                result = Runner(implementation(), NO_CASES).run(case, edition)
                assert result.status == "pass", (name, edition)
    return case


@pytest.mark.parametrize("name", BLAMED)
def test_a_fault_becomes_a_small_case_under_the_right_clause(name):
    finding = first_finding(FAULTS[name](), FAULTS[name].edition, most=3000)
    case = check_case(finding, FAULTS[name])
    assert case.clauses[0] == BLAMED[name], finding.text
    assert len(case.given + case.steps + case.then) <= 8, finding.text


@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_a_right_implementation_raises_no_alarm(name):
    assert (
        first_finding(IMPLEMENTATIONS[name](), IMPLEMENTATIONS[name].editions[-1], most=60) is None
    )


@pytest.mark.parametrize("edition", EDITIONS[:-1])
def test_the_checker_agrees_with_the_reference(edition):
    assert first_finding(IMPLEMENTATIONS["reference"](), edition, most=90) is None


def test_a_step_that_must_be_refused_may_meet_a_conflict_first():
    contested, other = Key(("A", "a")), Key(("A", "b"))
    program = [
        Action("A", "begin"),
        Action("A", "get", [other]),
        Action("B", "write", [Write("put", contested)]),
        Action("A", "write", [Write("put", contested)]),
        Action("A", "commit"),
    ]
    trials = Trials(IMPLEMENTATIONS["aborts-early"](), NO_CASES, "gae-2009")
    assert trials.violation(program) is None
    assert trials.statuses == {"pass": 1}


def test_no_answer_is_required_of_a_query_that_is_distinct_twice_on_one_property():
    """No clause says what it does, and both of Google's emulators refuse it."""
    twice = Query(kind="A", order=(Order("p", False),) * 2, distinct_on=("p", "p"))
    trials = Trials(IMPLEMENTATIONS["reference"](), NO_CASES, "datastore")
    assert trials.violation([Action("A", "query", twice)]) is None


def test_a_program_is_tried_once_without_the_steps_that_are_left_out():
    class Suspicious(IMPLEMENTATIONS["reference"]):
        def on_finish(self, request):
            return {"ok": {"shapes": ["request.retry"]}}

    put = Action("A", "write", [Write("put", Key(("A", "a")))])
    trials = Trials(Suspicious(), NO_CASES, "datastore", without=["namespaces"])
    assert trials.violation([put, Action("A", "get", [Key(("A", "a"), "blue")])]) is None
    assert trials.statuses == {"skipped": 1, "pass": 2}


@pytest.mark.stress
@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_a_right_implementation_raises_no_alarm_in_a_long_search(name):
    for edition in IMPLEMENTATIONS[name].editions:
        assert first_finding(IMPLEMENTATIONS[name](), edition, most=500) is None


def unexplored(clause):
    """Whether a clause is about a feature that the explorer does not generate."""
    topics = ("gql.", "time.", "transform.", "lock.", "lag.", "index.")
    return clause.startswith(topics) or clause in ("query.scatter", "metadata.group-version")


@pytest.mark.stress
def test_nearly_every_fault_is_found():
    catching = {entry["name"]: entry["clauses"] for entry in json.loads(RECORD.read_bytes())}
    faults = {name: FAULTS[name] for name in FAULTS if not all(map(unexplored, catching[name]))}
    missed = []
    for name, planted in faults.items():
        if finding := first_finding(planted(), planted.edition, most=2000):
            check_case(finding, planted)
        else:
            missed.append(name)
    print(f"found {len(faults) - len(missed)} of {len(faults)}; missed: {missed}")
    assert len(missed) <= len(faults) // 10


def test_a_violation_is_kept_when_time_runs_out_while_shrinking(monkeypatch):
    planted, clock = FAULTS["put-merges"], [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])

    def spend_time(search):
        clock[0] += 100 * bool(search.shrinking)

    search = Search(Trials(planted(), NO_CASES, "datastore"), spend_time)
    [finding] = search.findings(copy(stream("datastore")), seconds=10)
    assert not finding.shrunk
    assert finding.result.status == "fail"
