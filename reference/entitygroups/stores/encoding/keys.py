"""An encoded key sorts as the key does, and begins with the encoding of every ancestor."""

import re
from functools import lru_cache
from itertools import starmap

from entitygroups.core.keys import Element, Key, Partition
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.sortable import END

Path = tuple[Element, ...]

UNSET, ID, NAME = b"\x00", b"\x01", b"\x02"  # so IDs sort before names
ELEMENT = re.compile(b"(.*?)%b(?:%b(.{8})|%b(.*?)%b)" % (END, ID, NAME, END), re.DOTALL)

encode_name = lru_cache(maxsize=1024)(sortable.text)  # of a kind or a property


@lru_cache(maxsize=256)
def encode_partition(partition: Partition) -> bytes:
    return b"".join(map(sortable.text, partition))


def encode_path(path: Path) -> bytes:
    encoded = b""
    for kind, name, number in path:
        if name:
            encoded += encode_name(kind) + NAME + sortable.text(name)
        elif number:
            encoded += encode_name(kind) + ID + sortable.integer(number)
        else:
            encoded += encode_name(kind) + UNSET
    return encoded


def encode_key(key: Key) -> bytes:
    return encode_partition(key.partition) + encode_path(key.path)


def encode_group(key: Key) -> bytes:
    return encode_partition(key.partition) + encode_path(key.path[:1])


def encode_scope(partition: Partition, kind: str) -> bytes:
    """A scope is one kind in one partition: the subject of an index."""
    return encode_partition(partition) + encode_name(kind)


def decode_path(encoded: bytes) -> Path:
    return tuple(starmap(decode_element, ELEMENT.findall(encoded)))


@lru_cache(maxsize=256)  # neighbours in an index mostly share their ancestors
def decode_element(kind: bytes, number: bytes, name: bytes) -> Element:
    identifier = sortable.read_integer(number) if number else 0
    return Element(sortable.read_text(kind), sortable.read_text(name), identifier)


def decode_key(encoded: bytes) -> Key:
    *partition, path = encoded.split(END, 3)
    return Key(Partition(*map(sortable.read_text, partition)), decode_path(path))


def decode_scope(encoded: bytes) -> tuple[Partition, str]:
    """Whatever follows the scope is ignored."""
    app, database, namespace, kind = map(sortable.read_text, encoded.split(END, 4)[:4])
    return Partition(app, database, namespace), kind
