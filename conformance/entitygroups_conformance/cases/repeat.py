"""``repeat``: the one abbreviation in case files, for long text and long lists."""

import re
from typing import Any

from ..i18n import _
from .strict_yaml import MAX_ITEMS, Malformed, Map, Seq, new_map, new_seq, too_large
from .validation import count, fields, text

MAX_CHARACTERS = 64_000_000
_COUNTER = re.compile(r"(?<!^\$)\$i\b")


class Expander:
    """Expands the cases of one file, within one budget."""

    def __init__(self) -> None:
        self.items = self.characters = 0

    def expand(self, data: Any, counter: int | None = None) -> Any:
        """A copy with every ``repeat`` written out and ``$i`` replaced."""
        self.items += 1
        if isinstance(data, str):
            self.characters += len(data)
            if counter is None or "$i" not in data:
                return data
            return counter if data == "$i" else _COUNTER.sub(str(counter), data)
        if isinstance(data, Seq):
            self._check(data.line)
            items = new_seq(data.line)
            self._extend(items, data, counter)
            return items
        if not isinstance(data, Map):
            return data
        self._check(data.line)
        copy = new_map(data.line)
        for key, value in data.items():
            name = key if counter is None else str(self.expand(key, counter))
            if name in copy:
                raise Malformed(_("{name} appears twice").format(name=name), data.lines[key])
            copy[name] = self.expand(value, counter)
            copy.lines[name] = data.lines[key]
        return self._text(copy) if "repeat" in copy and "times" in copy else copy

    def _extend(self, items: Seq, data: Seq, counter: int | None) -> None:
        for item, line in zip(data, data.lines, strict=True):
            if type(item) is Map and isinstance(item.get("repeat"), Seq) and "times" in item:
                fields(item, ("repeat", "times"))
                times = count(self.expand(item["times"], counter), line)
                self._check(line, items=times)
                for number in range(1, times + 1):
                    self.items += not item["repeat"]
                    self._extend(items, item["repeat"], number)
                    self._check(line)
            else:
                items.append(self.expand(item, counter))
                items.lines.append(line)

    def _text(self, data: Map) -> str:
        fields(data, ("repeat", "times"), ("prefix", "suffix"))
        prefix, unit, suffix = (
            text(data.get(name, ""), data.line) for name in ("prefix", "repeat", "suffix")
        )
        times = count(data["times"], data.line)
        self.characters += max(len(unit), 1) * times
        self._check(data.line)
        return prefix + unit * times + suffix

    def _check(self, line: int, items: int = 0) -> None:
        if self.items + items > MAX_ITEMS or self.characters > MAX_CHARACTERS:
            raise Malformed(too_large(), line)
