import pytest
from google.cloud import datastore


def test_a_story_is_kept(datastore_server):
    client = datastore.Client()
    story = client.entity(client.key("Story", "tale"))
    client.put(story)
    assert client.get(story.key) == story


@pytest.mark.datastore_server(edition="firestore")
def test_any_query_runs_in_a_transaction(datastore_server):
    client = datastore.Client()
    with client.transaction():
        assert list(client.query(kind="Story").fetch()) == []
