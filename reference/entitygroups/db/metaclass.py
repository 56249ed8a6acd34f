"""What happens when a model class is defined."""

from collections.abc import Mapping
from typing import Any

from entitygroups.core.keys import is_reserved
from entitygroups.db.errors import ConfigurationError, DuplicatePropertyError, ReservedWordError
from entitygroups.db.instances import KINDS, Schema
from entitygroups.db.left_out import explanation
from entitygroups.db.properties.base import Property, is_ours

RESERVED_WORDS = {"key_name"}
"""Model adds the names of its own attributes."""

PRIVATE_HOOKS = ("_load_entity_values", "_populate_entity", "_to_entity")


class PropertiedClass(type):
    """The metaclass of models, which collects their properties."""

    def __init__(
        cls: Any, name: str, bases: tuple[type, ...], dct: dict[str, Any], map_kind: bool = True
    ) -> None:
        type.__init__(cls, name, bases, dct)
        initialize_properties(cls, name, bases, dct)
        if map_kind:
            KINDS[cls.kind()] = cls


def initialize_properties(
    cls: Any, name: str, bases: tuple[type, ...], attributes: Mapping[str, Any]
) -> None:
    """Applications call this again after adding properties to a class."""
    refuse_what_would_be_ignored(cls)
    cls._db_schema = Schema(cls)
    cls._properties = {}
    for base in bases:
        for attribute, prop in getattr(base, "_properties", {}).items():
            if cls._properties.setdefault(attribute, prop) is not prop:
                raise DuplicatePropertyError(f"{name} inherits two properties {attribute!r}")
    for attribute, prop in list(attributes.items()):
        if isinstance(prop, Property):
            check_reserved_word(attribute)
            if attribute in cls._properties:
                raise DuplicatePropertyError(f"{name} already inherits property {attribute!r}")
            cls._properties[attribute] = prop
            prop.__property_config__(cls, attribute)


def check_reserved_word(attr_name: str) -> None:
    """Raise ReservedWordError if a property cannot have this attribute name."""
    if attr_name in RESERVED_WORDS or is_reserved(attr_name):
        raise ReservedWordError(
            f"{attr_name!r} is reserved on models; choose another attribute name, and give the "
            "property name= if the stored name matters"
        )


def is_exposed(name: str) -> bool:
    """Whether a stored name can be an attribute of an Expando."""
    return name[0] != "_" and name not in RESERVED_WORDS


def refuse_what_would_be_ignored(model: type) -> None:
    """A property of Google's would never be stored, and a private hook of theirs never called."""
    for cls in model.__mro__[:-1]:
        for attribute, value in () if is_ours(cls) else vars(cls).items():
            if attribute in PRIVATE_HOOKS:
                raise ConfigurationError(
                    f"{cls.__name__}.{attribute} overrides a private method of Google's SDK; "
                    "override put or from_entity instead"
                )
            googles = [
                base for base in type(value).__mro__ if base.__module__.startswith("google.")
            ]
            if any(base.__name__ == "Property" for base in googles):
                nearest = googles[0]
                advice = explanation(nearest.__name__) or "use a property class of entitygroups.db"
                raise ConfigurationError(
                    f"{cls.__name__}.{attribute} is a {type(value).__name__} built on "
                    f"{nearest.__module__}; {advice}"
                )
