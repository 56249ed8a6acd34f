"""A key says where an entity is: a partition, then a path of elements.

The last element names the entity and the earlier ones its ancestors, which need not exist. Keys
with the same first element form an entity group.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadKeyError, BadRequestError, BadValueError

Identifier = int | str | None
"""A numeric ID, a name that the application chose, or None while a key waits for its ID."""

MAX_DEPTH = 100
MAX_KEY_BYTES = 6 * 1024
MIN_INTEGER = -(2**63)
MAX_INTEGER = 2**63 - 1
RESERVED = re.compile(r"__.*__", re.DOTALL)
NAMESPACE = re.compile(r"[0-9A-Za-z._-]{0,100}")


class Partition(NamedTuple):
    """Keys of different partitions never meet.

    (namespace.separate, partition.project, partition.database, partition.default-namespace)
    """

    app: str
    database: str
    namespace: str

    def key(self, kind: str, identifier: Identifier = None) -> "Key":
        return Key(self, (element_of(kind, identifier),))

    def key_at(self, pairs: Iterable[tuple[str, Identifier]]) -> "Key":
        """Only the last element may lack an identifier (key.complete)."""
        path = tuple(element_of(kind, identifier) for kind, identifier in pairs)
        if not path:
            raise BadKeyError("a key needs at least one kind", clause="key.complete")
        for ancestor in path[:-1]:
            if ancestor.identifier is None:
                raise BadKeyError("every ancestor needs a name or an ID", clause="key.complete")
        return Key(self, path)


class Element(NamedTuple):
    """It has a name, an ID, or neither yet. Beside an ID the name is empty, so IDs sort first.

    A name is kept as given, and one made of digits is still not an ID (name.text, name.any-start).
    """

    kind: str
    name: str = ""
    id: int = 0

    @property
    def identifier(self) -> Identifier:
        return self.name or self.id or None


class Key(NamedTuple):
    """Keys are equal, and sort, as the tuples that they are (key.unique, key.immutable, key.order).

    Make one with ``Partition.key``, ``Partition.key_at`` or ``Key.child``.
    """

    partition: Partition
    path: tuple[Element, ...]

    @property
    def kind(self) -> str:
        return self.path[-1].kind

    @property
    def identifier(self) -> Identifier:
        return self.path[-1].identifier

    @property
    def is_complete(self) -> bool:
        last = self.path[-1]
        return last.name != "" or last.id != 0

    @property
    def root(self) -> "Key":
        """The key that stands for the entity group (group.same-root, group.absent-ancestor)."""
        if len(self.path) == 1:
            return self
        return Key(self.partition, self.path[:1])

    @property
    def parent(self) -> "Key | None":
        """A root has none (group.path)."""
        if len(self.path) == 1:
            return None
        return Key(self.partition, self.path[:-1])

    def child(self, kind: str, identifier: Identifier = None) -> "Key":
        if not self.is_complete:
            raise BadKeyError(f"the parent {self} needs a name or an ID", clause="key.complete")
        return Key(self.partition, (*self.path, element_of(kind, identifier)))

    def with_id(self, number: int) -> "Key":
        return Key(self.partition, (*self.path[:-1], Element(self.kind, "", number)))

    def __str__(self) -> str:
        return "/".join(f"{element.kind}:{element.identifier!r}" for element in self.path)


def partition_of(app: str, namespace: str = "", database: str = "") -> Partition:
    """Refuse a malformed namespace (namespace.name)."""
    if not NAMESPACE.fullmatch(namespace):
        raise BadValueError(
            f"namespace {namespace[:120]!r} must be at most 100 ASCII letters, digits, dots, "
            "hyphens and underscores",
            clause="namespace.name",
        )
    return Partition(app, database, namespace)


def element_of(kind: str, identifier: Identifier) -> Element:
    """Refuse what no edition takes (kind.valid, name.not-empty, id.not-zero, id.negative)."""
    if byte_length(kind) == 0:
        raise BadArgumentError("a kind must not be empty", clause="kind.valid")
    if identifier is None:
        return Element(kind)
    if isinstance(identifier, str):
        if byte_length(identifier) == 0:
            raise BadValueError("a key name must not be empty", clause="name.not-empty")
        return Element(kind, identifier)
    if identifier == 0 or not MIN_INTEGER <= identifier <= MAX_INTEGER:
        raise BadKeyError("an ID is a 64-bit integer other than 0", clause="id.not-zero")
    return Element(kind, "", identifier)


def check_key(key: Key, edition: Edition) -> int:
    """Return the size of a key, unless the edition cannot hold it (key.depth, key.size)."""
    if len(key.path) > MAX_DEPTH:
        raise BadRequestError(f"a path has at most {MAX_DEPTH} elements", clause="key.depth")
    size = key_size(key)
    if size > edition.max_name_bytes:  # or else no part of it can be too long
        check_lengths(key, edition)
    if not edition.leading_digits:
        check_first_characters(key, edition)
    if size > MAX_KEY_BYTES:
        raise BadRequestError(f"a key has at most {MAX_KEY_BYTES} bytes", clause="key.size")
    if key.partition.namespace and not edition.namespaces:
        raise BadRequestError(
            f"edition {edition.name} has no namespaces; use edition datastore",
            clause="namespace.separate",
        )
    return size


def check_lengths(key: Key, edition: Edition) -> None:
    """Refuse too long a kind or name (kind.valid, name.max-500, name.max-1500)."""
    most = edition.max_name_bytes
    for kind, name, _ in key.path:
        if byte_length(kind) > most:
            raise BadArgumentError(
                f"in edition {edition.name}, a kind has at most {most} bytes", clause="kind.valid"
            )
        if byte_length(name) > most:
            raise BadValueError(
                f"key name {name[:20]!r}... has {byte_length(name)} bytes of UTF-8, and edition "
                f"{edition.name} allows {most}",
                clause=f"name.max-{most}",
            )


def check_first_characters(key: Key, edition: Edition) -> None:
    """Refuse a name that starts with a digit (name.leading-digit)."""
    for _, name, _ in key.path:
        if "0" <= name[:1] <= "9":
            raise BadValueError(
                f"key name {name!r} starts with a digit, which edition {edition.name} refuses; "
                f"add a prefix, such as {'key:' + name!r}",
                clause="name.leading-digit",
            )


def check_complete(key: Key, edition: Edition) -> None:
    """Refuse, besides, a key that points at no particular entity (key.complete)."""
    if not key.is_complete:
        raise BadKeyError(f"key {key} needs a name or an ID", clause="key.complete")
    check_key(key, edition)


def check_writable(key: Key) -> None:
    """Refuse a key that is read-only (name.reserved, kind.reserved, namespace.name)."""
    namespace = key.partition.namespace
    if is_reserved(namespace):
        raise BadValueError(f"namespace {namespace!r} is reserved", clause="namespace.name")
    for element in key.path:
        kind, name = element.kind, element.name
        if is_reserved(kind):
            raise BadValueError(f"kind {kind!r} is reserved", clause="kind.reserved")
        if is_reserved(name):
            raise BadValueError(
                f"key name {name!r} is reserved; add a prefix, such as {'key:' + name!r}",
                clause="name.reserved",
            )


def is_reserved(text: str) -> bool:
    """Whether it has the form ``__*__``."""
    return "__" in text and RESERVED.fullmatch(text) is not None


def key_size(key: Key) -> int:
    """As Google counts: 16, each text's bytes and 1, and 8 for each ID, even one still to come."""
    size = len(key.partition.namespace) + 16
    for element in key.path:
        size += len(element.kind.encode()) + 1
        if element.name:
            size += len(element.name.encode()) + 1
        else:
            size += 8
    return size


def byte_length(text: str) -> int:
    """The length in UTF-8. Refuse what is not Unicode."""
    if text.isascii():
        return len(text)
    try:
        return len(text.encode())
    except UnicodeEncodeError as error:
        found = text[error.start]
        raise BadValueError(f"text holds a lone surrogate, {found!r}, so is not Unicode") from None
