"""A client's transaction, which may begin with its own call, with a read, or with its commit."""

import contextlib
from dataclasses import dataclass, field

from ..protocol import Message
from .api import Api
from .replies import Commit
from .transports.statuses import Refusal

READ_WRITE: Message = {"readWrite": {}}


@dataclass(eq=False)
class Transaction:
    """Its writes wait here, since v1 sends them with the commit."""

    address: Message
    options: Message | None
    token: str = ""  # empty until the server has begun it
    mutations: list[Message] = field(default_factory=list)
    has_read: bool = False
    ended: bool = False
    committed: bool = False

    @property
    def read_only(self) -> bool:
        """Whether it was begun as read-only."""
        return "readOnly" in (self.options or ())

    @property
    def is_exposed(self) -> bool:
        """Whether another client's step could now bring it into conflict."""
        return self.has_read and not self.ended and not self.read_only

    def begin(self, api: Api) -> None:
        """Begin it with a call of its own, unless it has begun."""
        if self.ended and not self.token:
            raise Refusal("UNIMPLEMENTED", "a single-use transaction has no identifier")
        if not self.token:
            options = {} if self.options is None else {"transactionOptions": self.options}
            self.token = api.begin_transaction(self.address | options)

    def read_options(self, api: Api, may_begin: bool) -> Message:
        """The ReadOptions of a read in it."""
        if may_begin and not self.token and not self.ended:
            return {"newTransaction": self.options or {}}
        self.begin(api)
        return {"transaction": self.token}

    def commit(self, api: Api, request: Message, single_use: bool) -> Commit:
        """Send its mutations."""
        if single_use and request["mutations"] and not (self.token or self.ended or self.read_only):
            selector: Message = {"singleUseTransaction": READ_WRITE}
        else:
            self.begin(api)
            selector = {"transaction": self.token}
        self.ended = True
        try:
            reply = api.commit(request | {"mode": "TRANSACTIONAL"} | selector)
        except Refusal:
            if self.token in api.history.open_transactions:  # a refused commit may keep its locks
                with contextlib.suppress(Refusal):
                    self.rollback(api)
            raise
        self.committed = True
        return reply

    def rollback(self, api: Api) -> None:
        """End it without its mutations."""
        self.begin(api)
        self.ended = True
        api.rollback(self.address | {"transaction": self.token})
