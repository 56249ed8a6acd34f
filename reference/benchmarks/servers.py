"""``entitygroups serve`` beside Google's emulators, over gRPC and HTTP protobuf.

Requests are serialized beforehand and sent on bare connections, so the client adds little.
"""

import http.client
import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from typing import Any

import grpc
import psutil
from google.cloud.datastore_v1 import types

from evidence import google_emulators
from timing import Figure, Pairs, in_turns, middle_rounds, seconds_per_call

Call = Callable[[str, bytes], bytes]
Starter = Callable[[], AbstractContextManager[Any]]

PROJECT = "benchmark"
FIRST_CALLS = 300
WARMING_CALLS = 4000
OURS: Starter = partial(
    google_emulators.serving,
    [sys.executable, "-m", "entitygroups.server", "--host-port=127.0.0.1:{port}"],
)


@contextmanager
def connect(transport: str, host_port: str) -> Iterator[Call]:
    if transport == "gRPC":
        with grpc.insecure_channel(host_port, [("grpc.enable_http_proxy", 0)]) as channel:
            methods: dict[str, Any] = {
                name: channel.unary_unary(f"/google.datastore.v1.Datastore/{name}")
                for name in ("Lookup", "Commit", "BeginTransaction", "RunQuery")
            }
            yield lambda name, body: methods[name](body, timeout=120)
        return
    with closing(http.client.HTTPConnection(host_port, timeout=120)) as connection:

        def call(name: str, body: bytes) -> bytes:
            path = f"/v1/projects/{PROJECT}:{name[0].lower()}{name[1:]}"
            connection.request("POST", path, body, {"Content-Type": "application/x-protobuf"})
            response = connection.getresponse()
            reply = response.read()
            if response.status != 200:
                raise RuntimeError(f"{name} answered {response.status}")
            return reply

        yield call


def message(name: str, **fields: Any) -> bytes:
    return bytes(getattr(types, name).pb()(project_id=PROJECT, **fields).SerializeToString())


def key(number: int) -> dict[str, Any]:
    path = [{"kind": "Shelf", "id": number // 10 + 1}, {"kind": "Story", "name": f"story-{number}"}]
    return {"partition_id": {"project_id": PROJECT}, "path": path}


def commit(numbers: Sequence[int], mode: str = "NON_TRANSACTIONAL") -> bytes:
    def upsert(number: int) -> dict[str, Any]:
        properties = {
            "title": {"string_value": f"故事 {number % 40}"},
            "n": {"integer_value": number},
            "date": {"timestamp_value": {"seconds": 1230768000 + number}},
        }
        return {"upsert": {"key": key(number), "properties": properties}}

    return message("CommitRequest", mode=mode, mutations=[upsert(number) for number in numbers])


def operations(call: Call) -> dict[str, Callable[[int], object]]:
    numbers = range(FIRST_CALLS)
    lookups = [message("LookupRequest", keys=[key(number)]) for number in numbers]
    commits = [commit([number]) for number in numbers]
    transactional = [commit([number], "TRANSACTIONAL") for number in numbers]
    begin = message("BeginTransactionRequest")

    def transaction(at: int) -> None:  # serialized messages merge when they are joined
        begun = types.BeginTransactionResponse.pb().FromString(call("BeginTransaction", begin))
        handle = {"transaction": begun.transaction}
        call("Lookup", lookups[at % FIRST_CALLS] + message("LookupRequest", read_options=handle))
        call("Commit", transactional[at % FIRST_CALLS] + message("CommitRequest", **handle))

    def query(at: int) -> None:
        equal = {"property": {"name": "title"}, "op": "EQUAL"}
        where = {"property_filter": equal | {"value": {"string_value": f"故事 {at % 40}"}}}
        asked = {"kind": [{"name": "Story"}], "filter": where, "limit": {"value": 20}}
        reply = call("RunQuery", message("RunQueryRequest", query=asked))
        if len(types.RunQueryResponse.pb().FromString(reply).batch.entity_results) != 20:
            raise RuntimeError("the query did not return 20 entities")

    return {
        "commits": lambda at: call("Commit", commits[at % FIRST_CALLS]),
        "lookups": lambda at: call("Lookup", lookups[at % FIRST_CALLS]),
        "transactions": transaction,
        "query": query,
    }


def memory(pid: int) -> float:
    process = psutil.Process(pid)
    return float(sum(one.memory_info().rss for one in [process, *process.children(True)]))


def first_calls(start: Starter, transport: str) -> dict[str, float]:
    with start() as server, connect(transport, server.host_port) as call:
        first = message("LookupRequest", keys=[key(0)])
        began = time.perf_counter()
        call("Lookup", first)
        found = {"start to first answer": server.start_seconds + time.perf_counter() - began}
        for name, operation in list(operations(call).items())[:3]:
            began = time.perf_counter()
            for at in range(FIRST_CALLS):
                operation(at)
            found[f"first {FIRST_CALLS} {name}"] = time.perf_counter() - began
    return found


def emulators() -> dict[str, Starter]:
    found: dict[str, Starter] = {}
    for mode in ("datastore", "firestore"):
        if google_emulators.launcher(mode):
            found[f"{mode.title()} emulator"] = partial(google_emulators.running, mode)
        else:
            print(f"Skipped Google's {mode} emulator, which this machine does not have.")
    return found


def measure(sizes: Sequence[int], others: dict[str, str]) -> Iterator[Figure]:
    starters = {"ours": OURS} | emulators()
    for name, command in others.items():
        starters[name] = partial(google_emulators.serving, shlex.split(command))
    speakers = {
        "gRPC": list(starters),
        "HTTP": [name for name in starters if name not in others],
    }
    for transport, names in speakers.items():
        fresh = {name: first_calls(starters[name], transport) for name in names}
        for work in fresh["ours"]:
            pairs = middle_rounds({name: [fresh[name][work]] for name in names})
            yield from figures_of(pairs, transport, work, 0)
    yield from measure_running(starters, speakers, sizes)


def figures_of(pairs: Pairs, transport: str, work: str, size: int) -> Iterator[Figure]:
    for peer, (ours, theirs) in pairs.items():
        yield Figure(transport, work, "", size, peer, ours, theirs)


def measure_running(
    starters: dict[str, Starter], speakers: dict[str, list[str]], sizes: Sequence[int]
) -> Iterator[Figure]:
    with ExitStack() as stack:
        servers = {name: stack.enter_context(start()) for name, start in starters.items()}
        addresses = {name: server.host_port for name, server in servers.items()}
        for loaded, size in zip([0, *sizes], sizes, strict=False):
            for address in addresses.values():
                with connect("gRPC", address) as call:
                    for first in range(loaded, size, 250):
                        call("Commit", commit(range(first, first + 250)))
            for transport, names in speakers.items():
                pairs = timed(transport, {name: addresses[name] for name in names}, "query")
                yield from figures_of(pairs, transport, "equality query", size)
        resident = middle_rounds({name: [memory(one.pid)] for name, one in servers.items()})
        yield from figures_of(resident, "gRPC", "memory", sizes[-1])
        for transport, names in speakers.items():
            for name in names:
                with connect(transport, addresses[name]) as call:
                    lookup = operations(call)["lookups"]
                    for at in range(WARMING_CALLS):
                        lookup(at)
            pairs = timed(transport, {name: addresses[name] for name in names}, "lookups")
            yield from figures_of(pairs, transport, "warm lookup", 0)


def timed(transport: str, addresses: dict[str, str], operation: str) -> Pairs:
    """Each turn has a new connection, since a server may close one that has been idle."""

    def turn(address: str) -> float:
        with connect(transport, address) as call:
            work = operations(call)[operation]
            work(0)
            return seconds_per_call(work, 200)

    return in_turns({name: partial(turn, address) for name, address in addresses.items()})
