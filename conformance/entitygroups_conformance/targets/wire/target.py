"""The adapter protocol in front of a Datastore v1 server."""

import contextlib
from collections.abc import Callable
from typing import Any

from ...errors import SuiteError, TargetError
from ...i18n import _
from ..options import Options
from ..protocol import Message
from .isolation import fresh_namespace, keeps_namespaces_apart, require_empty
from .jobs import Job, Workers
from .messages import Partition
from .script import Script
from .session import Call, Session
from .transport import Refusal, Transport

ERRORS = {
    "INVALID_ARGUMENT": "invalid",
    "ABORTED": "conflict",
    "ALREADY_EXISTS": "exists",
    "NOT_FOUND": "missing",
    "UNIMPLEMENTED": "unsupported",
}
PATIENCE = 0.5  # seconds of silence after which a call is taken to be waiting for a lock


class Wire:
    """A target that gives each case a fresh namespace, and leaves the server as it found it."""

    def __init__(self, transport: Transport, options: Options) -> None:
        self._transport = transport
        self._options = options
        self._workers = Workers()
        self._namespaces: bool | None = None  # whether the server keeps them apart, once known
        self._session: Session | None = None
        self._script = Script(transport)
        self._jobs: dict[str, Job] = {}  # by client, until its answer has been given
        self._resumed: set[str] = set()  # clients that have been waited for since the last step
        self._tidying: Job | None = None

    @property
    def seconds_waited(self) -> float:
        """How long the server has had at least one call to answer."""
        return self._transport.stopwatch.seconds

    def send(self, request: Message) -> Message:
        match request["op"]:
            case "hello":
                self._check_namespaces()
                endpoint = self._transport.endpoint
                return {"ok": {"name": f"{endpoint.scheme}://{endpoint.host_port}", "version": ""}}
            case "reset":
                self._finish()
                self._open(fresh_namespace() if self._check_namespaces() else "")
            case "finish":
                self._finish()
            case "resume":
                return self._reply(request["client"])
            case _:
                session = self._session
                if session is None:
                    raise TargetError("a case must start with reset")
                self._jobs[request["client"]] = self._start(lambda c: session.answer(request, c))
                self._resumed.clear()
                return self._reply(request["client"])
        return {"ok": None}

    def close(self) -> None:
        try:
            with contextlib.suppress(TargetError):
                self._finish()
        finally:
            self._workers.close()
            self._transport.close()

    def _start(self, work: Callable[[Call], Any], timeouts: int = 1) -> Job:
        return self._workers.start(Job(self._transport, work, timeouts * self._options.timeout))

    def _open(self, home: str) -> Session:
        self._session = Session(Partition(self._options.project, home))
        self._script = Script(self._transport)
        return self._session

    def _reply(self, client: str) -> Message:
        """A client's answer, or ``waiting`` if it is slow while another client may hold a lock."""
        job = self._jobs[client]
        if len(self._jobs) > 1 or (self._session and self._session.may_block(client)):
            patience = 0.01 if client in self._resumed else min(PATIENCE, self._options.timeout / 4)
            self._resumed.add(client)
            if not job.wait(patience):
                return {"waiting": True, "trace": self._script.lines(job.exchanges)}
        try:
            reply = {"ok": job.result()}
        except Refusal as refusal:
            reply = {"error": ERRORS.get(refusal.status, refusal.status), "detail": refusal.detail}
            if refusal.status in ERRORS.values():  # the adapter's word is no status of v1
                reply["error"] = f"status {refusal.status}"
        del self._jobs[client]
        return reply | {"trace": self._script.lines(job.exchanges)}

    def _check_namespaces(self) -> bool:
        """Whether cases get namespaces. Without them, only a disposable server may be used."""
        if self._namespaces is None:
            session = self._open(fresh_namespace())
            try:
                self._jobs[""] = self._start(lambda call: keeps_namespaces_apart(session, call))
                apart = bool(self._jobs[""].result())
            except BaseException as error:
                with contextlib.suppress(TargetError):
                    self._finish()
                if isinstance(error, Refusal):
                    message = _("the server refused a simple write: {cause}")
                    raise SuiteError(message.format(cause=error)) from None
                raise
            self._finish()
            if not apart and not self._options.disposable:
                raise SuiteError(
                    _(
                        "the server does not keep namespaces apart, so the suite could harm its"
                        " data; start an empty instance and add --disposable"
                    )
                )
            if not apart:
                self._start(lambda call: require_empty(self._options.project, call)).result()
            self._namespaces = apart
        return self._namespaces

    def _finish(self) -> None:
        """End the case's transactions and delete what it wrote. After Ctrl-C, this carries on."""
        session, unfinished = self._session, list(self._jobs.values())
        if session is None:
            return

        def tidy(call: Call) -> None:
            with contextlib.suppress(TargetError):
                session.end_transactions(call)  # frees the calls that wait for their locks
            for job in unfinished:
                with contextlib.suppress(TargetError):
                    job.wait()
            session.end_transactions(call)  # one of those may have been a begin
            session.delete_written(call)

        self._tidying = self._tidying or self._start(tidy, 2 if unfinished else 1)
        try:
            self._tidying.result()
        except (Refusal, TargetError) as error:
            self._forget()
            message = _("entities may be left in namespace {namespace}: {cause}")
            namespace = repr(session.partition.home)
            raise TargetError(message.format(namespace=namespace, cause=error)) from None
        self._forget()

    def _forget(self) -> None:
        self._session = self._tidying = None
        self._jobs.clear()
