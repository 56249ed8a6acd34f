"""Noticing that a target follows another edition than the one it was tested against."""

from collections.abc import Sequence

from .case_run import MISSING_INDEX
from .probes import Probes
from .results import Result


def likelier_edition(probes: Probes, results: Sequence[Result]) -> str | None:
    """The edition that explains the failures, if one does.

    The target must break at least half of the clauses that the other edition lacks, and keep most
    of those that only the other edition has. That takes running their cases, also those that the
    user did not select: one failure alone is more likely a bug than another edition.
    """
    suite, editions = probes.suite, {result.edition for result in results}
    if len(editions) != 1:
        return None
    [asked] = editions
    scored = [result for result in results if result.scored]

    def only_in(edition: str, not_in: str) -> list[Result]:
        cases = [case for case in suite.cases if not suite.holds(case.clauses[:1], not_in)]
        return probes.results(cases, edition, reset_as=asked)

    scores = {}
    for other in suite.editions:
        if _share_broken([r for r in scored if not suite.holds([r.own_clause], other)]) < 0.5:
            continue
        if (broken := _share_broken(only_in(other, not_in=asked))) >= 0.5:
            continue
        if _share_broken(lacking := only_in(asked, not_in=other)) >= 0.5:
            scores[other] = (-broken, sum(result.status != "pass" for result in lacking))
    return None if probes.error else max(scores, key=scores.__getitem__, default=None)


def _share_broken(results: Sequence[Result]) -> float:
    """Neither a wrong status nor a missing index tells editions apart."""
    results = [result for result in results if result.message != MISSING_INDEX]
    tested = {result.own_clause for result in results}
    broken = tested & {result.clauses[0] for result in results if result.status != "pass"}
    return len(broken) / len(tested) if tested else 0
