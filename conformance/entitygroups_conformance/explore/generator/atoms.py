"""Names, keys and values, drawn in families whose members a careless server would mix up."""

import math
import unicodedata
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from hypothesis import strategies as st

from ...cases.values import Embedded, Geo, Key, Unindexed
from ..checker.indexing import microseconds

T = TypeVar("T")

FRAGMENTS = (
    *"abzAZ019 _-./:,|\\%*?'\"=#<&\x00\x01\t\n\x7f",
    *("é", "e\u0301", "ß", "İ", "ÿ", "中", "٣", "１", "\ufeff", "\uff5e", "\uffff"),
    *("\U0001f600", "\U0010ffff", "__", "10", "null", "true", "%2F"),
)
SORTED_APART = ("B", "a", "a\x00", "ab", "é", "z", "10", "9", "\uff5e", "\U0001f600")
POWERS = (7, 8, 15, 16, 24, 31, 32, 53, 62, 63)
EDGE_INTEGERS = [2**power + step for power in POWERS for step in (-2, -1, 0, 1)][:-2]
TEXT_TWINS: tuple[Callable[[str], str], ...] = (
    str.swapcase,
    lambda text: unicodedata.normalize("NFD", text + "é"),
    lambda text: unicodedata.normalize("NFKC", text),
    lambda text: text + " ",
    lambda text: " " + text,
    lambda text: text + "\x00",
    lambda text: text + text,
    lambda text: text[:-1] or text,
    lambda text: text + "é",
    lambda text: text + "\uff5e",
    lambda text: text + "\U0001f600",
    lambda text: "0" + text,
)

characters = (st.integers(0, 0xD7FF) | st.integers(0xE000, 0x10FFFF)).map(chr)
words = st.lists(st.sampled_from(FRAGMENTS) | characters, min_size=1, max_size=3)
texts = st.sampled_from(FRAGMENTS) | st.sampled_from(SORTED_APART) | words.map("".join)
long_texts = texts.map(lambda text: "a" * 400 + text)  # alike for longer than an index may keep
ids = st.integers(1, 12) | st.sampled_from(EDGE_INTEGERS)
integers = ids | ids.map(lambda n: -n) | st.just(0) | st.integers(-(2**63), 2**63 - 1)
floats = st.sampled_from([0.0, 0.1, 1.0, -1.5, 2.0**53, 5e-324, math.inf, -math.inf]) | st.floats()
times = st.datetimes(datetime(1, 1, 2), datetime(9999, 12, 30), timezones=st.just(UTC))
points = st.builds(Geo, st.floats(-90, 90), st.floats(-180, 180))
plain_keys = st.builds(Key, st.tuples(st.sampled_from("AB"), st.sampled_from("ab") | ids))
TYPES: tuple[st.SearchStrategy[Any], ...] = (
    *(integers, texts | st.just(""), floats, times, points, plain_keys),
    *(st.binary(max_size=3), st.sampled_from([None, False, True]), long_texts),
)
SMALL, ANY_TYPE = st.integers(0, 3), st.one_of(TYPES)


@cache
def _numbers(low: int, high: int) -> st.SearchStrategy[int]:
    return st.sampled_from(range(low, high + 1))


class Dice:
    """Draws from Hypothesis, for one program of one edition."""

    def __init__(self, draw: st.DrawFn, clauses: Collection[str]) -> None:
        self.draw = draw
        self.clauses = clauses

    def number(self, low: int, high: int) -> int:
        """A number in a closed range."""
        return self.draw(_numbers(low, high))

    def times(self, low: int, high: int) -> range:
        """A number of repetitions."""
        return range(self.number(low, high))

    def one_in(self, odds: int) -> bool:
        """True now and then."""
        return self.number(1, odds) == odds

    def pick(self, choices: Sequence[T]) -> T:
        """One of the choices."""
        return choices[self.number(0, len(choices) - 1)]

    def some(self, choices: Sequence[T], most: int) -> list[T]:
        """At least one of the choices, none of them twice."""
        left = list(choices)
        return [
            left.pop(self.number(0, len(left) - 1)) for _ in self.times(1, min(most, len(left)))
        ]

    def either(self, *makers: Callable[[], T]) -> T:
        """What one of the makers makes."""
        return self.pick(makers)()

    def keys(self, most: int, kinds: str = "AAB") -> list[Key]:
        """A family of keys, each a relative or a look-alike of an earlier one."""
        family = [Key((self.pick(kinds), self.identifier()))]
        for _ in self.times(most // 2, most - 1):
            family.append(self._relative(self.pick(family), kinds))
        return list(dict.fromkeys(family))

    def identifier(self) -> int | str:
        """A name or an ID."""
        return self.either(lambda: self.pick("abc"), lambda: self.draw(ids), self.text)

    def text(self) -> str:
        """Short, awkward text."""
        return self.draw(texts)

    def _relative(self, key: Key, kinds: str) -> Key:
        path, namespace = key.path, key.namespace
        *parent, kind, last = path
        match self.number(0, 11):
            case 0 | 1 | 2:
                path = (*path, self.pick(kinds), self.either(self.identifier, lambda: last))
            case 3 | 4:
                path = (*parent, kind, self.identifier())
            case 5 | 6 | 7:
                at = self.pick(range(1, len(path), 2))
                path = (*path[:at], self._twin_identifier(path[at]), *path[at + 1 :])
            case 8:
                at = self.pick(range(0, len(path), 2))
                other = self.either(lambda: self.pick("AB"), lambda: self.twin_text(path[at]))
                path = (*path[:at], other, *path[at + 1 :])
            case 9:
                path = path[2:] or (self.pick(kinds), self.identifier(), *path)
            case 10 if parent:
                inner, outer = self.pick(("//", ":/", "::", "\0\0", "..", "||", ",,", ("", "")))
                path = (*parent[:-1], f"{parent[-1]}{outer}{kind}{inner}{last}")
            case _ if "namespace.separate" in self.clauses:
                namespace = self.pick([name for name in ("", "n", "N", "n.1") if name != namespace])
        return Key(tuple(path), namespace)

    def _twin_identifier(self, identifier: int | str) -> int | str:
        if isinstance(identifier, str):
            return self.twin_text(identifier)
        twins = (identifier + 1, identifier * 10, identifier + 2**32, identifier * 256)
        return str(identifier) if self.one_in(4) else min(self.pick(twins), 2**63 - 1)

    def twin_text(self, text: str) -> str:
        """Other text that looks, sorts or encodes much like this."""
        return self.pick(TEXT_TWINS)(text)

    def scalars(self, most: int) -> list[Any]:
        """A family of values: small numbers, values of one type, or a value and its look-alikes."""
        strategy = self.pick((SMALL, SMALL, ANY_TYPE, integers | floats, texts, *TYPES))
        family = [self.draw(strategy)]
        for _ in self.times(most // 2, most - 1):
            twin = self.one_in(3)
            family.append(self._twin_value(self.pick(family)) if twin else self.draw(strategy))
        return family

    def _twin_value(self, value: Any) -> Any:
        match value:
            case bool() | None:
                return self.pick([int(bool(value)), str(value).lower(), not value])
            case int() if abs(value) < 2**63 - 1:
                return self.pick([value + 1, -value, float(value), str(value), bool(value)])
            case float() if abs(value) < 2**62:
                return self.pick([-value, int(value), math.nextafter(value, math.inf)])
            case str():
                return self.twin_text(value)
            case bytes():
                return value + self.pick([b"\x00", b"\x7f", b"\x80", b"\xff"])
            case datetime():
                return self.pick([value + timedelta(microseconds=1), microseconds(value)])
            case Key(path):
                return Key((*path, "A", self.identifier()))
        return self.draw(self.pick(TYPES))

    def value(self, scalars: list[Any], shapes: str) -> Any:
        """A value of one of the shapes: single, list, unindexed or embedded."""
        match self.pick(shapes):
            case "l":
                return [self.pick(scalars) for _ in self.times(1, 3)]
            case "u":
                return Unindexed(self.value(scalars, "ssl"))
            case "e" if "value.nesting" in self.clauses:
                return self.embedded(self.value(scalars, "sslue"), scalars, "sssu")
        return self.pick(scalars)

    def embedded(self, inner: Any, scalars: list[Any], shapes: str) -> Any:
        """An entity whose `p` is `inner`, perhaps with a key, in a list or unindexed."""
        entity: Any = {"p": inner}
        if "embedded.key" in self.clauses and self.one_in(4):
            entity = Embedded(self.pick((self.draw(plain_keys), Key(("A",)))), entity)
        match self.pick(shapes):
            case "l":
                return [entity, {"p": self.pick(scalars)}]
            case "u":
                return Unindexed(entity)
        return entity


def scenario(build: Callable[[Dice], T]) -> Callable[[Collection[str]], st.SearchStrategy[T]]:
    """Make a strategy, for the clauses of an edition, from a function that throws dice."""

    @st.composite
    def strategy(draw: st.DrawFn, clauses: Collection[str]) -> T:
        return build(Dice(draw, clauses))

    return strategy
