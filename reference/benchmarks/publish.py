"""Turn the figures into the tables of the performance page."""

import csv
import platform
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path

import psutil

from evidence import google_emulators
from timing import Figure

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "performance"
LIBRARIES = ("appengine-python-standard", "grpcio", "h2corn")

Row = list[str]


def write_page(by_part: Mapping[str, list[Figure]]) -> None:
    figures = defaultdict(list, by_part)
    tables = {
        "memory": call_rows(figures["memory"], figures["growth"]),
        "process": process_rows(figures["memory"] + figures["growth"]),
        "serve": server_rows(figures["serve"]),
        "sqlite": ([f.work, seconds(f.ours), number(f.ratio)] for f in figures["sqlite"]),
        "run": ([f.work, seconds(f.ours)] for f in figures["run"]),
        "tools": ([f.work, seconds(f.ours)] for f in figures["tools"]),
    }
    for name, rows in tables.items():
        with (PAGE / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
    (PAGE / "run.txt").write_text("".join(f"{line}\n" for line in setting()), encoding="utf-8")


def call_rows(beside_stub: list[Figure], beside_itself: list[Figure]) -> Iterator[Row]:
    calls = [figure for figure in beside_stub if figure.subject == "call"]
    for work in dict.fromkeys(figure.work for figure in calls):
        shapes = [figure for figure in calls if figure.work == work]
        [small] = [figure for figure in shapes if figure.data == "small"]
        growth = [1 / figure.ratio for figure in beside_itself if figure.work == work]
        yield [
            work,
            seconds(small.ours),
            seconds(max(figure.ours for figure in shapes)),
            span(figure.ratio for figure in shapes),
            span(sorted(growth)[-1:]),
        ]


def process_rows(figures: list[Figure]) -> Iterator[Row]:
    for figure in figures:
        if figure.subject == "entity":
            yield [f"memory, {figure.data} entity", size(figure.ours), number(figure.ratio)]
        elif figure.work == "memory growth":
            yield [figure.work, f"{size(figure.theirs)} → {size(figure.ours)}", ""]
        elif figure.subject == "process":
            yield [figure.work, seconds(figure.ours), number(figure.ratio)]


def server_rows(figures: list[Figure]) -> Iterator[Row]:
    """For each transport, our figure and its ratio to the better of Google's emulators."""
    googles = [figure for figure in figures if figure.peer.endswith(" emulator")]
    for work, entities in dict.fromkeys((figure.work, figure.size) for figure in googles):
        row = [work, str(entities or "")]
        for transport in ("gRPC", "HTTP"):
            peers = [
                f for f in googles if (f.subject, f.work, f.size) == (transport, work, entities)
            ]
            best = min(peers, key=lambda figure: figure.ratio, default=None)
            unit = size if work == "memory" else seconds
            row += [unit(best.ours), number(best.ratio)] if best else ["", ""]
        yield row


def number(value: float) -> str:
    """Two significant figures."""
    return f"{float(f'{value:.2g}'):g}"


def span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    return "–".join(dict.fromkeys(map(number, ordered[:1] + ordered[-1:])))


def seconds(value: float) -> str:
    if value < 0.001:
        return f"{number(value * 1e6)} µs"
    return f"{number(value * 1e3)} ms" if value < 1 else f"{number(value)} s"


def size(value: float) -> str:
    return f"{number(value / 1e3)} kB" if value < 1e6 else f"{number(value / 1e6)} MB"


def setting() -> Iterator[str]:
    cores, memory = psutil.cpu_count(), psutil.virtual_memory().total / 2**30
    yield "$ tox run -e benchmark"
    yield f"{date.today()}, {platform.system()} {platform.machine()}, {cores} CPU, {memory:.0f} GiB"
    yield f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    for name in LIBRARIES:
        yield f"{name} {version(name)}"
    for mode in ("datastore", "firestore"):
        if google_emulators.launcher(mode):
            yield f"cloud-{mode}-emulator {google_emulators.version(mode)}"
