"""Between the adapter protocol and the objects of the SDK's ``db``.

What ``db`` has no way to ask is `Inexpressible`. It is not emulated, since a verdict on the
emulation would say nothing about the SDK.
"""

import re
from datetime import UTC, datetime
from typing import Any

from google.appengine.ext import db

from ...cases import values
from ...cases.query import KEY, And, Condition, Or, Query
from ..protocol import Message

LONGEST_SHORT_VALUE = 1500


class Inexpressible(Exception):
    """The API cannot make this request."""


def model_class(kind: str) -> Any:
    """A model of this kind that holds a dictionary, since not every name can be an attribute."""

    def to_entity(self: Any, entity: Any) -> None:
        entity.update({name: to_sdk(value) for name, value in self._values.items()})
        entity.set_unindexed_properties(
            [name for name, value in self._values.items() if isinstance(value, values.Unindexed)]
        )

    members = {
        "kind": classmethod(lambda cls: kind),
        "from_entity": classmethod(lambda cls, entity: entity),
        "_to_entity": to_entity,
    }
    return type(db.Expando)("Record", (db.Expando,), members)


def model(cls: Any, key: values.Key, properties: dict[str, Any]) -> Any:
    """An instance to put."""
    if key.complete:
        instance = cls(key=sdk_key(key))
    else:
        parent = sdk_key(values.Key(key.path[:-1], key.namespace)) if key.path[:-1] else None
        instance = cls(parent=parent, _app=(None, key.namespace))
    instance._values = properties
    return instance


def sdk_key(key: values.Key) -> Any:
    """The SDK's key, in which the ID 0 stands for none."""
    path, parent = key.path + (None,) * (len(key.path) % 2), None
    if None in path[:-1]:
        end = path.index(None) + 1
        parent, path = sdk_key(values.Key(path[:end], key.namespace)), path[end:]
    parts = (0 if part is None else part for part in path)
    return db.Key.from_path(*parts, parent=parent, namespace=key.namespace)


def to_sdk(value: Any, indexed: bool = True) -> Any:
    """A value as ``db`` takes it. Long values that are not indexed have classes of their own."""
    match value:
        case values.Unindexed(inner):
            return to_sdk(inner, indexed=False)
        case list() if any(isinstance(item, values.Unindexed) for item in value):
            raise Inexpressible("db indexes a whole list or none of it")
        case list():
            return [to_sdk(item, indexed) for item in value]
        case dict():
            raise Inexpressible("db has no embedded entities")
        case str() if not indexed and len(value.encode()) > LONGEST_SHORT_VALUE:
            return db.Text(value)
        case bytes():
            short = indexed or len(value) <= LONGEST_SHORT_VALUE
            return db.ByteString(value) if short else db.Blob(value)
        case datetime():
            return value.replace(tzinfo=None)
        case values.Key():
            return sdk_key(value)
        case values.Geo(latitude, longitude):
            return db.GeoPt(latitude, longitude)
    return value


def from_sdk(value: Any) -> Any:
    """A value as the suite holds it."""
    if isinstance(value, db.Key):
        return values.Key(tuple(value.to_path()), value.namespace())
    if isinstance(value, db.GeoPt):
        return values.Geo(value.lat, value.lon)
    if isinstance(value, list):
        return [from_sdk(item) for item in value]
    if isinstance(value, datetime):
        return value.replace(tzinfo=UTC)
    return str(value) if isinstance(value, str) else value


def write_key(key: Any) -> Message:
    """The protocol's key for the SDK's."""
    return values.encode_key(from_sdk(key))


def write_properties(entity: Any) -> Message:
    """The protocol's properties for the SDK's entity."""
    return {name: values.encode(from_sdk(value)) for name, value in entity.items()}


def sdk_query(query: Query, cls: Any) -> Any:
    """The SDK's query, without its offset and limit."""
    if query.distinct_on and set(query.distinct_on) != set(query.project):
        raise Inexpressible("db is distinct only on the whole projection")
    if KEY in query.project:
        raise Inexpressible("db cannot name the key in a projection")
    if any(map(_has_alternatives, query.where)):
        raise Inexpressible("db has no OR")
    built = db.Query(
        cls,
        keys_only=query.keys_only,
        namespace=query.namespace or "",
        projection=query.project,
        distinct=bool(query.distinct_on),
    )
    if query.ancestor is not None:
        built.ancestor(sdk_key(query.ancestor))
    for part in query.comparisons():
        if part.op == "not-in" or (query.keys_only and part.op in ("in", "!=")):
            raise Inexpressible("db has no NOT IN, and no IN or != in a keys-only query")
        if not re.fullmatch(r"\S+", part.property):
            raise Inexpressible("db cannot filter on a name with a space")
        built.filter(f"{part.property} {part.op}", to_sdk(part.value))
    for order in query.order:
        built.order("-" * order.descending + order.property)
    return built.with_cursor(query.start or None, query.end or None)


def _has_alternatives(condition: Condition) -> bool:
    if isinstance(condition, And):
        return any(map(_has_alternatives, condition.parts))
    return isinstance(condition, Or)
