"""What `run` prints: the summary of a run, and one failure step by step."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from ..cases.suite import Suite
from ..i18n import _
from ..run.results import Result, Run
from .comparison import MARKS
from .findings import Finding, findings
from .screen import Line
from .text import script

MOST_FINDINGS = 7  # under one heading
MOST_CASES = 3
STEPS_AROUND = 12  # of a long transcript, before a wrong step and at the start
STYLES = {"fail": "red", "unsupported": "yellow", "error": "magenta"}


def summary(run: Run, suite: Suite, everything: bool = False) -> Iterator[Line]:
    """The verdict by clause, with the rules of the three source texts first."""
    editions = ", ".join(dict.fromkeys(result.edition for result in run.results))
    yield "bold", f"{f'{run.name} {run.version}'.strip()} · {editions}"
    found = sorted(findings(run.results), key=_urgency)
    stated = {slug for slug, clause in suite.clauses.items() if clause.basis == "stated"}
    for heading, slugs in (
        (_("Rules of the three source texts: {passed} of {total} passed"), stated),
        (_("Rules from other sources: {passed} of {total} passed"), suite.clauses.keys() - stated),
    ):
        statuses = [result.status for result in run.results if result.clauses[0] in slugs]
        if statuses:
            yield "bold", heading.format(passed=statuses.count("pass"), total=len(statuses))
        yield from _findings([f for f in found if f.clause in slugs], suite, everything)
    if others := [finding for finding in found if finding.clause is None]:
        yield "bold", _("Causes that are not one clause")
        yield from _findings(others, suite, everything)
    counts = Counter(result.status for result in run.results)
    labels = {
        "pass": _("Passed: {count}"),
        "fail": _("Failed: {count}"),
        "known-failure": _("Known failures: {count}"),
        "unsupported": _("Unsupported: {count}"),
        "error": _("Errors: {count}"),
    }
    totals = (labels[status].format(count=count) for status, count in counts.most_common())
    yield "bold red" if found else "bold green", " · ".join(totals)


def _urgency(finding: Finding) -> float:
    """Errors first, as they came, so that a cause stands above what it cost. Then the largest."""
    return -math.inf if finding.status == "error" else -len(finding.results)


def _findings(found: Sequence[Finding], suite: Suite, everything: bool) -> Iterator[Line]:
    """A few findings get two lines each. Of many, each gets one, and the least share the last."""
    roomy = everything or len(found) <= MOST_FINDINGS // 2
    shown = found if everything or len(found) <= MOST_FINDINGS else found[: MOST_FINDINGS - 1]
    for finding in shown:
        ids = list(dict.fromkeys(result.case for result in finding.results))
        cut = len(ids) > MOST_CASES and not everything
        cases = ", ".join([*ids[:MOST_CASES], "…"] if cut else ids)
        start = f"  {MARKS[finding.status]} {len(finding.results):3}  "
        style = STYLES[finding.status]
        if not roomy:
            yield style, f"{start}{finding.clause or finding.said}: {cases}"
            continue
        clause = finding.clause and f"{finding.clause}: {_(suite.clauses[finding.clause].text)}"
        yield style, start + (clause or finding.said)
        yield "dim", " " * len(start) + cases
    if rest := found[len(shown) :]:
        count = sum(len(finding.results) for finding in rest)
        yield "red", f"  … {count:3}  " + ", ".join(f.clause or f.said for f in rest)


def failure_view(result: Result, suite: Suite) -> Iterator[Line]:
    """The steps, the replies, the allowed outcomes and the clause."""
    title = f"{MARKS[result.status]} {result.case} ({result.edition}): {_(result.title)}"
    yield "bold red", title
    yield "red", f"  {result.message}"
    if result.reason:
        yield "yellow", "  " + _("Known failure: {reason}").format(reason=result.reason)
    yield from _transcript(result)
    if result.allowed:
        yield "bold", "  " + _("Outcome:")
        yield "red", f"    {result.outcome}"
        yield "bold", "  " + _("Allowed outcomes:")
        yield from (("", f"    {row}") for row in result.allowed)
    clause = suite.clauses[result.clauses[0]]
    yield "cyan", f"  {clause.slug}: {_(clause.text)}"
    if requests := script(result):
        yield "bold", "  " + _("Requests that reproduce it:")
        yield from (("dim", f"    {line}") for line in requests.split("\n"))


def _transcript(result: Result) -> Iterator[Line]:
    entries = result.transcript
    marks = [STEPS_AROUND, len(entries), *(at for at, entry in enumerate(entries) if entry.wrong)]
    shown = {at for mark in marks for at in range(mark - STEPS_AROUND, mark + 2)}
    for at, entry in enumerate(entries):
        if at not in shown:
            if at - 1 in shown:
                yield "dim", "    …"
            continue
        style, start = ("red", "  ✗ ") if entry.wrong else ("", "    ")
        step = f"{start}{entry.client:5} {entry.step}"
        if len(step) + len(entry.reply) < 96:
            yield style, f"{step} → {entry.reply}"
        else:
            yield style, step
            yield style, f"            → {entry.reply}"
