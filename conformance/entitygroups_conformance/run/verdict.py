"""Judging a case that has run against the outcomes that its edition allows."""

from collections.abc import Sequence
from dataclasses import replace

from ..cases.model import Case, Outcome
from ..cases.notation import flow, plain_answer
from ..i18n import _
from .case_run import CaseRun, describe
from .matching import match
from .results import Entry, Result, Status

STATUS_CLAUSE = "status.codes"
ALL_OK = Outcome(source={}, endings={}, captures={})


def judge(
    case: Case, edition: str, rows: Sequence[Outcome], case_run: CaseRun, problem: str | None
) -> Result:
    """`problem` is why the case stopped early, if it did.

    A run that would pass but for which error the store gave fails only the clause on statuses.
    """
    ended = dict.fromkeys(sorted({step.client for step in case.steps}), "ok")
    ended |= {client: (event.reply or {})["error"] for client, event in case_run.errors.items()}

    def allowed(exactly: bool) -> bool:
        return any(
            _endings_fit(row, ended, exactly) and _captures_fit(row, case_run) for row in rows
        )

    if not problem and not case_run.wrong_status and allowed(exactly=True):
        return Result(case.id, edition, "pass", case.clauses, case.title)
    clauses, show_rows = case.clauses, not problem
    unwarranted = [
        event
        for client, event in case_run.errors.items()
        if not any(_endings_fit(row, {client: ended[client]}, exactly=False) for row in rows)
    ]
    all_ended = any(event.step.client == "then" for event in case_run.events)
    if unwarranted:
        problem, show_rows = _("the store refused a step that it must accept"), True
        for event in unwarranted:
            event.wrong = True
    elif all_ended and not any(_endings_fit(row, ended, exactly=False) for row in rows):
        problem, show_rows = None, True
    elif not problem and allowed(exactly=False):
        problem = _("the store was right to refuse, but gave the wrong status")
        clauses = (STATUS_CLAUSE, *(slug for slug in clauses if slug != STATUS_CLAUSE))
        show_rows = not allowed(exactly=True)
        for event in case_run.errors.values():
            event.wrong = show_rows
    problem = problem or _("the outcome is not an allowed one")
    result = replace(unfinished(case, edition, "fail", case_run, problem), clauses=clauses)
    if not (show_rows and case.outcomes):
        return result
    named = [name for name in case_run.captures if any(name in row.captures for row in rows)]
    outcome = ended | {name: plain_answer(case_run.captures[name]) for name in named}
    return replace(result, outcome=flow(outcome), allowed=tuple(flow(row.source) for row in rows))


def unfinished(case: Case, edition: str, status: Status, case_run: CaseRun, message: str) -> Result:
    """A result other than a pass, with its transcript."""
    transcript = tuple(
        Entry(
            event.step.client,
            flow(event.step.source),
            describe(event),
            event.wrong,
            tuple(map(str, event.trace)),
        )
        for event in case_run.events
    )
    return Result(case.id, edition, status, case.clauses, case.title, message, "", transcript)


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
