"""Property paths, and the limits that hold after a mask or a transform has been applied."""

import pytest

from entitygroups.core.errors import BadArgumentError
from entitygroups.edits.masks import parse_path
from entitygroups_conformance.targets.reference import Reference


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("box.size", ("box", "size")),
        (r"box\.size", ("box.size",)),
        ("`box.size`", ("box.size",)),
        ("shelf.`box.size`.`a`", ("shelf", "box.size", "a")),
        (r"`a\`b`", ("a`b",)),
        ("a`b.c", ("a`b", "c")),
    ],
)
def test_a_dot_in_a_name_is_escaped_or_quoted(text, path):
    assert parse_path(text) == path


@pytest.mark.parametrize("text", ["", ".", "a.", ".a", "a..b", "a\\"])
def test_a_malformed_path_is_refused(text):
    with pytest.raises(BadArgumentError, match="not a property path"):
        parse_path(text)


def test_a_masked_write_cannot_make_an_entity_too_large():
    def put(name):
        value = {name: {"unindexed": "a" * 600_000}}
        mutation = {"op": "put", "key": {"path": [{"kind": "A", "name": "a"}]}, "value": value}
        return target.send(
            {"op": "write", "client": "", "mutations": [mutation | {"mask": [name]}]}
        )

    target = Reference()
    target.send({"op": "reset", "edition": "firestore"})
    assert "ok" in put("p")
    assert put("q")["detail"].endswith("[entity.size]")
