"""The HTML report: what it ranks, what it sets apart, where it links, and its language."""

import gettext
import re
from dataclasses import replace
from html import unescape

import pytest

from entitygroups_conformance import i18n
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.reports import html, terminal
from entitygroups_conformance.reports.html.sheets import OTHER_RULES, topic
from entitygroups_conformance.run.results import Entry, Result, Run

LONG = "{is: [" + "1234567890, " * 90 + "0]}"
STEPS = (
    Entry("given", "{put: [S, 1]}", "ok", trace=("curl one",)),
    Entry("A", "{get: [S, $p]}", "null", True, ("curl two",), LONG, ("$p = 1",)),
)


def failed(case, clause):
    return Result(case, "datastore", "fail", (clause,), "Title", "wrong answer", transcript=STEPS)


RESULTS = [
    Result("c0", "datastore", "pass", ("key.unique",)),
    failed("c1", "query.limit"),
    failed("c2", "key.order"),
    failed("c3", "key.order"),
    failed("c4", "name.reserved"),
    Result("c5", "datastore", "known-failure", ("tx.atomic",), reason="not written yet"),
    Result("c6", "datastore", "unsupported", ("query.kind",), message="no such call"),
    Result("c7", "datastore", "skipped", ("query.cursor",), without=("cursors",)),
    Result("c8", "datastore", "disputed", ("id.fresh",), dispute="8"),
]
RUN = Run("1", "1.0", "2026-01-31", "run", RESULTS)


def section(page, anchor):
    return re.split(r"<h[23]", page.partition(f'id="{anchor}"')[2])[0]


def test_causes_come_in_the_order_of_the_terminal():
    slugs = re.compile(r"name\.reserved|key\.order|query\.limit")
    printed = " ".join(text for _style, text in terminal.summary(RUN, load_suite()))
    order = list(dict.fromkeys(slugs.findall(section(html.render(RUN), "faults"))))
    assert order == slugs.findall(printed) == ["name.reserved", "key.order", "query.limit"]


def test_a_case_that_relies_on_a_later_rule_stands_with_the_other_sources():
    mixed = replace(RESULTS[4], clauses=("name.reserved", "query.limit"))
    faults = section(html.render(replace(RUN, results=[mixed])), "faults")
    assert "Rules from other sources" in faults
    assert "three source texts" not in faults


@pytest.mark.parametrize(
    ("anchor", "cases"),
    [("faults", "12345"), ("unsupported", "6"), ("skipped", "7"), ("disputed", "8")],
)
def test_what_is_no_fault_is_set_apart(anchor, cases):
    assert sorted(re.findall(r'id="case-c(\d)', section(html.render(RUN), anchor))) == list(cases)


def test_the_score_leaves_out_the_skipped_and_the_disputed_and_says_what_was_left_out():
    page = html.render(RUN)
    assert "<b>1/7</b>" in page
    assert "Features left out</dt><dd><code>cursors" in page


def test_a_failure_gives_its_expected_value_in_full_its_captures_and_its_requests():
    page = unescape(html.render(replace(RUN, results=RESULTS[:2])))
    assert [text for text in (LONG, "$p = 1", "curl one\ncurl two") if text not in page] == []


def test_a_known_failure_is_not_hidden_by_an_unsupported_case_of_its_clause():
    results = [RESULTS[5], replace(RESULTS[6], clauses=("tx.atomic",))]
    matrix = section(html.render(replace(RUN, results=results)), "clauses")
    assert '<a class="status known-failure" href="#case-c5">' in matrix


@pytest.mark.parametrize("runs", [[RUN], [RUN, RUN], [replace(RUN, results=[])]])
def test_every_link_has_one_target_in_the_page_and_nothing_is_loaded(runs):
    page = html.render(*runs)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="([^"]+)"', page)) <= {f"#{name}" for name in ids}
    assert not re.search(r"<link|<script| src=", page)


def test_every_word_outside_code_goes_through_the_catalog(monkeypatch):
    class Digits(gettext.NullTranslations):
        def gettext(self, message):
            return "".join(re.findall(r"\{\w+\}", message)) or "0"

    monkeypatch.setattr(i18n, "translations", lambda _name: Digits())
    page = html.render(RUN, RUN)
    text = re.sub(r"(?s)<(style|pre|code)>.*?</\1>|<[^>]*>|&nbsp;", " ", page)
    assert set(re.findall("[A-Za-z]+", text)) == {"A", "datastore"}


def test_nearly_every_case_has_a_topic_of_its_own():
    topics = [topic(case.clauses[0]) for case in load_suite().cases]
    assert topics.count(OTHER_RULES) < len(topics) / 10
