"""A record is an entity's properties as they are stored: checked, then written as JSON.

Storing bytes makes the entity a copy, which the caller cannot change afterwards. A type that JSON
lacks becomes an object whose one member is named for it, such as ``{"bytes": "AAE="}``.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any

from entitygroups.core.errors import BadRequestError, BadValueError, InvalidError
from entitygroups.core.keys import RESERVED, Element, Key, build, key_size, partition_of
from entitygroups.core.sortable import SIGN, utf8
from entitygroups.core.values import Embedded, Point, Properties, Tagged, Value, indexed_values

MAX_ENTITY_BYTES = 1_048_572
MAX_INDEX_ENTRIES = 20_000
MAX_INDEXED_BYTES = 1500
MAX_UNINDEXED_BYTES = 1_000_000
MAX_NAME_BYTES = 1500
MAX_NESTING = 20
SHORT_TEXT = MAX_INDEXED_BYTES // 4  # characters that fit whatever they are

dump_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
load_json = json.JSONDecoder().raw_decode


def encode_record(key: Key, properties: Properties) -> bytes:
    """Refuse an entity that is too large (entity.size, entity.index-entries)."""
    record = utf8(dump_json(encode_properties(properties, True, 0)))
    if len(record) > 2 * MAX_INDEX_ENTRIES:  # a shorter record is within both limits
        if size_of(Embedded(key, properties)) > MAX_ENTITY_BYTES:
            raise BadRequestError(
                f"entity {key} is over {MAX_ENTITY_BYTES} bytes", clause="entity.size"
            )
        if len(indexed_values(properties)) > MAX_INDEX_ENTRIES:
            raise BadRequestError(
                f"entity {key} has over {MAX_INDEX_ENTRIES} indexed values",
                clause="entity.index-entries",
            )
    return record


def encode_properties(properties: Properties, indexed: bool, depth: int) -> Any:
    """Refuse entities embedded too deeply (value.nesting)."""
    if depth > MAX_NESTING:
        raise BadValueError(f"entities nest at most {MAX_NESTING} deep", clause="value.nesting")
    (check_usual_names if len(properties) <= 200 else check_names)(*properties)
    return encode_special(properties.items(), {**properties}, indexed, depth)


def check_names(*names: str) -> None:
    """Refuse an empty, overlong or reserved name (property.name)."""
    for name in names:
        if not 0 < len(utf8(name)) <= MAX_NAME_BYTES or RESERVED.fullmatch(name):
            raise BadValueError(
                f"property name {name[:40]!r} must have 1 to {MAX_NAME_BYTES} bytes, "
                "and not the form __*__",
                clause="property.name",
            )


check_usual_names = lru_cache(maxsize=256)(check_names)  # a kind's entities mostly share theirs


def encode_special(
    items: Iterable[tuple[Any, Value]], encoded: Any, indexed: bool, depth: int
) -> Any:
    """In a copy of the items, encode those that need it. Most are valid JSON as they are."""
    for place, item in items:
        value = item
        if (kind := type(item)) is Tagged:
            encoded[place] = {"tagged": item}
            kind = type(value := item.value)
        if not (
            (kind is str and len(value) <= SHORT_TEXT)
            or (kind is int and -SIGN <= value < SIGN)
            or value is None
            or kind is bool
            or kind is float
        ):
            try:
                encoded[place] = encode_value(item, indexed, depth)
            except InvalidError as error:
                where = f"property {place!r}" if type(place) is str else f"element {place}"
                raise type(error)(f"{where}: {error.args[0]}", clause=error.clause) from None
    return encoded


def encode_value(value: Value, indexed: bool = True, depth: int = 0) -> Any:
    """Refuse a value that cannot be stored (value.types, value.indexed-size)."""
    kind = type(value)
    if kind is datetime and value.tzinfo is None:
        return {"time": value.isoformat()}
    if kind is Tagged and type(value.value) is not list:
        inner, meaning, visible = value
        return {"tagged": [encode_value(inner, indexed and visible, depth), meaning, visible]}
    if isinstance(value, str):
        if len(value) > SHORT_TEXT:
            check_length(utf8(value), indexed)
        return value
    if kind is list and list not in map(type, value):
        return encode_special(enumerate(value), value.copy(), indexed, depth)
    if kind is Key and (depth or value.path[-1][1] is not None):
        app, database, namespace, _ = value.partition
        return {"key": [app, namespace, database, value.path]}
    if (
        value is None
        or isinstance(value, float)
        or (isinstance(value, int) and -SIGN <= value < SIGN)
    ):
        return value
    if isinstance(value, bytes):
        check_length(value, indexed)
        return {"bytes": b2a_base64(value, newline=False).decode()}
    if kind is Point and abs(value.latitude) <= 90 and abs(value.longitude) <= 180:
        return {"point": value}
    if kind is Embedded:
        inside = encode_properties(value.properties, indexed, depth + 1)
        return {"entity": [encode_value(value.key, indexed, depth + 1), inside]}
    clause = "value.nesting" if kind is list else "value.types"
    raise BadValueError(f"cannot store {why_not(value)}", clause=clause)


def why_not(value: Value) -> str:
    reasons: dict[type, str] = {
        int: "an integer of more than 64 bits",
        list: "a list inside a list",
        Key: "a key without a name or an ID",
        Point: "a point beyond latitude 90 or longitude 180",
        Tagged: "a meaning or an index exclusion on a list; put it on the elements",
    }
    return reasons.get(type(value), f"a value of type {type(value).__name__}")


def check_length(data: bytes, indexed: bool) -> None:
    limit = MAX_INDEXED_BYTES if indexed else MAX_UNINDEXED_BYTES
    if len(data) > limit:
        raise BadRequestError(
            f"an {'indexed' if indexed else 'unindexed'} string has at most {limit} bytes, "
            f"and this one has {len(data)}",
            clause="value.indexed-size" if indexed else "entity.size",
        )


def size_of(value: Value) -> int:
    """The bytes that a value counts for, by Google's storage size calculation."""
    match value:
        case str():
            return len(value.encode()) + 1
        case bytes():
            return len(value)
        case None | bool():
            return 1
        case list():
            return sum(map(size_of, value))
        case Key():
            return key_size(value)
        case Tagged(inner):
            return size_of(inner)
        case Embedded(key, properties):
            return size_of([key, *properties, *properties.values()]) + 32
    return 16 if isinstance(value, Point) else 8


def decode_record(record: bytes, names: Collection[str] | None = None) -> Properties:
    """Given the names of indexes, it may leave out the properties that those do not need."""
    text = record.decode()
    properties: Properties = load_json(text)[0]
    if not text.rfind("{"):
        return properties
    if names is not None and "." not in "".join(names):
        properties = {name: properties[name] for name in names if name in properties}
    return decode_properties(properties)


def decode_records(records: Collection[bytes]) -> list[Properties]:
    """Many records parse faster as one list, in which they share their names."""
    return [*map(decode_properties, load_json(f"[{b','.join(records).decode()}]")[0])]


def decode_properties(properties: Properties) -> Properties:
    for name, data in properties.items():
        if type(data) is dict:
            if "tagged" in data and type(data["tagged"][0]) is not dict:  # as most unindexed are
                properties[name] = build(Tagged, data["tagged"])
            else:
                properties[name] = decode_value(data)
        elif type(data) is list and dict in map(type, data):
            properties[name] = [decode_value(element) for element in data]
    return properties


def decode_value(data: Any) -> Value:
    if type(data) is not dict:
        return data
    name, held = data.popitem()
    match name:
        case "time":
            return datetime.fromisoformat(held)
        case "key":
            app, namespace, database, path = held
            return key_from(app, namespace, database, *map(tuple, path))
        case "tagged":
            return build(Tagged, (decode_value(held[0]), held[1], held[2]))
        case "bytes":
            return a2b_base64(held)
        case "point":
            return Point(*held)
        case "entity":
            return Embedded(decode_value(held[0]), decode_properties(held[1]))
    raise ValueError("the record holds a value of unknown type")


@lru_cache(maxsize=1024)  # many entities refer to the same few
def key_from(app: str, namespace: str, database: str, *path: Element) -> Key:
    return partition_of(app, namespace, database).key_at(path)
