"""An index is a sorted set of entries. An entry is the forms of its columns, then an entity's path.

An entity has an entry for each combination of its values, and none if it lacks a column.
"""

from collections.abc import Collection, Iterator
from itertools import accumulate, product
from math import prod
from typing import NamedTuple
from zlib import crc32

from entitygroups.contents.indexing import indexed_values
from entitygroups.contents.values import is_list
from entitygroups.core.keys import Partition
from entitygroups.core.values import Embedded, Entity, Properties, Tagged, Value
from entitygroups.query.description import SCATTER, Order
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.forms import ENCODERS, directed, form_of, forms_end, path_form
from entitygroups.stores.encoding.keys import encode_name, encode_path

SINGLE = ENCODERS.keys() - {Tagged, Embedded}  # the types that are one indexed value as they are

EVERY_PROPERTY = (Order(""),)  # a name that no query can have
"""As the columns of an index, it gives an entry for each value: its name, its form, the path."""

MOST_COMBINATIONS = 1000
UNSORTED = b"\x00"
"""An entity with too many combinations has one entry, this and its path, which every scan reads."""

FIRST_SORTED = UNSORTED + sortable.AFTER


class Index(NamedTuple):
    """With a ``depth``, the first column is the ancestor whose path has that many elements.

    A plain sort places a list by one of its values. So the columns whose numbers are in ``firsts``
    have only the value that a reader meets first, reading forwards or else ``backwards``.
    """

    partition: Partition
    kind: str | None
    columns: tuple[Order, ...] = ()
    depth: int = 0
    firsts: tuple[int, ...] = ()
    backwards: bool = False

    def entries_of(self, entity: Entity | None, path: bytes) -> Collection[bytes]:
        if entity is None or len(entity.key.path) < self.depth:
            return ()
        if self.columns == EVERY_PROPERTY:
            return property_entries(entity.properties, path)
        ancestor = path_form(encode_path(entity.key.path[: self.depth])) if self.depth else b""
        entry = ancestor
        for name, descending in self.columns:
            value = entity.properties.get(name, ())
            if type(value) not in SINGLE or "." in name:
                return self._combinations(entity, path, ancestor)
            entry += directed(ENCODERS[type(value)](value), descending)
        return (entry + path,)

    def _combinations(self, entity: Entity, path: bytes, ancestor: bytes) -> Collection[bytes]:
        choices = []
        for number, (name, descending) in enumerate(self.columns):
            forms = [directed(form, descending) for form in forms_of(entity, path, name)]
            if not forms:
                return ()
            if len(forms) > 1 and number in self.firsts:
                forms = [max(forms) if self.backwards else min(forms)]
            choices.append(forms)
        sizes = [*map(len, choices)]
        if prod(sizes) > max([MOST_COMBINATIONS, *sizes]):
            return [UNSORTED + path]
        return {ancestor + b"".join(forms) + path for forms in product(*choices)}

    def changes(
        self, old: Entity | None, new: Entity | None, path: bytes
    ) -> tuple[Collection[bytes], Collection[bytes]]:
        """The entries to remove, and those to add, when one entity replaces another."""
        if old is new:
            return (), ()
        before, after = self.entries_of(old, path), self.entries_of(new, path)
        if before == after:
            return (), ()
        if not (before and after):
            return before, after
        return {*before}.difference(after), {*after}.difference(before)

    def is_of_one_property(self) -> bool:
        """Whether it lists every value of one stored property, and no more."""
        if len(self.columns) != 1 or self.depth or self.firsts:
            return False
        return self.columns[0].name != SCATTER

    def path_in(self, entry: bytes) -> bytes:
        if not self.columns:
            return entry
        if self.columns == EVERY_PROPERTY:
            entry = entry.partition(sortable.END)[2]
        elif entry.startswith(UNSORTED):
            return entry.removeprefix(UNSORTED)
        return entry[forms_end(entry, len(self.columns) + bool(self.depth)) :]


def property_entries(properties: Properties, path: bytes, prefix: bytes = b"") -> set[bytes]:
    """An entity's entries in the index of every property, each after a prefix."""
    entries = set()
    for name, held in properties.items():
        if type(held) in SINGLE:
            entries.add(prefix + encode_name(name) + ENCODERS[type(held)](held) + path)
        else:
            for full_name, value in indexed_values(name, held):
                entries.add(prefix + encode_name(full_name) + form_of(value) + path)
    return entries


def forms_of(entity: Entity, path: bytes, name: str) -> Collection[bytes]:
    """The forms that a property has in an index, each once."""
    if name == SCATTER:
        return scatter_forms(path)
    if is_single(entity, name):
        return [form_of(entity.properties[name])]
    if name not in entity.properties and "." not in name:
        return ()
    return set(map(form_of, values_of(entity.properties, name)))


def is_single(entity: Entity, name: str) -> bool:
    """Whether a property is one indexed value as it stands, which most are."""
    return type(entity.properties.get(name, ())) in SINGLE and "." not in name


def has_one_form(entity: Entity, path: bytes, name: str) -> bool:
    if is_single(entity, name):
        return True
    value = entity.properties.get(name, ())
    return not (is_list(value) and len(value) > 1) and len(forms_of(entity, path, name)) == 1


def values_of(properties: Properties, name: str) -> Iterator[Value]:
    """The indexed values of one property. A dotted name may lead into embedded entities."""
    for holder in accumulate(name.split("."), "{}.{}".format):
        for found, value in indexed_values(holder, properties.get(holder, ())):
            if found == name:
                yield value


def scatter_forms(path: bytes) -> list[bytes]:
    """Half of all keys have a scatter value, which is as good as random."""
    mixed = crc32(crc32(path).to_bytes(4).hex().encode())
    return [form_of(mixed)] if mixed % 2 else []
