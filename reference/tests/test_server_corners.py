"""Where the documents are silent, the server gives the status that Google's emulator gives."""

import pytest

from evidence import google_emulators
from serving import Api, RefusedError, combine, compare, key, named, put, under, value

A, MISSING = key("A", 1), key("A", 2)
OK, INVALID = "OK", "INVALID_ARGUMENT"


def after_commit(api, *mutations):
    transaction = api.begin()
    api.get(A, readOptions={"transaction": transaction})
    api.write(put(A, changed=transaction))
    status_of(lambda api: api.write(*mutations, transaction=transaction), api)
    return transaction


def after_rollback(api):
    transaction = api.begin()
    api.call("Rollback", transaction=transaction)
    return transaction


def siblings(count):
    return [put(key("Root", 1, "Many", number + 1)) for number in range(count)]


def filtering(condition):
    return lambda api: api.query("A", filter=condition)


def storing(message):
    return lambda api: api.write(put(key("V", 1), v=message))


UNEQUAL = compare("n", "NOT_EQUAL", 1)
CORNERS = {
    "no keys": (OK, lambda api: api.call("Lookup")),
    "a key twice": (OK, lambda api: api.call("Lookup", keys=[A, A])["found"][1]),
    "a reserved key": (OK, lambda api: api.get(key("__x__", 1))),
    "no partition": (OK, lambda api: api.get({"path": A["path"]})),
    "another project": (INVALID, lambda api: api.get(key("A", 1, projectId="other"))),
    "a key of the default database": (INVALID, lambda api: api.get(A, databaseId="other")),
    "(default)": (INVALID, lambda api: api.call("Lookup", databaseId="(default)")),
    "an unknown field": (INVALID, lambda api: api.call("Lookup", unknown=1)),
    "no mutations": (OK, lambda api: api.write()),
    "no operation": (INVALID, lambda api: api.write({})),
    "no key": (INVALID, lambda api: api.write({"upsert": {}})),
    "no mode": (INVALID, lambda api: api.call("Commit")),
    "no mode in a transaction": (OK, lambda api: api.call("Commit", transaction=api.begin())),
    "the wrong mode": (
        INVALID,
        lambda api: api.call("Commit", mode="NON_TRANSACTIONAL", transaction=api.begin()),
    ),
    "501 puts": (OK, lambda api: api.write(*siblings(501))),
    "501 puts in a transaction": (
        OK,
        lambda api: api.write(*siblings(501), transaction=api.begin()),
    ),
    "read-only single use": (INVALID, lambda api: api.write(singleUseTransaction={"readOnly": {}})),
    "a future base": (INVALID, lambda api: api.write(put(A) | {"baseVersion": 2**60})),
    "a negative base": (INVALID, lambda api: api.write(put(A) | {"baseVersion": -1})),
    "a base of a new key": (INVALID, lambda api: api.write(put(key("A")) | {"baseVersion": 0})),
    "a base of a missing key": (
        OK,
        lambda api: api.write(put(MISSING) | {"baseVersion": 1})[0]["conflictDetected"],
    ),
    "a value without a type": (INVALID, storing({})),
    "an unindexed list": (INVALID, storing(value([1]) | {"excludeFromIndexes": True})),
    "a projected value": (INVALID, storing(value(1) | {"meaning": 18})),
    "an empty embedded key": (INVALID, storing({"entityValue": {"key": {}}})),
    "a long name in a value": (INVALID, storing({"keyValue": key("A", "x" * 1501)})),
    "rollback after commit": (
        INVALID,
        lambda api: api.call("Rollback", transaction=after_commit(api)),
    ),
    "rollback after abort": (
        OK,
        lambda api: api.call("Rollback", transaction=after_commit(api, put(A))),
    ),
    "commit after abort": (INVALID, lambda api: api.write(transaction=after_commit(api, put(A)))),
    "commit after a refusal": (OK, lambda api: api.write(transaction=after_commit(api, {}))),
    "rollback twice": (INVALID, lambda api: api.call("Rollback", transaction=after_rollback(api))),
    "an empty handle": (INVALID, lambda api: api.get(A, readOptions={"transaction": ""})),
    "allocating nothing": (OK, lambda api: api.call("AllocateIds")),
    "reserving a name": (OK, lambda api: api.call("ReserveIds", keys=[key("A", "name")])),
    "no query": (INVALID, lambda api: api.call("RunQuery")),
    "an empty filter": (INVALID, filtering({})),
    "an empty AND": (INVALID, filtering(combine("AND"))),
    "an empty property name": (INVALID, filtering(compare("", "EQUAL", 1))),
    "no operator": (INVALID, filtering(compare("n", 0, 1))),
    "two ancestors": (INVALID, filtering(combine("AND", under(A), under(A)))),
    "the ancestor of a property": (
        INVALID,
        filtering(compare("n", "HAS_ANCESTOR", {"keyValue": A})),
    ),
    "equal to a list": (INVALID, filtering(compare("n", "EQUAL", [1]))),
    "equal to an entity": (INVALID, filtering(compare("n", "EQUAL", {"entityValue": {}}))),
    "equal to an unindexed value": (
        INVALID,
        filtering(compare("n", "EQUAL", value(1) | {"excludeFromIndexes": True})),
    ),
    "NOT_EQUAL twice": (INVALID, filtering(combine("AND", UNEQUAL, UNEQUAL))),
    "a made-up cursor": (INVALID, lambda api: api.query("A", startCursor="AAAA")),
    "the key in a projection": (OK, lambda api: api.query("A", projection=named("__key__", "n"))),
    "distinct without a projection": (OK, lambda api: api.query("A", distinctOn=[{"name": "n"}])),
    "a reserved kind": (OK, lambda api: api.query("__Stat_Total__")),
    "kinds by property": (INVALID, lambda api: api.query("__kind__", order=named("n"))),
}


def status_of(action, api):
    try:
        action(api)
    except RefusedError as error:
        return str(error).partition(":")[0]
    return OK


def check_corners(server):
    api = Api(server)
    api.write(put(A))
    found = {name: status_of(action, api) for name, (_, action) in CORNERS.items()}
    assert found == {name: status for name, (status, _) in CORNERS.items()}


def test_our_server(datastore_server):
    check_corners(datastore_server)


@pytest.mark.peers
@pytest.mark.skipif(not google_emulators.launcher("datastore"), reason="needs Google's emulator")
def test_googles_emulator():
    with google_emulators.running("datastore") as emulator:
        check_corners(emulator)
