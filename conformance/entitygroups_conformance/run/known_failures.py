"""The known-failures file: a YAML mapping from a case's id to the reason why it fails."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..cases import strict_yaml, validation
from ..cases.notation import one_line
from ..cases.strict_yaml import Malformed, Map
from ..cases.suggestions import no_such_case
from ..cases.suite import Suite, load_suite
from ..errors import FileError
from ..files import save
from ..i18n import _
from .results import Result

EXCUSABLE = ("fail", "unsupported")  # an error says nothing about the store


def read(path: Path, suite: Suite | None = None) -> Map:
    """The reasons by case. Given the suite, an id that it lacks is an error."""
    data = strict_yaml.parse(strict_yaml.read_text(path), path)
    try:
        reasons = strict_yaml.new_map(1) if data is None else validation.mapping(data, 1)
        for case, reason in reasons.items():
            if not isinstance(reason, str) or not reason.strip():
                raise validation.wrong(_("a reason"), reason, reasons.lines[case])
    except Malformed as error:
        raise FileError(path, error.line, error.cause) from None
    if suite and (gone := _gone(reasons, suite)):
        ids = [case.id for case in suite.cases]
        raise FileError(path, reasons.lines[gone[0]], no_such_case(gone[0], ids))
    return reasons


def _gone(listed: Map, suite: Suite) -> list[str]:
    """The listed ids that name no case. Ours still exist when a run leaves them out."""
    absent = listed.keys() - {case.id for case in suite.cases}
    if absent:
        absent -= {case.id for case in load_suite().cases}
    return [case for case in listed if case in absent]


def apply(reasons: dict[str, str], results: Sequence[Result]) -> list[Result]:
    """Excuse the listed failures, and fail each listed case that no longer needs it."""
    troubled = {result.case for result in results if result.status != "pass"}

    def judged(result: Result) -> Result:
        if result.case not in reasons:
            return result
        if result.status in EXCUSABLE:
            return replace(result, status="known-failure", reason=reasons[result.case])
        if result.case in troubled:
            return result
        message = _("listed as a known failure, but it passes; remove it from the file")
        return replace(result, status="fail", message=message)

    return [judged(result) for result in results]


def update(path: Path, results: Sequence[Result], suite: Suite) -> None:
    """Add new failures, and drop the cases that pass. Other lines stay as they are.

    An unknown id becomes a comment: its case may only be in a file that this run was not given.
    """
    listed = read(path) if path.exists() else strict_yaml.new_map(1)
    fixed = {r.case for r in results} - {r.case for r in results if r.status != "pass"}
    gone = _gone(listed, suite)
    keep = listed.keys() - fixed - set(gone)
    reasons = {case: reason for case, reason in listed.items() if case in keep}
    for result in results:
        if result.status in EXCUSABLE:
            reasons.setdefault(result.case, f"{result.clauses[0]}: {result.message}")
    entries = {c: f"{one_line(c)}: {one_line(why)}\n" for c, why in (listed | reasons).items()}
    old = strict_yaml.read_text(path) if path.exists() else ""
    text = _without(old, listed, keep) + "".join(entries[c] for c in reasons if c not in listed)
    if not _says(text, reasons):
        text = "".join(entries[case] for case in reasons)
    save(text + "".join(f"# {entries[case]}" for case in gone), path)


def _without(text: str, listed: Map, keep: set[str]) -> str:
    starts = {line: case for case, line in listed.lines.items()}
    lines, keeping = [], True
    for number, line in enumerate(text.splitlines(), 1):
        keeping = starts[number] in keep if number in starts else keeping
        if keeping or line.startswith("#") or not line:
            lines.append(line + "\n")
    return "".join(lines)


def _says(text: str, reasons: dict[str, str]) -> bool:
    """Editing by lines fails on a file in flow style, or one whose anchor was dropped."""
    try:
        return (strict_yaml.parse(text, "") or {}) == reasons
    except FileError:
        return False
