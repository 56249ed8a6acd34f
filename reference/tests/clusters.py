"""Fixtures for the tests that start a MongoDB cluster."""

import itertools

import pytest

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
