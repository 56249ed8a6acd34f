"""The `run` command."""

import argparse
import shlex
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from .. import reports
from ..cases.editions import DEFAULT_EDITION
from ..cases.model import Case
from ..cases.suite import Suite
from ..errors import SuiteError
from ..files import check_outputs
from ..i18n import _
from ..reports.screen import show
from ..reports.terminal import failure_view, summary
from ..run import known_failures
from ..run.case_run import MISSING_INDEX
from ..run.edition_hint import likelier_edition
from ..run.feature_hint import lacking_features
from ..run.probes import Probes, with_cause
from ..run.results import UNSCORED, Result, Run
from ..run.runner import Runner
from ..targets import closed_afterwards, open_target
from ..targets.options import add_target_arguments, target_options
from .selection import add_selection_arguments, select

FEW_ENOUGH_TO_SHOW = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_target_arguments(parser)
    add_selection_arguments(parser)
    add = parser.add_argument
    add("-v", "--verbose", action="store_true", help=_("show every failure step by step"))
    add("--known-failures", type=Path, metavar="FILE", help=_("expect the failures in this file"))
    add(
        "--write-known-failures",
        type=Path,
        metavar="FILE",
        help=_("bring this file up to date with the run, keeping its reasons"),
    )
    add("--name", help=_("the implementation's name in reports"))
    add("--target-version", metavar="VERSION", help=_("the implementation's version in reports"))
    reports.add_file_arguments(parser)


def main(args: argparse.Namespace) -> int:
    """Run the cases, print the verdict and write the reports."""
    suite, cases = select(args)
    _check_outputs(args, suite)
    known = _known_failures(args, suite)
    with closed_afterwards(open_target(args.target, target_options(args))) as target:
        runner = Runner(target, suite, args.timeout, args.lag, args.without, args.with_features)
        plan = _plan(runner, cases, args)
        found = list(_with_progress(runner.run_all(plan), len(plan)))
        probes = Probes(runner, found)
        found = [with_cause(result, probes) for result in found]
        results = known_failures.apply(known, found, suite)
        can_tell = _status(results) == 1 and not args.no_builtin  # our cases tell editions apart
        hint = likelier_edition(probes, found) if can_tell else None
        run = Run(
            name=args.name or str(runner.hello.get("name") or _public(args.target)),
            version=args.target_version or str(runner.hello.get("version") or ""),
            date=date.today().isoformat(),
            command=shlex.join(map(_public, args.command_line)),
            results=results,
        )
        with ExitStack() as outputs:  # last first; one that fails does not cost the others
            outputs.callback(_print, run, probes, hint, args)
            if args.write_known_failures:
                outputs.callback(known_failures.update, args.write_known_failures, found, suite)
            reports.write_files(run, args)
    return _status(results)


def _plan(runner: Runner, cases: list[Case], args: argparse.Namespace) -> list[tuple[Case, str]]:
    usual = runner.hello["editions"] if args.target == "reference" else [DEFAULT_EDITION]
    editions = list(dict.fromkeys(args.edition or usual))
    plan = [(case, e) for e in editions for case in cases if runner.suite.applies(case, e)]
    if not plan:
        message = _("no case is selected in {editions}")
        raise SuiteError(message.format(editions=", ".join(editions)))
    return plan


def _check_outputs(args: argparse.Namespace, suite: Suite) -> None:
    """Of all the inputs, only a known-failures file may be rewritten, and only as one."""
    inputs = [*{case.file for case in suite.cases}, *filter(None, [args.store])]
    if args.target.startswith("exec:"):
        inputs += args.target.removeprefix("exec:").split()
    written = reports.requested(args)
    check_outputs([*written, *filter(None, [args.write_known_failures])], inputs)
    check_outputs(written, filter(None, [args.known_failures]))


def _known_failures(args: argparse.Namespace, suite: Suite) -> dict[str, str]:
    """Read both files before the run, so that a mistake in one costs no time."""
    if args.write_known_failures and args.write_known_failures.exists():
        known_failures.read(args.write_known_failures)
    if not args.known_failures:
        return {}
    being_updated = args.known_failures == args.write_known_failures
    return known_failures.read(args.known_failures, None if being_updated else suite)


def _with_progress(results: Iterable[Result], total: int) -> Iterable[Result]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, _("Running"), total, console=Console(stderr=True), transient=True)


def _status(results: list[Result]) -> int:
    statuses = {result.status for result in results}
    return 2 if "error" in statuses else 1 if statuses & {"fail", "unsupported"} else 0


def _public(argument: str) -> str:
    if "://" not in argument:
        return argument
    from ..targets.reference import without_secrets

    return without_secrets(argument)


def _print(run: Run, probes: Probes, hint: str | None, args: argparse.Namespace) -> None:
    expected = ["pass"] if args.case or args.verbose else ["pass", "known-failure", *UNSCORED]
    problems = [result for result in run.results if result.status not in expected]
    in_full = args.verbose or len({result.case for result in problems}) <= FEW_ENOUGH_TO_SHOW
    seen = set()
    for result in problems if in_full else ():
        if (result.transcript or result.dispute) and (result.case, result.message) not in seen:
            seen.add((result.case, result.message))
            show([*failure_view(result, probes.suite), ("", "")])
    show(summary(run, probes.suite, args.verbose), cut=not args.verbose)
    if any(result.message == MISSING_INDEX for result in run.results) and sys.stdout.isatty():
        show([("bold yellow", _(MISSING_INDEX))])  # a terminal has cut the line above short
    if not in_full:
        show([("dim", _("Add --case ID to see one failure step by step, or --verbose for all."))])
    if probes.tried:
        note = _("Further cases run to explain the failures, which are in no report: {count}")
        show([("dim", note.format(count=len(probes.tried)))])
    if probes.error:
        note = _("One of them, {case} in {edition}, ended in an error: {cause}")
        case, edition = probes.error.case, probes.error.edition
        show([("magenta", note.format(case=case, edition=edition, cause=probes.error.text))])
    if not in_full and (lacking := lacking_features(probes.suite, run.results)):
        advice = _("If the target lacks whole features, leave them out: --without {features}")
        show([("bold yellow", advice.format(features=",".join(lacking)))])
    if hint:
        advice = _("The target behaves like the edition {edition}. Try --edition {edition}")
        show([("bold yellow", advice.format(edition=hint))])
