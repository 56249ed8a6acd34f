"""What happens when a part of a real cluster fails."""

# ruff: noqa: F811

import random
import socket
import socketserver
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest

import bank
from bank import BANK
from clusters import ROOTS, cluster, datastore, shards_of_groups, url  # noqa: F401
from entitygroups.core.errors import (
    OutcomeUnknownError,
    TransactionFailedError,
    UnavailableError,
)
from entitygroups.query import Filter, Query, run
from entitygroups.stores.encoding.keys import encode_group
from storing import get, put

pytest.importorskip("pymongo")
from pymongo.errors import OperationFailure

from entitygroups.stores.mongodb import database
from entitygroups.stores.mongodb.cluster import SHARDS
from entitygroups.stores.mongodb.transaction import TransactionRows

on_cluster = pytest.mark.mongodb
RECOVERY_SECONDS = 180


def eventually(attempt):
    deadline = time.monotonic() + RECOVERY_SECONDS
    while time.monotonic() < deadline:
        with suppress(UnavailableError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise TimeoutError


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


def abort_once_before(monkeypatch, cluster, method, meanwhile=lambda: None):
    """MongoDB aborts every transaction just before the next call of a method of ours."""
    original = getattr(TransactionRows, method)

    def abort_first(*arguments):
        monkeypatch.undo()
        with cluster.client("router") as client:
            client.admin.command("killAllSessions", [])
        meanwhile()
        return original(*arguments)

    monkeypatch.setattr(TransactionRows, method, abort_first)


@on_cluster
@pytest.mark.parametrize("method", ["get", "write", "commit"])
def test_a_commit_that_mongodb_aborts_is_sent_again(cluster, datastore, monkeypatch, method):
    abort_once_before(monkeypatch, cluster, method)
    put(datastore, {root: {"balance": 7} for root in ROOTS})
    query = Query(BANK, "Account", filters=[Filter("balance", "=", 7)])
    assert [entity.key for entity in run(query, datastore).entities] == ROOTS


@on_cluster
def test_an_aborted_commit_does_not_undo_a_write_that_came_between(cluster, datastore, monkeypatch):
    abort_once_before(monkeypatch, cluster, "commit", lambda: put(datastore, {ROOTS[0]: {"n": 1}}))
    with pytest.raises(UnavailableError, match="nothing was written"):
        put(datastore, {ROOTS[0]: {"n": 2}})
    assert get(datastore, ROOTS[0]) == [{"n": 1}]


def test_a_snapshot_that_is_too_old_aborts_its_transaction():
    documents = database.connect("mongodb://127.0.0.1:1")  # which sends nothing
    error = database.explain(documents, OperationFailure("SnapshotTooOld", 239))
    assert type(error) is TransactionFailedError
