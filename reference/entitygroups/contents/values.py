"""Telling the types of value apart. The types themselves are in ``core.values``."""

from datetime import datetime, timedelta

from entitygroups.core.values import Embedded, Tagged, Time, Value

EPOCH = datetime(1970, 1, 1)
PROJECTED_MEANING = 18  # a value that a projection read from an index
USER_MEANING = 20  # an embedded entity that is an App Engine user
VECTOR_MEANING = 31  # a list that is one vector


def microseconds(moment: datetime) -> Time:
    return (moment - EPOCH) // timedelta.resolution


def untagged(value: Value) -> Value:
    if isinstance(value, Tagged):
        return value.value
    return value


def is_list(value: Value) -> bool:
    return type(value) is tuple


def is_user(value: Value) -> bool:
    if not isinstance(value, Tagged):
        return False
    return value.meaning == USER_MEANING and isinstance(value.value, Embedded)
