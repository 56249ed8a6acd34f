"""Each field and enum value of the v1 protos has a case that exercises it, or a reason."""

import json

import pytest

from evidence import api_coverage

REWRITE = "rewrite the record with: python -m evidence.api_coverage"


@pytest.fixture(scope="module")
def measured(datastore_servers):
    datastore_servers("datastore").reset()
    datastore_servers("firestore").reset()
    return api_coverage.measure(datastore_servers)


def test_every_name_has_cases_or_a_reason_and_not_both_and_the_record_is_true(measured):
    reasons = {name for name in measured if api_coverage.reason_for(name)}
    assert {name for name, cases in measured.items() if not cases} == reasons

    rows = json.loads(api_coverage.RECORD.read_bytes())
    assert [row["name"] for row in rows] == list(measured), REWRITE
    for row in rows:
        assert row.get("reason") == api_coverage.reason_for(row["name"]), REWRITE
        assert set(row.get("cases", ())) <= set(measured[row["name"]]), REWRITE
