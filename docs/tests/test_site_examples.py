"""How examples run, and that those which prove a clause hold on Google's SDK too."""

import pytest

from docs.sitekit import specification
from docs.sitekit.browser import console
from docs.sitekit.examples import ANY_MESSAGE, Example, sessions
from docs.sitekit.extensions.examples import read
from docs.sitekit.layout import DOCS

PROOFS = {
    name: session[: index + 1]
    for page in sorted((DOCS / "spec").glob("*.rst"))
    for session in sessions(read(page))
    for index, example in enumerate(session)
    for name in example.proves
}
DOCTESTS = [c.doctest for c in specification.suite().clauses.values() if c.doctest]


@pytest.mark.parametrize("name", DOCTESTS)
def test_the_example_of_a_clause_holds_on_googles_sdk(name):
    db = pytest.importorskip("google.appengine.ext.db")
    bed = pytest.importorskip("google.appengine.ext.testbed").Testbed()
    bed.activate()
    try:
        bed.setup_env(app_id="example", overwrite=True)
        bed.init_datastore_v3_stub()
        variables = {"__name__": "__main__", "db": db}
        reports = [example.failure(variables, ANY_MESSAGE) for example in PROOFS[name]]
        assert reports[-1] == ""  # the earlier ones only set the scene
    finally:
        bed.deactivate()


def test_the_source_has_the_comments_and_not_the_output():
    example = Example(">>> # note\n>>> for n in [1]:\n...     print(n)\n1\n...\n>>> 2\n2")
    assert example.source == "# note\nfor n in [1]:\n    print(n)\n2\n"


def test_a_wrong_or_empty_example_fails():
    assert Example(">>> 1 + 1\n2").failure({}) == ""
    assert "Got:\n    2" in Example(">>> 1 + 1\n3").failure({})
    assert "no line" in Example("1 + 1").failure({})


def replay(*sources, edited=(), errors=(), edition="gae-2009", left_out=("start", "picture")):
    """The events of a run, less those of the kinds left out."""
    events = []
    examples = [
        {"number": number, "source": source, "edited": number in edited, "errors": errors}
        for number, source in enumerate(sources, 1)
    ]
    console.replay(edition, examples, events.append)
    return [event for event in events if event["kind"] not in left_out]


def printed(events):
    return "".join(event["text"] for event in events if event["kind"] == "text")


def test_an_example_knows_the_errors_that_it_shows():
    text = ">>> f()\nTraceback (most recent call last):\n  ...\na.b.BadValueError: no\n>>> 1\n1"
    assert Example(text).errors == ["BadValueError"]


def test_a_replay_shows_only_the_last_example():
    assert printed(replay("a = 2\na", "a * 3\nprint('x')")) == "6\nx\n"


def test_an_error_shows_the_readers_own_lines_and_its_clause_and_the_run_goes_on():
    model = "class Story(db.Model): pass\ndef store(name):\n    Story(key_name=name).put()"
    error, *rest = replay(model, "\nstore('1984')\n'next'")
    assert error["lines"] == [
        {"example": 2, "line": 2, "source": "store('1984')"},
        {"example": 1, "line": 3, "source": "Story(key_name=name).put()"},
    ]
    assert error["message"].startswith("BadValueError: ")
    assert error["clauses"] == ["name.leading-digit"]
    assert printed(rest) == "'next'\n"


@pytest.mark.parametrize("mistake", ["def", "return 1", "x = (1"])
def test_a_syntax_error_names_its_line_and_nothing_runs(mistake):
    [error] = replay(f"print(1)\n{mistake}")
    assert (error["type"], error["lines"][-1]["source"]) == ("SyntaxError", mistake)


def test_an_earlier_example_that_an_edit_broke_ends_the_run():
    [surprise] = replay("a = 1", "b", "'later'", edited=[1])
    assert (surprise["kind"], surprise["example"]) == ("surprise", 2)


def test_an_earlier_error_is_only_mentioned_without_an_edit_and_ignored_if_the_page_shows_it():
    surprise, *rest = replay("1 / 0", "'later'")
    assert (surprise["kind"], printed(rest)) == ("surprise", "'later'\n")
    assert replay("1 / 0", "'later'", edited=[1], errors=["ZeroDivisionError"]) == rest


@pytest.mark.parametrize(
    "pasted",
    [
        ">>> for n in [1, 2]:\n...     print(n)\n...\n1\n2",
        "print(1)\n>>> print(2)",
        ">>> print(1)\n1\n\nprint(2)",
    ],
)
def test_code_pasted_with_its_prompts_runs(pasted):
    assert printed(replay(pasted)) == "1\n2\n"


def test_output_is_bounded():
    output = printed(replay("for _ in range(99): print('x' * 9999)"))
    assert len(output) < console.LONGEST_OUTPUT + 10
    assert output.endswith("[...]\n")


MODEL = "class S(db.Model):\n    n = db.IntegerProperty()\nkey = db.Key.from_path\n"


def picture(*sources, **options):
    return replay(MODEL, *sources, left_out=(), **options)[-1]


def outline(node):
    return [node["label"], node["state"], *map(outline, node["children"])]


def test_the_picture_has_a_tree_for_each_group_and_marks_what_the_last_example_did():
    earlier = "db.put([S(key=key('S', 'a', 'S', name)) for name in 'xyz'])"
    last = "S(key=key('S', 'a', 'S', 'x'), n=1).put()\ndb.delete(key('S', 'a', 'S', 'y'))"
    drawn = picture(earlier, last + "\nS(key_name='b').put()", edition="gae-2008")
    children = [["S 'x'", "changed"], ["S 'y'", "deleted"], ["S 'z'", "stored"]]
    trees = [outline(group["root"]) for group in drawn["groups"]]
    assert trees == [["S 'a'", "absent", *children], ["S 'b'", "new"]]
    assert drawn["groups"][0]["root"]["children"][0]["properties"] == "{n: 1}"


def test_the_picture_says_which_transactions_used_each_group():
    reads = "db.run_in_transaction(db.get, key('S', 'a'))\n"
    writes = "db.run_in_transaction(db.put, [S(key_name='a'), S(key_name='b')])\n"
    drawn = picture(reads, reads + writes + "S(key_name='c').put()", edition="firestore")
    used = {group["root"]["label"]: group["transactions"] for group in drawn["groups"]}
    assert used == {"S 'a'": [1, 2], "S 'b'": [2], "S 'c'": []}


def test_the_picture_follows_a_new_connection():
    drawn = picture("S(key_name='old').put()", "db.connect()\nS(key_name='new').put()")
    assert [outline(group["root"]) for group in drawn["groups"]] == [["S 'new'", "new"]]


def test_a_picture_of_too_many_entities_keeps_those_that_changed():
    drawn = picture("for _ in range(6): db.put([S() for _ in range(100)])", "S(key_name='z').put()")
    assert outline(drawn["groups"][0]["root"]) == ["S 'z'", "new"]
    assert len(drawn["groups"]) + drawn["left_out"] == 601 > len(drawn["groups"])
