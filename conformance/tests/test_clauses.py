"""The specification is whole: every claim has a clause, and every testable clause a test."""

from collections import defaultdict

import pytest
import yaml

from entitygroups_conformance import resources
from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite

SUITE = load_suite()
SPECIFICATION = yaml.safe_load(resources.CLAUSES.read_text(encoding="utf-8"))
CLAUSES = list(SUITE.clauses.values())
PARAGRAPHS = {"pt_BR": 23, "zh_CN": 35, "zh_TW": 36}

# Of each of these sets of rival rules, an edition holds exactly one.
ALTERNATIVES = [
    ("name.leading-digit", "name.any-start"),
    ("name.max-500", "name.max-1500"),
    ("query.no-key-filter", "query.key-filter"),
    ("query.no-kindless", "query.kindless"),
    ("query.one-inequality", "query.many-inequalities"),
    ("query.ties-ascending", "query.ties-follow-sort"),
    ("tx.no-query", "tx.ancestor-query", "tx.any-query"),
    ("tx.one-group", "tx.25-groups", "tx.any-groups"),
    ("tx.conflict-by-group", "tx.conflict-by-data"),
]


def test_each_of_the_47_claims_belongs_to_a_clause():
    assert [int(number) for number in SPECIFICATION["claims"]] == list(range(1, 48))
    assert {claim for clause in CLAUSES for claim in clause.claims} == set(range(1, 48))


def test_slugs_are_unique():
    assert [entry["slug"] for entry in SPECIFICATION["clauses"]] == list(SUITE.clauses)


def test_every_document_is_listed_and_cited():
    cited = {name for clause in CLAUSES for name in clause.documents}
    assert cited == set(SPECIFICATION["documents"])


@pytest.mark.parametrize("clause", CLAUSES, ids=lambda clause: clause.slug)
def test_a_clause_gives_its_basis(clause):
    assert clause.editions
    assert set(clause.editions) <= set(EDITIONS)
    evidence = "stated" if clause.sources else "documented" if clause.documents else "observed"
    assert clause.basis in (evidence, "advice")
    assert bool(clause.claims) == bool(clause.sources)
    places = [(source, n) for source, numbers in clause.sources.items() for n in numbers]
    places += [(erratum.source, erratum.paragraph) for erratum in clause.errata]
    assert all(1 <= number <= PARAGRAPHS[source] for source, number in places)


def test_each_testable_clause_is_the_subject_of_a_case_or_a_doctest():
    tested = {case.clauses[0] for case in SUITE.cases}
    tested |= {clause.slug for clause in CLAUSES if clause.doctest}
    assert tested == {clause.slug for clause in CLAUSES if clause.basis != "advice"}


def test_an_erratum_names_a_case_unless_it_is_about_advice():
    ids = {case.id for case in SUITE.cases}
    for clause in CLAUSES:
        for erratum in clause.errata:
            assert erratum.case in ids or (erratum.case is None and clause.basis == "advice")


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_edition_takes_one_side_of_each_choice_and_has_a_case_for_it(edition):
    tested = {case.clauses[0] for case in SUITE.cases if SUITE.applies(case, edition)}
    for slugs in ALTERNATIVES:
        [held] = [slug for slug in slugs if SUITE.holds([slug], edition)]
        assert held in tested


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_edition_has_at_least_250_cases(edition):
    assert sum(SUITE.applies(case, edition) for case in SUITE.cases) >= 250


def test_no_two_cases_share_a_title():
    assert repeats(SUITE.cases, lambda case: case.title) == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_two_cases_make_the_same_requests(edition):
    def requests(case):
        steps = (*case.given, *case.steps, *case.then)
        return repr(
            [
                (step.client in ("given", "then") or step.client, step.op, step.arguments)
                for step in steps
            ]
        )

    cases = [case for case in SUITE.cases if SUITE.applies(case, edition)]
    assert repeats(cases, requests) == []


def repeats(cases, identity):
    ids = defaultdict(list)
    for case in cases:
        ids[identity(case)].append(case.id)
    return [same for same in ids.values() if len(same) > 1]
