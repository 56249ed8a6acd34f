"""Trying one program on a target."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from ..cases.loader import read_cases
from ..cases.model import NEEDS_INDEX, Case
from ..cases.strict_yaml import new_map, new_seq
from ..cases.suite import Suite
from ..errors import TargetError
from ..run.results import Result
from ..run.runner import ERRORS_IN_A_ROW, STRONG_QUERIES, Runner
from ..targets.options import Options
from ..targets.protocol import Message, Target, check_reply
from .checker.histories import Allowed, in_any_order, in_written_order
from .checker.rules import Undefined
from .program import Action, Program, clients
from .writing import Data, write_case

NEUTRAL_CLAUSE = "entity.read"  # holds in every edition, so a trial can stand under it


class OutOfTime(Exception):
    """The time budget is spent."""


@dataclass(frozen=True)
class Trial:
    """One run of a program. One whose history on the target is not allowed is a violation."""

    allowed: Allowed
    sections: Data  # the fields of its case, but for the id, the title and the clauses
    case: Case
    result: Result
    errors: dict[str, str]  # the first error that each client was given
    in_any_order: bool = True  # no other order of the clients' steps would excuse a violation

    @property
    def named_clause(self) -> str:
        """The clause that the run itself blamed, as for a wrong status or a broken reply."""
        return "" if self.result.clauses[0] == NEUTRAL_CLAUSE else self.result.clauses[0]


class Observer:
    """Stands before a target, notes what a result does not tell, and keeps the deadline."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.deadline = float("inf")
        self.waited = False
        self.errors: dict[str, str] = {}
        self.suspects: set[str] = set()  # clauses that a reply broke, and untried request shapes

    def send(self, request: Message) -> Message:
        """Pass a request on. Past the deadline, only the cleaning up goes through."""
        if request["op"] == "reset":
            self.waited, self.errors, self.suspects = False, {}, set()
        if request["op"] != "finish" and time.monotonic() > self.deadline:
            raise OutOfTime
        reply = check_reply(self.target.send(request))
        self.waited |= "waiting" in reply
        if "error" in reply:
            self.errors.setdefault(request.get("client", ""), reply["error"])
        self.suspects.update(breach["clause"] for breach in reply.get("broken", ()))
        if request["op"] == "finish" and isinstance(reply.get("ok"), dict):
            self.suspects.update(reply["ok"].get("shapes", ()))
        return reply

    def close(self) -> None:
        """The target belongs to the caller."""


class Trials:
    """Runs programs as cases, so that a finding fails under ``run`` as it did here."""

    def __init__(
        self,
        target: Target,
        suite: Suite,
        edition: str,
        timeout: float = Options.timeout,
        lag: float | None = None,
        without: Collection[str] = (),
        with_features: Collection[str] = (),
    ) -> None:
        self.observer = Observer(target)
        self.runner = Runner(self.observer, suite, timeout, lag, without, with_features)
        self.suite, self.edition = suite, edition
        self.clauses = {slug for slug in suite.clauses if suite.holds([slug], edition)}
        self.known: set[str] = set()  # the clauses whose violations are not wanted
        self.statuses: Counter[str] = Counter()
        self.reached: Counter[str] = Counter()  # the trials that were judged, by feature
        self.left_out: set[str] = set()  # the features that some trial needed in vain
        self.problems: dict[str, str] = {}  # the latest message for "unsupported" and "error"
        self._timeout = timeout
        self._errors_in_a_row = 0

    def violation(self, program: Program) -> Trial | None:
        """Try a program as it is, and then under each clause that the target gave cause to."""
        try:
            written = in_written_order(program, self.clauses)
            trial = self._run(written)
            if trial.result.status in ("unsupported", "skipped"):
                rest = self._possible_part(trial)
                return self.violation(rest) if len(rest) < len(written.program) else None
            suspects = sorted(self.observer.suspects & self.clauses - self.known)
            if found := self._judge(trial):
                return found
            for clause in suspects:
                if found := self._judge(self._run(written, clause), clause):
                    return found
        except Undefined:
            pass
        return None

    def _judge(self, trial: Trial, watched: str = "") -> Trial | None:
        """A failure in the written order is tried again against every order that locks allow."""
        if trial.result.status != "fail":
            return None
        if len(clients(trial.allowed.program)) < 2:
            return trial
        may_have_locked = self.observer.waited or trial.allowed.worlds[0].contended
        lenient = self._run(in_any_order(trial.allowed), watched)
        if lenient.result.status == "fail":
            return lenient
        return None if may_have_locked else replace(trial, in_any_order=False)

    def merely_lags(self, violation: Trial) -> bool:
        """Whether the target would pass if the edition let queries lag."""
        asks = any(action.verb == "query" for action in violation.allowed.program)
        if not asks or violation.named_clause or STRONG_QUERIES not in self.clauses:
            return False
        clauses = self.suite.clauses
        lagging = clauses | {STRONG_QUERIES: replace(clauses[STRONG_QUERIES], editions=())}
        runner = Runner(
            self.observer, Suite(lagging, ()), self._timeout, with_features=self.runner.features
        )
        return runner.run(violation.case, self.edition).status == "pass"

    def _run(self, allowed: Allowed, watched: str = "") -> Trial:
        sections = ({"watches": True} if watched else {}) | write_case(allowed)
        case = load_case(sections, self.clauses, watched or NEUTRAL_CLAUSE)
        result = self.runner.run(case, self.edition)
        self.statuses[result.status] += 1
        self.left_out.update(result.without)
        if result.status in ("pass", "fail") and not watched:
            self.reached.update(case.features)
        if result.status in ("unsupported", "error"):
            self.problems[result.status] = result.text
        self._errors_in_a_row = self._errors_in_a_row + 1 if result.status == "error" else 0
        if self._errors_in_a_row >= ERRORS_IN_A_ROW and len(result.transcript) <= 1:
            raise TargetError(result.text)
        return Trial(allowed, sections, case, result, self.observer.errors)

    def _possible_part(self, trial: Trial) -> Program:
        """The program without the steps that the target cannot take. The rest may show a fault."""
        features = self.runner.features
        possible: dict[str, deque[bool]] = defaultdict(deque)  # for each step of each client
        if trial.result.status == "skipped":
            for step in trial.case.all_steps:
                possible[step.client].append(step.features <= features)
        for entry in trial.result.transcript:
            possible[entry.client].append(not entry.reply.startswith(("unsupported", NEEDS_INDEX)))

        def stays(action: Action) -> bool:
            if action.verb == "needs":
                return action.argument in features
            return not possible[action.client] or possible[action.client].popleft()

        return list(filter(stays, trial.allowed.program))


def load_case(data: Data, clauses: Collection[str], under: str = NEUTRAL_CLAUSE) -> Case:
    """The case that ``write_case`` described."""
    heading = {"id": "trial", "title": "Trial", "clauses": [under]}
    return read_cases(_as_loaded([heading | data]), "trial", clauses)[0]


def _as_loaded(data: Any) -> Any:
    """Plain data as the loader would have read it from the first line of a file."""
    if isinstance(data, list):
        items = new_seq(1)
        items += map(_as_loaded, data)
        items.lines = [1] * len(data)
        return items
    if isinstance(data, dict):
        mapping = new_map(1)
        mapping |= {name: _as_loaded(value) for name, value in data.items()}
        mapping.lines = dict.fromkeys(data, 1)
        return mapping
    return data
