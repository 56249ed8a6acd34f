"""Running the suite's command in tests."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import runner_fakes
from entitygroups_conformance import cli, i18n
from runner_fakes import case_text

GOOD = case_text("then: [{put: [A, a]}, {get: [A, a], is: {}}]", "good", "entity.read")
BAD = case_text("then: [{get: [A, a], is: {v: 1}}]", "bad", "key.unique")


@pytest.fixture(name="command")
def command_fixture(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and give its exit status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def run(*arguments, cases=None):
        if cases:
            Path("mine.yaml").write_text(cases, encoding="utf-8")
            arguments += ("--no-builtin", "--cases", "mine.yaml", "--edition", "datastore")
        status = cli.main(arguments)
        return status, "".join(capsys.readouterr())

    yield run
    i18n.set_language("en")


def adapter(*arguments):
    return "exec:" + shlex.join([sys.executable, runner_fakes.__file__, *arguments])


def statuses():
    return {r["case"]: r["status"] for r in json.loads(Path("run.json").read_bytes())["results"]}
