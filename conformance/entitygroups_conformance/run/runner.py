"""The runner takes cases to a target, one at a time, and never waits without a deadline."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..cases.model import Case
from ..cases.suite import Suite
from ..errors import SuiteError, TargetError
from ..i18n import _
from ..targets.options import Options
from ..targets.protocol import PROTOCOL, Message, Target, check_reply, not_a_reply
from .case_run import CaseRun, Stop, Unsupported
from .query_retry import QueryRetry
from .results import Result
from .scheduler import Scheduler
from .verdict import ALL_OK, judge, unfinished

STRONG_QUERIES = "query.strong"
ERRORS_IN_A_ROW = 3


class Runner:
    """Greets a target, then runs cases on it.

    `lag` fixes how many seconds a query without an ancestor may take to show a write.
    """

    def __init__(
        self,
        target: Target,
        suite: Suite,
        timeout: float = Options.timeout,
        lag: float | None = None,
    ) -> None:
        self.target = target
        self.suite = suite
        self._timeout = timeout
        greeting = self._send({"op": "hello", "protocol": PROTOCOL})
        if not isinstance(greeting.get("ok"), dict):
            raise not_a_reply(f"hello: {greeting!r:.200}")
        self.hello: Message = greeting["ok"]
        self._retry = None if self.hello.get("consistent") is True else QueryRetry(lag)

    def run(self, case: Case, edition: str, reset_as: str | None = None) -> Result:
        """Run one case. The target is told to clean up however that ends.

        `reset_as` asks the target for another edition than the one that it is judged by.
        """
        lags = not self.suite.holds([STRONG_QUERIES], edition)
        scheduler = Scheduler(self._send, self._timeout)
        case_run = CaseRun(scheduler, reset_as or edition, self._retry if lags else None)
        try:
            try:
                self._tell({"op": "reset", "edition": reset_as or edition})
                result = self._run_sections(case, edition, case_run)
            except BaseException:
                with suppress(SuiteError):
                    self._send({"op": "finish"})
                raise
            self._tell({"op": "finish"})
        except Unsupported as error:
            return unfinished(case, edition, "unsupported", case_run, str(error))
        except TargetError as error:
            return unfinished(case, edition, "error", case_run, str(error))
        return result

    def run_all(self, plan: Iterable[tuple[Case, str]]) -> Iterator[Result]:
        """Run cases in their editions. Once the target is plainly lost, the rest are errors too."""
        streak, lost, healthy_at = 0, "", time.monotonic()
        for case, edition in plan:
            if lost:
                yield Result(case.id, edition, "error", case.clauses, case.title, lost)
                continue
            yield (result := self.run(case, edition))
            if result.status != "error":
                streak, healthy_at = 0, time.monotonic()
                continue
            streak += 1
            hopeless = len(result.transcript) <= 1 or time.monotonic() - healthy_at > self._timeout
            if streak >= ERRORS_IN_A_ROW and hopeless:
                lost = _("not run, because the target kept breaking")

    def _run_sections(self, case: Case, edition: str, case_run: CaseRun) -> Result:
        problem = None
        try:
            for section in (case.given, case.steps, case.then):
                case_run.run(section)
        except Stop as stop:
            problem = str(stop)
        rows = [row for row in case.outcomes if self.suite.holds(row.under, edition)]
        return judge(case, edition, rows if case.outcomes else [ALL_OK], case_run, problem)

    def _send(self, request: Message) -> Message:
        return check_reply(self.target.send(request))

    def _tell(self, request: Message) -> None:
        reply = self._send(request)
        if reply.get("error") == "unsupported" and request["op"] == "reset":
            raise Unsupported(reply, request["edition"])
        if "ok" not in reply:
            raise not_a_reply(f"{request['op']}: {reply!r:.200}")
