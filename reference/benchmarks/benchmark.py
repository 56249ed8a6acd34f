"""Time every door beside its peers, and rewrite the figures of the performance page."""

import argparse
import csv
import os
from itertools import chain
from pathlib import Path

import in_process
import on_disk
import publish
import servers
import tools
import wire_run
from timing import Figure

FIGURES = Path(__file__).with_name("figures.csv")
SIZES = [1000, 10_000, 100_000]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", metavar="PART", help="memory, growth, serve, sqlite, run or tools"
    )
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES, help="multiples of 1,000")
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
    parts = {
        "memory": in_process.measure(args.sizes),
        "growth": chain(in_process.measure_growth(), in_process.measure_scaling(args.sizes)),
        "serve": servers.measure(args.sizes, dict(args.peer)),
        "sqlite": on_disk.measure(args.sizes),
        "run": wire_run.measure(),
        "tools": tools.measure(),
    }
    if unknown := set(args.only or ()) - parts.keys():
        parser.error(f"there is no part {', '.join(unknown)}")
    figures = []
    for part in args.only or parts:
        for figure in parts[part]:
            figures.append(figure)
            ratio = figure.theirs / figure.ours
            print(*figure[:5], f"{figure.ours:.3g}", f"{ratio:.3g}x", sep=" | ", flush=True)
    if args.sizes == SIZES:
        measured = {(figure.door, figure.work) for figure in figures}
        figures = [f for f in load() if (f.door, f.work) not in measured] + figures
        save(figures)
        publish.write_tables(figures)
        publish.write_plot(figures)
        others = {f.peer for f in figures if f.door.startswith("serve")}
        publish.write_setting(sorted(peer for peer in others if not peer.endswith(" emulator")))


def load() -> list[Figure]:
    with FIGURES.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return [
        Figure(door, work, data, int(size), peer, float(ours), float(theirs))
        for door, work, data, size, peer, ours, theirs in rows
    ]


def save(figures: list[Figure]) -> None:
    with FIGURES.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Figure._fields)
        writer.writerows([*f[:5], f"{f.ours:.3g}", f"{f.theirs:.3g}"] for f in figures)


if __name__ == "__main__":
    main()
