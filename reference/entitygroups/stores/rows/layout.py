"""The rows of format 2, which docs/reference/storage-format.rst describes.

Each row belongs to one entity group, or to none. That lets a store keep a group on one node.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from entitygroups.core.errors import StoreError
from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time
from entitygroups.stores.encoding.records import decode_record, encode_record
from entitygroups.stores.encoding.sortable import AFTER
from entitygroups.stores.search.snapshots import Span

FORMAT_VERSION = 2

ENTITY = b"E"  # key: the times of update and creation, then the record
GROUP = b"G"  # root: the time of the group's last commit
KIND = b"K"  # scope, path: how many of the kind's composite indexes list the entity
PROPERTY = b"P"  # scope, name, form, path
CATALOG = b"X"  # scope: the kind's composite indexes
COMPOSITE = b"Y"  # scope, the index's number, entry
LISTED = b"U"  # scope, the number in the KIND row, path
VERSION = b"H"  # key, the time at which it was replaced: what the ENTITY row held until then
LOG = b"L"  # the fields of a Logged
RESERVED = b"R"  # key
MARK = b"M"  # root: some edition refuses a key of the group
COUNTER = b"C"  # name: a count of IDs
STATE = b"S"  # the last commit, how much of the past is kept, and for whom

BY_APPLICATION = ENTITY, GROUP, KIND, PROPERTY, CATALOG, COMPOSITE, LISTED, VERSION, RESERVED, MARK
NO_GROUP = b""  # holds the CATALOG, COUNTER and STATE rows
END_OF_KEY = b"\x00\x00"  # sorts before every descendant
TIMES = struct.Struct(">QQ")
LOG_FIELDS = struct.Struct(">QQI")


class Changes:
    """The rows that change, each with its group. A row appears once."""

    def __init__(self) -> None:
        self.added: list[tuple[bytes, bytes, bytes]] = []  # group, row, value: it was not there
        self.stored: list[tuple[bytes, bytes, bytes]] = []  # the same, but it may have been there
        self.entries: defaultdict[bytes, list[bytes]] = defaultdict(list)  # added, with no value
        self.removed: defaultdict[bytes, list[bytes]] = defaultdict(list)


class Rows(Protocol):
    """One transaction of a store, which sees all rows at one moment."""

    def get(self, rows: Sequence[bytes], groups: Iterable[bytes] | None) -> list[bytes | None]:
        """The value of each row, or None. The rows lie within ``groups``, if that is given."""

    def shared(self, row: bytes, fresh: bool = False) -> bytes | None:
        """A row of no group. Unless ``fresh``, a store of many nodes may give a recent copy."""

    def scan(self, span: Span, count: int) -> list[bytes]:
        """The first ``count`` rows of a span, or all that it has."""

    def write(self, changes: Changes) -> None: ...


class Logged(NamedTuple):
    """A past version, as a row that sorts by the time at which it was replaced."""

    replaced: Time
    updated: Time
    size: int
    key: bytes

    @classmethod
    def read(cls, row: bytes) -> "Logged":
        replaced, updated, size = LOG_FIELDS.unpack_from(row, len(LOG))
        return cls(replaced, updated, size, row[len(LOG) + LOG_FIELDS.size :])

    @property
    def row(self) -> bytes:
        return LOG + LOG_FIELDS.pack(self.replaced, self.updated, self.size) + self.key

    @property
    def version_row(self) -> bytes:
        return version_row(self.key, self.replaced)


def version_row(key: bytes, replaced: Time) -> bytes:
    return VERSION + key + END_OF_KEY + replaced.to_bytes(8)


def listed_row(scope: bytes, count: int, path: bytes) -> bytes:
    return LISTED + scope + count.to_bytes(4) + path


def composite_prefix(scope: bytes, number: int) -> bytes:
    return COMPOSITE + scope + number.to_bytes(4)


def under(prefix: bytes) -> Span:
    return Span(prefix, prefix + AFTER)


def read_number(value: bytes | None) -> int:
    return int.from_bytes(value or b"")


def encode_entity(entity: Entity) -> bytes:
    return TIMES.pack(entity.updated, entity.created) + encode_record(entity.properties)


def is_format_1(value: bytes) -> bool:
    """There the record followed a version of 8 bytes, and no time begins with a brace."""
    return value[8:9] == b"{"


def decode_entity(key: Key, value: bytes | None) -> Entity | None:
    if value is None:
        return None
    if is_format_1(value):
        raise StoreError(f"entity {key} was written by entitygroups 0.2 after the store's upgrade")
    updated, created = TIMES.unpack_from(value)
    return Entity(key, decode_record(value[TIMES.size :]), created, updated)
