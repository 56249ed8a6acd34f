"""Reading the terms of a case: keys, values and the captures among them."""

import re
from collections.abc import Callable
from typing import Any

from ..i18n import _
from . import validation
from .model import Capture
from .strict_yaml import Malformed, Map, Seq
from .validation import at, fields, items, mapping, text, wrong
from .values import PARTITION, Embedded, Geo, Key, Meaning, Unindexed, parse_time

Read = Callable[[Any, int], Any]

TYPES = ("key", "time", "bytes", "geo", "entity", "unindexed")
CAPTURE = re.compile(r"(\$[A-Za-z_][A-Za-z0-9_]*)([-+][0-9]{1,20})?")


class ValueReader:
    """Reads the terms of one case, in order, and remembers what each capture stands for."""

    def __init__(self) -> None:
        self.captures: dict[str, Read] = {}  # how to read the same thing in a row of outcomes
        self.capturing = False  # whether a new name may appear: only in an expectation
        self.words: set[str] = set()  # the words of the language in the step being read

    def capture(self, data: Any, line: int, read: Read) -> Capture | None:
        """The capture that this is, if it is one."""
        if not isinstance(data, str) or data[:1] != "$" or data[:2] == "$$":
            return None
        if not (found := CAPTURE.fullmatch(data)) or found[1] == "$i":
            raise wrong(_("a capture such as $x, or $$ for a dollar sign"), data, line)
        name, plus = found.groups()
        if name not in self.captures:
            if plus or not self.capturing:
                raise Malformed(_("{name} is used before it is captured").format(name=name), line)
            self.captures[name] = read
        return Capture(name, int(plus or 0))

    def or_capture(self, read: Read) -> Read:
        """A reader that takes a capture too."""

        def either(data: Any, line: int) -> Any:
            return self.capture(data, line, either) or read(data, line)

        return either

    def list_of(self, read: Read) -> Read:
        """A reader of lists of one kind of term."""
        return lambda data, line: [read(*item) for item in items(data, line)]

    def read_fields(self, data: Map, readers: dict[str, Read]) -> dict[str, Any]:
        """The fields of a mapping that have a reader here."""
        given = {name: read(*at(data, name)) for name, read in readers.items() if name in data}
        self.words.update(given)
        return given

    def value(self, data: Any, line: int) -> Any:
        """A property's value."""
        if isinstance(data, str):
            return self.capture(data, line, self.value) or data.removeprefix("$")
        if isinstance(data, Seq):
            return [self.value(*item) for item in items(data, line)]
        if not isinstance(data, Map):
            return data
        if "meaning" in data:
            readers: dict[str, Read] = {"meaning": validation.integer, "value": self.value}
            return Meaning(**self.read_fields(fields(data, readers), readers))
        if data.keys() == {"entity", "key"}:
            self.words.update(("entity", "entity.key"))
            return Embedded(self.key(*at(data, "key")), self.properties(*at(data, "entity")))
        if len(fields(data, (), TYPES)) != 1:
            raise wrong(" / ".join(TYPES), data, line)
        [(kind, inner)] = data.items()
        try:
            return self._typed(kind, inner, data.lines[kind])
        except (ValueError, OverflowError) as error:
            raise Malformed(f"{kind}: {error}", line) from None

    def _typed(self, kind: str, data: Any, line: int) -> Any:
        match kind, data:
            case "key", _:
                return self.key(data, line)
            case "time", _:
                return parse_time(text(data, line))
            case "bytes", _:
                return bytes.fromhex(text(data, line))
            case "entity", _:
                self.words.add(kind)
                return self.properties(data, line)
            case "unindexed", _:
                return Unindexed(self.value(data, line))
            case "geo", [north, east] if {type(north), type(east)} <= {int, float}:
                return Geo(float(north), float(east))
        raise wrong("[-23.5, -46.6]", data, line)

    def properties(self, data: Any, line: int) -> Any:
        """An entity's properties: a mapping, or pairs where a name needs ``repeat``."""
        if isinstance(data, Seq):
            pairs = dict(self._pair(*item) for item in items(data, line))
            if len(pairs) == len(data):
                return pairs
        return self.capture(data, line, self.entity) or {
            name: self.value(value, data.lines[name]) for name, value in mapping(data, line).items()
        }

    def _pair(self, data: Any, line: int) -> tuple[str, Any]:
        if not isinstance(data, Seq) or len(data) != 2:
            raise wrong("[title, first]", data, line)
        return text(data[0], line), self.value(data[1], line)

    def entity(self, data: Any, line: int) -> Any:
        """An entity's properties, or null for no entity."""
        return None if data is None else self.properties(data, line)

    def key(self, data: Any, line: int) -> Any:
        """A key. It need not be a legal one."""
        if capture := self.capture(data, line, self.key):
            return capture
        parts, partition = list(items(data, line)), {}
        if parts and isinstance(parts[0][0], Map):
            head = fields(parts.pop(0)[0], (), PARTITION)
            partition = self.read_fields(head, dict.fromkeys(PARTITION, text))
        path = (
            self.identifier(*part) if index % 2 else self.value(text(*part), line)
            for index, part in enumerate(parts)
        )
        return Key(tuple(path), **partition)

    def identifier(self, data: Any, line: int) -> Any:
        """A name, an ID, or null for neither."""
        if data is not None and type(data) not in (str, int):
            raise wrong(_("a name or an ID"), data, line)
        return self.value(data, line)
