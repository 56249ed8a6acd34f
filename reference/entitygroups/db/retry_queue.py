"""In the pessimistic mode, transactions that lost their locks try again one by one, oldest first.

If all tried at once, each would take its read locks, and the oldest would abort the others again.
Under contention most would then run out of retries.
"""

import threading

MAX_WAIT_SECONDS = 5  # then a retry goes ahead out of turn, in case the older ones depend on it


class RetryQueue:
    """A transaction is known by when it first started."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._members: set[int] = set()

    def await_turn(self, started: int) -> None:
        with self._changed:
            self._members.add(started)
            self._changed.wait_for(lambda: min(self._members) == started, MAX_WAIT_SECONDS)

    def leave(self, started: int) -> None:
        with self._changed:
            self._members.discard(started)
            self._changed.notify_all()
