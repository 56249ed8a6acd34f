"""The service behind the port: a datastore, its open transactions, and the calls made on them."""

from collections.abc import Callable
from typing import Any

from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import PreconditionError
from entitygroups.server.api import methods
from entitygroups.server.api.batches import Batcher
from entitygroups.server.api.messages import METHODS, Message
from entitygroups.server.api.methods import Context
from entitygroups.server.api.transactions import Transactions
from entitygroups.server.api.values import Decoder
from entitygroups.stores.opening import OpenDatastore, Spec, open_datastore, open_storage

HISTORY_SECONDS = 3600
HANDLERS: dict[str, Callable[[Context, Message, Message], None]] = {
    "AllocateIds": methods.allocate_ids,
    "BeginTransaction": methods.begin_transaction,
    "Commit": methods.commit,
    "Lookup": methods.lookup,
    "ReserveIds": methods.reserve_ids,
    "Rollback": methods.rollback,
    "RunAggregationQuery": methods.run_aggregation_query,
    "RunQuery": methods.run_query,
}


class Service:
    """Many threads may use it. The options are those of ``Datastore``."""

    def __init__(
        self,
        store: Spec = None,
        edition: str = "datastore",
        *,
        resettable: bool = True,
        **options: Any,
    ) -> None:
        datastore = open_datastore(store, edition, history_seconds=HISTORY_SECONDS, **options)
        self.storage: Any = datastore.storage  # a store offers more than the rules ask of it
        self.in_memory = store is None
        self.transactions = Transactions(datastore)
        self.lags_by_chance: bool = options.get("consistency", 1) < 1
        self._batcher = Batcher()
        self._resettable = resettable
        self._options = options

    @property
    def datastore(self) -> Datastore:
        return self.transactions.datastore

    def call(self, method: str, request: Message, started: int | None = None) -> Message:
        """A call that raises MustWaitError has had no effect. Repeat it with its waiter's age.

        No method reads the request's tags (request.tags).
        """
        transactions = self.transactions  # read once, since a reset may replace it
        context = Context(
            transactions.datastore, transactions, self._batcher, Decoder(request), started
        )
        reply = METHODS[method].reply()
        HANDLERS[method](context, request, reply)
        return reply

    def expire_transactions(self) -> None:
        self.transactions.expire()

    def reset(self) -> None:
        """Start afresh, with no entity, transaction, lock or lag."""
        if not self._resettable:
            raise PreconditionError(
                "/reset never erases a --store; for data that may be erased, use --data-dir"
            )
        if self.in_memory:
            self.storage = open_storage(None, HISTORY_SECONDS)
        else:
            self.storage.clear()
        fresh = OpenDatastore(self.storage, self.datastore.edition, **self._options)
        old, self.transactions = self.transactions, Transactions(fresh)
        self._batcher = Batcher()
        old.end_all()

    def close(self) -> None:
        self.storage.close()
