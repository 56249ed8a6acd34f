"""A record is an entity's properties as JSON.

A type that JSON lacks becomes an object whose one member is named for it: ``{"bytes": "AAE="}``.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from datetime import datetime
from types import MappingProxyType
from typing import Any

from entitygroups.core.keys import Element, Key, Partition
from entitygroups.core.values import Embedded, Point, Properties, Tagged, Value

PLAIN = {type(None), bool, int, float, str}

dump_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
load_json = json.JSONDecoder().raw_decode


def encode_record(properties: Properties) -> bytes:
    return dump_json(encode_properties(properties)).encode()


def encode_properties(properties: Properties) -> dict[str, Any]:
    encoded = properties.copy()
    for name, value in encoded.items():
        if type(value) not in PLAIN:
            encoded[name] = encode_value(value)
    return encoded


def encode_value(value: Value) -> Any:
    if type(value) in PLAIN:
        return value
    match value:
        case str():  # of a subclass
            return value
        case datetime():
            return {"time": value.isoformat()}
        case bytes():
            return {"bytes": b2a_base64(value, newline=False).decode()}
        case Tagged(inner, meaning, indexed):
            return {"tagged": [encode_value(inner), meaning, indexed]}
        case Key(Partition(app, database, namespace), path):
            pairs = [(kind, name or number or None) for kind, name, number in path]
            return {"key": [app, namespace, database, pairs]}
        case Point():
            return {"point": value}
        case Embedded(key, properties):
            return {"entity": [encode_value(key), encode_properties(properties)]}
    return [*map(encode_value, value)]


def decode_record(record: bytes) -> Properties:
    return decode_properties(load_json(record.decode())[0])


def decode_properties(properties: dict[str, Any]) -> Properties:
    for name, data in properties.items():
        if type(data) not in PLAIN:
            properties[name] = decode_value(data)
    return MappingProxyType(properties)


def decode_value(data: Any) -> Value:
    if type(data) is dict:
        name, held = data.popitem()
        return DECODERS[name](held)
    if type(data) is list:
        return tuple([item if type(item) in PLAIN else decode_value(item) for item in data])
    return data


def decode_key_value(held: list[Any]) -> Key:
    app, namespace, database, pairs = held
    return Key(Partition(app, database, namespace), tuple(map(decode_element, pairs)))


def decode_element(pair: list[Any]) -> Element:
    kind, identifier = pair
    if isinstance(identifier, str):
        return Element(kind, identifier, 0)
    return Element(kind, "", identifier or 0)


DECODERS: dict[str, Callable[[Any], Value]] = {
    "time": datetime.fromisoformat,
    "bytes": a2b_base64,
    "tagged": lambda held: Tagged(decode_value(held[0]), held[1], held[2]),
    "key": decode_key_value,
    "point": Point._make,
    "entity": lambda held: Embedded(decode_value(held[0]), decode_properties(held[1])),
}
