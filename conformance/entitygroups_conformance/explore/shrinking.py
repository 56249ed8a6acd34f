"""Making a program smaller, one edit at a time.

Hypothesis shrinks the choices behind a program, which takes thousands of tries, and here each try
is a whole case on a server. Editing the program itself takes about a hundred, because the checker
can judge any program.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ..cases.model import Capture
from ..cases.query import Condition, Filter, Order, Query
from ..cases.values import PARTITION, Embedded, Key, Unindexed
from .checker.validity import is_plain
from .program import SECTIONS, Action, Program, Write, clients
from .rewriting import Edit, parts_of, rewrite


def smaller(program: Program) -> Iterator[Program]:
    """Programs that are simpler than this one, the boldest edits first."""
    yield from _shorter(program)
    for client in sorted({action.client for action in program}):
        yield [action for action in program if action.client != client]
    yield from _with_fewer_clients(program)
    for place, action in enumerate(program):
        for simpler in _simpler_actions(action):
            yield [*program[:place], simpler, *program[place + 1 :]]
    parts = parts_of(program)
    keys = list(dict.fromkeys(part for part in parts if isinstance(part, Key)))
    for field in PARTITION:
        for old in sorted({getattr(key, field) for key in keys} - {""}):
            news = ("", "n") if field == "namespace" else ("",)
            yield from (rewrite(program, _moving(field, old, new)) for new in news)
    for key in keys if len(keys) < 12 else ():
        for simpler_key in _simpler_keys(key):
            yield rewrite(program, _replacing(key, simpler_key))
    for depth, key in product((2, 4), keys[:5]):
        yield rewrite(program, _cutting(key.path[depth - 2 : depth], depth))
    yield from _simpler_names(program, parts)
    for value in {repr(value): value for value in _values(program)}.values():
        if isinstance(value, Key) or not is_plain(value):
            yield from (rewrite(program, _replacing(value, n), keys=False) for n in (1, 0, 2, 3))
    yield from (rewrite(program, edit, keys=False) for edit in _rankings(_values(program)))


def _with_fewer_clients(program: Program) -> Iterator[Program]:
    """Move the first step to ``given``, or the last to ``then``."""
    places = [place for place, action in enumerate(program) if action.client not in SECTIONS]
    for place, section in zip(places[:1] + places[-1:], SECTIONS, strict=False):
        if len(clients(program)) > 1 and program[place].verb in ("get", "write", "query"):
            yield [*program[:place], replace(program[place], client=section), *program[place + 1 :]]


def _shorter(items: list[Any], least: int = 1) -> Iterator[list[Any]]:
    """The list without one stretch of it, from long stretches down to single items."""
    size = max(len(items) // 2, 1)
    while size and len(items) > least:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
        size = size // 2 if len(items) < 16 * size else 0


def _simpler_actions(action: Action) -> Iterator[Action]:
    argument = action.argument
    arguments: list[Any] = []
    if isinstance(argument, list):
        arguments += _shorter(argument)
    if action.verb == "write" and len(argument) < 8:
        for place, write in enumerate(argument):
            arguments += (
                [*argument[:place], w, *argument[place + 1 :]] for w in _simpler_writes(write)
            )
    elif action.verb == "query":
        arguments += _simpler_queries(argument)
    elif action.verb == "begin" and argument:
        arguments.append(None)
    yield from (replace(action, argument=simpler) for simpler in arguments)
    for option in ("mask", "version", "aggregations", "cursor", "more"):
        if getattr(action, option):
            yield replace(action, **{option: getattr(Action, option)})
    for fewer in _shorter(list(action.aggregations)):
        yield replace(action, aggregations=tuple(fewer))
    if action.verb == "query" and argument.ancestor:
        yield Action(action.client, "get", action.keys)


def _simpler_writes(write: Write) -> Iterator[Write]:
    if write.verb != "put":
        yield replace(write, verb="put")
    if write.id:
        yield Write(write.verb, write.key.with_path((*write.key.path, "a")), write.value)
    if write.mask:
        yield replace(write, mask=())
    if write.base_version:
        yield replace(write, base_version=None)
    for name, value in write.value.items():
        others = {other: held for other, held in write.value.items() if other != name}
        yield replace(write, value=others)
        if name not in ("p", "q") and "p" not in others:
            yield replace(write, value=others | {"p": value})
        for simpler in _simpler_values(value):
            yield replace(write, value=write.value | {name: simpler})


def _simpler_values(value: Any) -> Iterator[Any]:
    match value:
        case Unindexed(inner):
            yield inner
            yield from map(Unindexed, _simpler_values(inner))
        case Embedded(_, properties):
            yield properties
        case dict():
            yield from value.values()
            yield from map(dict, _shorter(list(value.items())))
        case list():
            yield from (item for item in value[:3] if not isinstance(item, list))
            yield from _shorter(value) if len(value) < 8 else ()


def _simpler_queries(query: Query) -> Iterator[Query]:
    for name, value in query.given().items():
        if name != "kind":
            yield replace(query, **{name: getattr(Query, name)})
        if isinstance(value, tuple):
            for shorter in _shorter(list(value)):
                changes: dict[str, Any] = {name: tuple(shorter)}
                yield replace(query, **changes)
    if query.kind is None:
        yield replace(query, kind="A")
    for place, condition in enumerate(query.where):
        for simpler in _simpler_conditions(condition):
            yield replace(query, where=(*query.where[:place], simpler, *query.where[place + 1 :]))
    for place, order in enumerate(query.order):
        if order.descending:
            ascending = Order(order.property)
            yield replace(query, order=(*query.order[:place], ascending, *query.order[place + 1 :]))


def _simpler_conditions(condition: Condition) -> Iterator[Condition]:
    if not isinstance(condition, Filter):
        yield from condition.parts
    elif isinstance(condition.value, list):
        yield from (replace(condition, value=fewer) for fewer in _shorter(condition.value))


def _simpler_keys(key: Key) -> Iterator[Key]:
    if key.partition:
        yield Key(key.path)
    pairs = [key.path[start : start + 2] for start in range(0, len(key.path), 2)]
    for fewer in _shorter(pairs):
        yield key.with_path(sum(fewer, ()))
    if key.complete and not is_plain(key):
        yield from (Key(("A", name)) for name in "abc")


def _simpler_names(program: Program, parts: list[Any]) -> Iterator[Program]:
    """Replace a kind, a name or an ID in every key, or text by less or plainer text."""
    keys = [part for part in parts if isinstance(part, Key)]
    for kind in sorted({kind for key in keys for kind in key.path[::2]} - {"A"}):
        yield from (rewrite(program, _renaming(kind, new, 0)) for new in "AB" if new != kind)
    identifiers = list(dict.fromkeys(one for key in keys for one in key.path[1::2]))
    for old in identifiers if len(identifiers) < 20 else ():
        if old is not None and old not in tuple("abcd") and not isinstance(old, Capture):
            news = [*"abcd", *_plainer(old)]
            yield from (rewrite(program, _renaming(old, new, 1)) for new in news)
    for old in {repr(value): value for value in _values(program)}.values():
        yield from (rewrite(program, _replacing(old, new), keys=False) for new in _plainer(old))


def _plainer(value: Any) -> list[Any]:
    if type(value) is int:
        return [1, 2] if abs(value) > 2 else []
    if not isinstance(value, str) or value == "a":
        return []
    ascii_only = [] if value.isascii() else ["a" * len(value.encode())]
    return ["a", *ascii_only, *([value[:-1], value[1:]] if 1 < len(value) < 12 else [])]


def _rankings(values: list[Any]) -> Iterator[Edit]:
    """Replace all the values of one type by small numbers in the same order."""
    for kind in (int, float, str, bytes):
        group = sorted({value for value in values if type(value) is kind})
        if 1 < len(group) < 5 and not all(map(is_plain, group)):
            yield partial(_rank_in, group)


def _rank_in(group: list[Any], value: Any) -> Any:
    return group.index(value) if type(value) is type(group[0]) and value in group else value


def _replacing(old: Any, new: Any) -> Edit:
    return lambda part: new if type(part) is type(old) and repr(part) == repr(old) else part


def _moving(field: str, old: str, new: str) -> Edit:
    return lambda part: replace(part, **{field: new}) if getattr(part, field, None) == old else part


def _cutting(element: tuple[Any, ...], depth: int) -> Edit:
    def edit(part: Any) -> Any:
        if isinstance(part, Key) and len(part.path) > 2 and part.path[depth - 2 : depth] == element:
            return part.with_path(part.path[: depth - 2] + part.path[depth:])
        return part

    return edit


def _renaming(old: Any, new: Any, parity: int) -> Edit:
    def edit(part: Any) -> Any:
        if not isinstance(part, Key):
            return part
        path = (new if at % 2 == parity and one == old else one for at, one in enumerate(part.path))
        return part.with_path(tuple(path))

    return edit


def _values(program: Program) -> list[Any]:
    values = parts_of(program, keys=False)
    return values if len(values) < 200 else []
