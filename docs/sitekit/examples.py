"""Examples are doctests. Those that follow one another on a page share a session."""

import contextlib
import doctest
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unittest import mock

from entitygroups.server import process

from .browser import console

DEFAULT_EDITION = "gae-2009"  # as in db
SHOWN_ERROR = re.compile(r"^Traceback .*\n(?:\W.*\n)*(?:\w+\.)*(\w+)", re.M)
EXACT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ANY_MESSAGE = EXACT | doctest.IGNORE_EXCEPTION_DETAIL


@dataclass(frozen=True)
class Example:
    text: str
    edition: str | None = None  # naming one starts a new session
    local: bool = False  # it needs something that a browser lacks
    server: str | None = None  # the options of a server that its session talks to
    proves: tuple[str, ...] = ()  # the doctest names that clauses refer to
    page: str = ""
    line: int = 0

    @property
    def source(self) -> str:
        """The code alone, with its comments but without prompts or output."""
        lines = console.without_prompts(self.text).splitlines(keepends=True)
        return "".join(line for line in lines if line.strip())

    @property
    def errors(self) -> list[str]:
        """The class of each error that it shows."""
        return SHOWN_ERROR.findall(self.text)

    def failure(self, variables: dict[str, Any], flags: int = EXACT) -> str:
        """Run it, and return doctest's report, which is empty if all is well."""
        name = f"example at line {self.line}"  # doctest finds a traceback's source by this name
        try:
            test = doctest.DocTestParser().get_doctest(self.text, {}, name, self.page, self.line)
        except ValueError as error:
            return str(error)
        if not test.examples:
            return "the example has no line that starts with >>>"
        test.globs = variables
        report: list[str] = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=flags)
        runner.run(test, out=report.append, clear_globs=False)
        return "".join(report)


def sessions(examples: Iterable[Example]) -> list[list[Example]]:
    found: list[list[Example]] = []
    for example in examples:
        if example.edition or not found:
            found.append([])
        found[-1].append(example)
    return found


def edition_of(session: Sequence[Example]) -> str:
    return session[0].edition or DEFAULT_EDITION


@contextlib.contextmanager
def served(options: str | None, edition: str) -> Iterator[None]:
    """Start our server if there are options for one, and point Google's clients at it."""
    with contextlib.ExitStack() as stack:
        if options is not None:
            server = stack.enter_context(process.running("--edition", edition, *options.split()))
            stack.enter_context(mock.patch.dict(os.environ, server.environment))
        yield


def failures(session: Sequence[Example], edition: str, flags: int = EXACT) -> list[str]:
    """Run a session in an empty folder, and return a report for each of its examples."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        served(session[0].server, edition),
        console.session(edition) as variables,
    ):
        return [example.failure(variables, flags) for example in session]
