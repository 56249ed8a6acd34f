"""The command ``explore``: search a target for violations that no written case covers.

``generator`` makes programs, ``checker`` says which histories an edition allows them, ``trial``
runs them as cases, and ``search`` shrinks one that goes wrong. Hypothesis is imported only by
``main``.
"""

import argparse
from pathlib import Path

from ..cases.editions import DEFAULT_EDITION, EDITIONS
from ..i18n import _
from ..targets.options import add_target_arguments, seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_target_arguments(parser)
    add = parser.add_argument
    add(
        "--edition",
        choices=EDITIONS,
        default=DEFAULT_EDITION,
        help=_("the edition to check against (default: datastore)"),
    )
    add("--seed", type=int, help=_("the seed that decides the programs (default: a random one)"))
    add(
        "--time",
        type=seconds,
        default=60.0,
        metavar="SECONDS",
        help=_("the time budget, shrinking included (default: 60)"),
    )
    add(
        "--output",
        type=Path,
        metavar="FILE",
        help=_("the case file to write (default: a new file, named after the case)"),
    )
    add("--keep-going", action="store_true", help=_("after a violation, look for other ones"))
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="CLAUSE",
        help=_("pass over violations of this clause"),
    )


def main(args: argparse.Namespace) -> int:
    """Explore, and return the exit status."""
    from .command import explore

    return explore(args)
