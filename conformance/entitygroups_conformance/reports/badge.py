"""An SVG badge: the edition, how many of its cases passed, and what was left out."""

from html import escape

from ..run.results import Run
from .comparison import Tally
from .text import visible

GREEN, AMBER, RED, GREY = "#1a7f37", "#9a6700", "#cf222e", "#57606a"
CHARACTER, MARGIN = 7, 6  # pixels; `textLength` makes any font fit
MOST_FEATURES = 3  # by name; the title has them all


def render(run: Run) -> str:
    """Green if every case passed, amber if the rest are known failures, and otherwise red."""
    editions = list(dict.fromkeys(result.edition for result in run.results))
    tally = Tally(run.results)
    statuses = {result.status for result in run.results if result.scored}
    colour = GREEN if statuses == {"pass"} else RED
    if "known-failure" in statuses and statuses <= {"pass", "known-failure"}:
        colour = AMBER
    label = visible(" ".join(["entitygroups", *editions]))
    score = f"{tally.passed}/{tally.judged}"
    fields, title = [(label, GREY), (score, colour)], f"{label}: {score}"
    if without := [visible(name) for name in run.without]:
        more = [f"+{len(without) - MOST_FEATURES}"] if len(without) > MOST_FEATURES else []
        fields.append(("without " + ", ".join(without[:MOST_FEATURES] + more), GREY))
        title += " without " + ", ".join(without)
    parts, x = [], 0
    for text, fill in fields:
        length = CHARACTER * len(text)
        parts.append(
            f'<rect x="{x}" width="{length + 2 * MARGIN}" height="20" fill="{fill}"/>'
            f'<text x="{x + MARGIN}" y="14" textLength="{length}">{escape(text)}</text>'
        )
        x += length + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="20" role="img">'
        f"<title>{escape(title)}</title>"
        f'<clipPath id="round"><rect width="{x}" height="20" rx="3"/></clipPath>'
        '<g clip-path="url(#round)" fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif"'
        f' font-size="11">{"".join(parts)}</g></svg>\n'
    )
