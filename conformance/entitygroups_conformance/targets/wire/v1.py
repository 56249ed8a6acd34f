"""The keys, values and entities of Datastore v1, read from their JSON form into plain values.

Protobuf's JSON allows several spellings of a value, and leaves out whatever is zero or empty.
Whatever is no spelling at all raises ValueError or TypeError.
"""

import base64
import re
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from ...cases.values import expect, parse_time

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
_URL_SAFE = str.maketrans("-_", "+/")
_NANOSECONDS = re.compile(r"\.[0-9]{6}([0-9]{1,3})")


class Partition(NamedTuple):
    """Where a key belongs."""

    project: str
    database: str
    namespace: str


class Key(NamedTuple):
    """A partition, and pairs of a kind and an identifier. The last identifier may be None."""

    partition: Partition
    path: tuple[tuple[str, int | str | None], ...]

    def __str__(self) -> str:
        return "/".join(f"{kind:.40}:{identifier!r:.40}" for kind, identifier in self.path)

    @property
    def incomplete(self) -> bool:
        """Whether the key asks for an ID."""
        return bool(self.path) and self.path[-1][1] is None

    @property
    def generated(self) -> bool:
        """Whether the server makes up this entity, as it does for metadata."""
        return any(kind.startswith("__") and kind.endswith("__") for kind, _name in self.path)

    def with_identifier(self, identifier: int | str | None) -> "Key":
        """The key of a sibling."""
        return Key(self.partition, (*self.path[:-1], (self.path[-1][0], identifier)))


class Value(NamedTuple):
    """`type` is the field that was set, such as ``stringValue``. A time is in nanoseconds."""

    type: str
    content: Any
    meaning: int = 0
    excluded: bool = False


class Entity(NamedTuple):
    """An entity, stored or embedded."""

    key: Key | None
    properties: dict[str, Value]


def read_key(data: Any) -> Key:
    """Read a Key."""
    path = []
    for element in items(data, "path"):
        identifier: int | str | None = None
        if element.get("name") is not None:
            identifier = expect(str, element["name"])
        elif element.get("id") is not None:
            identifier = integer(element["id"])
        path.append((text(element, "kind"), identifier))
    return Key(read_partition(data.get("partitionId") or {}), tuple(path))


def read_partition(data: Any) -> Partition:
    """Read a PartitionId."""
    return Partition(text(data, "projectId"), text(data, "databaseId"), text(data, "namespaceId"))


def write_key(key: Key) -> dict[str, Any]:
    """The JSON form of a key."""
    path = [{"kind": kind} for kind, _identifier in key.path]
    for element, (_kind, identifier) in zip(path, key.path, strict=True):
        if identifier is not None:
            element["name" if isinstance(identifier, str) else "id"] = str(identifier)
    return {"partitionId": write_partition(key.partition), "path": path}


def write_partition(partition: Partition) -> dict[str, str]:
    """The JSON form of a partition."""
    names = ("projectId", "databaseId", "namespaceId")
    return {name: part for name, part in zip(names, partition, strict=True) if part}


def read_entity(data: Any) -> Entity:
    """Read an Entity."""
    key = None if data.get("key") is None else read_key(data["key"])
    properties = expect(dict, data.get("properties") or {})
    return Entity(key, {name: read_value(value) for name, value in properties.items()})


def read_value(data: Any) -> Value:
    """Read a Value. One that has lost its type is well formed, and has the type ""."""
    meaning, excluded = number(data, "meaning"), flag(data, "excludeFromIndexes")
    for name, content in data.items():
        if name in _CONTENT and (content is not None or name == "nullValue"):
            return Value(name, _CONTENT[name](content), meaning, excluded)
    return Value("", None, meaning, excluded)


def items(message: Any, name: str) -> list[Any]:
    """A repeated field."""
    found: list[Any] = expect(list, message.get(name) or [])
    return found


def text(message: Any, name: str) -> str:
    """A string field."""
    found: str = expect(str, message.get(name) or "")
    return found


def flag(message: Any, name: str) -> bool:
    """A boolean field."""
    found: bool = expect(bool, message.get(name) or False)
    return found


def number(message: Any, name: str) -> int:
    """An integer field."""
    return integer(message[name]) if message.get(name) else 0


def integer(data: Any) -> int:
    """An integer, written as a number or as text."""
    return int(str(data))


def enum(message: Any, name: str, names: tuple[str, ...]) -> str:
    """The name of an enum's value, which JSON may also give by its number."""
    found = message.get(name) or 0
    return names[found] if found in range(len(names)) else str(found)


def token(message: Any, name: str) -> str:
    """A field of opaque bytes, such as a cursor, in standard base64."""
    return base64.b64encode(read_bytes(message[name])).decode() if message.get(name) else ""


def read_bytes(data: str) -> bytes:
    """Bytes from base64 in either alphabet, with or without padding."""
    return base64.b64decode((data + "=" * (-len(data) % 4)).translate(_URL_SAFE), validate=True)


def time(message: Any, name: str) -> int | None:
    """A timestamp field."""
    return _nanoseconds(message[name]) if message.get(name) else None


def as_datetime(nanoseconds: int) -> datetime:
    """A time, cut to the microsecond."""
    return EPOCH + nanoseconds // 1000 * MICROSECOND


def _nanoseconds(data: str) -> int:
    beyond = _NANOSECONDS.search(data)
    microseconds = (parse_time(data) - EPOCH) // MICROSECOND
    return microseconds * 1000 + (int(beyond[1].ljust(3, "0")) if beyond else 0)


_CONTENT: dict[str, Any] = {
    "nullValue": lambda data: None,
    "booleanValue": lambda data: expect(bool, data),
    "integerValue": integer,
    "doubleValue": float,
    "timestampValue": _nanoseconds,
    "keyValue": read_key,
    "stringValue": lambda data: expect(str, data),
    "blobValue": read_bytes,
    "geoPointValue": lambda data: tuple(float(data.get(n) or 0) for n in ("latitude", "longitude")),
    "entityValue": read_entity,
    "arrayValue": lambda data: [read_value(value) for value in items(data, "values")],
}
