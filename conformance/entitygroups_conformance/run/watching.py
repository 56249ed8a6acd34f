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

    def verdict(self, passed: Result) -> Result:
        """The result of a watcher whose own steps passed."""
        failure = self._failures.get((passed.clauses[0], passed.edition))
        if failure is None:
            return passed
        seen = f"{failure.case} ({failure.detail})" if failure.detail else failure.case
        reason = Reason(N_("the rule was broken in the case {detail}"), seen)
        own = replace(failure, case=passed.case, title=passed.title, clauses=passed.clauses)
        return replace(own, tested=passed.clauses[0], **reason.fields)
