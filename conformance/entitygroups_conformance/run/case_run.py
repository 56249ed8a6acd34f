"""Running one case on a target, and keeping the record of what happened."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..cases.model import NEEDS_INDEX, Step
from ..cases.query import KIND_WITHOUT_INDEXES
from ..cases.values import Key
from ..i18n import N_
from ..targets.protocol import Message
from . import messages
from .checks import CHECKS, answers_what_was_asked
from .matching import Captures, NotCaptured, can_fill, fill, match
from .query_retry import QueryRetry
from .results import Reason
from .scheduler import Scheduler, Task, Turn

FETCH_BATCH = 500
REFUSED = N_("the implementation refused a step that it must accept")
BROKEN = N_("a reply breaks the rule: {detail}")
MISSING_INDEX = N_(
    "a composite index is missing; deploy the index.yaml that"
    " `entitygroups-conformance list --indexes` prints"
)


class Stop(Reason):
    """A step went wrong, so the rest of the case could show nothing."""


class Unsupported(Reason):
    """The target cannot do what a step asks."""


def unsupported(reply: Message, what: str) -> Unsupported:
    """The target's own words, or else the name of what it was asked."""
    if reply.get("detail"):
        return Unsupported(str(reply["detail"]))
    return Unsupported(N_("the target does not support {detail}"), what)


@dataclass
class Event:
    """A step and what came of it."""

    step: Step
    reply: Message | None = None  # None while it has had no reply
    answer: dict[str, Any] = field(default_factory=dict)
    wrong: bool = False
    trace: list[str] = field(default_factory=list)

    @property
    def error(self) -> str:
        """The status with which the step was refused, if it was."""
        return str((self.reply or {}).get("error", ""))


@dataclass(frozen=True)
class Breach:
    """A clause that the target says a reply broke."""

    clause: str
    detail: str
    event: Event | None  # None if it showed as the case was cleaned up


@dataclass(frozen=True)
class Settings:
    """How one case is to be sent."""

    reset: Message
    retry: QueryRetry | None = None  # None where no read is repeated
    queries_lag: bool = False
    late_ids: bool = False


class CaseRun:
    """The state of one case."""

    def __init__(self, scheduler: Scheduler, settings: Settings) -> None:
        self.events: list[Event] = []
        self.captures: Captures = {}
        self.errors: dict[str, Event] = {}  # the step at which a client stopped
        self.wrong_status: Event | None = None
        self.breaches: list[Breach] = []
        self._scheduler = scheduler
        self._settings = settings
        self._began: set[str] = set()
        self._open: dict[str, list[Key]] = {}  # each open transaction, with the keys it wrote
        self._unfetched: list[Key] = []

    def run(self, steps: Sequence[Step]) -> None:
        """Run one section of the case, and roll back what it leaves open."""
        turns = [
            Turn(step.client, self._perform(step), partial(can_fill, step.arguments, self.captures))
            for step in steps
        ]
        clients = dict.fromkeys(step.client for step in steps)
        self._scheduler.run([*turns, *(Turn(client, self._abandon(client)) for client in clients)])

    def note_breaches(self, reply: Message, event: Event | None) -> None:
        """Remember the clauses that a reply names as broken."""
        for each in reply.get("broken", ()):
            self.breaches.append(Breach(each["clause"], str(each.get("detail", "")), event))

    def _perform(self, step: Step) -> Task:
        if step.client in self.errors:
            return
        event = Event(step)
        try:
            arguments = fill(step.arguments, self.captures)
            request = self._request(step, arguments)
        except NotCaptured:
            return
        except (TypeError, ValueError):
            self.events.append(event)
            raise _stop(event, N_("a capture holds the wrong type for this step")) from None
        self.events.append(event)
        if step.op in CHECKS:
            holds, problem = CHECKS[step.op]
            event.reply, event.answer = {"ok": None}, arguments
            if not holds(arguments["values"]):
                raise _stop(event, problem)
            return
        if step.op == "reset":
            self._unfetched = []
        elif step.op == "begin":
            yield from self._abandon(step.client)
        if self._settings.retry and self._may_lag(step):
            reply = yield from self._ask_until_visible(event, request, self._settings.retry)
        else:
            reply = yield from self._ask(event, request)
        if "error" in reply:
            yield from self._refused(event, reply["error"])
        else:
            self._accepted(event, arguments, request.get("later", False))

    def _request(self, step: Step, arguments: dict[str, Any]) -> Message:
        if step.op == "reset":
            return self._settings.reset
        request = messages.request(step.op, step.client, arguments)
        if messages.DETAILS.intersection(step.expected):
            request["details"] = True
        buffered = step.op == "write" and step.client in self._open
        if buffered and self._settings.late_ids and "ids" not in step.expected:
            request["later"] = True
        return request

    def _may_lag(self, step: Step) -> bool:
        if step.client in self._began or step.refused:
            return False
        if "consistency" in step.arguments:
            return bool(step.arguments["consistency"] == "eventual")
        query = step.arguments.get("query")
        has_no_ancestor = step.op == "gql" or (query is not None and query.ancestor is None)
        return self._settings.queries_lag and has_no_ancestor

    def _ask(self, event: Event, request: Message) -> Generator[Message, Message, Message]:
        event.reply = reply = yield request
        event.trace += reply.get("trace", [])
        self.note_breaches(reply, event)
        error = reply.get("error")
        if error == "unsupported":
            raise unsupported(reply, event.step.op)
        if error == NEEDS_INDEX and not _is_about_indexes(event.step):
            raise Unsupported(MISSING_INDEX)
        if error == "broken" and reply.get("broken"):
            raise _stop(event, BROKEN)
        if "ok" in reply:
            event.answer = messages.answer(event.step, reply) | {"waited": "waited" in reply}
        return reply

    def _ask_until_visible(
        self, event: Event, request: Message, retry: QueryRetry
    ) -> Generator[Message, Message, Message]:
        """Fetch what was written, which brings it into the indexes, then ask until it shows."""
        if self._settings.queries_lag:
            yield from self._fetch_written(event)
        reply = yield from self._ask(event, request)
        if "error" in reply or self._fits(event, dict(self.captures)):
            return reply
        first, trace = _content(event), event.trace
        for _pause in retry.pauses():
            event.trace = []
            reply = yield from self._ask(event, request)
            event.trace = trace
            if "error" in reply:
                break
            if not match(first, _content(event), {}):
                retry.saw_lag()
            if self._fits(event, dict(self.captures)):
                break
        return reply

    def _fetch_written(self, event: Event) -> Task:
        by_database: dict[tuple[str, str], list[Key]] = {}
        for key in dict.fromkeys(self._unfetched):
            if key.complete:
                by_database.setdefault((key.project_id, key.database_id), []).append(key)
        self._unfetched = []
        for keys in by_database.values():
            for start in range(0, len(keys), FETCH_BATCH):
                batch = {"keys": keys[start : start + FETCH_BATCH]}
                reply = yield messages.request("get", event.step.client, batch)
                event.trace += reply.get("trace", [])

    def _fits(self, event: Event, captures: Captures) -> bool:
        expected = event.step.expected
        given = {part: event.answer[part] for part in expected if part in event.answer}
        return match(expected, given, captures)

    def _accepted(self, event: Event, arguments: dict[str, Any], later: bool) -> None:
        step = event.step
        if step.refused:
            raise _stop(event, N_("the implementation accepted a step that it must refuse"))
        if not answers_what_was_asked(step.op, arguments, event.answer, later):
            problem = N_("the answer does not fit the keys asked for; an assigned ID is positive")
            raise _stop(event, problem)
        if not self._fits(event, self.captures):
            raise _stop(event, N_("the answer is not the expected one"))
        if step.op == "begin":
            self._began.add(step.client)
            self._open[step.client] = []
        elif step.op == "write":
            self._open.get(step.client, self._unfetched).extend(event.answer["keys"])
        elif step.op == "commit":
            self._unfetched += self._open.pop(step.client, []) + event.answer.get("keys", [])
        elif step.op == "rollback":
            self._open.pop(step.client, None)

    def _refused(self, event: Event, error: str) -> Task:
        step = event.step
        if step.refused:
            if error not in step.refused:
                event.wrong = True
                self.wrong_status = self.wrong_status or event
        elif step.client in ("given", "then"):
            raise _stop(event, REFUSED)
        else:
            self.errors[step.client] = event
            yield from self._abandon(step.client)

    def _abandon(self, client: str) -> Task:
        """Roll back, so that the client's locks hold up nobody. The reply does not matter."""
        if self._open.pop(client, None) is not None:
            reply = yield {"op": "rollback", "client": client}
            self.events[-1].trace += reply.get("trace", [])


def _is_about_indexes(step: Step) -> bool:
    """Whether a missing index is for the step to judge, since deploying one would not help."""
    query = step.arguments.get("query")
    return NEEDS_INDEX in step.refused or (query is not None and query.kind == KIND_WITHOUT_INDEXES)


def _content(event: Event) -> Any:
    return event.answer.get("entities", event.answer.get("is"))


def _stop(event: Event, problem: str) -> Stop:
    event.wrong = True
    return Stop(problem)
