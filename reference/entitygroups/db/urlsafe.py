"""App Engine's text form of a key: a protocol buffer in URL-safe base64, without padding.

The message is small and fixed, so it is read here without the protobuf library, which is slow to
import and would be the only compiled dependency of ``db``.
"""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from functools import lru_cache

from entitygroups.core.errors import BadKeyError, InvalidError
from entitygroups.core.keys import Element, Identifier, Key, partition_of

VARINT, BYTES, START_GROUP, END_GROUP = 0, 2, 3, 4  # wire types
APP, PATH, NAMESPACE, DATABASE = (number << 3 | BYTES for number in (13, 14, 20, 23))
OPEN, CLOSE = 1 << 3 | START_GROUP, 1 << 3 | END_GROUP
KIND, ID, NAME = 2 << 3 | BYTES, 3 << 3 | VARINT, 4 << 3 | BYTES

TO_URLSAFE, FROM_URLSAFE = bytes.maketrans(b"+/", b"-_"), str.maketrans("-_", "+/")
NOT_BASE64 = re.compile(r"[^A-Za-z0-9_+/-]")
WORD = 1 << 64


def encode(key: Key) -> str:
    opening, closing = varint(OPEN), varint(CLOSE)
    path = b"".join([opening + element_fields(one, KIND, ID, NAME) + closing for one in key.path])
    app, database, namespace = key.partition
    message = field(APP, app) + field(PATH, path)
    return to_base64(message + field(NAMESPACE, namespace) + field(DATABASE, database)).rstrip("=")


@lru_cache(maxsize=256)  # requests name the same entities again and again
def decode(text: str) -> Key:
    """Raise BadKeyError, with the cause, unless the text is a key."""
    try:
        return from_message(from_base64(text))
    except (ValueError, InvalidError) as error:
        raise BadKeyError(f"{text[:60]!r} is not an encoded key: {error}") from None


def from_message(message: bytes) -> Key:
    found = dict(fields(message, APP, PATH, NAMESPACE, DATABASE))
    if not found.get(APP) or PATH not in found:
        raise ValueError(f"it has no {'path' if found.get(APP) else 'application'}")
    path: list[tuple[str, Identifier]] = []
    element: dict[int, bytes] | None = None
    for tag, value in fields(found[PATH], OPEN, KIND, ID, NAME, CLOSE):
        if (element is None) != (tag == OPEN):
            raise ValueError("its path is malformed")
        if element is None:
            element = {}
        elif tag == CLOSE:
            path.append((utf8(element.get(KIND)), read_identifier(element, ID, NAME)))
            element = None
        else:
            element[tag] = value
    if element is not None:
        raise ValueError("its path is cut short")
    app, namespace, database = (utf8(found.get(tag)) for tag in (APP, NAMESPACE, DATABASE))
    return partition_of(app, namespace, database).key_at(path)


def to_base64(data: bytes) -> str:
    return b2a_base64(data, newline=False).translate(TO_URLSAFE).decode()


def from_base64(text: str) -> bytes:
    """Padding is optional. Unlike the standard library, this skips no stray character."""
    text = text.rstrip("=")
    if stray := NOT_BASE64.search(text):
        raise ValueError(f"character {stray.start() + 1}, {stray[0]!r}, is not base64")
    if len(text) % 4 == 1:
        raise ValueError("its length is impossible in base64, so a character is lost or extra")
    return a2b_base64(text.translate(FROM_URLSAFE) + "==")


@lru_cache(maxsize=256)  # most are tags and lengths
def varint(number: int) -> bytes:
    number %= WORD
    groups = bytearray()
    while number > 0x7F:
        groups.append(number & 0x7F | 0x80)
        number >>= 7
    groups.append(number)
    return bytes(groups)


def field(tag: int, value: str | bytes) -> bytes:
    """An empty value is left out."""
    data = value.encode() if isinstance(value, str) else value
    return data and varint(tag) + varint(len(data)) + data


def integer_field(tag: int, number: int) -> bytes:
    """Zero is left out."""
    return varint(tag) + varint(number) if number else b""


def element_fields(element: Element, kind_tag: int, id_tag: int, name_tag: int) -> bytes:
    kind, name, number = element
    return field(kind_tag, kind) + integer_field(id_tag, number) + field(name_tag, name)


def fields(message: bytes, *known: int) -> Iterator[tuple[int, bytes]]:
    """Each field's tag and bytes. An integer is given as 8 bytes."""
    at = 0
    while at < len(message):
        tag, at = read_varint(message, at)
        if tag not in known:
            raise ValueError(f"it holds a field, number {tag >> 3}, that does not belong there")
        if tag & 7 == VARINT:
            number, at = read_varint(message, at)
            yield tag, (number % WORD).to_bytes(8)
        elif tag & 7 == BYTES:
            size, at = read_varint(message, at)
            if (lacking := at + size - len(message)) > 0:
                raise ValueError(f"it is cut short, by at least {lacking} of its bytes")
            yield tag, message[at : at + size]
            at += size
        else:
            yield tag, b""


def read_varint(message: bytes, start: int) -> tuple[int, int]:
    if start < len(message) and message[start] < 0x80:
        return message[start], start + 1
    number = 0
    for count, byte in enumerate(message[start : start + 10]):
        number |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return number, start + count + 1
    raise ValueError("it is cut short inside a number, or the number is over 64 bits")


def read_identifier(element: dict[int, bytes], id_tag: int, name_tag: int) -> Identifier:
    number = int.from_bytes(element.get(id_tag, b""), signed=True)
    if number and name_tag in element:
        raise ValueError("an element of its path has both an ID and a name")
    return number or utf8(element.get(name_tag)) or None


def utf8(data: bytes | None) -> str:
    try:
        return data.decode() if data else ""
    except UnicodeDecodeError:
        raise ValueError("it holds text that is not UTF-8") from None
