"""Parts of a page that a Jinja template draws, from _templates/widgets/.

They are drawn last, when every page has been read and so every link can be made.
"""

import functools
from typing import Any

import jinja2
from docutils import nodes
from markupsafe import Markup, escape
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from entitygroups_conformance import i18n
from entitygroups_conformance.cases import notation
from entitygroups_conformance.cases.clauses import load_documents, load_paragraphs
from entitygroups_conformance.reports import html
from entitygroups_conformance.reports.comparison import MARKS, WORDS

from .. import case_text, code, glossary, results, specification
from ..layout import DOCS, languages
from .messages import translated

logger = logging.getLogger(__name__)


class widget(nodes.General, nodes.Element):
    """Stands for a template and its variables. Those are pickled, so keep them small."""


def make(template: str, **variables: Any) -> widget:
    return widget(template=template, variables=variables)


def section(name: str, body: widget) -> nodes.section:
    """A section under a heading that is code, and so is not translated."""
    title = nodes.title(f"``{name}``", "", nodes.literal(text=name))
    return nodes.section("", title, body, ids=[nodes.make_id(name)])


class NamedTemplate(SphinxDirective):
    """Draws the template of the same name: ``.. diagram:: key`` draws diagram-key.html."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        return [make("-".join([self.name, *self.arguments]))]


@functools.cache
def templates() -> jinja2.Environment:
    environment = html.environment(jinja2.FileSystemLoader(DOCS / "_templates" / "widgets"))
    environment.filters.update(flow=notation.flow)
    environment.globals.update(
        case_text=case_text.text_of,
        code=code,
        data=specification,
        documents=load_documents(),
        glossary=glossary,
        languages=languages(),
        # Every recorded failure has a known cause, so to a reader it is simply a failure.
        marks=MARKS | {"known-failure": MARKS["fail"]},
        words=WORDS | {"known-failure": WORDS["fail"]},
        paragraphs=load_paragraphs(),
        results=results,
    )
    return environment


def address(app: Sphinx, page: str, role: str, name: str) -> str:
    """The link from a page to a clause, a case or the like."""
    target = app.env.domains.standard_domain.objects.get((role, name))
    if target is None:
        logger.warning("there is no %s %r to link to", role, name, location=(page, None))
        return "#"
    other, anchor = target
    return app.builder.get_relative_uri(page, other) + (anchor and f"#{anchor}")


def render(app: Sphinx, page: str, template: str, /, **variables: Any) -> str:
    """A template in the language of this build, with links that work from a page."""

    def gettext(message: str) -> Markup:
        if text := translated(app.config, message):
            return escape(text)
        return Markup('<span class="untranslated" lang="en">{}</span>').format(message)

    url = functools.partial(address, app, page)
    return (
        templates()
        .get_template(f"{template}.html")
        .render(variables, _=gettext, url=url, language=app.config.language)
    )


def draw(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in list(doctree.findall(widget)):
        drawn = render(app, page, node["template"], **node["variables"])
        node.replace_self(nodes.raw("", drawn, format="html"))


def translate_verdicts(app: Sphinx, *_: object) -> None:
    """Only now, since examples and the commands' help had to be read in English."""
    i18n.set_language(app.config.language)


def setup(app: Sphinx) -> None:
    app.add_node(widget)
    for name in ("diagram", "documents-win", "faults", "implementations", "mutants", "wordings"):
        app.add_directive(name, NamedTemplate)
    app.connect("write-started", translate_verdicts)
    app.connect("doctree-resolved", draw)
