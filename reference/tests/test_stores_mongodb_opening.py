"""Opening a MongoDB database: what is refused, what is upgraded, and no password is shown."""

# ruff: noqa: F811

import socket
import subprocess
import sys
import traceback
from contextlib import closing

import pytest

from clusters import cluster, datastore, url  # noqa: F401
from entitygroups.core.errors import (
    BadArgumentError,
    Error,
    StoreError,
    UnavailableError,
)
from entitygroups.stores.opening import open_datastore, open_storage
from storing import between_steps
from test_stores_sqlite_files import SAMPLES, check_sample, check_sample_goes_on

pytest.importorskip("pymongo")
import dns.resolver
from bson import json_util

on_cluster = pytest.mark.mongodb


def restore_sample(url, version):
    lines = (SAMPLES / f"format-{version}-mongodb.jsonl").read_text("utf-8").splitlines()
    with closing(open_storage(url)) as storage:
        storage.documents.delete_many({})
        storage.documents.insert_many(map(json_util.loads, lines))


def whole_report(error):
    chain = [error]
    while chain[-1].__context__:
        chain.append(chain[-1].__context__)
    return "".join(traceback.format_exception(error)) + repr(chain)


@pytest.fixture
def silent_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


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
    restore_sample(url, 1)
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
    check_sample_goes_on(url)


@on_cluster
def test_the_sample_of_format_2_opens(url):
    restore_sample(url, 2)
    check_sample(url)
    check_sample_goes_on(url)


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
