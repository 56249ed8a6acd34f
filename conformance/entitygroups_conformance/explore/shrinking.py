"""Making a program smaller, one edit at a time.

Hypothesis shrinks the choices behind a program, which takes thousands of tries, and here each try
is a whole case on a server. Editing the program itself takes about a hundred, because the checker
can judge any program.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ..cases.model import Capture
from ..cases.values import Key, Unindexed
from .checker.validity import is_plain
from .program import KEY, SECTIONS, Action, Program, Write, clients, comparisons

Edit = Callable[[Any], Any]


def smaller(program: Program) -> Iterator[Program]:
    """Programs that are simpler than this one, the boldest edits first."""
    yield from _shorter(program)
    for client in sorted({action.client for action in program}):
        yield [action for action in program if action.client != client]
    yield from _with_fewer_clients(program)
    for place, action in enumerate(program):
        for simpler in _simpler_actions(action):
            yield [*program[:place], simpler, *program[place + 1 :]]
    parts = _parts(program)
    for namespace in sorted({part.namespace for part in parts if isinstance(part, Key)} - {""}):
        yield from (_rewrite(program, _moving(namespace, new)) for new in ("", "n"))
    keys = list(dict.fromkeys(part for part in parts if isinstance(part, Key)))
    for key in keys if len(keys) < 12 else ():
        for simpler_key in _simpler_keys(key):
            yield _rewrite(program, _replacing(key, simpler_key))
    for depth, key in product((2, 4), keys[:5]):
        yield _rewrite(program, _cutting(key.path[depth - 2 : depth], depth))
    yield from _simpler_names(program, parts)
    for value in {repr(value): value for value in _values(program)}.values():
        if isinstance(value, Key) or not is_plain(value):
            yield from (_rewrite(program, _replacing(value, n), keys=False) for n in (1, 0, 2, 3))
    yield from (_rewrite(program, edit, keys=False) for edit in _rankings(_values(program)))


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
    if action.verb == "query" and "ancestor" in argument:
        yield Action(action.client, "get", action.keys)


def _simpler_writes(write: Write) -> Iterator[Write]:
    if write.verb != "put":
        yield replace(write, verb="put")
    if write.id:
        yield Write(write.verb, Key((*write.key.path, "a"), write.key.namespace), write.value)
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
        case dict():
            yield from value.values()
        case list():
            yield from (item for item in value[:3] if not isinstance(item, list))
            yield from _shorter(value) if len(value) < 8 else ()


def _simpler_queries(query: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for name, value in query.items():
        if name != "kind":
            yield {other: held for other, held in query.items() if other != name}
        if isinstance(value, list):
            yield from (query | {name: shorter} for shorter in _shorter(value))
    if "kind" not in query:
        yield {"kind": "A"} | query
    where, order = query.get("where", []), query.get("order", [])
    if dict in map(type, where):
        yield from (query | {"where": [one]} for one in comparisons(where))
    for place, name in enumerate(order):
        if name.startswith("-"):
            yield query | {"order": [*order[:place], name[1:], *order[place + 1 :]]}


def _simpler_keys(key: Key) -> Iterator[Key]:
    if key.namespace:
        yield Key(key.path)
    pairs = [key.path[start : start + 2] for start in range(0, len(key.path), 2)]
    for fewer in _shorter(pairs):
        yield Key(sum(fewer, ()), key.namespace)
    if key.complete and not is_plain(key):
        yield from (Key(("A", name)) for name in "abc")


def _simpler_names(program: Program, parts: list[Any]) -> Iterator[Program]:
    """Replace a kind, a name or an ID in every key, or text by less or plainer text."""
    keys = [part for part in parts if isinstance(part, Key)]
    for kind in sorted({kind for key in keys for kind in key.path[::2]} - {"A"}):
        yield from (_rewrite(program, _renaming(kind, new, 0)) for new in "AB" if new != kind)
    identifiers = list(dict.fromkeys(one for key in keys for one in key.path[1::2]))
    for old in identifiers if len(identifiers) < 20 else ():
        if old is not None and old not in tuple("abcd") and not isinstance(old, Capture):
            news = [*"abcd", *_plainer(old)]
            yield from (_rewrite(program, _renaming(old, new, 1)) for new in news)
    for old in {repr(value): value for value in _values(program)}.values():
        yield from (_rewrite(program, _replacing(old, new), keys=False) for new in _plainer(old))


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


def _moving(old: str, new: str) -> Edit:
    return lambda part: Key(part.path, new) if getattr(part, "namespace", None) == old else part


def _cutting(element: tuple[Any, ...], depth: int) -> Edit:
    def edit(part: Any) -> Any:
        if isinstance(part, Key) and len(part.path) > 2 and part.path[depth - 2 : depth] == element:
            return Key(part.path[: depth - 2] + part.path[depth:], part.namespace)
        return part

    return edit


def _renaming(old: Any, new: Any, parity: int) -> Edit:
    def edit(part: Any) -> Any:
        if not isinstance(part, Key):
            return part
        path = (new if at % 2 == parity and one == old else one for at, one in enumerate(part.path))
        return Key(tuple(path), part.namespace)

    return edit


def _parts(program: Program, keys: bool = True) -> list[Any]:
    found: list[Any] = []

    def collect(part: Any) -> Any:
        found.append(part)
        return part

    _rewrite(program, collect, keys)
    return found


def _values(program: Program) -> list[Any]:
    values = _parts(program, keys=False)
    return values if len(values) < 200 else []


def _rewrite(program: Program, edit: Edit, keys: bool = True) -> Program:
    """Edit every single value in a program, and with ``keys`` every entity's key too."""

    def value(data: Any) -> Any:
        match data:
            case list():
                return list(map(value, data))
            case dict():
                return {name: value(inner) for name, inner in data.items()}
            case Unindexed(inner):
                return Unindexed(value(inner))
        return edit(data)

    def key(data: Key) -> Key:
        return edit(data) if keys else data

    def condition(node: Any) -> Any:
        if isinstance(node, dict):
            return {name: list(map(condition, parts)) for name, parts in node.items()}
        return node if node[0] == KEY and not keys else [*node[:2], value(node[2])]

    def argument(data: Any) -> Any:
        match data:
            case Key():
                return key(data)
            case Write():
                return replace(data, key=key(data.key), value=value(data.value))
            case list():
                return list(map(argument, data))
            case dict():
                query = dict(data)
                if "ancestor" in data:
                    query["ancestor"] = key(data["ancestor"])
                home = key(Key((data.get("kind", ""),), data.get("namespace", "")))
                if "kind" in data:
                    query["kind"] = home.path[0]
                query["namespace"] = home.namespace
                if not home.namespace:
                    del query["namespace"]
                return query | (
                    {"where": list(map(condition, data["where"]))} if "where" in data else {}
                )
        return data

    return [replace(action, argument=argument(action.argument)) for action in program]
