"""How examples run, and that those which prove a clause hold on Google's SDK too."""

import pytest

from docs.sitekit import console, specification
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


def test_a_replay_shows_only_the_last_example():
    assert console.replay("gae-2009", ["a = 2\na", "a * 3\nprint('x')"]) == "6\nx\n"


def test_an_error_shows_as_at_the_prompt():
    output = console.replay("gae-2009", ["1 / 0\n'next'"])
    assert output.startswith('Traceback (most recent call last):\n  File "<example 1>", line 1')
    assert output.endswith("ZeroDivisionError: division by zero\n'next'\n")
    assert "SyntaxError" in console.replay("gae-2009", ["def"])


def test_output_is_bounded():
    output = console.replay("gae-2009", ["for _ in range(99): print('x' * 9999)"])
    assert len(output) < console.LONGEST_OUTPUT + 10
    assert output.endswith("[...]\n")
