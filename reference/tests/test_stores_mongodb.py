"""Where groups lie on a real cluster, and what its shards and routers are asked."""

# ruff: noqa: F811

import os
import random
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bank
from bank import BANK
from clusters import ROOTS, cluster, datastore, shards_of_groups, url  # noqa: F401
from entitygroups.query import Filter, Order, Query, run
from entitygroups.server.process import running
from entitygroups.stores.encoding.keys import encode_group
from serving import Api, RefusedError
from storing import put

pytest.importorskip("pymongo")
from pymongo import InsertOne

from entitygroups.stores.mongodb.cluster import SHARDS
from entitygroups.stores.mongodb.documents import SessionRows

on_cluster = pytest.mark.mongodb


@on_cluster
def test_no_group_is_split_and_every_shard_has_some(cluster, datastore):
    children = [root.child("Note").with_id(n).child("Line") for root in ROOTS for n in (1, 2)]
    put(datastore, {key: {"n": n, "tags": ("a", n)} for n, key in enumerate(children)})
    placed = shards_of_groups(cluster, datastore)
    assert placed.keys() >= {encode_group(root) for root in ROOTS}
    assert {len(shards) for shards in placed.values()} == {1}
    assert set().union(*(placed[encode_group(root)] for root in ROOTS)) == set(SHARDS)


@on_cluster
def test_an_ancestor_query_asks_one_shard(cluster, datastore):
    notes = [(root.child("Note", n), n) for root in ROOTS[:6] for n in range(1, 51)]
    put(datastore, {key: {"n": n, "odd": n % 2} for key, n in notes})
    placed = shards_of_groups(cluster, datastore)

    def requests_served(shard):
        with cluster.client(shard) as client:
            totals = client.admin.command("top")["totals"]
            return totals[datastore.storage.documents.full_name]["queries"]["count"]

    def shards_asked(query, count):
        before = {shard: requests_served(shard) for shard in SHARDS}
        assert len(run(query, datastore).entities) == count
        return {shard for shard in SHARDS if requests_served(shard) > before[shard]}

    assert shards_asked(Query(BANK, "Note"), 300) == set(SHARDS)
    for root in ROOTS[:6]:
        home = placed[encode_group(root)]
        assert shards_asked(Query(BANK, None, root), 51) == home
        assert shards_asked(Query(BANK, "Note", root, [Filter("odd", "=", 1)]), 25) == home
        assert shards_asked(Query(BANK, "Note", root, orders=[Order("n", True)]), 50) == home


@on_cluster
def test_a_query_never_sees_half_of_a_commit_across_shards(datastore):
    chance = random.Random(0)
    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(
            lambda: [bank.random_transfer(datastore, chance, ROOTS) for _ in range(60)]
        )
        totals = set()
        while not (totals and writer.done()):
            accounts = run(Query(BANK, "Account"), datastore).entities
            totals.add(sum(account.properties["balance"] for account in accounts))
    assert totals == {bank.OPENING_BALANCE * len(ROOTS)}
    assert bank.audit(datastore, writer.result()) == 60


@on_cluster
def test_a_commit_through_one_router_is_seen_through_another(cluster, url, datastore):
    other = bank.open_bank(url.replace(cluster.url, cluster.add_router("router2")))
    for number, root in enumerate(ROOTS):
        put(datastore, {root: {"n": number}})
        assert other.get([root])[0].properties == {"n": number}
    other.storage.close()
    cluster.kill("router2")


@on_cluster
def test_servers_that_share_a_cluster_lose_no_update(url):
    key = {"path": [{"kind": "Counter", "name": "hits"}]}

    def count(api, **options):
        found = api.call("Lookup", keys=[key], **options).get("found")
        return int(found[0]["entity"]["properties"]["n"]["integerValue"]) if found else 0

    def add_ten(api):
        added = 0
        while added < 10:
            transaction = api.call("BeginTransaction")["transaction"]
            seen = count(api, readOptions={"transaction": transaction})
            entity = {"key": key, "properties": {"n": {"integerValue": seen + 1}}}
            try:
                api.write({"upsert": entity}, transaction=transaction)
                added += 1
            except RefusedError as error:
                assert str(error).startswith("ABORTED")

    with running("--store", url) as first, running("--store", url) as second:
        apis = [Api(first), Api(second, "grpc")]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(add_ten, apis * 2))
        assert [count(api) for api in apis] == [40, 40]


@on_cluster
def test_an_entity_with_many_indexed_values_is_written_in_few_requests(datastore, monkeypatch):
    sizes, send = [], SessionRows._send
    monkeypatch.setattr(
        SessionRows,
        "_send",
        lambda rows, many: (
            sizes.append(sum(type(one) is not InsertOne for one in many)),
            send(rows, many),
        ),
    )
    query = Query(BANK, "Account", filters=[Filter("values", "=", 19_000)])
    for values, matches in ((range(19_990), 1), ((), 0)):
        put(datastore, {ROOTS[0]: {"values": tuple(values)}})
        assert len(run(query, datastore).entities) == matches
    assert max(sizes) < 50


@on_cluster
def test_the_command_starts_a_cluster_and_leaves_nothing_behind(tmp_path):
    count_shards = (
        "import os, pymongo; url = os.environ['ENTITYGROUPS_CLUSTER'];"
        "print(url); raise SystemExit(pymongo.MongoClient(url).config.shards.count_documents({}))"
    )
    command = [sys.executable, "-m", "entitygroups.stores.mongodb.cluster", "--"]
    result = subprocess.run(
        [*command, sys.executable, "-c", count_shards],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
    )
    assert result.returncode == 3
    assert not list(tmp_path.iterdir())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(result.stdout.rpartition(b":")[2])))
