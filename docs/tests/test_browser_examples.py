"""The Run button, in Chromium."""

from urllib.parse import urljoin

import pytest

from docs.sitekit.browser import console
from docs.sitekit.layout import BUILD, languages

pytestmark = pytest.mark.browser
TUTORIAL = "en/tutorial/entity-groups.html"


def press(example, button):
    example.locator(f"button[name={button}]").click()


def edit(example, code):
    press(example, "edit")
    example.locator("textarea").fill(code)


def output_of(example):
    return example.locator(".output:is([data-state=done], [data-state=broken])").text_content()


def run(example, code=None):
    if code is not None:
        edit(example, code)
    press(example, "run")
    return output_of(example)


def test_an_edited_example_runs_when_clicked_first(page, language):
    page.goto(f"{language.folder}/tutorial/entity-groups.html")
    assert page.workers == []
    example = page.locator(".example").nth(2)
    original = example.locator("textarea").input_value()
    output = run(example, f"{original}print('<b>olá 實體')\n1 / 0")
    assert output.startswith("1\n<b>olá 實體\n")
    assert output.endswith(" 1 / 0\nZeroDivisionError: division by zero\n")


def test_reset_restores_the_code_and_the_modules(page):
    page.goto(TUTORIAL)
    example = page.locator(".example").nth(2)
    run(example, "db.run_in_transaction = None")
    press(example, "reset")
    example.locator("button[name=run]").dblclick()
    assert output_of(example) == "1\n"


def test_stop_ends_an_endless_loop_and_keeps_what_it_printed(page):
    page.goto(TUTORIAL)
    example = page.locator(".example").last
    edit(example, "print('so far')\nwhile True: pass")
    press(example, "run")
    example.locator(".output", has_text="so far").wait_for()
    press(example, "stop")
    assert example.locator(".output").text_content() == "so far\nStopped."
    assert run(example, "6 * 7") == "42\n"


def test_a_later_example_names_an_earlier_one_that_is_broken_or_hangs_and_resets_it(page):
    page.goto(TUTORIAL)
    second, fifth = page.locator(".example").nth(1), page.locator(".example").nth(4)
    edit(second, "def")
    output = run(fifth)
    assert output.startswith("Example 2, line 1: def\nSyntaxError")
    assert output.endswith("This example was not run.")
    edit(second, "while True: pass")
    press(fifth, "run")
    fifth.locator(".output", has_text="Running example 2").wait_for()
    fifth.get_by_role("button", name="Reset example 2").click()
    assert output_of(fifth) == "['Lovely']\n"


def test_an_edition_carries_on_and_what_it_outdates_is_marked(page):
    page.goto(TUTORIAL)
    first, last = page.locator(".example").first, page.locator(".example").last
    assert "tx.one-group" in run(last)
    first.locator("select").select_option("firestore")
    assert last.locator("select").input_value() == "firestore"
    assert last.locator(".output.stale").is_visible()
    assert not last.locator(".highlight").is_visible()
    assert run(last) == "Done. Nothing was printed."
    assert "tx.one-group" not in last.inner_text()


def test_a_run_draws_the_datastore_and_folds_a_crowded_group(page):
    page.goto(TUTORIAL)
    example = page.locator(".example").nth(2)
    run(example)
    [group] = example.locator(".picture .group").all_inner_texts()
    assert "used by transaction no. 1" in group
    assert "Story 'tale' just changed" in group
    run(example, "keys = db.put([Comment(parent=tale, text='<b>') for _ in range(300)])")
    assert example.locator(".picture code").count() == 301
    assert example.locator(".picture code:visible").count() < 20
    assert example.locator(".picture b").count() == 0


def test_edits_survive_a_reload(page):
    page.goto(TUTORIAL)
    example = page.locator(".example").nth(1)
    edit(example, "'mine'")
    example.locator("select").select_option("datastore")
    page.reload()
    assert example.locator("textarea:visible").input_value() == "'mine'"
    assert page.locator(".example select").last.input_value() == "datastore"
    press(example, "reset")
    page.reload()
    assert page.locator(".example.changed").count() == 0


def test_an_error_gives_its_rule_in_the_readers_language(page, site):
    page.goto("zh-tw/tutorial/entity-groups.html")
    example = page.locator(".example").last
    run(example, "Story(key_name='1984').put()\n'more output'")
    rule = example.locator(".output .rule").text_content()
    example.locator(".output a").click()
    page.wait_for_url(f"{site}zh-tw/spec/keys.html#name.leading-digit")
    assert page.locator(".clause:target > p").nth(1).text_content() in rule


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "python_stdlib.zip", "libraries.zip"])
@pytest.mark.parametrize("damage", ["lost", "cut short"])
def test_a_failed_download_is_named(browser, site, file, damage):
    def fail(route):
        return route.abort() if damage == "lost" else route.fulfill(body="x")

    with browser.new_context(base_url=site) as context:
        context.route(f"**/{file}", fail)
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.goto(TUTORIAL)
        assert "could not be downloaded" in run(page.locator(".example").first)


def test_a_page_opened_from_a_file_says_so(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((BUILD / "site" / TUTORIAL).as_uri())
        assert "from a web server" in run(page.locator(".example").first)


def test_every_example_gives_the_same_output_under_pyodide(page, site, written_pages):
    runs = {}
    for language in languages():
        for name in written_pages:
            if "data-runs" in (BUILD / "site" / language.folder / name).read_text("utf-8"):
                page.goto(f"{language.folder}/{name}")
                runs |= {str(request): (page.url, request) for request in requests(page)}
    assert len(runs) > 30
    outputs = page.evaluate(
        """async ([url, requests]) => {
          const worker = new Worker(url, {type: "module"});
          const outputs = [];
          for (const request of requests) {
            const events = [];
            worker.postMessage(JSON.stringify(request));
            outputs.push(await new Promise((resolve, reject) => {
              worker.onerror = reject;
              worker.onmessage = ({data}) => {
                const event = JSON.parse(data);
                if (event.detail) reject(event.detail);
                else if (event.kind === "done") resolve(events);
                else events.push(event);
              };
            }));
          }
          return outputs;
        }""",
        [urljoin(site, "en/_static/worker.js"), [request for _, request in runs.values()]],
    )
    for (url, request), output in zip(runs.values(), outputs, strict=True):
        expected = []
        console.replay(request["edition"], request["examples"], expected.append)
        assert "surprise" not in {event["kind"] for event in output}, url
        assert shown(output) == shown(expected), url


def requests(page):
    """What the Run button of each example would send."""
    return page.evaluate("examples.map((example) => example.request)")


def shown(events):
    """Versions of Python word some errors differently, and print in different pieces."""
    return "".join(event.get("text") or event.get("type", "") for event in events)
