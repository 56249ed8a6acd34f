"""The `list` command."""

import argparse
from collections import Counter

from .. import resources
from ..cases.features import FEATURES, Feature
from ..i18n import _
from ..reports.screen import show
from .selection import add_selection_arguments, select


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_mutually_exclusive_group().add_argument
    add("--clauses", action="store_true", help=_("list clauses, each with its number of cases"))
    add("--features", action="store_true", help=_("list features, each with its number of cases"))
    add("--indexes", action="store_true", help=_("print the index.yaml that the cases need"))
    add("--schema", action="store_true", help=_("print the JSON Schema of case files"))
    add_selection_arguments(parser)


def main(args: argparse.Namespace) -> int:
    """Print one line for each case, clause or feature."""
    if args.schema:
        print(resources.SCHEMA.read_text(encoding="utf-8"), end="")
        return 0
    suite, cases = select(args)
    editions = args.edition or suite.editions
    cases = [case for case in cases if any(suite.applies(case, e) for e in editions)]
    if args.indexes:
        from .indexes import needed_index_file

        plan = [(case, e) for e in editions for case in cases if suite.applies(case, e)]
        print(needed_index_file(suite, plan), end="")
        return 0
    if args.features:
        counts = Counter(name for case in cases for name in case.features)
        rows = [(name, str(counts[name]), _described(each)) for name, each in FEATURES.items()]
    elif args.clauses:
        counts = Counter(case.clauses[0] for case in cases)
        narrowed = args.case or args.clause or args.source or args.no_builtin
        rows = [
            (slug, str(counts[slug]), _(clause.text))
            for slug, clause in suite.clauses.items()
            if counts[slug] or (not narrowed and set(editions) & set(clause.editions))
        ]
    else:
        rows = [(case.id, case.clauses[0], _(case.title)) for case in cases]
    first, second = (max((len(row[column]) for row in rows), default=0) for column in (0, 1))
    if rows:
        show(("", f"{name:{first}}  {note:{second}}  {text}") for name, note, text in rows)
    return 0


def _described(feature: Feature) -> str:
    mark = _("basic") if feature.basic else _("needs --with on a server") if feature.mode else ""
    return f"{_(feature.description)} ({mark})" if mark else _(feature.description)
