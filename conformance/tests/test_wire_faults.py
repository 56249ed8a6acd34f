"""Each fault on the wire is caught under its own clause, and each such clause catches one."""

import contextlib

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import Wire, open_transport
from evidence.wire_faults import FAULTS, Proxy

SUITE = load_suite()


def failures(server, fault, cases):
    options = Options()
    transport = open_transport(f"http://{server.host_port}", options)
    proxy = Proxy(transport, fault.methods, fault.handler)
    with contextlib.closing(Wire(proxy, options)) as target:
        plan = [(case, fault.edition) for case in cases if SUITE.applies(case, fault.edition)]
        results = list(Runner(target, SUITE, lag=0).run_all(plan))
    assert "error" not in {result.status for result in results}
    return [result for result in results if result.status == "fail"]


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_its_clause_and_no_other(datastore_servers, fault):
    cases = [case for case in SUITE.cases if case.id == fault.case and not case.watches]
    cases += [
        case
        for case in SUITE.cases
        if case.watches and (case.id == fault.case or case.clauses[0] == fault.clause)
    ]
    found = failures(datastore_servers(fault.edition), fault, cases)
    assert {result.clauses[0] for result in found} == {fault.clause}


def test_a_fault_in_every_reply_fails_one_case(datastore_servers):
    fault = FAULTS["index-updates-are-not-counted"]
    cases = [case for case in SUITE.cases if case.watches or case.clauses[0].startswith("write.")]
    found = failures(datastore_servers(fault.edition), fault, cases)
    assert [result.case for result in found] == ["reply-index-updates"]


def test_every_clause_about_the_wire_catches_a_fault():
    clauses = {slug for slug in SUITE.clauses if slug.startswith(("reply.", "request."))}
    assert clauses <= {fault.clause for fault in FAULTS.values()}
