"""Reading a query's results as a loop asks for them.

Every batch sees the same moment, so a loop that puts or deletes entities meets each result once.
In a transaction each batch is one of its reads, and a loop may also go on after it has ended.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, TypeVar

from entitygroups.core.datastore import Datastore, Reader
from entitygroups.core.transactions import Transaction
from entitygroups.db.current_transaction import source
from entitygroups.db.queries.plans import run
from entitygroups.db.waiting import waiting
from entitygroups.query import Page, Query, Source

T = TypeVar("T")

FIRST_BATCH, LARGEST_BATCH = 20, 1000


def read(function: Callable[..., T], query: Query, eventual: bool, *arguments: Any) -> T:
    """Answer a whole query at once, in the open transaction if there is one."""
    origin = source()
    if isinstance(origin, Transaction):
        return waiting(function, query, origin, *arguments)
    if not eventual:
        return function(query, origin, *arguments)
    with Reader(origin, eventual=True) as reader:
        return function(query, reader, *arguments)


def batches(query: Query, eventual: bool) -> Iterator[Page]:
    """The moment is kept until the last batch is read, or the iterator is dropped."""
    origin: Source = source()
    size, after_transaction = FIRST_BATCH, None
    with ExitStack() as readers:
        if isinstance(origin, Datastore):
            origin = readers.enter_context(Reader(origin, eventual=eventual))
        while True:
            limit = size if query.limit is None else min(size, query.limit)
            page = waiting(run, query._replace(limit=limit), origin)
            if page.more != "limit" or limit == query.limit:
                break
            if isinstance(origin, Transaction) and after_transaction is None:
                reader = Reader(origin.datastore, origin.read_time)
                after_transaction = readers.enter_context(reader)
            yield page
            if after_transaction and isinstance(origin, Transaction) and not origin.active:
                origin = after_transaction
            rest = None if query.limit is None else query.limit - size
            query = query._replace(start=page.cursor(), offset=0, limit=rest)
            size = min(2 * size, LARGEST_BATCH)
    yield page
