"""Finds the reference's code for each clause: the definitions that name the clause's slug."""

import ast
import functools
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from .layout import ROOT

REFERENCE = ROOT / "reference"
# Other packages count only for a clause that these never name, such as one about replies.
RULES = tuple(f"entitygroups/{package}/" for package in ("core", "contents", "edits", "query"))
SLUG = re.compile(r"(?<![\w.-])[a-z]+\.[a-z0-9-]*[a-z0-9](?![\w(-]|\.\w)")
MOST_LINES = 30
MOST_EXCERPTS = 3

Definition = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Excerpt:
    file: str
    line: int
    text: str
    is_whole: bool  # a whole function or class, and not one statement

    def holds(self, other: "Excerpt") -> bool:
        last = self.line + self.text.count("\n")
        return self.file == other.file and self.line < other.line <= last

    @property
    def html(self) -> Markup:
        return Markup(pygments.highlight(self.text, PythonLexer(), HtmlFormatter()))


def excerpts(slug: str) -> list[Excerpt]:
    """The code that upholds a clause, whole definitions first."""
    anywhere = mentions().get(slug, [])
    found = [one for one in anywhere if one.file.startswith(RULES)] or anywhere
    outermost = [one for one in found if not any(other.holds(one) for other in found)]
    return sorted(dict.fromkeys(outermost), key=lambda one: not one.is_whole)[:MOST_EXCERPTS]


@functools.cache
def mentions() -> dict[str, list[Excerpt]]:
    found = defaultdict(list)
    for path in sorted((REFERENCE / "entitygroups").rglob("*.py")):
        for slug, excerpt in mentions_in(path.read_text("utf-8"), path.relative_to(REFERENCE)):
            found[slug].append(excerpt)
    return found


def mentions_in(source: str, file: Path) -> Iterator[tuple[str, Excerpt]]:
    """Each word in the form of a slug, with the code around it, unless it is itself code."""
    module, lines = ast.parse(source), source.splitlines()
    attributes = {
        (node.lineno, ast.unparse(node))
        for node in ast.walk(module)
        if isinstance(node, ast.Attribute)
    }
    for number, line in enumerate(lines, 1):
        for slug in SLUG.findall(line):
            if (number, slug) not in attributes:
                first, last, is_whole = around(module, number)
                text = textwrap.dedent("\n".join(lines[first - 1 : last]))
                yield slug, Excerpt(file.as_posix(), first, text, is_whole)


def around(holder: Definition, line: int) -> tuple[int, int, bool]:
    """The first and last line of the innermost definition, or of a statement if that is long."""
    statement = next((node for node in holder.body if line <= end(node)), holder.body[-1])
    if isinstance(statement, Definition) and statement.lineno <= line:
        return around(statement, line)
    if not isinstance(holder, ast.Module):
        in_docstring = statement is holder.body[0] and ast.get_docstring(holder) is not None
        if in_docstring or end(holder) - holder.lineno < MOST_LINES:
            return holder.lineno, end(holder), True
    return min(line, statement.lineno), end(statement), isinstance(statement, Definition)


def end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
