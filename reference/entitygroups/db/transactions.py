"""Running a function in a transaction, and again if its commit conflicts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, overload

from entitygroups.core.errors import BadArgumentError, BadRequestError, TransactionFailedError
from entitygroups.core.locks import MustWaitError
from entitygroups.db import connection, operations
from entitygroups.db.current_transaction import call_in, is_in_transaction
from entitygroups.db.errors import Rollback
from entitygroups.db.options import (
    ALLOWED,
    INDEPENDENT,
    MANDATORY,
    NESTED,
    Options,
    create_transaction_options,
)
from entitygroups.db.waiting import waiting

P = ParamSpec("P")
T = TypeVar("T")

RETRIES = 3


class Transaction:
    """A transaction that you step through and commit yourself, so that several can interleave."""

    def __init__(self, *, xg: bool = False, read_only: bool = False) -> None:
        self._inner = connection.current.begin(xg, read_only)

    def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function inside the transaction, which stays open."""
        return call_in(self._inner, function, args, kwargs)

    def get(self, keys: Any) -> Any:
        return self.run(operations.get, keys)

    def put(self, models: Any) -> Any:
        return self.run(operations.put, models)

    def delete(self, models: Any) -> None:
        self.run(operations.delete, models)

    def commit(self) -> None:
        """Apply the writes, or raise TransactionFailedError on a conflict."""
        waiting(self._inner.commit)

    def rollback(self) -> None:
        self._inner.rollback()


def attempt(
    options: Options | None,
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    read_only: bool = False,
) -> Any:
    """Join the open transaction, begin a new one or refuse, as the propagation says."""
    propagation, retries, xg = NESTED, RETRIES, False
    if options is not None:
        if not isinstance(options, Options):
            raise BadArgumentError("options must come from create_transaction_options")
        propagation = options.get("propagation", propagation)
        retries, xg = options.get("retries", retries), options.get("xg", xg)
    if is_in_transaction():
        if propagation == NESTED:
            raise BadRequestError("transactions do not nest; @db.transactional joins the open one")
        if propagation != INDEPENDENT:
            return function(*args, **kwargs)
    elif propagation == MANDATORY:
        raise BadRequestError("this function must be called inside a transaction")
    return retrying(function, args, kwargs, retries, xg, read_only)


def retrying(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    retries: int,
    xg: bool,
    read_only: bool,
) -> Any:
    """Try again after a conflict at the commit, or after losing the locks, at the same age."""
    current, started = connection.current, None
    while True:
        transaction = current.begin(xg, read_only, started)
        returned = False
        try:
            if started is not None and current.open_in_this_thread() == [transaction]:
                current.retry_queue.await_turn(started)
            result = call_in(transaction, function, args, kwargs)
            returned = True
            waiting(transaction.commit)
            return result
        except Rollback:
            return None
        except MustWaitError:
            raise
        except TransactionFailedError:
            if not retries or not (returned or transaction.was_aborted):
                raise
            retries, started = retries - 1, transaction.started
        finally:
            if transaction.active:
                transaction.rollback()
            if started is not None:
                current.retry_queue.leave(started)


def run_in_transaction(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function in a transaction, up to four times if its commit conflicts."""
    result: T = attempt(None, function, args, kwargs)
    return result


def run_in_transaction_options(
    options: Options | None, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Like ``run_in_transaction``, with options."""
    result: T = attempt(options, function, args, kwargs)
    return result


def run_in_transaction_custom_retries(
    retries: int, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Like ``run_in_transaction``, with this many retries."""
    result: T = attempt(create_transaction_options(retries=retries), function, args, kwargs)
    return result


def run_in_read_only_transaction(
    function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Call a function in a transaction that refuses writes."""
    return run_in_read_only_transaction_options(None, function, *args, **kwargs)


def run_in_read_only_transaction_options(
    options: Options | None, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Like ``run_in_read_only_transaction``, with options."""
    result: T = attempt(options, function, args, kwargs, read_only=True)
    return result


@overload
def transactional(_func: Callable[P, T]) -> Callable[P, T]: ...
@overload
def transactional(**options: Any) -> Callable[[Callable[P, T]], Callable[P, T]]: ...
def transactional(_func: Any = None, **options: Any) -> Any:
    """Make a function run in a transaction: the open one, or else a new one."""
    if not options.pop("require_new", False):
        options.setdefault("propagation", ALLOWED)
    checked = create_transaction_options(**options)

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def inside(*args: Any, **kwargs: Any) -> Any:
            return attempt(checked, function, args, kwargs)

        return inside

    return decorate if _func is None else decorate(_func)


@overload
def non_transactional(_func: Callable[P, T]) -> Callable[P, T]: ...
@overload
def non_transactional(
    *, allow_existing: bool = True
) -> Callable[[Callable[P, T]], Callable[P, T]]: ...
def non_transactional(_func: Any = None, *, allow_existing: bool = True) -> Any:
    """Make a function run outside any transaction."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def outside(*args: Any, **kwargs: Any) -> Any:
            if not allow_existing and is_in_transaction():
                raise BadRequestError("this function must not be called inside a transaction")
            return call_in(None, function, args, kwargs)

        return outside

    return decorate if _func is None else decorate(_func)
