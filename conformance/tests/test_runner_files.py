"""Known-failures files, and the care with which a run writes any file."""

import errno
import os
from pathlib import Path

import pytest

from runner_commands import BAD, GOOD, command_fixture, statuses  # noqa: F401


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


@pytest.mark.parametrize("entry", ["key.unique", "key.*", "ba?", "b*"])
def test_an_entry_may_be_a_clause_or_a_pattern_and_must_still_be_needed(command, entry):
    known = Path("known.yaml")
    known.write_text(f'"{entry}": Soon\n')
    fixed = BAD.replace("{v: 1}", "null")
    options = ("--known-failures", known.name, "--json", "run.json")
    assert command("run", *options, cases=GOOD + BAD + fixed.replace("bad", "bar"))[0] == 0
    assert statuses() == {"good": "pass", "bad": "known-failure", "bar": "pass"}
    assert (
        command("run", *options, "--case", "bar", cases=BAD + fixed.replace("bad", "bar"))[0] == 0
    )
    command("run", "--write-known-failures", known.name, cases=BAD)
    assert known.read_text() == f'"{entry}": Soon\n'
    status, output = command("run", *options, cases=GOOD + fixed)
    assert (status, f"{entry} is listed as a known failure" in output) == (1, True)


def test_a_watcher_that_passes_alone_is_not_stale(command):
    Path("known.yaml").write_text("good: Breaks in other cases\n")
    cases = GOOD + "  watches: true\n" + BAD
    assert command("run", "--known-failures", "known.yaml", "--case", "good", cases=cases)[0] == 0


def test_a_pattern_that_matches_nothing_is_refused(command):
    Path("known.yaml").write_text("xyzzy-*: Soon\n")
    assert command("run", "--known-failures", "known.yaml", cases=BAD)[0] == 2


@pytest.mark.parametrize(
    "options",
    [
        "--junit mine.yaml",
        "--html link.yaml",
        "--json known.yaml --known-failures known.yaml",
        "--junit known.yaml --write-known-failures ./known.yaml",
        "--junit out --badge out",
        "--store known.yaml --html known.yaml",
    ],
)
def test_no_output_overwrites_an_input_or_another_output(command, options):
    Path("link.yaml").symlink_to("mine.yaml")
    Path("known.yaml").write_text("bad: Soon\n")
    status, output = command("run", *options.split(), cases=BAD)
    assert (status, "already reads or writes" in output) == (2, True)
    assert (Path("mine.yaml").read_text(), Path("known.yaml").read_text()) == (BAD, "bad: Soon\n")


def test_a_report_does_not_overwrite_its_saved_run(command):
    command("run", "--json", "saved", cases=GOOD)
    assert command("report", "saved", "--html", "saved")[0] == 2
    assert command("report", "saved")[0] == 0


def test_a_full_disk_leaves_the_old_file(command, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("known.yaml").write_text("good: Soon\n")
    monkeypatch.setattr(os, "fsync", full)
    status, output = command("run", "--write-known-failures", "known.yaml", cases=GOOD + BAD)
    assert (status, "known.yaml: No space left" in output) == (2, True)
    assert Path("known.yaml").read_text() == "good: Soon\n"
    assert sorted(os.listdir()) == ["known.yaml", "mine.yaml"]


def test_a_rewritten_file_keeps_its_link_and_its_mode(command):
    Path("real.yaml").touch(0o640)
    Path("known.yaml").symlink_to("real.yaml")
    command("run", "--write-known-failures", "known.yaml", cases=BAD)
    assert Path("real.yaml").read_text().startswith("bad: ")
    assert Path("real.yaml").stat().st_mode & 0o777 == 0o640
