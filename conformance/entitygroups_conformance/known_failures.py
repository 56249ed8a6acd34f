"""The known-failures file: a YAML mapping from a case's id to the reason why it fails."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from . import shapes, strict_yaml
from .errors import FileError
from .i18n import _
from .notation import one_line
from .reports import save
from .results import Result
from .strict_yaml import Malformed, Map
from .suite import Suite

EXCUSABLE = ("fail", "unsupported")  # an error says nothing about the store


def read(path: Path, suite: Suite | None = None) -> Map:
    """The reasons by case. Given the suite, an id that it lacks is an error."""
    data = strict_yaml.parse(strict_yaml.read_text(path), path)
    ids = {case.id for case in suite.cases} if suite else None
    try:
        reasons = strict_yaml.new_map(1) if data is None else shapes.mapping(data, 1)
        for case, reason in reasons.items():
            if not isinstance(reason, str) or not reason.strip():
                raise shapes.wrong(_("a reason"), reason, reasons.lines[case])
            if ids is not None and case not in ids:
                raise strict_yaml.unknown(case, ids, reasons.lines[case])
    except Malformed as error:
        raise FileError(path, error.line, error.cause) from None
    return reasons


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
    """Add new failures, and drop the cases that pass or are gone. Other lines stay as they are."""
    listed = read(path) if path.exists() else strict_yaml.new_map(1)
    fixed = {r.case for r in results} - {r.case for r in results if r.status != "pass"}
    keep = {case.id for case in suite.cases} - fixed
    reasons = {case: reason for case, reason in listed.items() if case in keep}
    for result in results:
        if result.status in EXCUSABLE:
            reasons.setdefault(result.case, f"{result.clauses[0]}: {result.message}")
    entries = {case: f"{one_line(case)}: {one_line(why)}\n" for case, why in reasons.items()}
    old = strict_yaml.read_text(path) if path.exists() else ""
    edited = _without(old, listed, keep) + "".join(entries[c] for c in reasons if c not in listed)
    save(edited if _says(edited, reasons) else "".join(entries.values()), path)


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
