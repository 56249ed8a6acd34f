"""How long to repeat a query that may lag behind the writes before it."""

import time
from collections.abc import Iterator

LONGEST = 2.0
SHORTEST = 0.02
FIRST_PAUSE = 0.001


class QueryRetry:
    """Wait long while lag is plausible, but let an implementation with wrong queries fail fast.

    Each time that a query stays wrong for the whole wait, the next query waits half as long. Once
    a repeated query has changed its answer, the lag is real, and every query gets the longest wait.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self._settled = seconds is not None
        self._seconds = LONGEST / 2 if seconds is None else seconds

    def pauses(self) -> Iterator[None]:
        """Sleep before each further try, until the time is up.

        Only the pauses count, so a slow machine gets as many tries as a fast one.
        """
        left, pause = self._seconds, FIRST_PAUSE
        while left > 0:
            time.sleep(min(pause, left))
            left, pause = left - pause, pause * 2
            yield
        if not self._settled:
            self._seconds = max(self._seconds / 2, SHORTEST)

    def saw_lag(self) -> None:
        """Note that one query gave two answers."""
        if not self._settled:
            self._settled, self._seconds = True, LONGEST
