"""The properties that hold several values. A query sees each value by itself."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any, TypeVar

from entitygroups.core import keys as core
from entitygroups.core.values import Tagged
from entitygroups.db.datatypes import Blob, Text
from entitygroups.db.keys import Key, wrap
from entitygroups.db.properties.base import Property
from entitygroups.db.users import User, is_user
from entitygroups.db.values import PLAIN, VALUE_TYPES, as_datetime, list_from_core

T = TypeVar("T")


class ListProperty(Property[list[T]]):
    """A list of values of one type. An empty list is not stored without ``write_empty_list``."""

    data_type = _trusted = list

    def __init__(
        self,
        item_type: type[T],
        verbose_name: str | None = None,
        default: list[T] | None = None,
        write_empty_list: bool | None = None,
        **kwds: Any,
    ) -> None:
        if not isinstance(item_type, type):
            raise TypeError(f"the item type must be a class, not {item_type!r}")
        if item_type not in VALUE_TYPES and not is_user(item_type):
            raise ValueError(f"a list cannot hold values of type {item_type.__name__}")
        if item_type in (Blob, Text):
            self._require_parameter(kwds, "indexed", False)
            del kwds["indexed"]
        self._require_parameter(kwds, "required", True)
        super().__init__(verbose_name, default=[] if default is None else default, **kwds)
        self.item_type: type = User if is_user(item_type) else item_type
        self._write_empty_list = bool(write_empty_list)

    def empty(self, value: Any) -> bool:
        return value is None

    def default_value(self) -> list[T]:
        return list(super().default_value())

    def validate_list_contents(self, value: list[Any]) -> list[Any]:
        wanted = self.item_type
        if wanted is bytes:
            value = [item.encode() if isinstance(item, str) else item for item in value]
        for found in set(map(type, value)):
            if not (issubclass(found, wanted) or (wanted is User and is_user(found))):
                raise self._refusal(f"must hold only {wanted.__name__}, not {found.__name__}")
        return value

    def get_value_for_datastore(self, model_instance: Any) -> Any:
        """The list may have been changed in place, so it is checked again."""
        value = super().get_value_for_datastore(model_instance)
        if not value:
            return value
        value = self.validate_list_contents(value)
        if self.validator:
            self.validator(value)
        if self.item_type is date:
            return [datetime(item.year, item.month, item.day) for item in value]
        return [*map(as_datetime, value)] if self.item_type is time else value

    def make_value_from_datastore(self, value: Any) -> Any:
        if self.item_type in (date, time) and isinstance(value, list):
            part = datetime.date if self.item_type is date else datetime.time
            return [part(item) if isinstance(item, datetime) else item for item in value]
        return value

    def _converter_from(self, stored: type) -> Callable[[Any], Any] | None:
        wanted = {self.item_type}
        is_plain, holds_keys = wanted <= PLAIN, self.item_type is Key

        def load(items: Any) -> Any:
            classes = set(map(type, items))
            if is_plain and classes == wanted:
                return list(items)
            if holds_keys and classes == {core.Key}:
                return [*map(wrap, items)]
            if is_plain and classes == {Tagged}:  # as in an unindexed list
                values, meanings, _ = zip(*items)  # noqa: B905
                if not any(meanings) and wanted.issuperset(map(type, values)):
                    return list(values)
            loaded = list_from_core(items)
            if wanted.issuperset(map(type, loaded)):
                return loaded
            return self.validate(self.make_value_from_datastore(loaded))

        return load if stored is tuple else None

    def make_value_from_datastore_index_value(self, index_value: Any) -> Any:
        return self.make_value_from_datastore([index_value])

    def validate(self, value: Any) -> Any:
        value = super().validate(value)
        if isinstance(value, list):
            return self.validate_list_contents(value)
        if value is not None:
            raise self._wrong_type("a list", value)
        return value


class StringListProperty(ListProperty[str]):
    """A list of short texts."""

    def __init__(
        self,
        verbose_name: str | None = None,
        default: list[str] | None = None,
        write_empty_list: bool | None = None,
        **kwds: Any,
    ) -> None:
        super().__init__(str, verbose_name, default, write_empty_list, **kwds)
