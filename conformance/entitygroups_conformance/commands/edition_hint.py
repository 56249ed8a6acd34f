"""Noticing that a target follows another edition than the one it was tested against."""

from collections.abc import Iterable, Sequence

from ..results import Result
from ..runner import Runner


def likelier_edition(runner: Runner, results: Sequence[Result]) -> str | None:
    """The edition that explains the failures, if one does.

    The target must break at least half of the clauses that the other edition lacks, and then keep
    most of those that only the other edition has. That takes running their cases.
    """
    suite, editions = runner.suite, {result.edition for result in results}
    if len(editions) != 1:
        return None
    [asked] = editions
    scores = {}
    for other in suite.editions:
        lacking = [r for r in results if not suite.holds(r.clauses[:1], other)]
        if _share_broken(lacking) < 0.5:
            continue
        probes = (
            runner.run(case, other, reset_as=asked)
            for case in suite.cases
            if suite.applies(case, other) and not suite.holds(case.clauses[:1], asked)
        )
        if (broken := _share_broken(probes)) < 0.5:
            scores[other] = (-broken, sum(result.status != "pass" for result in lacking))
    return max(scores, key=scores.__getitem__, default=None)


def _share_broken(results: Iterable[Result]) -> float:
    broken: dict[str, bool] = {}
    for result in results:
        if result.status == "error":
            return 1
        slug = result.clauses[0]
        broken[slug] = broken.get(slug, False) or result.status != "pass"
    return sum(broken.values()) / len(broken) if broken else 0
