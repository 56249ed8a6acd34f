"""The recorded results fit the suite, and the implementations at hand still give them."""

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.reports import json_report
from entitygroups_conformance.run import known_failures
from evidence import peers


@pytest.fixture(scope="module")
def suite():
    return load_suite()


@pytest.mark.parametrize("slug", peers.PEERS)
def test_every_recorded_failure_has_its_reason(slug, suite):
    results = json_report.read(peers.RESULTS / f"{slug}.json").results
    reasons = known_failures.read(peers.known_file(slug), suite)
    assert {each.case: each.reason for each in results if each.status != "pass"} == dict(reasons)
    assert {each.case for each in results} <= {case.id for case in suite.cases}


@pytest.mark.peers
@pytest.mark.parametrize("slug", peers.PEERS)
def test_it_fails_exactly_its_known_failures(slug):
    if need := peers.PEERS[slug].lacks():
        pytest.skip(f"{slug} was not run: it needs {need}")
    status, _arguments = peers.run(slug, "--known-failures", peers.known_file(slug))
    assert status == 0
