"""Noticing that a target lacks whole features, which the run could leave out."""

from collections import Counter
from collections.abc import Sequence

from ..cases.features import in_order
from ..cases.suite import Suite
from .case_run import MISSING_INDEX
from .results import Result


def lacking_features(suite: Suite, results: Sequence[Result]) -> tuple[str, ...]:
    """A few features that account for the unsupported cases, and that no passing case needs."""
    needs = {case.id: case.features for case in suite.cases}
    working = {name for r in results if r.status == "pass" for name in needs[r.case]}
    unexplained = [
        needs[result.case] - working
        for result in results
        if result.status == "unsupported" and result.message != MISSING_INDEX
    ]
    lacking = []
    while counts := Counter(name for names in unexplained for name in in_order(names)):
        [(commonest, _count)] = counts.most_common(1)
        lacking.append(commonest)
        unexplained = [names for names in unexplained if commonest not in names]
    return in_order(lacking)
