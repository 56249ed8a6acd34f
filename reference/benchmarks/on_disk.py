"""``db`` on an SQLite file, beside a plain ``sqlite3`` program with the same data."""

import json
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from entitygroups import db
from shapes import SHAPES
from timing import Figure, in_turns, seconds_per_call
from workloads import PAGE, Workload

Values = dict[str, Any]
Name = tuple[str, str]  # of a story's shelf, and its own
Round = Callable[[], float]

SHAPES_ON_DISK = ("small", "tiny groups", "articles", "wide", "20 KB of text")
CALLS = 200


class Plain:
    """A column for each property, an index for each indexed one, and SQLite's default journal.

    A list is JSON in its column, and has a table of its elements as its index.
    """

    def __init__(self, path: Path, work: Workload) -> None:
        self.connection = sqlite3.connect(path)
        self.connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        first, properties = work.arguments(0), work.model.properties()
        simple = [name for name in properties if isinstance(first[name], str | int)]
        self.simple_values = itemgetter(*simple)
        self.references = [name for name in properties if isinstance(first[name], db.Key)]
        self.has_tags = "tags" in properties
        columns = ["date", *simple, *self.references, *["tags"] * self.has_tags]
        self.select = f"SELECT {', '.join(columns)} FROM story"
        self.select_one = f"{self.select} WHERE shelf = ? AND name = ?"
        self.insert = f"INSERT OR REPLACE INTO story VALUES (?, ?{', ?' * len(columns)})"

        layout = "" if "body" in properties else "WITHOUT ROWID"  # which suits only short rows
        self.connection.executescript(
            f"CREATE TABLE story (shelf, name, {', '.join(columns)}, PRIMARY KEY (shelf, name)) "
            f"{layout}; "
            "CREATE TABLE tag (tag, shelf, name, PRIMARY KEY (tag, shelf, name)) WITHOUT ROWID"
        )
        for name in columns:
            if properties[name].indexed and name != "tags":
                self.connection.execute(f"CREATE INDEX by_{name} ON story ({name})")

    def put(self, batch: list[Values]) -> None:
        rows, tags = [], []
        for one in batch:
            name = one["parent"].name() if "parent" in one else "", one["key_name"]
            row = [*name, one["date"].isoformat(), *self.simple_values(one)]
            for reference in self.references:
                row.append(one[reference].id())
            if self.has_tags:
                row.append(json.dumps(one["tags"]))
                tags += [(tag, *name) for tag in one["tags"]]
            rows.append(row)
        with self.connection:
            self.connection.executemany(self.insert, rows)
            if tags:
                self.connection.executemany("INSERT OR IGNORE INTO tag VALUES (?, ?, ?)", tags)

    def get(self, name: Name) -> object:
        return self.decode(self.connection.execute(self.select_one, name).fetchone())

    def decode(self, row: Sequence[Any]) -> object:
        return row, datetime.fromisoformat(row[0]), self.has_tags and json.loads(row[-1])

    def increment(self, name: Name) -> None:
        with self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            self.get(name)
            self.connection.execute("UPDATE story SET n = n + 1 WHERE shelf = ? AND name = ?", name)

    def page(self, column: str, value: str) -> list[object]:
        query = f"{self.select} WHERE {column} = ? LIMIT {PAGE}"
        return [*map(self.decode, self.connection.execute(query, (value,)))]


def name_of(key: db.Key) -> Name:
    parent = key.parent()
    return str(parent.name()) if parent else "", str(key.name())


def one_round(call: Callable[[Any], object], inputs: Callable[[], list[Any]]) -> float:
    given = inputs()
    return seconds_per_call(lambda at: call(given[at - 1]), len(given))


def measure(sizes: Sequence[int], shapes: Sequence[str] = SHAPES_ON_DISK) -> Iterator[Figure]:
    for size in sizes:
        for shape in shapes:
            work = Workload(db, SHAPES[shape], size)
            with tempfile.TemporaryDirectory() as folder:
                plain = Plain(Path(folder, "plain"), work)
                ours = db.connect(Path(folder, "ours"), edition="datastore")
                with ours, closing(plain.connection):
                    load(work, plain)
                    for name, rounds in contests(work, plain).items():
                        times = in_turns(dict(zip(("ours", "sqlite3"), rounds, strict=True)))
                        yield Figure("call", name, shape, size, "sqlite3", *times["sqlite3"])


def load(work: Workload, plain: Plain) -> None:
    for start in range(0, work.size, 500):
        batch = [work.arguments(number) for number in range(start, min(start + 500, work.size))]
        db.put([work.model(**values) for values in batch])
        plain.put(batch)


def contests(work: Workload, plain: Plain) -> dict[str, tuple[Round, Round]]:
    """Each round reads other entities, chosen at random, or writes new ones."""
    numbers = count(work.size)

    def batches(length: int) -> list[list[Values]]:
        calls = max(1, 30 // length)
        return [[work.arguments(n) for n in islice(numbers, length)] for _ in range(calls)]

    def keys() -> list[db.Key]:
        return [work.key(work.random.randrange(work.size)) for _ in range(CALLS)]

    def names() -> list[Name]:
        return [*map(name_of, keys())]

    def titles() -> list[str]:
        return [work.arguments(number)["title"] for number in range(CALLS)]

    def put(batch: list[Values]) -> None:
        db.put([work.model(**values) for values in batch])

    def increment(key: db.Key) -> None:
        story = db.get(key)
        story.n += 1
        story.put()

    def transact(key: db.Key) -> None:
        db.run_in_transaction(increment, key)

    def with_title(title: str) -> object:
        return work.model.all().filter("title =", title).fetch(PAGE)

    singles, hundreds = partial(batches, 1), partial(batches, 100)
    calls: dict[str, tuple[Any, Any, Any, Any]] = {
        "get": (db.get, keys, plain.get, names),
        "put": (put, singles, plain.put, singles),
        "put of 100": (put, hundreds, plain.put, hundreds),
        "transaction": (transact, keys, plain.increment, names),
        "equality query": (with_title, titles, partial(plain.page, "title"), titles),
    }
    return {
        name: (partial(one_round, ours, our_inputs), partial(one_round, theirs, their_inputs))
        for name, (ours, our_inputs, theirs, their_inputs) in calls.items()
    }
