"""The wire targets keep away from other data, tidy up, and cope with servers that block."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading

import pytest

import wire_fakes
from entitygroups_conformance import cli
from entitygroups_conformance.errors import SuiteError
from entitygroups_conformance.targets import open_target
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import waiting
from runner_fakes import case_text, play
from wire_fakes import FakeService, Refuse

LOCKING = """
  given: [{put: [Seat, front], value: {owner: nobody}}]
  steps:
    - A: begin
    - A: {get: [Seat, front], is: {owner: nobody}}
    - B: {put: [Seat, front], value: {owner: bo}}
    - A: {put: [Seat, front], value: {owner: ana}}
    - A: commit
  then: [{get: [Seat, front], is: {owner: %s}}]
"""


def run(url, body, **options):
    with contextlib.closing(open_target(url, Options(**options))) as target:
        return play(body, target, "firestore", lag=0)


@pytest.fixture(params=[wire_fakes.over_http, wire_fakes.over_grpc], ids=["http", "grpc"])
def serve(request):
    with contextlib.ExitStack() as stack:
        yield lambda service: stack.enter_context(request.param(service))


@pytest.fixture
def service():
    service = FakeService()
    service.add("", "Story", "tale")
    service.add("blue", "Story", "tale")
    theirs = dict(service.entities)
    yield service
    assert (service.entities, service.open) == (theirs, set())


def test_a_case_neither_sees_nor_harms_other_data(serve, service):
    steps = """
  steps:
    - A: {get_all: [[Story, tale], [{namespace: blue}, Story, tale]], is: [null, null]}
    - A: {put: [Story, tale], value: {title: ours}}
    - A: {put: [{namespace: blue}, Story], id: $x}
    - A: {delete: [{namespace: blue}, Story, tale]}
    - A: {query: {kind: Story, namespace: blue}, keys: [[{namespace: blue}, Story, $x]]}
    - A: {write: [{put: [Story, half]}, {put: [Story, __illegal__]}], refused: invalid}
    - B: begin
    - B: {put: [Story], id: $y}
    - B: commit
    - C: begin
    - C: {get: [Story, $y], is: {}}
"""
    assert run(serve(service), steps).status == "pass"


def test_what_only_a_query_returned_is_not_deleted(serve, service):
    theirs = [{"entity": entity} for entity in service.entities.values()]
    service.hooks["runQuery"] = lambda body: (
        {"batch": {"entityResults": theirs}} if "Story" in str(body) else None
    )
    result = run(serve(service), "  then: [{query: {kind: Story}, keys: [[Story, tale]]}]")
    assert result.status == "fail"


def test_an_assigned_key_cannot_point_the_deletion_elsewhere(serve, service):
    their_key = next(iter(service.entities.values()))["key"]
    service.hooks["commit"] = lambda body: (
        {"mutationResults": [{"key": their_key}]} if "Note" in str(body) else None
    )
    assert run(serve(service), "  then: [{put: [Note]}]").status == "fail"


def test_a_lookup_that_leaves_a_key_out_does_not_show_it_missing(serve, service):
    service.hooks["lookup"] = lambda body: {}
    assert run(serve(service), "  then: [{get: [Note, a], is: null}]").status == "fail"


def test_every_reset_brings_a_new_namespace(serve, service):
    run(serve(service), "  given: [{put: [Note, a]}, reset, {put: [Note, a]}]")
    writes = [body["mutations"][0] for method, body in service.calls if method == "commit"]
    partitions = [each["upsert"]["key"]["partitionId"] for each in writes if "upsert" in each]
    assert len({partition["namespaceId"] for partition in partitions}) == 3  # with the check's
    assert {partition["projectId"] for partition in partitions} == {"conformance"}


@pytest.mark.parametrize("where", ["keys", "queries"])
def test_a_server_that_ignores_namespaces_must_be_disposable_and_empty(serve, where):
    service = FakeService(ignores_namespaces_in=[where])
    url, steps = serve(service), "  then: [{put: [Story, tale]}, {query: {kind: Story}, count: 1}]"
    with pytest.raises(SuiteError, match="add --disposable"):
        run(url, steps)
    assert run(url, steps, disposable=True).status == "pass"
    assert not service.entities
    service.add("", "Story", "tale")
    with pytest.raises(SuiteError, match="holds entities"):
        run(url, steps, disposable=True)
    assert len(service.entities) == 1


def test_a_blocked_client_waits_while_the_others_go_on(serve, service, monkeypatch):
    monkeypatch.setattr(waiting, "LONG_SILENCE", 0.1)
    assert run(serve(service), LOCKING % "bo").status == "pass"


def test_finish_frees_a_blocked_write_and_then_deletes_it(serve, service, monkeypatch):
    monkeypatch.setattr(waiting, "LONG_SILENCE", 0.1)
    key = {"path": [{"kind": "Note"}]}
    with contextlib.closing(open_target(serve(service))) as target:
        target.send({"op": "reset", "edition": "firestore"})
        get = {"op": "get", "client": "A", "keys": [{"path": [{"kind": "Note", "id": "1"}]}]}
        target.send({"op": "begin", "client": "A"})
        target.send(get)
        write = {"op": "write", "client": "B", "mutations": [{"op": "put", "key": key}]}
        assert target.send(write)["waiting"]
        assert target.send({"op": "resume", "client": "B"})["waiting"]
        assert "ok" in target.send({"op": "finish"})


@pytest.mark.parametrize(
    ("status", "verdict", "clause"),
    [
        ("ALREADY_EXISTS", "pass", "tx.serializable"),
        ("INTERNAL", "fail", "status.codes"),
        ("UNIMPLEMENTED", "unsupported", "tx.serializable"),
        ("UNAVAILABLE", "error", "tx.serializable"),
        ("PERMISSION_DENIED", "error", "tx.serializable"),
        ("DEADLINE_EXCEEDED", "error", "tx.serializable"),
    ],
)
def test_statuses(serve, service, status, verdict, clause):
    def refuse(body):
        if "insert" in body["mutations"][0]:
            raise Refuse(status, "no")

    service.hooks["commit"] = refuse
    result = run(serve(service), "  then: [{insert: [Note, a], refused: exists}]")
    assert (result.status, result.clauses[0]) == (verdict, clause)


def test_a_deletion_that_fails_names_the_namespace(serve):
    def refuse(body):
        if "delete" in body["mutations"][0] and "Note" in str(body):
            raise Refuse("INTERNAL", "disk full")

    service = FakeService()
    service.hooks["commit"] = refuse
    result = run(serve(service), "  then: [{put: [Note, a]}]")
    [(namespace, _path)] = service.entities
    assert result.status == "error"
    assert namespace in result.message


def test_a_lock_that_outlives_a_shape_is_that_shapes_failure(serve):
    service, released = FakeService(), threading.Event()

    def block_deletes(body):
        if "delete" in body["mutations"][0]:
            released.wait(60)

    with contextlib.closing(open_target(serve(service), Options(timeout=2))) as target:
        target.send({"op": "reset", "edition": "firestore", "shape": "request.begin-by-read"})
        put = {"op": "put", "key": {"path": [{"kind": "Note", "name": "a"}]}}
        target.send({"op": "write", "client": "A", "mutations": [put]})
        service.hooks["commit"] = block_deletes
        [broken] = target.send({"op": "finish"})["broken"]
        released.set()
    assert broken["clause"] == "request.begin-by-read"
    assert "entities may be left in namespace" in broken["detail"]


@pytest.mark.parametrize(
    ("commits", "shapes"), [(1, {"shapes": ["request.single-use"]}), (2, None)]
)
def test_a_transaction_that_is_used_after_its_end_is_not_made_single_use(service, commits, shapes):
    put = {"op": "put", "key": {"path": [{"kind": "Note", "name": "a"}]}}
    with wire_fakes.over_http(service) as url, contextlib.closing(open_target(url)) as target:
        target.send({"op": "reset", "edition": "firestore"})
        target.send({"op": "begin", "client": "A"})
        target.send({"op": "write", "client": "A", "mutations": [put]})
        for _ in range(commits):
            target.send({"op": "commit", "client": "A"})
        assert target.send({"op": "finish"})["ok"] == shapes


def test_one_connection_serves_until_the_server_drops_it(service):
    with wire_fakes.over_http(service) as url, contextlib.closing(open_target(url)) as target:
        target.send({"op": "reset", "edition": "datastore"})
        [connection] = service.peers
        connection.shutdown(socket.SHUT_RDWR)
        assert target.send({"op": "begin", "client": "A"})["ok"] is None
        assert len(service.peers) == 2


def test_a_refused_write_stops_the_run_with_the_servers_words(serve):
    def refuse(body):
        raise Refuse("PERMISSION_DENIED", "ask your admin")

    service = FakeService()
    service.hooks["commit"] = refuse
    with pytest.raises(SuiteError, match="PERMISSION_DENIED: ask your admin"):
        run(serve(service), "  then: [{put: [Note, a]}]")


@pytest.mark.skipif(not all(map(shutil.which, ["bash", "curl", "jq"])), reason="needs curl and jq")
def test_the_requests_of_a_failure_reproduce_it(tmp_path, monkeypatch):
    monkeypatch.setattr(waiting, "LONG_SILENCE", 0.1)
    text = "it's $(touch hacked) `touch hacked` \\ \x1b[2J 中"
    awkward = (
        '{put: [Note, $x], value: {text: "it\'s $(touch hacked) `touch hacked` \\\\ \\e[2J 中"}}'
    )
    body = (LOCKING % "ana").replace("given: [", f"given: [{{put: [Note], id: $x}}, {awkward}, ")
    service = FakeService()
    with wire_fakes.over_http(service) as url:
        result = run(url, body)
        assert (result.status, service.entities) == ("fail", {})
        script = "\n".join(result.requests)
        assert re.fullmatch(r"[ -~\n]+", script)
        environment = {"PATH": os.environ["PATH"]}
        subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=environment, timeout=50, check=True
        )
    values = [entity["properties"] for entity in service.entities.values()]
    assert values == [{"text": {"stringValue": text}}, {"owner": {"stringValue": "bo"}}]
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_in_the_middle_of_a_commit_still_tidies_up(serve, service, tmp_path):
    steps = "  steps: [A: {put: [Note, a]}, B: begin, A: {put: [Late]}, A: {get: [Note, a]}]"
    (tmp_path / "case.yaml").write_text(case_text(steps))
    rolled_back = threading.Event()

    def interrupt(body):
        if "Late" in str(body) and "upsert" in str(body):
            process.send_signal(signal.SIGINT)
            rolled_back.wait(60)

    service.hooks |= {"commit": interrupt, "rollback": lambda body: rolled_back.set()}
    command = [sys.executable, "-m", "entitygroups_conformance", "run", serve(service)]
    command += ["--no-builtin", "--cases", str(tmp_path / "case.yaml")]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "Traceback" not in process.communicate(timeout=100)[1]
    assert rolled_back.is_set()
    assert process.returncode != 0


def test_an_echoed_token_reaches_no_report(serve, service, tmp_path, monkeypatch, capfd):
    def echo(body):
        if "Note" in str(body):
            raise Refuse("INTERNAL", str(service.headers[-1]["authorization"]))

    service.hooks["lookup"] = echo
    monkeypatch.setenv("MY_TOKEN", "sEcReT-token")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "case.yaml").write_text(case_text("  then: [{get: [Note, a]}]"))
    options = "--token-env MY_TOKEN --no-builtin --cases case.yaml --lang en --json a.json"
    options += " --junit a.xml --html a.html --write-known-failures known.yaml"
    assert cli.main(["run", serve(service), *options.split()]) == 1
    written = [path.read_text("utf-8") for path in tmp_path.iterdir()] + [*capfd.readouterr()]
    assert sum("Bearer ***" in text for text in written) == 4  # three reports and the screen
    assert not any("sEcReT" in text for text in written)
