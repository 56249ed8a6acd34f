"""The properties that hold one value, other than times and references."""

from collections.abc import Callable, Container
from typing import Any, NoReturn, Self, TypeVar, overload

from entitygroups.core.sortable import SIGN
from entitygroups.db import datatypes as types
from entitygroups.db.base_property import AUTO_UPDATE_UNCHANGED, Property
from entitygroups.db.errors import DerivedPropertyError
from entitygroups.db.users import User, get_current_user, is_user

T = TypeVar("T")


class StringProperty(Property[str]):
    """Short text, on one line unless ``multiline`` is set."""

    MAX_LENGTH = 1500
    _loads_as_is = str

    def __init__(self, verbose_name: str | None = None, multiline: bool = False, **kwds: Any):
        super().__init__(verbose_name, **kwds)
        self.multiline = multiline

    def _typed(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise self._wrong_type("a str", value)
        if "\n" in value and not self.multiline:
            raise self._refusal("is not multi-line; declare it with multiline=True")
        if len(value) > self.MAX_LENGTH:
            raise self._refusal(f"is over {self.MAX_LENGTH} characters; use a TextProperty")
        return value


class ZeroIsValue(Property[T]):
    def empty(self, value: Any) -> bool:
        return value is None

    def _typed(self, value: Any) -> Any:
        if not isinstance(value, self.data_type):
            raise self._wrong_type(f"a {self.data_type.__name__}", value)
        return value


class IntegerProperty(ZeroIsValue[int]):
    """An integer of 64 bits."""

    data_type: Any = int
    _loads_as_is = int

    def _typed(self, value: Any) -> Any:
        if type(value) is bool or not isinstance(value, int):
            raise self._wrong_type("an int", value)
        if not -SIGN <= value < SIGN:
            raise self._refusal("must fit in 64 bits")
        return value


class FloatProperty(ZeroIsValue[float]):
    """A floating-point number."""

    data_type = _loads_as_is = float


class BooleanProperty(ZeroIsValue[bool]):
    """True or False."""

    data_type = _loads_as_is = bool


class Converted(Property[T]):
    """A value becomes a ``data_type`` first, and is checked afterwards."""

    def validate(self, value: Any) -> Any:
        if value is not None and not isinstance(value, self.data_type):
            try:
                value = self.data_type(value)
            except TypeError:
                raise self._wrong_type(f"a {self.data_type.__name__}", value) from None
        return super().validate(value)


class UnindexedProperty(Converted[T]):
    """The base of the properties whose values are never indexed."""

    def __init__(self, *args: Any, **kwds: Any) -> None:
        self._require_parameter(kwds, "indexed", False)
        del kwds["indexed"]  # it is the value's class that stays out of indexes; None does not
        super().__init__(*args, **kwds)


class TextProperty(UnindexedProperty[str]):
    """Long text, which is not indexed."""

    data_type = types.Text


class BlobProperty(UnindexedProperty[bytes]):
    """Long bytes, which are not indexed."""

    data_type = types.Blob


class ByteStringProperty(Converted[bytes]):
    """Short bytes, which are indexed."""

    MAX_LENGTH = 1500
    data_type = types.ByteString

    def validate(self, value: Any) -> Any:
        return super().validate(value.encode() if isinstance(value, str) else value)

    def _typed(self, value: Any) -> Any:
        if len(value) > self.MAX_LENGTH:
            raise self._refusal(f"is over {self.MAX_LENGTH} bytes; use a BlobProperty")
        return value


class Coerced(Property[T]):
    """A value is checked first, and becomes a ``data_type`` afterwards."""

    def _typed(self, value: Any) -> Any:
        return value if isinstance(value, self.data_type) else self.data_type(value)


class CategoryProperty(Coerced[str]):
    """A tag or a keyword."""

    data_type = types.Category


class EmailProperty(Coerced[str]):
    """An email address. Its form is not checked."""

    data_type = types.Email


class LinkProperty(Coerced[str]):
    """A full URL."""

    data_type = types.Link

    def _typed(self, value: Any) -> Any:
        from urllib.parse import urlsplit

        link = super()._typed(value)
        if not urlsplit(link).netloc:
            raise self._refusal(f"must be a URL with a host, not {link!r}")
        return link


class PhoneNumberProperty(Coerced[str]):
    """A telephone number."""

    data_type = types.PhoneNumber


class PostalAddressProperty(Coerced[str]):
    """A postal address."""

    data_type = types.PostalAddress


class GeoPtProperty(Coerced[types.GeoPt]):
    """A latitude and a longitude, in degrees."""

    data_type = types.GeoPt


class IMProperty(Coerced[types.IM]):
    """An instant messaging protocol and address."""

    data_type = types.IM


class RatingProperty(IntegerProperty):
    """An integer from 0 to 100."""

    data_type = types.Rating

    def _typed(self, value: Any) -> Any:
        return types.Rating(super()._typed(value))


class UserProperty(Property[User]):
    """A user account, known by its email address."""

    data_type = User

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

    def _typed(self, value: Any) -> Any:
        if not is_user(type(value)):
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
