"""The commands `run` and `list`, as a maintainer uses them."""

import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import runner_fakes
from entitygroups_conformance import cli, i18n
from entitygroups_conformance.reports.findings import findings
from entitygroups_conformance.run.results import Entry, Result
from runner_fakes import LOST_UPDATE, case_text

GOOD = case_text("then: [{put: [A, a]}, {get: [A, a], is: {}}]", "good", "entity.read")
BAD = case_text("then: [{get: [A, a], is: {v: 1}}]", "bad", "key.unique")
TRAP = case_text("then: [{put: [Trap, __x__], refused: invalid}]", "trap")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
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


def test_the_three_texts_come_first_and_many_failures_fit_a_screen(command):
    status, output = command("run", "python:runner_fakes:Forgetful")
    assert status == 1
    assert "three source texts" in output.splitlines()[1]
    assert len(output.splitlines()) <= 26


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


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_lets_the_adapter_clean_up(tmp_path, number):
    log, cases = tmp_path / "log", tmp_path / "mine.yaml"
    cases.write_text(TRAP.replace("then: [", "then: [" + "{put: [Trap, a]}, " * 60))
    log.touch()
    arguments = ["run", adapter("slow", str(log)), "--no-builtin", "--cases", cases, "--lang=en"]
    with subprocess.Popen(
        [sys.executable, "-m", "entitygroups_conformance", *arguments],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while "write" not in log.read_text() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(number)
        assert process.stderr.read() == b"entitygroups-conformance: interrupted\n"
    assert (process.returncode, log.read_text().split()[-1]) == (130, "finish")


def test_known_failures_are_written_then_excused_then_found_stale(command):
    assert command("run", "--write-known-failures", "known.yaml", cases=GOOD + BAD)[0] == 1
    options = ("--known-failures", "known.yaml", "--json", "run.json")
    assert command("run", *options, cases=GOOD + BAD)[0] == 0
    assert statuses() == {"good": "pass", "bad": "known-failure"}
    status, output = command("run", *options, cases=GOOD + BAD.replace("{v: 1}", "null"))
    assert (status, "but it passes" in output) == (1, True)
    status, output = command("run", *options, cases=GOOD)
    assert (status, "known.yaml:1: no case has the id bad" in output) == (2, True)


def test_rewriting_known_failures_keeps_reasons_and_comments(command):
    known = Path("known.yaml")
    known.write_text("# Ours\ngood: >-\n  Fixed\n  since\n# Soon\nbad: Mine  # really\ngone: Old")
    command(
        "run", "--write-known-failures", "known.yaml", cases=GOOD + BAD + BAD.replace("bad", "b")
    )
    assert known.read_text().startswith('# Ours\n# Soon\nbad: Mine  # really\nb: "key.unique: ')
    assert known.read_text().endswith("\n# gone: Old\n")


def test_a_run_of_your_own_cases_keeps_the_reasons_for_ours(command):
    known = Path("known.yaml")
    known.write_text("name-reserved-refused: Not checked yet\n")
    command("run", "--write-known-failures", "known.yaml", cases=BAD)
    assert known.read_text().startswith("name-reserved-refused: Not checked yet\nbad: ")
    assert command("run", "--known-failures", "known.yaml", cases=BAD)[0] == 0


def test_another_file_is_not_overwritten_as_known_failures(command):
    assert command("run", "--write-known-failures", "mine.yaml", cases=BAD)[0] == 2
    assert Path("mine.yaml").read_text() == BAD


def test_an_error_cannot_be_a_known_failure(command):
    Path("known.yaml").write_text("good: It crashes")
    options = ("python:runner_fakes:Raises", "--known-failures", "known.yaml")
    assert command("run", *options, cases=GOOD)[0] == 2


def test_a_target_of_another_edition_gets_the_flag(command):
    assert "--edition firestore" in command("run", "python:runner_fakes:AlwaysFirestore")[1]
    assert "--edition" not in command("run", "python:runner_fakes:Forgetful")[1]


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
    def failed(case, *clauses, reply="null"):
        return Result(case, "datastore", "fail", clauses, transcript=(Entry("A", "", reply, True),))

    results = [
        failed("a", "query.ancestor"),
        failed("b", "delete.no-cascade", "query.ancestor"),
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
