"""The SDK's Key class, around the key of ``core``.

A key is a value that outlives a connection, so it is held here only to the widest edition's rules.
The current edition has its say when the key is read or written.
"""

from functools import lru_cache, total_ordering
from typing import Any

from entitygroups.core import keys as core
from entitygroups.core.editions import DATASTORE
from entitygroups.core.errors import BadArgumentError, BadKeyError
from entitygroups.db import connection, urlsafe
from entitygroups.db.namespace_manager import partition


@total_ordering
class Key:
    """An entity's place. ``str(key)`` encodes it, and ``Key(text)`` decodes it."""

    __slots__ = ("_key",)
    _key: core.Key

    def __init__(self, encoded: str | bytes | None = None) -> None:
        if isinstance(encoded, bytes):
            encoded = encoded.decode("latin-1")
        if not isinstance(encoded, str | None):
            raise BadArgumentError(f"Key() takes an encoded key, not {type(encoded).__name__}")
        self._key = urlsafe.decode(encoded or "")

    @staticmethod
    def from_path(
        *path: str | int,
        parent: "Key | None" = None,
        namespace: str | None = None,
        _app: str | None = None,
        **excess: object,
    ) -> "Key":
        """Build a key from kinds and their names or IDs, in turns, starting at the root."""
        if excess:
            raise BadArgumentError(f"from_path has no argument {', '.join(excess)}")
        if not path or len(path) % 2:
            raise BadArgumentError(f"a path is pairs of a kind and a name or ID, not {path!r}")
        if not (parent is None or isinstance(parent, Key)):
            raise BadArgumentError(f"parent must be a Key, not {type(parent).__name__}")
        if parent is None:
            key = shared_root(partition(_app, namespace), *element(path[0], path[1]))
        else:
            key = key_under(parent._key, *element(path[0], path[1]), _app, namespace)
        if len(path) > 2:
            key = key.partition.key_at([*pairs_of(key), *map(element, path[2::2], path[3::2])])
        core.check_key(key, DATASTORE)
        return wrap(key)

    def app(self) -> str:
        return self._key.partition.app

    def namespace(self) -> str:
        return self._key.partition.namespace

    def kind(self) -> str:
        return self._key.kind

    def id(self) -> int | None:
        return self._key.path[-1].id or None

    def name(self) -> str | None:
        return self._key.path[-1].name or None

    def id_or_name(self) -> int | str | None:
        return self._key.identifier

    def has_id_or_name(self) -> bool:
        return self._key.identifier is not None

    def parent(self) -> "Key | None":
        parent = self._key.parent
        return None if parent is None else wrap(parent)

    def entity_group(self) -> "Key":
        """Return the key of the root."""
        return wrap(self._key.root)

    def to_path(self) -> list[Any]:
        """Return the kinds and their names or IDs, as ``from_path`` takes them."""
        return [part for pair in pairs_of(self._complete()) for part in pair]

    def _complete(self) -> core.Key:
        if not self.has_id_or_name():
            core.check_complete(self._key, DATASTORE)
        return self._key

    def __str__(self) -> str:
        return urlsafe.encode(self._complete())

    def __repr__(self) -> str:
        arguments = [repr(part or 0) for pair in pairs_of(self._key) for part in pair]
        if self.namespace():
            arguments.append(f"namespace={self.namespace()!r}")
        if self.app() != connection.current.app:
            arguments.append(f"_app={self.app()!r}")
        return f"Key.from_path({', '.join(arguments)})"

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Key) else NotImplemented

    def __lt__(self, other: "Key") -> bool:
        return self._key < other._key if isinstance(other, Key) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[type["Key"], tuple[str]]:
        return Key, (urlsafe.encode(self._key),)


def wrap(key: core.Key) -> Key:
    wrapper = object.__new__(Key)
    wrapper._key = key
    return wrapper


@lru_cache(maxsize=1024, typed=True)
def shared_root(where: core.Partition, kind: str, identifier: core.Identifier) -> core.Key:
    """Programs build the same parents and references again and again. Entities can share them."""
    return where.key(kind, identifier)


def pairs_of(key: core.Key) -> list[tuple[str, core.Identifier]]:
    return [(element.kind, element.identifier) for element in key.path]


def element(kind: object, identifier: object) -> tuple[str, core.Identifier]:
    """The SDK writes a missing identifier as the ID 0."""
    if not isinstance(kind, str):
        raise BadArgumentError(f"a kind is text, not {type(kind).__name__}")
    if isinstance(identifier, str):
        return kind, identifier
    if isinstance(identifier, int):
        return kind, int(identifier) or None
    raise BadArgumentError(f"a name is text and an ID an integer, not {type(identifier).__name__}")


def key_under(
    parent: core.Key | None,
    kind: str,
    identifier: core.Identifier,
    app: str | None = None,
    namespace: str | None = None,
) -> core.Key:
    """A child takes its parent's partition, and a root the current one."""
    if parent is None:
        return partition(app, namespace).key(kind, identifier)
    if app is not None or namespace is not None:
        check_partition(parent, app, namespace, BadArgumentError)
    return parent.child(kind, identifier)


def check_partition(
    key: core.Key, app: str | None, namespace: str | None, error: type[Exception] = BadKeyError
) -> None:
    if app not in (None, key.partition.app):
        raise error(f"key {key} is of application {key.partition.app!r}, not {app!r}")
    if namespace not in (None, key.partition.namespace):
        raise error(f"key {key} is in namespace {key.partition.namespace!r}, not {namespace!r}")
