"""Reaching a database, preparing it, and saying what went wrong without the URL's password."""

import re
from contextlib import suppress

from dns.exception import DNSException
from pymongo import MongoClient, ReadPreference, WriteConcern, errors, timeout, uri_parser
from pymongo.read_concern import ReadConcern

from entitygroups.core.errors import BadArgumentError, Error, StoreError, UnavailableError
from entitygroups.stores.history import snapshot_lost
from entitygroups.stores.mongodb.documents import BY_GROUP, Document, Documents
from entitygroups.stores.rows.layout import FORMAT_VERSION

NAME = "entitygroups"  # of the collection, and of the database unless the URL names one
FORMAT = {"_id": "version", "group": ""}
CREATION_SECONDS = 120
DEFAULTS: Document = {"timeoutMS": 30_000, "serverSelectionTimeoutMS": 10_000}

ABORTED = "TransientTransactionError"  # MongoDB's word that nothing of a transaction was applied
REFUSED = {13, 18}  # Unauthorized, AuthenticationFailed
TOO_SLOW = {290}  # TransactionExceededLifetimeLimitSeconds
TOO_OLD = {239, 246}  # SnapshotTooOld, SnapshotUnavailable
# FailedToSatisfyReadPreference, which a router gives for a dead shard, and what pymongo retries.
UNREACHABLE = {133, 6, 7, 89, 91, 134, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436}


def connect(url: str) -> Documents:
    """Nothing is sent yet. The URL cannot weaken the durability or the freshness of the data."""
    # pymongo's errors quote the URL, so they are neither shown nor chained.
    failure: Error = BadArgumentError(
        "the MongoDB URL cannot be used: write mongodb://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS, "
        "with only options that pymongo knows, and percent-encode any : / ? # @ % in the password"
    )
    try:
        if not may_misread_password(url):
            return collection_at(url)
    except (errors.PyMongoError, ValueError, TypeError, OSError) as error:
        if isinstance(lookup := error.__cause__ or error.__context__, DNSException):
            failure = UnavailableError(f"the DNS lookup for the MongoDB URL failed: {lookup}")
    raise failure


def may_misread_password(url: str) -> bool:
    """Part of a password with a raw / or ? would be taken for a host. An option may have an @."""
    address, _, options = url.partition("://")[2].partition("?")
    names = (option.partition("=")[0] for option in options.split("&"))
    return "@" in address.partition("/")[2] or any("@" in name for name in names)


def collection_at(url: str) -> Documents:
    given = {name.lower() for name in uri_parser.parse_uri(url)["options"]}
    options = {name: value for name, value in DEFAULTS.items() if name.lower() not in given}
    client: MongoClient[Document] = MongoClient(url, connect=False, **options)
    return client.get_default_database(
        NAME,
        read_preference=ReadPreference.PRIMARY,
        read_concern=ReadConcern("local"),
        write_concern=WriteConcern("majority", j=True),
    )[NAME]


def prepare(documents: Documents) -> bool:
    """Shard and index a new collection, and return whether an old one has rows to upgrade.

    Each step may be repeated, by any number of processes.
    """
    admin, options = documents.database.client.admin, documents.database.client.options
    with timeout(min(options.server_selection_timeout, options.timeout or float("inf"))):
        server = admin.command("hello")
    sharded = server.get("msg") == "isdbgrid"
    if not (sharded or "setName" in server):
        raise StoreError(
            f"{describe(documents)} is a standalone server, which has no transactions; "
            "name a sharded cluster's router or a replica set"
        )
    if documents.find_one(FORMAT) is None:
        if documents.find_one({"group": {"$ne": ""}}) and documents.find_one(FORMAT) is None:
            raise StoreError(
                f"{describe(documents)} has a collection {NAME!r} that is not an entitygroups "
                "store; name another database"
            )
        with timeout(CREATION_SECONDS), suppress(errors.DuplicateKeyError):
            if sharded:
                admin.command("shardCollection", documents.full_name, key={"group": "hashed"})
            documents.create_index(BY_GROUP)
            documents.insert_one(FORMAT | {"format": FORMAT_VERSION})
    return begin_upgrade(documents)


def begin_upgrade(documents: Documents) -> bool:
    """Version 0.2 refuses the database from here on, before any row has changed."""
    found = documents.find_one(FORMAT) or {}
    if found.get("format") == 1:
        upgrading = {"format": FORMAT_VERSION, "upgrading": True}
        documents.update_one(FORMAT | {"format": 1}, {"$set": upgrading})
        return True
    if found.get("format") != FORMAT_VERSION:
        raise StoreError(
            f"{describe(documents)} was written by a newer version of entitygroups; "
            "upgrade entitygroups"
        )
    return "upgrading" in found


def end_upgrade(documents: Documents) -> None:
    documents.update_one(FORMAT, {"$unset": {"upgrading": True}})


def describe(documents: Documents) -> str:
    servers = documents.database.client.topology_description.server_descriptions()
    addresses = ", ".join(f"{host}:{port}" for host, port in servers)
    return f"MongoDB database {documents.database.name!r} at {addresses}"


def first_failure(error: errors.PyMongoError) -> errors.PyMongoError:
    """The error of a batch says only that some write failed."""
    if isinstance(error, errors.BulkWriteError) and error.details["writeErrors"]:
        first = error.details["writeErrors"][0]
        return errors.OperationFailure(first["errmsg"], first["code"])
    return error


def reason(error: errors.PyMongoError) -> str:
    """The start of pymongo's message, without its dump of the reply or of the topology."""
    return re.split(r", full error|, Timeout:| \(configured timeouts", str(error))[0][:300]


def explain(documents: Documents, error: errors.PyMongoError) -> Error:
    """For an error that came before any commit."""
    where, error = describe(documents), first_failure(error)
    code = getattr(error, "code", None)
    if code in REFUSED:
        return StoreError(f"{where} refused the user or the password: {reason(error)}")
    if code in TOO_SLOW:
        return UnavailableError(
            f"{where} ended a commit that took too long, and nothing was written; write less at "
            "once, or raise its transactionLifetimeLimitSeconds"
        )
    if code in TOO_OLD:
        return snapshot_lost()
    if (
        isinstance(error, errors.ConnectionFailure)
        or error.timeout
        or error.has_error_label(ABORTED)
        or code in UNREACHABLE
    ):
        return UnavailableError(f"{where} is unavailable, and nothing was written: {reason(error)}")
    return StoreError(f"{where} failed, and nothing was written: {reason(error)}")
