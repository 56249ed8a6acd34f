"""The commands `run` and `list`, as a maintainer uses them."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from entitygroups_conformance import cli, i18n
from entitygroups_conformance.reports.findings import findings
from entitygroups_conformance.run.results import Entry, Result
from runner_commands import BAD, GOOD, adapter, command_fixture, statuses  # noqa: F401
from runner_fakes import LOST_UPDATE, case_text

TRAP = case_text("then: [{put: [Trap, __x__], refused: invalid}]", "trap")


def test_the_reference_runs_in_every_edition_that_holds_the_case(command):
    status, _output = command("run", "--clause", "name.leading-digit", "--json", "run.json")
    results = json.loads(Path("run.json").read_bytes())["results"]
    assert (status, {result["edition"] for result in results}) == (0, {"gae-2008", "gae-2009"})


def test_selection_by_source_text(command):
    listed = {
        text: command("list", "--clauses", "--source", text)[1] for text in ("pt_BR", "zh_CN")
    }
    assert "name.reserved" in listed["pt_BR"]
    assert "name.reserved" not in listed["zh_CN"]


def test_a_failure_shows_steps_replies_outcomes_and_the_clause(command):
    status, output = command("run", cases=case_text(LOST_UPDATE.replace("conflict", "ok")))
    assert status == 1
    assert "✗ B     commit" in output
    assert "→ conflict" in output
    assert "{A: ok, B: ok, $a: nobody, $b: ana, $last: bo}" in output
    assert "tx.serializable: Committed transactions" in output


def test_many_failures_fit_a_screen_and_add_up_with_the_three_texts_first(command):
    status, output = command("run", "python:runner_fakes:Forgetful")
    assert status == 1
    assert "three source texts" in output.splitlines()[1]
    assert len(output.splitlines()) <= 26
    assert "--edition" not in output
    sections = output.split("\nRules ")[1:]
    assert len(sections) == 2
    for section in sections:
        passed, total = map(int, re.search(r"(\d+) of (\d+) passed", section).groups())
        assert sum(map(int, re.findall(r"^  \S +(\d+)  ", section, re.M))) == total - passed > 0


def test_text_cannot_command_the_terminal(command):
    _status, output = command("run", cases=BAD.replace("A sample", r'"\e[2J[red]"'))
    assert r"\x1b[2J[red]" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --case no-lost-updat", "try no-lost-update"),
        ("run --case xyzzy", "no case has the id xyzzy; try entitygroups-conformance list"),
        ("run --clause xyzzy.*", "no clause is called xyzzy.*"),
        ("run --source fr", "pt_BR, zh_CN, zh_TW"),
        ("run --clause tx.any-groups --edition datastore", "no case is selected"),
        ("run --no-builtin", "no case is selected"),
        ("run --cases absent.yaml", "absent.yaml: No such file"),
        ("run --known-failures absent.yaml", "absent.yaml: No such file"),
        ("run localhost:8081", "unknown target"),
        ("run appengine --store x.db", "--store goes only with"),
        ("run exec:./absent", "cannot start the adapter ./absent"),
        ("run exec:", "cannot start the adapter"),
        ("run python:absent:Store", "No module named 'absent'\n"),
        ("run --lang xx", "no catalog for xx"),
    ],
)
def test_a_run_that_cannot_be_made_says_why_in_one_line(command, arguments, cause):
    status, output = command(*arguments.split())
    assert (status, len(output.splitlines())) == (2, 1)
    assert cause in output


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("crash", "exit status 3"),
        ("stall", "did not answer within 4 s"),
        ("junk", "Listening on port 80"),
        ("not-utf8", "breaks the protocol"),
        ("not-a-reply", "{'result': 1}"),
        ("two-answers", "breaks the protocol"),
        ("wrong-shape", "decimal string"),
        ("deep", "breaks the protocol"),
        ("endless", "longer than 64 MiB"),
    ],
)
def test_a_broken_adapter_is_an_error_and_the_next_case_starts_afresh(command, trouble, cause):
    timeout = "4" if trouble == "stall" else "30"
    options = ("--json", "run.json", "--timeout", timeout)
    status, output = command("run", adapter(trouble), *options, cases=TRAP + GOOD)
    assert (status, statuses()) == (2, {"trap": "error", "good": "pass"})
    assert cause in output


def test_an_adapter_in_process_that_stalls_is_replaced(command):
    options = ("--json", "run.json", "--timeout", "1")
    command("run", "python:runner_fakes:Stalls", *options, cases=TRAP + GOOD)
    assert statuses() == {"trap": "error", "good": "pass"}


def test_a_target_that_keeps_breaking_is_given_up(command):
    cases = "".join(GOOD.replace("good", f"good-{number}") for number in range(9))
    status, output = command("run", "python:runner_fakes:Raises", cases=cases)
    assert status == 2
    cause = output.index("3  KeyError: 'no such table' (runner_fakes.py:")
    assert cause < output.index("6  not run")


def test_a_bare_unsupported_names_the_request(command):
    Path("nothing.py").write_text(
        "class Store:\n"
        "    def send(self, request):\n"
        "        return {'error': 'unsupported'} if 'client' in request else {'ok': {}}\n"
    )
    status, output = command("run", "python:nothing:Store", cases=GOOD)
    assert (status, "1  the target does not support write" in output) == (1, True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_lets_the_adapter_clean_up(tmp_path, number):
    log, cases = tmp_path / "log", tmp_path / "mine.yaml"
    cases.write_text(TRAP.replace("then: [", "then: [" + "{put: [Trap, a]}, " * 60))
    log.touch()
    arguments = ["run", adapter("slow", str(log)), "--no-builtin", "--cases", cases, "--lang=en"]
    with subprocess.Popen(
        [sys.executable, "-m", "entitygroups_conformance", *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while "write" not in log.read_text() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        assert process.stderr.read() == b"entitygroups-conformance: interrupted\n"
    assert (process.returncode, log.read_text().split()[-1]) == (130, "finish")


def test_a_target_of_another_edition_gets_the_flag(command):
    output = command("run", "python:runner_fakes:AlwaysFirestore", "--clause", "tx.*")[1]
    assert "--edition firestore" in output


def test_one_failure_alone_suggests_no_edition(command):
    Path("digits.py").write_text(
        "from entitygroups_conformance.targets.reference import Reference\n"
        "class Store(Reference):\n"
        "    def send(self, request):\n"
        "        reply = super().send(request)\n"
        "        return {'ok': []} if 'name.leading-digit' in str(reply) else reply\n"
    )
    options = ("--edition", "gae-2009", "--clause", "name.leading-digit")
    status, output = command("run", "python:digits:Store", *options)
    assert (status, "--edition" in output) == (1, False)
    status, output = command("run", cases=BAD.replace("key.unique", "tx.25-groups"))
    assert (status, "--edition" in output) == (1, False)


@pytest.mark.parametrize(
    ("cases", "cause"),
    [
        (BAD.replace("key.unique", "xyzzy"), "no clause is called xyzzy; try entitygroups-"),
        (case_text("then: [{query: {where: [[a, >=, 1]]}}]"), "'>=, 1]]}}]'"),
    ],
)
def test_a_mistake_in_your_own_case_is_pointed_out(command, cases, cause):
    status, output = command("run", cases=cases)
    assert (status, cause in output) == (2, True)


def test_one_cause_is_one_finding():
    def failed(case, *clauses, reply="null", cause=""):
        entries = (Entry("A", "", reply, True),)
        return Result(case, "datastore", "fail", clauses, transcript=entries, cause=cause)

    results = [
        failed("a", "query.ancestor"),
        failed("b", "delete.no-cascade", "query.ancestor", cause="query.ancestor"),
        failed("c", "id.allocate", reply="INTERNAL: not written yet"),
        failed("d", "id.fresh", reply="INTERNAL: not written yet"),
    ]
    assert [(f.clause or f.said, len(f.results)) for f in findings(results)] == [
        ("query.ancestor", 2),
        ("INTERNAL: not written yet", 2),
    ]


@pytest.mark.parametrize(
    ("locale", "title"),
    [
        ("pt_BR.UTF-8", "Uma amostra"),
        ("pt", "Uma amostra"),
        ("zh_CN", "样本"),
        ("zh-Hans", "样本"),
        ("zh_HK", "範例"),
        ("fr:zh_TW", "範例"),
        ("fr_FR", "A sample"),
        ("C.UTF-8", "A sample"),
    ],
)
def test_titles_follow_the_locale_unless_a_language_is_given(
    command, monkeypatch, tmp_path, locale, title
):
    for language, text in {"pt_BR": "Uma amostra", "zh_CN": "样本", "zh_TW": "範例"}.items():
        catalog = tmp_path / language / "LC_MESSAGES" / "conformance.po"
        catalog.parent.mkdir(parents=True)
        catalog.write_text(f'msgid "A sample"\nmsgstr "{text}"\n', encoding="utf-8")
    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    monkeypatch.setattr(i18n, "translations", i18n.translations.__wrapped__)
    monkeypatch.setenv("LANGUAGE", locale)
    assert command("list", cases=GOOD)[1].endswith(f"{title}\n")
    assert command("list", "--lang", "pt-br", cases=GOOD)[1].endswith("Uma amostra\n")


def test_the_words_of_argparse_follow_the_language(command, monkeypatch, capsys):
    words = {"usage: ": "uso: ", "options": "opções"}
    catalog = SimpleNamespace(gettext=lambda message: words.get(message, message))
    monkeypatch.setattr(i18n, "translations", lambda _name: catalog)
    with pytest.raises(SystemExit):
        command("run", "--lang", "pt_BR", "--help")
    output = capsys.readouterr().out
    assert output.startswith("uso: entitygroups-conformance run")
    assert "\nopções:\n" in output


@pytest.mark.parametrize("language", i18n.languages())
def test_translations_keep_the_placeholders_of_argparse(language):
    placeholders = re.compile(r"%(?:\(\w+\))?.|\n").findall
    for message in cli.ARGPARSE_MESSAGES:
        translated = i18n.translations(language).gettext(message)
        assert sorted(placeholders(translated)) == sorted(placeholders(message))
