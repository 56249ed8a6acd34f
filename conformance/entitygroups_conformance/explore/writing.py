"""Turning a program and the histories allowed to it into a case, as plain data."""

import re
from collections.abc import Iterable
from typing import Any

from ..cases.notation import plain_answer, plain_key, plain_properties, plain_query
from .checker.histories import Allowed
from .checker.queries import Answer
from .checker.rules import Undefined
from .program import SECTIONS, Action, Aggregation, Write

Data = dict[str, Any]
LONG_RUN = re.compile(r"(.{0,20}?)(.)\2{60}", re.DOTALL)
CAPTURED_PARTS = ("is", "keys", "values", "count")


def write_case(allowed: Allowed) -> Data:
    """The sections of a case. An answer that differs between histories becomes a capture."""
    case: Data = {"needs": [], "given": [], "steps": [], "then": []}
    rows: list[Data] = [dict(world.endings) for world in allowed.worlds]
    for place, action in enumerate(allowed.program):
        if action.verb == "needs":
            case["needs"].append(action.argument)
            continue
        answers = [world.answers.get(place) for world in allowed.worlds]
        by_world = [_expectations(action, answer) if answer else {} for answer in answers]
        step = _step(action, _merged(by_world, rows, action.client, place + 1))
        if action.client in SECTIONS:
            case[action.client].append(step)
        else:
            case["steps"].append({action.client: step})
    case["then"] += [{"distinct": plain_answer(ids)} for ids in allowed.distinct]
    versions = allowed.worlds[0].versions.ascending()
    case["then"] += [{"ascending": plain_answer(captures)} for captures in versions]
    case["outcomes"] = _distinct(map(_clients_first, rows)) if any(rows) else []
    return {section: _shortened(content) for section, content in case.items() if content}


def _merged(by_world: list[Data], rows: list[Data], client: str, number: int) -> Data:
    """A step's expectations in all worlds. What differs is captured, and added to their rows."""
    choices = _distinct(filter(None, by_world))
    expected = dict(choices[0]) if choices else {}
    for part in {part for choice in choices for part in choice}:
        if len(_distinct(choice.get(part) for choice in choices)) == 1:
            continue
        if part not in CAPTURED_PARTS or not all(part in choice for choice in choices):
            raise Undefined
        expected[part] = capture = f"${'found' if part == 'is' else part}{number}"
        for row, answer in zip(rows, by_world, strict=True):
            if answer and client not in row:
                row[capture] = answer[part]
    return expected


def _distinct(items: Iterable[Any]) -> list[Any]:
    """The items without repeats. Unlike ==, this tells 1 from 1.0."""
    return list({repr(item): item for item in items}.values())


def _clients_first(row: Data) -> Data:
    return {name: row[name] for name in sorted(row, key=lambda name: (name[0] == "$", name))}


def _step(action: Action, expected: Data) -> Data | str:
    verb, argument = action.verb, action.argument
    request: Data
    match verb:
        case "get" if len(argument) == 1:
            request = {"get": plain_key(argument[0])}
        case "get" | "reserve":
            request = {"get_all" if verb == "get" else verb: plain_answer(argument)}
        case "write":
            writes = list(map(_write, argument))
            request = writes[0] if len(writes) == 1 else {"write": writes}
        case "allocate":
            request = {verb: [plain_key(write.key) for write in argument]}
            request["ids"] = [write.id.name for write in argument]
        case "query" if action.aggregations:
            aggregations = list(map(_aggregation, action.aggregations))
            request = {"aggregate": aggregations, "over": plain_query(argument)}
        case "query":
            request = {"query": plain_query(argument)}
        case _ if argument or expected:
            request = {verb: argument}
        case _:
            return verb
    return request | ({"mask": list(action.mask)} if action.mask else {}) | expected


def _write(write: Write) -> Data:
    options = {
        "value": write.verb != "delete" and plain_properties(write.value),
        "id": write.id and write.id.name,
        "mask": list(write.mask),
        "base_version": write.base_version and write.base_version.name,
        "on_conflict": write.base_version and write.must_apply and "fail",
    }
    given = {name: option for name, option in options.items() if option}
    return {write.verb: plain_key(write.key)} | given


def _aggregation(aggregation: Aggregation) -> Data:
    bound = "all" if aggregation.up_to is None else aggregation.up_to
    data: Data = {aggregation.op: aggregation.property or bound}
    return data | ({"as": aggregation.alias} if aggregation.alias else {})


def _expectations(action: Action, answer: Answer) -> Data:
    expected = {part: plain_answer(held) for part, held in answer.items()}
    if action.verb == "get" and len(action.keys) == 1 and "is" in answer:
        [expected["is"]] = expected["is"]
    if "cursor" in answer:
        expected["cursor"] = answer["cursor"].capture.name
    return expected


def _shortened(data: Any) -> Any:
    """Case data with long runs of one character, or of consecutive numbers, as ``repeat``."""
    match data:
        case str() if len(data) > 60 and "$" not in data and (run := LONG_RUN.match(data)):
            suffix = data[run.end() :].lstrip(run[2])
            times = len(data) - len(run[1]) - len(suffix)
            parts = {"repeat": run[2], "times": times, "prefix": run[1], "suffix": suffix}
            return {name: part for name, part in parts.items() if part}
        case list() if len(data) > 60 and data == list(range(1, len(data) + 1)):
            return [{"repeat": ["$i"], "times": len(data)}]
        case list():
            return list(map(_shortened, data))
        case dict() if "bytes" not in data:
            return {name: _shortened(value) for name, value in data.items()}
    return data
