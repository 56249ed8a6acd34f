"""The composite indexes that cases need, found from the queries that they really send."""

from collections.abc import Iterable
from contextlib import closing

from ..cases.model import Case
from ..cases.suite import Suite
from ..run.runner import Runner
from ..targets.reference import DeclaredIndexes, Reference


def needed_index_file(suite: Suite, plan: Iterable[tuple[Case, str]]) -> str:
    """The ``index.yaml`` for these cases, each in its edition."""
    indexes = DeclaredIndexes()
    with closing(Reference(indexes=indexes)) as target:
        runner = Runner(target, suite)
        for case, edition in plan:
            if "queries" in case.features:
                runner.run(case, edition)
    return indexes.as_file()
