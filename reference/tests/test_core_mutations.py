"""Versions, masks and transforms, down to the types of the values."""

from math import nan

import pytest

from entitygroups.core.errors import BadArgumentError, BadRequestError, PreconditionError
from entitygroups.core.keys import MAX_INTEGER, partition_of
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Embedded, Point, Tagged, frozen
from entitygroups.edits.masks import parse_mask, parse_path
from entitygroups.edits.mutations import with_edit
from entitygroups.edits.transforms import Transform
from entitygroups.edits.versions import NO_BASE, Base
from entitygroups.stores.opening import open_datastore
from writing import put, read

KEY = partition_of("example").key("K", 1)


@pytest.fixture
def datastore():
    return open_datastore(None, "firestore")


def write(datastore, properties, mask=None, transforms=(), base=NO_BASE, **options):
    mutation = with_edit(put(KEY, properties, **options), mask, transforms, base)
    [outcome] = datastore.write([mutation]).outcomes
    return outcome


def box(**properties):
    return Embedded(None, frozen(properties))


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        (1, 1, False),
        (nan, float("nan"), False),
        (box(a=1, b=(2,)), box(b=(2,), a=1), False),
        (1, 1.0, True),
        (1, True, True),
        (0.0, -0.0, True),
        ((1.0, 2.0), Point(1.0, 2.0), True),
        (1, Tagged(1, indexed=False), True),
        (box(a=(1,)), box(a=(1.0,)), True),
    ],
)
def test_only_a_change_makes_a_new_version(datastore, old, new, changes):
    first, second = write(datastore, {"x": old}).after, write(datastore, {"x": new}).after
    assert (second.version > first.version) == changes
    assert second.created == first.created


def test_a_stale_base_version_leaves_its_mutation_out_or_fails_the_commit(datastore):
    stale = write(datastore, {"x": 1}).after.version
    current = write(datastore, {"x": 2}).after.version
    assert write(datastore, {"x": 3}, base=Base(stale)).conflict
    assert write(datastore, {"x": 3}, base=Base(current + 1, is_time=True)).conflict
    with pytest.raises(PreconditionError):
        write(datastore, None, base=Base(stale, on_conflict="fail"))
    assert read(datastore, KEY) == {"x": 2}
    assert not write(datastore, None, base=Base(current)).conflict
    assert read(datastore, KEY) is None


def test_a_mask_writes_and_removes_only_what_it_names(datastore):
    write(datastore, {"kept": 1, "gone": 1, "a.b": 1, "box": Tagged(box(x=1, y=1), indexed=False)})
    mask = parse_mask(["gone", "box.x", r"a\.b", "__key__"])
    write(datastore, {"kept": 2, "a.b": 2, "box": box(x=2, y=2)}, mask=mask)
    assert read(datastore, KEY) == {"kept": 1, "a.b": 2, "box": Tagged(box(x=2, y=1), 0, False)}


def test_masked_writes_cannot_grow_an_entity_past_its_limit(datastore):
    large = Tagged("x" * 600_000, indexed=False)
    write(datastore, {"a": large})
    with pytest.raises(BadRequestError, match=r"entity\.size"):
        write(datastore, {"b": large}, mask=parse_mask(["b"]))


@pytest.mark.parametrize(
    ("stored", "operation", "operand", "wanted"),
    [
        (1, "increment", 2, 3),
        (1, "increment", 2.0, 3.0),
        (True, "increment", 2, 2),
        (MAX_INTEGER, "increment", 1, MAX_INTEGER),
        (3, "maximum", 3.0, 3),
        (3, "maximum", 3.5, 3.5),
        (nan, "maximum", 1, nan),
        (1, "minimum", nan, nan),
        (-0.0, "minimum", 0, -0.0),
        ((1, nan), "append", (1.0, float("nan"), True, "NaN", True), (1, nan, True, "NaN")),
        ("text", "append", (1,), (1,)),
        ((box(a=1), 2, 2.0, None, 3), "remove", (box(a=1.0), 2, None), (3,)),
    ],
)
def test_transforms(datastore, stored, operation, operand, wanted):
    transform = Transform(parse_path("box.x"), operation, operand)
    outcome = write(datastore, {"box": box(x=stored)}, transforms=[transform])
    assert repr(read(datastore, KEY)) == repr({"box": box(x=wanted)})
    assert repr(outcome.transform_results[0]) == repr(None if type(wanted) is tuple else wanted)


def test_each_appended_element_counts_towards_the_limit_on_transforms(datastore):
    append = Transform(("x",), "append", tuple(range(500)))
    assert len(write(datastore, {}, transforms=[append]).after.properties["x"]) == 500
    with pytest.raises(BadArgumentError, match="at most 500"):
        write(datastore, {}, transforms=[append, Transform(("n",), "increment", 1)])


def test_each_mutation_of_a_transaction_sees_the_one_before(datastore):
    increment = with_edit(put(KEY, {}), [], [Transform(("n",), "increment", 1)])
    commit = Transaction(datastore).commit([increment] * 3)
    assert [list(outcome.transform_results) for outcome in commit.outcomes] == [[1], [2], [3]]
