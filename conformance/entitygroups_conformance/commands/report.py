"""The `report` command: saved runs as a table, or as other reports."""

import argparse
from collections.abc import Sequence

from ..errors import SuiteError
from ..files import check_outputs
from ..i18n import _
from ..reports import add_file_arguments, requested, write_files
from ..run.results import Run

STYLES = {"pass": "green", "known-failure": "yellow", "disputed": "dim", "skipped": "dim"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("runs", nargs="+", metavar="RUN", help=_("a file that run --json wrote"))
    add_file_arguments(parser, json=False)


def main(args: argparse.Namespace) -> int:
    """Write the reports asked for, or else print the clauses that some run does not pass."""
    from ..reports import json_report

    if args.badge and len(args.runs) > 1:
        raise SuiteError(_("a badge shows one run; give only one"))
    runs = [json_report.read(path) for path in args.runs]
    if outputs := requested(args):
        check_outputs(outputs, args.runs)
        write_files(runs, args)
    else:
        _print(runs)
    return 0


def _print(runs: Sequence[Run]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from ..cases.clauses import load_clauses
    from ..reports.comparison import Tally, compare
    from ..reports.text import left_out, visible

    def score(tally: Tally) -> Text:
        return Text(str(tally), STYLES.get(tally.status, "red") if tally else "dim")

    columns, rows = compare(runs, load_clauses())
    totals = Table("", _("Implementation"), _("Edition"), _("Cases passed"), box=box.SIMPLE_HEAD)
    matrix = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    matrix.add_column(_("Clause"), overflow="fold")
    for number, column in enumerate(columns, 1):
        name = Text(visible(f"{column.run.name} {column.run.version}"))
        totals.add_row(str(number), name, Text(visible(column.edition)), score(column.total))
        matrix.add_column(str(number), overflow="fold")
    for slug, cells in rows.items():
        if any(cell.problems for cell in cells):
            matrix.add_row(Text(visible(slug)), *map(score, cells))
    console = Console()
    console.print(totals, *([matrix] if matrix.rows else []))
    for number, column in enumerate(columns, 1):
        if column.run.without:
            console.print(Text(visible(f"{number}: {left_out(column.run.without)}")))
