"""The checks that need no expectation: on the keys of an answer, and on captures."""

from datetime import datetime
from itertools import pairwise
from typing import Any

from ..cases.values import Key
from ..i18n import N_


def answers_what_was_asked(
    op: str, arguments: dict[str, Any], answer: dict[str, Any], later: bool
) -> bool:
    """Whether each key has its answer. With `later`, a key may come back still incomplete."""
    if op == "get":
        return len(answer["is"]) == len(arguments["keys"])
    if op not in ("write", "allocate"):
        return True
    asked = arguments["keys"] if op == "allocate" else [m["key"] for m in arguments["mutations"]]
    return len(asked) == len(answer["keys"]) and all(
        _completes(key, given) or (later and given == key.with_path(_stem(key)))
        for key, given in zip(asked, answer["keys"], strict=True)
    )


def _stem(key: Key) -> tuple[Any, ...]:
    return key.path[:-1] if len(key.path) % 2 == 0 and not key.complete else key.path


def _completes(asked: Key, given: Key) -> bool:
    if asked.complete:
        return given == asked
    number = given.path[-1] if given.path else None
    is_an_id = type(number) is int and 0 < number < 2**63
    return is_an_id and given == asked.with_path((*_stem(asked), number))


def _distinct(values: list[Any]) -> bool:
    return len({repr(value) for value in values}) == len(values)


def _ascending(values: list[Any]) -> bool:
    types = {type(value) for value in values}
    return (types <= {int} or types == {datetime}) and all(a < b for a, b in pairwise(values))


CHECKS = {
    "distinct": (_distinct, N_("the captures are not distinct")),
    "ascending": (_ascending, N_("the captures are not ascending")),
}
