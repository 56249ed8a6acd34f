"""Runs code as Python's prompt does. The Run button calls this module, under Pyodide."""

import ast
import contextlib
import io
import linecache
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

from entitygroups import db

LONGEST_OUTPUT = 100_000


class Screen(io.StringIO):
    """Drops what does not fit, so that an endless loop of prints cannot fill the memory."""

    def write(self, text: str) -> int:
        room = LONGEST_OUTPUT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n[...]\n")
        return len(text)


@contextlib.contextmanager
def session(edition: str) -> Iterator[dict[str, Any]]:
    """Open an empty datastore, and give the variables that every example starts with."""
    db.namespace_manager.set_namespace(None)
    with db.connect(edition=edition):
        yield {"__name__": "__main__", "db": db}


def replay(edition: str, sources: Iterable[str]) -> str:
    """Run some examples in a new session and return what the last one shows."""
    output = ""
    with session(edition) as variables:
        for number, source in enumerate(sources, 1):
            output = run(source, f"<example {number}>", variables)
    return output


def run(source: str, name: str, variables: dict[str, Any]) -> str:
    """Echo the value of each expression, and carry on after an error."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    screen = Screen()
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        try:
            statements = ast.parse(source, name).body
        except SyntaxError as error:
            return "".join(traceback.format_exception_only(error))
        for statement in statements:
            try:
                exec(compile(ast.Interactive([statement]), name, "single"), variables)
            except BaseException as error:
                below_this_frame = error.__traceback__ and error.__traceback__.tb_next
                traceback.print_exception(type(error), error, below_this_frame)
    return screen.getvalue()
