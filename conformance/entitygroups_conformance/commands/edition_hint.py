"""Noticing that a target follows another edition than the one it was tested against."""

from collections.abc import Sequence

from ..errors import TargetError
from ..run.results import Result
from ..run.runner import Runner


def likelier_edition(runner: Runner, results: Sequence[Result]) -> str | None:
    """The edition that explains the failures, if one does.

    The target must break at least half of the clauses that the other edition lacks, and keep most
    of those that only the other edition has. That takes running their cases, also those that the
    user did not select: one failure alone is more likely a bug than another edition.
    """
    suite, editions = runner.suite, {result.edition for result in results}
    if len(editions) != 1:
        return None
    [asked] = editions
    known = {(result.case, asked): result for result in results}

    def only_in(edition: str, not_in: str) -> list[Result]:
        found = []
        for case in suite.cases:
            if suite.applies(case, edition) and not suite.holds(case.clauses[:1], not_in):
                result = known.get((case.id, edition)) or runner.run(case, edition, reset_as=asked)
                if result.status == "error":
                    raise TargetError(result.message)
                found.append(result)
        return found

    scores = {}
    try:
        for other in suite.editions:
            if _share_broken([r for r in results if not suite.holds(r.clauses[:1], other)]) < 0.5:
                continue
            if (broken := _share_broken(only_in(other, not_in=asked))) >= 0.5:
                continue
            if _share_broken(lacking := only_in(asked, not_in=other)) >= 0.5:
                scores[other] = (-broken, sum(result.status != "pass" for result in lacking))
    except TargetError:
        pass  # a hint is not worth waiting for a target that breaks
    return max(scores, key=scores.__getitem__, default=None)


def _share_broken(results: Sequence[Result]) -> float:
    tested = {result.clauses[0] for result in results}
    broken = {result.clauses[0] for result in results if result.status != "pass"}
    return len(broken) / len(tested) if tested else 0
