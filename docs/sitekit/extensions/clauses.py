"""Shows editions, clauses, cases and errata from their YAML, and links to them."""

import json
from fnmatch import fnmatchcase

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from ..specification import suite
from . import widgets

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


class AllCases(Anchoring):
    def run(self) -> list[nodes.Node]:
        for case in suite().cases:
            self.anchor("case", case.id, f"case-{case.id}")
        tested = {case.clauses[0] for case in suite().cases}
        topics = dict.fromkeys(slug.partition(".")[0] for slug in suite().clauses if slug in tested)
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


class Editions(Anchoring):
    """The clauses that some edition lacks, in a table."""

    def run(self) -> list[nodes.Node]:
        for name in suite().editions:
            self.anchor("edition", name, "editions")
        return [widgets.make("editions")]


class Errata(Anchoring):
    """``.. errata:: zh_CN``: where one source text is wrong."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.anchor("source", self.arguments[0], f"errata-{self.arguments[0]}")
        return [widgets.make("errata", source=self.arguments[0])]


def find_unplaced_clauses(app: Sphinx, env: BuildEnvironment) -> None:
    placed = env.domains.standard_domain.objects
    for slug, clause in suite().clauses.items():
        if ("clause", slug) not in placed:
            logger.warning("clause %s is on no page; add it to a clauses directive", slug)
        if clause.doctest and ("doctest", clause.doctest) not in placed:
            logger.warning("clause %s needs an example with :proves: %s", slug, clause.doctest)


def write_addresses(app: Sphinx, error: Exception | None) -> None:
    """Tell examples.js where each clause is, so that an error in a run can link to it."""
    if app.builder.format == "html" and not error:
        addresses = {
            name: f"../{app.builder.get_target_uri(page)}#{anchor}"
            for (role, name), (page, anchor) in app.env.domains.standard_domain.objects.items()
            if role == "clause"
        }
        (app.outdir / "_static" / "clauses.json").write_text(json.dumps(addresses), "utf-8")


def setup(app: Sphinx) -> None:
    for role in ("clause", "case", "edition"):
        app.add_role_to_domain("std", role, XRefRole())
    types = app.registry.domain_object_types.setdefault("std", {})
    for role in ("clause", "case", "edition", "doctest", "source"):
        types[role] = ObjType(role, role, searchprio=-1)  # or names would crowd out pages
    app.add_directive("clauses", Clauses)
    app.add_directive("cases", AllCases)
    app.add_directive("case", OneCase)
    app.add_directive("editions", Editions)
    app.add_directive("errata", Errata)
    app.connect("env-check-consistency", find_unplaced_clauses)
    app.connect("build-finished", write_addresses)
