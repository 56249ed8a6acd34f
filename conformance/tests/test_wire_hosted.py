"""The suite accuses no service that wants indexes, throttles, or stalls."""

import contextlib
import json
import subprocess
import sys
import threading

import pytest

import wire_fakes
from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.targets import open_target
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import jobs, open_transport, waiting
from runner_fakes import play
from wire_fakes import FakeService, Refuse

COMMAND = [sys.executable, "-m", "entitygroups_conformance"]


@pytest.fixture
def hosted(datastore_servers, tmp_path):
    """Run the suite on the mock: its exit status, its results, and the mock."""
    pytest.importorskip("google.appengine")
    from hosted_mock import Hosted

    def run(edition, over, *options, **behaviour):
        server = datastore_servers(edition)
        server.reset()
        if edition.startswith("gae-"):  # which have no namespaces
            options += ("--disposable",)
        upstream = open_transport(f"http://{server.host_port}", Options())
        mock = Hosted(upstream, **behaviour)
        with contextlib.closing(upstream), over(mock) as url:
            command = [*COMMAND, "run", url, "--edition", edition, *options]
            done = subprocess.run([*command, "--json", tmp_path / "run.json"], capture_output=True)
        results = json.loads((tmp_path / "run.json").read_bytes())["results"]
        return done.returncode, results, mock

    return run


def with_status(results, *statuses):
    return [(each["case"], each["message"]) for each in results if each["status"] in statuses]


def one_case_in(step, edition):
    suite = load_suite()
    cases = [case for case in suite.cases if suite.applies(case, edition)]
    return [f"--case={case.id}" for case in cases[::step]] if step > 1 else []


@pytest.mark.parametrize(
    ("edition", "step"),
    [
        *((edition, 1 if edition == "firestore" else 7) for edition in EDITIONS),
        *(pytest.param(e, 1, marks=pytest.mark.stress) for e in EDITIONS if e != "firestore"),
    ],
)
def test_with_its_indexes_a_throttled_service_passes(hosted, edition, step):
    listing = [*COMMAND, "list", "--indexes", "--edition", edition]
    index_yaml = subprocess.check_output(listing, text=True)
    status, results, mock = hosted(
        edition,
        wire_fakes.over_http,
        *one_case_in(step, edition),
        index_yaml=index_yaml,
        throttle=23,
    )
    assert with_status(results, "fail", "unsupported", "error") == []
    assert status == 0
    assert "commit" in mock.throttled


def test_without_indexes_nothing_fails_and_one_message_says_what_to_deploy(hosted):
    status, results, mock = hosted(
        "firestore", wire_fakes.over_grpc, "--database", "trial", *one_case_in(7, "firestore")
    )
    assert with_status(results, "fail", "error") == []
    [message] = {message for _case, message in with_status(results, "unsupported")}
    assert "list --indexes" in message
    assert status == 1
    routes = {headers["x-goog-request-params"] for headers in mock.headers}
    illegal = "project_id=conformance&database_id=%28default%29"  # one case asks for this
    assert routes - {illegal} == {"project_id=conformance&database_id=trial"}


def run_case(service, body, **options):
    with (
        wire_fakes.over_http(service) as url,
        contextlib.closing(open_target(url, Options(**options))) as target,
    ):
        return play(body, target, "firestore", lag=0)


def test_a_quota_that_never_returns_is_an_error(monkeypatch):
    def refuse(body):
        if "Note" in str(body):
            raise Refuse("RESOURCE_EXHAUSTED", "Quota exceeded.")

    monkeypatch.setattr(jobs, "PAUSES", (0, 0, 0))
    service = FakeService()
    service.hooks["lookup"] = refuse
    result = run_case(service, "  then: [{get: [Note, a]}]")
    assert (result.status, "Quota exceeded." in result.message) == ("error", True)
    assert sum("Note" in str(body) for _method, body in service.calls) == 4


def test_a_message_that_is_too_large_is_not_a_quota():
    def refuse(body):
        if "Note" in str(body):
            raise Refuse("RESOURCE_EXHAUSTED", "grpc: received message larger than max (5 vs. 4)")

    service = FakeService()
    service.hooks["lookup"] = refuse
    assert run_case(service, "  then: [{get: [Note, a]}]").status == "fail"


@pytest.mark.parametrize(("times", "verdict"), [(1, "pass"), (99, "error")])
def test_a_throttled_commit_that_ends_its_transaction_fails_nobody(times, verdict):
    service, ended = FakeService(), []

    def end_and_refuse(body):
        if body.get("transaction") in service.open and len(ended) < times:
            service.open.remove(body["transaction"])
            ended.append(body)
            raise Refuse("RESOURCE_EXHAUSTED", "Quota exceeded.")

    service.hooks["commit"] = end_and_refuse
    assert (
        run_case(service, "  steps: [A: begin, A: {put: [Note, a]}, A: commit]").status == verdict
    )
    assert not service.entities


def test_a_pause_for_quota_is_not_a_wait_for_a_lock(monkeypatch):
    service, refusals = FakeService(), iter([True])

    def refuse_once(body):
        if "Note" in str(body) and next(refusals, False):
            raise Refuse("RESOURCE_EXHAUSTED", "Quota exceeded.")

    monkeypatch.setattr(jobs, "PAUSES", (2 * waiting.LONG_SILENCE,))
    service.hooks["commit"] = refuse_once
    steps = "  steps: [A: begin, B: {put: [Note, a]}, C: {get: [Note, a], is: {}}]"
    assert run_case(service, steps).status == "pass"


@pytest.mark.parametrize("stalls_for_good", [True, False])
def test_a_stalled_target_says_what_is_left(stalls_for_good):
    service, stalled, released = FakeService(), threading.Event(), threading.Event()

    def stall(body):
        if ("Late" in str(body) and "upsert" in str(body)) or (
            stalled.is_set() and stalls_for_good
        ):
            stalled.set()
            released.wait(60)

    service.hooks["commit"] = stall
    result = run_case(service, "  then: [{put: [Note, a]}, {put: [Late, b]}]", timeout=2)
    left = len(service.entities)
    released.set()
    assert result.status == "error"
    assert "entities may be left in namespace 'conformance-" in result.message
    assert left == stalls_for_good
