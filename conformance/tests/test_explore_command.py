"""`entitygroups-conformance explore`, as a user runs it."""

import json
import subprocess
import sys
import urllib.request

import pytest

from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.cli import main
from evidence import google_emulators
from evidence.correct.wrapper import Wrapper
from evidence.faults import FAULTS

MERGES, CASCADES = FAULTS["put-merges"], FAULTS["delete-cascades"]
LONG = ("--seed", "1", "--time", "600")  # a violation ends the search long before


class WithoutQueries(Wrapper):
    def __init__(self):
        super().__init__()
        self.forward = FAULTS["rollback-commits"]().send

    def on_query(self, request):
        return {"error": "unsupported"}


class Useless(Wrapper):
    def on_reset(self, request):
        return {"error": "unsupported"}


class Broken(Wrapper):
    def on_reset(self, request):
        raise OSError("the disk is gone")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def target(name):
    return f"python:test_explore_command:{name}"


def test_a_violation_is_saved_as_a_case_that_run_accepts(folder, capsys):
    assert main(["explore", target("MERGES"), *LONG]) == 1
    [file] = folder.iterdir()
    said = capsys.readouterr().out
    assert "seed 1 " in said
    assert f"--no-builtin --cases {file.name}" in said
    assert main(["run", target("MERGES"), "--no-builtin", "--cases", file.name]) == 1
    assert "entity.replace: " in capsys.readouterr().out
    assert main(["run", "--no-builtin", "--cases", file.name]) == 0


def test_a_seed_repeats_a_search(folder):
    for name in ("one.yaml", "two.yaml"):
        assert main(["explore", target("CASCADES"), *LONG, "--output", name]) == 1
    assert (folder / "one.yaml").read_bytes() == (folder / "two.yaml").read_bytes()


def test_a_right_implementation_leaves_nothing_behind_and_shows_progress(
    folder, capsys, monkeypatch
):
    ticks = iter(range(10**9))
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 100)
    assert main(["explore", "--time", "5"]) == 0
    said = capsys.readouterr()
    assert "Violations: 0" in said.out
    assert "/5 s · Programs: " in said.err
    assert not list(folder.iterdir())


def test_unsupported_steps_hide_no_other_violation(folder, capsys):
    assert main(["explore", target("WithoutQueries"), *LONG]) == 1
    assert "Unsupported trials: " in capsys.readouterr().out


def test_a_feature_that_is_left_out_hides_no_other_violation(capsys):
    assert main(["explore", target("CASCADES"), *LONG, "--without", "namespaces"]) == 1
    said = capsys.readouterr().out
    assert "Left out: namespaces" in said
    assert "delete.no-cascade: " in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--ignore", "tx.atomik"], "tx.atomic"),
        (["--output", "absent/case.yaml"], "existing folder"),
        ([target("Broken"), *LONG], "the disk is gone"),
        ([target("Useless"), "--time", "0.2"], "nothing was checked"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(arguments, cause, capsys):
    assert main(["explore", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_parser_does_not_import_hypothesis():
    code = "import sys, entitygroups_conformance.explore; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_server_keeps_its_data():
    from entitygroups.server.process import running

    def call(method, body):
        url = f"http://{server.host_port}/v1/projects/conformance:{method}"
        headers = {"Content-Type": "application/json"}
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(urllib.request.Request(url, json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)

    def contents():
        queries = ({}, {"kind": [{"name": "__namespace__"}]})
        return [call("runQuery", {"query": query})["batch"]["entityResults"] for query in queries]

    with running() as server:
        keys = [{"path": [{"kind": kind, "name": name}]} for kind in "AB" for name in "abc"]
        puts = [{"upsert": {"key": key}} for key in keys]
        call("commit", {"mode": "NON_TRANSACTIONAL", "mutations": puts})
        before = contents()
        assert main(["explore", f"http://{server.host_port}", "--seed", "1", "--time", "6"]) != 1
        assert contents() == before


def blamed_on(spec, *options):
    assert main(["explore", spec, *LONG, "--output", "found.yaml", *options]) == 1
    assert main(["run", spec, "--no-builtin", "--cases", "found.yaml", *options[:2]]) == 1
    assert main(["run", "--no-builtin", "--cases", "found.yaml"]) == 0
    return load_suite(["found.yaml"], builtin=False).cases[0].clauses[0]


def test_googles_stub_deviates_in_more_than_one_way():
    pytest.importorskip("google.appengine")
    first = blamed_on("appengine")
    assert blamed_on("appengine", "--edition", "datastore", "--ignore", first) != first


@pytest.mark.peers
@pytest.mark.parametrize("edition", ["datastore", "firestore"])
def test_googles_emulators_deviate(edition):
    if google_emulators.launcher(edition) is None:
        pytest.skip("Google's emulator is not installed")
    with google_emulators.running(edition) as emulator:
        assert blamed_on(f"grpc://{emulator.host_port}", "--edition", edition)
