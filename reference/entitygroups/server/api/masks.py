"""A property mask narrows a read or a write to some properties, named by dotted paths."""

import re

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.records import MAX_NESTING, check_names
from entitygroups.core.values import Embedded, Properties, Tagged, untagged
from entitygroups.query import KEY
from entitygroups.server.api.messages import Message

Mask = dict[str, "Mask | None"]
"""For each property, the mask within it, or None for all of it."""

NAME = re.compile(r"(?:[^.\\]|\\.)++", re.DOTALL)
ESCAPE = re.compile(r"\\(.)", re.DOTALL)


def read_mask(holder: Message) -> Mask | None:
    if not holder.HasField("property_mask"):
        return None
    mask: Mask = {}
    for path in holder.property_mask.paths:
        escaped = NAME.findall(path)
        if not 0 < len(escaped) <= MAX_NESTING + 1 or ".".join(escaped) != path:
            raise BadArgumentError(f"{path!r} in the property mask is not a property path")
        if path != KEY:
            names = [ESCAPE.sub(r"\1", name) for name in escaped]
            check_names(*names)
            add_path(mask, *names)
    return mask


def add_path(mask: Mask, name: str, *rest: str) -> None:
    if not rest:
        mask[name] = None
    elif (inner := mask.setdefault(name, {})) is not None:
        add_path(inner, *rest)


def overlay(base: Properties, source: Properties, mask: Mask) -> Properties:
    """The base, but as the source has it wherever the mask points."""
    result = dict(base)
    for name, inner in mask.items():
        if inner is None:
            result.pop(name, None)
            if name in source:
                result[name] = source[name]
            continue
        old, new = (untagged(side.get(name)) for side in (base, source))
        inside = overlay(properties_in(old), properties_in(new), inner)
        if type(old) is Embedded or inside:
            holder = base[name] if type(old) is Embedded else source[name]
            value = Embedded(untagged(holder).key, inside)
            result[name] = holder._replace(value=value) if type(holder) is Tagged else value
    return result


def properties_in(value: object) -> Properties:
    return value.properties if type(value) is Embedded else {}
