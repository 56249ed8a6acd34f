"""``python:MODULE:NAME``: an adapter in this process."""

import os
import pkgutil
import sys
import traceback
from collections.abc import Callable
from typing import Any

from ..errors import TargetError
from ..i18n import _
from .protocol import PROTOCOL, Message
from .worker import Worker


class InProcess:
    """The adapter lives on one thread. If it stalls, a new one is made for the next case."""

    def __init__(self, name: str, timeout: float) -> None:
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())
        self._name, self._timeout = name, timeout
        self._start()

    def send(self, request: Message) -> Message:
        """Answer one request of the adapter protocol."""
        if self._worker.stalled:
            if request["op"] == "finish":
                return {"ok": None}
            self._worker.stop()
            self._start()
            self.send({"op": "hello", "protocol": PROTOCOL})
        reply: Message = self._call(lambda: self._adapter.send(request))
        return reply

    def close(self) -> None:
        """Call the adapter's ``close``, if it has one."""
        try:
            if not self._worker.stalled and hasattr(self._adapter, "close"):
                self._call(self._adapter.close)
        finally:
            self._worker.stop()

    def _start(self) -> None:
        self._worker = Worker(self._timeout)
        try:
            self._adapter = self._call(lambda: pkgutil.resolve_name(self._name)())
        except TargetError as error:
            message = _("cannot start the adapter {name}: {cause}")
            raise TargetError(message.format(name=self._name, cause=error)) from None

    def _call(self, function: Callable[[], Any]) -> Any:
        try:
            return self._worker.call(function)
        except TargetError:
            raise
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error!s:.300}"
            if not frame.filename.startswith("<"):  # such as Python's own import machinery
                cause += f" ({os.path.basename(frame.filename)}:{frame.lineno})"
            raise TargetError(cause) from error
