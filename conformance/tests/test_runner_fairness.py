"""A verdict is fair to a partial implementation, and its numbers are true."""

import json
import re
from pathlib import Path

import pytest
import yaml

from entitygroups_conformance import i18n
from entitygroups_conformance.cases.clauses import load_clauses, load_disputes
from entitygroups_conformance.cases.features import BASIC, FEATURES
from entitygroups_conformance.cases.suite import Suite, load_suite
from entitygroups_conformance.errors import SuiteError, TargetError
from entitygroups_conformance.reports import json_report
from entitygroups_conformance.reports.comparison import compare
from entitygroups_conformance.run.edition_hint import likelier_edition
from entitygroups_conformance.run.probes import Probes, with_cause
from entitygroups_conformance.run.results import Run
from entitygroups_conformance.run.runner import Runner
from runner_commands import BAD, GOOD, command_fixture, statuses  # noqa: F401
from runner_fakes import Altered, Forgetful, case_text, load_case, play

QUERY = "then: [{query: {kind: A}, keys: []}]"


def greeting(**hello):
    return Altered(lambda request, reply: {"ok": hello} if request["op"] == "hello" else reply)


def run_all(target, *cases):
    runner = Runner(target, Suite(load_clauses(), cases))
    return list(runner.run_all((case, "datastore") for case in cases))


@pytest.mark.parametrize(
    ("step", "features"),
    [
        ("{put: [A, a], value: {query: 1, mask: {time: '2009-08-01T00:00:00Z'}}}", ""),
        ("{get: [{namespace: n, database_id: d}, A, a]}", "namespaces databases"),
        ("{write: [{insert: [A, a], mask: []}]}", "insert-update masks"),
        ("{put: [A, a], value: {v: {entity: {}, key: [B]}}}", "embedded-entities embedded-keys"),
        ("{query: {where: [[v, in, [1]]]}, cursor: $c}", "queries disjunctions cursors"),
        ("{query: {kind: __kind__}, results: [{version: $v}]}", "queries metadata versions"),
        ("{gql: x, aggregation: true, time: $t}", "queries gql aggregations times"),
    ],
)
def test_a_case_has_the_features_that_it_uses(step, features):
    assert load_case(f"then: [{step}]").features == set(features.split())


def test_an_adapter_gets_only_what_it_claims():
    target = greeting(features=["transactions"])
    result = play(QUERY, target)
    assert (result.status, result.without, len(target.requests)) == ("skipped", ("queries",), 1)
    with pytest.raises(SuiteError, match="try queries"):
        play(QUERY, greeting(features=["querys"]))


def test_a_released_adapter_sees_only_the_released_protocol():
    target, suite = greeting(consistent=True), load_suite()
    runner = Runner(target, suite)
    assert runner.features == BASIC
    list(runner.run_all((case, "firestore") for case in suite.cases[::3]))
    released = {"op", "client", "protocol", "edition", "keys", "mutations", "query", "read_only"}
    assert {name for request in target.requests for name in request} == released


def test_the_score_and_the_badge_say_what_was_left_out(command):
    options = ("--without", "queries,cursors", "--json", "run.json", "--badge", "badge.svg")
    status, output = command("run", *options, cases=GOOD + case_text(QUERY, "asks"))
    assert (status, statuses()) == (0, {"good": "pass", "asks": "skipped"})
    assert "1 of 1 passed\nLeft out: queries (" in output
    assert "1/1 without queries" in Path("badge.svg").read_text()
    assert "Left out: queries" in command("report", "run.json")[1]


def test_a_run_suggests_the_fewest_features_to_leave_out(command):
    Path("plain.py").write_text(
        "from entitygroups_conformance.targets.reference import Reference\n"
        "class Store(Reference):\n"
        "    def send(self, request):\n"
        "        lacks = request['op'] in ('query', 'allocate')\n"
        "        return {'error': 'unsupported'} if lacks else super().send(request)\n"
    )
    steps = ["query: {}", "query: {project: [v]}", "query: {namespace: n}", "allocate: [[A]]"]
    cases = GOOD + "".join(case_text(f"then: [{s}]", f"c{n}") for n, s in enumerate(steps))
    advice = command("run", "python:plain:Store", cases=cases)[1].splitlines()[-1].split()[-2:]
    assert advice == ["--without", "queries,id-allocation"]
    assert command("run", "python:plain:Store", *advice, cases=cases)[0] == 0


def test_every_feature_is_listed(command):
    lines = command("list", "--features")[1].splitlines()
    assert [line.split()[0] for line in lines] == list(FEATURES)


@pytest.mark.parametrize(("answer", "agrees"), [("null", True), ("{}", False)])
def test_a_disputed_case_takes_a_side_and_fails_nobody(command, answer, agrees):
    slug = next(slug for slug, each in load_disputes().items() if "datastore" in each.editions)
    case = case_text(f"disputed: {slug}\n  then: [{{get: [A, a], is: {answer}}}]", "open")
    status, output = command("run", "--json", "run.json", cases=GOOD + case)
    result = json_report.read("run.json").results[1]
    assert (status, result.status, result.dispute, result.agrees) == (0, "disputed", slug, agrees)
    assert "1 of 1 passed" in output


def test_a_missing_index_is_unsupported_unless_the_case_expects_it():
    def lacks_index(request, reply):
        return {"error": "needs-index"} if request["op"] == "query" else reply

    result = play(QUERY, Altered(lacks_index))
    assert (result.status, "list --indexes" in result.message) == ("unsupported", True)
    assert play("then: [{query: {}, refused: needs-index}]", Altered(lacks_index)).status == "pass"
    assert play("then: [{query: {kind: Bare}}]", Altered(lacks_index)).status == "fail"


def test_missing_indexes_start_no_search_for_another_edition():
    def lacks_index(request, reply):
        return {"error": "needs-index"} if request["op"] == "query" else reply

    runner = Runner(Altered(lacks_index), load_suite())
    results = [runner.run(load_case(QUERY, clauses="query.strong"), "firestore")]
    probes = Probes(runner, results)
    assert (likelier_edition(probes, results), probes.tried) == (None, [])


def test_the_indexes_come_from_the_cases_and_fit_the_free_limit(command):
    steps = "then: [{put: [A], id: $a}, {query: {kind: B, ancestor: [A, $a], order: [-v]}}]"
    assert yaml.safe_load(command("list", "--indexes", cases=case_text(steps))[1])["indexes"] == [
        {"kind": "B", "ancestor": True, "properties": [{"name": "v", "direction": "desc"}]}
    ]
    ours = yaml.safe_load(command("list", "--indexes", "--edition", "firestore")[1])["indexes"]
    assert 10 < len(ours) <= 200


def test_a_wrong_status_counts_against_the_clause_of_its_case():
    target = Altered(lambda request, reply: {"error": "OOPS"} if "error" in reply else reply)
    result = play("then: [{put: [A, __x__], refused: invalid}]", target)
    [column], rows = compare([Run("", "", "", "", [result])], [])
    assert {slug: str(cell) for slug, [cell] in rows.items()} == {
        "tx.serializable": "✗ 0/1",
        "status.codes": "✗ 0/1",
    }
    assert str(column.total) == "✗ 0/1"


def test_blame_is_the_same_whichever_cases_are_selected():
    body = "then: [{put: [A, a]}, {get: [A, a], is: {}}]"
    cases = [load_case(body, id="own", clauses="entity.read")]
    cases += [load_case(body, id="other", clauses="key.unique, entity.read")]
    runner = Runner(Forgetful(), Suite(load_clauses(), cases))
    for selected in (cases, cases[1:]):
        results = [runner.run(case, "datastore") for case in selected]
        assert with_cause(results[-1], Probes(runner, results)).cause == "entity.read"


def test_the_rules_of_a_source_text_can_be_passed_alone():
    suite = load_suite()
    stated = {slug for slug, clause in suite.clauses.items() if clause.sources}
    cases = suite.select(sources=["*"])
    assert {slug for case in cases for slug in case.clauses} <= stated
    assert {c.clauses[0] for c in cases} == stated & {c.clauses[0] for c in suite.cases}


def test_a_probe_that_breaks_is_told_and_is_in_no_report(command):
    options = ("--clause", "tx.25-groups", "--json", "run.json")
    status, output = command("run", "python:runner_fakes:BreaksOnProbes", *options)
    assert (status, "error" in statuses().values()) == (1, False)
    assert re.search(r"One of them, \S+ in \S+, ended in an error: KeyError", output)


def test_what_could_not_be_cleaned_up_is_told():
    def stall(request, reply):
        if request["op"] in ("query", "finish"):
            raise TargetError("left in x" if request["op"] == "finish" else "no answer")
        return reply

    assert play(QUERY, Altered(stall)).message == "no answer; left in x"


def test_a_saved_verdict_reads_in_another_language(command, monkeypatch):
    command("run", "--lang", "pt_BR", "--json", "run.json", cases=BAD)
    saved = json.loads(Path("run.json").read_bytes())["results"][0]
    assert saved["message"] == "the answer is not the expected one"
    monkeypatch.setattr(i18n.translations("pt_BR"), "gettext", str.upper)
    [result] = json_report.read("run.json").results
    assert (result.text, result.transcript[0].who) == (saved["message"].upper(), "THEN")


def test_a_transcript_gives_the_values_of_captures():
    steps = "{put: [A, a], value: {v: 7}}, {get: [A, a], is: $p}, {get: [A, b], is: $p}"
    entry = play(f"then: [{steps}]").transcript[-1]
    assert (entry.captured, entry.expected) == (("$p = {v: 7}",), "{is: {v: 7}}")


def test_a_fault_in_every_reply_fails_only_the_case_that_watches_it():
    broken = {"broken": [{"clause": "key.order", "detail": "upside down"}]}
    target = Altered(lambda request, reply: reply | broken if request["op"] == "query" else reply)
    watcher = load_case("watches: true\n  then: [{put: [A, a]}]", id="w", clauses="key.order")
    first, last = run_all(target, load_case(QUERY), watcher)
    assert (first.status, last.status, last.case) == ("pass", "fail", "w")
    assert "sample (upside down)" in last.message
    assert [entry.wrong for entry in last.transcript] == [True]


def test_a_reply_with_no_usable_answer_fails_under_the_clause_that_it_broke():
    reply = {"error": "broken", "broken": [{"clause": "key.order"}]}
    target = Altered(lambda request, right: reply if request["op"] == "query" else right)
    result = play("then: [{query: {}, refused: invalid}]", target)
    assert (result.status, result.clauses[0]) == ("fail", "key.order")


def test_a_case_is_repeated_in_each_watched_shape():
    def alter(request, reply):
        if request["op"] == "finish":
            return {"ok": {"shapes": ["key.order", "key.depth"]}}
        resets = [each for each in target.requests if each["op"] == "reset"]
        return {"error": "invalid"} if request["op"] == "query" and "shape" in resets[-1] else reply

    target = Altered(alter)
    watcher = load_case("watches: true\n  then: [{put: [A, a]}]", id="w", clauses="key.order")
    results = run_all(target, load_case(QUERY), load_case(QUERY, id="second"), watcher)
    assert [result.status for result in results] == ["pass", "pass", "fail"]
    shapes = [each.get("shape") for each in target.requests if each["op"] == "reset"]
    assert shapes == [None, "key.order", None, None]


def test_a_failure_in_doubt_is_tried_again_and_then_an_error():
    doubt = {"ok": {"doubt": "a commit was repeated"}}
    target = Altered(lambda request, reply: doubt if request["op"] == "finish" else reply)
    assert play(QUERY, target).status == "pass"
    result = play("then: [{get: [A, a], is: {}}]", target)
    assert (result.status, result.message) == ("error", "a commit was repeated")
    assert sum(request["op"] == "get" for request in target.requests) == 3
