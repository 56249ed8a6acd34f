"""Fixtures for the tests that start a MongoDB cluster."""

import itertools
from collections import defaultdict
from contextlib import closing

import pytest

import bank

ROOTS = [bank.BANK.key("Account", number) for number in range(1, 61)]

numbers = itertools.count()


@pytest.fixture(scope="module")
def cluster():
    from entitygroups.stores.mongodb.cluster import Cluster

    with Cluster() as running:
        yield running


@pytest.fixture
def url(cluster):
    """Names a database that nothing has used."""
    return f"{cluster.url}/test{next(numbers)}"


@pytest.fixture
def datastore(url):
    """A bank with an account at each of the roots."""
    opened = bank.open_bank(url)
    with closing(opened.storage):
        bank.open_accounts(opened, ROOTS)
        yield opened


def shards_of_groups(cluster, datastore):
    """Ask each shard itself which groups it has a document of."""
    from entitygroups.stores.mongodb.cluster import SHARDS

    found, name = defaultdict(set), datastore.storage.documents.database.name
    for shard in SHARDS:
        with cluster.client(shard) as client:
            for group in client[name].entitygroups.distinct("group"):
                found[bytes.fromhex(group)].add(shard)
    return found
