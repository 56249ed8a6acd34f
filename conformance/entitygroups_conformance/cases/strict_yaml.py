"""The part of YAML that reads only one way, with a line number for everything.

PyYAML reads ``NO`` as false and ``010`` as 8, and keeps the last of two equal keys. This module
takes PyYAML's events and builds the data itself, refusing such forms.
"""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import FileError
from ..i18n import _
from .suggestions import nearest

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 100
MAX_ITEMS = 500_000

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"null": None, "true": True, "false": False, "=": "="}
_WORDS_OF_FLOATS = {".nan": math.nan, ".inf": math.inf, "-.inf": -math.inf}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
_FLOAT = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+([eE][-+][0-9]+)?")
_YAML_1_2_NUMBER = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|0o[0-7]+")
_WIDE_COMMA = re.compile("[，、]")


class Malformed(Exception):
    """Data is not what its format requires. Whoever knows the file makes it a FileError."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


class Map(dict[str, Any]):
    """A mapping that knows its own line and the line of each key."""

    __slots__ = ("line", "lines")
    line: int
    lines: dict[str, int]


class Seq(list[Any]):
    """A list that knows its own line and the line of each item."""

    __slots__ = ("line", "lines")
    line: int
    lines: list[int]


def read_text(path: Path) -> str:
    """A UTF-8 file's text, if it is within the size limit."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise FileError(path, None, _("the file is larger than 2 MiB"))
        return content.decode("utf-8-sig")
    except OSError as error:
        raise FileError(path, None, error.strerror or str(error)) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise FileError(path, line, _("the file is not UTF-8")) from None


def parse(text: str, file: object) -> Any:
    """One YAML document as Map, Seq and scalars; None if there is nothing in it."""
    try:
        return _build(_PARSER(text))
    except Malformed as error:
        raise FileError(file, error.line, error.cause) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = str(error.problem)
        if error.context and error.context_mark:
            cause += f" ({error.context}, line {error.context_mark.line + 1})"
        if isinstance(error, yaml.scanner.ScannerError) and (mark := error.problem_mark):
            rest = "".join(text.split("\n", mark.line + 1)[mark.line : mark.line + 1])
            cause += f": {rest[mark.column :].rstrip()!r:.40}" if rest[mark.column :] else ""
        raise FileError(file, line, cause) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise FileError(file, line, f"{error.reason} (U+{error.character:04X})") from None


@lru_cache(maxsize=4096)
def resolve(text: str, in_flow: bool) -> Any:
    """What an unquoted scalar means, or Malformed if readers of YAML could disagree."""
    if text in _WORDS:
        return _WORDS[text]
    if text in _WORDS_OF_FLOATS:
        return _WORDS_OF_FLOATS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    if _FLOAT.fullmatch(text):
        return float(text)
    if not text:
        raise Malformed(_("a value is missing; write null for none, and a space after a colon"))
    patterns = yaml.resolver.Resolver.yaml_implicit_resolvers.get(text[0], ())
    if _YAML_1_2_NUMBER.fullmatch(text) or any(regex.match(text) for _tag, regex in patterns):
        raise Malformed(_ambiguous(text))
    if in_flow and _WIDE_COMMA.search(text):
        cause = _("{text} has a full-width comma; use an ASCII comma, or quote the text")
        raise Malformed(cause.format(text=text[:60]))
    return text


def _ambiguous(text: str) -> str:
    cause = _("YAML can read {text} in two ways; quote it, or write it like true, null, 7 or 1.5")
    return cause.format(text=text[:60])


@dataclass(slots=True)
class _Open:
    """A collection that is being read."""

    data: Map | Seq
    anchor: str | None = None
    in_flow: bool = False
    items_before: int = 0
    height: int = 0
    key: str | None = None

    def add(self, value: Any, line: int) -> None:
        if isinstance(self.data, Seq):
            self.data.append(value)
            self.data.lines.append(line)
        elif self.key is not None:
            self.data[self.key] = value
            self.key = None
        elif type(value) is int:
            self.add(str(value), line)
        elif not isinstance(value, str):
            raise Malformed(_("a mapping's key must be text; quote it"))
        elif value in self.data:
            raise Malformed(_("{name} appears twice").format(name=value[:60]))
        else:
            self.key = value
            self.data.lines[value] = line


def new_map(line: int) -> Map:
    """An empty mapping that starts on this line."""
    data = Map()
    data.line, data.lines = line, {}
    return data


def new_seq(line: int) -> Seq:
    """An empty list that starts on this line."""
    data = Seq()
    data.line, data.lines = line, []
    return data


def _build(parser: Any) -> Any:
    """Build without recursion, counting an alias as all that it stands for."""
    documents = top = _Open(new_seq(1))
    stack: list[_Open] = []
    anchors: dict[str | None, tuple[Any, int, int]] = {}
    items = line = 0
    try:
        for event in iter(parser.get_event, None):
            kind, line, height = type(event), event.start_mark.line + 1, 0
            if getattr(event, "tag", None):
                raise Malformed(_ambiguous(event.tag))
            if kind is yaml.ScalarEvent:
                value = event.value if event.style else resolve(event.value, top.in_flow)
                anchors[event.anchor] = value, 1, 0
                items += 1
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                stack.append(top)
                data = new_map(line) if kind is yaml.MappingStartEvent else new_seq(line)
                top = _Open(data, event.anchor, bool(event.flow_style), items)
                items += 1
                _check_limits(len(stack), items)
                continue
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                value, line, height = top.data, top.data.line, top.height + 1
                anchors[top.anchor] = value, items - top.items_before, height
                top = stack.pop()
            elif kind is yaml.AliasEvent:
                if event.anchor not in anchors:
                    raise Malformed(_("{name} is not defined").format(name=f"*{event.anchor}"))
                value, size, height = anchors[event.anchor]
                items += size
                _check_limits(len(stack) + height, items)
            elif kind is yaml.DocumentStartEvent and documents.data:
                raise Malformed(_("a file holds only one YAML document"))
            else:
                continue
            top.add(value, line)
            if height > top.height:
                top.height = height
    except Malformed as error:
        raise Malformed(error.cause, line) from None
    return next(iter(documents.data), None)


def _check_limits(depth: int, items: int) -> None:
    if depth > MAX_DEPTH:
        raise Malformed(_("the file is nested more than 100 levels deep"))
    if items > MAX_ITEMS:
        raise Malformed(too_large())


def too_large() -> str:
    """Why a file is refused when aliases or `repeat` make too much of it."""
    return _("the file expands to more than 500,000 items or 64 million characters")


def unknown(name: str, choices: Collection[str], line: int | None = None) -> Malformed:
    """The error for a name that is not among the choices, with the nearest ones."""
    if not (near := nearest(name, choices)):
        return Malformed(_("{name} is not defined").format(name=name[:60]), line)
    cause = _("{name} is not known here; try {choices}")
    return Malformed(cause.format(name=name[:60], choices=near), line)
