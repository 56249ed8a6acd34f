"""Shows glossary.yaml, and tells a reader who knows a term by an older word what it is now."""

from collections import defaultdict

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..glossary import terms
from ..layout import Language
from . import widgets

logger = logging.getLogger(__name__)


class Definitions(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        entries = "".join(f"   {term.name}\n      {term.means}\n\n" for term in terms())
        return self.parse_text_to_nodes(f".. glossary::\n\n{entries}")


def name_older_words(app: Sphinx, doctree: nodes.document) -> None:
    """Put a note in the section to which a search for the older word leads, after its opening."""
    sections = list(doctree.findall(nodes.section))
    renamed = defaultdict(list)
    for term in terms():
        if term.page != app.env.docname:
            continue
        found = [section for section in sections if term.section in ("", *section["ids"])]
        wording = term.wording(Language(app.config.language))
        if not found:
            logger.warning("glossary.yaml: %s has no section %s", term.page, term.section)
        elif wording.older:
            renamed[found[0]].append(wording)
    for section, wordings in renamed.items():
        opening = section.first_child_matching_class(nodes.paragraph) or 0  # else, the title
        section.insert(opening + 1, widgets.make("older-words", wordings=wordings))


def check_pages(app: Sphinx, env: BuildEnvironment) -> None:
    for term in terms():
        if term.page not in env.found_docs:
            logger.warning("glossary.yaml: there is no page %s for %r", term.page, term.name)


def setup(app: Sphinx) -> None:
    app.add_directive("definitions", Definitions)
    app.connect("doctree-read", name_older_words)
    app.connect("env-check-consistency", check_pages)
