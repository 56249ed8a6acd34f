"""Gathering results into findings, so that one cause is reported once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..cases.model import ERRORS
from ..run.results import Result, Status

_RANKS = {"error": 0, "fail": 1, "unsupported": 1, "known-failure": 2, "disputed": 3, "skipped": 4}


@dataclass(frozen=True)
class Finding:
    """Results with one cause: a broken clause, or else words that they have in common."""

    status: Status
    clause: str | None
    said: str
    results: list[Result]


def findings(results: Sequence[Result]) -> list[Finding]:
    """Every result but the passes, under its cause, which no other result has a say in.

    Errors come first and as they came, so that a cause stands above what it cost. Then come the
    largest findings that fail the run, and last those that do not.
    """
    groups = defaultdict(list)
    for result in results:
        if result.status != "pass":
            groups[(result.status, *_cause(result))].append(result)
    return sorted((Finding(*key, group) for key, group in groups.items()), key=_urgency)


def _urgency(finding: Finding) -> tuple[int, int]:
    return _RANKS[finding.status], 0 if finding.status == "error" else -len(finding.results)


def _cause(result: Result) -> tuple[str | None, str]:
    if result.status == "known-failure":
        return None, result.reason
    if result.status == "disputed":
        return None, f"{result.dispute}: {result.text}"
    if result.status != "fail" or not result.transcript:
        return None, result.text
    if result.clauses[0] == result.own_clause and (refusal := _strange_refusal(result)):
        return None, refusal
    return result.cause or result.clauses[0], ""


def _strange_refusal(result: Result) -> str:
    """The words of a refusal that no rule could call for, such as an internal error."""
    reply = next((entry.reply for entry in result.transcript if entry.wrong), "")
    status, colon, _detail = reply.partition(": ")
    strange = status.isidentifier() and status not in (*ERRORS, "broken")
    return reply if strange and (colon or status.isupper()) else ""
