"""The suite as pytest tests: `cases` gives the parameters, and `connect` what checks one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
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
from .run.known_failures import read as read_known_failures
from .run.runner import Runner
from .targets import open_target
from .targets.options import Options
from .targets.protocol import Target


def cases(
    *editions: str,
    paths: Iterable[str | PathLike[str]] = (),
    known_failures: str | PathLike[str] | None = None,
) -> list[Any]:
    """Parameters for the cases of these editions, ours and those in `paths`.

    A known failure must still fail.
    """
    for edition in editions:
        if edition not in EDITIONS:
            raise SuiteError(unknown(edition, EDITIONS).cause)
    suite = load_suite(paths)
    reasons = read_known_failures(Path(known_failures), suite) if known_failures else {}
    marks = {
        case: pytest.mark.xfail(reason=reason, strict=True, raises=AssertionError)
        for case, reason in reasons.items()
    }
    return [
        pytest.param((case, edition), id=f"{edition}-{case.id}", marks=marks.get(case.id, ()))
        for edition in editions or [DEFAULT_EDITION]
        for case in suite.cases
        if suite.applies(case, edition)
    ]


@contextmanager
def connect(target: str | Target, **options: Any) -> Iterator[Callable[[tuple[Case, str]], None]]:
    """Open a target, named as on the command line, and give a function that checks one case."""
    settings, suite = Options(**options), load_suite(builtin=False)
    with closing(open_target(target, settings) if isinstance(target, str) else target) as opened:
        runner = Runner(opened, suite, settings.timeout)

        def check(case: tuple[Case, str]) -> None:
            __tracebackhide__ = True
            result = runner.run(*case)
            if result.status != "pass":
                error = TargetError if result.status == "error" else AssertionError
                raise error(as_text(failure_view(result, suite)))

        yield check
