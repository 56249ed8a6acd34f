"""The properties that hold one value, other than times and references."""

from collections.abc import Callable, Container
from typing import Any, ClassVar, NoReturn, Self, TypeVar, overload

from entitygroups.contents.sizes import MAX_INDEXED_BYTES
from entitygroups.core.keys import MAX_INTEGER, MIN_INTEGER, byte_length
from entitygroups.db import datatypes as types
from entitygroups.db.errors import DerivedPropertyError
from entitygroups.db.properties.base import AUTO_UPDATE_UNCHANGED, Property
from entitygroups.db.users import User, get_current_user, is_user
from entitygroups.db.values import DEFERRED, INDEXED_MEANINGS, TO_CORE, new_tagged

T = TypeVar("T")

COPIED = {(str, types.Text), (bytes, types.Blob)}


class StringProperty(Property[str]):
    """Short text, on one line unless ``multiline`` is set."""

    MAX_LENGTH = MAX_INDEXED_BYTES
    _trusted = str

    def __init__(self, verbose_name: str | None = None, multiline: bool = False, **kwds: Any):
        super().__init__(verbose_name, **kwds)
        self.multiline = multiline

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if isinstance(value, str):
            if "\n" in value and not self.multiline:
                raise self._refusal("is not multi-line; declare it with multiline=True")
            if len(value) > self.MAX_LENGTH:
                raise self._refusal(f"is over {self.MAX_LENGTH} characters; use a TextProperty")
        elif value is not None:
            raise self._wrong_type("a str", value)
        return value


class ZeroIsValue(Property[T]):
    def empty(self, value: Any) -> bool:
        return value is None


class IntegerProperty(ZeroIsValue[int]):
    """An integer of 64 bits."""

    data_type: Any = int
    _trusted: ClassVar[type] = int

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if isinstance(value, int) and type(value) is not bool:
            if not MIN_INTEGER <= value <= MAX_INTEGER:
                raise self._refusal("must fit in 64 bits")
        elif value is not None:
            raise self._wrong_type("an int", value)
        return value


class FloatProperty(ZeroIsValue[float]):
    """A floating-point number."""

    data_type = _trusted = float

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if value is not None and not isinstance(value, float):
            raise self._wrong_type("a float", value)
        return value


class BooleanProperty(ZeroIsValue[bool]):
    """True or False."""

    data_type = _trusted = bool

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if value is not None and not isinstance(value, bool):
            raise self._wrong_type("a bool", value)
        return value


class Deferring(Property[T]):
    """A new instance holds a value of a ``DEFERRED`` class as it is stored, until it is read."""

    def _initializer(self) -> Callable[[Any], Any] | None:
        is_deferred = self.data_type in DEFERRED.values()
        if is_deferred and self._is_builtin() and not self._is_constrained():
            return self._as_stored
        return super()._initializer()

    def _as_stored(self, value: Any) -> Any:
        raise NotImplementedError


class UnindexedProperty(Deferring[T]):
    """The base of the properties whose values are never indexed."""

    def __init__(self, *args: Any, **kwds: Any) -> None:
        self._require_parameter(kwds, "indexed", False)
        del kwds["indexed"]  # it is the value's class that stays out of indexes; None does not
        super().__init__(*args, **kwds)

    def validate(self, value: Any) -> Any:
        return super().validate(self._converted(value))

    def _as_stored(self, value: Any) -> Any:
        """Making a ``Text`` or a ``Blob`` copies the value, so that waits until it is read."""
        if (type(value), self.data_type) in COPIED and value:
            return TO_CORE[self.data_type](value)
        return self.validate(value)


class TextProperty(UnindexedProperty[str]):
    """Long text, which is not indexed."""

    data_type = _trusted = types.Text


class BlobProperty(UnindexedProperty[bytes]):
    """Long bytes, which are not indexed."""

    data_type = _trusted = types.Blob


class ByteStringProperty(Property[bytes]):
    """Short bytes, which are indexed."""

    MAX_LENGTH = MAX_INDEXED_BYTES
    data_type = _trusted = types.ByteString

    def validate(self, value: Any) -> Any:
        if isinstance(value, str):
            byte_length(value)  # refuses what is not Unicode
            value = value.encode()
        value = super().validate(self._converted(value))
        if value is not None and len(value) > self.MAX_LENGTH:
            raise self._refusal(f"is over {self.MAX_LENGTH} bytes; use a BlobProperty")
        return value


class Coerced(Deferring[T]):
    """A value is checked first, and becomes a ``data_type`` afterwards."""

    def validate(self, value: Any) -> Any:
        return self._converted(super().validate(value))

    def _as_stored(self, value: Any) -> Any:
        """Good text needs to become a ``data_type`` only if it is read."""
        if type(value) is str and types.is_short_text(value):
            return new_tagged((value, INDEXED_MEANINGS[self.data_type], True))
        return self.validate(value)


class CategoryProperty(Coerced[str]):
    """A tag or a keyword."""

    data_type = _trusted = types.Category


class EmailProperty(Coerced[str]):
    """An email address. Its form is not checked."""

    data_type = _trusted = types.Email


class LinkProperty(Coerced[str]):
    """A full URL."""

    data_type = _trusted = types.Link

    def validate(self, value: Any) -> Any:
        link = super().validate(value)
        if link is not None and not types.has_host(link):
            raise self._refusal(f"must be a URL with a host, not {link!r}")
        return link


class PhoneNumberProperty(Coerced[str]):
    """A telephone number."""

    data_type = _trusted = types.PhoneNumber


class PostalAddressProperty(Coerced[str]):
    """A postal address."""

    data_type = _trusted = types.PostalAddress


class GeoPtProperty(Coerced[types.GeoPt]):
    """A latitude and a longitude, in degrees."""

    data_type = _trusted = types.GeoPt


class IMProperty(Coerced[types.IM]):
    """An instant messaging protocol and address."""

    data_type = _trusted = types.IM


class RatingProperty(Coerced[int], IntegerProperty):
    """An integer from 0 to 100."""

    data_type = _trusted = types.Rating


class UserProperty(Property[User]):
    """A user account, known by its email address."""

    data_type = _trusted = User

    def __init__(
        self,
        verbose_name: str | None = None,
        name: str | None = None,
        required: bool = False,
        validator: Callable[[Any], object] | None = None,
        choices: Container[Any] | None = None,
        auto_current_user: bool = False,
        auto_current_user_add: bool = False,
        indexed: bool = True,
    ) -> None:
        super().__init__(verbose_name, name, None, required, validator, choices, indexed)
        self.auto_current_user = auto_current_user
        self.auto_current_user_add = auto_current_user_add

    def default_value(self) -> Any:
        return get_current_user() if self.auto_current_user or self.auto_current_user_add else None

    def get_updated_value_for_datastore(self, model_instance: Any) -> Any:
        return get_current_user() if self.auto_current_user else AUTO_UPDATE_UNCHANGED

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if value is not None and type(value) is not User and not is_user(type(value)):
            raise self._wrong_type("a User", value)
        return value


class ComputedProperty(Property[T]):
    """A value computed from the instance, and stored so that queries can use it."""

    def __init__(self, value_function: Callable[[Any], T], indexed: bool = True) -> None:
        super().__init__(indexed=indexed)
        self._function = value_function

    @overload
    def __get__(self, model_instance: None, model_class: Any = None) -> Self: ...
    @overload
    def __get__(self, model_instance: object, model_class: Any = None) -> T: ...
    def __get__(self, model_instance: Any, model_class: Any = None) -> Any:
        return self if model_instance is None else self._function(model_instance)

    def __set__(self, model_instance: Any, value: object) -> NoReturn:
        raise DerivedPropertyError(f"Property {self.name} is computed, so it cannot be assigned")
