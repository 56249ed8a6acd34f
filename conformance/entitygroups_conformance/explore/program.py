"""A program is a case without expectations: who asks for what, and in which order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..cases.model import Capture
from ..cases.values import Key

KEY = "__key__"
IDENTIFIER_NAMES = ("name", "key_name", "id")  # ordinary properties, whatever they suggest
SECTIONS = ("given", "then")
Properties = dict[str, Any]
Query = dict[
    str, Any
]  # the fields of a case file's query, and "cursor" and "more" to ask for those


@dataclass(frozen=True)
class Write:
    """A put, insert, update or delete, or one key to allocate."""

    verb: str
    key: Key
    value: Properties = field(default_factory=dict)
    id: Capture | None = None  # stands for the ID that an incomplete key is given

    @property
    def target(self) -> Key:
        """The key once it is complete."""
        return Key((*self.key.path, self.id), self.key.namespace) if self.id else self.key


@dataclass(frozen=True)
class Action:
    """One request. ``get`` and ``reserve`` take keys, ``write`` and ``allocate`` take Writes."""

    client: str  # a letter, "given" or "then"
    verb: str
    argument: Any = None

    @property
    def keys(self) -> list[Key]:
        """The keys that it reads or writes, or a query's ancestor."""
        match self.verb:
            case "get" | "reserve":
                return list(self.argument)
            case "write" | "allocate":
                return [write.target for write in self.argument]
            case "query" if "ancestor" in self.argument:
                return [self.argument["ancestor"]]
        return []


Program = list[Action]


def clients(program: Program) -> list[str]:
    """The letters of the clients that take steps."""
    return sorted({action.client for action in program}.difference(SECTIONS))


def root(key: Key) -> Key:
    """The key that names this key's entity group."""
    return Key(key.path[:2], key.namespace)


def descends(key: Key, ancestor: Key) -> bool:
    """Whether a key is the ancestor or lies below it."""
    return key.namespace == ancestor.namespace and key.path[: len(ancestor.path)] == ancestor.path


def comparisons(filters: list[Any]) -> Iterator[list[Any]]:
    """Each [property, operator, value] in a query's filters, however they are nested."""
    for node in filters:
        if isinstance(node, dict):
            yield from comparisons(*node.values())
        else:
            yield node
