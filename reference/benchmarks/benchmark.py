"""Time db, the server and the suite, and rewrite the figures of the performance page."""

import argparse
import compileall
import csv
import os
from pathlib import Path

import in_process
import on_disk
import publish
import servers
import tools
from timing import Figure

FIGURES = Path(__file__).with_name("figures.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", metavar="PART", help="memory, growth, serve, sqlite, run or tools"
    )
    parser.add_argument(
        "--sizes",
        nargs="+",
        type=int,
        help="other numbers of entities, in multiples of 1,000; the page is then left as it is",
    )
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help="another gRPC server; the command runs in an empty folder and binds 127.0.0.1:{port}",
    )
    args = parser.parse_args()
    os.environ.update(NO_GCE_CHECK="true", METADATA_SERVER_DETECTION="none")
    compileall.compile_dir(FIGURES.parents[1] / "entitygroups", quiet=1)  # as an installer does
    parts = {
        "memory": in_process.measure(args.sizes or [1000]),
        "growth": in_process.measure_growth(args.sizes or [1000, 100_000]),
        "serve": servers.measure(args.sizes or [1000, 10_000], dict(args.peer)),
        "sqlite": on_disk.measure(args.sizes or [10_000]),
        "run": tools.measure_runs_on_our_server(),
        "tools": tools.measure(),
    }
    if unknown := set(args.only or ()) - parts.keys():
        parser.error(f"there is no part {', '.join(unknown)}")
    figures = load()
    for part in args.only or parts:
        figures[part] = []
        for figure in parts[part]:
            figures[part].append(figure)
            ratio = f"{figure.ratio:.3g}x" if figure.peer else ""
            print(*figure[:5], f"{figure.ours:.3g}", ratio, sep=" | ", flush=True)
        if args.sizes is None:
            save(figures)
            publish.write_page(figures)


def load() -> dict[str, list[Figure]]:
    with FIGURES.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    figures: dict[str, list[Figure]] = {}
    for part, subject, work, data, size, peer, ours, theirs in rows:
        figure = Figure(subject, work, data, int(size), peer, float(ours), float(theirs))
        figures.setdefault(part, []).append(figure)
    return figures


def save(figures: dict[str, list[Figure]]) -> None:
    with FIGURES.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["part", *Figure._fields])
        for part, rows in figures.items():
            writer.writerows([part, *f[:5], f"{f.ours:.3g}", f"{f.theirs:.3g}"] for f in rows)


if __name__ == "__main__":
    main()
