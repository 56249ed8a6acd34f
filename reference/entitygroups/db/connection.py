"""The process has one current datastore, which every model reads and writes."""

import os
from typing import Self

from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import EDITIONS
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.transactions import Transaction
from entitygroups.stores.opening import open_datastore

DEFAULT_APP, DEFAULT_EDITION = "example", "gae-2009"


class Connection:
    """One application's datastore, as ``connect`` returns it."""

    def __init__(self, datastore: Datastore, app: str) -> None:
        self.datastore = datastore
        self.edition = datastore.edition
        self.app = app
        self._previous: Connection | None = None
        self._entered = False

    def begin(self, xg: bool, read_only: bool) -> Transaction:
        return Transaction(self.datastore, cross_group=xg, read_only=read_only)

    def foreign(self, app: str) -> BadRequestError:
        return BadRequestError(
            f"application {self.app!r} cannot reach the data of {app!r}; "
            f"use db.connect(app={app!r})"
        )

    def close(self) -> None:
        """Release the store's file or sockets."""
        self.datastore.store.close()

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


current = Connection(open_datastore(None, DEFAULT_EDITION), DEFAULT_APP)


def connect(
    store: str | os.PathLike[str] | None = None,
    *,
    edition: str = DEFAULT_EDITION,
    app: str = DEFAULT_APP,
) -> Connection:
    """Switch the process to a datastore: in memory, in an SQLite file or at a MongoDB URL.

    In a ``with`` statement, it closes that datastore at the end and restores the previous one.
    """
    if not isinstance(app, str) or not app:
        raise BadArgumentError(f"app must be the application's ID as text, not {app!r}")
    if isinstance(store, str) and store in EDITIONS:
        raise BadArgumentError(
            f"the first argument names a file; pass edition={store!r}, or './{store}' for a file"
        )
    connection = Connection(open_datastore(store, edition, app), app)
    connection._become_current()
    return connection
