"""Comparing answers with expectations, type by type, and filling in captures."""

from dataclasses import is_dataclass
from datetime import timedelta
from typing import Any

from ..cases.model import Among, Capture, Partial
from ..cases.values import Embedded, Key, Meaning, Unindexed

Captures = dict[str, Any]


class Unordered(list[Any]):
    """Results that may come in any order."""


class NotCaptured(Exception):
    """A step needs a capture that has not been made."""


def fill(term: Any, captures: Captures) -> Any:
    """A term with each capture replaced by what it holds. TypeError if one does not fit."""
    match term:
        case str() | int() | None:
            return term
        case Capture(name, plus):
            if name not in captures:
                raise NotCaptured(name)
            return _add(captures[name], plus) if plus else captures[name]
        case list():
            return [fill(item, captures) for item in term]
        case tuple():
            return tuple(fill(item, captures) for item in term)
        case dict():
            return {name: fill(value, captures) for name, value in term.items()}
    if is_dataclass(term):
        return type(term)(**fill(vars(term), captures))  # type: ignore[misc]
    return term


def can_fill(term: Any, captures: Captures) -> bool:
    """Whether each capture in a term has been made, whatever it holds."""
    return captures_in(term) <= captures.keys()


def captures_in(term: Any) -> set[str]:
    """The names of the captures in a term."""
    match term:
        case Capture(name):
            return {name}
        case list() | tuple():
            return {name for item in term for name in captures_in(item)}
        case dict():
            return captures_in(list(term.values()))
    return captures_in(vars(term)) if is_dataclass(term) else set()


def _add(value: Any, plus: int) -> Any:
    if type(value) is int:
        return value + plus
    try:
        return value + timedelta(microseconds=plus)
    except OverflowError as error:
        raise TypeError(str(error)) from None


def match(pattern: Any, answer: Any, captures: Captures) -> bool:
    """Whether an answer fits a pattern. New captures are kept only if it does."""
    before = len(captures)
    if _match(pattern, answer, captures):
        return True
    while len(captures) > before:
        captures.popitem()
    return False


def _match(pattern: Any, answer: Any, captures: Captures) -> bool:
    if isinstance(answer, Unindexed):
        return _match(pattern, answer.value, captures)
    match pattern:
        case Capture():
            return _match_capture(pattern, answer, captures)
        case Unindexed(value):
            return _match(value, answer, captures)
        case Meaning(meaning, value):
            same = isinstance(answer, Meaning) and answer.meaning == meaning
            return same and _match(value, answer.value, captures)
        case _ if isinstance(answer, Meaning):
            return _match(pattern, answer.value, captures)
        case Among():
            return all(any(match(each, item, captures) for each in pattern) for item in answer)
        case list():
            if isinstance(answer, Unordered):
                return _match_unordered(pattern, answer, captures)
            return isinstance(answer, list) and _match_each(pattern, answer, captures)
        case Partial():
            return pattern.keys() <= answer.keys() and _match_fields(pattern, answer, captures)
        case dict():
            same = isinstance(answer, dict) and pattern.keys() == answer.keys()
            return same and _match_fields(pattern, answer, captures)
        case Embedded():
            return isinstance(answer, Embedded) and _match(vars(pattern), vars(answer), captures)
        case Key(path):
            same = isinstance(answer, Key) and pattern.partition == answer.partition
            return same and _match_each(path, answer.path, captures)
    if pattern is ...:
        return True
    both_nan = pattern != pattern and answer != answer
    return type(pattern) is type(answer) and (pattern == answer or both_nan)


def _match_capture(capture: Capture, answer: Any, captures: Captures) -> bool:
    if capture.name not in captures:
        captures[capture.name] = answer
        return not capture.plus
    try:
        return _match(fill(capture, captures), answer, captures)
    except TypeError:
        return False


def _match_fields(pattern: dict[str, Any], answer: dict[str, Any], captures: Captures) -> bool:
    return all(_match(value, answer[name], captures) for name, value in pattern.items())


def _match_each(patterns: Any, answers: Any, captures: Captures) -> bool:
    return len(patterns) == len(answers) and all(
        _match(pattern, answer, captures) for pattern, answer in zip(patterns, answers, strict=True)
    )


def _match_unordered(patterns: list[Any], answers: list[Any], captures: Captures) -> bool:
    """Pair them off. Patterns that capture go last, so that they take what the others leave."""
    left = list(answers)
    for pattern in sorted(patterns, key=lambda pattern: not can_fill(pattern, captures)):
        index = next((i for i, item in enumerate(left) if match(pattern, item, captures)), None)
        if index is None:
            return False
        del left[index]
    return not left
