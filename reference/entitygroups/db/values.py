"""Converting between the values of ``db`` and those of ``core``.

Each class is stored as the Datastore v1 API shows it, with the same ``meaning`` numbers, so that
models and the clients of ``entitygroups serve`` can share a store.
"""

import copyreg
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial
from operator import attrgetter
from types import MappingProxyType, NoneType
from typing import Any

from entitygroups.contents.values import EPOCH, USER_MEANING, untagged
from entitygroups.core import keys as core
from entitygroups.core.errors import BadValueError
from entitygroups.core.values import Embedded, Point, Tagged, Value, frozen, is_same
from entitygroups.db import datatypes as types
from entitygroups.db.keys import Key, wrap
from entitygroups.db.users import User, is_user

PLAIN = frozenset({str, int, float, bool, NoneType})
"""The types that are the same on both sides."""

AS_STORED = PLAIN | {bytes, Tagged, Embedded}
"""The types that a put need not convert."""

LONG = frozenset({types.Text, types.Blob})
"""These are as frozen as ``str`` and ``bytes``, so they are stored without a copy."""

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
CLASSES: dict[tuple[type, int], Callable[[Any], Any]] = {
    **{
        (int if cls is types.Rating else str, meaning): cls
        for cls, meaning in INDEXED_MEANINGS.items()
    },
    (bytes, BLOB): types.Blob,
    (bytes, BYTE_STRING): types.ByteString,
}
"""The class for a type of value with a meaning."""

DEFERRED: dict[tuple[type, int, bool], type] = {
    (str, TEXT, False): types.Text,
    (types.Text, TEXT, False): types.Text,
    (bytes, 0, False): types.Blob,
    (types.Blob, 0, False): types.Blob,
    (Embedded, USER_MEANING, True): User,
    **{
        (str, INDEXED_MEANINGS[cls], True): cls
        for cls in (types.Category, types.Email, types.PhoneNumber, types.PostalAddress)
    },
}
"""The classes whose values a load need not check, by the stored type, meaning and flag."""

USER_FIELDS = ("email", "auth_domain", "user_id", "federated_identity", "federated_provider")

new_tagged = partial(tuple.__new__, Tagged)  # twice as fast as the constructor

# An instance may hold another client's embedded entity, and must still be copied and pickled.
copyreg.pickle(MappingProxyType, lambda properties: (frozen, (dict(properties),)))


def to_core(value: Any) -> Value:
    cls = type(value)
    if cls in AS_STORED:
        return value
    if convert := TO_CORE.get(cls):
        return convert(value)
    if is_user(cls):
        return user_to_core(value)
    raise BadValueError(f"cannot store a value of type {cls.__name__}", clause="value.types")


def from_core(value: Value) -> Any:
    """A value that ``db`` has no class for, such as an embedded entity, stays as it is."""
    convert = FROM_CORE.get(type(value))
    return convert(value) if convert else value


def dynamic_value(value: Value) -> Any:
    """With no property to say so, only the class ``Text`` keeps a string out of indexes."""
    if type(value) is tuple:
        return [item if type(item) in PLAIN else dynamic_value(item) for item in value]
    if type(value) is not Tagged:
        return from_core(value)
    loaded = from_tagged(value)
    return types.Text(loaded) if type(loaded) is str and not value.indexed else loaded


def unindexed(value: Value) -> Value:
    if type(value) in PLAIN:
        return new_tagged((value, 0, False))
    if type(value) is tuple:
        return tuple(map(unindexed, value))
    if type(value) is Tagged:
        return Tagged(value.value, value.meaning, False) if value.indexed else value
    return new_tagged((value, BYTE_STRING if type(value) is bytes else 0, False))


def with_stored_tags(new: Value, stored: Value, declared: bool) -> Value:
    """Put back what was loaded and not changed, with the meanings and flags that ``db`` drops.

    A declared property decides by itself whether its values are indexed.
    """
    if type(new) is tuple and type(stored) is tuple:
        if Tagged not in map(type, stored) or new == stored:
            return new
        originals: defaultdict[str, deque[Value]] = defaultdict(deque)
        for element in stored:
            originals[as_loaded(element)].append(element)
        matches = ((element, originals[as_loaded(element)]) for element in new)
        return tuple(
            with_stored_tags(element, alike.popleft(), declared) if alike else element
            for element, alike in matches
        )
    if type(stored) is not Tagged:
        return new
    meaning, indexed = new[1:] if type(new) is Tagged else (0, True)
    if meaning == stored.meaning != USER_MEANING and indexed == stored.indexed:
        return new
    if declared and indexed != stored.indexed:
        return new
    return stored if as_loaded(new) == as_loaded(stored) else new


def loses_tags(stored: Value) -> bool:
    """Whether a put needs the stored value to write it back unchanged."""
    return stored == () or not is_same(to_core(dynamic_value(stored)), stored)


def as_loaded(value: Value) -> str:
    """The same text for any two values that a program could not tell apart once they are loaded."""
    return repr(to_core(dynamic_value(value)))


def from_tagged(tagged: Tagged) -> Any:
    """Another client's value may not fit the class of its meaning, and then has its plain type."""
    value, meaning = tagged.value, tagged.meaning
    cls = type(value)
    if (not meaning and cls in PLAIN) or cls in LONG:
        return value
    if meaning == TEXT and cls is str:
        return str.__new__(types.Text, value)
    if (cls, meaning) in CLASSES:
        try:
            return CLASSES[cls, meaning](value)
        except BadValueError:
            return value
    if cls is Embedded:
        return user_of(value) if meaning == USER_MEANING else tagged
    return types.Blob(value) if cls is bytes and not tagged.indexed else from_core(value)


def user_to_core(user: User) -> Tagged:
    parts = user.email(), user.auth_domain(), user.user_id()
    return stored_user(*parts, user.federated_identity(), user.federated_provider())


@lru_cache(maxsize=1024, typed=True)  # the same users come again and again
def stored_user(*parts: str | None) -> Tagged:
    named = zip(USER_FIELDS, parts, strict=True)
    fields = {name: Tagged(part, 0, False) for name, part in named if part is not None}
    return Tagged(Embedded(None, frozen(fields)), USER_MEANING)


def user_of(embedded: Embedded) -> User:
    parts = map(embedded.properties.get, USER_FIELDS)
    email, domain, number, identity, provider = map(untagged, parts)
    return User(email or "", domain, number, identity, provider, _strict_mode=False)


def with_meaning(value: Any) -> Tagged:
    plain = int(value) if isinstance(value, int) else str(value)
    return new_tagged((plain, INDEXED_MEANINGS[type(value)], True))


def as_datetime(value: Any) -> Any:
    """A date is stored as its midnight, and a time as that time on 1 January 1970."""
    if isinstance(value, time):
        return datetime.combine(EPOCH, value, None)
    if isinstance(value, date) and not isinstance(value, datetime):
        return datetime(value.year, value.month, value.day)
    return value


def in_utc(moment: datetime) -> datetime:
    if moment.tzinfo is None:
        return moment
    try:
        return moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())
    except OverflowError:
        raise BadValueError(
            f"cannot store {moment}, which in UTC is outside the years 1 to 9999",
            clause="value.types",
        ) from None


def list_to_core(items: list[Any]) -> tuple[Value, ...]:
    classes = set(map(type, items))
    if classes <= PLAIN:
        return tuple(items)
    return tuple(map(TO_CORE.get(type(items[0]), to_core) if len(classes) == 1 else to_core, items))


def list_from_core(items: tuple[Value, ...]) -> list[Any]:
    loaded = []
    for item in items:
        convert = FROM_CORE.get(type(item))
        loaded.append(convert(item) if convert else item)
    return loaded


def geo_point(point: Point) -> types.GeoPt:
    """A stored point needs none of the constructor's checks."""
    made = object.__new__(types.GeoPt)
    made.lat, made.lon = float(point.latitude), float(point.longitude)
    return made


TO_CORE: dict[type, Callable[[Any], Value]] = {
    list: list_to_core,
    datetime: in_utc,
    User: user_to_core,
    Key: attrgetter("_key"),
    types.Text: lambda text: new_tagged((text, TEXT, False)),
    types.Blob: lambda blob: new_tagged((blob, 0, False)),
    types.ByteString: bytes,
    types.GeoPt: lambda point: Point(point.lat, point.lon),
    **dict.fromkeys(INDEXED_MEANINGS, with_meaning),
}
FROM_CORE: dict[type, Callable[[Value], Any]] = {
    tuple: list_from_core,
    Tagged: from_tagged,
    core.Key: wrap,
    bytes: types.ByteString,
    Point: geo_point,
}
VALUE_TYPES = frozenset({*PLAIN, *TO_CORE, bytes, date, time} - {NoneType, list})
"""What a list property or an Expando may hold."""
