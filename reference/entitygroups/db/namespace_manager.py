"""The namespace of new keys and queries. Each thread and asyncio task has its own."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from entitygroups.core.errors import BadArgumentError, BadValueError
from entitygroups.core.keys import Partition, partition_of
from entitygroups.db import connection

__all__ = ["BadValueError", "get_namespace", "set_namespace", "validate_namespace"]

GOOGLE_MODULE = "google.appengine.api.namespace_manager"

_namespace: ContextVar[str | None] = ContextVar("namespace", default=None)
_shared_partition = lru_cache(maxsize=256)(partition_of)  # so that keys do not each hold a copy


def set_namespace(namespace: str | None) -> None:
    """Use this namespace from now on, or with None the default one."""
    if namespace is not None:
        validate_namespace(namespace)
    _namespace.set(namespace)


def get_namespace() -> str:
    """Return the namespace set here, or else the one set through Google's SDK."""
    namespace = _namespace.get()
    if namespace is None:
        return sys.modules[GOOGLE_MODULE].get_namespace() if GOOGLE_MODULE in sys.modules else ""
    return namespace


@contextmanager
def restoring_namespace() -> Iterator[None]:
    before = _namespace.get()
    try:
        yield
    finally:
        _namespace.set(before)


def validate_namespace(value: str, exception: type[Exception] = BadValueError) -> None:
    """Raise ``exception`` unless the value can name a namespace."""
    if not isinstance(value, str):
        raise exception(f"a namespace is text, not {type(value).__name__}")
    try:
        partition_of("", value)
    except BadValueError as error:
        if exception is BadValueError:
            raise
        raise exception(str(error)) from None


def partition(app: str | None = None, namespace: str | None = None) -> Partition:
    """The partition that these name, with the current application and namespace for None."""
    if app is None:
        app = connection.current.app
    elif not isinstance(app, str) or not app:
        raise BadArgumentError(f"_app must be the application's ID as text, not {app!r}")
    if namespace is None:
        namespace = get_namespace()
    else:
        validate_namespace(namespace, BadArgumentError)
    return _shared_partition(app, namespace)
