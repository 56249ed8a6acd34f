"""The words of App Engine's GQL. The tests of ``db`` run its queries."""

import pytest

from entitygroups.core.errors import BadQueryError
from entitygroups.gql.app_engine import parse


def test_names_and_parameters_may_be_in_any_script():
    statement = parse("select ſum from 故事 where é.名\u3000= :名")
    assert (statement.selected, statement.kind) == (("ſum",), "故事")
    assert (statement.filters[0][0], statement.parameters) == ("é.名", {"名"})


@pytest.mark.parametrize("rest", ["WHERE a = falſe", "WHERE a ın :1", "ORDER BY a deſc"])
def test_a_keyword_has_only_ascii_letters(rest):
    with pytest.raises(BadQueryError, match="unexpected"):
        parse(f"SELECT * FROM A {rest}")
