"""Writing in the notation of case files: one line for a reader, or a file for the loader."""

import json
import re
import sys
from datetime import datetime
from typing import Any

import yaml

from .model import Capture
from .query import Condition, Filter, Or, Query
from .strict_yaml import Malformed, resolve
from .values import Embedded, Geo, Key, Meaning, Unindexed, format_time

_BARE = re.compile(r"[\w$-][\w$+.-]*")
_NOT_FINITE = {"nan": ".nan", "inf": ".inf", "-inf": "-.inf"}


def plain(value: Any) -> Any:
    """A value as a case file writes it."""
    match value:
        case str():
            return "$" + value if value.startswith("$") else value
        case Capture(name, plus):
            return f"{name}{plus:+}" if plus else name
        case list():
            return [plain(item) for item in value]
        case bytes():
            return {"bytes": value.hex()}
        case datetime():
            return {"time": format_time(value)}
        case Key():
            return {"key": plain_key(value)}
        case Geo():
            return {"geo": [value.latitude, value.longitude]}
        case Unindexed():
            return {"unindexed": plain(value.value)}
        case Meaning():
            return {"meaning": value.meaning, "value": plain(value.value)}
        case Embedded():
            return {"entity": plain_properties(value.properties), "key": plain_key(value.key)}
        case dict():
            return {"entity": plain_properties(value)}
    return value


def plain_key(key: Key) -> list[Any]:
    """A key as a case file writes it."""
    head = [key.partition] if key.partition else []
    return head + [plain(part) for part in key.path]


def plain_properties(properties: dict[str, Any]) -> dict[str, Any]:
    """An entity's properties as a case file writes them."""
    return {name: plain(value) for name, value in properties.items()}


def plain_query(query: Query) -> dict[str, Any]:
    """A query as a case file writes it."""
    data = query.given()
    for name, value in data.items():
        match name:
            case "ancestor" | "start" | "end":
                data[name] = plain_answer(value)
            case "where":
                data[name] = [_plain_condition(condition) for condition in value]
            case "order":
                data[name] = ["-" * order.descending + order.property for order in value]
            case "project" | "distinct_on":
                data[name] = list(value)
    return data


def _plain_condition(condition: Condition) -> Any:
    if isinstance(condition, Filter):
        return [condition.property, condition.op, plain(condition.value)]
    name = "or" if isinstance(condition, Or) else "and"
    return {name: [_plain_condition(part) for part in condition.parts]}


def plain_answer(answer: Any) -> Any:
    """A part of an answer, in which keys and properties stand bare, as expectations write it."""
    match answer:
        case list():
            return [plain_answer(item) for item in answer]
        case Key():
            return plain_key(answer)
        case dict():
            return plain_properties(answer)
    return plain(answer)


def flow(data: Any, width: int = 400) -> str:
    """Case-file data on one line, with long text and long lists cut short."""
    line = _flow(data, width)
    return line if len(line) <= width else line[: width - 1] + "…"


def _flow(data: Any, room: int) -> str:
    if isinstance(data, str):
        return _text(data)
    if isinstance(data, float) and str(data) in _NOT_FINITE:
        return _NOT_FINITE[str(data)]
    if not isinstance(data, list | dict):
        return json.dumps(data)
    parts = []
    for item in data:
        if room <= 0:
            parts.append("…")
            break
        if isinstance(data, dict):
            parts.append(f"{_text(item)}: {_flow(data[item], room - 1)}")
        else:
            parts.append(_flow(item, room - 1))
        room -= len(parts[-1]) + 2
    return ("{%s}" if isinstance(data, dict) else "[%s]") % ", ".join(parts)


def _text(text: str) -> str:
    if len(text) > 60:
        size = len(text.encode(errors="replace"))
        return f"{_text(text[:12] + '…' + text[-6:])}({size} B)"
    if _is_bare(text):
        return text
    return _spelled_out(json.dumps(text, ensure_ascii=False))


def _spelled_out(text: str) -> str:
    """Escape what cannot be seen, so that two values which differ never look alike."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _is_bare(text: str) -> bool:
    try:
        return bool(_BARE.fullmatch(text)) and text != "-" and resolve(text, True) == text
    except Malformed:
        return False


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if _is_bare(text) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)
_Dumper.add_multi_representer(list, _Dumper.represent_list)


def one_line(data: Any) -> str:
    """Data as one line of YAML that the strict loader reads back unchanged."""
    listed = yaml.dump(
        [data],
        Dumper=_Dumper,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=sys.maxsize,
    )
    return listed.strip()[1:-1]


def dump(cases: list[dict[str, Any]]) -> str:
    """Cases, given as plain data, as the text of a case file with one step a line."""
    lines = []
    for case in cases:
        for number, (name, value) in enumerate(case.items()):
            start = f"{'  ' if number else '- '}{name}:"
            if name in ("given", "steps", "then", "outcomes") and value:
                rows = (one_line(row)[1:-1] if name == "steps" else one_line(row) for row in value)
                lines += [start, *(f"    - {row}" for row in rows)]
            else:
                lines.append(f"{start} {one_line(value)}")
    return "\n".join(lines) + "\n"
