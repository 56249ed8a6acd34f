"""``.. example::``: code that the build runs, as translated, and that the reader can run too."""

import dataclasses
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import docutils_namespace, register_directive
from sphinx.util.typing import OptionSpec

from ..browser.console import CITED_CLAUSE
from ..examples import ANY_MESSAGE, Example, edition_of, failures, sessions
from . import widgets

logger = logging.getLogger(__name__)
TODAY = ("datastore", "firestore")


class ExampleDirective(Directive):
    optional_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "local": directives.flag,
        "server": directives.unchanged,
        "proves": directives.unchanged,
    }

    def run(self) -> list[nodes.Node]:
        text = "\n".join(self.content)
        block = nodes.literal_block(text, text, language="pycon")
        block.source, block.line = self.state_machine.get_source_and_line(self.lineno)
        block["example"] = Example(
            text,
            edition=self.arguments[0] if self.arguments else None,
            local="local" in self.options or "server" in self.options,
            server=self.options.get("server"),
            proves=tuple(self.options.get("proves", "").split()),
            page=str(block.source),
            line=self.content_offset,
        )
        return [nodes.container("", block, classes=["example"])]


def blocks_in(doctree: nodes.document) -> dict[Example, nodes.literal_block]:
    """Each example as the page shows it, which is after translation."""
    return {
        dataclasses.replace(block["example"], text=block.astext()): block
        for block in doctree.findall(nodes.literal_block)
        if "example" in block
    }


def read(path: Path) -> list[Example]:
    """The examples of one English page, without a Sphinx build."""
    with docutils_namespace():
        register_directive("example", ExampleDirective)
        settings = {"report_level": 5, "halt_level": 5}
        text = path.read_text(encoding="utf-8-sig")
        return list(blocks_in(publish_doctree(text, str(path), settings_overrides=settings)))


def run_examples(app: Sphinx, doctree: nodes.document) -> None:
    blocks = blocks_in(doctree)
    for session in sessions(blocks):
        edition = edition_of(session)
        reports = failures(session, edition)
        for example, report in zip(session, reports, strict=True):
            if report:
                logger.warning("the example fails:\n%s", report, location=blocks[example])
        portable = not any(example.local for example in session)
        others = [other for other in TODAY if other != edition and portable]
        today = {other: failures(session, other, ANY_MESSAGE) for other in others}
        for index, example in enumerate(session):
            frame = blocks[example].parent
            bar = widgets.make(
                "example-bar",
                number=list(blocks).index(example) + 1,
                edition=edition,
                errors=example.errors,
                source=example.source,
                first=index == 0,
                names_edition=any("edition=" in other.source for other in session),
                runs=not any(earlier.local for earlier in session[: index + 1]),
            )
            notes = widgets.make(
                "example-notes",
                slugs=list(dict.fromkeys(CITED_CLAUSE.findall(example.text))),
                differs=[other for other in others if today[other][index] and not reports[index]],
            )
            frame.insert(0, bar)
            frame.append(notes)
            for name in example.proves:
                frame["ids"].append(f"example-{name}")
                app.env.domains.standard_domain.note_object("doctest", name, frame["ids"][-1])


def setup(app: Sphinx) -> None:
    app.add_directive("example", ExampleDirective)
    app.connect("doctree-read", run_examples)
