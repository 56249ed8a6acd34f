"""Transactions that are abandoned, and commits whose outcome is in doubt."""

import pytest

from entitygroups.core.errors import (
    BadRequestError,
    OutcomeUnknownError,
    StoreError,
    TransactionFailedError,
    UnavailableError,
)
from entitygroups.core.keys import partition_of
from entitygroups.server.api import transactions
from entitygroups.server.api.messages import METHODS
from entitygroups.server.api.service import Service
from entitygroups.stores.opening import open_datastore
from serving import (
    TRANSPORTS,
    Api,
    RefusedError,
    key,
    put,
    running_here,
)

A = key("A", 1)
HOME = partition_of("example")


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (UnavailableError, "UNAVAILABLE"),
        (OutcomeUnknownError, "DATA_LOSS"),
        (StoreError, "FAILED_PRECONDITION"),
    ],
)
def test_a_commit_that_may_have_been_applied_is_not_rerun(monkeypatch, error, status):
    from google.api_core.exceptions import GoogleAPICallError
    from google.cloud import ndb

    service, commits = Service(), []

    def fail(keys):
        commits.append(keys)
        raise error("the store's own words")

    monkeypatch.setattr(service.storage, "update", fail)
    with running_here(service) as server:
        for transport in TRANSPORTS:
            with pytest.raises(RefusedError, match=f"{status}: the store's own words"):
                Api(server, transport).write(put(A))
        if error is OutcomeUnknownError:
            for name, text in server.environment.items():
                monkeypatch.setenv(name, text)
            with ndb.Client().context(), pytest.raises(GoogleAPICallError):
                ndb.transaction(ndb.Key("A", 1).delete)
            assert len(commits) == len(TRANSPORTS) + 1


class Table:
    """Open transactions on a clock that the test moves."""

    def __init__(self):
        self.now = 0
        self.open = transactions.Transactions(open_datastore(None, "datastore"), lambda: self.now)

    def begin(self):
        handle = self.open.begin(HOME, METHODS["BeginTransaction"].request().transaction_options)
        return handle, self.open.use(HOME, handle)


def test_a_transaction_expires_after_60_idle_seconds_or_270_in_all():
    table = Table()
    (_, idle), (busy, _) = table.begin(), table.begin()
    for table.now in (60, 61, 120, 180, 240, 270):
        table.open.expire()
        assert table.open.use(HOME, busy).active
        assert idle.active == (table.now <= 60)
    table.now = 271
    with pytest.raises(BadRequestError, match="expired"):
        table.open.use(HOME, busy)


def test_abandoned_transactions_give_way_to_those_in_use():
    table = Table()
    busy, _ = table.begin()
    abandoned = []
    for _ in range(3 * transactions.MAX_OPEN):
        abandoned.append(table.begin())
        assert table.open.use(HOME, busy).active
    assert sum(one.active for _, one in abandoned) == transactions.MAX_OPEN - 1
    with pytest.raises(TransactionFailedError):
        table.open.use(HOME, abandoned[0][0])


def test_a_retry_names_a_transaction_that_the_server_has_issued(datastore_server):
    api = Api(datastore_server)
    forgotten = api.begin()
    datastore_server.reset()
    api.begin(readWrite={"previousTransaction": forgotten})
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*previous_transaction"):
        api.begin(readWrite={"previousTransaction": "bWFkZSB1cA=="})
