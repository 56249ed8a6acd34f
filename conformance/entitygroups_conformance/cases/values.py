"""Keys and values as the suite holds them, and their JSON form in the adapter protocol.

A value is None, a bool, int, float, str, bytes, datetime, list, dict (an embedded entity), or one
of the classes here. These know no Datastore rule: a case must be able to hold an illegal key.
"""

import base64
import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

PARTITION = ("namespace", "project_id", "database_id")
_INTEGER = re.compile(r"-?[0-9]{1,40}")
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


@dataclass(frozen=True)
class Key:
    """A flat path of kinds and identifiers. An odd length asks for an ID."""

    path: tuple[Any, ...]
    namespace: str = ""
    project_id: str = ""  # empty for the run's own, and so is the database
    database_id: str = ""

    @property
    def partition(self) -> dict[str, str]:
        """The parts of its partition that are not the default."""
        if not (self.namespace or self.project_id or self.database_id):
            return {}
        return {name: getattr(self, name) for name in PARTITION if getattr(self, name)}

    def with_path(self, path: tuple[Any, ...]) -> "Key":
        """Another key in the same partition."""
        return Key(path, self.namespace, self.project_id, self.database_id)

    @property
    def complete(self) -> bool:
        """Whether the last kind has an identifier."""
        return len(self.path) % 2 == 0 and self.path[-1:] != (None,)


@dataclass(frozen=True)
class Geo:
    """A point on the globe."""

    latitude: float
    longitude: float


@dataclass(frozen=True)
class Unindexed:
    """A value that queries must not see."""

    value: Any


@dataclass(frozen=True)
class Meaning:
    """A value with the number by which older clients tell its type."""

    meaning: int
    value: Any


@dataclass(frozen=True)
class Embedded:
    """An embedded entity that has a key."""

    key: Key
    properties: dict[str, Any]


def encode_key(key: Key) -> dict[str, Any]:
    """A key as the protocol carries it."""
    path = [{"kind": expect(str, kind)} for kind in expect(Key, key).path[::2]]
    for element, identifier in zip(path, key.path[1::2], strict=False):
        if type(identifier) is int:
            element["id"] = str(identifier)
        elif identifier is not None:
            element["name"] = expect(str, identifier)
    return {**key.partition, "path": path}


def decode_key(data: Any) -> Key:
    """Read a key from the protocol, or raise ValueError."""
    path: list[Any] = []
    for element in expect(list, expect(dict, data).get("path")):
        path.append(expect(str, expect(dict, element).get("kind")))
        if "name" in element:
            path.append(expect(str, element["name"]))
        else:
            path.append(decode_integer(element["id"]) if "id" in element else None)
    if path and path[-1] is None:
        path.pop()
    return Key(tuple(path), *(expect(str, data.get(name, "")) for name in PARTITION))


def encode_properties(properties: dict[str, Any]) -> dict[str, Any]:
    """An entity's properties as the protocol carries them."""
    return {name: encode(value) for name, value in properties.items()}


def decode_properties(data: Any) -> dict[str, Any]:
    """Read an entity's properties from the protocol, or raise ValueError."""
    return {expect(str, name): decode(value) for name, value in expect(dict, data).items()}


def encode(value: Any) -> Any:
    """A value as the protocol carries it."""
    match value:
        case None | bool() | str():
            return value
        case int():
            return {"int": str(value)}
        case float():
            return {"float": value if math.isfinite(value) else _NOT_FINITE[str(value)]}
        case list():
            return [encode(item) for item in value]
        case bytes():
            return {"bytes": base64.b64encode(value).decode()}
        case datetime():
            return {"time": format_time(value)}
        case Key():
            return {"key": encode_key(value)}
        case Geo():
            return {"geo": [value.latitude, value.longitude]}
        case Unindexed():
            return {"unindexed": encode(value.value)}
        case Meaning():
            return {"meaning": value.meaning, "value": encode(value.value)}
        case Embedded():
            properties = encode_properties(expect(dict, value.properties))
            return {"entity": properties, "key": encode_key(value.key)}
        case dict():
            return {"entity": encode_properties(value)}
    raise TypeError(f"the protocol has no form for {value!r}")


def decode(data: Any) -> Any:
    """Read a value from the protocol, or raise ValueError."""
    match data:
        case None | bool() | str():
            return data
        case list():
            return [decode(item) for item in data]
        case {"int": digits}:
            return decode_integer(digits)
        case {"float": float() | int() | "NaN" | "Infinity" | "-Infinity" as number}:
            return float(number)
        case {"bytes": str(text)}:
            return base64.b64decode(text, validate=True)
        case {"time": str(text)}:
            return parse_time(text)
        case {"meaning": int(meaning), "value": inner}:
            return Meaning(meaning, decode(inner))
        case {"entity": properties, "key": key}:
            return Embedded(decode_key(key), decode_properties(properties))
        case {"key": key}:
            return decode_key(key)
        case {"geo": [float() | int() as latitude, float() | int() as longitude]}:
            return Geo(float(latitude), float(longitude))
        case {"unindexed": inner}:
            return Unindexed(decode(inner))
        case {"entity": properties}:
            return decode_properties(properties)
    raise ValueError(f"{data!r:.80} is not a VALUE")


def parse_time(text: str) -> datetime:
    """Read an RFC 3339 time, which must name its zone."""
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise ValueError(f"the time {text!r} has no zone, such as Z")
    return moment.astimezone(UTC)


def format_time(moment: datetime) -> str:
    """Write a time in UTC, to the microsecond."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"


def expect(kind: type, data: Any) -> Any:
    """Return the data if it has this type, or raise ValueError."""
    if not isinstance(data, kind):
        raise ValueError(f"expected {kind.__name__}, got {data!r:.80}")
    return data


def decode_integer(data: Any) -> int:
    """Read an integer from the protocol, or raise ValueError."""
    if not (isinstance(data, str) and _INTEGER.fullmatch(data)):
        raise ValueError(f"expected an integer as a decimal string, got {data!r:.80}")
    return int(data)
