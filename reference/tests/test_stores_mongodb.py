"""Where groups lie on a real cluster, and what happens when a part of it fails."""

# ruff: noqa: F811

import os
import random
import socket
import socketserver
import subprocess
import sys
import threading
import time
import traceback
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest

import bank
from bank import BANK
from clusters import cluster, url  # noqa: F401
from entitygroups.core.errors import (
    BadArgumentError,
    Error,
    OutcomeUnknownError,
    StoreError,
    TransactionFailedError,
    UnavailableError,
)
from entitygroups.query import Filter, Order, Query, run
from entitygroups.server.process import running
from entitygroups.stores.encoding.keys import encode_group
from entitygroups.stores.opening import open_datastore, open_storage
from serving import Api, RefusedError
from storing import between_steps, put
from test_stores_sqlite_files import SAMPLES, check_sample

pytest.importorskip("pymongo")
import dns.resolver
from bson import json_util
from pymongo import InsertOne
from pymongo.errors import OperationFailure

from entitygroups.stores.mongodb import database
from entitygroups.stores.mongodb.cluster import SHARDS
from entitygroups.stores.mongodb.documents import SessionRows

on_cluster = pytest.mark.mongodb
ROOTS = [BANK.key("Account", number) for number in range(1, 61)]
PATIENCE_SECONDS = 180


@pytest.fixture
def datastore(url):
    opened = bank.open_bank(url)
    with closing(opened.storage):
        bank.open_accounts(opened, ROOTS)
        yield opened


def shards_of_groups(cluster, datastore):
    """Ask each shard itself which groups it has a document of."""
    found = defaultdict(set)
    for shard in SHARDS:
        with cluster.client(shard) as client:
            for group in client[datastore.storage.documents.database.name].entitygroups.distinct(
                "group"
            ):
                found[bytes.fromhex(group)].add(shard)
    return found


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(UnavailableError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise TimeoutError


def whole_report(error):
    chain = [error]
    while chain[-1].__context__:
        chain.append(chain[-1].__context__)
    return "".join(traceback.format_exception(error)) + repr(chain)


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
def test_a_shard_killed_amid_transfers_tears_nothing_and_stops_only_its_groups(
    cluster, url, datastore
):
    placed = shards_of_groups(cluster, datastore)
    [victim] = set(SHARDS) - placed[b""] - {min(set(SHARDS) - placed[b""])}
    # The groups of a commit that the dead shard left undecided wait for it, so some stay out.
    moving, idle = ROOTS[:30], ROOTS[30:]
    elsewhere = [root for root in idle if victim not in placed[encode_group(root)]]
    stranded = next(root for root in idle if victim in placed[encode_group(root)])
    hasty = bank.open_bank(f"{url}?timeoutMS=4000")
    acknowledged, unknown, stop = [], [], threading.Event()

    def keep_transferring(seed):
        chance = random.Random(seed)
        while not stop.is_set():
            try:
                acknowledged.append(bank.random_transfer(hasty, chance, moving))
            except OutcomeUnknownError as error:
                unknown.append(error)
            except UnavailableError:
                pass

    with closing(hasty.storage), ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(keep_transferring, seed) for seed in range(4)]
        try:
            eventually(lambda: len(acknowledged) >= 30)
            cluster.kill(victim)
            try:
                for source, target in zip(elsewhere, reversed(elsewhere), strict=True):
                    if source != target:
                        acknowledged.append(bank.transfer(datastore, source, target, 5))
                        assert run(Query(BANK, "Receipt", source), datastore).entities
                with pytest.raises(UnavailableError):
                    hasty.get([stranded])
                with pytest.raises(UnavailableError, match="nothing was written"):
                    put(hasty, {stranded: None, elsewhere[0]: None})
            finally:
                cluster.revive(victim)
            before = len(acknowledged)
            eventually(lambda: len(acknowledged) >= before + 10)
        finally:
            stop.set()
    for writer in writers:
        writer.result()
    eventually(lambda: put(datastore, {root.child("Gone", 1): None for root in ROOTS}))
    stored = eventually(lambda: bank.audit(datastore, acknowledged))
    assert len(acknowledged) <= stored <= len(acknowledged) + len(unknown)


@contextmanager
def line_that_dies_in_a_commit(port):
    """Yield the port of a relay that passes one commit on, and then nothing either way."""
    dead = threading.Event()

    def relay(source, target):
        with suppress(OSError):
            while (data := source.recv(1 << 16)) and not dead.is_set():
                if b"commitTransaction" in data:
                    dead.set()
                target.sendall(data)

    def serve(client, *_):
        with socket.create_connection(("127.0.0.1", port)) as router:
            threading.Thread(target=relay, args=(client, router), daemon=True).start()
            relay(router, client)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), serve) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@on_cluster
def test_a_commit_whose_answer_is_lost_is_unknown_and_is_not_repeated(cluster, url, datastore):
    from entitygroups import db

    calls = []

    def pay():
        calls.append(1)
        account = db.get(db.Key.from_path("Account", 1))
        account.balance -= 1
        account.put()

    class Account(db.Model):
        balance = db.IntegerProperty()

    with line_that_dies_in_a_commit(cluster.ports["router"]) as port:
        relayed = url.replace(cluster.url, f"mongodb://127.0.0.1:{port}") + "?timeoutMS=5000"
        with (
            db.connect(relayed, edition="datastore", app=BANK.app),
            pytest.raises(OutcomeUnknownError, match="may or may not"),
        ):
            db.run_in_transaction(pay)
    assert len(calls) == 1
    assert datastore.get([ROOTS[0]])[0].properties == {"balance": bank.OPENING_BALANCE - 1}


@on_cluster
def test_what_a_database_cannot_serve_is_refused(cluster, url, datastore):
    with pytest.raises(BadArgumentError, match="use edition datastore"):
        open_datastore(url, "firestore")
    with pytest.raises(StoreError, match="pass app='bank'"):
        open_datastore(url, "datastore", "other")
    datastore.storage.documents.update_one({"_id": "version", "group": ""}, {"$inc": {"format": 1}})
    with pytest.raises(StoreError, match="newer version"):
        open_storage(url)
    with cluster.client("router") as client:
        client.theirs.entitygroups.insert_one({"_id": 1})
        with pytest.raises(StoreError, match="not an entitygroups store"):
            open_storage(f"{cluster.url}/theirs")
        assert list(client.theirs.entitygroups.find()) == [{"_id": 1}]


@on_cluster
def test_format_1_is_upgraded_whole_after_any_number_of_interruptions(cluster, url, monkeypatch):
    """The sample has the documents that version 0.2.0 wrote."""
    lines = (SAMPLES / "format-1-mongodb.jsonl").read_text("utf-8").splitlines()
    with closing(open_storage(url)) as storage:
        storage.documents.delete_many({})
        storage.documents.insert_many(map(json_util.loads, lines))
    monkeypatch.setattr("entitygroups.stores.rows.past.STEP", 30)
    for commits in range(2):
        left = iter(range(commits))
        with (
            between_steps(lambda left=left: next(left, None) is None and sys.exit()),
            pytest.raises(SystemExit),
        ):
            open_storage(url)
        with cluster.client("router") as client:  # version 0.2 opens only format 1
            assert client[url.rpartition("/")[2]].entitygroups.find_one("version")["format"] == 2
    check_sample(url)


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


def test_a_snapshot_that_is_too_old_aborts_its_transaction(silent_port):
    documents = database.connect(f"mongodb://127.0.0.1:{silent_port}")
    error = database.explain(documents, OperationFailure("SnapshotTooOld", 239))
    assert type(error) is TransactionFailedError


def test_a_failed_lookup_of_the_hosts_is_named(monkeypatch):
    def find_nothing(*arguments, **options):
        raise dns.resolver.NXDOMAIN

    monkeypatch.setattr(dns.resolver, "resolve", find_nothing)
    with pytest.raises(UnavailableError, match=r"DNS lookup .* does not exist") as caught:
        open_storage("mongodb+srv://me:hunter" + "2@cluster.example.invalid")
    assert "hunter2" not in whole_report(caught.value)


@on_cluster
def test_a_wrong_password_is_refused_and_not_shown(url):
    with_password = url.replace("://", "://me:hunter2@")
    with pytest.raises(StoreError, match="refused the user or the password") as caught:
        open_storage(with_password)
    assert "hunter2" not in whole_report(caught.value)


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


@pytest.fixture
def silent_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("me:{secret}@{host}/?timeoutMS=50", UnavailableError),
        ("me:{secret}@{host}/?serverSelectionTimeoutMS=50", UnavailableError),
        ("me:{secret}@{host}/?timeoutMS=50&appName=me@home", UnavailableError),
        ("me:{secret}@x@{host}", BadArgumentError),
        ("me:{secret}%zz@{host}", BadArgumentError),
        ("{host}/{secret}@{host}", BadArgumentError),
        ("me:{secret}?x@{host}", BadArgumentError),
        ("me:{secret}", BadArgumentError),
        ("me:{secret}@{host}/a.b$?timeoutMS={secret}", BadArgumentError),
        ("{host}/?tlsCertificateKeyFilePassword={secret}&tlsCAFile={secret}", BadArgumentError),
    ],
)
def test_no_error_or_warning_shows_the_password(template, expected, silent_port, recwarn):
    secret = "hunter" + "2"
    with pytest.raises(Error) as caught:
        open_storage("mongodb://" + template.format(secret=secret, host=f"127.0.0.1:{silent_port}"))
    assert caught.type is expected
    assert secret not in whole_report(caught.value) + str([w.message for w in recwarn])


@pytest.mark.parametrize(
    "command",
    [["entitygroups.server", "--host-port=127.0.0.1:0"], ["entitygroups_conformance", "run"]],
)
def test_no_command_shows_the_password(command, silent_port):
    store = f"--store=mongodb://me:hunter2@127.0.0.1:{silent_port}/?timeoutMS=50"
    result = subprocess.run([sys.executable, "-m", *command, store], capture_output=True, text=True)
    assert result.returncode != 0
    assert "is unavailable" in result.stderr
    assert "hunter2" not in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
