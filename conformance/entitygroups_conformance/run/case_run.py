"""Running one case on a target, and keeping the record of what happened."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from ..cases.model import Step
from ..cases.notation import flow, plain_answer
from ..cases.values import Key
from ..i18n import _
from ..targets.protocol import Message
from . import messages
from .matching import Captures, NotCaptured, fill, match
from .query_retry import QueryRetry
from .scheduler import Scheduler, Task

FETCH_BATCH = 500


class Stop(Exception):
    """A step went wrong, so the rest of the case could show nothing."""


class Unsupported(Exception):
    """The target cannot do what a step asks."""

    def __init__(self, reply: Message, what: str) -> None:
        plainly = _("the target does not support {what}").format(what=what)
        super().__init__(str(reply.get("detail") or plainly))


@dataclass
class Event:
    """A step and what came of it."""

    step: Step
    reply: Message | None = None  # None while it has had no reply
    answer: dict[str, Any] = field(default_factory=dict)
    wrong: bool = False
    trace: list[str] = field(default_factory=list)


class CaseRun:
    """The state of one case. `retry` is None where queries must not lag."""

    def __init__(self, scheduler: Scheduler, edition: str, retry: QueryRetry | None) -> None:
        self.events: list[Event] = []
        self.captures: Captures = {}
        self.errors: dict[str, Event] = {}  # the step at which a client stopped
        self.wrong_status: Event | None = None
        self._scheduler = scheduler
        self._edition = edition
        self._retry = retry
        self._began: set[str] = set()
        self._open: dict[str, list[Key]] = {}  # each open transaction, with the keys it wrote
        self._unfetched: list[Key] = []

    def run(self, steps: Sequence[Step]) -> None:
        """Run one section of the case, and roll back what it leaves open."""
        tasks: list[tuple[str, Callable[[], bool], Task]] = [
            (step.client, partial(self._has_captures, step), self._perform(step)) for step in steps
        ]
        for client in dict.fromkeys(step.client for step in steps):
            tasks.append((client, lambda: True, self._abandon(client)))
        self._scheduler.run(tasks)

    def _has_captures(self, step: Step) -> bool:
        try:
            fill(step.arguments, self.captures)
        except NotCaptured:
            return False
        except TypeError:
            pass
        return True

    def _perform(self, step: Step) -> Task:
        if step.client in self.errors:
            return
        event = Event(step)
        try:
            arguments = fill(step.arguments, self.captures)
            request = messages.request(step.op, step.client, arguments)
        except NotCaptured:
            return
        except (TypeError, ValueError):
            self.events.append(event)
            raise _stop(event, _("a capture holds the wrong type for this step")) from None
        self.events.append(event)
        if step.op in CHECKS:
            event.reply, event.answer = {"ok": None}, arguments
            if not CHECKS[step.op](arguments["values"]):
                raise _stop(event, _("the captures are not {check}").format(check=step.op))
            return
        if step.op == "reset":
            request, self._unfetched = {"op": "reset", "edition": self._edition}, []
        elif step.op == "begin":
            yield from self._abandon(step.client)
        if self._retry and self._may_lag(step):
            reply = yield from self._ask_until_visible(event, request, self._retry)
        else:
            reply = yield from _ask(event, request)
        if "error" in reply:
            yield from self._refused(event, reply["error"])
        else:
            self._accepted(event, arguments)

    def _may_lag(self, step: Step) -> bool:
        return (
            step.op == "query"
            and "ancestor" not in step.arguments["query"]
            and step.client not in self._began
            and not step.refused
        )

    def _ask_until_visible(
        self, event: Event, request: Message, retry: QueryRetry
    ) -> Generator[Message, Message, Message]:
        """Fetch what was written, which brings it into the indexes, then ask until it shows."""
        keys, self._unfetched = list(dict.fromkeys(self._unfetched)), []
        for start in range(0, len(keys), FETCH_BATCH):
            batch = {"keys": keys[start : start + FETCH_BATCH]}
            reply = yield messages.request("get", event.step.client, batch)
            event.trace += reply.get("trace", [])
        reply = yield from _ask(event, request)
        if "error" in reply or self._fits(event, dict(self.captures)):
            return reply
        first, trace = event.answer["entities"], event.trace
        for _pause in retry.pauses():
            event.trace = []
            reply = yield from _ask(event, request)
            event.trace = trace
            if "error" in reply:
                break
            if not match(first, event.answer["entities"], {}):
                retry.saw_lag()
            if self._fits(event, dict(self.captures)):
                break
        return reply

    def _fits(self, event: Event, captures: Captures) -> bool:
        expected = event.step.expected
        return match(expected, {part: event.answer[part] for part in expected}, captures)

    def _accepted(self, event: Event, arguments: dict[str, Any]) -> None:
        step = event.step
        if step.refused:
            raise _stop(event, _("the store accepted a step that it must refuse"))
        if not _answers_what_was_asked(step.op, arguments, event.answer):
            problem = _("the answer does not fit the keys asked for; an assigned ID is positive")
            raise _stop(event, problem)
        if not self._fits(event, self.captures):
            raise _stop(event, _("the answer is not the expected one"))
        if step.op == "begin":
            self._began.add(step.client)
            self._open[step.client] = []
        elif step.op == "write":
            self._open.get(step.client, self._unfetched).extend(event.answer["keys"])
        elif step.op in ("commit", "rollback"):
            written = self._open.pop(step.client, [])
            self._unfetched += written if step.op == "commit" else []

    def _refused(self, event: Event, error: str) -> Task:
        step = event.step
        if step.refused:
            if error not in step.refused:
                event.wrong = True
                self.wrong_status = self.wrong_status or event
        elif step.client in ("given", "then"):
            raise _stop(event, _("the store refused a step that it must accept"))
        else:
            self.errors[step.client] = event
            yield from self._abandon(step.client)

    def _abandon(self, client: str) -> Task:
        """Roll back, so that the client's locks hold up nobody. The reply does not matter."""
        if self._open.pop(client, None) is not None:
            reply = yield {"op": "rollback", "client": client}
            self.events[-1].trace += reply.get("trace", [])


def _ask(event: Event, request: Message) -> Generator[Message, Message, Message]:
    event.reply = reply = yield request
    event.trace += reply.get("trace", [])
    if reply.get("error") == "unsupported":
        raise Unsupported(reply, event.step.op)
    event.answer = messages.answer(event.step, reply["ok"]) if "ok" in reply else {}
    return reply


def _stop(event: Event, problem: str) -> Stop:
    event.wrong = True
    return Stop(problem)


def _answers_what_was_asked(op: str, arguments: dict[str, Any], answer: dict[str, Any]) -> bool:
    if op == "get":
        return len(answer["is"]) == len(arguments["keys"])
    if op not in ("write", "allocate"):
        return True
    asked = arguments["keys"] if op == "allocate" else [m["key"] for m in arguments["mutations"]]
    return len(asked) == len(answer["keys"]) and all(map(_completes, asked, answer["keys"]))


def _completes(asked: Key, given: Key) -> bool:
    if asked.complete:
        return given == asked
    stem = asked.path if len(asked.path) % 2 else asked.path[:-1]
    number = given.path[-1] if given.path else None
    return (
        type(number) is int
        and 0 < number < 2**63
        and given == Key((*stem, number), asked.namespace)
    )


def _distinct(values: list[Any]) -> bool:
    return len({repr(value) for value in values}) == len(values)


def _ascending(values: list[Any]) -> bool:
    return all(type(value) is int for value in values) and all(a < b for a, b in pairwise(values))


CHECKS = {"distinct": _distinct, "ascending": _ascending}


def describe(event: Event) -> str:
    """What came of a step, on one line."""
    step, reply, answer = event.step, event.reply, event.answer
    if reply is None:
        return "…"
    if "error" in reply:
        detail = " ".join(str(reply.get("detail") or "").split())[:300]
        return f"{reply['error']:.80}: {detail}" if detail else f"{reply['error']:.80}"
    if step.op == "get":
        found = answer["is"]
        return flow(plain_answer(found[0] if "get" in step.source and len(found) == 1 else found))
    if step.op == "query":
        parts = ["keys", *(part for part in ("values", "count", "more") if part in step.source)]
        return flow({part: plain_answer(answer[part]) for part in parts})
    if step.op in CHECKS:
        return flow(plain_answer(answer["values"]))
    if step.op == "allocate" or (step.op == "write" and (step.expected or event.wrong)):
        return "ok " + flow(plain_answer(answer["keys"]))
    return "ok"
