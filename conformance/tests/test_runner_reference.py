"""The reference passes every case in every edition, one test each."""

import pytest

from entitygroups_conformance import testing


@pytest.fixture(scope="module")
def check():
    with testing.connect("reference") as check:
        yield check


@pytest.mark.parametrize("case", testing.cases("gae-2008", "gae-2009", "datastore", "firestore"))
def test_conformance(check, case):
    check(case)
