"""Start a local MongoDB cluster, and write the tables and the plot of docs/spec/placement.rst.

Run ``python reference/benchmarks/placement.py`` on a quiet machine, with MongoDB on the PATH.
"""

import csv
import os
import platform
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from entitygroups import db
from entitygroups.stores.mongodb.cluster import SHARDS, Cluster
from entitygroups.stores.rows.layout import ENTITY, under

PAGE = Path(__file__).parents[2] / "docs" / "spec" / "placement"
ENTITIES = 3000
WRITERS = (1, 2, 4, 8)
ROUNDS, ROUND_SECONDS = 3, 4.0
LAYOUTS = {"parent=root": "#c2571a", "parent=None": "#1f6fb2"}

Rates = dict[tuple[str, int], tuple[float, float]]  # commits and retries in a second


class Counter(db.Model):
    count: Any = db.IntegerProperty(default=0)


def counter(layout: str, number: int) -> Counter:
    root = db.Key.from_path("Site", "all") if layout == "parent=root" else None
    return Counter(parent=root, key_name=f"user-{number}")


def entities_on_each_shard(cluster: Cluster, layout: str, database: str) -> list[int]:
    with db.connect(f"{cluster.url}/{database}"):
        for start in range(0, ENTITIES, 100):
            db.put([counter(layout, number) for number in range(start, start + 100)])
    span = under(ENTITY)
    entities = {"_id": {"$gte": span.low.hex(), "$lt": span.high.hex()}}
    counts = []
    for shard in SHARDS:
        with cluster.client(shard) as client:
            counts.append(client[database].entitygroups.count_documents(entities))
    return counts


def increment_for_a_round(url: str, layout: str, number: int, start: float) -> tuple[int, int]:
    commits = retries = 0
    with db.connect(url):
        key = counter(layout, number).put()
        time.sleep(max(0, start - time.time()))
        while time.time() < start + ROUND_SECONDS:
            transaction = db.Transaction()
            mine = transaction.get(key)
            mine.count += 1
            transaction.put(mine)
            try:
                transaction.commit()
                commits += 1
            except db.TransactionFailedError:
                retries += 1
        if db.get(key).count != commits:
            raise RuntimeError("an update was lost")
    return commits, retries


def measure_contention(url: str) -> Rates:
    rounds: dict[tuple[str, int], list[list[float]]] = {}
    with ProcessPoolExecutor(max(WRITERS), get_context("spawn")) as pool:
        list(pool.map(time.sleep, [2] * max(WRITERS)))  # starts every process
        for writers in WRITERS * ROUNDS:
            for layout in LAYOUTS:
                start = time.time() + 1
                work = [
                    pool.submit(increment_for_a_round, url, layout, number, start)
                    for number in range(writers)
                ]
                counts = zip(*(one.result() for one in work), strict=True)
                rates = [sum(column) / ROUND_SECONDS for column in counts]
                rounds.setdefault((layout, writers), []).append(rates)
    return {
        setting: (median(one[0] for one in rates), median(one[1] for one in rates))
        for setting, rates in rounds.items()
    }


def plot(rates: Rates) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "entitygroups"})
    picture, panels = pyplot.subplots(1, 2, figsize=(7, 3), sharey=True, layout="constrained")
    for column, (panel, title) in enumerate(
        zip(panels, ("commit()", "TransactionFailedError"), strict=True)
    ):
        for (layout, colour), style in zip(LAYOUTS.items(), ("s--", "o-"), strict=True):
            heights = [rates[layout, writers][column] for writers in WRITERS]
            panel.plot(WRITERS, heights, style, color=colour, ms=4, label=layout)
        panel.set_title(title, family="monospace", size=10)
        panel.set(xticks=WRITERS, xlabel="n")
    panels[0].set_ylabel("1/s")
    panels[1].legend(frameon=False, prop={"family": "monospace"})
    picture.savefig(PAGE / "contention.svg", metadata={"Date": None, "Creator": None})


def write_table(name: str, lines: Iterable[Sequence[object]]) -> None:
    with (PAGE / name).open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(lines)


def main() -> None:
    with Cluster() as cluster:
        spread = [
            [f"``{layout}``", *entities_on_each_shard(cluster, layout, f"spread{number}")]
            for number, layout in enumerate(LAYOUTS)
        ]
        rates = measure_contention(cluster.url)
        with cluster.client("router") as client:
            version = client.server_info()["version"]
    PAGE.mkdir(exist_ok=True)
    write_table("shards.csv", [["", *(f"``{shard}``" for shard in SHARDS)], *spread])
    plot(rates)
    (PAGE / "run.txt").write_text(
        "$ python reference/benchmarks/placement.py\n"
        f"{date.today()}, MongoDB {version}, Python {platform.python_version()}, "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPU\n"
    )
    for (layout, writers), (commits, retries) in rates.items():
        print(f"{layout}, {writers} writers: {commits:.0f} commits/s, {retries:.0f} retries/s")


if __name__ == "__main__":
    main()
