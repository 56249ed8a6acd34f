"""``entitygroups serve`` beside Google's emulators, just started and once warm."""

import shlex
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial

import psutil

import wire
from evidence import google_emulators
from evidence.google_emulators import Emulator
from timing import Figure, Pairs, in_turns, middle_rounds, seconds_per_call
from wire import TRANSPORTS, Call, Work

Starter = Callable[[], AbstractContextManager[Emulator]]
Starters = Mapping[str, Starter]

FIRST_CALLS = 1000
WARMING_CALLS = 2000  # of each kind
CLIENTS = 16
ADDRESS = {"street": "1 Main Street", "city": "São Paulo", "place": {"north": -23, "east": -46}}
SHAPES: dict[str, wire.Fields] = {
    "20 KB of text": {"body": "Um grupo de entidades, 實體群組. " * 540},
    "embedded entities": {
        "address": ADDRESS,
        "lines": [{"product": f"book {n}", "count": n, "cents": 990} for n in range(10)],
    },
}


def ours(*options: str) -> Starter:
    command = [sys.executable, "-m", "entitygroups.server", "--host-port=127.0.0.1:{port}"]
    return partial(google_emulators.serving, [*command, *options])


def emulators(*modes: str) -> dict[str, Starter]:
    """Those that this machine has."""
    return {
        f"{mode.title()} emulator": partial(google_emulators.running, mode)
        for mode in modes or ("datastore", "firestore")
        if google_emulators.launcher(mode)
    }


def contenders(peers: Mapping[str, str]) -> dict[str, Starters]:
    """For each transport, the servers to time. Other peers need only speak gRPC."""
    both = {"ours": ours()} | emulators()
    others = {name: partial(google_emulators.serving, shlex.split(peers[name])) for name in peers}
    return {"gRPC": both | others, "HTTP": both}


def figures_of(pairs: Pairs, transport: str, work: str, size: int = 0) -> Iterator[Figure]:
    for peer, times in pairs.items():
        yield Figure(transport, work, "", size, peer, *times)


def small_calls() -> dict[str, Work]:
    return {
        "commits": wire.commits(FIRST_CALLS),
        "lookups": wire.lookups(FIRST_CALLS),
        "transactions": wire.transactions(FIRST_CALLS),
        "queries": wire.page(filter=wire.where("title", "EQUAL", wire.title(0))),
    }


def measure_fresh(peers: Mapping[str, str]) -> Iterator[Figure]:
    for transport, starters in contenders(peers).items():
        times = {name: first_calls(start, transport) for name, start in starters.items()}
        for work in times["ours"]:
            pairs = middle_rounds({name: [times[name][work]] for name in starters})
            yield from figures_of(pairs, transport, work)


def first_calls(start: Starter, transport: str) -> dict[str, float]:
    calls = small_calls()
    with start() as server, TRANSPORTS[transport](server.host_port) as call:
        found = {"start to first answer": server.start_seconds + total(calls["lookups"], call, 1)}
        for name, work in calls.items():
            found[f"first {FIRST_CALLS:,} {name}"] = total(work, call, FIRST_CALLS)
    return found


def total(work: Work, call: Call, count: int) -> float:
    began = time.perf_counter()
    for at in range(count):
        work(call, at)
    return time.perf_counter() - began


@contextmanager
def all_running(starters: Starters) -> Iterator[dict[str, Emulator]]:
    with ExitStack() as stack:
        yield {name: stack.enter_context(start()) for name, start in starters.items()}


def measure_warm(size: int, peers: Mapping[str, str]) -> Iterator[Figure]:
    starters = contenders(peers)
    with all_running(starters["gRPC"]) as servers:
        for server in servers.values():
            wire.load(server.host_port, range(size))
        query = small_calls()["queries"]
        addresses = {
            transport: {name: servers[name].host_port for name in names}
            for transport, names in starters.items()
        }
        for transport in TRANSPORTS:
            pairs = timed(one_client, query, transport, addresses[transport])
            yield from figures_of(pairs, transport, "equality query", size)
        resident = middle_rounds({name: [memory(one.pid)] for name, one in servers.items()})
        yield from figures_of(resident, "gRPC", "memory", size)
        for transport in TRANSPORTS:
            yield from warm_calls(transport, addresses[transport])


def warm_calls(transport: str, addresses: Mapping[str, str]) -> Iterator[Figure]:
    calls = small_calls()
    rows = [
        ("warm commit", one_client, calls["commits"]),
        ("warm lookup", one_client, calls["lookups"]),
        (f"warm transaction, {CLIENTS} clients at once", many_clients, calls["transactions"]),
    ]
    for shape, properties in SHAPES.items():
        rows.append((f"warm commit, {shape}", one_client, wire.commits(50, shape, **properties)))
        rows.append((f"warm lookup, {shape}", one_client, wire.lookups(50, shape)))
    for label, turn, work in rows:
        for address in addresses.values():
            with TRANSPORTS[transport](address) as call:
                total(work, call, WARMING_CALLS)
        yield from figures_of(timed(turn, work, transport, addresses), transport, label)


def memory(pid: int) -> float:
    process = psutil.Process(pid)
    return float(sum(one.memory_info().rss for one in [process, *process.children(True)]))


def timed(
    turn: Callable[[Work, str, str], float],
    work: Work,
    transport: str,
    addresses: Mapping[str, str],
) -> Pairs:
    return in_turns({name: partial(turn, work, transport, addresses[name]) for name in addresses})


@contextmanager
def clients(count: int, transport: str, address: str) -> Iterator[Sequence[Call]]:
    """Each turn has new connections, since a server may close one that has been idle."""
    with ExitStack() as stack:
        calls = [stack.enter_context(TRANSPORTS[transport](address)) for _ in range(count)]
        for call in calls:
            wire.lookups(1)(call, 0)
        yield calls


def one_client(work: Work, transport: str, address: str) -> float:
    with clients(1, transport, address) as [call]:
        return seconds_per_call(partial(work, call), 200)


def many_clients(work: Work, transport: str, address: str) -> float:
    """The time until all have finished, for each piece of work. No two share an entity group."""
    each = 10

    def client(number: int, call: Call) -> None:
        for at in range(each):
            work(call, number * each + at)

    with clients(CLIENTS, transport, address) as calls, ThreadPoolExecutor(CLIENTS) as threads:
        began = time.perf_counter()
        list(threads.map(client, range(CLIENTS), calls))
        return (time.perf_counter() - began) / (CLIENTS * each)
