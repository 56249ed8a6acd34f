"""Shows glossary.yaml, and leads a search for any wording of a term to the term's page."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..glossary import terms

logger = logging.getLogger(__name__)


class Definitions(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        entries = "".join(f"   {term.name}\n      {term.means}\n\n" for term in terms())
        return self.parse_text_to_nodes(f".. glossary::\n\n{entries}")


def index_terms(app: Sphinx, doctree: nodes.document) -> None:
    for term in terms():
        if term.page == app.env.docname:
            words = {term.name}.union(*({w.term, *w.older} for w in term.wordings.values()))
            entries = [("single", word.lower(), "", "main", None) for word in sorted(words)]
            doctree.append(addnodes.index(entries=entries))


def check_pages(app: Sphinx, env: BuildEnvironment) -> None:
    for term in terms():
        if term.page not in env.found_docs:
            logger.warning("glossary.yaml: there is no page %s for %r", term.page, term.name)


def setup(app: Sphinx) -> None:
    app.add_directive("definitions", Definitions)
    app.connect("doctree-read", index_terms)
    app.connect("env-check-consistency", check_pages)
