"""An encoded key sorts as the key does, and begins with the encoding of every ancestor."""

from functools import lru_cache

from entitygroups.core.keys import Element, Key, Partition
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.sortable import END

Path = tuple[Element, ...]

UNSET, ID, NAME = b"\x00", b"\x01", b"\x02"  # so IDs sort before names

encode_kind = lru_cache(maxsize=256)(sortable.text)


@lru_cache(maxsize=256)
def encode_partition(partition: Partition) -> bytes:
    return b"".join(map(sortable.text, partition))


def encode_path(path: Path) -> bytes:
    encoded = b""
    for kind, name, number in path:
        if name:
            encoded += encode_kind(kind) + NAME + sortable.text(name)
        elif number:
            encoded += encode_kind(kind) + ID + sortable.integer(number)
        else:
            encoded += encode_kind(kind) + UNSET
    return encoded


def encode_key(key: Key) -> bytes:
    return encode_partition(key.partition) + encode_path(key.path)


def encode_group(key: Key) -> bytes:
    return encode_partition(key.partition) + encode_path(key.path[:1])


def encode_scope(partition: Partition, kind: str) -> bytes:
    """A scope is one kind in one partition: the subject of an index."""
    return encode_partition(partition) + encode_kind(kind)


def decode_path(encoded: bytes) -> Path:
    path = []
    while encoded:
        kind, _, rest = encoded.partition(END)
        if rest.startswith(ID):
            path.append(Element(sortable.read_text(kind), "", sortable.read_integer(rest[1:9])))
            encoded = rest[9:]
        else:
            name, _, encoded = rest[1:].partition(END)
            path.append(Element(sortable.read_text(kind), sortable.read_text(name), 0))
    return tuple(path)


def decode_key(encoded: bytes) -> Key:
    *partition, path = encoded.split(END, 3)
    return Key(Partition(*map(sortable.read_text, partition)), decode_path(path))


def decode_scope(encoded: bytes) -> tuple[Partition, str]:
    """Whatever follows the scope is ignored."""
    app, database, namespace, kind = map(sortable.read_text, encoded.split(END, 4)[:4])
    return Partition(app, database, namespace), kind
