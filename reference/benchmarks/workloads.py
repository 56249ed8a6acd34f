"""The work that is timed through ``db``, written once for Google's module and for ours.

Each contender runs it in a process of its own, so that neither pays for the other's garbage.
"""

import gc
import random
from collections.abc import Callable
from datetime import datetime, timedelta
from statistics import fmean
from time import perf_counter, process_time
from typing import Any, NamedTuple

import psutil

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


class Shape(NamedTuple):
    """Every model has a title, a number and a date, and then what is listed here."""

    group_size: int = 10
    depth: int = 1  # ancestors of each entity
    extra_properties: int = 0
    indexed: bool = True  # whether the extra properties are
    list_length: int = 0
    text_bytes: int = 0
    references: int = 0
    word: str = "story"


SHAPES = {
    "small": Shape(),
    "wide": Shape(extra_properties=30),
    "unindexed": Shape(extra_properties=6, indexed=False),
    "articles": Shape(list_length=3, text_bytes=1000, references=1),
    "20 KB of text": Shape(text_bytes=20_000),
    "20 KB of Chinese": Shape(text_bytes=20_000, word="實體群組與事务"),
    "references": Shape(references=3),
    "long lists": Shape(list_length=50),
    "deep paths": Shape(depth=10),
    "Chinese names": Shape(extra_properties=1, word="實體群組與事务"),
    "one huge group": Shape(group_size=10**9),
    "tiny groups": Shape(group_size=1, depth=0),
}


class Workload:
    def __init__(self, db: Any, shape: Shape, size: int) -> None:
        self.db, self.shape, self.size = db, shape, size
        self.random = random.Random(size)
        fields = {"title": db.StringProperty(), "n": db.IntegerProperty()}
        fields["date"] = db.DateTimeProperty()
        for at in range(shape.extra_properties):
            fields[f"p{at}"] = (db.StringProperty if at % 2 else db.IntegerProperty)(
                indexed=shape.indexed
            )
        if shape.list_length:
            fields["tags"] = db.StringListProperty()
        if shape.text_bytes:
            fields["body"] = db.TextProperty()
        for at in range(shape.references):
            fields[f"author{at}"] = db.ReferenceProperty(collection_name=f"stories{at}")
        self.model: Any = type("Story", (db.Model,), fields)

    def arguments(self, number: int) -> dict[str, Any]:
        """Titles repeat, so that an equality matches a fortieth of the entities."""
        shape = self.shape
        found: dict[str, Any] = {"title": f"{shape.word} {number % 40}", "n": number}
        found["date"] = datetime(2009, 1, 1) + timedelta(seconds=number)
        for at in range(shape.extra_properties):
            found[f"p{at}"] = f"{shape.word} {number + at}" if at % 2 else number + at
        if shape.list_length:
            found["tags"] = [f"tag {number + at}" for at in range(shape.list_length)]
        if shape.text_bytes:
            sentence = f"{shape.word} {shape.word}, {number}. "
            found["body"] = sentence * (shape.text_bytes // len(sentence.encode()))
        for at in range(shape.references):
            found[f"author{at}"] = self.db.Key.from_path("Author", (number + at) % 2000 + 1)
        if shape.depth:
            group = f"{shape.word}-{number // shape.group_size}"
            found["parent"] = self.db.Key.from_path(*["Shelf", group] * shape.depth)
        return found | {"key_name": f"{shape.word}-{number * 7919 % 1_000_003}"}

    def key(self, number: int) -> Any:
        found = self.arguments(number)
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
                titles = [f"{self.shape.word} {at % 40}" for at in range(CALLS + 1)]
                return lambda at: everything().filter("title =", titles[at]).fetch(PAGE)
            case "key-range query":
                return lambda at: everything().filter("__key__ >", keys[at]).fetch(PAGE)
            case "descending sort":
                return lambda at: everything().order("-date").fetch(PAGE)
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
