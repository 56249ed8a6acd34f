"""The reference passes every case in every edition, one test each."""

import pytest

from entitygroups_conformance import testing
from entitygroups_conformance.cases.editions import EDITIONS


@pytest.fixture(scope="module")
def check():
    with testing.connect("reference") as check:
        yield check


@pytest.mark.parametrize("case", testing.cases(*EDITIONS))
def test_conformance(check, case):
    check(case)
