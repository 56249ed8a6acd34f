"""Look for queries whose cost grows faster than their answer, among generated ones at two sizes.

At ten times the data, a page of the same size may cost twice as much, and reading everything twelve
times. The figures are ratios of CPU time, after a first run has built the indexes.

No sorted index bounds the cost of an inequality on a list, or of inequalities on two properties.
Such a query is printed as a known limit, and does not fail the run.
"""

import argparse
import gc
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from statistics import median

from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import FIRESTORE
from entitygroups.core.errors import InvalidError
from entitygroups.core.keys import partition_of
from entitygroups.core.mutations import Mutation
from entitygroups.core.values import Embedded, Properties, frozen
from entitygroups.query import KEY, Filter, Order, Query, run
from entitygroups.query.filters import comparisons, with_inequality
from entitygroups.query.planning import plan_query
from entitygroups.stores.opening import open_datastore

HOME = partition_of("growth")
ROOT = HOME.key("Root", 1)
SCALE, ROUNDS = 10, 3
PAGE, BATCH = 20, 300
MOST_FOR_A_PAGE, MOST_FOR_ALL = 2, 12
SPREADS = {"flag": 2, "tenth": 10, "unique": 10**9, "other": 10**9, "tags": 30, "box.inner": 5}

Work = Callable[[], int]  # returns the size of its answer


def properties(chance: random.Random) -> Properties:
    held: dict[str, object] = {name: chance.randrange(spread) for name, spread in SPREADS.items()}
    held["tags"] = tuple(chance.sample(range(SPREADS["tags"]), 4))
    held["box"] = Embedded(None, frozen({"inner": held.pop("box.inner")}))
    return frozen(held)


def load(datastore: Datastore, size: int) -> None:
    """Half of the items are in one group. Namespaces and kinds grow with the items."""
    chance = random.Random(0)
    keys = [(ROOT.child if n % 2 else HOME.key)("Item", n) for n in range(1, size + 1)]
    keys += [partition_of(HOME.app, f"space{n}").key("Item", 1) for n in range(size // 10)]
    keys += [HOME.key(f"Kind{n}", 1) for n in range(size // 10)]
    for at in range(0, len(keys), 500):
        datastore.write([Mutation(key, properties(chance)) for key in keys[at : at + 500]])


def random_query(chance: random.Random) -> Query:
    names = chance.sample(sorted(SPREADS), len(SPREADS))
    sorts, rest = names[: chance.randint(0, 2)], names[2:]
    filters = []
    for name in sorts[: chance.randint(0, 2)]:
        operator = chance.choice(["<", ">=", "!="])
        filters.append(Filter(name, operator, chance.randrange(1, SPREADS[name])))
    for name in [name for name in rest if SPREADS[name] < 100][: chance.randint(0, 2)]:
        filters.append(chance.choice([Filter(name, "=", 1), Filter(name, "in", (0, 1))]))
    orders = [Order(name, chance.random() < 0.5) for name in sorts + chance.choice([[], [KEY]])]
    query = Query(HOME, "Item", chance.choice([None, ROOT]), filters, orders)
    return chance.choice(
        [
            query,
            query._replace(keys_only=True),
            query._replace(projection=sorts),
            query._replace(projection=sorts, distinct_on=sorts[:1]),
        ]
    )


def queries(count: int, seed: int) -> Iterator[Query]:
    yield from (Query(HOME, kind) for kind in (None, "__namespace__", "__kind__", "__property__"))
    chance = random.Random(seed)
    while count:
        query = random_query(chance)
        with suppress(InvalidError):
            plan_query(query, FIRESTORE)
            count -= 1
            yield query


def read_page(query: Query, datastore: Datastore) -> int:
    return len(run(query._replace(limit=PAGE), datastore).entities)


def read_all(query: Query, datastore: Datastore) -> int:
    page = run(query._replace(limit=BATCH), datastore)
    count = len(page.entities)
    while page.more:
        page = run(query._replace(limit=BATCH, start=page.cursor()), datastore)
        count += len(page.entities)
    return count


def works(query: Query, datastore: Datastore) -> dict[str, Work]:
    whole = run(query, datastore)
    middle = query._replace(start=whole.cursor(len(whole.entities) // 2))
    end = query._replace(start=whole.cursor(max(len(whole.entities) - PAGE, 0)))
    return {
        "first page": partial(read_page, query, datastore),
        "middle page": partial(read_page, middle, datastore),
        "last page": partial(read_page, end, datastore),
        "everything": partial(read_all, query, datastore),
    }


def cost(work: Work) -> float:
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.003 or not runs:
        work()
        runs += 1
    return spent / runs


def describe(query: Query) -> str:
    fields = query._asdict() | {"ancestor": query.ancestor and "root", "partition": None}
    fields["filters"] = [" ".join(map(str, item)) for item in query.filters]
    fields["orders"] = ["-" * descending + name for name, descending in query.orders]
    return ", ".join(f"{name}={value}" for name, value in fields.items() if value) or "every kind"


def is_known_limit(query: Query) -> bool:
    unequal = with_inequality(comparisons(query.filters))
    return "tags" in unequal or len(unequal) > 1


def compare(small: Datastore, large: Datastore, every: Iterator[Query]) -> bool:
    """Print each query that grows too fast, and return whether all were known limits."""
    ratios: dict[str, list[float]] = {}
    is_within = True
    for query in every:
        before, after = works(query, small), works(query, large)
        for name in before:
            growth = max(after[name](), 1) / max(before[name](), 1)
            most = MOST_FOR_A_PAGE if growth == 1 else MOST_FOR_ALL * max(1, growth / SCALE)
            if growth == 1 or (name == "everything" and growth > 1):
                ratio = median(cost(after[name]) / cost(before[name]) for _ in range(ROUNDS))
                ratios.setdefault(name, []).append(ratio)
                if ratio > most:
                    is_within &= is_known_limit(query)
                    label = f"{name} (a known limit)" if is_known_limit(query) else name
                    print(f"{label}: {ratio:.1f}x for {growth:.1f}x the answer: {describe(query)}")
    for name, found in ratios.items():
        print(f"{name}: median {median(found):.1f}x, worst {max(found):.1f}x of {len(found)}")
    return is_within


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", choices=["memory", "sqlite"], default="memory")
    parser.add_argument("--size", type=int, default=2000, help="the smaller number of entities")
    parser.add_argument("--queries", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder, datastores = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
        for size in (options.size, SCALE * options.size):
            spec = folder / f"{size}.db" if options.store == "sqlite" else None
            datastores.append(open_datastore(spec, FIRESTORE))
            stack.enter_context(closing(datastores[-1].storage))
            load(datastores[-1], size)
        gc.disable()  # a full collection costs what the heap holds, and falls on any query
        small, large = datastores
        return 0 if compare(small, large, queries(options.queries, options.seed)) else 1


if __name__ == "__main__":
    sys.exit(main())
