"""Clauses that any reply can break. One case watches each, so one fault fails one case."""

from collections.abc import Iterable
from dataclasses import replace

from ..cases.model import Case
from ..i18n import N_
from .results import Reason, Result


class Watch:
    """The first failure that a run has seen of each watched clause, in each edition."""

    def __init__(self, watchers: Iterable[tuple[Case, str]]) -> None:
        self._watched = {(case.clauses[0], edition) for case, edition in watchers}
        self._failures: dict[tuple[str, str], Result] = {}

    def unbroken(self, clauses: Iterable[str], edition: str) -> list[str]:
        """Those of the clauses that a case watches, and that nothing has broken yet."""
        waiting = self._watched - self._failures.keys()
        return [clause for clause in clauses if (clause, edition) in waiting]

    def note(self, clause: str, failure: Result) -> None:
        """Remember a failure for the case that watches its clause."""
        self._failures.setdefault((clause, failure.edition), failure)

    def verdict(self, own: Result) -> Result:
        """The result of a watcher, given that of its own steps."""
        failure = self._failures.get((own.clauses[0], own.edition))
        if failure is None or own.status != "pass":
            return own
        seen = f"{failure.case} ({failure.detail})" if failure.detail else failure.case
        reason = Reason(N_("the rule was broken in the case {detail}"), seen)
        moved = replace(failure, case=own.case, title=own.title, clauses=own.clauses)
        return replace(moved, tested=own.clauses[0], **reason.fields)
