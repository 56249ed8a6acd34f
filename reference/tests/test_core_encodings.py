"""Keys and values survive their encodings, and sort as the rules say."""

import math
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entitygroups.core.errors import InvalidError
from entitygroups.core.keys import decode_key, partition_of
from entitygroups.core.records import decode_record, encode_record
from entitygroups.core.values import Embedded, Point, Tagged, index_form, index_form_end

HOME = partition_of("example")
texts = st.text("\x00\x01aZÿ中\uffff😀{", min_size=1, max_size=3)
integers = st.integers(-(2**63), 2**63 - 1)
paths = st.lists(st.tuples(texts, texts | integers.filter(bool)), min_size=1, max_size=3)
keys = paths.map(HOME.key_at)
points = st.builds(Point, st.floats(-90, 90), st.floats(-180, 180))
moments = st.datetimes().map(lambda moment: moment.replace(fold=0))
singles = st.one_of(
    st.none(),
    st.booleans(),
    integers,
    st.floats(),
    texts,
    st.binary(),
    moments,
    keys,
    points,
)
values = st.recursive(
    singles,
    lambda inner: (
        st.builds(Tagged, singles, st.integers(0, 22), st.booleans())
        | st.builds(Embedded, st.none() | keys, st.dictionaries(texts, inner | st.lists(inner)))
    ),
    max_leaves=5,
)


def path_order(path):
    return [(kind, isinstance(name, str), name) for kind, name in path]


def value_order(value):
    if isinstance(value, datetime):
        since = value - datetime(1970, 1, 1)
        value = (since.days * 86400 + since.seconds) * 10**6 + since.microseconds
    if isinstance(value, str):
        value = value.encode()
    rank = [type(None), int, bool, bytes, float, Point, type(HOME.key("A"))].index(type(value))
    if isinstance(value, float):
        return rank, () if math.isnan(value) else (value,)
    return rank, path_order(value.path) if rank == 6 else 0 if value is None else value


@given(paths, paths)
def test_keys_sort_element_by_element(left, right):
    assert (HOME.key_at(left) < HOME.key_at(right)) == (path_order(left) < path_order(right))


@given(paths, paths)
def test_only_an_ancestor_is_a_prefix(left, right):
    is_ancestor = right[: len(left)] == left
    assert HOME.key_at(right).encoded.startswith(HOME.key_at(left).encoded) == is_ancestor


@given(paths)
def test_every_way_to_make_a_key_agrees(path):
    key = root = HOME.key(*path[0])
    for element in path[1:]:
        key = key.child(*element)
    assert key == HOME.key_at(path) == decode_key(HOME, key.encoded)
    assert key == decode_key(HOME, key.encoded, root)
    assert key.group == root.encoded
    assert key.child("C").with_id(7) == key.child("C", 7)
    assert HOME.key("C").with_id(7) == HOME.key("C", 7)


@given(singles, singles)
def test_values_sort_by_type_then_value(left, right):
    assert (index_form(left) < index_form(right)) == (value_order(left) < value_order(right))


@given(singles, st.binary())
def test_an_index_form_shows_where_it_ends(value, rest):
    assert index_form_end(b"xy" + index_form(value) + rest, 2) == 2 + len(index_form(value))


@given(st.dictionaries(texts, values | st.lists(values, max_size=3), max_size=4))
def test_a_record_keeps_values_and_their_types(properties):
    assert repr(decode_record(encode_record(HOME.key("A", 1), properties))) == repr(properties)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (2**63, "more than 64 bits"),
        ([[1]], "list inside a list"),
        (HOME.key("A"), "without a name"),
        (Point(90.5, 0), "beyond latitude"),
        (Tagged([1], 0, False), "on the elements"),
        ({"a": 1}, "type dict"),
        (datetime(2009, 1, 1, tzinfo=UTC), "type datetime"),
        ("\ud800", "lone surrogate"),
        (["a", "中" * 501], "property 'p': element 1: .* has 1503"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(value, cause):
    with pytest.raises(InvalidError, match=cause):
        encode_record(HOME.key("A", 1), {"p": value})
