"""``db`` on an SQLite file, beside a plain ``sqlite3`` program with the same data."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from entitygroups import db
from timing import Figure, in_turns, seconds_per_call
from workloads import SHAPES, Workload

Values = dict[str, Any]

SCHEMA = """
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
CREATE TABLE story (shelf, name, title, n, date, PRIMARY KEY (shelf, name)) WITHOUT ROWID;
CREATE INDEX by_title ON story (title);
CREATE INDEX by_n ON story (n);
CREATE INDEX by_date ON story (date);
"""


class Plain:
    """One table, with an index for each property, and SQLite's default journal."""

    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(path)
        self.connection.executescript(SCHEMA)

    def put(self, batch: list[Values]) -> None:
        rows = [
            (one["parent"].name(), one["key_name"], one["title"], one["n"], one["date"].isoformat())
            for one in batch
        ]
        with self.connection:
            self.connection.executemany("INSERT OR REPLACE INTO story VALUES (?, ?, ?, ?, ?)", rows)

    def get(self, key: tuple[str, str]) -> tuple[str, int, datetime]:
        query = "SELECT title, n, date FROM story WHERE shelf = ? AND name = ?"
        title, number, date = self.connection.execute(query, key).fetchone()
        return title, number, datetime.fromisoformat(date)


def one_round(call: Callable[[Any], object], inputs: Callable[[], list[Any]]) -> float:
    given = inputs()
    return seconds_per_call(lambda at: call(given[at - 1]), len(given))


def measure(sizes: Sequence[int]) -> Iterator[Figure]:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            plain = Plain(Path(folder, "plain"))
            with db.connect(Path(folder, "ours"), edition="datastore"), closing(plain.connection):
                yield from measure_size(Workload(db, SHAPES["small"], size), plain)


def measure_size(work: Workload, plain: Plain) -> Iterator[Figure]:
    work.load()
    plain.put([work.arguments(number) for number in range(work.size)])
    numbers = count(work.size)

    def batches(length: int) -> list[list[Values]]:
        calls = max(1, 30 // length)
        return [[work.arguments(n) for n in islice(numbers, length)] for _ in range(calls)]

    def put(batch: list[Values]) -> None:
        db.put([work.model(**values) for values in batch])

    keys = [work.key(number) for number in work.random.sample(range(work.size), 200)]
    names = [(key.parent().name(), key.name()) for key in keys]
    contests = {
        "get": (partial(one_round, db.get, keys.copy), partial(one_round, plain.get, names.copy))
    }
    for name, length in (("put", 1), ("put of 100", 100)):
        fresh = partial(batches, length)
        contests[name] = partial(one_round, put, fresh), partial(one_round, plain.put, fresh)
    for name, (ours, theirs) in contests.items():
        times = in_turns({"ours": ours, "sqlite3": theirs})["sqlite3"]
        yield Figure("call", name, "small", work.size, "sqlite3", *times)
