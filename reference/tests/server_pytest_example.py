import pytest
from google.cloud import datastore


@pytest.fixture(scope="module")
def client(session_datastore_server):
    return datastore.Client()


@pytest.mark.datastore_server
@pytest.mark.parametrize("name", ["fox", "crow"])
def test_each_test_starts_empty(client, name):
    client.put(client.entity(client.key("Story", name)))
    assert len(list(client.query(kind="Story").fetch())) == 1
