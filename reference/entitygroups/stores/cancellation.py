"""A caller can stop a long call: its check runs between the call's steps, and may raise."""

import time
from collections.abc import Callable
from contextvars import ContextVar

current: ContextVar[Callable[[], None] | None] = ContextVar("cancellation", default=None)


def check_cancelled() -> None:
    """A commit calls this before its first write, and never after it."""
    check = current.get()
    if check is not None:
        check()


def give_way() -> None:
    """Between two steps that each take a lock, let a thread that waits for it go first."""
    check_cancelled()
    time.sleep(0)
