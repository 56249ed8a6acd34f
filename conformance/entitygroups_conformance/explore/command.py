"""Running a search from the command line, and telling what it found."""

import argparse
import random
import shlex
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis.configuration import set_hypothesis_home_dir

from ..cases.clauses import load_clauses
from ..cases.features import in_order
from ..cases.strict_yaml import unknown
from ..cases.suite import Suite
from ..errors import FileError, SuiteError
from ..files import save
from ..i18n import _
from ..reports.screen import show
from ..reports.terminal import failure_view
from ..reports.text import left_out
from ..targets import closed_afterwards, open_target
from ..targets.options import target_options
from .generator import programs
from .search import Finding, Search
from .trial import Trials

LEAST_TIMEOUT = 5.0


def explore(args: argparse.Namespace) -> int:
    """Return 1 for a violation, and 2 if the target broke or could do nothing."""
    suite = Suite(load_clauses(), ())
    _check_arguments(args, suite)
    seed = random.randrange(10**6) if args.seed is None else args.seed
    timeout = min(args.timeout, max(args.time, LEAST_TIMEOUT))  # a silent target spends the budget
    found: list[Finding] = []
    with ExitStack() as stack:
        set_hypothesis_home_dir(stack.enter_context(TemporaryDirectory()))
        stack.callback(set_hypothesis_home_dir, None)
        options = replace(target_options(args), timeout=timeout)
        target = stack.enter_context(closed_afterwards(open_target(args.target, options)))
        trials = Trials(
            target, suite, args.edition, timeout, args.lag, args.without, args.with_features
        )
        start = _("Exploring edition {edition} with seed {seed} for {seconds} s")
        show([("bold", start.format(edition=args.edition, seed=seed, seconds=f"{args.time:g}"))])
        sys.stdout.flush()
        progress = stack.enter_context(closing(Progress(args.time)))
        search = Search(trials, progress.update)
        for finding in search.findings(programs(trials.clauses, seed), args.time, args.ignore):
            found.append(finding)
            progress.close()
            _report(found, suite, args)
            if not args.keep_going:
                break
    return _conclude(search, found)


def _check_arguments(args: argparse.Namespace, suite: Suite) -> None:
    """Refuse now what would otherwise waste the search."""
    for slug in args.ignore:
        if slug not in suite.clauses:
            raise SuiteError(unknown(slug, suite.clauses).cause)
    if args.output and (args.output.is_dir() or not args.output.parent.is_dir()):
        raise FileError(args.output, None, _("this is not a file in an existing folder"))


def _report(found: list[Finding], suite: Suite, args: argparse.Namespace) -> None:
    """Save the latest finding at once, so that an interruption loses nothing."""
    latest = found[-1]
    path = args.output or Path(f"{latest.result.case}.yaml")
    show([("", ""), *failure_view(latest.result, suite)])
    try:
        text = "\n".join(finding.text for finding in found) if args.output else latest.text
        save(text, path)
    except FileError:
        show(("", line) for line in latest.text.splitlines())
        raise
    if not latest.shrunk:
        show([("yellow", _("The time ran out before this case was as small as it can be."))])
    options = shlex.join(["--edition", args.edition, "--no-builtin", "--cases", str(path)])
    saved = _("Saved. To run it again: {command}")
    show([("bold", saved.format(command=f"entitygroups-conformance run TARGET {options}"))])


def _conclude(search: Search, found: list[Finding]) -> int:
    statuses, problems = search.trials.statuses, search.trials.problems
    labels = {
        "unsupported": _("Unsupported trials: {count}"),
        "error": _("Trials with errors: {count}"),
    }
    for status, message in problems.items():
        show([("yellow", f"{labels[status].format(count=statuses[status])} · {message}")])
    if search.unconfirmed:
        note = _("Violations that did not happen again: {count}")
        show([("yellow", note.format(count=search.unconfirmed))])
    if reached := search.trials.reached:
        counts = ", ".join(f"{feature} {reached[feature]}" for feature in in_order(reached))
        show([("dim", _("Trials that reached each feature: {counts}").format(counts=counts))])
    if search.trials.left_out:
        show([("dim", left_out(in_order(search.trials.left_out)))])
    totals = _("Programs: {programs} · Violations: {violations}")
    style = "bold red" if found else "bold green"
    show([(style, totals.format(programs=search.tried, violations=len(found)))])
    if not (found or statuses["pass"] or statuses["fail"]):
        raise SuiteError(_("no program ran to its end, so nothing was checked"))
    return 1 if found else 2 if statuses["error"] else 0


class Progress:
    """Progress on standard error: one line that a terminal redraws, or a line now and then."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._live = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()
        self._pause = 0.1 if self._live else min(max(seconds / 10, 1), 10)

    def update(self, search: Search) -> None:
        """Show how far the search is, if that is due."""
        if (now := time.monotonic()) - self._shown < self._pause:
            return
        self._shown = now
        if search.shrinking:
            state = _("Shrinking; steps left: {count}")
            state = state.format(count=len(search.shrinking.allowed.program))
        else:
            state = _("Programs: {count}").format(count=search.tried)
        self.close()
        line = f"{now - self._started:.0f}/{self._seconds:g} s · {state}"
        print(line, end="" if self._live else "\n", file=sys.stderr, flush=True)

    def close(self) -> None:
        """Make way for other output."""
        if self._live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
