"""Between the values of ``db`` and those of the engine.

Each class is stored as the Datastore v1 API shows it, with the same ``meaning`` numbers, so that
models and the clients of ``entitygroups serve`` can share a store.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime, time
from types import NoneType
from typing import Any

from entitygroups.core import keys as core
from entitygroups.core.errors import BadValueError
from entitygroups.core.values import EPOCH, USER_MEANING, Embedded, Point, Tagged, Value, untagged
from entitygroups.db import datatypes as types
from entitygroups.db.keys import Key, wrap
from entitygroups.db.users import User, is_user

PLAIN = frozenset({str, int, float, bool, NoneType})
"""The types that are the same on both sides."""

BLOB, TEXT, BYTE_STRING = 14, 15, 16
INDEXED_MEANINGS: dict[type, int] = {
    types.Category: 1,
    types.Link: 2,
    types.Email: 8,
    types.IM: 10,
    types.PhoneNumber: 11,
    types.PostalAddress: 12,
    types.Rating: 13,
}
CLASSES: dict[int, Callable[[Any], Any]] = {
    **{meaning: cls for cls, meaning in INDEXED_MEANINGS.items()},
    BLOB: types.Blob,
    TEXT: types.Text,
    BYTE_STRING: types.ByteString,
}
USER_FIELDS = ("email", "auth_domain", "user_id", "federated_identity", "federated_provider")


def to_core(value: Any) -> Value:
    cls = type(value)
    if cls in PLAIN:
        return value
    if convert := TO_CORE.get(cls):
        return convert(value)
    if is_user(cls):
        known = {name: part for name in USER_FIELDS if (part := getattr(value, name)()) is not None}
        fields = {name: Tagged(part, 0, False) for name, part in known.items()}
        return Tagged(Embedded(None, fields), USER_MEANING)
    raise BadValueError(f"cannot store a value of type {cls.__name__}", clause="value.types")


def from_core(value: Value) -> Any:
    """A value that ``db`` has no class for, such as an embedded entity, stays as it is."""
    convert = FROM_CORE.get(type(value))
    return convert(value) if convert else value


def unindexed(value: Value) -> Value:
    if type(value) is list:
        return [*map(unindexed, value)]
    if type(value) is Tagged:
        return Tagged(value.value, value.meaning, False)
    return core.build(Tagged, (value, BYTE_STRING if type(value) is bytes else 0, False))


def from_tagged(tagged: Tagged) -> Any:
    value, meaning = tagged.value, tagged.meaning
    if not meaning and type(value) in PLAIN:
        return value
    if meaning == TEXT and type(value) is str:
        return str.__new__(types.Text, value)
    if meaning in CLASSES:
        return CLASSES[meaning](value)
    if meaning == USER_MEANING:
        email, domain, number, identity, provider = (
            untagged(value.properties.get(name)) for name in USER_FIELDS
        )
        return User(email or "", domain, number, identity, provider, _strict_mode=False)
    if type(value) is Embedded:
        return tagged
    return types.Blob(value) if type(value) is bytes and not tagged.indexed else from_core(value)


def with_meaning(value: Any) -> Tagged:
    return Tagged(
        int(value) if isinstance(value, int) else str(value), INDEXED_MEANINGS[type(value)]
    )


def as_datetime(value: Any) -> Any:
    """A date is stored as its midnight, and a time as that time on 1 January 1970."""
    if isinstance(value, time):
        return datetime.combine(EPOCH, value, None)
    if isinstance(value, date) and not isinstance(value, datetime):
        return datetime(value.year, value.month, value.day)
    return value


def in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def each(convert: Callable[[Any], Any]) -> Callable[[list[Any]], list[Any]]:
    return lambda items: items if PLAIN.issuperset(map(type, items)) else [*map(convert, items)]


TO_CORE: dict[type, Callable[[Any], Value]] = {
    list: each(to_core),
    datetime: in_utc,
    Key: lambda key: key._key,
    types.Text: lambda text: core.build(Tagged, (str(text), TEXT, False)),
    types.Blob: lambda blob: Tagged(bytes(blob), 0, False),
    types.ByteString: bytes,
    types.GeoPt: lambda point: Point(point.lat, point.lon),
    **dict.fromkeys(INDEXED_MEANINGS, with_meaning),
    # What a model read but does not declare is written back as it was.
    **dict.fromkeys((bytes, Tagged, Embedded, Point, core.Key), lambda value: value),
}
FROM_CORE: dict[type, Callable[[Value], Any]] = {
    list: each(from_core),
    Tagged: from_tagged,
    core.Key: wrap,
    bytes: types.ByteString,
    Point: lambda point: types.GeoPt(*point),
}
VALUE_TYPES = frozenset(
    {*PLAIN, *TO_CORE, date, time, User} - {NoneType, list, Tagged, Embedded, Point, core.Key}
)
"""What a list property or an Expando may hold."""
