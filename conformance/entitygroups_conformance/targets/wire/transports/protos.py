"""Datastore v1 messages, to and from their JSON form.

`json_format` does the same for any message, but took more time than the servers under test.
"""

import base64
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from google.cloud.datastore_v1 import types
from google.protobuf import json_format
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from ...protocol import Message
from ..v1 import read_bytes
from .statuses import Refusal

Convert = Callable[[Any], Any]
_UNFIT = (AttributeError, KeyError, TypeError, ValueError, json_format.ParseError)


def pascal_case(method: str) -> str:
    """The name that the service gives to a method such as ``runQuery``."""
    return method[0].upper() + method[1:]


@cache
def message_class(method: str, suffix: str) -> Any:
    """The class of a method's ``Request`` or ``Response``."""
    return getattr(types, pascal_case(method) + suffix).pb()


def to_proto(method: str, body: Message, project: str) -> Any:
    """A call's request message."""
    kind = message_class(method, "Request")
    try:
        return kind(**_keywords(kind.DESCRIPTOR, {"projectId": project} | body))
    except _UNFIT as error:  # an ID of 2**63, for one
        raise Refusal("UNIMPLEMENTED", f"protobuf cannot carry this: {error!s:.200}") from None


def read_response(method: str, content: bytes) -> Message:
    """The JSON form of a call's response, or ValueError."""
    try:
        return to_json(message_class(method, "Response").FromString(content))
    except DecodeError as error:
        raise ValueError(error) from None


def to_json(message: Any) -> Message:
    """A message's JSON form, but for enums and integers, which stay numbers as JSON allows."""
    result = {}
    for field, value in message.ListFields():
        name, convert = _writer(field)
        result[name] = convert(value)
    return result


def _keywords(descriptor: Any, data: Message) -> dict[str, Any]:
    result = {}
    for json_name, value in data.items():
        name, convert = _reader(descriptor, json_name)
        result[name] = [*map(convert, value)] if type(value) is list else convert(value)
    return result


@cache
def _reader(descriptor: Any, json_name: str) -> tuple[str, Convert]:
    field = descriptor.fields_by_camelcase_name[json_name]
    inner = field.message_type
    readers: dict[int, Convert] = {
        field.TYPE_INT64: int,
        field.TYPE_DOUBLE: float,
        field.TYPE_BYTES: read_bytes,
        field.TYPE_ENUM: lambda value: value or 0,  # JSON may write NULL_VALUE as null
        field.TYPE_MESSAGE: partial(_keywords, inner),
    }
    if inner and inner.GetOptions().map_entry:
        value = GetMessageClass(inner.fields_by_name["value"].message_type)
        return field.name, lambda data: {
            name: value(**_keywords(value.DESCRIPTOR, each)) for name, each in data.items()
        }
    if inner and inner.full_name.startswith("google.protobuf."):  # a Timestamp or an Int32Value
        return field.name, lambda data: json_format.ParseDict(data, GetMessageClass(inner)())
    return field.name, readers.get(field.type, _same)


@cache
def _writer(field: Any) -> tuple[str, Convert]:
    inner = field.message_type
    if inner and inner.GetOptions().map_entry:
        return field.json_name, lambda values: {name: to_json(values[name]) for name in values}
    if inner and inner.full_name.startswith("google.protobuf."):
        return field.json_name, json_format.MessageToDict
    if inner:
        return field.json_name, _each_to_json if field.is_repeated else to_json
    if field.type == field.TYPE_BYTES:
        return field.json_name, lambda data: base64.b64encode(data).decode()
    return field.json_name, list if field.is_repeated else _same


def _each_to_json(messages: Any) -> list[Message]:
    return [*map(to_json, messages)]


def _same(value: Any) -> Any:
    return value
