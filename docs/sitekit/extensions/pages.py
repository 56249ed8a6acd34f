"""A page for each case and each recorded implementation, and the menu that every page has.

These pages have no reST source, so Sphinx does not have to read and translate a thousand files.
"""

from collections.abc import Iterator
from typing import Any

from markupsafe import escape
from sphinx.application import Sphinx

from .. import case_text, results
from ..specification import cases_by_clause
from . import widgets

Page = tuple[str, dict[str, Any], str]  # its name, its variables and its template


def register(app: Sphinx) -> None:
    """Make each page the target of links such as :case:`no-lost-update`."""
    objects = app.env.domains.standard_domain.objects
    for cases in cases_by_clause().values():
        objects |= {("case", case.id): (f"cases/{case.id}", "") for case in cases}
    for slug in results.implementations():
        objects["implementation", slug] = (f"implementations/{slug}", "")


def collect(app: Sphinx) -> Iterator[Page]:
    def link(page: str, other: str, title: str) -> dict[str, str]:
        return {"link": app.builder.get_relative_uri(page, other), "title": escape(title)}

    def series(parent: str, template: str, pages: dict[str, tuple[str, Any]]) -> Iterator[Page]:
        """Pages that hang under one page of the menu, each linked to its neighbours."""
        names = list(pages)
        for at, (page, (title, subject)) in enumerate(pages.items()):
            variables: dict[str, Any] = {
                "title": escape(title),
                "body": widgets.render(app, page, template, subject=subject),
                "parents": [link(page, parent, app.env.titles[parent].astext())],
            }
            for side, other in (("prev", at - 1), ("next", at + 1)):
                if 0 <= other < len(names):
                    variables[side] = link(page, names[other], pages[names[other]][0])
            yield page, variables, "page.html"

    if "spec/cases" in app.env.found_docs:
        cases = [case for group in cases_by_clause().values() for case in group]
        yield from series("spec/cases", "case-page", {f"cases/{c.id}": (c.id, c) for c in cases})
        for case in cases:
            (app.outdir / "cases" / f"{case.id}.yaml").write_text(case_text.text_of(case), "utf-8")
    if "spec/implementations" in app.env.found_docs:
        pages = {
            f"implementations/{slug}": (recorded.name, recorded)
            for slug, recorded in results.implementations().items()
        }
        yield from series("spec/implementations", "implementation-page", pages)


menus: dict[str, str] = {}  # by page, or by folder for the pages that are not in the menu


def add_menu(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    """Drawing the menu takes longer than all the rest of a case's page, so such pages share it."""
    key = page if page in app.env.found_docs else page.rpartition("/")[0] + "/"
    if key not in menus:
        menu = context["toctree"](collapse=False, titles_only=True, includehidden=True)
        menus[key] = menu.replace(' role="heading"', "")  # they would stand above the h1
    context["menu"] = menus[key]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", register)
    app.connect("html-collect-pages", collect)
    app.connect("html-page-context", add_menu)
