"""A forked process must not go on with its parent's connections or its parent's block of IDs."""

import os
import threading
from weakref import WeakSet


class ForkAware:
    """Told of each fork, from the time that it calls ``watch_forks``."""

    def watch_forks(self) -> None:
        with _lock:
            _watchers.add(self)

    def before_fork(self) -> None:
        """Runs in the parent."""

    def after_fork(self, in_child: bool) -> None:
        """Runs in both processes."""


_lock = threading.Lock()
_watchers: WeakSet[ForkAware] = WeakSet()
_prepared: list[ForkAware] = []


def _before() -> None:
    _lock.acquire()
    for watcher in list(_watchers):
        watcher.before_fork()
        _prepared.append(watcher)


def _after(in_child: bool) -> None:
    try:
        while _prepared:
            _prepared.pop().after_fork(in_child)
    finally:
        _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before, after_in_parent=lambda: _after(False), after_in_child=lambda: _after(True)
    )
