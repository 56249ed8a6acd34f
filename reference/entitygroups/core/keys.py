"""A key says where an entity is: a partition, then a path of (kind, identifier) pairs.

The last pair names the entity and the earlier ones its ancestors, which need not exist. The first
pair is the root, and keys with the same root form an entity group. An identifier is a name chosen
by the application, a numeric ID, or None while the key waits for its ID.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from entitygroups.core import sortable
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadKeyError, BadRequestError, BadValueError

Identifier = int | str | None
Element = tuple[str, Identifier]

MAX_DEPTH = 100
MAX_KEY_BYTES = 6 * 1024
NAMESPACE = re.compile(r"[0-9A-Za-z._-]{0,100}")
RESERVED = re.compile(r"__.*__", re.DOTALL)
UNSET, ID, NAME = b"\x00", b"\x01", b"\x02"  # so IDs sort before names

build = tuple.__new__  # makes a NamedTuple from its fields, in half the time of its constructor


class Partition(NamedTuple):
    """Keys of different partitions never meet (namespace.separate). Made by ``partition_of``."""

    app: str
    database: str
    namespace: str
    encoded: bytes

    def key(self, kind: str, identifier: Identifier = None) -> "Key":
        encoded = self.encoded + encode_element(kind, identifier)
        return build(Key, (encoded, encoded, self, ((kind, identifier),)))

    def key_at(self, path: Iterable[Element]) -> "Key":
        elements = tuple(path)
        if len(elements) == 1:
            return self.key(*elements[0])
        if not elements:
            raise BadKeyError("a key needs at least one kind", clause="key.complete")
        for _, identifier in elements[:-1]:
            if identifier is None:
                raise BadKeyError("every ancestor needs a name or an ID", clause="key.complete")
        parts = [*starmap(encode_element, elements)]
        return build(Key, (self.encoded + b"".join(parts), self.encoded + parts[0], self, elements))


@lru_cache(maxsize=256)
def partition_of(app: str, namespace: str = "", database: str = "") -> Partition:
    """Refuse a malformed namespace (namespace.name)."""
    if not NAMESPACE.fullmatch(namespace):
        raise BadValueError(
            f"namespace {namespace[:120]!r} must be at most 100 ASCII letters, digits, dots, "
            "hyphens and underscores",
            clause="namespace.name",
        )
    encoded = sortable.text(app) + sortable.text(database) + sortable.text(namespace)
    return Partition(app, database, namespace, encoded)


class Key(NamedTuple):
    """Made by ``Partition.key``, ``Partition.key_at`` and ``Key.child``.

    Keys compare by ``encoded``, which sorts pair by pair and begins with the encoding of every
    ancestor (key.order). ``group`` is the encoding of the root (group.same-root).
    """

    encoded: bytes
    group: bytes
    partition: Partition
    path: tuple[Element, ...]

    @property
    def kind(self) -> str:
        return self.path[-1][0]

    @property
    def identifier(self) -> Identifier:
        return self.path[-1][1]

    @property
    def parent(self) -> "Key | None":
        return self.partition.key_at(self.path[:-1]) if len(self.path) > 1 else None

    def child(self, kind: str, identifier: Identifier = None) -> "Key":
        if self.path[-1][1] is None:
            raise BadKeyError(f"the parent {self} needs a name or an ID", clause="key.complete")
        encoded = self.encoded + encode_element(kind, identifier)
        return build(Key, (encoded, self.group, self.partition, (*self.path, (kind, identifier))))

    def with_id(self, number: int) -> "Key":
        """Complete a key that has no identifier yet."""
        above, encoded = self.path[:-1], self.encoded[:-1] + ID + sortable.integer(number)
        path = (*above, (self.path[-1][0], number))
        return build(Key, (encoded, self.group if above else encoded, self.partition, path))

    def __str__(self) -> str:
        return "/".join(f"{kind}:{identifier!r}" for kind, identifier in self.path)


def encode_element(kind: str, identifier: Identifier) -> bytes:
    """Refuse what no edition takes (name.not-empty, id.not-zero)."""
    start = encode_kind(kind)
    if identifier is None:
        return start + UNSET
    if isinstance(identifier, str):
        if not identifier:
            raise BadValueError("a key name must not be empty", clause="name.not-empty")
        return start + NAME + sortable.text(identifier)
    if identifier == 0 or not -sortable.SIGN <= identifier < sortable.SIGN:
        raise BadKeyError("an ID is a 64-bit integer other than 0", clause="id.not-zero")
    return start + ID + sortable.integer(identifier)


@lru_cache(maxsize=256)
def encode_kind(kind: str) -> bytes:
    """Refuse an empty kind (kind.valid)."""
    if not kind:
        raise BadArgumentError("a kind must not be empty", clause="kind.valid")
    return sortable.text(kind)


def decode_key(partition: Partition, encoded: bytes, ancestor: Key | None = None) -> Key:
    """Rebuild a stored key. Naming a known ancestor saves decoding that part again."""
    path, group = (ancestor.path, ancestor.group) if ancestor else ((), b"")
    rest = encoded[len((ancestor or partition).encoded) :]
    while rest:
        kind, _, rest = rest.partition(sortable.END)
        identifier: Identifier
        if rest[0] == ID[0]:  # then 8 bytes
            identifier, rest = sortable.read_integer(rest[1:9]), rest[9:]
        else:
            name, _, rest = rest[1:].partition(sortable.END)
            identifier = sortable.read_text(name)
        path += ((sortable.read_text(kind), identifier),)
        group = group or encoded.removesuffix(rest)
    return build(Key, (encoded, group, partition, path))


def key_size(key: Key) -> int:
    """The bytes that a key counts for, by Google's storage size calculation."""
    parts = (part for element in key.path for part in element)
    size = sum(len(part.encode()) + 1 if isinstance(part, str) else 8 for part in parts)
    return size + len(key.partition.namespace) + 16


def check_key(key: Key, edition: Edition) -> None:
    """Refuse a key that this edition cannot hold (name.leading-digit, namespace.separate)."""
    if len(key.encoded) > edition.max_name_bytes or len(key.path) > MAX_DEPTH:
        check_size(key, edition)
    if not edition.namespaces and key.partition.namespace:
        raise BadRequestError(
            f"edition {edition.name} has no namespaces; use edition datastore",
            clause="namespace.separate",
        )
    if not edition.leading_digits:
        for _, name in key.path:
            if isinstance(name, str) and "0" <= name[0] <= "9":
                raise BadValueError(
                    f"key name {name!r} starts with a digit, which edition {edition.name} "
                    f"refuses; add a prefix, such as {'key:' + name!r}",
                    clause="name.leading-digit",
                )


def check_size(key: Key, edition: Edition) -> None:
    """Refuse too large a key (key.depth, kind.valid, name.max-500, name.max-1500, key.size)."""
    if len(key.path) > MAX_DEPTH:
        raise BadRequestError(f"a path has at most {MAX_DEPTH} elements", clause="key.depth")
    for kind, name in key.path:
        if len(kind.encode()) > edition.max_name_bytes:
            raise BadArgumentError(
                f"in edition {edition.name}, a kind has at most {edition.max_name_bytes} bytes",
                clause="kind.valid",
            )
        if isinstance(name, str) and len(name.encode()) > edition.max_name_bytes:
            raise BadValueError(
                f"key name {name[:20]!r}... has {len(name.encode())} bytes of UTF-8, and edition "
                f"{edition.name} allows {edition.max_name_bytes}",
                clause=f"name.max-{edition.max_name_bytes}",
            )
    if key_size(key) > MAX_KEY_BYTES:
        raise BadRequestError(f"a key has at most {MAX_KEY_BYTES} bytes", clause="key.size")


def check_complete(key: Key, edition: Edition) -> None:
    """Refuse a key that points at no particular entity (key.complete)."""
    if key.path[-1][1] is None:
        raise BadKeyError(f"key {key} needs a name or an ID", clause="key.complete")
    check_key(key, edition)


def check_writable(key: Key) -> None:
    """Refuse a key that is read-only (name.reserved, kind.reserved, namespace.name)."""
    if key.encoded.find(b"__") < 0:
        return
    if RESERVED.fullmatch(namespace := key.partition.namespace):
        raise BadValueError(f"namespace {namespace!r} is reserved", clause="namespace.name")
    for kind, name in key.path:
        if RESERVED.fullmatch(kind):
            raise BadValueError(f"kind {kind!r} is reserved", clause="kind.reserved")
        if isinstance(name, str) and RESERVED.fullmatch(name):
            raise BadValueError(
                f"key name {name!r} is reserved; add a prefix, such as {'key:' + name!r}",
                clause="name.reserved",
            )
