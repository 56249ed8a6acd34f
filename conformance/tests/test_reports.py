"""The reports: what they say, that a target's text stays text, and that bad files are refused."""

import argparse
import json
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from entitygroups_conformance.commands import report as command
from entitygroups_conformance.errors import FileError, SuiteError
from entitygroups_conformance.reports import badge, json_report, junit
from entitygroups_conformance.run.results import Entry, Result, Run

NASTY = "\"'><script>x</script>]]>[bold]{{ 7*7 }}\x1b[2J\x00\ud800&中"
STEP = Entry("A", "{get: [Story, tale]}", "null", True, ("curl one", "curl two"))
RESULTS = [
    Result("kept", "datastore", "pass", ("key.unique",)),
    Result("lost", "datastore", "fail", ("tx.atomic", "key.unique"), "Lost", "wrong", "", (STEP,)),
    Result("known", "datastore", "known-failure", ("tx.atomic",), reason="not written yet"),
    Result("absent", "datastore", "unsupported", ("query.kind",)),
    Result("broke", "firestore", "error", ("query.kind",)),
]
RUN = Run("store", "1.0", "2026-01-31", "entitygroups-conformance run", RESULTS)
NASTY_ENTRY = Entry(NASTY, NASTY, NASTY, True, (NASTY,))
NASTY_RESULT = Result(
    NASTY, "datastore", "fail", (NASTY,), *[NASTY] * 3, (NASTY_ENTRY,), NASTY, (NASTY,)
)
NASTY_RUN = Run(NASTY, NASTY, "2026-01-31", NASTY, [NASTY_RESULT])


def report(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.main(parser.parse_args([str(argument) for argument in arguments]))


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.fixture
def saved(tmp_path):
    json_report.write(RUN, tmp_path / "run.json")
    return tmp_path / "run.json"


@pytest.mark.parametrize("run", [RUN, NASTY_RUN, replace(RUN, results=[])])
def test_json_comes_back_as_it_was(run, tmp_path):
    json_report.write(run, tmp_path / "new" / "run.json")
    assert json_report.read(tmp_path / "new" / "run.json") == run


def test_json_as_an_editor_saves_it(saved):
    text = json.dumps(json.loads(saved.read_bytes()), indent=2) + "\n\n"
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert json_report.read(saved) == RUN


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "in format 1"),
        ('"pass"', '"passed"', r"\.results\[0\]\.status: expected pass"),
        ('"wrong": true', '"wrong": 1', r"\.results\[1\]\.transcript\[0\]\.wrong"),
        ('"firestore"', '"Firestore"', r"\.results\[4\]\.edition"),
        ('"reason"', '"raeson"', "found 'raeson'"),
        ('"case": "kept", ', "", r"\.results\[0\]\.case is missing"),
        ('"kept"', '"lost"', "appears twice"),
        ('"name"', '"name": "", "name"', "appears twice"),
        ("2026-01-31", "31/01/2026", "YYYY-MM-DD"),
        ('"known",', '"known"', r"run\.json:4: JSON"),
        ('"1.0"', "[" * 200_000, "recursion|Stack overflow"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_report_is_refused(saved, old, new, cause):
    saved.write_text(saved.read_text().replace(old, new))
    with pytest.raises(FileError, match=cause):
        json_report.read(saved)


def test_junit_fails_exactly_what_fails_the_run():
    root = ElementTree.fromstring(junit.render(RUN))
    assert [root.get(name) for name in ("tests", "failures", "errors")] == list("521")
    assert [suite.get("skipped") for suite in (root, *root)] == [None, "1", "0"]
    assert [suite.get("name") for suite in root] == ["store (datastore)", "store (firestore)"]
    failure = root.find(".//testcase[@name='lost'][@classname='datastore.tx.atomic']/failure")
    assert "! A: {get: [Story, tale]} -> null" in failure.text
    assert failure.text.endswith("curl one\ncurl two")
    assert root.find(".//skipped").get("message") == "not written yet"


@pytest.mark.parametrize(
    ("picked", "score", "colour"),
    [
        ([0], "1/1", badge.GREEN),
        ([0, 2], "1/2", badge.AMBER),
        ([0, 2, 3], "1/3", badge.RED),
        ([], "0/0", badge.RED),
    ],
)
def test_badge(picked, score, colour):
    svg = ElementTree.fromstring(badge.render(replace(RUN, results=[RESULTS[n] for n in picked])))
    assert svg.findall(".//{*}text")[1].text == score
    assert svg.findall(".//{*}rect")[-1].get("fill") == colour


def test_a_targets_text_stays_text(tmp_path, capsys):
    json_report.write(NASTY_RUN, run := tmp_path / "run.json")
    html, xml, svg = (tmp_path / name for name in ("a.html", "a.xml", "a.svg"))
    report(run, "--html", html, "--junit", xml, "--badge", svg)
    assert "script" not in {tag for tag, _attributes in tags(html.read_text("utf-8"))}
    assert "{{ 7*7 }}\\x1b[2J" in html.read_text("utf-8")
    assert "<script>x</script>" in "".join(ElementTree.parse(xml).getroot().itertext())
    assert ElementTree.parse(svg).findtext("{*}title") == "entitygroups datastore: 0/1"
    report(run)
    assert "\x1b[2J" not in capsys.readouterr().out


def test_without_options_it_prints_the_clauses_that_fail(saved, capsys):
    assert report(saved, saved) == 0
    printed = capsys.readouterr().out
    assert "tx.atomic" in printed
    assert "key.unique" not in printed


def test_mistakes_on_the_command_line_lose_nothing(saved, tmp_path):
    with pytest.raises(SystemExit):
        report("--html", saved, saved)
    with pytest.raises(SuiteError, match="one run"):
        report(saved, saved, "--badge", tmp_path / "a.svg")
    with pytest.raises(FileError):
        report(saved, "--junit", tmp_path, "--html", tmp_path / "a.html")
    assert (tmp_path / "a.html").exists()
    assert json_report.read(saved) == RUN
