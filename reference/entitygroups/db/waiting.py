"""Waiting for a lock, in the pessimistic mode (lock.wait).

A thread cannot wait for a transaction that it has opened itself, since nobody else would end it.
Such a call raises MustWaitError, has no effect, and can be repeated later.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from entitygroups.core.datastore import Datastore
from entitygroups.core.keys import Key
from entitygroups.core.locks import MustWaitError
from entitygroups.core.mutations import Mutation
from entitygroups.db import connection

T = TypeVar("T")


def waiting(call: Callable[..., T], *arguments: Any) -> T:
    """Repeat a call of a transaction until it has its locks."""
    began = None
    while True:
        try:
            return call(*arguments)
        except MustWaitError as wait:
            began = began or time.monotonic()
            sleep_through(wait, began)


def write_waiting(datastore: Datastore, mutations: Sequence[Mutation]) -> list[Key]:
    """Repeat a write outside transactions, which keeps its age meanwhile."""
    began = started = None
    while True:
        try:
            return [outcome.key for outcome in datastore.write(mutations, started).outcomes]
        except MustWaitError as wait:
            began, started = began or time.monotonic(), wait.waiter.started
            sleep_through(wait, began)


def sleep_through(wait: MustWaitError, began: float) -> None:
    current = connection.current
    if any(own.started == wait.holder.started for own in current.open_in_this_thread()):
        raise wait
    pause = current.datastore.locks.next_pause(wait, time.monotonic() - began)
    with suppress(TimeoutError):
        wait.holder.released.result(pause)
