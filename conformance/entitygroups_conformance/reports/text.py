"""Text from a target, made fit for a report."""

import re
from collections.abc import Iterable

from ..i18n import _
from ..run.results import Entry, Result

LONGEST_REQUEST = 20_000
_UNFIT = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Spell out what XML cannot hold, and what would command a terminal or reorder a line."""
    return _UNFIT.sub(lambda found: ascii(found[0])[1:-1], text)


def left_out(features: Iterable[str]) -> str:
    """The sentence that goes with the score of a run that left features out."""
    sentence = _("Left out: {features} (`list --features` describes each)")
    return sentence.format(features=", ".join(features))


def notes(entry: Entry) -> list[str]:
    """What a step expected where the step as shown does not say it all, and its captures."""
    said = entry.expected[1:-1] in entry.step
    return [*([] if said else [_("expected: {what}").format(what=entry.expected)]), *entry.captured]


def script(result: Result) -> str:
    """The requests that reproduce a result. One with a megabyte of data would swamp a report."""
    left_out = "# " + _("this request is too long to show; the JSON report has it")
    return "\n".join(line if len(line) <= LONGEST_REQUEST else left_out for line in result.requests)
