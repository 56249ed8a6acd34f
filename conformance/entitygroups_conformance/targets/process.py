"""``exec:COMMAND``: an adapter in any language, one JSON object a line on its standard streams."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

from ..errors import SuiteError, TargetError
from ..i18n import _
from .protocol import PROTOCOL, Message, check_reply, not_a_reply
from .worker import Worker

MAX_LINE_BYTES = 64 * 1024 * 1024
GRACE_SECONDS = 2


class Process:
    """An adapter that breaks is ended, and started afresh for the next case."""

    def __init__(self, command: str, timeout: float) -> None:
        try:
            self._arguments = shlex.split(command) or [""]
        except ValueError as error:
            raise SuiteError(f"exec: {error}") from None
        self._timeout = timeout
        self._child: _Child | None = _Child(self._arguments, timeout)

    def send(self, request: Message) -> Message:
        """Answer one request of the adapter protocol."""
        try:
            if self._child is None:
                if request["op"] == "finish":
                    return {"ok": None}
                self._child = _Child(self._arguments, self._timeout)
                self._child.ask({"op": "hello", "protocol": PROTOCOL})
            return self._child.ask(request)
        except TargetError:
            self.close(grace=0)
            raise

    def close(self, grace: float = GRACE_SECONDS) -> None:
        """End the adapter, and whatever it started."""
        if child := self._child:
            self._child = None
            child.end(grace)


class _Child:
    def __init__(self, arguments: list[str], timeout: float) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own it is spared Ctrl-C, and so can still clean up.
            self._process = subprocess.Popen(
                arguments, stdin=pipe, stdout=pipe, start_new_session=True
            )
        except OSError as error:
            message = _("cannot start the adapter {name}: {cause}")
            raise TargetError(message.format(name=arguments[0], cause=error.strerror)) from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._worker = Worker(timeout)
        self._busy = False

    def ask(self, request: Message) -> Message:
        self._busy = True
        line = self._worker.call(lambda: self._exchange(json.dumps(request).encode() + b"\n"))
        self._busy = False
        if not line:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE_SECONDS)
            message = _("the adapter stopped without answering (exit status {status})")
            raise TargetError(message.format(status=self._process.returncode))
        if len(line) > MAX_LINE_BYTES:
            raise not_a_reply(_("a line longer than 64 MiB"))
        try:
            return check_reply(json.loads(line.decode("utf-8-sig")))
        except (ValueError, RecursionError):
            raise not_a_reply(repr(line[:120].decode(errors="replace").rstrip())) from None

    def _exchange(self, line: bytes) -> bytes:
        with suppress(OSError):  # an adapter that has gone may still have said why
            self._input.write(line)
            self._input.flush()
        return self._output.readline(MAX_LINE_BYTES + 1)

    def end(self, grace: float) -> None:
        self._worker.stop()
        if not self._busy:  # otherwise the worker holds the pipes' locks
            with suppress(OSError):
                self._input.close()
            self._output.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
