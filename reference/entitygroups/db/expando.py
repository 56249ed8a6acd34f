"""Models whose instances may each have properties of their own."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from entitygroups.db.instances import Stored
from entitygroups.db.keys import Key
from entitygroups.db.metaclass import check_reserved_word, is_exposed
from entitygroups.db.model import Model
from entitygroups.db.users import is_user
from entitygroups.db.values import PLAIN, VALUE_TYPES

ASSIGNABLE = VALUE_TYPES | PLAIN | {list, tuple}


class Expando(Model):
    """A model that also stores any other attribute whose name does not start with ``_``."""

    # A dynamic property is among the stored values, and is an ordinary attribute as well.
    _db_dynamic = True

    def __init__(
        self,
        /,
        parent: Model | Key | None = None,
        key_name: str | None = None,
        _app: Any = None,
        **kwds: Any,
    ) -> None:
        super().__init__(parent, key_name, _app, **kwds)
        declared, stored = self._db_schema.declared, kwds.pop("_from_entity", None)
        for name, value in kwds.items():
            if isinstance(stored, Stored) and name in stored and stored[name] is value:
                continue  # Model has taken it over, as it was stored
            if name not in declared and name != "key" and not has_setter(type(self), name):
                setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name[:4] == "_db_":
            vars(self)[name] = value
            return
        check_reserved_word(name)
        if name[:1] != "_" and not has_setter(type(self), name):
            if type(value) not in ASSIGNABLE and not is_user(type(value)):
                raise TypeError(f"an Expando cannot store a value of type {type(value).__name__}")
            self._db_values[name] = value
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        object.__delattr__(self, name)
        self._db_values.pop(name, None)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def dynamic_properties(self) -> list[str]:
        """Return the names of the properties that the class does not declare."""
        return [name for name in self._db_values if name in vars(self) and name[:1] != "_"]

    def _db_expose(self, names: tuple[str, ...]) -> None:
        """A name that cannot be an attribute is kept out of sight, and written back by a put."""
        attributes, values = vars(self), self._db_values
        for name in exposed(names):
            attributes[name] = values[name]


@lru_cache(maxsize=256)
def exposed(names: tuple[str, ...]) -> list[str]:
    return [*filter(is_exposed, names)]


def has_setter(cls: type, name: str) -> bool:
    return hasattr(getattr(cls, name, None), "__set__")
