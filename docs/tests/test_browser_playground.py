"""The playground, in Chromium."""

from urllib.parse import unquote

import pytest

from docs.sitekit import specification

pytestmark = pytest.mark.browser


def press(page, *buttons):
    for button in buttons:
        page.locator(f"#player button[name={button}]").click()


def test_a_cases_page_opens_it_and_nothing_loads_before_run(page, language):
    page.goto(f"{language.folder}/cases/sibling-write-conflicts.html")
    page.locator("a.play").first.click()
    page.wait_for_function("document.querySelector('textarea')?.value.includes('sibling-write')")
    assert page.workers == []
    press(page, "run", "last")
    assert page.locator("#verdict .pass").is_visible()
    assert "conflict" in page.locator("#played").text_content()


def test_the_title_and_the_broken_rule_are_in_the_readers_language(page):
    page.goto("pt-br/cases/sibling-write-conflicts.html")
    title = page.locator("h1").text_content()
    page.locator("a.play").first.click()
    page.locator("#case-title", has_text=title).wait_for()
    press(page, "run", "last")
    rule = page.locator("#played .rule").text_content()
    page.locator("#played .rule a").click()
    page.wait_for_url("**/pt-br/spec/transactions.html#tx.conflict-by-group")
    assert page.locator(".clause:target > p").nth(1).text_content() in rule


def test_a_planted_fault_loses_an_update(page):
    page.goto("en/playground.html")
    press(page, "run", "last")
    assert "{owner: 'ana'}" in page.locator("#stored").text_content()
    page.locator("[name=fault]").select_option("last-commit-wins")
    page.locator("#verdict .fail").wait_for()
    press(page, "last")
    assert "{owner: 'bo'}" in page.locator("#stored").text_content()


def test_the_keyboard_makes_a_client_wait_and_a_shared_link_keeps_that_order(page):
    page.goto("en/playground.html")
    page.locator("[name=mode]").select_option("pessimistic")
    page.locator("[name=run]").press("Enter")
    page.locator("[name=next]").wait_for()
    for _ in "ABAB":
        page.locator("[name=next]").press("Enter")
    page.locator("[name=move-B]").press("Enter")
    page.locator("[name=move-B]:focus", has_text="commit").wait_for()
    page.keyboard.press("Enter")
    assert "It waits for A." in page.locator(".client.waiting").text_content()
    press(page, "share")
    page.reload()
    press(page, "run", "last")
    assert "waits for a lock" in page.locator("#played").text_content()


def test_a_mistake_selects_its_line_and_edited_text_stays_text(page):
    page.goto("en/playground.html")
    editor = page.locator("textarea")
    text = editor.input_value()
    editor.fill(text.replace("A: commit", "A: comit"))
    press(page, "run")
    page.locator("textarea[aria-invalid]").wait_for()
    selected = editor.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)")
    assert selected.strip() == "- A: comit"
    edited = text.replace("ana", '"<img src=x>"')
    editor.fill(edited)
    press(page, "run", "last")
    assert "<img src=x>" in page.locator("#stored").text_content()
    with page.expect_download() as download:
        press(page, "download")
    assert unquote(download.value.url.partition(",")[2]) == edited
    assert download.value.suggested_filename == "no-lost-update.yaml"


def test_an_unknown_case_is_named(page):
    page.goto("en/playground.html?case=../index")
    assert "no case" in page.locator("#playground-status").text_content()


def test_a_case_of_each_clause_has_the_same_verdict_under_pyodide(page):
    page.goto("en/playground.html")
    firsts = [cases[0] for cases in specification.cases_by_clause().values()]
    statuses = page.evaluate(
        """async (cases) => {
          const statuses = {};
          for (const [id, edition] of cases) {
            const text = await (await fetch(`cases/${id}.yaml`)).text();
            const request = {module: "playground", text, edition, mode: "", fault: "", moves: []};
            await new Promise((resolve) => Python.run({...request, language: "en"}, (event) => {
              statuses[id] ??= event.verdict?.status ?? JSON.stringify(event);
              if (!event.verdict) resolve();
            }));
          }
          return statuses;
        }""",
        [[case.id, specification.edition_for(case)] for case in firsts],
    )
    assert {k: v for k, v in statuses.items() if v not in ("pass", "disputed", "skipped")} == {}
