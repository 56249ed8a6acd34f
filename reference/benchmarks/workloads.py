"""The work that is timed through ``db``, written once for Google's module and for ours.

Each contender runs it in a process of its own, so that neither pays for the other's garbage.
"""

import gc
import random
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from itertools import cycle
from statistics import fmean
from time import perf_counter, process_time
from typing import Any

import psutil

from shapes import SHAPES, Field, Shape
from timing import ROUND_SECONDS, seconds_per_call

SET_UP = {
    "ours": "from entitygroups import db\ndb.connect(edition='datastore', **options)",
    "stub": (
        "from google.appengine.ext import db, testbed\n"
        "bed = testbed.Testbed()\n"
        "bed.activate()\n"
        "bed.setup_env(app_id='example', overwrite=True)\n"
        "bed.init_datastore_v3_stub()"
    ),
}
CALLS = 100
PAGE = 20
BATCH = 500
FIRST_DATE = datetime(2009, 1, 1)


class Workload:
    def __init__(self, db: Any, shape: Shape, size: int) -> None:
        self.db, self.shape, self.size = db, shape, size
        self.random = random.Random(size)
        self.clock = process_time
        fields = {
            "title": Field(db.StringProperty(), self.title),
            "n": Field(db.IntegerProperty(), lambda number: number),
            "date": Field(db.DateTimeProperty(), lambda n: FIRST_DATE + timedelta(seconds=n)),
            **shape.fields(db),
        }
        declared = {name: one.declaration for name, one in fields.items() if one.declaration}
        self.model: Any = type("Story", (getattr(db, shape.base),), declared)
        self.values = {name: one.value for name, one in fields.items() if one.value}

    def title(self, number: int) -> str:
        """Titles repeat, so that an equality matches a fortieth of the entities."""
        return f"{self.shape.word} {number % 40}"

    def arguments(self, number: int) -> dict[str, Any]:
        return {name: value(number) for name, value in self.values.items()} | self.place(number)

    def place(self, number: int) -> dict[str, Any]:
        shape = self.shape
        found = {"key_name": f"{shape.word}-{number * 7919 % 1_000_003}"}
        if shape.depth:
            group = f"{shape.word}-{number // shape.group_size}"
            found["parent"] = self.db.Key.from_path(*["Shelf", group] * shape.depth)
        return found

    def key(self, number: int) -> Any:
        found = self.place(number)
        return self.db.Key.from_path("Story", found["key_name"], parent=found.get("parent"))

    def load(self) -> float:
        """Store the entities, and return the bytes of memory that each took."""
        gc.collect()
        before = psutil.Process().memory_info().rss
        for start in range(0, self.size, 50):
            self.db.put([self.model(**self.arguments(n)) for n in range(start, start + 50)])
        gc.collect()
        return float(psutil.Process().memory_info().rss - before) / self.size

    def time(self, work: str) -> float:
        """The time of a call, over several. Their inputs are made before the clock starts."""
        if work in ("put", "put, new ID", "put, two indexes"):
            return self.time_puts(named="ID" not in work)
        keys = [self.key(self.random.randrange(self.size)) for _ in range(CALLS + 1)]
        call = self.operation(work, keys)
        return seconds_per_call(call, 1 if work == "first query" else CALLS, self.clock)

    def time_puts(self, named: bool) -> float:
        inputs = [self.arguments(self.size + number) for number in range(CALLS + 1)]
        for arguments in () if named else inputs:
            del arguments["key_name"]
        stored: list[Any] = []
        seconds = seconds_per_call(
            lambda at: stored.append(self.model(**inputs[at]).put()), CALLS, self.clock
        )
        self.db.delete(stored)
        return seconds

    @cached_property
    def middle(self) -> Any:
        first_half = self.model.all().order("-date")
        first_half.fetch(1, offset=self.size // 2)
        return first_half.cursor()

    @cached_property
    def batch_keys(self) -> list[Any]:
        return [self.key(number) for number in range(BATCH)]

    @cached_property
    def batches(self) -> Iterator[list[dict[str, Any]]]:
        """Two versions in turn, since a put that changes nothing is less work."""
        first = [self.arguments(number) for number in range(BATCH)]
        return cycle([[one | {"n": one["n"] + 1} for one in first], first])

    def operation(self, work: str, keys: list[Any]) -> Callable[[int], object]:
        db, model, stories = self.db, self.model, self.model.all
        parents = [key.parent() or key for key in keys]
        titles = [self.title(at) for at in range(len(keys) + 2)]

        def increment(at: int) -> None:
            story = db.get(keys[at])
            story.n += 1
            story.put()

        def with_title(at: int) -> Any:
            return stories().filter("title =", titles[at])

        def write_and_query(at: int) -> None:
            db.run_in_transaction(increment, at)
            stories().order("-date").fetch(PAGE)

        queries: dict[str, Callable[[int], Any]] = {
            "ancestor query": lambda at: stories().ancestor(parents[at]),
            "sorted ancestor query": lambda at: stories().ancestor(parents[at]).order("-date"),
            "first query": with_title,
            "equality query": with_title,
            "key-range query": lambda at: stories().filter("__key__ >", keys[at]),
            "descending sort": lambda at: stories().order("-date"),
            "two sorts": lambda at: stories().order("title").order("-date"),
            "deep page": lambda at: stories().order("-date").with_cursor(self.middle),
            "GQL, bound values": lambda at: model.gql("WHERE title = :1", titles[at]),
            "GQL, new text": lambda at: model.gql(f"WHERE n > -{self.random.getrandbits(40)}"),
            "projection": lambda at: db.Query(model, projection=("title", "n")),
            "distinct": lambda at: db.Query(model, projection=("title",), distinct=True),
            "IN filter": lambda at: stories().filter("title IN", titles[at : at + 3]),
            "!= filter": lambda at: stories().filter("title !=", titles[at]),
            "query with an index file": lambda at: with_title(at).order("-date"),
        }
        calls: dict[str, Callable[[int], object]] = {
            "get": lambda at: db.get(keys[at]),
            "transaction": lambda at: db.run_in_transaction(increment, at),
            "transaction with locks": lambda at: db.run_in_transaction(increment, at),
            "count of 1,000": lambda at: stories().count(1000),
            "get of 500": lambda at: db.get(self.batch_keys),
            "put of 500": lambda at: db.put([model(**one) for one in next(self.batches)]),
            "write and query, with lag": write_and_query,
        }
        if work in calls:
            return calls[work]
        query = queries[work]
        return lambda at: query(at).fetch(PAGE)


current: Workload


def start(contender: str, shape: str, size: int, **options: object) -> float:
    """Set up ``db`` in this process, and store the entities. The options are for ``connect``."""
    global current
    names: dict[str, Any] = {"options": options}
    exec(SET_UP[contender], names)
    current = Workload(names["db"], SHAPES[shape], size)
    if options.get("store"):
        current.clock = perf_counter  # waiting for the disk counts
    return current.load()


def time_round(work: str) -> float:
    """Both contenders work for about as long, so that waking up weighs the same on each."""
    end, times = perf_counter() + ROUND_SECONDS, [current.time(work)]
    while perf_counter() < end and work != "first query":
        times.append(current.time(work))
    return fmean(times)
