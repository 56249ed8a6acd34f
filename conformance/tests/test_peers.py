"""The recorded results fit the suite, and the implementations at hand still give them."""

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.reports import json_report
from evidence import peers

OTHERS = [slug for slug in peers.PEERS if not slug.startswith("entitygroups")]


@pytest.fixture(scope="module")
def suite():
    return load_suite()


@pytest.mark.parametrize("slug", peers.PEERS)
def test_every_recorded_failure_has_its_reason(slug, suite):
    recorded = json_report.read(peers.RESULTS / f"{slug}.json")
    assert {each.case for each in recorded.results} <= {case.id for case in suite.cases}
    assert peers.explained(slug, recorded, suite) == (recorded.results, [])


@pytest.mark.peers
@pytest.mark.parametrize("slug", OTHERS)
def test_it_fails_exactly_its_known_failures(slug, suite):
    if need := peers.PEERS[slug].lacks():
        pytest.skip(f"{slug} was not run: it needs {need}")
    _results, unexplained = peers.explained(slug, peers.fresh_run(slug, suite), suite)
    assert unexplained == []
