"""A step's request in the adapter protocol, and the answer that a reply holds."""

from typing import Any

from ..cases.model import Step
from ..cases.values import (
    Key,
    decode_key,
    decode_properties,
    encode,
    encode_key,
    encode_properties,
    expect,
)
from ..targets.protocol import Message, not_a_reply
from .matching import Unordered


def request(op: str, client: str, arguments: dict[str, Any]) -> Message:
    """The request for a step whose captures are filled in. ValueError if one does not fit."""
    message = {"op": op, "client": client, **arguments}
    if "keys" in arguments:
        message["keys"] = [encode_key(key) for key in arguments["keys"]]
    elif "mutations" in arguments:
        message["mutations"] = [_mutation(**mutation) for mutation in arguments["mutations"]]
    elif "query" in arguments:
        message["query"] = query = dict(arguments["query"])
        for cursor in ("start", "end"):
            expect(str, query.get(cursor, ""))
        if "ancestor" in query:
            query["ancestor"] = encode_key(query["ancestor"])
        if "where" in query:
            query["where"] = [_filter(part) for part in query["where"]]
    return message


def _mutation(op: str, key: Key, value: dict[str, Any] | None = None) -> Message:
    mutation = {"op": op, "key": encode_key(key)}
    if op == "delete":
        return mutation
    return {**mutation, "value": encode_properties(expect(dict, value))}


def _filter(part: dict[str, Any]) -> Message:
    if "property" in part:
        return {**part, "value": encode(part["value"])}
    return {name: [_filter(inner) for inner in parts] for name, parts in part.items()}


def answer(step: Step, ok: Any) -> dict[str, Any]:
    """The parts of an answer, under the names by which steps expect them."""
    try:
        match step.op:
            case "get":
                found = expect(list, ok)
                return {"is": [None if item is None else decode_properties(item) for item in found]}
            case "write" | "allocate":
                keys = [decode_key(key) for key in expect(list, ok)]
                return {"keys": keys, "ids": [k.path[-1] if k.path else None for k in keys]}
            case "query":
                return _results(expect(dict, ok), Unordered if step.any_order else list)
    except (ValueError, OverflowError, RecursionError) as error:
        raise not_a_reply(f"{step.op}: {error}") from None
    return {}


def _results(ok: Message, collect: type[list[Any]]) -> dict[str, Any]:
    entities = [
        [decode_key(expect(dict, entity).get("key")), decode_properties(entity.get("value", {}))]
        for entity in expect(list, ok.get("entities"))
    ]
    return {
        "entities": collect(entities),
        "keys": collect(key for key, _value in entities),
        "values": collect(value for _key, value in entities),
        "count": len(entities),
        "more": expect(bool, ok.get("more", False)),
        "cursor": expect(str, ok.get("cursor") or ""),
    }
