"""A property mask narrows a read or a write to some properties."""

import re
from collections.abc import Iterable

from entitygroups.contents.sizes import MAX_NESTING, measure_name
from entitygroups.contents.values import untagged
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.values import Embedded, Properties, Tagged, Value, frozen

PropertyPath = tuple[str, ...]
"""A property's name, after those of the embedded entities that hold it."""

Mask = dict[str, "Mask | None"]
"""For each name, None for the whole property, or else a mask inside its embedded entity."""

ESCAPED_NAME = re.compile(r"`(?:[^`\\]|\\.)++`(?=\.|\Z)|(?:[^.\\]|\\.)++", re.DOTALL)
QUOTED = re.compile(r"\A`(.+)`\Z", re.DOTALL)
ESCAPE = re.compile(r"\\(.)", re.DOTALL)


def parse_mask(paths: Iterable[str]) -> Mask:
    """The key is always read and written, so a mask may name it to no effect (mask.path)."""
    return mask_of(parse_path(path) for path in paths if path != "__key__")


def mask_of(paths: Iterable[PropertyPath]) -> Mask:
    rests: dict[str, list[PropertyPath]] = {}
    for path in paths:
        rests.setdefault(path[0], []).append(path[1:])
    return {name: None if () in inner else mask_of(inner) for name, inner in rests.items()}


def parse_path(text: str) -> PropertyPath:
    """Dots part the names (mask.path).

    The protos do not say how to escape a dot in a name. A backslash before it will do, and so will
    backquotes around the name, which Google's Firestore emulator asks for.
    """
    escaped = ESCAPED_NAME.findall(text)
    if not 0 < len(escaped) <= MAX_NESTING + 1 or ".".join(escaped) != text:
        raise BadArgumentError(f"{text[:120]!r} is not a property path", clause="mask.path")
    path = tuple(ESCAPE.sub(r"\1", QUOTED.sub(r"\1", name)) for name in escaped)
    for name in path:
        measure_name(name)
    return path


def masked(properties: Properties, mask: Mask | None) -> Properties:
    """What a read with this mask gives (mask.read)."""
    if mask is None:
        return properties
    return overlay(frozen({}), properties, mask)


def overlay(base: Properties, source: Properties, mask: Mask) -> Properties:
    """The base, but as the source has it wherever the mask points (mask.write)."""
    result = base.copy()
    names: Iterable[str] = mask
    if len(mask) > len(base) + len(source):  # a long mask costs no more than the entity
        names = dict.fromkeys(name for name in [*base, *source] if name in mask)
    for name in names:
        inner_mask = mask[name]
        if inner_mask is not None:
            inside = overlay(inside_of(base.get(name)), inside_of(source.get(name)), inner_mask)
            if isinstance(untagged(base.get(name)), Embedded):
                result[name] = with_inside(base[name], inside)
            elif inside:
                result[name] = with_inside(source[name], inside)
        elif name in source:
            result[name] = source[name]
        elif name in result:
            del result[name]
    return frozen(result)


def value_at(properties: Properties, path: PropertyPath) -> Value:
    """None, if there is no such property."""
    for name in path[:-1]:
        properties = inside_of(properties.get(name))
    return properties.get(path[-1])


def with_value_at(properties: Properties, path: PropertyPath, value: Value) -> Properties:
    for name in reversed(path):
        value = Embedded(None, frozen({name: value}))
    return overlay(properties, value.properties, mask_of([path]))


def inside_of(value: Value) -> Properties:
    """The properties of an embedded entity. Any other value has none."""
    value = untagged(value)
    if isinstance(value, Embedded):
        return value.properties
    return frozen({})


def with_inside(embedded: Embedded | Tagged, properties: Properties) -> Value:
    if isinstance(embedded, Tagged):
        return embedded._replace(value=with_inside(embedded.value, properties))
    return embedded._replace(properties=properties)
