"""Which keys and entities may be written."""

import re
from typing import Any

from ...cases.values import Embedded, Geo, Key, Unindexed
from ..program import Properties, Write
from .indexing import index_entries
from .rules import Refused, Rules, Undefined

RESERVED = re.compile(r"__.*__")
NAMESPACE = re.compile(r"[0-9A-Za-z._-]{0,100}")
PLAIN_WORD = re.compile(r"[ABa-dnpq]")


def is_plain(value: Any) -> bool:
    """Whether a value is as simple as shrinking can make it, so that it is not what matters."""
    if isinstance(value, Key):
        return len(value.path) == 2 and all(map(PLAIN_WORD.fullmatch, map(str, value.path)))
    return type(value) is int and 0 <= value <= 3


def check_write(write: Write, rules: Rules) -> None:
    """Refuse a mutation that no stored entities would make right."""
    key = write.key
    if write.verb in ("insert", "update"):
        rules.need(f"write.{write.verb}")
    rules.forbid("key.complete", write.verb in ("update", "delete") and not key.complete)
    if write.verb == "delete" and write.mask:
        raise Undefined
    if write.verb == "delete":
        check_lookup(key, rules)
    else:
        check_key(key, rules)
        check_entity(write.value, rules)
        if not write.target.complete:
            raise Undefined  # nothing would tell which entity it made


def check_lookup(key: Key, rules: Rules) -> None:
    """Refuse an incomplete key. Whether other illegal keys may be looked up is left open."""
    rules.forbid("key.complete", not key.complete)
    try:
        check_key(key, rules)
    except Refused:
        raise Undefined from None


def check_partition(key: Key, rules: Rules) -> None:
    """Refuse a namespace that cannot be written to."""
    if key.project_id:
        rules.need("partition.project")
    if key.database_id:
        rules.need("partition.database")
    if key.namespace:
        rules.need("namespace.separate")
        _check_reserved(key.namespace, "namespace.name", rules)
        rules.forbid("namespace.name", not NAMESPACE.fullmatch(key.namespace))
        rules.note("namespace.name", not PLAIN_WORD.fullmatch(key.namespace))


def check_key(key: Key, rules: Rules) -> None:
    """Refuse a key that cannot be written."""
    check_partition(key, rules)
    kinds, identifiers = key.path[::2], key.path[1::2]
    rules.forbid("key.complete", None in identifiers[: len(kinds) - 1])
    rules.note("group.path", len(kinds) > 1)
    rules.limit("key.depth", len(kinds), 100)
    for kind in kinds:
        rules.forbid("kind.valid", not kind)
        _check_length(kind, "kind.valid", rules)
        _check_reserved(kind, "kind.reserved", rules)
        if kind.startswith("__"):
            raise Undefined  # disputed
        rules.note("kind.valid", not PLAIN_WORD.fullmatch(kind))
    for identifier in identifiers:
        if isinstance(identifier, str):
            _check_name(identifier, rules)
        elif isinstance(identifier, int):
            rules.forbid("id.not-zero", identifier == 0)
            if identifier < 0:
                raise Undefined  # the v1 protocol discourages these, and may drop them
            rules.note("id.not-zero", identifier > 1000)
    rules.limit("key.size", _size(key), 6 * 1024, margin=100 + 8 * len(kinds))


def _check_name(name: str, rules: Rules) -> None:
    rules.forbid("name.not-empty", not name)
    _check_reserved(name, "name.reserved", rules)
    if name[0] in "0123456789" and not rules.holds("name.any-start"):
        rules.forbid("name.leading-digit")
    _check_length(name, None, rules)
    rules.note("name.text", not PLAIN_WORD.fullmatch(name))


def _check_length(text: str, slug: str | None, rules: Rules) -> None:
    size = len(text.encode())
    if size > 250:
        most = 1500 if rules.holds("name.max-1500") else 500
        rules.need(f"name.max-{most}")
        if slug and most < size <= 1500:
            raise Undefined  # no document gives the old limit for kinds
        rules.forbid(slug or f"name.max-{most}", size > most)


def _check_reserved(text: str, slug: str, rules: Rules) -> None:
    rules.forbid(slug, RESERVED.fullmatch(text) and len(text) > 4)
    if len(text) > 3 and text[:2] == text[-2:] == "__":
        raise Undefined  # whether * stands for nothing, or for a line break
    rules.note(slug, "__" in text)


def check_entity(properties: Properties, rules: Rules) -> None:
    """Refuse properties that cannot be stored."""
    _check_properties(properties, rules, depth=0)
    rules.limit("entity.index-entries", len(list(index_entries(properties))), 20_000, margin=10)
    rules.limit("entity.size", _size(properties), 1_048_572, margin=8000)


def _check_properties(properties: Properties, rules: Rules, depth: int) -> None:
    rules.limit("value.nesting", depth, 20)
    for name in properties:
        rules.forbid("property.name", not name)
        rules.limit("property.name", len(name.encode()), 1500)
        _check_reserved(name, "property.name", rules)
        if not (name.isascii() and name.isalpha() and len(name) < 100):
            rules.need("property.name")
    for value in properties.values():
        _check_value(value, rules, indexed=True, depth=depth)


def _check_value(value: Any, rules: Rules, indexed: bool, depth: int) -> None:
    """Each value answers to its own flag, even inside an unindexed entity."""
    rules.note("value.types", not is_plain(value))
    match value:
        case Unindexed(inner):
            rules.note("value.unindexed")
            _check_value(inner, rules, indexed=False, depth=depth)
        case list():
            rules.forbid("value.nesting", list in map(type, value))
            for element in value:
                _check_value(element, rules, indexed, depth)
        case dict():
            rules.need("value.nesting")
            _check_properties(value, rules, depth + 1)
        case Embedded(key, properties):
            rules.need("embedded.key")
            check_lookup(key if key.complete else key.with_path((*key.path, 1)), rules)
            _check_value(properties, rules, indexed, depth)
        case Geo(latitude, longitude):
            rules.forbid("value.point", abs(latitude) > 90 or abs(longitude) > 180)
        case str() | bytes() if indexed:
            rules.limit("value.indexed-size", _size(value), 1500)
            if _size(value) > 500:
                rules.need("value.indexed-size")
        case str() | bytes() if _size(value) > 900_000:
            raise Undefined
        case Key():
            rules.note("value.reference")
            check_lookup(value, rules)


def _size(value: Any) -> int:
    match value:
        case str():
            return len(value.encode())
        case bytes():
            return len(value)
        case Unindexed(inner):
            return _size(inner)
        case Embedded(key, properties):
            return _size([key, properties])
        case Key(path):
            return sum(map(_size, path))
        case list():
            return sum(map(_size, value))
        case dict():
            return _size([*value, *value.values()])
    return 8
