"""The search: try programs, and shrink those that go wrong."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from ..cases.loader import parse_cases
from ..cases.notation import dump
from ..run.results import Result
from .blame import clauses_of, subject
from .checker.histories import in_written_order
from .checker.rules import Undefined
from .program import Action, Program
from .shrinking import smaller
from .trial import OutOfTime, Trial, Trials

RESERVE = 0.1  # the share of the time that is kept for shrinking a late violation


@dataclass(frozen=True)
class Finding:
    """A violation as the text of a case file, and that case's result on the target."""

    text: str
    result: Result
    shrunk: bool  # false if the time ran out first


class Search:
    """One exploration of one target. ``progress`` is called after every try."""

    def __init__(
        self, trials: Trials, progress: Callable[["Search"], None] = lambda search: None
    ) -> None:
        self.trials = trials
        self.progress = progress
        self.tried = 0
        self.shrinking: Trial | None = None
        self.unconfirmed = 0  # violations that did not happen again

    def findings(
        self, programs: Iterable[Program], seconds: float, ignored: Collection[str] = ()
    ) -> Iterator[Finding]:
        """At most one finding for each clause, until the time or the programs are used up."""
        started, known = time.monotonic(), self.trials.known
        known.update(ignored)
        for program in programs:
            self.trials.observer.deadline = started + seconds * (1 - RESERVE)
            try:
                unknown = [action for action in program if not self._is_about(action, known)]
                violation = self.trials.violation(unknown)
            except OutOfTime:
                return
            self.tried += 1
            self.progress(self)
            if violation:
                self.trials.observer.deadline = started + seconds
                finding = self._confirm(*self._shrink(violation))
                if finding and finding.result.clauses[0] not in known:
                    known.add(finding.result.clauses[0])
                    yield finding

    def _is_about(self, action: Action, known: set[str]) -> bool:
        """Whether a step would only lead to a known violation again."""
        if not known:
            return False
        try:
            alone = in_written_order([action], self.trials.clauses)
        except Undefined:
            return False
        return not known.isdisjoint(subject(alone.rules))

    def _shrink(self, violation: Trial) -> tuple[Trial, bool]:
        """Take each edit that keeps a violation, and go on from the same place among the edits."""
        seen, place, improved = {_digest(violation.allowed.program)}, 0, True
        try:
            while improved:
                self.shrinking, start, place, improved = violation, place, 0, False
                edits = enumerate(smaller(violation.allowed.program))
                for number, program in islice(edits, start, None):
                    if (digest := _digest(program)) in seen:
                        continue
                    seen.add(digest)
                    found = self.trials.violation(program)
                    self.progress(self)
                    if found and found.in_any_order >= violation.in_any_order:
                        violation, place, improved = found, number, True
                        break
                improved |= start > 0
        except OutOfTime:
            return violation, False
        finally:
            self.shrinking = None
        return violation, True

    def _confirm(self, violation: Trial, shrunk: bool) -> Finding | None:
        """Run the very text that will be written. If it passes now, the failure was chance."""
        trials = self.trials
        trials.observer.deadline = float("inf")
        clauses = clauses_of(violation, lagged=shrunk and trials.merely_lags(violation))
        sections = violation.sections
        name = f"explored-{clauses[0].replace('.', '-')}-{_digest(sections)[:6]}"
        title = trials.suite.clauses[clauses[0]].text
        text = dump([{"id": name, "title": title, "clauses": clauses} | sections])
        [case] = parse_cases(text, name, trials.clauses)
        result = trials.runner.run(case, trials.edition)
        if result.status != "fail":
            self.unconfirmed += 1
            return None
        return Finding(text, result, shrunk)


def _digest(data: object) -> str:
    return sha256(ascii(data).encode()).hexdigest()
