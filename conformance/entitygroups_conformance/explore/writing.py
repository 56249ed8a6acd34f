"""Turning a program and the histories allowed to it into a case, as plain data."""

import re
from collections.abc import Iterator
from typing import Any

from ..cases.model import Capture
from ..cases.notation import plain
from ..cases.values import Key, Unindexed
from .checker.histories import Allowed
from .checker.queries import Answer
from .checker.rules import Undefined
from .program import SECTIONS, Action, Properties, Write

Data = dict[str, Any]
LONG_RUN = re.compile(r"(.{0,20}?)(.)\2{60}", re.DOTALL)
CAPTURED_PARTS = ("is", "keys", "values")


def write_case(allowed: Allowed) -> Data:
    """The sections of a case. An answer that differs between histories becomes a capture."""
    case: Data = {"given": [], "steps": [], "then": []}
    rows: list[Data] = [dict(world.endings) for world in allowed.worlds]
    for place, action in enumerate(allowed.program):
        answers = [world.answers.get(place) for world in allowed.worlds]
        written = [answer and _expectations(action, answer) for answer in answers]
        choices = list({repr(answer): answer for answer in written if answer}.values())
        expected = dict(choices[0]) if choices else {}
        for part in {part for choice in choices for part in choice}:
            if len({repr(choice.get(part)) for choice in choices}) > 1:
                if part not in CAPTURED_PARTS or not all(part in choice for choice in choices):
                    raise Undefined
                expected[part] = name = f"${'found' if part == 'is' else part}{place + 1}"
                for row, answer in zip(rows, written, strict=True):
                    if answer and action.client not in row:
                        row[name] = answer[part]
        step = _step(action, expected)
        if action.client in SECTIONS:
            case[action.client].append(step)
        else:
            case["steps"].append({action.client: step})
    case["then"] += [{"distinct": _value(ids)} for ids in allowed.distinct]
    rows = [
        dict(sorted(row.items(), key=lambda item: (item[0][0] == "$", item[0]))) for row in rows
    ]
    case["outcomes"] = list({repr(row): row for row in rows}.values()) if any(rows) else []
    return {section: content for section, content in case.items() if content}


def _step(action: Action, expected: Data) -> Data | str:
    verb, argument = action.verb, action.argument
    request: Data
    match verb:
        case "get" if len(argument) == 1:
            request = {"get": _key(argument[0])}
        case "get" | "reserve":
            request = {"get_all" if verb == "get" else verb: list(map(_key, argument))}
        case "write":
            writes = list(map(_write, argument))
            request = writes[0] if len(writes) == 1 else {"write": writes}
        case "allocate":
            request = {verb: [_key(write.key) for write in argument]}
            request["ids"] = [_value(write.id) for write in argument]
        case "query":
            request = {"query": dict(_query(argument))}
        case _ if argument or expected:
            request = {verb: argument}
        case _:
            return verb
    return request | expected


def _write(write: Write) -> Data:
    data: Data = {write.verb: _key(write.key)}
    if write.value and write.verb != "delete":
        data["value"] = _properties(write.value)
    return data | ({"id": _value(write.id)} if write.id else {})


def _query(query: Data) -> Iterator[tuple[str, Any]]:
    for name, value in query.items():
        if name == "ancestor":
            yield name, _key(value)
        elif name == "where":
            yield name, list(map(_filter, value))
        elif name not in ("cursor", "more"):
            yield name, _value(value) if isinstance(value, Capture) else value


def _filter(node: Any) -> Any:
    if isinstance(node, dict):
        return {name: list(map(_filter, parts)) for name, parts in node.items()}
    return [*node[:2], _value(node[2])]


def _expectations(action: Action, answer: Answer) -> Data:
    expected = dict(answer)
    if "is" in answer:
        found = [None if entity is None else _properties(entity) for entity in answer["is"]]
        expected["is"] = found[0] if len(action.keys) == 1 else found
    if "keys" in answer:
        expected["keys"] = list(map(_key, answer["keys"]))
    if "values" in answer:
        expected["values"] = list(map(_properties, answer["values"]))
    if "cursor" in answer:
        expected["cursor"] = _value(answer["cursor"])
    return expected


def _key(key: Key) -> list[Any]:
    namespace = [{"namespace": key.namespace}] if key.namespace else []
    return namespace + list(map(_value, key.path))


def _properties(properties: Properties) -> Data:
    return {name: _value(value) for name, value in properties.items()}


def _value(value: Any) -> Any:
    """A value as ``notation.plain`` writes it, but with captures, and with long runs shortened."""
    match value:
        case Capture(name):
            return name
        case str() if len(value) > 60 and "$" not in value and (run := LONG_RUN.match(value)):
            suffix = value[run.end() :].lstrip(run[2])
            times = len(value) - len(run[1]) - len(suffix)
            data = {"repeat": run[2], "times": times, "prefix": run[1], "suffix": suffix}
            return {name: part for name, part in data.items() if part}
        case list() if len(value) > 60 and value == list(range(1, len(value) + 1)):
            return [{"repeat": ["$i"], "times": len(value)}]
        case list():
            return list(map(_value, value))
        case Key():
            return {"key": _key(value)}
        case Unindexed(inner):
            return {"unindexed": _value(inner)}
        case dict():
            return {"entity": _properties(value)}
    return plain(value)
