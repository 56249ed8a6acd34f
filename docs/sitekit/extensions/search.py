"""Lists the places that a search can land on. The scripts in _static/search/ rank them.

Sphinx's own search finds whole pages, and needs spaces between words, so it is switched off.
"""

import functools
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

import yaml
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search import IndexBuilder

from entitygroups_conformance.cases.clauses import load_disputes

from .. import glossary, results
from ..layout import DOCS, Language
from ..specification import suite
from . import widgets
from .messages import local

UNSPACED_LANGUAGES = ("zh", "ja")  # whose only words with endings are English ones
PLACES_OF_THEIR_OWN = (nodes.section, addnodes.desc, addnodes.glossary)


@dataclass
class Place:
    kind: str  # a key of Ranking.KINDS
    url: str
    title: str
    passages: list[str]  # the excerpt comes from one of them
    context: str = ""  # the headings above it, or the clause of a case
    names: list[str] = field(default_factory=list)  # each puts it first, the first most surely
    code: str = ""  # text that counts for little, and is not shown


class Index:
    def __init__(self, app: Sphinx) -> None:
        self.app = app
        self.local = functools.partial(local, app.config)
        self.url = functools.partial(widgets.address, app, "search")
        self.places: list[Place] = []

    def add_page(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        url = app.builder.get_target_uri(page)
        for section in doctree.findall(nodes.section):
            self.places += self.in_section(section, url)
        for description in doctree.findall(addnodes.desc):
            self.places += python_object(description, url)
        for definitions in doctree.findall(addnodes.glossary):
            for term in definitions.findall(nodes.term):
                meaning = term.parent[-1]
                address = f"{url}#{term['ids'][0]}"
                context = app.env.titles[page].astext()
                self.places.append(Place("term", address, text(term), [text(meaning)], context))

    def in_section(self, section: nodes.section, page: str) -> Iterator[Place]:
        *above, title = headings(section)
        url = f"{page}#{section['ids'][0]}" if above else page
        place = Place("section", url, title, [], " › ".join(above))
        if not above:
            place.names = [n for n in suite().editions if self.url("edition", n).startswith(page)]
        for node in contents(section):
            if isinstance(node, widgets.widget):
                yield from self.in_widget(node, place, page)
            elif isinstance(node, nodes.literal_block):
                place.code += f"{node.astext()}\n"
            else:
                place.passages.append(text(node))
        if not place.passages:  # a heading that only holds other headings
            place.passages = [text(node) for node in section.findall(nodes.paragraph)][:1]
        yield place

    def in_widget(self, widget: widgets.widget, section: Place, page: str) -> Iterator[Place]:
        """The places that a widget draws. Its other words are added to those of its section."""
        context = " › ".join(filter(None, [section.context, section.title]))
        variables = widget["variables"]
        match widget["template"]:
            case "clauses":
                for slug in variables["slugs"]:
                    rule = self.local(suite().clauses[slug].text)
                    section.code += f"{rule}\n"
                    yield Place("clause", f"{page}#{slug}", slug, [rule], context, [slug])
            case "command":
                section.names.append(section.title)
                section.passages.append(self.local(variables["summary"]))
                for argument in variables["arguments"]:
                    url, passages = f"{page}#{argument.anchor}", [self.local(argument.help)]
                    if argument.options:
                        yield Place(
                            "option", url, argument.usage, passages, context, argument.options
                        )
            case "disputes":
                for slug, dispute in load_disputes().items():
                    sides = [self.local(side.text) for side in dispute.sides]
                    url, question = self.url("dispute", slug), self.local(dispute.question)
                    yield Place("dispute", url, question, sides, context, [slug])
            case "errata":  # they quote mistakes, which must not come before the rules
                section.code += "\n".join(
                    self.local(erratum.text)
                    for clause in suite().clauses.values()
                    for erratum in clause.errata
                    if erratum.source == variables["source"]
                )

    def generated_pages(self) -> Iterator[Place]:
        for case in suite().cases:
            url, passages = self.url("case", case.id), [self.local(case.title)]
            yield Place("case", url, case.id, passages, case.clauses[0], [case.id])
        for slug, recorded in results.implementations().items():
            column, name = recorded.sheet.column, recorded.name
            score = f"{self.local('Cases passed')}: {column.total.passed}/{column.total.judged}"
            url = self.url("implementation", slug)
            names = [slug, name, *name.split("/")[:1]]  # as in owner/repository
            yield Place("implementation", url, name, [score], column.edition, names)

    def vocabulary(self) -> dict[str, Any]:
        language = Language(self.app.config.language)
        own = search_words().get(language.code, {})
        return {
            "skip": own.get("skip", "").split(),
            "endings": own.get("endings", {}),
            "synonyms": own.get("synonyms", []),
            "terms": [
                {
                    "term": term.wording(language).term,
                    "older": term.wording(language).older,
                    "aliases": term.aliases,
                    "url": self.app.builder.get_target_uri(term.page)
                    + (term.section and f"#{term.section}"),
                }
                for term in glossary.terms()
            ],
        }

    def write(self, app: Sphinx, error: Exception | None) -> None:
        """Write a script and not JSON, which a page that is opened from a file could not load."""
        if error:
            return
        code = app.config.language.partition("_")[0]
        stemmer = IndexBuilder(app.env, "en" if code in UNSPACED_LANGUAGES else code, {}, "")
        places = [asdict(place) for place in (*self.places, *self.generated_pages())]
        index = json.dumps({"places": places, "vocabulary": self.vocabulary()}, ensure_ascii=False)
        script = f"{stemmer.get_js_stemmer_code()}\nconst SEARCH_INDEX = {index};\n"
        (app.outdir / "_static" / "search" / "index.js").write_text(script, "utf-8")


@functools.cache
def search_words() -> Any:
    return yaml.load((DOCS / "search.yaml").read_bytes(), yaml.BaseLoader)


def text(node: nodes.Node) -> str:
    return " ".join(node.astext().split())


def headings(node: nodes.Element) -> list[str]:
    """The title of each section that holds a node, from the page's own inwards."""
    above = headings(node.parent) if node.parent else []
    return [*above, text(node[0])] if isinstance(node, nodes.section) else above


def contents(parent: nodes.Element) -> Iterator[nodes.Node]:
    """The paragraphs, table rows, code and widgets of a section."""
    whole = (nodes.paragraph, nodes.row, nodes.definition_list_item, nodes.literal_block)
    for node in parent.children:
        if isinstance(node, (*whole, widgets.widget)):
            yield node
        elif isinstance(node, nodes.Element) and not (
            isinstance(node, PLACES_OF_THEIR_OWN) or "toctree-wrapper" in node["classes"]
        ):
            yield from contents(node)


def python_object(description: addnodes.desc, page: str) -> Iterator[Place]:
    signature, content = description.children[0], description.children[-1]
    assert isinstance(signature, nodes.Element) and isinstance(content, nodes.Element)
    for anchor in signature["ids"][:1]:
        title, parts = signature["fullname"], anchor.split(".")
        names = [".".join(parts[start:]) for start in range(len(parts))]
        if "." in title and "_" not in parts[-1]:
            names.pop()  # alone, the name of a method such as `order` is an ordinary word
        passages = [text(node) for node in contents(content)] or [text(signature)]
        yield Place("api", f"{page}#{anchor}", title, passages, signature["module"], names)


def replace_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False
        index = Index(app)
        app.connect("doctree-resolved", index.add_page, priority=400)  # before widgets are drawn
        app.connect("build-finished", index.write)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_sphinx_search)
