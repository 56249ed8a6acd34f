"""The built site in Chromium, served from a sub-folder. `tox run -e browser` builds it first.

With SITE_BROWSER=firefox, the same tests run in Firefox. Debian's needs Playwright 1.58: version
1.66 sends it a command that it does not know.
"""

import functools
import http.server
import os
import re
import shutil
import threading
from urllib.parse import urlsplit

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
def browser(site):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if os.environ.get("SITE_BROWSER") == "firefox":
            yield firefox(playwright, urlsplit(site).port)
        else:
            chromium = shutil.which("chromium") or shutil.which("chromium-browser")
            assert chromium, "install Chromium: apt-get install chromium"
            yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


def firefox(playwright, port):
    """Our server is its proxy, so that its own background requests stay on this machine."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox: apt-get install firefox-esr"
    proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
    proxy |= {"http": "127.0.0.1", "http_port": port, "ssl": "127.0.0.1", "ssl_port": port}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()}
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=settings
    )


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
