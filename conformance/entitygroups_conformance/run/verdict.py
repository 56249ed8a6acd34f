"""Judging a case that has run against the outcomes that its edition allows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ..cases.model import Case, Outcome
from ..cases.notation import flow, plain_answer
from ..i18n import N_
from .case_run import BROKEN, REFUSED, Breach, CaseRun, Event
from .matching import match
from .results import STATUS_CLAUSE, Reason, Result, Status
from .transcript import transcript

ALL_OK = Outcome(source={}, endings={}, captures={})


def judge(
    case: Case, edition: str, rows: Sequence[Outcome], case_run: CaseRun, stop: Reason | None
) -> Result:
    """`stop` is why the case stopped early, if it did.

    A run that would pass but for which error was given is reported under the clause on statuses.
    """
    ended = dict.fromkeys(sorted({step.client for step in case.steps}), "ok")
    ended |= {client: event.error for client, event in case_run.errors.items()}

    def allowed(exactly: bool) -> bool:
        fitting = (row for row in rows if _endings_fit(row, ended, exactly))
        return any(_captures_fit(row, case_run) for row in fitting)

    if not stop and not case_run.wrong_status and allowed(exactly=True):
        return result_of(case, edition, "pass")
    blamed, show_rows = case.clauses[0], not stop
    unwarranted = [
        event for event in case_run.errors.values() if not _is_warranted(event, rows, case_run)
    ]
    all_ended = any(event.step.client == "then" for event in case_run.events)
    if unwarranted:
        stop, show_rows = Reason(REFUSED), True
        for event in unwarranted:
            event.wrong = True
    elif all_ended and not any(_endings_fit(row, ended, exactly=False) for row in rows):
        stop, show_rows = None, True
    elif not stop and allowed(exactly=False):
        stop = Reason(N_("the implementation was right to refuse, but gave the wrong status"))
        blamed, show_rows = STATUS_CLAUSE, not allowed(exactly=True)
        for event in case_run.errors.values():
            event.wrong = show_rows
    reason = stop or Reason(N_("the outcome is not an allowed one"))
    result = reported_under(blamed, result_of(case, edition, "fail", reason, case_run))
    if not (show_rows and case.outcomes):
        return result
    captures = case_run.captures
    named = [name for name in captures if any(name in row.captures for row in rows)]
    outcome = ended | {name: plain_answer(captures[name]) for name in named}
    return replace(result, outcome=flow(outcome), allowed=tuple(flow(row.source) for row in rows))


def judge_breach(case: Case, edition: str, case_run: CaseRun, breach: Breach) -> Result:
    """The failure of a case in which a reply broke a clause."""
    reason = Reason(BROKEN, breach.detail or breach.clause)
    result = result_of(case, edition, "fail", reason, case_run)
    entries = tuple(
        replace(entry, wrong=event is breach.event, expected="")
        for entry, event in zip(result.transcript, case_run.events, strict=True)
    )
    return reported_under(breach.clause, replace(result, transcript=entries))


def result_of(
    case: Case,
    edition: str,
    status: Status,
    reason: Reason | None = None,
    case_run: CaseRun | None = None,
) -> Result:
    """A case's result, with the transcript of its run if one is given."""
    fields: dict[str, Any] = dict(reason.fields) if reason else {}
    if case_run:
        fields |= {"transcript": transcript(case_run), "tested": case.clauses[0]}
    return Result(case.id, edition, status, case.clauses, case.title, **fields)


def reported_under(clause: str, result: Result) -> Result:
    """The result with this clause first."""
    return replace(result, clauses=tuple(dict.fromkeys((clause, *result.clauses))))


def _is_warranted(refused: Event, rows: Sequence[Outcome], case_run: CaseRun) -> bool:
    """Whether a step could be refused with some status. A conflict takes a rival that has acted."""
    client = refused.step.client
    errors = {ending for row in rows for ending in row.endings.get(client, ())} - {"ok"}
    earlier = takewhile(lambda event: event is not refused, case_run.events)
    actors = {event.step.client for event in earlier if event.step.op != "begin"}
    if actors <= {"given", client} and refused.error != "conflict":
        errors.discard("conflict")
    return bool(errors)


def _endings_fit(row: Outcome, ended: dict[str, str], exactly: bool) -> bool:
    for client, ending in ended.items():
        allowed = row.endings.get(client, ("ok",))
        any_error_will_do = not exactly and ending != "ok" and set(allowed) != {"ok"}
        if ending not in allowed and not any_error_will_do:
            return False
    return True


def _captures_fit(row: Outcome, case_run: CaseRun) -> bool:
    captured = {name: case_run.captures[name] for name in row.captures if name in case_run.captures}
    return match(row.captures, captured, dict(case_run.captures))
