"""Each feature through each interface: beside Google's programs, and with ten times the data."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir
from functools import partial

import in_process
import servers
import wire
from timing import ITSELF, STUB, Figure, in_turns, seconds_per_call
from wire_features import FEATURES

Turns = Mapping[str, Callable[[], float]]

NOT_IN_DB = {"OR", "sum of 1,000", "increment with a mask", "get at a past time"}
OPTIONS: dict[str, dict[str, object]] = {  # these rows have no peer
    "transaction with locks": {"concurrency_mode": "pessimistic"},
    "write and query, with lag": {"consistency": 0.5},
    "query with an index file": {"index_file": "index.yaml"},
}
WARMING_SECONDS = 0.5


def measure(sizes: Sequence[int]) -> Iterator[Figure]:
    ours = {"ours": min(sizes), "large": max(sizes)}
    for options in ({}, *OPTIONS.values()):
        works = [work for work in FEATURES if OPTIONS.get(work, {}) == options]
        yield from through_server(works, options, ours)
        for store in ("memory", "SQLite"):
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                yield from through_db(
                    store, [w for w in works if w not in NOT_IN_DB], options, ours
                )


def through_db(
    store: str, works: list[str], options: dict[str, object], sizes: dict[str, int]
) -> Iterator[Figure]:
    contenders = {
        name: in_process.Contender(
            "ours", size, options | {"store": f"{name}.db" if store == "SQLite" else None}
        )
        for name, size in sizes.items()
    }
    if store == "memory" and not options:
        contenders[STUB] = in_process.Contender("stub", sizes["ours"])
    with in_process.started("small", contenders) as (pools, _):
        for work in works:
            turns = in_process.turns(pools, work)
            for turn in turns.values():
                turn()  # builds the index, and the inputs
            yield from compare(store, work, turns, sizes)


def through_server(
    works: list[str], options: dict[str, object], sizes: dict[str, int]
) -> Iterator[Figure]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    edition = "datastore" if "consistency" in options else "firestore"
    starters = dict.fromkeys(sizes, servers.ours(f"--edition={edition}", *flags))
    with servers.all_running(starters | ({} if options else servers.emulators())) as running:
        for name, server in running.items():
            wire.load(server.host_port, range(sizes.get(name, sizes["ours"])))
        for transport, names in (("gRPC", list(running)), ("HTTP", list(sizes))):
            for work in works:
                turns = {}
                for name in names:
                    try:
                        turns[name] = warm_turn(work, transport, running[name].host_port)
                    except wire.RefusedError:
                        if name in sizes:
                            raise
                yield from compare(transport, work, turns, sizes)


def warm_turn(feature: str, transport: str, address: str) -> Callable[[], float]:
    with wire.TRANSPORTS[transport](address) as call:
        work = FEATURES[feature](call)
        seconds_per_call(partial(work, call), 200, seconds=WARMING_SECONDS)
    return partial(servers.one_client, work, transport, address)


def compare(subject: str, work: str, turns: Turns, sizes: dict[str, int]) -> Iterator[Figure]:
    pairs = in_turns(turns)
    small, large = pairs.pop("large")
    yield Figure(subject, work, "", sizes["large"], ITSELF, large, small)
    yield from servers.figures_of(pairs or {"": (small, 0)}, subject, work, sizes["ours"])
