"""Keys and their encoded form, against Google's SDK."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db_sdk import either_db, sdk  # noqa: F401
from entitygroups import db as ours

TEXT = st.text(min_size=1, max_size=4) | st.just("中" * 50)
IDS = st.integers(-(2**63), 2**63 - 1).filter(bool)
KEYS = st.tuples(
    st.lists(st.tuples(TEXT, TEXT | IDS), min_size=1, max_size=3).map(lambda p: sum(p, ())),
    st.sampled_from(["", "n", "tenant-1"]),
    st.sampled_from(["example", "s~demo-app"]),
)


def build(db, path, namespace, app):
    return db.Key.from_path(*path, namespace=namespace, _app=app)


@given(KEYS)
def test_the_encoded_form_is_the_sdks(parts):
    key, text = build(ours, *parts), str(build(sdk(), *parts))
    assert str(key) == text
    assert ours.Key(text) == ours.Key(text.encode() + b"==") == pickle.loads(pickle.dumps(key))
    assert (tuple(ours.Key(text).to_path()), key.namespace(), key.app()) == parts
    assert eval(repr(key), {"Key": ours.Key}) == key


@given(KEYS, st.data())
def test_a_damaged_key_is_refused_or_is_another_key(parts, data):
    text = str(build(ours, *parts))
    at = data.draw(st.integers(0, len(text) - 1))
    damaged = text[:at] + data.draw(st.sampled_from("Az_9 é")) + text[at + 1 :]
    try:
        key = ours.Key(damaged)
    except ours.BadKeyError:
        return
    assert ours.Key(damaged) == pickle.loads(pickle.dumps(key))


def test_parts_and_order(db):
    root = db.Key.from_path("P", 1, _app="s~demo-app")
    key = db.Key.from_path("A", "x", parent=root, _app="s~demo-app")
    assert str(key) == "agpzfmRlbW8tYXBwcg8LEgFQGAEMCxIBQSIBeAw"
    assert (key.kind(), key.name(), key.id(), key.id_or_name()) == ("A", "x", None, "x")
    assert (key.parent(), key.entity_group(), root.parent()) == (root, root, None)
    assert (key != str(key), root < key, len({key, db.Key(str(key))})) == (True, True, 1)


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("Key(1)", "BadArgumentError"),
        ("Key('agdleGFtcGxlcgsLEgVTdG9y')", "BadKeyError"),
        ("Key.from_path()", "BadArgumentError"),
        ("Key.from_path('A')", "BadArgumentError"),
        ("Key.from_path(1, 1)", "BadArgumentError"),
        ("Key.from_path('A', None)", "BadArgumentError"),
        ("Key.from_path('A', b'a')", "BadArgumentError"),
        ("Key.from_path('A', '')", "BadValueError"),
        ("Key.from_path('A', '中' * 501)", "BadValueError"),
        ("Key.from_path('A', 1, parent='a')", "BadArgumentError"),
        ("Key.from_path('A', 1, other=1)", "BadArgumentError"),
        ("Key.from_path('A', 1, namespace='a b')", "BadArgumentError"),
        ("Key.from_path('A', 1, parent=Key.from_path('A', 0))", "BadKeyError"),
        ("Key.from_path('A', 1, parent=Key.from_path('A', 1), namespace='n')", "BadArgumentError"),
        ("str(Key.from_path('A', 0))", "BadKeyError"),
    ],
)
def test_refusals(db, expression, error):
    with pytest.raises(getattr(db, error)):
        eval(expression, {"Key": db.Key})
