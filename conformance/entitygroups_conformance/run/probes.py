"""Cases that a run tries only to explain its failures. They are in no report and no score."""

from collections.abc import Sequence
from dataclasses import replace

from ..cases.model import Case
from .results import Result
from .runner import Runner


class Probes:
    """Gives any case's result, running it if the run has not. After one error it tries no more."""

    def __init__(self, runner: Runner, results: Sequence[Result]) -> None:
        self.suite = runner.suite
        self.tried: list[Result] = []
        self.error: Result | None = None
        self._runner = runner
        self._lost = any(r.status == "error" and not r.transcript for r in results)
        self._known = {(r.case, r.edition, r.edition): r for r in results}

    def results(self, cases: Sequence[Case], edition: str, reset_as: str) -> list[Result]:
        """The passes, failures and unsupported cases among those that apply in an edition."""
        found = []
        for case in cases:
            name = (case.id, edition, reset_as)
            if self.suite.applies(case, edition) and not case.watches:
                if name not in self._known and not self._lost:
                    self._known[name] = self._try(case, edition, reset_as)
                found += [self._known[name]] if name in self._known else []
        return [result for result in found if result.scored and result.status != "error"]

    def _try(self, case: Case, edition: str, reset_as: str) -> Result:
        result = self._runner.run(case, edition, reset_as)
        if not result.without:
            self.tried.append(result)
        if result.status == "error":
            self.error, self._lost = result, True
        return result


def with_cause(result: Result, probes: Probes) -> Result:
    """Blame a failure on a clause that its case relies on, if the target breaks that one.

    The whole suite decides that, so the blame is the same whichever cases were selected.
    """
    if result.status == "fail" and result.clauses[0] == result.own_clause:
        for clause in result.clauses[1:]:
            if _is_broken(clause, result.edition, probes):
                return replace(result, cause=clause)
    return result


def _is_broken(clause: str, edition: str, probes: Probes) -> bool:
    """Whether a clause fails a case of its own, and most of the cases that rely on it."""

    def failing(cases: list[Case]) -> list[bool]:
        results = probes.results(cases, edition, edition)
        return [r.status == "fail" and r.clauses[0] == r.own_clause for r in results]

    if not any(failing([case for case in probes.suite.cases if case.clauses[0] == clause])):
        return False
    relying = failing([case for case in probes.suite.cases if clause in case.clauses[1:]])
    return 2 * sum(relying) > len(relying)
