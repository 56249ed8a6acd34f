"""The known-failures file: a YAML mapping from what fails to the reason why.

An entry names a case by its id, or several by a clause's slug or by a pattern with * and ?.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from ..cases import strict_yaml, validation
from ..cases.model import Case
from ..cases.notation import one_line
from ..cases.strict_yaml import Malformed, Map
from ..cases.suggestions import no_such_case
from ..cases.suite import Suite, load_suite
from ..errors import FileError
from ..files import save
from ..i18n import N_, _
from .results import Reason, Result

EXCUSABLE = ("fail", "unsupported")  # an error says nothing about the implementation
_WILDCARDS = frozenset("*?[")


def read(path: Path, suite: Suite | None = None) -> Map:
    """The reasons by entry. Given the suite, an entry that matches nothing in it is an error."""
    data = strict_yaml.parse(strict_yaml.read_text(path), path)
    try:
        reasons = strict_yaml.new_map(1) if data is None else validation.mapping(data, 1)
        for entry, reason in reasons.items():
            if not isinstance(reason, str) or not reason.strip():
                raise validation.wrong(_("a reason"), reason, reasons.lines[entry])
    except Malformed as error:
        raise FileError(path, error.line, error.cause) from None
    if suite and (gone := _gone(reasons, suite)):
        raise FileError(path, reasons.lines[gone[0]], no_such_case(gone[0], _names(suite)))
    return reasons


def entry_for(case: Case, entries: Collection[str]) -> str | None:
    """The entry that covers a case: its own, or else the first that matches."""
    return _first_match(entries, case.id, case.clauses[0])


def _first_match(entries: Collection[str], case: str, *clauses: str) -> str | None:
    if case in entries:
        return case
    return next((entry for entry in entries if _matching(entry, (case, *clauses))), None)


def _matching(entry: str, names: Collection[str]) -> list[str]:
    if _WILDCARDS.isdisjoint(entry):
        return [entry] if entry in names else []
    return [name for name in names if fnmatchcase(name, entry)]


def _names(suite: Suite) -> list[str]:
    return [*(case.id for case in suite.cases), *suite.clauses]


def _names_of(result: Result) -> tuple[str, ...]:
    """A result goes by its case, by the clause that it tests, and by any that is blamed."""
    return tuple(filter(None, (result.case, result.own_clause, *result.clauses[:1], result.cause)))


def _gone(listed: Map, suite: Suite) -> list[str]:
    """The entries that match nothing. Our cases still exist when a run leaves them out."""
    names = _names(suite)
    absent = [entry for entry in listed if not _matching(entry, names)]
    ours = _names(load_suite()) if absent else []
    return [entry for entry in absent if not _matching(entry, ours)]


def _stale(entries: Iterable[str], results: Sequence[Result], suite: Suite) -> dict[str, Result]:
    """Each entry whose cases have all run and passed, with the first of their results.

    A case that watches a clause has not fully run until every other case has.
    """
    editions, ran = {r.edition for r in results}, {r.case for r in results}
    cases = [case for case in suite.cases if any(suite.applies(case, e) for e in editions)]
    left = [case for case in cases if case.id not in ran]
    left += [case for case in cases if case.watches] if left else []
    unrun = {name for case in left for name in (case.id, case.clauses[0])}
    by_name = defaultdict(list)
    for result in results:
        for name in _names_of(result) if result.scored else ():
            by_name[name].append(result)
    stale = {}
    for entry in entries:
        covered = [result for name in _matching(entry, by_name) for result in by_name[name]]
        if covered and all(r.status == "pass" for r in covered) and not _matching(entry, unrun):
            stale[entry] = covered[0]
    return stale


def apply(reasons: dict[str, str], results: Sequence[Result], suite: Suite) -> list[Result]:
    """Excuse the listed failures, and fail one case of each entry that is no longer needed."""
    stale = {id(result): entry for entry, result in _stale(reasons, results, suite).items()}

    def judged(result: Result) -> Result:
        if id(result) in stale:
            message = N_("{detail} is listed as a known failure, but it passes; remove the entry")
            return replace(result, status="fail", **Reason(message, stale[id(result)]).fields)
        if result.status in EXCUSABLE and (entry := _first_match(reasons, *_names_of(result))):
            return replace(result, status="known-failure", reason=reasons[entry])
        return result

    return [judged(result) for result in results]


def update(path: Path, results: Sequence[Result], suite: Suite) -> None:
    """Add new failures, and drop the entries that pass. Other lines stay as they are.

    An unknown id becomes a comment: its case may only be in a file that this run was not given.
    """
    listed = read(path) if path.exists() else strict_yaml.new_map(1)
    gone = _gone(listed, suite)
    disputed = {r.case for r in results if r.dispute} - {r.case for r in results if r.scored}
    keep = listed.keys() - _stale(listed, results, suite).keys() - set(gone) - disputed
    reasons = {entry: reason for entry, reason in listed.items() if entry in keep}
    for result in results:
        if result.status in EXCUSABLE and not _first_match(reasons, *_names_of(result)):
            reasons[result.case] = f"{result.cause or result.clauses[0]}: {result.text}"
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
