"""What happens when a model class is defined."""

from typing import Any

from entitygroups.core.keys import RESERVED
from entitygroups.db.base_property import Property
from entitygroups.db.errors import ConfigurationError, DuplicatePropertyError, ReservedWordError
from entitygroups.db.instances import KINDS, Schema

RESERVED_WORDS = {"key_name"}
"""Model adds the names of its own attributes."""


class PropertiedClass(type):
    """The metaclass of models, which collects their properties."""

    def __init__(
        cls: Any, name: str, bases: tuple[type, ...], dct: dict[str, Any], map_kind: bool = True
    ) -> None:
        type.__init__(cls, name, bases, dct)
        refuse_foreign_properties(cls)
        cls._db_schema = Schema(cls)
        cls._properties = {}
        for base in bases:
            for attribute, prop in getattr(base, "_properties", {}).items():
                if cls._properties.setdefault(attribute, prop) is not prop:
                    raise DuplicatePropertyError(f"{name} inherits two properties {attribute!r}")
        for attribute, prop in dct.items():
            if isinstance(prop, Property):
                check_reserved_word(attribute)
                if attribute in cls._properties:
                    raise DuplicatePropertyError(f"{name} already inherits property {attribute!r}")
                cls._properties[attribute] = prop
                prop.__property_config__(cls, attribute)
        if map_kind:
            KINDS[cls.kind()] = cls


def check_reserved_word(attr_name: str) -> None:
    """Raise ReservedWordError if a property cannot have this attribute name."""
    if attr_name in RESERVED_WORDS or (attr_name[:2] == "__" and RESERVED.fullmatch(attr_name)):
        raise ReservedWordError(
            f"{attr_name!r} is reserved on models; choose another attribute name, and give the "
            "property name= if the stored name matters"
        )


def refuse_foreign_properties(model: type) -> None:
    """A property of Google's would look as if it worked, and never be stored."""
    for cls in model.__mro__:
        for attribute, value in vars(cls).items():
            for base in type(value).__mro__:
                if base.__name__ == "Property" and base.__module__.startswith("google."):
                    raise ConfigurationError(
                        f"{cls.__name__}.{attribute} is a {type(value).__name__} built on "
                        f"{base.__module__}; use a property class of entitygroups.db"
                    )
