"""Which transaction, if any, the calling code is in.

A new task or thread may start with a copy of its creator's context variables. So a scope also
records who opened it, and counts for nobody else.
"""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from threading import get_ident
from types import AsyncGeneratorType, CoroutineType, GeneratorType
from typing import Any, TypeVar

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.transactions import Transaction
from entitygroups.db import connection

T = TypeVar("T")

LAZY_RESULTS = (CoroutineType, AsyncGeneratorType, GeneratorType)

_scope: ContextVar[dict[object, Transaction | None] | None] = ContextVar("scope", default=None)


def caller() -> object:
    """The running asyncio task, or else the thread."""
    asyncio = sys.modules.get("asyncio.tasks")
    try:
        loop = asyncio and asyncio.events._get_running_loop()
    except AttributeError:  # another thread is still importing asyncio
        loop = None
    return (asyncio and loop and asyncio.current_task(loop)) or get_ident()


def source() -> Datastore | Transaction:
    """Where reads and writes go now."""
    scope = _scope.get()
    return (scope and scope.get(caller())) or connection.current.datastore


def is_in_transaction() -> bool:
    """Tell whether this thread or task is in a transaction."""
    scope = _scope.get()
    return bool(scope and scope.get(caller()))


def call_in(
    transaction: Transaction | None,
    function: Callable[..., T],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> T:
    """Call a function inside this transaction, or with None outside any."""
    scope = {caller(): transaction}
    token = _scope.set(scope)
    try:
        result = function(*args, **kwargs)
    finally:
        _scope.reset(token)
        scope.clear()
    if transaction and isinstance(result, LAZY_RESULTS):
        refuse_if_unfinished(function, result)
    return result


def refuse_if_unfinished(function: Callable[..., Any], result: object) -> None:
    """The body of a coroutine or a generator has not run when its function returns."""
    import inspect

    if isinstance(result, CoroutineType):
        result.close()  # or Python would warn that it was never awaited
    if not isinstance(result, GeneratorType):
        raise BadArgumentError("an async function would run after its transaction; use plain def")
    if inspect.isgeneratorfunction(inspect.unwrap(function)):
        raise BadArgumentError("a generator would run after its transaction; return a list")
