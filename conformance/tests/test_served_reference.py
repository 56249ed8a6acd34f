"""The reference conforms when it is reached through its server."""

import random
from contextlib import closing

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets import open_target


def failures(server, scheme, edition, cases):
    suite = load_suite()
    plan = [(case, edition) for case in cases if suite.applies(case, edition)]
    with closing(open_target(f"{scheme}://{server.host_port}")) as target:
        results = list(Runner(target, suite).run_all(plan))
    assert sum(result.scored for result in results) > len(plan) // 2
    return [(r.case, r.message) for r in results if r.scored and r.status != "pass"]


@pytest.mark.parametrize(
    ("edition", "scheme", "half"),
    [
        ("datastore", "http", 0),
        ("datastore", "grpc", 1),
        ("firestore", "http", 1),
        ("firestore", "grpc", 0),
    ],
)
def test_half_of_the_cases_pass(datastore_servers, edition, scheme, half):
    """Together these run each case in both editions, and over both protocols."""
    cases = [
        case
        for case in load_suite().cases
        if case.watches or random.Random(case.id).randrange(2) == half
    ]
    assert not failures(datastore_servers(edition), scheme, edition, cases)


@pytest.mark.stress
@pytest.mark.parametrize("scheme", ["http", "grpc"])
@pytest.mark.parametrize("edition", ["datastore", "firestore"])
def test_every_case_passes(datastore_servers, edition, scheme):
    assert not failures(datastore_servers(edition), scheme, edition, load_suite().cases)
