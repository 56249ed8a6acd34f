"""An SVG badge: the edition, and how many of its cases passed."""

from html import escape

from ..run.results import Run
from .text import visible

GREEN, AMBER, RED, GREY = "#1a7f37", "#9a6700", "#cf222e", "#57606a"
CHARACTER, MARGIN = 7, 6  # pixels; `textLength` makes any font fit


def render(run: Run) -> str:
    """Green if every case passed, amber if the rest are known failures, and otherwise red."""
    editions = list(dict.fromkeys(result.edition for result in run.results))
    statuses = [result.status for result in run.results]
    colour = GREEN if set(statuses) == {"pass"} else RED
    if "known-failure" in statuses and set(statuses) <= {"pass", "known-failure"}:
        colour = AMBER
    label = visible(" ".join(["entitygroups", *editions]))
    score = f"{statuses.count('pass')}/{len(statuses)}"
    parts, x = [], 0
    for text, fill in ((label, GREY), (score, colour)):
        length = CHARACTER * len(text)
        parts.append(
            f'<rect x="{x}" width="{length + 2 * MARGIN}" height="20" fill="{fill}"/>'
            f'<text x="{x + MARGIN}" y="14" textLength="{length}">{escape(text)}</text>'
        )
        x += length + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="20" role="img">'
        f"<title>{escape(label)}: {score}</title>"
        f'<clipPath id="round"><rect width="{x}" height="20" rx="3"/></clipPath>'
        '<g clip-path="url(#round)" fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif"'
        f' font-size="11">{"".join(parts)}</g></svg>\n'
    )
