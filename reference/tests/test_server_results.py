"""The server keeps the bytes of recent results, and no reader can tell."""

import tracemalloc

from entitygroups.core.keys import partition_of
from entitygroups.core.values import Entity, frozen
from entitygroups.server.api import results
from entitygroups.server.api.messages import METHODS
from serving import Api, key, put, values

A = key("A", 1)


def test_each_read_sees_its_own_version_and_mask(datastore_server):
    api, only_n = Api(datastore_server), {"paths": ["n"]}
    past = {"readTime": api.write(put(A, n=1, m=1))[0]["updateTime"]}
    for n in (1, 2, 1):
        api.write(put(A, n=n, m=n))
        for _ in range(2):
            assert api.get(A, propertyMask=only_n) == values(n=n)
            assert api.get(A) == values(n=n, m=n)
            assert api.get(A, readOptions=past) == values(n=1, m=1)


def test_a_lookup_after_a_query_has_no_cursor(datastore_server):
    api = Api(datastore_server)
    api.write(put(A, n=1))
    [queried] = api.query("A")["entityResults"]
    del queried["cursor"]
    assert api.call("Lookup", keys=[A])["found"] == [queried]


def test_metadata_follows_the_data(datastore_server):
    api = Api(datastore_server)
    for stored, representation in [(1, "INT64"), ("one", "STRING")]:
        api.write(put(A, n=stored))
        [result] = api.query("__property__")["entityResults"]
        assert result["entity"]["properties"] == values(property_representation=[representation])


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(results, "MAX_KEPT_BYTES", 100_000)
    writer, properties = results.ResultWriter(), frozen({"text": "x" * 1000})
    tracemalloc.start()
    try:
        for number in range(1, 2000):
            entity = Entity(partition_of("example").key("A", number), properties, 1, 1)
            writer.write(METHODS["Lookup"].reply().found.add(), entity, None)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 1_000_000
