"""Search, in Chromium: names come first, and each listed question has its answer near the top."""

import csv
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from docs.sitekit import glossary, results, specification
from docs.sitekit.layout import Language

pytestmark = pytest.mark.browser
QUERIES = Path(__file__).with_name("queries")


def links(page):
    return page.locator("#search-results li > a").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )


def search(page, language, queries):
    """The links that each query finds, when it is typed into the field."""
    page.goto(f"{language.folder}/search.html")
    found = {}
    for query in queries:
        page.locator(".searchform input").fill(query)
        page.wait_for_function(
            "q => new URLSearchParams(location.search).get('q') === q", arg=query
        )
        found[query] = links(page)
    return found


def section_of_each_clause(page):
    places = page.evaluate("SEARCH_INDEX.places")
    sections = {
        " › ".join(filter(None, [place["context"], place["title"]])): place["url"]
        for place in places
        if place["kind"] == "section"
    }
    return {p["url"]: sections[p["context"]] for p in places if p["kind"] == "clause"}


def test_the_listed_queries_land_on_their_answers(page, language):
    path = QUERIES / f"{language.code}.tsv"
    if not path.exists():
        pytest.skip(f"{language.code} has no list of queries")
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, dialect="excel-tab"))
    assert len({row["query"] for row in rows}) >= 40
    found = search(page, language, [row["query"] for row in rows])
    sections = section_of_each_clause(page)
    missed = {}
    for row in rows:
        best = found[row["query"]][: int(row["within"])]
        # An answer is a page or an anchor. A clause also stands for the section that holds it.
        reached = {at for link in best for at in (link, urlsplit(link).path, sections.get(link))}
        if reached.isdisjoint(row["answers"].split()):
            missed[row["query"]] = best
    assert missed == {}


def test_every_name_comes_first(page, language):
    page.goto(f"{language.folder}/search.html")
    suite = specification.suite()
    ends = {slug: f"#{slug}" for slug in suite.clauses}
    ends |= {case.id: f"cases/{case.id}.html" for case in suite.cases[::10]}
    ends |= {slug: f"implementations/{slug}.html" for slug in results.implementations()}
    first = page.evaluate(
        """names => {
          const ranking = new Ranking(SEARCH_INDEX, new Stemmer());
          return names.map((name) => ranking.search(name).results[0].place.url);
        }""",
        list(ends),
    )
    assert [
        url for url, end in zip(first, ends.values(), strict=True) if not url.endswith(end)
    ] == []


def test_an_older_word_is_explained_in_the_results_and_where_they_lead(page):
    key = glossary.wordings(Language("zh_TW"))["key"]
    page.goto(f"zh-tw/search.html?q={quote(key.older[0])}")
    assert key.term in page.locator("#search-results .renamed").text_content()
    page.locator("#search-results a").first.click()
    assert key.older[0] in page.locator(".for-language").first.text_content()


def test_the_excerpt_comes_from_the_answer_and_marks_the_query(page):
    page.goto("en/search.html?q=idempotent+function")
    result = page.locator("#search-results li", has=page.locator("a[href*='transactions.html#']"))
    assert "idempotent" in result.first.locator("mark").all_text_contents()
    excerpt = result.first.locator("p").text_content().strip("…")
    result.first.locator("a").click()
    assert excerpt in " ".join(page.locator(":target").inner_text().split())


@pytest.mark.parametrize(
    "query", ["<img src=x>", "(*[\\", "constructor __proto__", "键" * 900, " "]
)
def test_an_odd_query_stays_text(page, query):
    page.goto(f"en/search.html?q={quote(query)}")
    assert page.locator(".searchform input").input_value() == query
    assert page.locator("#content img").count() == 0
    assert bool(page.locator("#search-status").text_content()) == bool(query.strip())


def test_more_results_can_be_shown(page):
    page.goto("en/search.html?q=transaction")
    first = links(page)
    page.locator("#search-results button").click()
    assert links(page)[: len(first)] == first != links(page)
