"""What `run` prints: the summary of a run, and one failure step by step."""

from collections.abc import Iterator, Sequence

from ..cases.suite import Suite
from ..i18n import _
from ..run.results import Result, Run
from .comparison import MARKS, Tally
from .findings import Finding, findings
from .screen import Line
from .text import left_out, notes, script

MOST_FINDINGS = 7  # under one heading
MOST_CASES = 3
STEPS_AROUND = 12  # of a long transcript, before a wrong step and at the start
STYLES = {"fail": "red", "unsupported": "yellow", "error": "magenta"}


def summary(run: Run, suite: Suite, everything: bool = False) -> Iterator[Line]:
    """The verdict by clause, with the rules of the three source texts first.

    The lines under a heading account for every case that the heading does not count as passed.
    """
    editions = ", ".join(dict.fromkeys(result.edition for result in run.results))
    yield "bold", f"{f'{run.name} {run.version}'.strip()} · {editions}"
    tallies = {True: Tally(), False: Tally()}
    for result in run.results:
        tallies[result.in_source_texts].results.append(result)
    for heading, tally in (
        (_("Rules of the three source texts: {passed} of {total} passed"), tallies[True]),
        (_("Rules from other sources: {passed} of {total} passed"), tallies[False]),
    ):
        if tally.judged:
            yield "bold", heading.format(passed=tally.passed, total=tally.judged)
        excused = [result for result in tally.problems if result.status == "known-failure"]
        others = [result for result in tally.problems if result.status != "known-failure"]
        yield from _findings(findings(others + excused * everything), suite, everything)
        if excused and not everything:
            yield "dim", _start("known-failure", len(excused)) + _("listed as known to fail")
    if everything and (disputed := [result for result in run.results if result.dispute]):
        yield "bold", _("Disputed rules, which are in no score")
        yield from _findings(findings(disputed), suite, everything)
    if run.without:
        yield "yellow", left_out(run.without)
    yield _totals(Tally(run.results))


def _totals(tally: Tally) -> Line:
    labels = {
        "pass": _("Passed: {count}"),
        "fail": _("Failed: {count}"),
        "known-failure": _("Known failures: {count}"),
        "unsupported": _("Unsupported: {count}"),
        "error": _("Errors: {count}"),
        "disputed": _("Disputed: {count}"),
        "skipped": _("Skipped: {count}"),
    }
    totals = (labels[status].format(count=count) for status, count in tally.counts.most_common())
    return "bold red" if tally.counts.keys() & STYLES else "bold green", " · ".join(totals)


def _start(status: str, count: int) -> str:
    return f"  {MARKS[status]} {count:3}  "


def _findings(found: Sequence[Finding], suite: Suite, everything: bool) -> Iterator[Line]:
    """A few findings get two lines each. Of many, each gets one, and the least share the last."""
    roomy = everything or len(found) <= MOST_FINDINGS // 2
    shown = found if everything or len(found) <= MOST_FINDINGS else found[: MOST_FINDINGS - 1]
    for finding in shown:
        ids = list(dict.fromkeys(result.case for result in finding.results))
        cut = len(ids) > MOST_CASES and not everything
        cases = ", ".join([*ids[:MOST_CASES], "…"] if cut else ids)
        start = _start(finding.status, len(finding.results))
        style = STYLES.get(finding.status, "dim")
        if not roomy:
            yield style, f"{start}{finding.clause or finding.said}: {cases}"
            continue
        yield style, start + (_cited(finding.clause, suite) if finding.clause else finding.said)
        yield "dim", " " * len(start) + cases
    if rest := found[len(shown) :]:
        count = sum(len(finding.results) for finding in rest)
        yield "red", f"  … {count:3}  " + ", ".join(f.clause or f.said for f in rest)


def failure_view(result: Result, suite: Suite) -> Iterator[Line]:
    """The steps, the replies, the allowed outcomes and the clause."""
    title = f"{MARKS[result.status]} {result.case} ({result.edition}): {_(result.title)}"
    yield "bold red", title
    yield "red", f"  {result.text}"
    if result.reason:
        yield "yellow", "  " + _("Known failure: {reason}").format(reason=result.reason)
    yield from _transcript(result)
    if result.allowed:
        yield "bold", "  " + _("Outcome:")
        yield "red", f"    {result.outcome}"
        yield "bold", "  " + _("Allowed outcomes:")
        yield from (("", f"    {row}") for row in result.allowed)
    yield "cyan", "  " + _cited(result.clauses[0], suite)
    if requests := script(result):
        yield "bold", "  " + _("Requests that reproduce it:")
        yield from (("dim", f"    {line}") for line in requests.split("\n"))


def _cited(slug: str, suite: Suite) -> str:
    """An adapter may name a clause that this version of the suite does not have."""
    return f"{slug}: {_(suite.clauses[slug].text)}" if slug in suite.clauses else slug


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
        step = f"{start}{entry.who:5} {entry.step}"
        if len(step) + len(entry.reply) < 96:
            yield style, f"{step} → {entry.reply}"
        else:
            yield style, step
            yield style, f"            → {entry.reply}"
        yield from (("dim", f"              {note}") for note in notes(entry))
