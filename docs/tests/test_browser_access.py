"""The keyboard, and axe-core's checks on each kind of page."""

import pytest

from docs.sitekit import results
from docs.sitekit.npm import Package
from entitygroups_conformance.reports import html

pytestmark = pytest.mark.browser
AXE = Package(
    "axe-core",
    "4.14.1",
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)
PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1400, "height": 900}
in_each_look = pytest.mark.parametrize(
    ("window", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["wide-light", "phone-dark"]
)
KINDS_OF_PAGE = [
    "index.html",
    "en/index.html",
    "zh-tw/spec/transactions.html",
    "pt-br/tutorial/entity-groups.html",
    "en/spec/editions.html",
    "en/spec/disputes.html",
    "en/spec/cases.html",
    "zh-cn/cases/no-lost-update.html",
    "en/spec/implementations.html",
    "en/implementations/firestore-emulator.html",
    "en/reference/api.html",
    "en/reference/commands.html",
    "en/reference/glossary.html",
    "en/reference/performance.html",
    "en/playground.html",
    "en/search.html?q=conflict",
]


@pytest.fixture(scope="module")
def axe():
    files = AXE.read(["axe.min.js"])
    assert files, "npm could not get axe-core"
    return files["axe.min.js"].decode()


def violations(page, axe):
    """Check the page with the first few of each kind of `details` open."""
    for kind in (".cause", "details.result", ".result details", ".card details", ".cases"):
        page.locator(kind).evaluate_all("all => all.slice(0, 3).forEach(one => one.open = true)")
    page.evaluate(axe)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return {fault["id"]: [node["html"] for node in fault["nodes"][:3]] for fault in found}


@in_each_look
@pytest.mark.parametrize("name", KINDS_OF_PAGE)
def test_axe_finds_nothing_on_the_site(page, axe, name, window, scheme):
    page.set_viewport_size(window)
    page.emulate_media(color_scheme=scheme)
    page.goto(name)
    assert violations(page, axe) == {}


@in_each_look
def test_axe_finds_nothing_in_a_report_which_fits_the_window(page, axe, window, scheme):
    page.set_viewport_size(window)
    page.emulate_media(color_scheme=scheme)
    chosen = [results.implementations()[slug] for slug in ("appengine-sdk", "firestore-emulator")]
    page.set_content(html.render(*(one.sheet.column.run for one in chosen)))
    assert violations(page, axe) == {}
    assert page.evaluate("document.documentElement.scrollWidth") <= window["width"]


@in_each_look
def test_axe_finds_nothing_in_what_python_draws(page, axe, window, scheme):
    page.set_viewport_size(window)
    page.emulate_media(color_scheme=scheme)
    page.goto("en/tutorial/conflicts.html")
    page.locator("button[name=run]").first.click()
    page.locator(".picture").wait_for()
    assert violations(page, axe) == {}
    page.goto("en/playground.html")
    page.locator("[name=fault]").select_option("last-commit-wins")
    for button in ("run", "last", "back", "back", "back"):
        page.locator(f"button[name={button}]").click()
    assert violations(page, axe) == {}
    assert page.evaluate("document.documentElement.scrollWidth") <= window["width"]


def has_focus(page, selector):
    return page.evaluate("selector => !!document.activeElement.closest(selector)", selector)


def test_the_first_tab_offers_to_skip_the_menus(page):
    page.goto("en/spec/keys.html")
    page.keyboard.press("Tab")
    assert page.locator(".skip:focus").bounding_box()["y"] >= 0
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    assert has_focus(page, "#content")


def test_on_a_phone_tab_passes_the_closed_drawers(page):
    page.set_viewport_size(PHONE)
    page.goto("en/spec/keys.html")
    for _ in range(10):
        page.keyboard.press("Tab")
        assert not has_focus(page, "#lside, #rside, #head-nav")
    assert has_focus(page, "#content")


@pytest.mark.parametrize("drawer", ["lside", "rside", "head-nav"])
def test_a_drawer_takes_the_focus_and_escape_gives_it_back(page, drawer):
    page.set_viewport_size(PHONE)
    page.goto("en/spec/keys.html")
    button = f"button[aria-controls={drawer}]:not(.rside-close)"
    page.locator(button).press("Enter")
    assert has_focus(page, f"#{drawer}")
    page.keyboard.press("Escape")
    assert not page.locator(f"#{drawer}").is_visible()
    assert has_focus(page, button)


def test_escape_closes_the_switcher(page):
    page.goto("en/spec/keys.html")
    page.locator(".switcher summary").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    assert not page.locator(".switcher a").first.is_visible()
    assert has_focus(page, ".switcher summary")
