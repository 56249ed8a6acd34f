"""The built site in Chromium, served from a sub-folder. `tox run -e browser` builds it first."""

import functools
import http.server
import re
import shutil
import threading

import pytest

from docs.sitekit.layout import BUILD, languages

TIMEOUT = 120_000  # milliseconds; Pyodide starts slowly on a busy machine


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def site():
    assert (BUILD / "site" / "en").exists(), "build the site first: tox run -e site"
    handler = functools.partial(QuietHandler, directory=BUILD)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture(scope="session")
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
        context.set_default_timeout(TIMEOUT)
        context.route(re.compile(f"^(?!{re.escape(site)})"), block)
        context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
    assert faults == []


@pytest.fixture(params=languages(), ids=lambda one: one.code)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def written_pages(site):
    """The pages that have a source of their own, and the search page."""
    names = (path.relative_to(BUILD / "site/en") for path in BUILD.glob("site/en/**/*.html"))
    return sorted(n.as_posix() for n in names if n.parts[0] not in ("cases", "implementations"))
