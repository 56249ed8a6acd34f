"""``db`` on an SQLite file, beside plain ``sqlite3`` with the same rows and durability.

The plain program is timed twice: making its rows from the same values as a hand-written program
would, and with its rows ready, which leaves only SQLite's own work.
"""

import json
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from entitygroups import db
from entitygroups.core import rows, sortable
from entitygroups.core.keys import partition_of
from entitygroups.core.values import index_form
from timing import ROUNDS, Figure, in_turns, seconds_per_call
from workloads import SHAPES, Workload

Row = tuple[bytes, bytes]
HOME = partition_of("example").encoded
STORY = rows.scope(HOME, "Story")
PREFIXES = {
    name: rows.PROPERTY + rows.scope(HOME, "Story", name) for name in ("title", "n", "date")
}
SHELF, NAMED_STORY = (sortable.text(kind) + b"\x02" for kind in ("Shelf", "Story"))


def rows_of(values: dict[str, Any]) -> list[Row]:
    """The entity, its group's version, and its kind and property index entries."""
    root = SHELF + sortable.text(values["parent"].name())
    path, version = root + NAMED_STORY + sortable.text(values["key_name"]), (1).to_bytes(8)
    record = {"title": values["title"], "n": values["n"]}
    record["date"] = {"time": values["date"].isoformat()}
    return [
        (rows.ENTITY + HOME + path, version + json.dumps(record).encode()),
        (rows.GROUP + HOME + root, version),
        (rows.KIND + STORY + path, b""),
        *((prefix + index_form(values[name]) + path, b"") for name, prefix in PREFIXES.items()),
    ]


class Plain:
    def __init__(self, path: Path) -> None:
        self.connection = sqlite3.connect(path)
        self.connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE rows (row BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID"
        )

    def write(self, ready: list[Row]) -> None:
        with self.connection:
            self.connection.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?)", ready)

    def put(self, batch: list[dict[str, Any]]) -> None:
        self.write([row for values in batch for row in rows_of(values)])

    def read(self, row: bytes) -> Any:
        return self.connection.execute("SELECT value FROM rows WHERE row = ?", (row,)).fetchone()[0]

    def get(self, row: bytes) -> Any:
        return json.loads(self.read(row)[8:])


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

    def batches(length: int) -> list[list[dict[str, Any]]]:
        calls = max(1, 700 // ROUNDS // length)
        return [[work.arguments(n) for n in islice(numbers, length)] for _ in range(calls)]

    def ready(length: int) -> list[list[Row]]:
        return [[row for values in batch for row in rows_of(values)] for batch in batches(length)]

    def put(batch: list[dict[str, Any]]) -> None:
        db.put([work.model(**values) for values in batch])

    stored = work.random.sample(range(work.size), 200)
    keys, names = [work.key(n) for n in stored], [rows_of(work.arguments(n))[0][0] for n in stored]
    contests: dict[str, list[tuple[Callable[[Any], object], Callable[[], list[Any]]]]] = {
        "get": [(db.get, keys.copy), (plain.get, names.copy), (plain.read, names.copy)]
    }
    for name, length in (("put", 1), ("batch put", 100)):
        fresh = partial(batches, length)
        contests[name] = [(put, fresh), (plain.put, fresh), (plain.write, partial(ready, length))]
    for name, entries in contests.items():
        contenders = zip(("ours", "sqlite3", "sqlite3, rows ready"), entries, strict=True)
        times = in_turns({who: partial(one_round, *entry) for who, entry in contenders})
        for peer, (ours, theirs) in times.items():
            yield Figure("db, SQLite", name, "small", work.size, peer, ours, theirs)
