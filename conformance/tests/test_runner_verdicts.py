"""The runner passes right targets, fails wrong ones for the right reason, and never hangs."""

import time

import pytest

from entitygroups_conformance.cases.model import Capture
from entitygroups_conformance.cases.values import Key
from entitygroups_conformance.run import query_retry
from entitygroups_conformance.run.matching import Unordered, match
from runner_fakes import LOST_UPDATE, Altered, Lagging, OneAtATime, play

QUERY = "then: [{put: [A, a]}, {query: {kind: A}, keys: [[A, a]]}]"


def answering(op, answer):
    return Altered(lambda request, reply: answer if request["op"] == op else reply)


def renaming_errors(status):
    return Altered(lambda request, reply: {"error": status} if "error" in reply else reply)


@pytest.mark.parametrize(
    ("pattern", "answer"),
    [
        (1, True),
        (1, 1.0),
        ("a", b"a"),
        (None, []),
        ({"v": None}, {}),
        ({}, {"v": None}),
        (Key(("A", 7)), Key(("A", "7"))),
        (Key(("A", 7)), Key(("A", 7), "blue")),
        ([1, 2], [2, 1]),
        ([1, 1, 2], Unordered([1, 2, 2])),
        ([1], Unordered([1, 1])),
        ([Capture("$x"), Capture("$x")], [1, 2]),
    ],
)
def test_near_misses_do_not_match_and_capture_nothing(pattern, answer):
    captures = {}
    assert not match(pattern, answer, captures)
    assert captures == {}


def test_a_capture_takes_what_the_other_patterns_leave():
    captures = {}
    assert match([Capture("$x"), 1], Unordered([1, 2]), captures)
    assert captures == {"$x": 2}


@pytest.mark.parametrize("target", [Altered, OneAtATime])
def test_optimistic_and_locking_implementations_both_pass(target):
    assert play(LOST_UPDATE, target()).status == "pass"


def test_a_lost_update_shows_its_outcome_beside_the_allowed_ones():
    result = play(LOST_UPDATE, answering("commit", {"ok": None}))
    assert (result.status, result.clauses) == ("fail", ("tx.serializable",))
    assert result.outcome == "{A: ok, B: ok, $a: nobody, $b: nobody, $last: ana}"
    assert result.allowed[0] == "{A: ok, B: conflict, $a: nobody, $last: ana}"


@pytest.mark.parametrize("status", ["exists", "INTERNAL"])
@pytest.mark.parametrize("body", [LOST_UPDATE, "then: [{put: [A, __x__], refused: invalid}]"])
def test_a_wrong_status_fails_only_the_clause_on_statuses(body, status):
    result = play(body, renaming_errors(status))
    assert (result.status, result.clauses[0]) == ("fail", "status.codes")
    assert [entry.reply for entry in result.transcript if entry.wrong] == [status]


def test_a_refusal_before_any_rival_has_acted_is_no_conflict_with_a_wrong_status():
    body = """steps: [A: begin, B: begin, A: {query: {}}, B: {put: [A, a]}, B: commit, A: commit]
  outcomes: [{A: [ok, conflict]}]"""
    result = play(body, answering("query", {"error": "invalid"}))
    assert (result.status, result.clauses) == ("fail", ("tx.serializable",))
    assert "must accept" in result.message


def test_a_wrong_status_does_not_hide_a_wrong_answer():
    body = "then: [{put: [A, __x__], refused: invalid}, {get: [A, a], is: {}}]"
    assert play(body, renaming_errors("INTERNAL")).clauses == ("tx.serializable",)


@pytest.mark.parametrize("section", ["then: [{put: [A, a]}]", "steps: [A: {put: [A, a]}]"])
def test_an_unexpected_refusal_fails(section):
    result = play(section, answering("write", {"error": "invalid", "detail": "full"}))
    assert result.status == "fail"
    assert [entry.reply for entry in result.transcript if entry.wrong] == ["invalid: full"]


def test_unsupported_is_not_a_refusal():
    body = "then: [{put: [A, __x__], refused: invalid}]"
    assert play(body, renaming_errors("unsupported")).status == "unsupported"


def test_a_row_counts_only_under_its_clause():
    body = """steps: [A: begin, A: {put: [A, a]}, A: {put: [B, b]}, A: commit]
  outcomes: [{A: ok, under: tx.cross-group}, {A: invalid, under: tx.one-group}]"""
    assert play(body, edition="gae-2009").status == "pass"
    assert play(body, edition="datastore").status == "pass"
    assert play(body, answering("commit", {"error": "invalid"})).status == "fail"


def test_a_row_cannot_match_through_a_capture_that_was_never_made():
    body = "steps: [A: {get: [A], is: $x}]\n  outcomes: [{A: invalid, $x: null}]"
    assert play(body).status == "fail"


@pytest.mark.parametrize(
    "element", [{"id": "0"}, {"id": "-4"}, {"name": "7"}, {}, {"kind": "B", "id": "7"}]
)
def test_an_assigned_id_must_be_positive_and_complete_the_key(element):
    target = answering("write", {"ok": [{"path": [{"kind": "A", **element}]}]})
    assert play("then: [{put: [A]}]", target).status == "fail"


def test_captured_ids_can_be_compared_and_outlive_a_reset():
    body = """given: [{put: [A], id: $a}, reset, {get: [A, $a], is: null}, {put: [A, $a+1]}]
  then: [{put: [A], id: $b}, {ascending: [0, $a, $a+1]}, {%s: [$a, $b]}]"""
    for check in ("distinct", "ascending"):  # a fresh reference issues the same first ID
        result = play(body % check)
        assert [entry.wrong for entry in result.transcript] == [False] * 6 + [True]


@pytest.mark.parametrize(
    "use", ["{put: [A, b], value: $x}", "{get: $x}", "{get: [A, $x+1]}", "{query: {start: $x}}"]
)
def test_a_capture_of_the_wrong_type_fails_the_step_that_uses_it(use):
    result = play(f"then: [{{get: [A, a], is: $x}}, {use}]")
    assert (result.status, "wrong type" in result.message) == ("fail", True)


def test_a_stopped_client_is_rolled_back_and_does_no_more():
    target = Altered()
    body = "steps: [A: begin, A: {get: [A]}, A: commit]\n  outcomes: [{A: invalid}]"
    assert play(body, target).status == "pass"
    ops = [request["op"] for request in target.requests]
    assert ops == ["hello", "reset", "begin", "get", "rollback", "finish"]


def test_a_transaction_left_open_releases_those_who_wait():
    body = "steps: [A: begin, B: {put: [A], id: $x}, C: {get: [A, $x], is: {v: 1}}]"
    result = play(body, OneAtATime())
    assert [(entry.client, entry.wrong) for entry in result.transcript][-1] == ("C", True)


def test_an_implementation_that_waits_for_ever_is_an_error():
    target = Altered()
    answer = target.send
    target.send = lambda request: {"waiting": True} if "client" in request else answer(request)
    result = play("then: [{put: [A, __x__], refused: invalid}]", target, timeout=0.05)
    assert result.status == "error"
    assert "wait after 0.05 s" in result.message
    assert target.requests[-1] == {"op": "finish"}


def test_an_interrupt_still_cleans_up():
    def interrupt(request, reply):
        if request["op"] == "commit":
            raise KeyboardInterrupt
        return reply

    target = Altered(interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(LOST_UPDATE, target)
    assert target.requests[-1] == {"op": "finish"}


def test_only_a_query_that_may_lag_is_repeated():
    assert play(QUERY, Lagging(3)).status == "pass"
    assert play(QUERY, Lagging(1), edition="firestore").status == "fail"
    assert play(QUERY.replace("kind: A", "ancestor: [A, a]"), Lagging(1)).status == "fail"
    assert play(QUERY, Lagging(10**6), lag=0.01).status == "fail"


def test_written_keys_are_fetched_before_a_query_that_may_lag():
    target = answering("hello", {"ok": {}})
    assert play(QUERY, target).status == "pass"
    assert [request["op"] for request in target.requests][2:5] == ["write", "get", "query"]


def test_the_retry_time_shrinks_until_the_implementation_shows_lag(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(query_retry.time, "sleep", lambda s: clock.__setitem__(0, clock[0] + s))
    waiter = query_retry.QueryRetry()
    for _failure in range(100):
        list(waiter.pauses())
    assert clock[0] < 5
    waiter.saw_lag()
    start = clock[0]
    list(waiter.pauses())
    assert clock[0] - start == pytest.approx(query_retry.LONGEST)


def test_slow_answers_do_not_use_up_the_tries():
    def slowly(request):
        time.sleep(0.01)
        return answer(request)

    target = Lagging(5)
    answer, target.send = target.send, slowly
    assert play(QUERY, target, lag=0.02).status == "pass"
