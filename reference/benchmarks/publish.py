"""Turn the figures into the tables of the performance page."""

import csv
import platform
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import psutil

from evidence import google_emulators
from in_process import STUB_SIZES
from timing import ITSELF, STUB, Figure
from wire import TRANSPORTS

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "performance"
LIBRARIES = ("appengine-python-standard", "grpcio", "h2corn")

Row = list[str]


def write_page(by_part: Mapping[str, list[Figure]]) -> None:
    def of(*parts: str) -> list[Figure]:
        return [figure for part in parts for figure in by_part.get(part, [])]

    tables = {
        "memory": map(memory_row, by_work(select(of("memory", "growth"), subject="call"))),
        "process": process_rows(of("memory", "growth")),
        "sqlite": map(sqlite_row, by_work(of("sqlite"))),
        "serve": map(server_row, by_work(of("fresh", "warm", "contention", "ndb"))),
        "features": map(feature_row, by_work(of("features"))),
        "tools": map(tool_row, by_work(of("tools"))),
    }
    for name, rows in tables.items():
        with (PAGE / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(rows)
    (PAGE / "run.txt").write_text("".join(f"{line}\n" for line in setting()), encoding="utf-8")


def select(figures: Iterable[Figure], **wanted: object) -> list[Figure]:
    return [figure for figure in figures if wanted.items() <= figure._asdict().items()]


def by_work(figures: list[Figure]) -> Iterator[list[Figure]]:
    """The figures of each row."""
    for work in dict.fromkeys(figure.work for figure in figures):
        yield select(figures, work=work)


def memory_row(figures: list[Figure]) -> Row:
    by_size = [select(figures, peer=STUB, size=size) for size in STUB_SIZES]
    ratios = [span(figure.ratio for figure in shapes) for shapes in by_size]
    growth = worst_growth(select(figures, peer=ITSELF))
    return [figures[0].work, *small_and_slowest(by_size[0]), *ratios, growth]


def sqlite_row(figures: list[Figure]) -> Row:
    return [figures[0].work, *small_and_slowest(figures), span(one.ratio for one in figures)]


def small_and_slowest(figures: list[Figure]) -> Row:
    return [our_time(select(figures, data="small")), our_time(figures)]


def our_time(figures: list[Figure]) -> str:
    return seconds(max(figure.ours for figure in figures)) if figures else ""


def worst_growth(figures: list[Figure]) -> str:
    return number(max(1 / figure.ratio for figure in figures)) if figures else ""


def process_rows(figures: list[Figure]) -> Iterator[Row]:
    for figure in figures:
        if figure.subject == "entity":
            yield [f"memory, {figure.data} entity", size(figure.ours), number(figure.ratio)]
        elif figure.work == "memory growth":
            yield [figure.work, f"{size(figure.theirs)} → {size(figure.ours)}", ""]
        elif figure.subject == "process":
            yield [figure.work, seconds(figure.ours), number(figure.ratio)]


def server_row(figures: list[Figure]) -> Row:
    cells = (beside_google(select(figures, subject=transport)) for transport in TRANSPORTS)
    return [figures[0].work, *chain.from_iterable(cells)]


def beside_google(figures: list[Figure]) -> Row:
    """Our figure, and its ratio to the best of Google's programs that do the same work."""
    googles = [figure for figure in figures if figure.peer.endswith((" emulator", STUB))]
    if not googles:
        return [our_time(figures), ""]
    best = min(googles, key=lambda figure: figure.ratio)
    unit = size if best.work == "memory" else seconds
    return [unit(best.ours), number(best.ratio)]


def feature_row(figures: list[Figure]) -> Row:
    small = select(figures, size=min(figure.size for figure in figures))
    return [
        figures[0].work,
        *beside_google(select(small, subject="memory")),
        our_time(select(small, subject="SQLite")),
        *beside_google(select(small, subject="gRPC")),
        our_time(select(small, subject="HTTP")),
        worst_growth(select(figures, peer=ITSELF)),
    ]


def tool_row(figures: list[Figure]) -> Row:
    targets = ("reference", *TRANSPORTS)
    return [figures[0].work, *(our_time(select(figures, subject=target)) for target in targets)]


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
