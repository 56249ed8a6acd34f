"""A program is a case without expectations: who asks for what, and in which order."""

from dataclasses import dataclass, field
from typing import Any

from ..cases.model import Capture
from ..cases.query import Query
from ..cases.values import PARTITION, Key

IDENTIFIER_NAMES = ("name", "key_name", "id")  # ordinary properties, whatever they suggest
SECTIONS = ("given", "then")
Properties = dict[str, Any]
Mask = tuple[str, ...]


@dataclass(frozen=True)
class Write:
    """A put, insert, update or delete, or one key to allocate."""

    verb: str
    key: Key
    value: Properties = field(default_factory=dict)
    id: Capture | None = None  # stands for the ID that an incomplete key is given
    mask: Mask = ()
    base_version: Capture | None = None
    must_apply: bool = False  # a stale base version fails the commit

    @property
    def target(self) -> Key:
        """The key once it is complete."""
        return self.key.with_path((*self.key.path, self.id)) if self.id else self.key


@dataclass(frozen=True)
class Aggregation:
    """A ``count``, which may stop at ``up_to``, or the ``sum`` or ``avg`` of a property."""

    op: str
    property: str | None = None
    up_to: int | None = None
    alias: str | None = None


@dataclass(frozen=True)
class Action:
    """One request, or with the verb ``needs`` a feature that the whole case runs with.

    ``get`` and ``reserve`` take keys, ``write`` and ``allocate`` Writes, and ``query`` a Query.
    """

    client: str  # a letter, "given" or "then"
    verb: str
    argument: Any = None
    mask: Mask = ()  # of a get or a query
    version: Capture | None = None  # stands for the version of a get's only entity
    aggregations: tuple[Aggregation, ...] = ()  # asked for in place of a query's results
    cursor: Capture | None = None  # stands for the place after a query's last result
    more: bool = False  # whether to check what a query says of further results

    @property
    def keys(self) -> list[Key]:
        """The keys that it reads or writes, or a query's ancestor."""
        match self.verb:
            case "get" | "reserve":
                return list(self.argument)
            case "write" | "allocate":
                return [write.target for write in self.argument]
            case "query" if self.argument.ancestor:
                return [self.argument.ancestor]
        return []


Program = list[Action]


def clients(program: Program) -> list[str]:
    """The letters of the clients that take steps."""
    return sorted({action.client for action in program}.difference(SECTIONS))


def writes_of(program: Program) -> list[Write]:
    """Every mutation in a program."""
    return [write for action in program if action.verb == "write" for write in action.argument]


def root(key: Key) -> Key:
    """The key that names this key's entity group."""
    return key.with_path(key.path[:2])


def descends(key: Key, ancestor: Key) -> bool:
    """Whether a key is the ancestor or lies below it."""
    return key.with_path(key.path[: len(ancestor.path)]) == ancestor


def partition_of(query: Query) -> dict[str, str]:
    """A query's partition, in the form of ``Key.partition``."""
    return {name: getattr(query, name) for name in PARTITION if getattr(query, name)}


def in_partition_of(key: Key, **fields: Any) -> Query:
    """A query that looks in the same partition as a key."""
    fields.update(key.partition)
    return Query(**fields)
