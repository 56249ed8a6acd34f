"""Google's own client libraries, as applications use them."""

import random
import shutil
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest
from google.api_core.exceptions import Aborted, Conflict
from google.cloud import datastore, ndb
from google.cloud.ndb import metadata

CLIENTS = 32


class Address(ndb.Model):
    city = ndb.StringProperty()
    floor = ndb.IntegerProperty()


class Contact(ndb.Model):
    age = ndb.IntegerProperty()
    tags = ndb.StringProperty(repeated=True)
    addresses = ndb.StructuredProperty(Address, repeated=True)
    home = ndb.LocalStructuredProperty(Address)
    photos = ndb.BlobProperty(compressed=True, repeated=True)
    born = ndb.DateTimeProperty()
    owner = ndb.UserProperty()


@pytest.fixture(params=[True, False], ids=["dotted names", "embedded entities"])
def context(request, datastore_server):
    with ndb.Client().context(cache_policy=False, legacy_data=request.param) as opened:
        yield opened


def test_ndb_structured_and_repeated_properties(context):
    rio, taipei = Address(city="Rio", floor=1), Address(city="台北", floor=2)
    born = datetime(1990, 5, 17, 12, 30)
    ana = Contact(tags=["a", "b"], addresses=[rio, taipei], home=rio, photos=[b"x"], born=born)
    ana.owner = ndb.User("ana@example.com", "example.com")
    bo = Contact(tags=["b"], addresses=[Address(city="Rio", floor=2)])
    ndb.put_multi([ana, bo])
    assert ana.key.get().to_dict() == ana.to_dict()
    for condition, only in [
        (Contact.tags == "a", ana),
        (Contact.addresses.city == "台北", ana),
        (Contact.addresses == Address(city="Rio", floor=2), bo),
    ]:
        assert [contact.key for contact in Contact.query(condition)] == [only.key]
    assert Contact.query(Contact.tags.IN(["a", "b"])).count() == 2
    projected = Contact.query(Contact.tags == "a").get(projection=["born", "addresses.city"])
    assert (projected.born, projected.addresses[0].city) == (born, "Rio")


def test_ndb_paging(context):
    ndb.put_multi([Contact(age=age) for age in range(320)])
    query, pages, cursor, more = Contact.query().order(-Contact.age), [], None, True
    while more:
        page, cursor, more = query.fetch_page(160, start_cursor=cursor)
        pages.append([contact.age for contact in page])
    assert pages == [list(range(319, 159, -1)), list(range(159, -1, -1))]
    assert [contact.age for contact in query.fetch(offset=5)] == list(range(314, -1, -1))
    assert (query.count(), query.count(310), query.count(offset=310)) == (320, 310, 10)


def test_ndb_metadata(context):
    ndb.put_multi([Address(city="Rio", floor=1), Contact(), Address(namespace="other")])
    assert metadata.get_namespaces() == ["", "other"]
    assert metadata.get_kinds(start="B") == ["Contact"]
    assert metadata.get_properties_of_kind("Address", end="d") == ["city"]
    assert metadata.get_representations_of_kind("Address") == {
        "city": ["STRING"],
        "floor": ["INT64"],
    }


def test_ndb_transactions_retry_and_roll_back(context):
    key, ages = Contact(age=1).put(), []

    @ndb.transactional()
    def birthday():
        contact = key.get()
        ages.append(contact.age)
        if len(ages) == 1:
            ndb.non_transactional()(Contact(key=key, age=10).put)()
        contact.age += 1
        contact.put()
        return Address(parent=key).put()

    def regret():
        key.delete()
        raise ValueError

    assert birthday().get() == Address.query(ancestor=key).get()
    with pytest.raises(ValueError):
        ndb.transaction(regret)
    assert (ages, key.get().age) == ([1, 10], 11)


@pytest.mark.parametrize("use_grpc", [True, False])
def test_the_python_client(datastore_server, use_grpc):
    client = datastore.Client(database="named", _use_grpc=use_grpc)
    story = client.entity(client.key("Story"))
    story["pages"] = 3
    with client.transaction(begin_later=True):
        assert client.get(client.key("Story", 1)) is None
        client.put(story)
    assert list(client.query(kind="Story").fetch()) == [story]
    [[total]] = client.aggregation_query(client.query(kind="Story")).sum("pages").fetch()
    assert total.value == 3
    with pytest.raises(Conflict), client.transaction():
        client.put(client.get(story.key))
        datastore.Client(database="named").delete(story.key)


@pytest.mark.parametrize("seconds", [1, pytest.param(60, marks=pytest.mark.stress)])
@pytest.mark.parametrize(
    "edition",
    [
        pytest.param(edition, marks=pytest.mark.datastore_server(edition))
        for edition in ("datastore", "firestore")
    ],
)
def test_contending_clients_lose_no_update(datastore_server, edition, seconds):
    def work(number):
        client, rng, outcomes = clients[number], random.Random(number), Counter()
        while not outcomes or time.monotonic() < deadline:
            key = client.key("Counter", rng.choice("abcd"))
            try:
                with client.transaction():
                    counter = client.get(key) or client.entity(key)
                    counter["n"] = counter.get("n", 0) + 1
                    client.put(counter)
            except Conflict as error:
                assert isinstance(error, Aborted) or error.errors[0].code == 10  # ABORTED
                outcomes["aborted"] += 1
            else:
                outcomes[key.name] += 1
        return outcomes

    clients = [datastore.Client(_use_grpc=number % 2 == 0) for number in range(CLIENTS)]
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(CLIENTS) as pool:
        commits = sum(pool.map(work, range(CLIENTS)), Counter())
    print(f"{edition}: {commits.pop('aborted', 0)} aborted, {commits.total()} committed")
    assert commits
    assert {entity.key.name: entity["n"] for entity in clients[0].query().fetch()} == commits


@pytest.mark.clients
def test_the_node_client(datastore_server, tmp_path):
    shutil.copytree(Path(__file__).with_name("node_client"), tmp_path, dirs_exist_ok=True)
    npm = shutil.which("npm") or pytest.fail("this test needs Node.js and npm")
    subprocess.run([npm, "install", "--ignore-scripts", "--no-audit"], cwd=tmp_path, check=True)
    subprocess.run(["node", "--test", "client.test.mjs"], cwd=tmp_path, check=True, timeout=300)
