"""The process has one current datastore, which every model reads and writes."""

import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Self, get_args
from weakref import WeakKeyDictionary

from entitygroups.contents.limits import DeclaredIndexes
from entitygroups.core.datastore import ConcurrencyMode, Datastore
from entitygroups.core.editions import EDITIONS
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.ids import IdPolicy
from entitygroups.core.transactions import Transaction
from entitygroups.db.google_stub import active_stub, is_local
from entitygroups.db.retry_queue import RetryQueue
from entitygroups.stores.opening import open_datastore

DEFAULT_APP, DEFAULT_EDITION = "example", "gae-2009"

Path = str | os.PathLike[str]


class Connection:
    """One application's datastore, as ``connect`` returns it."""

    def __init__(
        self,
        store: Path | None = None,
        *,
        edition: str = DEFAULT_EDITION,
        app: str = DEFAULT_APP,
        concurrency_mode: ConcurrencyMode = "optimistic",
        consistency: float = 1,
        seed: int = 0,
        auto_id_policy: IdPolicy = "scattered",
        index_file: Path | None = None,
        require_indexes: bool = False,
    ) -> None:
        if not isinstance(app, str) or not app:
            raise BadArgumentError(f"app must be the application's ID as text, not {app!r}")
        if isinstance(store, str) and store in EDITIONS:
            raise BadArgumentError(
                f"the first argument names a file; pass edition={store!r}, or './{store}' for one"
            )
        if not isinstance(consistency, int | float):
            raise BadArgumentError(f"consistency is a chance from 0 to 1, not {consistency!r}")
        check_choice("concurrency_mode", concurrency_mode, ConcurrencyMode)
        check_choice("auto_id_policy", auto_id_policy, IdPolicy)
        self._open = partial(
            open_datastore,
            store,
            edition,
            app,
            concurrency_mode=concurrency_mode,
            consistency=consistency,
            seed=seed,
            id_policy=auto_id_policy,
            indexes=declared_indexes(index_file, require_indexes),
        )
        self._own = self._open()
        self._first_stub = active_stub()
        self._latest = (self._first_stub, self._own)
        self._by_stub: WeakKeyDictionary[object, Datastore] = WeakKeyDictionary()
        self._in_memory = store is None
        self.edition = self._own.edition
        self.app = app
        self._previous: Connection | None = None
        self._entered = False
        self._this_thread = threading.local()
        self.retry_queue = RetryQueue()
        self._new_transaction: Callable[..., Transaction] = Transaction

    @property
    def datastore(self) -> Datastore:
        """The datastore in use. It is a new one each time a test starts Google's stub afresh.

        A file, and the datastore of a ``with`` block, were chosen on purpose and stay.
        """
        if self._entered or not self._in_memory:
            return self._own
        stub, (latest_stub, datastore) = active_stub(), self._latest
        if stub is not latest_stub:
            datastore = self._datastore_beside(stub)
            self._latest = (stub, datastore)
        return datastore

    def _datastore_beside(self, stub: object | None) -> Datastore:
        if stub is self._first_stub or not is_local(stub):
            return self._own
        return self._by_stub.get(stub) or self._by_stub.setdefault(stub, self._open())

    def hold_lag(self) -> None:
        """From now on, keep each group's latest commit from queries without an ancestor."""
        self.datastore.lag.hold()

    def release_lag(self) -> None:
        """End ``hold_lag``, and let queries see every commit so far."""
        self.datastore.lag.release()

    def close(self) -> None:
        """Release the store's file or sockets."""
        self._own.storage.close()

    def begin(self, xg: bool, read_only: bool, started: int | None = None) -> Transaction:
        transaction = self._new_transaction(
            self.datastore, cross_group=xg, read_only=read_only, started=started
        )
        if self._own.concurrency_mode == "pessimistic":
            self._this_thread.transactions = [*self.open_in_this_thread(), transaction]
        return transaction

    def open_in_this_thread(self) -> list[Transaction]:
        return [one for one in getattr(self._this_thread, "transactions", ()) if one.active]

    def foreign(self, app: str) -> BadRequestError:
        return BadRequestError(
            f"application {self.app!r} cannot reach the data of {app!r}; "
            f"use db.connect(app={app!r})"
        )

    def __enter__(self) -> Self:
        if current is not self:
            self._become_current()
        self._entered = True
        return self

    def __exit__(self, *error: object) -> None:
        global current
        current, self._previous, self._entered = self._previous or self, None, False
        self.close()

    def __repr__(self) -> str:
        return f"<datastore of {self.app!r}, edition {self.edition.name}>"

    def _become_current(self) -> None:
        global current
        if not current._entered:
            current._previous = None  # or a chain would keep every earlier store in memory
        self._previous, current = current, self


def check_choice(name: str, value: object, choices: object) -> None:
    if value not in get_args(choices):
        raise BadArgumentError(f"{name} is {' or '.join(get_args(choices))}, not {value!r}")


def declared_indexes(index_file: Path | None, required: bool) -> DeclaredIndexes | None:
    if index_file is None and not required:
        return None
    from entitygroups.stores.index_file import IndexFile  # a YAML parser is slow to import

    return IndexFile(index_file, required)


def connect(
    store: Path | None = None,
    *,
    edition: str = DEFAULT_EDITION,
    app: str = DEFAULT_APP,
    concurrency_mode: ConcurrencyMode = "optimistic",
    consistency: float = 1,
    seed: int = 0,
    auto_id_policy: IdPolicy = "scattered",
    index_file: Path | None = None,
    require_indexes: bool = False,
) -> Connection:
    """Switch the process to a datastore: in memory, in an SQLite file or at a MongoDB URL.

    In a ``with`` statement, it closes that datastore at the end and restores the previous one.
    """
    connection = Connection(
        store,
        edition=edition,
        app=app,
        concurrency_mode=concurrency_mode,
        consistency=consistency,
        seed=seed,
        auto_id_policy=auto_id_policy,
        index_file=index_file,
        require_indexes=require_indexes,
    )
    connection._become_current()
    return connection


current = Connection()
