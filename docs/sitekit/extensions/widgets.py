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

from entitygroups_conformance.cases import notation

from .. import glossary, specification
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


class Place(SphinxDirective):
    """Places the template of the same name: ``.. diagram:: key`` places diagram-key.html."""

    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        return [make("-".join([self.name, *self.arguments]))]


@functools.cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(DOCS / "_templates" / "widgets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(flow=notation.flow, wrong=specification.wrong)
    environment.globals.update(data=specification, glossary=glossary, languages=languages())
    return environment


def draw(app: Sphinx, doctree: nodes.document, page: str) -> None:
    def gettext(message: str) -> Markup:
        if text := translated(app.config, message):
            return escape(text)
        return Markup('<span class="untranslated" lang="en">{}</span>').format(message)

    def url(role: str, name: str) -> str:
        target = app.env.domains.standard_domain.objects.get((role, name))
        if target is None:
            logger.warning("there is no %s %r to link to", role, name, location=(page, None))
            return "#"
        return f"{app.builder.get_relative_uri(page, target[0])}#{target[1]}"

    for node in list(doctree.findall(widget)):
        template = templates().get_template(f"{node['template']}.html")
        html = template.render(node["variables"], _=gettext, url=url)
        node.replace_self(nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> None:
    app.add_node(widget)
    for name in ("diagram", "faults", "implementations", "wordings"):
        app.add_directive(name, Place)
    app.connect("doctree-resolved", draw)
