"""Gathering results into findings, so that one cause is reported once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..cases.model import ERRORS
from ..run.results import Result, Status
from ..run.verdict import STATUS_CLAUSE


@dataclass(frozen=True)
class Finding:
    """Results with one cause: a broken clause, or else something that the target said."""

    status: Status
    clause: str | None
    said: str
    results: list[Result]


def findings(results: Sequence[Result]) -> list[Finding]:
    """Every failed, unsupported or broken case, under its cause."""
    failed = [result for result in results if result.status == "fail" and result.transcript]
    broken = _broken_clauses(results, failed)
    clauses_refused = defaultdict(set)
    for result in failed:
        clauses_refused[_refusal(result)].add(result.clauses[0])

    def cause(result: Result) -> tuple[str | None, str]:
        own, *relied_on = result.clauses
        if result.status != "fail" or not result.transcript:
            return None, result.message
        if own == STATUS_CLAUSE:
            return own, ""
        if (refusal := _refusal(result)) and len(clauses_refused[refusal]) > 1:
            return None, refusal
        return next((slug for slug in relied_on if slug in broken), own), ""

    groups = defaultdict(list)
    for result in results:
        if result.status not in ("pass", "known-failure"):
            groups[(result.status, *cause(result))].append(result)
    return [Finding(*key, group) for key, group in groups.items()]


def _broken_clauses(results: Sequence[Result], failed: Sequence[Result]) -> set[str]:
    """The clauses that fail cases of their own, and most of the cases that rely on them."""
    failed = [result for result in failed if result.clauses[0] != STATUS_CLAUSE]
    relying = Counter(slug for result in results for slug in result.clauses[1:])
    failing = Counter(slug for result in failed for slug in result.clauses[1:])
    return {r.clauses[0] for r in failed if 2 * failing[r.clauses[0]] > relying[r.clauses[0]]}


def _refusal(result: Result) -> str:
    """The words in which the store refused a step, unless they are a conflict's or say nothing."""
    reply = next((entry.reply for entry in result.transcript if entry.wrong), "")
    status = reply.partition(": ")[0]
    is_refusal = status.isidentifier() and status not in ("ok", "null", "conflict")
    return reply if is_refusal and reply not in ERRORS else ""
