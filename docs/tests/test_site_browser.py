"""The built site in Chromium, served from a sub-folder. `tox run -e browser` builds it first."""

import functools
import http.server
import re
import shutil
import threading
from urllib.parse import quote, urljoin

import pytest

from docs.sitekit import console
from docs.sitekit.layout import BUILD, languages

pytestmark = pytest.mark.browser
in_each_language = pytest.mark.parametrize("language", languages(), ids=lambda one: one.code)
PAGES = sorted(p.relative_to(BUILD / "site/en").as_posix() for p in BUILD.glob("site/en/**/*.html"))
PATIENCE = 120_000  # milliseconds; Pyodide starts slowly on a busy machine


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def site():
    assert PAGES, "build the site first: tox run -e site"
    handler = functools.partial(QuietHandler, directory=BUILD)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        assert chromium, "install Chromium: apt-get install chromium"
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def page(browser, site):
    """A tab that fails the test on a script error, a missing file or a request to another host."""
    faults = []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=site) as context:
        context.set_default_timeout(PATIENCE)
        context.route(re.compile(f"^(?!{re.escape(site)})"), block)
        context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
    assert faults == []


def press(example, button):
    example.locator(f"button[name={button}]").click()


def run(example, code=None):
    if code is not None:
        press(example, "edit")
        example.locator("textarea").fill(code)
    press(example, "run")
    output = example.locator(".output:is([data-state=done], [data-state=broken])")
    return output.text_content()


@pytest.mark.parametrize(
    ("folder", "query", "expected"),
    [
        ("en", "entity groups", "spec/groups"),
        ("en", "retrying", "spec/sizing"),
        ("pt-br", "transação", "spec/transactions"),
        ("pt-br", "transacao", "spec/transactions"),
        ("pt-br", "transacoes", "spec/transactions"),
        ("pt-br", "ancestrais", "spec/groups"),
        ("zh-cn", "实体组", "spec/groups"),
        ("zh-cn", "键", "spec/keys"),
        ("zh-cn", "表类", "spec/keys"),
        ("zh-cn", "事务 冲突", "spec/transactions"),
        ("zh-cn", "事务冲突", "spec/transactions"),
        ("zh-tw", "實體群組", "spec/groups"),
        ("zh-tw", "金鑰", "spec/keys"),
        ("zh-tw", "上階", "spec/groups"),
    ],
)
def test_search(page, folder, query, expected):
    page.goto(f"{folder}/search.html?q={quote(query)}")
    page.locator(".search-summary:not(:empty)").wait_for()
    links = page.locator("ul.search > li > a").evaluate_all("all => all.map(a => a.href)")
    assert any(f"/{folder}/{expected}.html" in link for link in links[:5]), links


@in_each_language
def test_the_switcher_keeps_the_page_and_the_anchor(page, site, language):
    start = next(other for other in languages() if other != language)
    page.goto(f"{start.folder}/spec/keys.html")
    page.locator('[id="name.reserved"] .name > a').click()
    page.locator(".switcher summary").click()
    page.locator(".switcher").get_by_text(language.name).click()
    page.wait_for_url(f"{site}{language.folder}/spec/keys.html#name.reserved")
    assert page.locator("html").get_attribute("lang") == language.tag
    assert page.locator(".clause:target").count() == 1


def test_the_root_page_offers_each_language(page):
    page.goto("index.html")
    assert page.locator("main strong").all_text_contents() == [one.name for one in languages()]


@in_each_language
def test_every_page_has_hreflang_and_fits_a_phone(page, site, language):
    page.set_viewport_size({"width": 375, "height": 700})
    for name in PAGES:
        page.goto(f"{language.folder}/{name}")
        links = page.locator("link[hreflang]").evaluate_all("l => l.map(a => [a.hreflang, a.href])")
        assert dict(links).keys() == {"x-default", *(one.tag for one in languages())}
        assert all(dict(links)[one.tag].endswith(f"/{one.folder}/{name}") for one in languages())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, name


def test_pages_read_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}en/spec/keys.html")
        assert page.locator(".example pre").first.is_visible()
        assert not page.locator("button[name=run]").first.is_visible()
        page.locator(".switcher summary").click()
        page.locator(".switcher a[lang=zh-TW]").click()
        assert page.url == f"{site}zh-tw/spec/keys.html"


@in_each_language
def test_an_edited_example_runs_when_clicked_first(page, language):
    page.goto(f"{language.folder}/tutorial/entity-groups.html")
    assert page.workers == []
    example = page.locator(".example").nth(2)
    original = example.locator("textarea").input_value()
    edit = "db.run_in_transaction(add_comment, tale, '<b>olá 實體')\nComment.all().fetch(9)"
    output = run(example, f"{original}{edit}\nsorted(c.text for c in Comment.all())[0]\n1 / 0")
    assert output.startswith("1\n")
    assert "'<b>olá 實體'\nTraceback (most recent call last):" in output
    assert output.endswith("ZeroDivisionError: division by zero\n")
    press(example, "reset")
    assert example.locator("textarea").input_value() == original
    assert run(example) == "1\n"


def test_an_endless_loop_can_be_stopped_and_the_edition_changed(page):
    page.goto("en/tutorial/entity-groups.html")
    example = page.locator(".example").last
    press(example, "edit")
    example.locator("textarea").fill("while True: pass")
    press(example, "run")
    example.locator(".output[data-state=running]").wait_for()
    press(example, "stop")
    assert example.locator(".output").text_content() == "Stopped."
    code = "Story(key_name='1984').put().name()\nlen(db.GqlQuery('SELECT * FROM Story').fetch(9))"
    assert run(example, code).endswith("[name.leading-digit]\n1\n")
    example.locator("select").select_option("datastore")
    assert run(example) == "'1984'\n2\n"


def test_an_error_in_an_edited_example_links_to_the_translated_clause(page, site):
    page.goto("zh-tw/tutorial/entity-groups.html")
    example = page.locator(".example").last
    run(example, "Story(key_name='1984').put()")
    link = example.locator(".output a").get_attribute("href")
    assert link == f"{site}zh-tw/spec/keys.html#name.leading-digit"


def without_frames(output):
    """Tracebacks differ between versions of Python, and hold paths."""
    return re.sub(r"(?m)(?<=most recent call last\):\n)(  .*\n)+", "", output)


def test_every_example_gives_the_same_output_under_pyodide(page, site):
    runs = {}
    for language in languages():
        for name in PAGES:
            if "data-runs" in (BUILD / "site" / language.folder / name).read_text("utf-8"):
                page.goto(f"{language.folder}/{name}")
                sources = ()
                for bar in page.locator("[data-runs]").evaluate_all(
                    "all => all.map(bar => ({...bar.dataset}))"
                ):
                    sources = (*(() if "first" in bar else sources), bar["source"])
                    runs[bar["edition"], sources] = page.url
    assert len(runs) > 30
    outputs = page.evaluate(
        """async ([url, runs]) => {
          const worker = new Worker(url, {type: "module"});
          const outputs = [];
          for (const [edition, sources] of runs) {
            worker.postMessage({edition, sources});
            outputs.push(await new Promise((resolve, reject) => {
              worker.onerror = reject;
              worker.onmessage = ({data}) => data.state !== "running" && resolve(data.output);
            }));
          }
          return outputs;
        }""",
        [urljoin(site, "en/_static/worker.js"), [[e, list(s)] for e, s in runs]],
    )
    for ((edition, sources), url), output in zip(runs.items(), outputs, strict=True):
        assert without_frames(output) == without_frames(console.replay(edition, sources)), url
