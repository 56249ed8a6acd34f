"""The adapter protocol on the reference's engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from entitygroups.core import errors
from entitygroups.core.datastore import Datastore, Reader
from entitygroups.core.editions import EDITIONS, Edition
from entitygroups.core.locks import MustWaitError
from entitygroups.core.mutations import Commit
from entitygroups.core.transactions import Transaction
from entitygroups.stores.opening import OpenDatastore, open_storage, serves

from ...cases.features import FEATURES
from ...cases.model import NEEDS_INDEX
from ...errors import TargetError
from ..protocol import Message
from .indexes import DeclaredIndexes
from .reads import READS, answer_read
from .sandbox import Sandbox
from .translation import read_key, read_mutation, read_time, write_key, write_outcome, write_time

APP = "conformance"
HISTORY_SECONDS = 3600
ONLY_ON_A_SERVER = ("v1", "late-ids")
STATUSES = {  # a class stands above its base
    errors.InvalidError: "invalid",
    errors.TransactionFailedError: "conflict",
    errors.ExistsError: "exists",
    errors.MissingError: "missing",
    errors.NeedIndexError: NEEDS_INDEX,
    errors.PreconditionError: "precondition",
}


class Reference:
    """`store` is a SQLite file or a MongoDB URL. With `indexes`, all cases declare theirs in it.

    A case that needs locks, lag or required indexes gets a datastore that runs that way.
    """

    datastore: Datastore

    def __init__(
        self,
        store: str | None = None,
        concurrency_mode: str = "optimistic",
        indexes: DeclaredIndexes | None = None,
    ) -> None:
        self.transactions: dict[str, Transaction] = {}
        self.concurrency_mode = concurrency_mode
        self.waits: dict[str, MustWaitError] = {}
        self._indexes = indexes
        self._delayed: dict[str, Message] = {}
        self._sandbox: Sandbox | None = None
        with _as_target_error():
            self._shared = None if store is None else open_storage(store, HISTORY_SECONDS)

    def send(self, request: Message) -> Message:
        """Answer one request of the adapter protocol."""
        started = None
        if request["op"] == "resume":
            started = self.waits.pop(request["client"]).waiter.started
            request = self._delayed.pop(request["client"])
        with _as_target_error():
            try:
                return self._answer(request, started)
            except MustWaitError as wait:
                self.waits[request["client"]] = wait
                self._delayed[request["client"]] = request
                return {"waiting": True}
            except tuple(STATUSES) as error:
                status = next(name for kind, name in STATUSES.items() if isinstance(error, kind))
                refusal = "unsupported" if request["op"] == "reset" else status
                return {"error": refusal, "detail": str(error)}

    def close(self) -> None:
        """Close the store."""
        if self._shared:
            self._shared.close()

    @property
    def _app(self) -> str:
        return self._sandbox.app if self._sandbox else APP

    def _answer(self, request: Message, started: int | None) -> Message:
        transaction = self.transactions.get(request.get("client", ""))
        match request["op"]:
            case op if op in READS:
                return self._read(request, transaction)
            case "write":
                return self._write(request, transaction, started)
            case "commit" if transaction:
                return {"ok": None} | _details(request, transaction.commit())
            case "rollback" if transaction:
                transaction.rollback()
            case "begin":
                self.transactions[request["client"]] = Transaction(
                    self.datastore,
                    read_only=request.get("read_only", False),
                    read_time=read_time(request.get("read_time")),
                )
            case "allocate":
                allocated = self.datastore.allocate(
                    [read_key(key, self._app) for key in request["keys"]]
                )
                return {"ok": [write_key(key) for key in allocated]}
            case "reserve":
                self.datastore.reserve([read_key(key, self._app) for key in request["keys"]])
            case "hello":
                return {"ok": self._hello()}
            case "reset":
                self._reset(EDITIONS[request["edition"]], request.get("needs", []))
            case "finish":
                self._finish()
            case _:
                return {"error": "unsupported"}
        return {"ok": None}

    def _hello(self) -> Message:
        return {
            "name": "entitygroups",
            "version": version("entitygroups"),
            "consistent": True,
            "features": [name for name in FEATURES if name not in ONLY_ON_A_SERVER],
            "editions": [name for name, edition in EDITIONS.items() if self._serves(edition)],
        }

    def _serves(self, edition: Edition) -> bool:
        if edition.conflicts_by_group and self.concurrency_mode == "pessimistic":
            return False  # locks are on data
        return self._shared is None or serves(self._shared, edition)

    def _reset(self, edition: Edition, needs: list[str]) -> None:
        self._finish()
        if not self._serves(edition):
            message = f"this store and concurrency mode do not serve edition {edition.name}"
            raise errors.BadArgumentError(message)
        self._sandbox = Sandbox(self._shared) if self._shared else None
        locking = self.concurrency_mode == "pessimistic" or "locks" in needs
        self.datastore = OpenDatastore(
            self._sandbox or open_storage(None, HISTORY_SECONDS),
            edition,
            concurrency_mode="pessimistic" if locking else "optimistic",
            indexes=self._indexes or (DeclaredIndexes() if "required-indexes" in needs else None),
        )
        if "lag" in needs:
            self.datastore.lag.hold()

    def _finish(self) -> None:
        self.waits.clear()
        self._delayed.clear()
        while self.transactions:
            self.transactions.popitem()[1].rollback()
        if self._sandbox:
            sandbox, self._sandbox = self._sandbox, None
            sandbox.close()

    def _read(self, request: Message, transaction: Transaction | None) -> Message:
        if transaction:
            return answer_read(request, transaction, self._app)
        eventual = request.get("consistency") == "eventual"
        with Reader(self.datastore, read_time(request.get("read_time")), eventual) as reader:
            return answer_read(request, reader, self._app)

    def _write(
        self, request: Message, transaction: Transaction | None, started: int | None
    ) -> Message:
        mutations = [read_mutation(mutation, self._app) for mutation in request["mutations"]]
        if transaction:
            return {"ok": [write_key(key) for key in transaction.write(mutations)]}
        commit = self.datastore.write(mutations, started)
        return {"ok": [write_key(each.key) for each in commit.outcomes]} | _details(request, commit)


def _details(request: Message, commit: Commit) -> Message:
    if not request.get("details"):
        return {}
    results = [write_outcome(outcome, commit.time) for outcome in commit.outcomes]
    return {"results": results, "time": write_time(commit.time)}


@contextmanager
def _as_target_error() -> Iterator[None]:
    try:
        yield
    except errors.Error as error:
        raise TargetError(str(error)) from error
    except Exception as error:  # a fault of the reference spoils one case, like any target's
        raise TargetError(f"{type(error).__name__}: {error}") from error
