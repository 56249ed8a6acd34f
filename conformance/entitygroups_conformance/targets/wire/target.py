"""The adapter protocol in front of a Datastore v1 server."""

import contextlib
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...cases.features import FEATURES
from ...errors import SuiteError, TargetError
from ...i18n import _
from ..options import Options
from ..protocol import Message
from . import isolation, shapes, tidying
from .api import Api, Call
from .checks import Unusable
from .jobs import Job, Workers
from .partitions import Partitions
from .requests import RequestWriter
from .script import Script
from .session import Session
from .transports import Transport
from .transports.endpoint import Silence
from .transports.statuses import HTTP_CODES, Refusal
from .waiting import LockDetector

ERRORS = {
    "INVALID_ARGUMENT": "invalid",
    "ABORTED": "conflict",
    "ALREADY_EXISTS": "exists",
    "NOT_FOUND": "missing",
    "FAILED_PRECONDITION": "precondition",
    "UNIMPLEMENTED": "unsupported",
}
OUTSIDE_FEATURES = {"projects", "databases", "default-namespace"}  # only on a disposable server
GRACE = 3.0  # seconds for each call that tidies up after a stall or an interrupt


@dataclass
class _Case:
    """The case under way."""

    session: Session
    script: Script
    jobs: dict[str, Job] = field(default_factory=dict)  # by client, until it has its answer
    doubt: str = ""
    disrupted: bool = False
    tidying: Job | None = None


class Wire:
    """A target that gives each case a fresh namespace, and leaves the server as it found it."""

    def __init__(self, transport: Transport, options: Options) -> None:
        self._transport = transport
        self._options = options
        self._workers = Workers()
        self._locks = LockDetector(options.timeout)
        self._case: _Case | None = None
        self._examined = False
        self._keeps_namespaces_apart = False
        self._default_is_free = False
        self._followed: set[Hashable] = set()  # forms of queries, in this edition
        self._edition = ""

    def send(self, request: Message) -> Message:
        match request["op"]:
            case "hello":
                return {"ok": self._hello()}
            case "reset":
                return self._reset(request)
            case "finish":
                return self._finish()
        case = self._case
        if case is None:
            raise TargetError("a case must start with reset")
        try:
            if request["op"] != "resume":
                case.script.recalls_details |= "details" in request
                case.jobs[request["client"]] = self._start(partial(self._answer, case, request))
            return self._reply(case, request)
        except BaseException:
            case.disrupted = True
            raise

    def close(self) -> None:
        try:
            self._finish()
        finally:
            self._workers.close()
            self._transport.close()

    def _hello(self) -> Message:
        self._examine()
        features = {name for name, feature in FEATURES.items() if not feature.mode}
        if not self._options.disposable:
            features -= OUTSIDE_FEATURES
        elif not self._default_is_free:
            features.remove("default-namespace")
        endpoint = self._transport.endpoint
        name = f"{endpoint.scheme}://{endpoint.host_port}"
        return {"name": name, "version": "", "features": sorted(features)}

    def _reset(self, request: Message) -> Message:
        self._finish()
        self._examine()
        if request["edition"] != self._edition:
            self._edition, self._followed = request["edition"], set()
        real_default = "default-namespace" in request.get("needs", ())
        if real_default and not self._default_is_free:
            return {"error": "unsupported"}
        real_default |= not self._keeps_namespaces_apart
        self._locks.start_case(repeat="shape" in request)
        self._open(Partitions(self._options, real_default), request.get("shape", ""))
        return {"ok": None}

    def _open(self, partitions: Partitions, shape: str = "") -> _Case:
        self._case = _Case(Session(partitions, shape), Script(self._transport))
        return self._case

    def _start(self, work: Callable[[Call], Any]) -> Job:
        return self._workers.start(Job(self._transport, work, self._options.timeout))

    def _answer(self, case: _Case, request: Message, call: Call) -> Message:
        if case.session.shape == shapes.TAGS:
            call = shapes.tagged(call)
        api = Api(call, case.session.history, self._options.project)
        try:
            reply = case.session.answer(request, api)
        except Unusable as unusable:
            api.broken = {unusable.broken.clause: unusable.broken}
            reply = {"error": "broken", "detail": unusable.broken.detail}
        except Refusal as refusal:
            reply = {"error": _error(request, refusal), "detail": refusal.detail}
        quote = self._transport.endpoint.quote
        broken = [{"clause": clause, "detail": quote(text)} for clause, text in api.broken.values()]
        if "detail" in reply:
            reply["detail"] = quote(reply["detail"])
        return reply | {"broken": broken} if broken else reply

    def _reply(self, case: _Case, request: Message) -> Message:
        """A client's answer, or ``waiting`` if it is slow while another client may hold a lock."""
        client, began = request["client"], time.monotonic()
        job = case.jobs[client]
        may_wait = len(case.jobs) > 1 or case.session.may_block(client)
        if may_wait and self._locks.waits(request, job):
            return {"waiting": True, "trace": case.script.lines(job.exchanges)}
        reply: Message = job.result()
        self._locks.answered(request, reply, time.monotonic() - began)
        case.doubt = case.doubt or job.doubt
        del case.jobs[client]
        return reply | {"trace": case.script.lines(job.exchanges)}

    def _examine(self) -> None:
        """Find out whether cases get namespaces. Without them, the server must be disposable."""
        if self._examined:
            return
        options = self._options
        self._keeps_namespaces_apart = self._probe_namespaces()
        if options.disposable:
            job = self._start(lambda call: isolation.default_namespace_is_empty(call, options))
            self._default_is_free = job.result()
        if not self._keeps_namespaces_apart and not options.disposable:
            message = _(
                "the server does not keep namespaces apart, so the suite could harm its"
                " data; start an empty instance and add --disposable"
            )
            raise SuiteError(message)
        if not self._keeps_namespaces_apart and not self._default_is_free:
            raise SuiteError(_("--disposable needs an empty server, and this one holds entities"))
        self._examined = True

    def _probe_namespaces(self) -> bool:
        """Whether namespaces are kept apart. The probe is tidied up like a case."""
        partitions = Partitions(self._options)
        case = self._open(partitions)
        home, history = RequestWriter(partitions), case.session.history
        case.jobs[""] = self._start(
            lambda call: isolation.keeps_namespaces_apart(call, self._options, home, history)
        )
        try:
            apart: bool = case.jobs[""].result()
        except BaseException as error:
            case.disrupted = True
            if isinstance(error, Silence) and self._transport.endpoint.secure:
                error.add_note(_("if the server does not speak TLS, use http:// or grpc://"))
            try:
                self._finish()
            except TargetError as leftovers:
                if isinstance(error, Silence | KeyboardInterrupt):
                    error.add_note(str(leftovers))
            if isinstance(error, Refusal):
                message = _("the server refused a simple write: {cause}")
                raise SuiteError(message.format(cause=error)) from None
            raise
        self._finish()
        return apart

    def _finish(self) -> Message:
        """End the case's transactions and delete what it wrote. After Ctrl-C, this carries on."""
        case = self._case
        if case is None:
            return {"ok": None}
        if case.tidying is None:
            seconds = min(GRACE, self._options.timeout) if case.disrupted else self._options.timeout
            tidy = partial(self._tidy, case, seconds=seconds)
            case.tidying = self._workers.start(Job(self._transport, tidy, seconds, per_call=True))
        try:
            case.tidying.result()
        except (Refusal, TargetError) as error:
            self._case = None
            return self._left_behind(case, error)
        self._case = None
        answer = {"shapes": self._other_shapes(case.session), "doubt": case.doubt}
        return {"ok": {name: part for name, part in answer.items() if part} or None}

    def _other_shapes(self, session: Session) -> list[str]:
        if session.shape == shapes.FOLLOW_CURSORS:
            self._followed |= session.query_forms
        new_form = [shapes.FOLLOW_CURSORS] if session.query_forms - self._followed else []
        return sorted([*(session.other_shapes - session.unfit_shapes), *new_form])

    def _left_behind(self, case: _Case, error: Exception) -> Message:
        """Say what could not be tidied. That is an error, unless a shape has leaked a lock."""
        session = case.session
        if not (session.history.writes or session.history.unnamed):
            raise TargetError(str(error))
        message = _("entities may be left in namespace {namespace}: {cause}")
        namespace = repr(session.partitions.own.namespace)
        locked = error.status == "ABORTED" if isinstance(error, Refusal) else type(error) is Silence
        suspect = locked and session.shape in shapes.OF_TRANSACTIONS and not case.disrupted
        if suspect and self._still_answers():
            cause = _("they stay locked after their transactions have ended")
            detail = message.format(namespace=namespace, cause=cause)
            return {"ok": None, "broken": [{"clause": session.shape, "detail": detail}]}
        raise TargetError(message.format(namespace=namespace, cause=error))

    def _still_answers(self) -> bool:
        read = partial(isolation.read_elsewhere, options=self._options)
        try:
            self._workers.start(Job(self._transport, read, GRACE)).result()
        except TargetError:
            return False
        return True

    def _tidy(self, case: _Case, call: Call, seconds: float) -> None:
        history, unfinished = case.session.history, list(case.jobs.values())
        tidying.end_transactions(call, history)  # frees the calls that wait for their locks
        for job in unfinished:
            with contextlib.suppress(TargetError):
                job.wait(seconds / (len(unfinished) + 1))
        tidying.end_transactions(call, history)  # one of those may have been a begin
        late = history.unanswered
        tidying.delete_written(call, history, self._options.project)
        if late:
            raise TargetError(_("a commit got no answer, and may still be applied"))


def _error(request: Message, refusal: Refusal) -> str:
    """The adapter protocol's word for a refusal. Any other status is a wrong one."""
    if refusal.status not in HTTP_CODES and refusal.flaw:
        return "broken"
    if refusal.for_missing_index and request["op"] in ("query", "aggregate", "gql", "v1"):
        return "needs-index"
    return ERRORS.get(refusal.status, refusal.status)
