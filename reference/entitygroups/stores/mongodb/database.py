"""Reaching a database, preparing it, and saying what went wrong without the URL's password."""

import re
from contextlib import suppress

from pymongo import MongoClient, ReadPreference, WriteConcern, errors, timeout, uri_parser
from pymongo.read_concern import ReadConcern

from entitygroups.core.errors import BadArgumentError, StoreError, UnavailableError
from entitygroups.stores.mongodb.documents import BY_GROUP, Document, Rows

NAME = "entitygroups"  # of the collection, and of the database unless the URL names one
FORMAT = {"_id": "version", "group": ""}
FORMAT_VERSION = 1
CREATION_SECONDS = 120
DEFAULTS: Document = {"timeoutMS": 30_000, "serverSelectionTimeoutMS": 10_000}

REFUSED = {13, 18}  # Unauthorized, AuthenticationFailed
TOO_SLOW = {290}  # TransactionExceededLifetimeLimitSeconds
TOO_OLD = {239, 246}  # SnapshotTooOld, SnapshotUnavailable
# FailedToSatisfyReadPreference, which a router gives for a dead shard, and what pymongo retries.
UNREACHABLE = {133, 6, 7, 89, 91, 134, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436}


def connect(url: str) -> Rows:
    """Nothing is sent yet. The URL cannot weaken the durability or the freshness of the data."""
    # pymongo would read part of a password with a raw / or ? as a host, and its errors quote
    # the URL, so they are neither shown nor chained.
    if not re.search(r"[/?].*@", url.partition("://")[2], re.DOTALL):
        with suppress(errors.PyMongoError, ValueError, TypeError, OSError):
            given = {name.lower() for name in uri_parser.parse_uri(url)["options"]}
            options = {name: value for name, value in DEFAULTS.items() if name.lower() not in given}
            client: MongoClient[Document] = MongoClient(url, connect=False, **options)
            return client.get_default_database(
                NAME,
                read_preference=ReadPreference.PRIMARY,
                read_concern=ReadConcern("local"),
                write_concern=WriteConcern("majority", j=True),
            )[NAME]
    raise BadArgumentError(
        "the MongoDB URL cannot be used: write mongodb://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS, "
        "with only options that pymongo knows, and percent-encode any : / ? # @ % in the password"
    )


def prepare(rows: Rows) -> None:
    """Shard and index a new collection. Each step may be repeated, by any number of processes."""
    admin, options = rows.database.client.admin, rows.database.client.options
    with timeout(min(options.server_selection_timeout, options.timeout or float("inf"))):
        server = admin.command("hello")
    sharded = server.get("msg") == "isdbgrid"
    if not (sharded or "setName" in server):
        raise StoreError(
            f"{describe(rows)} is a standalone server, which has no transactions; "
            "name a sharded cluster's router or a replica set"
        )
    if rows.find_one(FORMAT) is None:
        if rows.find_one({"group": {"$ne": ""}}) and rows.find_one(FORMAT) is None:
            raise StoreError(
                f"{describe(rows)} has a collection {NAME!r} that is not an entitygroups store; "
                "name another database"
            )
        with timeout(CREATION_SECONDS), suppress(errors.DuplicateKeyError):
            if sharded:
                admin.command("shardCollection", rows.full_name, key={"group": "hashed"})
            rows.create_index(BY_GROUP)
            rows.insert_one(FORMAT | {"format": FORMAT_VERSION})
    elif rows.find_one(FORMAT | {"format": FORMAT_VERSION}) is None:
        raise StoreError(
            f"{describe(rows)} was written by a newer version of entitygroups; upgrade entitygroups"
        )


def describe(rows: Rows) -> str:
    servers = rows.database.client.topology_description.server_descriptions()
    addresses = ", ".join(f"{host}:{port}" for host, port in servers)
    return f"MongoDB database {rows.database.name!r} at {addresses}"


def first_failure(error: errors.PyMongoError) -> errors.PyMongoError:
    """The error of a batch says only that some write failed."""
    if isinstance(error, errors.BulkWriteError) and error.details["writeErrors"]:
        first = error.details["writeErrors"][0]
        return errors.OperationFailure(first["errmsg"], first["code"])
    return error


def reason(error: errors.PyMongoError) -> str:
    """The start of pymongo's message, without its dump of the reply or of the topology."""
    return re.split(r", full error|, Timeout:| \(configured timeouts", str(error))[0][:300]


def explain(rows: Rows, error: errors.PyMongoError) -> StoreError:
    """For an error that came before any commit."""
    where, error = describe(rows), first_failure(error)
    code = getattr(error, "code", None)
    if code in REFUSED:
        return StoreError(f"{where} refused the user or the password: {reason(error)}")
    if code in TOO_SLOW:
        return UnavailableError(
            f"{where} ended a commit that took too long, and nothing was written; write less at "
            "once, or raise its transactionLifetimeLimitSeconds"
        )
    if code in TOO_OLD:
        return UnavailableError(f"{where} no longer keeps this snapshot; begin a new transaction")
    if (
        isinstance(error, errors.ConnectionFailure)
        or error.timeout
        or error.has_error_label("TransientTransactionError")
        or code in UNREACHABLE
    ):
        return UnavailableError(f"{where} is unavailable, and nothing was written: {reason(error)}")
    return StoreError(f"{where} failed, and nothing was written: {reason(error)}")
