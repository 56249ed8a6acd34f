"""Turn the figures into the tables and the plot of the performance page."""

import csv
import platform
import sqlite3
from collections.abc import Callable, Iterable
from datetime import date
from importlib.metadata import version
from pathlib import Path

import psutil

from evidence import google_emulators
from timing import Figure

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "performance"
PLOTTED = {
    "put": "story.put()",
    "get": "db.get(key)",
    "transaction": "db.run_in_transaction(f)",
    "equality query": "filter('title =', t).fetch(20)",
}


def grouped(
    figures: Iterable[Figure], key: Callable[[Figure], tuple[str, ...]]
) -> dict[tuple[str, ...], list[Figure]]:
    groups: dict[tuple[str, ...], list[Figure]] = {}
    for figure in figures:
        groups.setdefault(key(figure), []).append(figure)
    return groups


def number(value: float) -> str:
    """Two significant figures."""
    return f"{float(f'{value:.2g}'):g}"


def span(figures: Iterable[Figure]) -> str:
    """The lowest and the highest ratio."""
    ratios = sorted(figure.theirs / figure.ours for figure in figures)
    return "–".join(dict.fromkeys(map(number, ratios[:1] + ratios[-1:])))


def hardest(figures: Iterable[Figure]) -> list[Figure]:
    """The figure of the best peer, if there is any."""
    return sorted(figures, key=lambda figure: figure.theirs / figure.ours)[:1]


def growth(figures: Iterable[Figure], work: str) -> str:
    """At worst, our cost at the largest size over that at the smallest."""
    ratios = [f.ours / f.theirs for f in figures if (f.door, f.work) == ("db, growth", work)]
    return number(max(ratios)) if ratios else ""


def write_table(name: str, rows: Iterable[Iterable[object]]) -> None:
    PAGE.mkdir(exist_ok=True)
    with (PAGE / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def write_tables(figures: list[Figure]) -> None:
    def through(door: str) -> list[Figure]:
        return [figure for figure in figures if figure.door.startswith(door)]

    sized = [f for f in through("db, memory") if f.size and f.work != "memory growth"]
    sizes = sorted({figure.size for figure in sized})
    write_table(
        "memory",
        (
            [work, *(span(f for f in rows if f.size == n) for n in sizes), growth(figures, work)]
            for (work,), rows in grouped(sized, lambda f: (f.work,)).items()
        ),
    )
    others = [figure for figure in through("db, memory") if figure not in sized]
    write_table("process", ([f.work, span([f])] for f in others))
    served = through("serve")
    columns = [
        [f for f in served if f.door == door and f.peer.endswith(" emulator")]
        for door in ("serve, gRPC", "serve, HTTP")
    ]
    columns.append([f for f in served if not f.peer.endswith(" emulator")])
    write_table(
        "serve",
        (
            [work, size, *(span(hardest(f for f in row if f in column)) for column in columns)]
            for (work, size), row in grouped(served, lambda f: (f.work, str(f.size or ""))).items()
        ),
    )
    write_table(
        "sqlite",
        (
            [work, *map(span, grouped(row, lambda f: (f.peer,)).values())]
            for (work,), row in grouped(through("db, SQLite"), lambda f: (f.work,)).items()
        ),
    )
    write_table(
        "run",
        (
            [peer, *(number(f.ours / f.theirs) for f in row)]
            for (peer,), row in grouped(through("run"), lambda f: (f.peer,)).items()
        ),
    )
    write_table(
        "tools", ([f.work, number(f.ours), number(f.ours / f.theirs)] for f in through("tools"))
    )


def write_setting(peers: list[str]) -> None:
    options = "".join(f" --peer '{name}' COMMAND" for name in peers)
    cores, memory = psutil.cpu_count(), psutil.virtual_memory().total / 2**30
    lines = [
        "$ tox run -e benchmark" + (options and f" --{options}"),
        f"{date.today()}, {platform.system()} {platform.machine()}, {cores} CPU, {memory:.0f} GiB",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        *(f"{name} {version(name)}" for name in ("appengine-python-standard", "grpcio", "jh2")),
        *(
            f"cloud-{mode}-emulator {google_emulators.version(mode)}"
            for mode in ("datastore", "firestore")
            if google_emulators.launcher(mode)
        ),
    ]
    (PAGE / "run.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_plot(figures: list[Figure]) -> None:
    """One line for each shape of data. The labels are code, since images are not translated."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "entitygroups"})
    picture, panels = pyplot.subplots(2, 2, figsize=(7, 5.5), sharex=True, layout="constrained")
    for panel, (work, title) in zip(panels.flat, PLOTTED.items(), strict=True):
        shown = (f for f in figures if f.door == "db, memory" and f.work == work)
        for line in grouped(shown, lambda figure: (figure.data,)).values():
            sizes = [figure.size for figure in line]
            stub = panel.loglog(sizes, [f.theirs * 1e6 for f in line], "s--", color="#c2571a", ms=3)
            ours = panel.loglog(sizes, [f.ours * 1e6 for f in line], "o-", color="#1f6fb2", ms=3)
        panel.set_title(title, family="monospace", size=10)
        panel.set_ylabel("µs")
    labels = ["google.appengine.ext.db", "entitygroups.db"]
    picture.legend([*stub, *ours], labels, loc="outside lower center", ncols=2, frameon=False)
    picture.savefig(PAGE / "memory.svg", metadata={"Date": None, "Creator": None})
