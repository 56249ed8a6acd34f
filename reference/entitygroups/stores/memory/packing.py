"""As a Python object, a value takes some 60 bytes. So an entity that has many is kept packed."""

import marshal
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import lru_cache
from types import MappingProxyType, NoneType

from entitygroups.core.values import Entity, Properties, Value

MOST_LOOSE_VALUES = 10
SIMPLE = frozenset({str, int, float, bool, NoneType})
"""What ``marshal`` writes. A long text is not among them, since it is tagged as unindexed."""


class Packed(Mapping[str, Value]):
    """The simple values, and lists of them, are one string of bytes. The names are shared."""

    __slots__ = ("_data", "_others", "_positions")

    def __init__(self, properties: Properties) -> None:
        self._others = {
            name: value
            for name, value in properties.items()
            if type(value) not in SIMPLE and not is_simple_list(value)
        }
        simple = properties | dict.fromkeys(self._others)
        self._data = marshal.dumps(tuple(simple.values()))
        self._positions = positions_of(*properties)

    def copy(self) -> dict[str, Value]:
        properties = dict(zip(self._positions, marshal.loads(self._data)))  # noqa: B905
        properties.update(self._others)
        return properties

    def __getitem__(self, name: str) -> Value:
        if name in self._others:
            return self._others[name]
        return recently_unpacked(self._data)[self._positions[name]]

    def get(self, name: str, default: Value = None) -> Value:
        return self[name] if name in self._positions else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._positions)

    def __len__(self) -> int:
        return len(self._positions)

    def items(self) -> ItemsView[str, Value]:
        return self.copy().items()

    def values(self) -> ValuesView[Value]:
        return self.copy().values()

    def __or__(self, other: dict[str, Value]) -> dict[str, Value]:
        return self.copy() | other

    def __ror__(self, other: dict[str, Value]) -> dict[str, Value]:
        return other | self.copy()

    def __repr__(self) -> str:
        return repr(self.copy())


recently_unpacked = lru_cache(maxsize=8)(marshal.loads)  # so that a loop over the names is linear


def packed(entity: Entity) -> Entity:
    """The same entity, in less memory if it has many simple values."""
    properties, count = entity.properties, 0
    for value in properties.values():
        if type(value) in SIMPLE:
            count += 1
        elif type(value) is tuple and len(value) > MOST_LOOSE_VALUES:
            count += len(value)
    if count <= MOST_LOOSE_VALUES:
        return entity
    return Entity(entity.key, MappingProxyType(Packed(properties)), entity.created, entity.updated)


def is_simple_list(value: Value) -> bool:
    return type(value) is tuple and SIMPLE.issuperset(map(type, value))


@lru_cache(maxsize=256, typed=True)
def positions_of(*names: str) -> dict[str, int]:
    return {name: position for position, name in enumerate(names)}
