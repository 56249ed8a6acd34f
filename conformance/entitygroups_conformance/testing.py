"""The suite as pytest tests: `cases` gives the parameters, and `connect` what checks one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import pytest

from .cases.editions import DEFAULT_EDITION, EDITIONS
from .cases.model import Case
from .cases.strict_yaml import unknown
from .cases.suite import load_suite
from .errors import SuiteError, TargetError
from .reports.screen import as_text
from .reports.terminal import failure_view
from .run.known_failures import entry_for
from .run.known_failures import read as read_known_failures
from .run.runner import Runner
from .targets import closed_afterwards, open_target
from .targets.options import Options
from .targets.protocol import Target


def cases(
    *editions: str,
    paths: Iterable[str | PathLike[str]] = (),
    known_failures: str | PathLike[str] | None = None,
) -> list[Any]:
    """Parameters for the cases of these editions, ours and those in `paths`.

    A known failure that is listed by its id must still fail.
    """
    for edition in editions:
        if edition not in EDITIONS:
            raise SuiteError(unknown(edition, EDITIONS).cause)
    suite = load_suite(paths)
    reasons = read_known_failures(Path(known_failures), suite) if known_failures else {}

    def marks(case: Case) -> list[pytest.MarkDecorator]:
        if entry := entry_for(case, reasons):
            strict = entry == case.id and not case.disputed
            return [pytest.mark.xfail(reason=reasons[entry], strict=strict, raises=AssertionError)]
        return []

    return [
        pytest.param((case, edition), id=f"{edition}-{case.id}", marks=marks(case))
        for edition in editions or [DEFAULT_EDITION]
        for case in suite.cases
        if suite.applies(case, edition)
    ]


@contextmanager
def connect(target: str | Target, **options: Any) -> Iterator[Callable[[tuple[Case, str]], None]]:
    """Open a target, named as on the command line, and give a function that checks one case.

    The function skips a case that is disputed, or that needs a feature which is left out.
    """
    settings, suite = Options(**options), load_suite()
    opened = open_target(target, settings) if isinstance(target, str) else target
    with closed_afterwards(opened):
        runner = Runner(
            opened, suite, settings.timeout, settings.lag, settings.without, settings.with_features
        )

        def check(case: tuple[Case, str]) -> None:
            __tracebackhide__ = True
            result = runner.run(*case)
            if not result.scored:
                pytest.skip(result.text)
            if result.status != "pass":
                error = TargetError if result.status == "error" else AssertionError
                raise error(as_text(failure_view(result, suite)))

        yield check
