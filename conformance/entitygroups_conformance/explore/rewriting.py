"""Editing every key or value in a program at once, so that equal ones stay equal."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..cases.query import KEY, And, Filter, Or, Query
from ..cases.values import PARTITION, Embedded, Key, Unindexed
from .program import Program, Write, partition_of

Edit = Callable[[Any], Any]


def parts_of(program: Program, keys: bool = True) -> list[Any]:
    """Everything that ``rewrite`` would offer to an edit."""
    found: list[Any] = []

    def collect(part: Any) -> Any:
        found.append(part)
        return part

    rewrite(program, collect, keys)
    return found


def rewrite(program: Program, edit: Edit, keys: bool = True) -> Program:
    """Edit every single value in a program, and with ``keys`` every entity's key too."""

    def value(data: Any) -> Any:
        match data:
            case list():
                return list(map(value, data))
            case dict():
                return {name: value(inner) for name, inner in data.items()}
            case Unindexed(inner):
                return Unindexed(value(inner))
            case Embedded(own_key, properties):
                return Embedded(own_key, value(properties))
        return edit(data)

    def key(data: Key) -> Key:
        return edit(data) if keys else data

    def condition(node: Any) -> Any:
        match node:
            case And(parts) | Or(parts):
                return replace(node, parts=tuple(map(condition, parts)))
            case Filter(name, op, operand) if keys or name != KEY:
                return Filter(name, op, value(operand))
        return node

    def query(data: Query) -> Query:
        home = key(Key((data.kind or "",), **partition_of(data)))
        partition: dict[str, Any] = {name: getattr(home, name) or None for name in PARTITION}
        return replace(
            data,
            kind=data.kind and home.path[0],
            ancestor=data.ancestor and key(data.ancestor),
            where=tuple(map(condition, data.where)),
            **partition,
        )

    def argument(data: Any) -> Any:
        match data:
            case Key():
                return key(data)
            case Write():
                return replace(data, key=key(data.key), value=value(data.value))
            case list():
                return list(map(argument, data))
            case Query():
                return query(data)
        return data

    return [replace(action, argument=argument(action.argument)) for action in program]
