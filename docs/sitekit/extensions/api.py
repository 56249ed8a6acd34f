"""``.. api:: PART``: the public names of ``db``, each with its docstring's first paragraph."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from entitygroups import db

from ..specification import suite

DESCRIBED = "   :members:\n"
ALL = "   :members:\n   :undoc-members:\n   :inherited-members:\n"
MEMBERS = dict.fromkeys(("Connection", "Expando", "Property"), DESCRIBED) | dict.fromkeys(
    ("GqlQuery", "Key", "Model", "Query", "Transaction"), ALL
)
SLUG = re.compile(r"(?<![`\w.])[a-z]+\.[a-z0-9-]+\b(?!`)")


def entry(name: str) -> tuple[str, str]:
    """The part of the reference that shows a name, and the reST that does so."""
    value, path = getattr(db, name), f"{db.__name__}.{name}"
    if not callable(value) or value.__name__ != name:  # a constant, a module or an alias
        return "others", f"``{name}``"
    if not isinstance(value, type):
        return "functions", f".. autofunction:: {path}\n\n"
    if issubclass(value, Exception):
        return "errors", f".. autoexception:: {path}()\n\n"
    if issubclass(value, db.Property):
        part = "properties"
    else:
        part = "classes" if name in MEMBERS or issubclass(value, type) else "values"
    return part, f".. autoclass:: {path}\n{MEMBERS.get(name, '')}\n"


class Api(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        texts = [text for part, text in map(entry, db.__all__) if part == self.arguments[0]]
        return self.parse_text_to_nodes((", " if self.arguments[0] == "others" else "").join(texts))


def summarize(app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]) -> None:
    def link(match: re.Match[str]) -> str:
        return f":clause:`{match[0]}`" if match[0] in suite().clauses else match[0]

    paragraph = lines[: lines.index("")] if "" in lines else lines
    lines[:] = [*(SLUG.sub(link, line) for line in paragraph), ""] if paragraph else []


def setup(app: Sphinx) -> None:
    app.add_directive("api", Api)
    app.connect("autodoc-process-docstring", summarize)
