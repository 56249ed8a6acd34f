"""Many clients increment one counter, on our server with locks and on the Firestore emulator."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import servers
import wire
from servers import CLIENTS
from timing import Figure, middle_rounds
from wire import Call

SECONDS = 10
READ = wire.request("Lookup", keys=[wire.key(0)])


def measure() -> Iterator[Figure]:
    starters = {"ours": servers.ours("--edition=firestore", "--concurrency-mode=pessimistic")}
    starters |= servers.emulators("firestore")
    for transport in wire.TRANSPORTS:
        times = {name: [seconds_per_commit(starters[name], transport)] for name in starters}
        work = f"one counter, {CLIENTS} clients, with locks"
        yield from servers.figures_of(middle_rounds(times), transport, work)


def seconds_per_commit(start: servers.Starter, transport: str) -> float:
    """A server that commits nothing is credited with one commit."""
    with start() as server, servers.clients(CLIENTS, transport, server.host_port) as calls:
        calls[0]("Commit", wire.upsert([wire.entity(0)]))
        began = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as threads:
            commits = sum(threads.map(increment_until, calls, [began + SECONDS] * CLIENTS))
        seconds = time.perf_counter() - began
        if (counted := counter(calls[0], READ)) != commits:
            raise RuntimeError(f"{commits} increments committed, but the counter is {counted}")
    return seconds / max(commits, 1)


def counter(call: Call, read: bytes) -> int:
    return int(wire.ask(call, "Lookup", read).found[0].entity.properties["n"].integer_value)


def increment_until(call: Call, end: float) -> int:
    """Return how many increments committed. A retry names the transaction that it repeats."""
    commits, previous = 0, b""
    while time.perf_counter() < end:
        options = {"read_write": {"previous_transaction": previous}}
        begin = wire.request("BeginTransaction", transaction_options=options)
        handle = wire.ask(call, "BeginTransaction", begin).transaction
        try:
            increment(call, handle)
        except wire.AbortedError:
            previous = handle
            with suppress(wire.RefusedError):  # the abort may have ended it already
                call("Rollback", wire.request("Rollback", transaction=handle))
        else:
            commits, previous = commits + 1, b""
    return commits


def increment(call: Call, handle: bytes) -> None:
    value = counter(call, READ + wire.request("Lookup", read_options={"transaction": handle}))
    write = wire.upsert([wire.entity(0, n=value + 1)], "TRANSACTIONAL")
    call("Commit", write + wire.request("Commit", transaction=handle))
