"""The cases catch every planted fault, and every testable clause catches one."""

import json

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.results import STATUS_CLAUSE
from evidence.faults import FAULTS
from evidence.faults.matrix import RECORD, catching, record_text

REWRITE = "rewrite caught.json with: tox run -e faults"
RECORDED = {row["name"]: row["clauses"] for row in json.loads(RECORD.read_text(encoding="utf-8"))}


@pytest.fixture(scope="module")
def suite():
    return load_suite()


def test_the_record_lists_every_fault():
    assert list(RECORDED) == sorted(FAULTS), REWRITE


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_caught_by_the_recorded_clauses(suite, name):
    """A wrong status can show in a case of any clause, so it is checked only where it is alone."""
    recorded = set(RECORDED[name]) - {STATUS_CLAUSE} or {STATUS_CLAUSE}
    caught = catching(FAULTS[name], suite, among=recorded)
    assert caught, "the fault survives"
    assert recorded <= set(caught), REWRITE


def test_every_testable_clause_catches_a_fault(suite):
    """The faults that break replies and requests are planted on the wire, and tested there."""
    testable = {
        clause.slug
        for clause in suite.clauses.values()
        if clause.basis not in ("advice", "disputed")
        and not clause.doctest
        and not clause.slug.startswith(("reply.", "request."))
    }
    assert testable - {slug for slugs in RECORDED.values() for slug in slugs} == set()


@pytest.mark.stress
def test_the_record_leaves_out_no_clause(suite):
    assert RECORD.read_text(encoding="utf-8") == record_text(suite), REWRITE
