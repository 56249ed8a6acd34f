"""Keeps the API reference to public names, and to the first paragraph of each docstring."""

import re
from typing import Any

from sphinx.application import Sphinx

from ..specification import suite

SLUG = re.compile(r"(?<![`\w.])[a-z]+\.[a-z0-9-]+\b(?!`)")


def summarize(app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]) -> None:
    def link(match: re.Match[str]) -> str:
        return f":clause:`{match[0]}`" if match[0] in suite().clauses else match[0]

    paragraph = lines[: lines.index("")] if "" in lines else lines
    lines[:] = [*(SLUG.sub(link, line) for line in paragraph), ""] if paragraph else []


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", summarize)
