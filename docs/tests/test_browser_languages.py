"""The language switcher, and what every page has in every language."""

import pytest

from docs.sitekit.layout import languages

pytestmark = pytest.mark.browser
PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 720}
TOP = "element => element.getBoundingClientRect().top"


def switch(page, language):
    if not page.locator(".switcher").is_visible():
        page.locator("[aria-controls=head-nav]").click()
    # By its position, since click() would first scroll the page.
    for part in ("summary", f"a[lang={language.tag}]"):
        box = page.locator(f".switcher {part}").bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url(f"**/{language.folder}/**")


def another(language):
    return next(other for other in languages() if other != language)


def test_the_switcher_keeps_the_page_and_the_anchor(page, site, language):
    page.goto(f"{another(language).folder}/spec/keys.html#name.reserved")
    switch(page, language)
    assert page.url == f"{site}{language.folder}/spec/keys.html#name.reserved"
    assert page.locator("html").get_attribute("lang") == language.tag
    assert page.locator(".clause:target").count() == 1


@pytest.mark.parametrize("window", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_switcher_keeps_the_place_that_the_reader_scrolled_to(page, language, window):
    page.set_viewport_size(window)
    page.goto(f"{another(language).folder}/spec/keys.html#kinds")
    card = page.locator('[id="name.reserved"]')
    card.locator("summary").first.click()
    card.evaluate(
        "card => scrollBy({top: card.getBoundingClientRect().top - 70, behavior: 'instant'})"
    )
    switch(page, language)
    page.wait_for_function(f"Math.abs(({TOP})(document.getElementById('name.reserved')) - 70) < 40")
    assert card.locator("details").first.evaluate("details => details.open")
    assert not page.url.endswith("#kinds")


def test_the_switcher_keeps_the_search(page):
    page.goto("en/search.html?q=tx.atomic")
    switch(page, languages()[-1])
    assert page.locator("#search-results a").first.text_content() == "tx.atomic"


def test_the_root_page_offers_each_language(page):
    page.goto("index.html")
    assert page.locator("main strong").all_text_contents() == [one.name for one in languages()]


def test_every_page_has_hreflang_and_fits_a_phone(page, language, written_pages):
    page.set_viewport_size(PHONE)
    for name in [*written_pages, "cases/ten-increments.html", "implementations/hearthstore.html"]:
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
