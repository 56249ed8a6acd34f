"""The options by which `run` and `list` choose cases."""

import argparse

from ..cases.editions import EDITIONS
from ..cases.model import Case
from ..cases.suite import Suite, load_suite
from ..i18n import _


def add_selection_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    note = _("Each option may be repeated. Names may hold * and ?.")
    add = parser.add_argument_group(_("selection"), note).add_argument
    for option, metavar, purpose in (
        ("--case", "ID", _("only this case")),
        ("--clause", "SLUG", _("only the cases that name this clause")),
        ("--source", "TEXT", _("only the rules that this source text states, such as pt_BR")),
        ("--cases", "PATH", _("add your own case file, or a folder of them")),
    ):
        add(option, action="append", default=[], metavar=metavar, help=purpose)
    add(
        "--edition",
        action="append",
        default=[],
        choices=EDITIONS,
        help=_("the rules to apply (default: all for the reference, otherwise datastore)"),
    )
    add("--no-builtin", action="store_true", help=_("leave out the suite's own cases"))


def select(args: argparse.Namespace) -> tuple[Suite, list[Case]]:
    """The whole suite, and the chosen cases in any edition."""
    suite = load_suite(args.cases, builtin=not args.no_builtin)
    return suite, suite.select(args.case, args.clause, args.source)
