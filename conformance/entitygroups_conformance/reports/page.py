"""One HTML page that compares runs clause by clause. It has no script and loads nothing."""

from typing import Any

import jinja2
from markupsafe import Markup

from ..cases.clauses import load_clauses
from ..i18n import _, language
from ..run.results import Run
from .comparison import MARKS, compare
from .text import script, visible


def render(*runs: Run) -> str:
    """The page, in the language in use."""
    clauses = load_clauses()
    columns, rows = compare(runs, clauses)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        finalize=_finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("page.html").render(
        _=_,
        lang=language().replace("_", "-"),
        columns=columns,
        rows=rows,
        texts={slug: _(clause.text) for slug, clause in clauses.items()},
        marks=MARKS,
        script=script,
    )


def _finalize(value: Any) -> Any:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value
