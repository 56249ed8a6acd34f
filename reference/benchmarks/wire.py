"""A bare Datastore v1 client for gRPC and HTTP protobuf, and the work that it asks of a server.

Requests are serialized beforehand, so the client adds little to the time of a call.
"""

import http.client
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import cycle
from typing import Any

import grpc
from google.cloud.datastore_v1 import types

Fields = dict[str, Any]
Call = Callable[[str, bytes], bytes]
Work = Callable[[Call, int], object]
"""It takes a connection, and a number that chooses among its inputs."""

PROJECT = "benchmark"
PAGE = 20
TIMEOUT_SECONDS = 120
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]


class RefusedError(Exception):
    """The server answered with an error, or with other results than the work needs."""


class AbortedError(RefusedError):
    """The transaction lost to another, and may be tried again."""


@contextmanager
def over_grpc(host_port: str) -> Iterator[Call]:
    with grpc.insecure_channel(host_port, OWN_CONNECTION) as channel:
        stub: Any = cache(channel.unary_unary)

        def call(method: str, body: bytes) -> bytes:
            try:
                path = f"/google.datastore.v1.Datastore/{method}"
                return bytes(stub(path)(body, timeout=TIMEOUT_SECONDS))
            except grpc.RpcError as error:
                aborted = error.code() == grpc.StatusCode.ABORTED
                raise (AbortedError if aborted else RefusedError)(error.details()) from None

        yield call


@contextmanager
def over_http(host_port: str) -> Iterator[Call]:
    with closing(http.client.HTTPConnection(host_port, timeout=TIMEOUT_SECONDS)) as connection:

        def call(method: str, body: bytes) -> bytes:
            path = f"/v1/projects/{PROJECT}:{method[0].lower()}{method[1:]}"
            connection.request("POST", path, body, {"Content-Type": "application/x-protobuf"})
            response = connection.getresponse()
            reply = response.read()
            if response.status != http.HTTPStatus.OK:
                aborted = response.status == http.HTTPStatus.CONFLICT
                raise (AbortedError if aborted else RefusedError)(reply)
            return reply

        yield call


TRANSPORTS = {"gRPC": over_grpc, "HTTP": over_http}


@cache
def message_type(name: str) -> Any:
    return getattr(types, name).pb()


def request(method: str, **fields: Any) -> bytes:
    """Two serialized requests merge into one when they are joined."""
    return bytes(message_type(f"{method}Request")(project_id=PROJECT, **fields).SerializeToString())


def ask(call: Call, method: str, body: bytes) -> Any:
    return message_type(f"{method}Response").FromString(call(method, body))


def value(plain: object) -> Fields:
    match plain:
        case int():
            return {"integer_value": plain}
        case str():
            return {"string_value": plain, "exclude_from_indexes": len(plain) > 1500}
        case list():
            return {"array_value": {"values": [value(item) for item in plain]}}
        case dict():
            return {"entity_value": {"properties": values(plain)}}
    raise TypeError(plain)


def values(plain: Fields) -> Fields:
    return {name: value(one) for name, one in plain.items()}


def key(number: int, kind: str = "Story") -> Fields:
    path = [{"kind": "Shelf", "id": number // 10 + 1}, {"kind": kind, "name": f"story-{number}"}]
    return {"partition_id": {"project_id": PROJECT}, "path": path}


def entity(number: int, kind: str = "Story", **more: object) -> Fields:
    """Titles repeat, so that an equality matches a fortieth of the entities."""
    date = {"timestamp_value": {"seconds": 1230768000 + number}}
    properties = values({"title": title(number), "n": number} | more) | {"date": date}
    return {"key": key(number, kind), "properties": properties}


def title(number: int) -> str:
    return f"故事 {number % 40}"


def upsert(entities: Iterable[Fields], mode: str = "NON_TRANSACTIONAL") -> bytes:
    return request("Commit", mode=mode, mutations=[{"upsert": one} for one in entities])


def load(host_port: str, numbers: range) -> None:
    with over_grpc(host_port) as call:
        for first in numbers[::250]:
            call("Commit", upsert(map(entity, range(first, first + 250))))


def changes(
    numbers: Sequence[int], kind: str = "Story", mode: str = "NON_TRANSACTIONAL", **more: object
) -> Iterator[bytes]:
    """Commits of two versions in turn, since a put that changes nothing is less work."""
    edits = f"{mode} 1", f"{mode} 2"
    versions = [[entity(number, kind, edit=edit, **more) for number in numbers] for edit in edits]
    return cycle([upsert(entities, mode) for entities in versions])


def commits(count: int, kind: str = "Story", **more: Any) -> Work:
    writes = [changes([number], kind, **more) for number in range(count)]
    return lambda call, at: call("Commit", next(writes[at % count]))


def lookups(count: int, kind: str = "Story") -> Work:
    reads = [request("Lookup", keys=[key(number, kind)]) for number in range(count)]
    return lambda call, at: call("Lookup", reads[at % count])


def transactions(count: int) -> Work:
    """Each reads an entity and changes it."""
    begin = request("BeginTransaction")
    reads = [request("Lookup", keys=[key(number)]) for number in range(count)]
    writes = [changes([number], mode="TRANSACTIONAL") for number in range(count)]

    def work(call: Call, at: int) -> None:
        handle = {"transaction": ask(call, "BeginTransaction", begin).transaction}
        call("Lookup", reads[at % count] + request("Lookup", read_options=handle))
        call("Commit", next(writes[at % count]) + request("Commit", **handle))

    return work


def where(name: str, operator: str, plain: object) -> Fields:
    return {"property_filter": {"property": {"name": name}, "op": operator, "value": value(plain)}}


def stories(**fields: Any) -> Fields:
    return {"kind": [{"name": "Story"}], "limit": {"value": PAGE}} | fields


def checked(method: str, bodies: Iterable[bytes], check: Callable[[Any], object]) -> Work:
    """An emulator may ignore a field that it does not know, and so do less work."""
    endless = cycle(bodies)

    def work(call: Call, _: int) -> None:
        if not check(ask(call, method, next(endless))):
            raise RefusedError(f"{method} did not give the results that were asked for")

    return work


def is_full(reply: Any) -> bool:
    return len(reply.batch.entity_results) == PAGE


def page(**fields: Any) -> Work:
    return checked("RunQuery", [request("RunQuery", query=stories(**fields))], is_full)
