"""Shows editions, clauses, cases and errata from their YAML, and links to them."""

import json
from fnmatch import fnmatchcase

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains import ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from entitygroups_conformance.cases.clauses import load_disputes

from .. import code
from ..specification import cases_by_clause, suite
from . import widgets
from .messages import local

logger = logging.getLogger(__name__)


class Anchoring(SphinxDirective):
    def anchor(self, role: str, name: str, identifier: str) -> None:
        """Make this page the target of links. Sphinx warns if another page is already."""
        self.env.domains.standard_domain.note_object(role, name, identifier, self.get_location())


class Clauses(Anchoring):
    """``.. clauses:: name.* -name.text``: the clauses that match, less those with a minus."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        slugs: list[str] = []
        for pattern in self.arguments[0].split():
            matches = [slug for slug in suite().clauses if fnmatchcase(slug, pattern.lstrip("-"))]
            if not matches:
                raise self.error(f"no clause matches {pattern}")
            slugs = [slug for slug in slugs if not (pattern[0] == "-" and slug in matches)]
            slugs += [slug for slug in matches if pattern[0] != "-" and slug not in slugs]
        for slug in slugs:
            self.anchor("clause", slug, slug)
        return [widgets.make("clauses", slugs=slugs)]


class AllCases(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        topics = dict.fromkeys(slug.partition(".")[0] for slug in cases_by_clause())
        return [
            widgets.section(f"{topic}.*", widgets.make("cases", prefix=f"{topic}."))
            for topic in topics
        ]


class OneCase(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if self.arguments[0] not in {case.id for case in suite().cases}:
            raise self.error(f"there is no case {self.arguments[0]}")
        return [widgets.make("case", id=self.arguments[0])]


class Disputes(Anchoring):
    def run(self) -> list[nodes.Node]:
        for slug in load_disputes():
            self.anchor("dispute", slug, f"dispute-{slug}")
        return [widgets.make("disputes")]


class Editions(Anchoring):
    """The clauses that some edition lacks, in a table."""

    def run(self) -> list[nodes.Node]:
        for name in suite().editions:
            self.anchor("edition", name, "editions")
        return [widgets.make("editions")]


class Playground(Anchoring):
    def run(self) -> list[nodes.Node]:
        self.anchor("playground", "", "")
        return [widgets.make("playground")]


class Errata(Anchoring):
    """``.. errata:: zh_CN``: where one source text is wrong."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.anchor("source", self.arguments[0], f"errata-{self.arguments[0]}")
        return [widgets.make("errata", source=self.arguments[0])]


def name_editions(app: Sphinx, doctree: nodes.document) -> None:
    """Say under a page's title which editions its clauses hold in, unless its opening does."""
    cards = [node for node in doctree.findall(widgets.widget) if node["template"] == "clauses"]
    slugs = [slug for node in cards for slug in node["variables"]["slugs"]]
    if scopes := {frozenset(suite().clauses[slug].editions) for slug in slugs}:
        title = next(doctree.findall(nodes.title))
        opening = [node for node in title.parent if isinstance(node, nodes.paragraph)]
        links = [link for node in opening for link in node.findall(addnodes.pending_xref)]
        if any(link["reftype"] == "edition" for link in links):
            return
        scope = widgets.make("scope", held=frozenset().union(*scopes), varies=len(scopes) > 1)
        title.parent.insert(title.parent.index(title) + 1, scope)


def check_clauses(app: Sphinx, env: BuildEnvironment) -> None:
    placed = env.domains.standard_domain.objects
    for slug, clause in suite().clauses.items():
        if ("clause", slug) not in placed:
            logger.warning("clause %s is on no page; add it to a clauses directive", slug)
        if slug in cases_by_clause() and not code.excerpts(slug):
            logger.warning("clause %s has no code; name it where the reference upholds it", slug)
        if clause.doctest and ("doctest", clause.doctest) not in placed:
            logger.warning("clause %s needs an example with :proves: %s", slug, clause.doctest)


def write_clauses(app: Sphinx, error: Exception | None) -> None:
    """Give the scripts each clause's address and text, so that an error in a run can show them."""
    if app.builder.format == "html" and not error:
        placed = app.env.domains.standard_domain.objects
        clauses = {
            slug: {
                "address": widgets.address(app, "_static/clauses", "clause", slug),
                "text": local(app.config, clause.text),
            }
            for slug, clause in suite().clauses.items()
            if ("clause", slug) in placed
        }
        (app.outdir / "_static" / "clauses.json").write_text(json.dumps(clauses), "utf-8")


def setup(app: Sphinx) -> None:
    linked = ("clause", "case", "dispute", "edition", "implementation")
    for role in linked:
        app.add_role_to_domain("std", role, XRefRole())
    types = app.registry.domain_object_types.setdefault("std", {})
    for role in (*linked, "doctest", "playground", "source"):
        types[role] = ObjType(role, role)
    app.add_directive("clauses", Clauses)
    app.add_directive("cases", AllCases)
    app.add_directive("case", OneCase)
    app.add_directive("disputes", Disputes)
    app.add_directive("editions", Editions)
    app.add_directive("errata", Errata)
    app.add_directive("playground", Playground)
    app.connect("doctree-read", name_editions)
    app.connect("env-check-consistency", check_clauses)
    app.connect("build-finished", write_clauses)
