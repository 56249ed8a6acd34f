"""Comparing answers with expectations, type by type, and filling in captures."""

from typing import Any

from ..cases.model import Capture
from ..cases.values import Key, Unindexed

Captures = dict[str, Any]


class Unordered(list[Any]):
    """Results that may come in any order."""


class NotCaptured(Exception):
    """A step needs a capture that has not been made."""


def fill(term: Any, captures: Captures) -> Any:
    """A term with each capture replaced by what it holds."""
    match term:
        case str() | int():
            return term
        case Capture(name, plus):
            if name not in captures:
                raise NotCaptured(name)
            return captures[name] + plus if plus else captures[name]
        case list():
            return [fill(item, captures) for item in term]
        case dict():
            return {name: fill(value, captures) for name, value in term.items()}
        case Key(path, namespace):
            return Key(tuple(fill(part, captures) for part in path), namespace)
        case Unindexed(value):
            return Unindexed(fill(value, captures))
    return term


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
        case Capture(name, plus):
            if name not in captures:
                captures[name] = answer
                return not plus
            if plus and type(captures[name]) is not int:
                return False
            return _match(fill(pattern, captures), answer, captures)
        case Unindexed(value):
            return _match(value, answer, captures)
        case list():
            if isinstance(answer, Unordered):
                return _match_unordered(pattern, answer, captures)
            return isinstance(answer, list) and _match_each(pattern, answer, captures)
        case dict():
            return (
                isinstance(answer, dict)
                and pattern.keys() == answer.keys()
                and all(_match(value, answer[name], captures) for name, value in pattern.items())
            )
        case Key(path, namespace):
            return (
                isinstance(answer, Key)
                and namespace == answer.namespace
                and _match_each(path, answer.path, captures)
            )
    if pattern is ...:
        return True
    both_nan = pattern != pattern and answer != answer
    return type(pattern) is type(answer) and (pattern == answer or both_nan)


def _match_each(patterns: Any, answers: Any, captures: Captures) -> bool:
    return len(patterns) == len(answers) and all(
        _match(pattern, answer, captures) for pattern, answer in zip(patterns, answers, strict=True)
    )


def _match_unordered(patterns: list[Any], answers: list[Any], captures: Captures) -> bool:
    """Pair them off. Patterns that capture go last, so that they take what the others leave."""
    left = list(answers)
    for pattern in sorted(patterns, key=lambda pattern: _captures_something(pattern, captures)):
        index = next((i for i, item in enumerate(left) if match(pattern, item, captures)), None)
        if index is None:
            return False
        del left[index]
    return not left


def _captures_something(pattern: Any, captures: Captures) -> bool:
    try:
        fill(pattern, captures)
    except NotCaptured:
        return True
    except TypeError:
        pass
    return False
