"""The reference conforms when it is reached through its server."""

import random
from contextlib import closing

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import Wire, open_transport
from evidence.correct.wire import SERVERS
from evidence.wire_faults import METHODS, Proxy


def failures(server, scheme, edition, cases, handler=None):
    suite, options = load_suite(), Options()
    plan = [(case, edition) for case in cases if suite.applies(case, edition)]
    transport = open_transport(f"{scheme}://{server.host_port}", options)
    if handler:
        transport = Proxy(transport, METHODS, handler)
    with closing(Wire(transport, options)) as target:
        results = list(Runner(target, suite).run_all(plan))
    assert sum(result.scored for result in results) > len(plan) // 2
    return [(r.case, r.message) for r in results if r.scored and r.status != "pass"]


def sample(parts, part=0):
    """One part of the cases, and those that watch a clause."""
    cases = load_suite().cases
    return [c for c in cases if c.watches or random.Random(c.id).randrange(parts) == part]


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
    assert not failures(datastore_servers(edition), scheme, edition, sample(2, half))


@pytest.mark.stress
@pytest.mark.parametrize("scheme", ["http", "grpc"])
@pytest.mark.parametrize("edition", ["datastore", "firestore"])
def test_every_case_passes(datastore_servers, edition, scheme):
    assert not failures(datastore_servers(edition), scheme, edition, load_suite().cases)


@pytest.mark.parametrize("parts", [20, pytest.param(1, marks=pytest.mark.stress)])
@pytest.mark.parametrize("name", SERVERS)
def test_other_right_replies_pass(datastore_servers, name, parts):
    server = datastore_servers("firestore")
    assert not failures(server, "http", "firestore", sample(parts), SERVERS[name])
