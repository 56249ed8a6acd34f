"""One HTML page that ranks the faults of some runs. It has no script and loads nothing.

The site draws its recorded runs with the same `parts.html` and `parts.css`.
"""

from typing import Any

import jinja2
from markupsafe import Markup

from ...cases.clauses import load_clauses, load_disputes
from ...cases.features import FEATURES
from ...i18n import _, language
from ...run.results import Run
from ..comparison import MARKS, WORDS, compare
from ..text import script, visible
from .sheets import Sheet, topics_of, worst


def render(*runs: Run) -> str:
    """The page, in the language in use."""
    columns, rows = compare(runs, load_clauses())
    sheets = [
        Sheet(column, prefix=f"run-{number}-" if len(columns) > 1 else "")
        for number, column in enumerate(columns, 1)
    ]
    return (
        environment()
        .get_template("page.html")
        .render(_=_, url=None, lang=language().replace("_", "-"), sheets=sheets, rows=rows)
    )


def environment(*loaders: jinja2.BaseLoader) -> jinja2.Environment:
    """Templates that can import `parts.html`, and in which a target's text stays text."""
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([*loaders, jinja2.PackageLoader(__name__, ".")]),
        autoescape=True,
        auto_reload=False,
        finalize=_finalize,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(
        clauses=load_clauses(),
        disputes=load_disputes(),
        features=FEATURES,
        marks=MARKS,
        words=WORDS,
        script=script,
        topics_of=topics_of,
        worst=worst,
    )
    return templates


def _finalize(value: Any) -> Any:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value
