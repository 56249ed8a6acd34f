"""The runner takes cases to a target, one at a time, and never waits without a deadline."""

import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from ..cases.features import BASIC, FEATURES, in_order
from ..cases.model import Case
from ..cases.suggestions import no_such_feature
from ..cases.suite import Suite
from ..errors import SuiteError, TargetError, with_notes
from ..i18n import N_
from ..targets.options import Options
from ..targets.protocol import PROTOCOL, Message, Target, check_reply, not_a_reply
from .case_run import CaseRun, Settings, Stop, Unsupported, unsupported
from .query_retry import QueryRetry
from .results import Reason, Result
from .scheduler import Scheduler
from .verdict import ALL_OK, judge, judge_breach, result_of
from .watching import Watch

STRONG_QUERIES = "query.strong"
ERRORS_IN_A_ROW = 3
TRIES_IN_DOUBT = 3


@dataclass(frozen=True)
class _Attempt:
    """One run of a case, and what the target said of it at the end."""

    result: Result
    shapes: Collection[str] = ()
    doubt: str = ""


class Runner:
    """Greets a target, then runs cases on it.

    `lag` fixes how many seconds a query without an ancestor may take to show a write. The target
    is taken to have the features that it claims and those in `with_features`, less `without`.
    """

    def __init__(
        self,
        target: Target,
        suite: Suite,
        timeout: float = Options.timeout,
        lag: float | None = None,
        without: Collection[str] = (),
        with_features: Collection[str] = (),
    ) -> None:
        self.target = target
        self.suite = suite
        self.case_run: CaseRun | None = None  # the latest, which may be under way
        self._timeout = timeout
        greeting = self._send({"op": "hello", "protocol": PROTOCOL})
        if not isinstance(greeting.get("ok"), dict):
            raise not_a_reply(f"hello: {greeting!r:.200}")
        self.hello: Message = greeting["ok"]
        self.features = (_claimed(self.hello) | _known(with_features)) - _known(without)
        self._retry = None if self.hello.get("consistent") is True else QueryRetry(lag)
        self._watch = Watch(self._watchers((c, e) for c in suite.cases for e in suite.editions))

    def run(self, case: Case, edition: str, reset_as: str | None = None) -> Result:
        """Run one case. The target is told to clean up however that ends.

        `reset_as` asks the target for another edition than the one that it is judged by.
        """
        result = self._run(case, edition, reset_as)
        return self._watch.verdict(result) if case.watches else result

    def _run(self, case: Case, edition: str, reset_as: str | None = None) -> Result:
        if lacking := in_order(case.features - self.features):
            reason = Reason(N_("left out: {detail}"), ", ".join(lacking))
            return replace(result_of(case, edition, "skipped", reason), without=lacking)
        reset: Message = {"op": "reset", "edition": reset_as or edition}
        if needs := in_order(case.features - BASIC):
            reset["needs"] = list(needs)
        if case.watches and "v1" in self.features:
            reset["shape"] = case.clauses[0]
        attempt = self._settled_attempt(case, edition, reset)
        if dispute := self.suite.dispute(case, edition):
            return _disputed(attempt.result, dispute)
        if attempt.result.status != "pass" or case.watches:
            return attempt.result
        for shape in self._watch.unbroken(attempt.shapes, edition):
            other = self._settled_attempt(case, edition, reset | {"shape": shape}).result
            if other.status == "error":
                return other
            if other.status == "fail":
                self._watch.note(shape, other)
        return attempt.result

    def run_all(self, plan: Iterable[tuple[Case, str]]) -> Iterator[Result]:
        """Run cases in their editions. Those that watch a clause are judged once all have run."""
        plan = list(plan)
        self._watch = Watch(self._watchers(plan))
        watchers = []
        for (case, _edition), result in zip(plan, self._run_until_lost(plan), strict=True):
            if case.watches:
                watchers.append(result)
            else:
                yield result
        yield from map(self._watch.verdict, watchers)

    def _run_until_lost(self, plan: list[tuple[Case, str]]) -> Iterator[Result]:
        """Once the target is plainly lost, the remaining cases are errors too."""
        streak, lost, healthy_at = 0, False, time.monotonic()
        for case, edition in plan:
            if lost and case.features <= self.features:
                reason = Reason(N_("not run, because the target kept breaking"))
                yield result_of(case, edition, "error", reason)
                continue
            yield (result := self._run(case, edition))
            if result.status == "error":
                streak += 1
                silent = time.monotonic() - healthy_at > self._timeout
                lost = streak >= ERRORS_IN_A_ROW and (len(result.transcript) <= 1 or silent)
            elif not result.without:
                streak, healthy_at = 0, time.monotonic()

    def _watchers(self, plan: Iterable[tuple[Case, str]]) -> list[tuple[Case, str]]:
        return [
            (case, edition)
            for case, edition in plan
            if case.watches and case.features <= self.features and self.suite.applies(case, edition)
        ]

    def _settled_attempt(self, case: Case, edition: str, reset: Message) -> _Attempt:
        """A failure that the target doubts proves nothing, so the case is run again."""
        for _try in range(TRIES_IN_DOUBT):
            attempt = self._attempt(case, edition, reset)
            if attempt.result.status != "fail" or not attempt.doubt:
                return attempt
        doubted = replace(attempt.result, message=attempt.doubt, template="", detail="")
        return _Attempt(replace(doubted, status="error", clauses=case.clauses))

    def _attempt(self, case: Case, edition: str, reset: Message) -> _Attempt:
        settings = Settings(
            reset,
            retry=None if "lag" in case.features else self._retry,
            queries_lag=not self.suite.holds([STRONG_QUERIES], edition),
            late_ids="late-ids" in self.features,
        )
        self.case_run = case_run = CaseRun(Scheduler(self._send, self._timeout), settings)
        try:
            stop, summary = self._run_and_finish(case, case_run, reset)
        except Unsupported as reason:
            return _Attempt(result_of(case, edition, "unsupported", reason, case_run))
        except TargetError as error:
            cause = Reason(with_notes(str(error), error))
            return _Attempt(result_of(case, edition, "error", cause, case_run))
        result = self._judge(case, edition, case_run, stop)
        shapes, doubt = summary.get("shapes", ()), str(summary.get("doubt", ""))
        if not doubt:
            for breach in case_run.breaches:
                if self._watch.unbroken([breach.clause], edition):
                    self._watch.note(breach.clause, judge_breach(case, edition, case_run, breach))
        return _Attempt(result, shapes if isinstance(shapes, list) else (), doubt)

    def _run_and_finish(
        self, case: Case, case_run: CaseRun, reset: Message
    ) -> tuple[Stop | None, Message]:
        stop = None
        try:
            self._tell(reset)
            for section in (case.given, case.steps, case.then):
                case_run.run(section)
        except Stop as early:
            stop = early
        except BaseException as error:
            try:
                self._send({"op": "finish"})
            except SuiteError as leftovers:
                error.add_note(str(leftovers))
            raise
        reply = self._tell({"op": "finish"})
        case_run.note_breaches(reply, None)
        return stop, reply["ok"] if isinstance(reply["ok"], dict) else {}

    def _judge(self, case: Case, edition: str, case_run: CaseRun, stop: Stop | None) -> Result:
        for breach in case_run.breaches:
            gave_no_answer = breach.event and breach.event.error == "broken"
            if gave_no_answer or breach.clause in case.clauses:
                return judge_breach(case, edition, case_run, breach)
        rows = [row for row in case.outcomes if self.suite.holds(row.under, edition)]
        return judge(case, edition, rows if case.outcomes else [ALL_OK], case_run, stop)

    def _send(self, request: Message) -> Message:
        return check_reply(self.target.send(request))

    def _tell(self, request: Message) -> Message:
        reply = self._send(request)
        if reply.get("error") == "unsupported" and request["op"] == "reset":
            raise unsupported(reply, request["edition"])
        if "ok" not in reply:
            raise not_a_reply(f"{request['op']}: {reply!r:.200}")
        return reply


def _claimed(hello: Message) -> frozenset[str]:
    if "features" not in hello:
        return BASIC
    names = hello["features"]
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise not_a_reply(f"hello: features: {names!r:.200}")
    try:
        return _known(names)
    except SuiteError as error:
        raise not_a_reply(f"hello: features: {error}") from None


def _known(names: Collection[str]) -> frozenset[str]:
    for name in names:
        if name not in FEATURES:
            raise SuiteError(no_such_feature(name, FEATURES))
    return frozenset(names)


def _disputed(result: Result, dispute: str) -> Result:
    """Say which way the target went. One that cannot be asked takes no side."""
    if result.status == "error":
        return result
    if result.status == "unsupported":
        return replace(result, status="skipped")
    agrees = result.status == "pass"
    message = N_("the rule is disputed; the implementation does what the case expects")
    if not agrees:
        message = N_("the rule is disputed; the implementation goes the other way")
    told = replace(result, message=message, template="", detail="")
    return replace(told, status="disputed", dispute=dispute, agrees=agrees)
