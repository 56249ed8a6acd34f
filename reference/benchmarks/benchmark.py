"""Time db, the server and the suite, and rewrite the figures of the performance page."""

import argparse
import compileall
import csv
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import contention
import features
import in_process
import ndb_tests
import on_disk
import publish
import servers
import tools
from timing import Figure

FIGURES = Path(__file__).with_name("figures.csv")
PARTS: dict[str, Callable[[argparse.Namespace], Iterable[Figure]]] = {
    "memory": lambda args: in_process.measure(args.sizes or in_process.STUB_SIZES),
    "growth": lambda args: in_process.measure_growth(args.sizes or [1000, 100_000]),
    "sqlite": lambda args: on_disk.measure(args.sizes or [10_000]),
    "fresh": lambda args: servers.measure_fresh(dict(args.peer)),
    "warm": lambda args: servers.measure_warm(max(args.sizes or [10_000]), dict(args.peer)),
    "contention": lambda args: contention.measure(),
    "ndb": lambda args: ndb_tests.measure(args.ndb_tests),
    "features": lambda args: features.measure(args.sizes or [1000, 10_000]),
    "tools": lambda args: tools.measure(),
}


def main() -> None:
    args = arguments()
    os.environ.update(NO_GCE_CHECK="true", METADATA_SERVER_DETECTION="none")
    compileall.compile_dir(FIGURES.parents[1] / "entitygroups", quiet=1)  # as an installer does
    figures = load()
    for part in args.only:
        measured = measure(part, args)
        if not measured:
            print(f"{part} needs Google's emulators, which this machine does not have")
        elif not (args.sizes or args.print_only):
            figures[part] = measured
            save(figures)
            publish.write_page(figures)


def measure(part: str, args: argparse.Namespace) -> list[Figure]:
    began, figures = time.perf_counter(), []
    for figure in PARTS[part](args):
        figures.append(figure)
        ratio = f"{figure.ratio:.3g}x" if figure.peer else ""
        print(*figure[:5], f"{figure.ours:.3g}", ratio, sep=" | ", flush=True)
    print(f"{part} took {time.perf_counter() - began:.0f} s")
    return figures


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, help="the parts to measure")
    parser.add_argument("--print-only", action="store_true", help="leave the page as it is")
    parser.add_argument(
        "--sizes",
        nargs="+",
        type=int,
        help="other numbers of entities, in multiples of 1,000; implies --print-only",
    )
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help="another gRPC server; the command runs in an empty folder and binds 127.0.0.1:{port}",
    )
    parser.add_argument(
        "--ndb-tests",
        type=Path,
        metavar="FOLDER",
        help="tests/system in a checkout of Cloud NDB; without it, that row is left as it is",
    )
    args = parser.parse_args()
    if args.only is None:
        args.only = [part for part in PARTS if part != "ndb" or args.ndb_tests]
    if "ndb" in args.only and not (args.ndb_tests and args.ndb_tests.is_dir()):
        parser.error("the part ndb needs a folder of tests, given with --ndb-tests")
    return args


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
