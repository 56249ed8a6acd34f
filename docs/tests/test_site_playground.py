"""The playground's Python: its verdicts, its frames, and the reader's own order of steps."""

import json
import re

import pytest

from docs.sitekit import browser, case_text, specification
from docs.sitekit.layout import DOCS
from entitygroups_conformance.cases.loader import parse_cases
from evidence.faults import FAULTS

SUITE = specification.suite()
CASES = {case.id: case for case in SUITE.cases}


def play(case="no-lost-update", **changes):
    request = {"text": case_text.text_of(CASES[case]), "edition": "datastore", "moves": []}
    request |= {"module": "playground", "mode": "optimistic", "fault": "", "language": "en"}
    events = []
    browser.answer(json.dumps(request | changes), events.append)
    [event] = events
    return json.loads(event)


def replies(played, step):
    entries = [frame["entry"] for frame in played["frames"] if frame["entry"]]
    return [(e["who"], e.get("reply", "waits").split(":")[0]) for e in entries if e["step"] == step]


def test_the_text_of_every_case_loads_alone_as_the_same_case():
    def parts(case):
        steps = [(step.client, step.source) for step in case.given + case.steps + case.then]
        return repr((case.id, case.clauses, steps, [row.source for row in case.outcomes]))

    for case in SUITE.cases:
        [alone] = parse_cases(case_text.text_of(case), "case.yaml", SUITE.clauses)
        assert parts(alone) == parts(case)


def test_every_case_plays_and_none_fails():
    for case in SUITE.cases:
        played = play(case.id, edition=specification.edition_for(case))
        assert played["verdict"]["status"] in ("pass", "disputed", "skipped"), case.id
        assert (played["verdict"]["status"] == "skipped") == (not played["frames"]), case.id


def test_a_frame_shows_a_snapshot_that_is_older_than_the_datastore_and_a_pending_write():
    frame = next(f for f in play()["frames"] if f["clients"]["A"]["state"] == "ended")
    assert frame["picture"]["groups"][0]["root"]["properties"] == "{owner: 'ana'}"
    assert frame["clients"]["B"]["lists"] == {
        "snapshot": ["Seat:'front' {owner: 'nobody'}"],
        "puts": ["Seat:'front' {owner: 'bo'}"],
    }


def moving(clients, **changes):
    """Play as a reader would who lets these clients move, in turn."""
    played = play(**changes)
    at = next(at for at, frame in enumerate(played["frames"]) if frame["choices"])
    for client in clients:
        frame = played["frames"][at]
        played = play(moves=[*frame["moves"], frame["choices"][client]["index"]], **changes)
        at += 1
    return played, played["frames"][at]


def test_another_order_has_another_winner():
    assert replies(play(), "commit") == [("A", "ok"), ("B", "conflict")]
    played, _ = moving("ABABBB")
    assert replies(played, "commit") == [("B", "ok"), ("A", "conflict")]
    assert played["verdict"]["reordered"]
    assert not moving("ABAB")[0]["verdict"]["reordered"]


def test_under_locks_the_younger_client_waits_for_the_older():
    played, frame = moving("ABABBB", mode="pessimistic", edition="firestore")
    assert (frame["clients"]["B"]["state"], frame["clients"]["B"]["holder"]) == ("waiting", "A")
    assert frame["clients"]["A"]["lists"]["readLocks"] == ["Seat:'front'"]
    assert list(frame["choices"]) == ["A"]
    assert replies(played, "commit") == [("B", "waits"), ("A", "ok"), ("B", "conflict")]


def test_a_step_is_not_offered_before_its_capture_is_made():
    _, frame = moving("A", case="sibling-write-conflicts")
    assert list(frame["choices"]) == ["A"]


def test_the_edition_changes_the_outcome():
    assert replies(play("sibling-write-conflicts"), "commit") == [("A", "conflict")]
    played = play("sibling-write-conflicts", edition="firestore")
    assert replies(played, "commit") == [("A", "ok")]
    assert not played["verdict"]["applies"]


def test_a_planted_fault_loses_an_update():
    played = play(fault="last-commit-wins")
    assert replies(played, "commit") == [("A", "ok"), ("B", "ok")]
    assert played["verdict"]["status"] == "fail"


def test_the_faults_on_offer_exist():
    template = (DOCS / "_templates" / "widgets" / "playground.html").read_text("utf-8")
    offered = re.findall(r'"([\w-]+)": _', template.partition('name="fault"')[2])
    assert offered and set(offered) <= set(FAULTS)


@pytest.mark.parametrize("moves", [[99], [-1], [7, 0, 7]])
def test_moves_that_do_not_fit_the_case_break_nothing(moves):
    assert play(moves=moves)["kind"] == "played"


def test_a_mistake_is_reported_at_its_line():
    text = case_text.text_of(CASES["no-lost-update"])
    mistake = play(text=text.replace("A: commit", "A: comit"))
    assert mistake["kind"] == "mistake"
    assert "comit" in text.replace("A: commit", "A: comit").splitlines()[mistake["line"] - 1]
