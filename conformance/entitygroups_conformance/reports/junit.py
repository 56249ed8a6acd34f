"""JUnit XML, for CI systems: a suite for each run and edition, and a class for each clause."""

from collections import Counter
from xml.etree import ElementTree

from ..i18n import _
from ..run.results import Result, Run
from .text import notes, script, visible

ELEMENTS = {
    "fail": "failure",
    "unsupported": "failure",
    "error": "error",
    "known-failure": "skipped",
    "disputed": "skipped",
    "skipped": "skipped",
}
TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render(*runs: Run) -> str:
    """The document. What fails the run is a failure or an error, and nothing else is."""
    everything = [result for run in runs for result in run.results]
    totals = _totals(everything)
    del totals["skipped"]  # the schema of Jenkins's xUnit has it only on each suite
    root = ElementTree.Element("testsuites", totals, name="entitygroups-conformance")
    for run in runs:
        for edition in dict.fromkeys(result.edition for result in run.results):
            results = [result for result in run.results if result.edition == edition]
            suite = _add(root, "testsuite", name=f"{run.name} ({edition})", **_totals(results))
            properties = _add(suite, "properties")
            for name in ("version", "date", "command"):
                _add(properties, "property", name=name, value=getattr(run, name))
            for result in results:
                classname = ".".join((edition, *result.clauses[:1]))
                case = _add(suite, "testcase", classname=classname, name=result.case)
                if tag := ELEMENTS.get(result.status):
                    message = result.reason or result.text
                    _add(case, tag, message=message, type=result.status).text = _story(result)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add(parent: ElementTree.Element, tag: str, /, **attributes: str) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {k: visible(v) for k, v in attributes.items()})


def _totals(results: list[Result]) -> dict[str, str]:
    counts = Counter(ELEMENTS.get(result.status) for result in results)
    return {"tests": str(len(results))} | {name: str(counts[tag]) for name, tag in TOTALS.items()}


def _story(result: Result) -> str:
    lines = [_(result.title), result.text]
    for entry in result.transcript:
        lines.append(f"{'!' if entry.wrong else ' '} {entry.who}: {entry.step} -> {entry.reply}")
        lines += [f"      {note}" for note in notes(entry)]
    if result.outcome:
        lines += [_("Outcome"), f"  {result.outcome}", _("Allowed outcomes")]
        lines += [f"  {row}" for row in result.allowed]
    if result.requests:
        lines += [_("Requests that reproduce it"), script(result)]
    return visible("\n".join(lines))
