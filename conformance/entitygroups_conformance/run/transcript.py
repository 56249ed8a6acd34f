"""The record of a case's steps, written for a reader in the notation of case files."""

from collections.abc import Iterator
from typing import Any

from ..cases.notation import flow, plain_answer, plain_properties
from ..cases.step_reader import CHECKS, EXPECTATIONS
from ..cases.value_reader import CAPTURE
from .case_run import CaseRun, Event
from .matching import Captures
from .results import Entry

IN_FULL = 20_000  # characters; only a case about size limits expects more


def transcript(case_run: CaseRun) -> tuple[Entry, ...]:
    """An entry for each step that ran."""
    return tuple(_entry(event, case_run.captures) for event in case_run.events)


def _entry(event: Event, captures: Captures) -> Entry:
    source = event.step.source
    mentioned = [name for name in dict.fromkeys(_names(source)) if name in captures]
    return Entry(
        client=event.step.client,
        step=flow(source),
        reply=_reply(event, IN_FULL if event.wrong else 400),
        wrong=event.wrong,
        trace=tuple(map(str, event.trace)),
        expected=_expected(source, captures) if event.wrong else "",
        captured=tuple(f"{name} = {flow(plain_answer(captures[name]))}" for name in mentioned),
    )


def _names(source: Any) -> Iterator[str]:
    """The captures that a step mentions."""
    if isinstance(source, str) and (found := CAPTURE.fullmatch(source)):
        yield found[1]
    elif isinstance(source, list | dict):
        for item in source.values() if isinstance(source, dict) else source:
            yield from _names(item)


def _expected(source: Any, captures: Captures) -> str:
    if not isinstance(source, dict):
        return ""
    expected = {name: _filled(source[name], captures) for name in source if name in EXPECTATIONS}
    return flow(expected, IN_FULL) if expected else ""


def _filled(source: Any, captures: Captures) -> Any:
    match source:
        case str() if source in captures:
            return plain_answer(captures[source])
        case list():
            return [_filled(item, captures) for item in source]
        case dict():
            return {name: _filled(value, captures) for name, value in source.items()}
    return source


def _reply(event: Event, width: int) -> str:
    """What came of a step, on one line."""
    if event.reply is None:
        return "…"
    if "error" in event.reply:
        detail = " ".join(str(event.reply.get("detail") or "").split())[:300]
        error = f"{event.reply['error']:.80}"
        return f"{error}: {detail}" if detail else error
    asked = [part for part in ("results", "time", "waited") if part in event.step.expected]
    details = plain_properties({part: event.answer.get(part) for part in asked})
    if "results" in event.answer and "results" in asked:
        details["results"] = plain_answer(event.answer["results"])
    return " ".join([_answer(event, width), *([flow(details, width)] if details else [])])


def _answer(event: Event, width: int) -> str:
    step, answer = event.step, event.answer
    if "is" in answer:
        found = answer["is"]
        alone = "get" in step.source and len(found) == 1
        return flow(plain_answer(found[0] if alone else found), width)
    if "entities" in answer:
        asked = [part for part in ("values", "count", "more", "skipped") if part in step.source]
        return flow({part: plain_answer(answer.get(part)) for part in ["keys", *asked]}, width)
    if step.op in CHECKS:
        return flow(plain_answer(answer["values"]), width)
    shows_keys = step.op == "allocate" or "ids" in step.expected or event.wrong
    if shows_keys and "keys" in answer:
        return "ok " + flow(plain_answer(answer["keys"]), width)
    return "ok"
