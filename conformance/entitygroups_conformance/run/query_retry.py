"""How long to repeat a query that may lag behind the writes before it."""

import time
from collections.abc import Iterator

LONGEST = 2.0
SHORTEST = 0.02
FEWEST_TRIES = 3


class QueryRetry:
    """Wait long while lag is plausible, but let an implementation with wrong queries fail fast.

    Each time that a query stays wrong for the whole wait, the next query waits half as long. Once
    a repeated query has changed its answer, the lag is real, and every query gets the longest wait.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self._settled = seconds is not None
        self._seconds = LONGEST / 2 if seconds is None else seconds

    def pauses(self) -> Iterator[None]:
        """Sleep before each further try, until the time is up."""
        deadline, pause, tries = time.monotonic() + self._seconds, 0.001, 0
        while (left := deadline - time.monotonic()) > 0 or (self._seconds and tries < FEWEST_TRIES):
            time.sleep(max(0, min(pause, left)))
            pause, tries = pause * 2, tries + 1
            yield
        if not self._settled:
            self._seconds = max(self._seconds / 2, SHORTEST)

    def saw_lag(self) -> None:
        """Note that one query gave two answers."""
        if not self._settled:
            self._settled, self._seconds = True, LONGEST
