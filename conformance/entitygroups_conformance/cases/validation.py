"""Checks on the shape of loaded YAML. Each returns its data, or raises Malformed."""

from collections.abc import Collection, Iterator
from typing import Any

from ..i18n import _
from .notation import flow
from .strict_yaml import Malformed, Map, Seq, unknown


def wrong(wanted: str, data: Any, line: int | None) -> Malformed:
    """The error for data of another shape than the one wanted."""
    cause = _("expected {wanted}, found {found}")
    return Malformed(cause.format(wanted=wanted, found=flow(data, width=60)), line)


def mapping(data: Any, line: int | None) -> Map:
    """A mapping with any keys."""
    if not isinstance(data, Map):
        raise wrong(_("a mapping"), data, line)
    return data


def fields(data: Map, required: Collection[str], optional: Collection[str] = ()) -> Map:
    """A mapping with all the required keys and no unknown one."""
    for name in data:
        if name not in required and name not in optional:
            raise unknown(name, [*required, *optional], data.lines[name])
    for name in required:
        if name not in data:
            raise Malformed(_("{name} is missing").format(name=name), data.line)
    return data


def items(data: Any, line: int | None) -> Iterator[tuple[Any, int]]:
    """A list's items, each with its line."""
    if not isinstance(data, Seq):
        raise wrong(_("a list"), data, line)
    return zip(data, data.lines, strict=True)


def at(data: Map, name: str) -> tuple[Any, int]:
    """A mapping's value, with its line."""
    return data[name], data.lines[name]


def text(data: Any, line: int) -> str:
    """Text."""
    if not isinstance(data, str):
        raise wrong(_("text"), data, line)
    return data


def integer(data: Any, line: int) -> int:
    """An integer, and not a boolean."""
    if type(data) is not int:
        raise wrong(_("an integer"), data, line)
    return data


def count(data: Any, line: int) -> int:
    """An integer that is not negative."""
    if integer(data, line) < 0:
        raise wrong("0, 1, 2, …", data, line)
    return int(data)


def boolean(data: Any, line: int) -> bool:
    """True or false."""
    if not isinstance(data, bool):
        raise wrong("true / false", data, line)
    return data


def choice(data: Any, line: int, choices: Collection[str]) -> str:
    """One of some words."""
    if text(data, line) not in choices:
        raise unknown(data, choices, line)
    return str(data)


def choices(data: Any, line: int, allowed: Collection[str]) -> tuple[str, ...]:
    """One of some words, or a list of at least one of them."""
    return tuple(choice(*item, allowed) for item in one_or_more(data, line))


def one_or_more(data: Any, line: int) -> list[tuple[Any, int]]:
    """The items of a list that is not empty, or else the data itself, each with its line."""
    return list(items(data, line)) if isinstance(data, Seq) and data else [(data, line)]
