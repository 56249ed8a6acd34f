"""Runs code as Python's prompt does. The Run button calls this module, under Pyodide."""

import ast
import contextlib
import io
import linecache
import re
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from entitygroups import db
from entitygroups.core.keys import Key
from entitygroups.core.transactions import Transaction
from entitygroups.db import connection

from . import Event, Send
from .picture import Contents, draw, spy

LONGEST_OUTPUT = 100_000
MOST_LINES = 4  # of a traceback
OWN_FILE = re.compile(r"<example (\d+)>")
CITED_CLAUSE = re.compile(r"\[([a-z]+\.[a-z0-9-]+)\]$", re.M)


class Screen(io.TextIOBase):
    """Sends text as it is printed, so that Stop loses none, but no more than a page can hold."""

    def __init__(self, send: Send) -> None:
        self.send = send
        self.room = LONGEST_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            fitting = text if len(text) <= self.room else text[: self.room] + "\n[...]\n"
            self.send({"kind": "text", "text": fitting})
            self.room -= len(text)
        return len(text)


class Observer:
    """Watches whichever datastore is current, to draw what one example did to it."""

    def __init__(self) -> None:
        self.watched: connection.Connection | None = None
        self.follow()

    def follow(self) -> None:
        """An example may connect to another datastore."""
        if self.watched is not connection.current:
            self.watched = connection.current
            self.contents = Contents(self.watched.datastore)
            spy(self.watched, "begin", lambda _, transaction: self.watch(transaction))
            self.restart()

    def restart(self) -> None:
        self.before = self.contents.read()
        self.touched: dict[Transaction, set[Key]] = {}  # roots

    def watch(self, transaction: Transaction) -> None:
        def touch(keys: Iterable[Key | None]) -> None:
            self.touched.setdefault(transaction, set()).update(key.root for key in keys if key)

        spy(transaction, "get", lambda keys, _: touch(keys))
        spy(transaction, "search", lambda search, _: touch([search.ancestor]))
        spy(transaction, "write", lambda _, keys: touch(keys))

    def picture(self) -> Event:
        try:
            after = self.contents.read()
        except db.Error:  # the example closed it
            after = {}
        return {"kind": "picture", **draw(self.before, after, list(self.touched.values()))}


@contextlib.contextmanager
def session(edition: str) -> Iterator[dict[str, Any]]:
    """Open an empty datastore, and give the variables that every example starts with."""
    db.namespace_manager.set_namespace(None)
    with db.connect(edition=edition):
        yield {"__name__": "__main__", "db": db}


def replay(edition: str, examples: Sequence[Mapping[str, Any]], send: Send) -> None:
    """Run the last example, after the earlier ones of its session.

    Each has a `number`, a `source`, whether it is `edited`, and the `errors` that the page shows
    for it. The events are `start` for each example, `text`, `error` and `picture` from the last
    one, and `surprise` for an error of an earlier one that the page does not show. After an edit,
    such an error ends the run, since whatever followed would mislead.
    """
    *earlier, last = examples
    edited = False
    with session(edition) as variables:
        observer = Observer()
        for example in earlier:
            send({"kind": "start", "example": example["number"]})
            events: list[Event] = []
            run(example, variables, events.append, observer.follow)
            errors = [event for event in events if event["kind"] == "error"]
            surprises = [error for error in errors if error["type"] not in example["errors"]]
            edited = edited or example["edited"]
            if surprises:
                send(surprises[0] | {"kind": "surprise", "example": example["number"]})
                if edited:
                    return
        send({"kind": "start", "example": last["number"]})
        observer.restart()
        run(last, variables, send, observer.follow)
        send(observer.picture())


def run(
    example: Mapping[str, Any],
    variables: dict[str, Any],
    send: Send,
    after_each: Callable[[], None],
) -> None:
    """Echo the value of each expression, and carry on after an error."""
    name, source = f"<example {example['number']}>", without_prompts(example["source"])
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    try:
        statements = [
            compile(ast.Interactive([statement]), name, "single")
            for statement in ast.parse(source, name).body
        ]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        send(describe(error))
        return
    screen: Any = Screen(send)
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        for statement in statements:
            try:
                exec(statement, variables)
            except BaseException as error:
                send(describe(error))
            after_each()


def without_prompts(text: str) -> str:
    """The code of a text that may be copied from the prompt. Each line keeps its number."""
    all_copied = text.lstrip().startswith(">>>")
    lines = []
    in_code = in_output = False
    for line in text.splitlines():
        in_code = line.startswith(">>>") or (in_code and line.startswith("..."))
        in_output = all_copied and (in_code or (in_output and bool(line.strip())))
        if in_code:
            lines.append(line[3:].removeprefix(" "))
        else:
            lines.append("" if in_output else line)
    return "\n".join(lines) + "\n"


def describe(error: BaseException) -> Event:
    """An error with the reader's own lines that led to it, and none of a library's."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        message = f"{type(error).__name__}: {error.msg}"
    else:
        last_line = traceback.format_exception_only(error)[0].strip()
        message = last_line.removeprefix(f"{type(error).__module__}.")[:LONGEST_OUTPUT]
    lines = [
        {"example": int(own[1]), "line": line, "source": linecache.getline(file, line).strip()}
        for file, line in dict.fromkeys(places)
        if (own := OWN_FILE.fullmatch(file)) and line
    ]
    return {
        "kind": "error",
        "type": type(error).__name__,
        "message": message,
        "lines": lines[-MOST_LINES:],
        "clauses": CITED_CLAUSE.findall(message),
    }
