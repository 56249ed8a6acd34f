"""Keys and values survive their encodings, and sort as the rules say."""

from hypothesis import given
from hypothesis import strategies as st

from entitygroups.core.values import Embedded, Point, Tagged, frozen, is_same
from entitygroups.query.matching import rank
from entitygroups.stores.encoding.forms import directed, form_of, split_forms
from entitygroups.stores.encoding.keys import decode_key, encode_key
from entitygroups.stores.encoding.records import decode_record, encode_record
from storing import HOME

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
users = st.builds(
    lambda email, domain: Tagged(
        Embedded(None, frozen({"email": email, "auth_domain": domain})), 20
    ),
    texts,
    texts,
)


def properties_of(values):
    lists = st.lists(values, max_size=3).map(tuple)
    return st.dictionaries(texts, values | lists, max_size=4).map(frozen)


values = st.recursive(
    singles,
    lambda inner: (
        st.builds(Tagged, singles, st.integers(0, 22), st.booleans())
        | st.builds(Embedded, st.none() | keys, properties_of(inner))
    ),
    max_leaves=5,
)


@given(keys, keys)
def test_encoded_keys_sort_as_keys_do(left, right):
    assert (encode_key(left) < encode_key(right)) == (left < right)


@given(keys, paths, keys)
def test_only_an_ancestor_is_a_prefix(key, below, other):
    descendant = key._replace(path=key.path + HOME.key_at(below).path)
    assert encode_key(descendant).startswith(encode_key(key))
    is_ancestor = other.path[: len(key.path)] == key.path
    assert encode_key(other).startswith(encode_key(key)) == is_ancestor


@given(keys)
def test_a_key_survives(key):
    assert decode_key(encode_key(key)) == key


@given(singles | users, singles | users)
def test_forms_sort_as_values_do_in_both_directions(left, right):
    assert (form_of(left) < form_of(right)) == (rank(left) < rank(right))
    inverted = [directed(form_of(value), descending=True) for value in (left, right)]
    assert (inverted[0] > inverted[1]) == (rank(left) < rank(right))


@given(st.lists(st.tuples(singles | users, st.booleans())), st.binary())
def test_joined_forms_show_where_each_ends(columns, rest):
    forms = [directed(form_of(value), descending) for value, descending in columns]
    assert split_forms(b"".join(forms) + rest, len(forms)) == (forms, rest)


@given(properties_of(values))
def test_a_record_keeps_values_and_their_types(properties):
    assert is_same(decode_record(encode_record(properties)), properties)
