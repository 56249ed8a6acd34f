"""Calling code that may never return."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from ..errors import TargetError
from ..i18n import _

T = TypeVar("T")
SECONDS_TO_CLEAN_UP = 5.0  # after Ctrl-C


class Worker:
    """One thread that runs calls in order. Unlike an executor's, it cannot hold up the exit."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._calls = queue.SimpleQueue()
        self.stalled = False
        threading.Thread(target=self._serve, daemon=True).start()

    def call(self, function: Callable[[], T]) -> T:
        """What the function returns or raises, or TargetError after the time-out."""
        future: Future[T] = Future()
        self._calls.put((function, future))
        try:
            future.exception(self._timeout)
        except TimeoutError:
            self.stalled = True
            message = _("the adapter did not answer within {seconds} s")
            raise TargetError(message.format(seconds=f"{self._timeout:g}")) from None
        except KeyboardInterrupt:
            self._timeout = min(self._timeout, SECONDS_TO_CLEAN_UP)
            raise
        return future.result()

    def stop(self) -> None:
        """Let the thread end, once its calls have."""
        self._calls.put(None)

    def _serve(self) -> None:
        for function, future in iter(self._calls.get, None):
            try:
                future.set_result(function())
            except BaseException as error:
                future.set_exception(error)
