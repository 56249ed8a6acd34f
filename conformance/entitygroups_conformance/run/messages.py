"""A step's request in the adapter protocol, and the answer that a reply holds."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from ..cases.model import Step
from ..cases.query import encode_query
from ..cases.values import (
    decode,
    decode_integer,
    decode_key,
    decode_properties,
    encode,
    encode_key,
    encode_properties,
    expect,
    format_time,
    parse_time,
)
from ..targets.protocol import Message, not_a_reply
from .matching import Unordered

DETAILS = frozenset(("results", "time", "skipped", "skipped_cursor"))
_Converters = dict[str, Callable[[Any], Any]]


def _convert(fields: dict[str, Any], converters: _Converters) -> Message:
    return {
        name: converters[name](value) if name in converters else value
        for name, value in fields.items()
    }


def _time(moment: Any) -> str:
    return format_time(expect(datetime, moment))


def _operand(fields: dict[str, Any]) -> Message:
    """A transform or a GQL binding."""
    return _convert(fields, {"value": encode, "cursor": lambda cursor: expect(str, cursor)})


_MUTATION: _Converters = {
    "key": encode_key,
    "value": lambda properties: encode_properties(expect(dict, properties)),
    "base_version": lambda version: str(expect(int, version)),
    "base_time": _time,
    "transforms": lambda transforms: [_operand(each) for each in transforms],
}
_REQUEST: _Converters = {
    "keys": lambda keys: [encode_key(key) for key in keys],
    "mutations": lambda mutations: [_convert(each, _MUTATION) for each in mutations],
    "query": encode_query,
    "read_time": _time,
    "named": lambda bindings: {name: _operand(each) for name, each in bindings.items()},
    "positional": lambda bindings: [_operand(each) for each in bindings],
}
_RESULT: _Converters = {
    "version": decode_integer,
    "created": lambda text: parse_time(expect(str, text)),
    "updated": lambda text: parse_time(expect(str, text)),
    "transformed": lambda values: decode(expect(list, values)),
}


def request(op: str, client: str, arguments: dict[str, Any]) -> Message:
    """The request for a step whose captures are filled in. ValueError if one does not fit."""
    return {"op": op, "client": client, **_convert(arguments, _REQUEST)}


def answer(step: Step, reply: Message) -> dict[str, Any]:
    """The parts of an answer, under the names by which steps expect them.

    A detail that the reply leaves out is no part, and so fits no expectation.
    """
    try:
        parts = _parts(step, reply["ok"])
        if "results" in reply:
            results = expect(list, reply["results"])
            parts["results"] = [_convert(expect(dict, each), _RESULT) for each in results]
        if "time" in reply:
            parts["time"] = parse_time(expect(str, reply["time"]))
    except (ValueError, OverflowError, RecursionError) as error:
        raise not_a_reply(f"{step.op}: {error}") from None
    return parts


def _parts(step: Step, ok: Any) -> dict[str, Any]:
    if step.op == "get":
        found = expect(list, ok)
        return {"is": [None if item is None else decode_properties(item) for item in found]}
    if step.op in ("write", "allocate") or (step.op == "commit" and isinstance(ok, list)):
        keys = [decode_key(key) for key in expect(list, ok)]
        return {"keys": keys, "ids": [key.path[-1] if key.path else None for key in keys]}
    if step.op == "aggregate" or step.arguments.get("aggregation"):
        return {"is": decode_properties(ok)}
    if step.op in ("query", "gql"):
        return _page(expect(dict, ok), Unordered if step.any_order else list)
    return {}


def _page(ok: Message, collect: type[list[Any]]) -> dict[str, Any]:
    entities = [
        [decode_key(expect(dict, entity).get("key")), decode_properties(entity.get("value", {}))]
        for entity in expect(list, ok.get("entities"))
    ]
    keys = collect(key for key, _value in entities)
    return {
        "entities": collect(entities),
        "keys": keys,
        "among": keys,
        "values": collect(value for _key, value in entities),
        "count": len(entities),
        "more": expect(bool, ok.get("more", False)),
        "cursor": expect(str, ok.get("cursor") or ""),
        **{name: ok[name] for name in ("skipped", "skipped_cursor") if name in ok},
    }
