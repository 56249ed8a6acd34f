"""Finding the code that upholds a clause."""

from pathlib import Path

from docs.sitekit import code, specification

SOURCE = '''\
"""About all of it (a.module)."""

LIMIT = 5  # a.constant


class Keeper:
    def short(self, key):
        """Keep it (a.docstring, a.max-500)."""
        return key.size

    def long(self):
{filler}
        if self.wrong:
            raise Error(clause="a.error")
'''.format(filler="        self.step()\n" * code.MOST_LINES)
FOUND = dict(code.mentions_in(SOURCE, Path("file.py")))


def test_an_attribute_is_no_slug():
    assert list(FOUND) == ["a.module", "a.constant", "a.docstring", "a.max-500", "a.error"]


def test_a_short_function_is_shown_whole():
    excerpt = FOUND["a.max-500"]
    assert (excerpt.line, excerpt.is_whole) == (7, True)
    assert excerpt.text.splitlines()[::2] == ["def short(self, key):", "    return key.size"]


def test_of_a_long_function_or_a_module_one_statement_is_shown():
    assert FOUND["a.error"].text == 'if self.wrong:\n    raise Error(clause="a.error")'
    assert FOUND["a.constant"].text == "LIMIT = 5  # a.constant"


def test_a_rule_is_found_in_the_core():
    first, *_ = code.excerpts("name.reserved")
    assert first.file.startswith("entitygroups/core/")
    assert "raise" in first.text


def test_every_clause_that_has_cases_has_code():
    assert [slug for slug in specification.cases_by_clause() if not code.excerpts(slug)] == []
    assert code.excerpts("tx.no-such-rule") == []
