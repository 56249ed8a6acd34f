"""The work that is timed through ``db``, written once for Google's module and for ours.

Each contender runs it in a process of its own, so that neither pays for the other's garbage.
"""

import gc
import random
from collections.abc import Callable
from datetime import datetime, timedelta
from statistics import fmean
from time import perf_counter, process_time
from typing import Any

import psutil

from shapes import SHAPES as SHAPES
from shapes import Field, Shape
from timing import ROUND_SECONDS, seconds_per_call

SET_UP = {
    "ours": "from entitygroups import db\ndb.connect(edition='datastore')",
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
FIRST_DATE = datetime(2009, 1, 1)


class Workload:
    def __init__(self, db: Any, shape: Shape, size: int) -> None:
        self.db, self.shape, self.size = db, shape, size
        self.random = random.Random(size)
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
        """The CPU time of a call, over several. Their inputs are made before the clock starts."""
        if work.startswith("put"):
            return self.time_puts(named="ID" not in work)
        keys = [self.key(self.random.randrange(self.size)) for _ in range(CALLS + 1)]
        call = self.operation(work, keys)
        return seconds_per_call(call, 1 if work == "first query" else CALLS, process_time)

    def time_puts(self, named: bool) -> float:
        inputs = [self.arguments(self.size + number) for number in range(CALLS + 1)]
        for arguments in () if named else inputs:
            del arguments["key_name"]
        stored: list[Any] = []
        seconds = seconds_per_call(
            lambda at: stored.append(self.model(**inputs[at]).put()), CALLS, process_time
        )
        self.db.delete(stored)
        return seconds

    def operation(self, work: str, keys: list[Any]) -> Callable[[int], object]:
        db, everything = self.db, self.model.all

        def increment(key: Any) -> None:
            story = db.get(key)
            story.n += 1
            story.put()

        parents = [key.parent() or key for key in keys]
        match work:
            case "get":
                return lambda at: db.get(keys[at])
            case "transaction":
                return lambda at: db.run_in_transaction(increment, keys[at])
            case "ancestor query":
                return lambda at: everything().ancestor(parents[at]).fetch(PAGE)
            case "sorted ancestor query":
                return lambda at: everything().ancestor(parents[at]).order("-date").fetch(PAGE)
            case "first query" | "equality query":
                titles = [self.title(at) for at in range(CALLS + 1)]
                return lambda at: everything().filter("title =", titles[at]).fetch(PAGE)
            case "key-range query":
                return lambda at: everything().filter("__key__ >", keys[at]).fetch(PAGE)
            case "descending sort":
                return lambda at: everything().order("-date").fetch(PAGE)
            case "two sorts":
                return lambda at: everything().order("title").order("-date").fetch(PAGE)
            case "deep page":
                if not hasattr(self, "cursor"):
                    first_half = everything().order("-date")
                    first_half.fetch(1, offset=self.size // 2)
                    self.cursor: str = first_half.cursor()
                return lambda at: everything().order("-date").with_cursor(self.cursor).fetch(PAGE)
        raise ValueError(work)


current: Workload


def start(contender: str, shape: str, size: int) -> float:
    global current
    names: dict[str, Any] = {}
    exec(SET_UP[contender], names)
    current = Workload(names["db"], SHAPES[shape], size)
    return current.load()


def time_round(work: str) -> float:
    """Both contenders work for about as long, so that waking up weighs the same on each."""
    end, times = perf_counter() + ROUND_SECONDS, [current.time(work)]
    while perf_counter() < end and work != "first query":
        times.append(current.time(work))
    return fmean(times)
