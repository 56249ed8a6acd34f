"""The properties for dates and times, which are all stored as moments."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from entitygroups.db.properties.base import AUTO_UPDATE_UNCHANGED, Property
from entitygroups.db.values import as_datetime

T = TypeVar("T")


class DateTimeProperty(Property[datetime]):
    """A moment, stored in UTC. ``auto_now`` stamps each put, and ``auto_now_add`` the creation."""

    data_type: Any = datetime
    _trusted: ClassVar[type] = datetime

    def __init__(
        self,
        verbose_name: str | None = None,
        auto_now: bool = False,
        auto_now_add: bool = False,
        **kwds: Any,
    ) -> None:
        super().__init__(verbose_name, **kwds)
        self.auto_now, self.auto_now_add = auto_now, auto_now_add

    @staticmethod
    def now() -> Any:
        moment = datetime.now(UTC)
        return datetime.combine(moment, moment.time())  # without the zone, quicker than replace

    def default_value(self) -> Any:
        return self.now() if self.auto_now or self.auto_now_add else self.default

    def get_updated_value_for_datastore(self, model_instance: Any) -> Any:
        return as_datetime(self.now()) if self.auto_now else AUTO_UPDATE_UNCHANGED

    def validate(self, value: Any) -> Any:
        if not self._is_bare:
            value = super().validate(value)
        if isinstance(value, self.data_type) or value is None:
            return value
        if not value and self.data_type is datetime:  # the SDK stores an empty form field
            return value
        raise self._wrong_type(f"a {self.data_type.__name__}", value)


if TYPE_CHECKING:  # these do not hold datetimes, although the SDK derives them from that class

    class MomentPart(Property[T]):
        def __init__(
            self,
            verbose_name: str | None = None,
            auto_now: bool = False,
            auto_now_add: bool = False,
            **kwds: Any,
        ) -> None: ...

else:

    class MomentPart(DateTimeProperty, Property[T]):
        pass


class DateProperty(MomentPart[date]):
    """A date."""

    data_type = _trusted = date

    @staticmethod
    def now() -> date:
        return datetime.now(UTC).date()

    def get_value_for_datastore(self, model_instance: Any) -> Any:
        return as_datetime(super().get_value_for_datastore(model_instance))

    def make_value_from_datastore(self, value: Any) -> Any:
        return value.date() if isinstance(value, datetime) else value

    def _converter_from(self, stored: type) -> Callable[[Any], Any] | None:
        return datetime.date if stored is datetime else None

    def validate(self, value: Any) -> Any:
        if isinstance(value, datetime):
            raise self._wrong_type("a date", value)
        return super().validate(value)


class TimeProperty(MomentPart[time]):
    """A time of day."""

    data_type = _trusted = time

    @staticmethod
    def now() -> time:
        return datetime.now(UTC).time()

    def get_value_for_datastore(self, model_instance: Any) -> Any:
        return as_datetime(super().get_value_for_datastore(model_instance))

    def make_value_from_datastore(self, value: Any) -> Any:
        return value.time() if isinstance(value, datetime) else value

    def _converter_from(self, stored: type) -> Callable[[Any], Any] | None:
        return datetime.time if stored is datetime else None
