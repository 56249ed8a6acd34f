"""Each feature through each interface: beside Google's programs, and with ten times the data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import in_process
import servers
import wire
from entitygroups.testing.server_fixtures import flags_for
from in_process import Contender
from timing import ITSELF, STUB, Figure, in_turns, seconds_per_call
from wire_features import FEATURES

Options = dict[str, object]
Sizes = dict[str, int]
"""How many entities each of our two contenders stores."""
Turns = Mapping[str, Callable[[], float]]

STORES = {"memory": None, "SQLite": "data.db"}
NOT_IN_DB = {"OR filter", "sum of 1,000", "increment with a mask", "get at a past time"}
OPTIONS: dict[str, Options] = {  # these rows have no peer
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
        for store in STORES:
            yield from through_db(store, works, options, ours)


def through_db(store: str, works: list[str], options: Options, sizes: Sizes) -> Iterator[Figure]:
    with_store = options | {"store": STORES[store]}
    contenders = {name: Contender("ours", size, with_store) for name, size in sizes.items()}
    if store == "memory" and not options:
        contenders[STUB] = Contender("stub", sizes["ours"])
    with in_process.started("small", contenders) as (pools, _):
        for work in works:
            if work not in NOT_IN_DB:
                turns = in_process.turns(pools, work)
                for turn in turns.values():
                    turn()  # builds the index, and the inputs
                yield from compare(store, work, turns, sizes)


def through_server(works: list[str], options: Options, sizes: Sizes) -> Iterator[Figure]:
    edition = "datastore" if "consistency" in options else "firestore"
    starters = dict.fromkeys(sizes, servers.ours(*flags_for(options | {"edition": edition})))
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
                        if name in sizes:  # only an emulator may lack a feature
                            raise
                yield from compare(transport, work, turns, sizes)


def warm_turn(feature: str, transport: str, address: str) -> Callable[[], float]:
    with wire.TRANSPORTS[transport](address) as call:
        work = FEATURES[feature](call)
        seconds_per_call(partial(work, call), 200, seconds=WARMING_SECONDS)
    return partial(servers.one_client, work, transport, address)


def compare(subject: str, work: str, turns: Turns, sizes: Sizes) -> Iterator[Figure]:
    pairs = in_turns(turns)
    small, large = pairs.pop("large")
    yield Figure(subject, work, "", sizes["large"], ITSELF, large, small)
    yield from servers.figures_of(pairs or {"": (small, 0)}, subject, work, sizes["ours"])
