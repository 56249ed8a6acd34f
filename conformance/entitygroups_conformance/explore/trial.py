"""Trying one program on a target."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from ..cases.loader import read_cases
from ..cases.model import Case
from ..cases.strict_yaml import new_map, new_seq
from ..cases.suite import Suite
from ..errors import TargetError
from ..run.results import Result
from ..run.runner import ERRORS_IN_A_ROW, STRONG_QUERIES, Runner
from ..targets.options import Options
from ..targets.protocol import Message, Target
from .checker.histories import Allowed, in_any_order, in_written_order
from .checker.rules import Undefined
from .program import Program, clients
from .writing import write_case

HEADING = {"id": "trial", "title": "Trial", "clauses": ["entity.read"]}


class OutOfTime(Exception):
    """The time budget is spent."""


@dataclass(frozen=True)
class Violation:
    """A program whose history on the target is not an allowed one."""

    allowed: Allowed
    result: Result
    errors: dict[str, str]  # the first error that each client was given
    in_any_order: bool  # no other order of the clients' steps would excuse it


class Witness:
    """Stands before a target, notes what a result does not tell, and keeps the deadline."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self.deadline = float("inf")
        self.waited = False
        self.errors: dict[str, str] = {}

    def send(self, request: Message) -> Message:
        """Pass a request on. Past the deadline, only the cleaning up goes through."""
        if request["op"] == "reset":
            self.waited, self.errors = False, {}
        if request["op"] != "finish" and time.monotonic() > self.deadline:
            raise OutOfTime
        reply = self.target.send(request)
        if isinstance(reply, dict):
            self.waited |= "waiting" in reply
            if "error" in reply:
                self.errors.setdefault(request.get("client", ""), reply["error"])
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
    ) -> None:
        self.witness = Witness(target)
        self.runner = Runner(self.witness, suite, timeout, lag)
        self.suite, self.edition = suite, edition
        self.clauses = {slug for slug in suite.clauses if suite.holds([slug], edition)}
        self.statuses: Counter[str] = Counter()
        self.problems: dict[str, str] = {}  # the latest message for "unsupported" and "error"
        self._timeout = timeout
        self._errors_in_a_row = 0

    def violation(self, program: Program) -> Violation | None:
        """Judge by the written order first, since that is cheap and nearly always enough."""
        try:
            written = in_written_order(program, self.clauses)
            result = self._run(written)
            if result.status == "unsupported":
                rest = _without_unsupported(written.program, result)
                return self.violation(rest) if len(rest) < len(written.program) else None
            if result.status != "fail":
                return None
            alone = len(clients(written.program)) < 2
            strict = Violation(written, result, self.witness.errors, alone)
            if alone:
                return strict
            may_have_locked = self.witness.waited or written.worlds[0].contended
            if (result := self._run(loose := in_any_order(written))).status == "fail":
                return Violation(loose, result, self.witness.errors, True)
            return None if may_have_locked else strict
        except Undefined:
            return None

    def merely_lags(self, violation: Violation) -> bool:
        """Whether the target would pass if the edition let queries lag."""
        asks = any(action.verb == "query" for action in violation.allowed.program)
        if not asks or STRONG_QUERIES not in self.clauses:
            return False
        clauses = self.suite.clauses
        lagging = clauses | {STRONG_QUERIES: replace(clauses[STRONG_QUERIES], editions=())}
        runner = Runner(self.witness, Suite(lagging, ()), self._timeout)
        return runner.run(self._case(violation.allowed), self.edition).status == "pass"

    def _case(self, allowed: Allowed) -> Case:
        data = _as_loaded([HEADING | write_case(allowed)])
        return read_cases(data, "trial", self.clauses)[0]

    def _run(self, allowed: Allowed) -> Result:
        result = self.runner.run(self._case(allowed), self.edition)
        self.statuses[result.status] += 1
        if result.status in ("unsupported", "error"):
            self.problems[result.status] = result.message
        self._errors_in_a_row = self._errors_in_a_row + 1 if result.status == "error" else 0
        if self._errors_in_a_row >= ERRORS_IN_A_ROW and len(result.transcript) <= 1:
            raise TargetError(result.message)
        return result


def _without_unsupported(program: Program, result: Result) -> Program:
    """The rest of the program may still show something."""
    for at, entry in enumerate(result.transcript):
        if entry.reply.startswith("unsupported"):
            done = sum(earlier.client == entry.client for earlier in result.transcript[:at])
            own = [action for action in program if action.client == entry.client]
            return [action for action in program if action is not own[done]]
    return program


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
