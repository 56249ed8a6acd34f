"""The three encodings that Google's libraries make of one key.

appengine  ``str(key)`` in every App Engine runtime: see ``db.urlsafe``
go         ``Key.Encode`` of Cloud Datastore for Go: the v1 Key message, in base64, with no project
java       ``Key.toUrlSafe`` of Cloud Datastore for Java: that message's text format, URL-encoded
"""

import re
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote_plus, unquote, unquote_plus

from entitygroups.core.editions import DATASTORE
from entitygroups.core.keys import Key, check_key, partition_of
from entitygroups.db import urlsafe
from entitygroups.db.urlsafe import (
    BYTES,
    VARINT,
    element_fields,
    field,
    fields,
    integer_field,
    utf8,
)
from entitygroups.keytool import printed

if TYPE_CHECKING:
    from lark import Lark

MAX_CHARACTERS = 100_000  # above the longest form of the largest key
QUOTED_ENCODING = re.compile(r"""[bu]?(["'])(?P<encoding>[\w%*+/=.-]+)\1,?""")
JAVA_START = re.compile(r"(partition_id|path|path_element)(\s*\{|(\+|%20)*%7B)", re.IGNORECASE)

PARTITION, ELEMENT = 1 << 3 | BYTES, 2 << 3 | BYTES
PROJECT, DATABASE, NAMESPACE = (number << 3 | BYTES for number in (2, 3, 4))
KIND, ID, NAME = 1 << 3 | BYTES, 2 << 3 | VARINT, 3 << 3 | BYTES
TAGS = {
    "partition_id": PARTITION,
    "project_id": PROJECT,
    "database_id": DATABASE,
    "namespace_id": NAMESPACE,
    "path": ELEMENT,
    "kind": KIND,
    "name": NAME,
    # Java's client used these names before the API's version 1.
    "dataset_id": PROJECT,
    "namespace": NAMESPACE,
    "path_element": ELEMENT,
}
TEXT_FORMAT = r"""
start: partition? element+
!partition: "partition_id" "{" (PARTITION_FIELD ":" STRING)* "}"
!element: ("path" | "path_element") "{" (("kind" | "name") ":" STRING | "id" ":" INTEGER)* "}"
PARTITION_FIELD: /(project|dataset|database|namespace)_id|namespace/
STRING: /"([^"\\\n]|\\[abfnrtv"'\\]|\\[0-3][0-7][0-7])*"/
INTEGER: /-?[0-9]{1,19}/
%ignore /\s+/
"""
ESCAPES = {byte: f"\\{byte:03o}" for byte in (*range(0x20), *range(0x7F, 0x100))} | {
    byte: f"\\{letter}" for byte, letter in zip(b"\a\b\f\n\r\t\v\"'\\", "abfnrtv\"'\\", strict=True)
}


def decode(text: str) -> tuple[str, Key]:
    """Return the form and the key, or raise an error that names the damage."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it has over {MAX_CHARACTERS} characters")
    if quoted := QUOTED_ENCODING.fullmatch(text):
        text = quoted["encoding"]
    if JAVA_START.match(text):
        form, key = "java", from_v1(from_text_format(text if "{" in text else unquote_plus(text)))
    else:
        form, key = printed.read(text) or from_base64(unquote(text))
    if key.identifier is None:
        raise ValueError(f"its last element, of kind {key.kind!r}, has no name or ID")
    return form, key


def from_base64(text: str) -> tuple[str, Key]:
    message = urlsafe.from_base64(text)
    if message and message[0] in (PARTITION, ELEMENT):
        return "go", from_v1(message)
    if message and message[0] in (urlsafe.APP, urlsafe.PATH):
        return "appengine", urlsafe.from_message(message)
    raise ValueError("it starts like none of the forms, so its beginning may be lost")


def encode(form: str, key: Key) -> str:
    check_key(key, DATASTORE)
    return {"appengine": urlsafe.encode, "go": to_go, "java": to_java}[form](key)


def from_v1(message: bytes) -> Key:
    partition: dict[int, bytes] = {}
    path = []
    for tag, value in fields(message, PARTITION, ELEMENT):
        if tag == PARTITION:
            partition.update(fields(value, PROJECT, DATABASE, NAMESPACE))
        else:
            element = dict(fields(value, KIND, ID, NAME))
            path.append((utf8(element.get(KIND)), urlsafe.read_identifier(element, ID, NAME)))
    project, namespace, database = (utf8(partition.get(t)) for t in (PROJECT, NAMESPACE, DATABASE))
    return partition_of(project, namespace, database).key_at(path)


def to_go(key: Key) -> str:
    partition = field(DATABASE, key.partition.database) + field(NAMESPACE, key.partition.namespace)
    path = (element_fields(element, KIND, ID, NAME) for element in key.path)
    message = field(PARTITION, partition) + b"".join(field(ELEMENT, element) for element in path)
    return urlsafe.to_base64(message).rstrip("=")


def to_java(key: Key) -> str:
    app, database, namespace = key.partition.app, key.partition.database, key.partition.namespace
    text = block("partition_id", project_id=app, database_id=database, namespace_id=namespace)
    for element in key.path:
        text += block("path", kind=element.kind, id=element.id, name=element.name)
    return quote_plus(text, safe="*").replace("~", "%7E")


def block(title: str, **values: str | int | None) -> str:
    def literal(value: str | int) -> str | int:
        if isinstance(value, int):
            return value
        return '"' + value.encode().decode("latin-1").translate(ESCAPES) + '"'

    rows = "".join(f"  {name}: {literal(value)}\n" for name, value in values.items() if value)
    return f"{title} {{\n{rows}}}\n"


@cache
def text_parser() -> "Lark":
    from lark import Lark

    return Lark(TEXT_FORMAT, parser="lalr")


def from_text_format(text: str) -> bytes:
    """Turn the text format into the binary one."""
    from lark import UnexpectedInput

    try:
        blocks: list[Any] = text_parser().parse(text).children
    except UnexpectedInput as error:
        near = text[error.pos_in_stream or 0 :][:30]
        raise ValueError(f"its text is cut short or damaged, near {near!r}") from None
    message = b""
    for tree in blocks:
        title, _, *tokens, _ = map(str, tree.children)
        message += field(TAGS[title], b"".join(map(binary_field, tokens[::3], tokens[2::3])))
    return message


def binary_field(name: str, literal: str) -> bytes:
    if name != "id":
        return field(TAGS[name], literal[1:-1].encode().decode("unicode_escape").encode("latin-1"))
    if not -urlsafe.WORD // 2 <= int(literal) < urlsafe.WORD // 2:
        raise ValueError(f"the ID {literal} is over 64 bits")
    return integer_field(ID, int(literal))
