"""The pages of cases and implementations, and the links between them."""

import re
from urllib.parse import unquote

import pytest

from docs.sitekit import results, specification
from docs.sitekit.layout import BUILD

pytestmark = pytest.mark.browser
PHONE = {"width": 375, "height": 700}


def test_a_released_anchor_leads_to_the_page_of_its_case(page, site, language):
    page.goto(f"{language.folder}/spec/cases.html#case-no-lost-update", wait_until="commit")
    page.wait_for_url(f"{site}{language.folder}/cases/no-lost-update.html")
    assert page.locator(".clause code").first.text_content() == "tx.serializable"


def test_a_case_with_ten_clients_shows_every_step_on_a_phone(page):
    [case] = specification.suite().select(["ten-increments"])
    page.set_viewport_size(PHONE)
    page.goto(f"en/cases/{case.id}.html")
    widths = page.locator(".timeline > li").evaluate_all("all => all.map(li => li.offsetWidth)")
    assert len(widths) == len(case.given + case.steps + case.then)
    assert min(widths) > PHONE["width"] / 2


def test_a_case_gives_its_outcomes_in_words_and_each_implementations_result(page):
    [case] = specification.suite().select(["no-lost-update"])
    page.goto(f"en/cases/{case.id}.html")
    outcomes = page.locator(".outcomes > li").all_inner_texts()
    assert len(outcomes) == len(case.outcomes)
    assert any("B fails with a conflict" in outcome for outcome in outcomes)
    assert page.locator(".verdicts .status").count() == len(results.tested_on(case)) > 0


def test_a_failure_in_the_matrix_opens_what_was_sent_and_what_came_back(page):
    page.goto("en/spec/implementations.html")
    page.locator(".by-clause a.known-failure[href*=hearthstore]").first.click()
    page.wait_for_url("**/implementations/hearthstore.html#case-*")
    page.locator(":target .wrong-step").first.wait_for()
    result = results.implementations()["hearthstore"].by_case[page.url.partition("#case-")[2]]
    shown = page.locator(":target").text_content()
    assert all(entry.reply in shown for entry in result.transcript)
    assert all(request in shown for request in result.requests)


def test_the_matrix_keeps_its_labels_in_view_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("en/spec/implementations.html")
    frame = page.locator(".frame", has=page.locator(".by-clause"))
    frame.evaluate("frame => frame.scrollTo(frame.scrollWidth, frame.scrollHeight)")
    box = frame.bounding_box()
    assert frame.locator("thead th").last.bounding_box()["y"] == pytest.approx(box["y"], abs=2)
    assert frame.locator("tbody th").last.bounding_box()["x"] == pytest.approx(box["x"], abs=2)


def test_every_link_within_the_site_has_its_target(site):
    pages = {path: path.read_text("utf-8") for path in (BUILD / "site/en").rglob("*.html")}
    anchors = {path: {"", *re.findall(r' id="([^"]+)"', html)} for path, html in pages.items()}
    links = {
        (path.parent, name or path.name, anchor)
        for path, html in pages.items()
        for name, anchor in re.findall(r'<a [^>]*?href="([^":#]*)#?([^":]*)"(?! lang=)', html)
        if name.endswith(".html") or not name
    }
    broken = [
        f"{folder.name}: {name}#{anchor}"
        for folder, name, anchor in links
        if unquote(anchor) not in anchors.get((folder / name).resolve(), ())
    ]
    assert broken == []
