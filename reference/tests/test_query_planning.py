"""Unusual queries that Google's emulators serve or refuse, and that no case asks about."""

import pytest

from entitygroups.contents.values import PROJECTED_MEANING
from entitygroups.core.errors import InvalidError
from entitygroups.core.values import Tagged
from entitygroups.query import KEY, Filter, Order, Query, run
from storing import HOME, opened, put

KEYS = [HOME.key("K", number) for number in (1, 2, 3)]
PROJECTED = Tagged(KEYS[1], PROJECTED_MEANING)


@pytest.mark.parametrize(
    ("operator", "value", "wanted"),
    [
        (">", PROJECTED, [3]),
        ("in", (PROJECTED,), [2]),
        ("not in", (PROJECTED,), [1, 3]),
        ("has ancestor", PROJECTED, [2]),
    ],
)
def test_a_key_from_a_projection_can_filter_on_keys(operator, value, wanted):
    with opened(None, "firestore") as datastore:
        put(datastore, {key: {} for key in KEYS})
        page = run(Query(HOME, "K", filters=[Filter(KEY, operator, value)]), datastore)
    assert [entity.key.identifier for entity in page.entities] == wanted


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"filters": [Filter("é" * 751, "=", 1)]}, "1 to 1500 bytes"),
        ({"orders": [Order("n" * 1501)]}, "1 to 1500 bytes"),
        ({"projection": ["n"], "distinct_on": ["n", "n"]}, "each property once"),
        ({"distinct_on": [KEY]}, "not on __key__"),
    ],
)
def test_a_query_is_refused_for_the_names_in_it(parts, message):
    with opened(None, "firestore") as datastore, pytest.raises(InvalidError, match=message):
        run(Query(HOME, "K", **parts), datastore)
