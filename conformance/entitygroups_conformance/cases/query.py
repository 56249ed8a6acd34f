"""A query as the suite holds it, and its JSON form in the adapter protocol.

Like a key, it knows no Datastore rule. In a case, its keys, values and cursors may be captures.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from .values import Key, decode, decode_key, encode, encode_key, expect

KEY = "__key__"
KIND_WITHOUT_INDEXES = "Bare"  # the suite never declares a composite index for it
OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "in", "not-in")


@dataclass(frozen=True)
class Filter:
    """A comparison of one property with a value, by one of OPERATORS."""

    property: str
    op: str
    value: Any


@dataclass(frozen=True)
class And:
    """Every part must hold."""

    parts: "tuple[Condition, ...]"


@dataclass(frozen=True)
class Or:
    """At least one part must hold."""

    parts: "tuple[Condition, ...]"


Condition = Filter | And | Or


@dataclass(frozen=True)
class Order:
    """A sort order."""

    property: str
    descending: bool = False


@dataclass(frozen=True)
class Query:
    """The fields have the names that case files and the protocol give them."""

    kind: str | None = None
    namespace: str | None = None
    project_id: str | None = None
    database_id: str | None = None
    ancestor: Key | None = None
    where: tuple[Condition, ...] = ()
    order: tuple[Order, ...] = ()
    keys_only: bool = False
    project: tuple[str, ...] = ()
    distinct_on: tuple[str, ...] = ()
    start: Any = ""
    end: Any = ""
    offset: int | None = None
    limit: int | None = None

    def given(self) -> dict[str, Any]:
        """The fields that do not hold their default."""
        held = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in held if value != field.default}

    def comparisons(self) -> Iterator[Filter]:
        """Each filter, however deep it is nested."""
        return _comparisons(self.where)


def _comparisons(conditions: tuple[Condition, ...]) -> Iterator[Filter]:
    for condition in conditions:
        if isinstance(condition, Filter):
            yield condition
        else:
            yield from _comparisons(condition.parts)


def encode_query(query: Query) -> dict[str, Any]:
    """A query as the protocol carries it. ValueError if a capture gave it the wrong type."""
    data = query.given()
    for name, value in data.items():
        match name:
            case "ancestor":
                data[name] = encode_key(value)
            case "where":
                data[name] = [_encode_condition(condition) for condition in value]
            case "order":
                data[name] = [dict(vars(order)) for order in value]
            case "project" | "distinct_on":
                data[name] = list(value)
            case "start" | "end":
                expect(str, value)
    return data


def decode_query(data: dict[str, Any]) -> Query:
    """Read a query from the protocol."""
    given = dict(data)
    for name, value in data.items():
        match name:
            case "ancestor":
                given[name] = decode_key(value)
            case "where":
                given[name] = tuple(map(_decode_condition, value))
            case "order":
                given[name] = tuple(Order(**order) for order in value)
            case "project" | "distinct_on":
                given[name] = tuple(value)
    return Query(**given)


def _encode_condition(condition: Condition) -> dict[str, Any]:
    if isinstance(condition, Filter):
        return vars(condition) | {"value": encode(condition.value)}
    name = "or" if isinstance(condition, Or) else "and"
    return {name: [_encode_condition(part) for part in condition.parts]}


def _decode_condition(data: dict[str, Any]) -> Condition:
    if "or" in data:
        return Or(tuple(map(_decode_condition, data["or"])))
    if "and" in data:
        return And(tuple(map(_decode_condition, data["and"])))
    return Filter(data["property"], data["op"], decode(data["value"]))
