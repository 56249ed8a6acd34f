"""Lookups and queries that take several calls, followed to their end as Google's clients do."""

from typing import NamedTuple

from ...i18n import _
from ..protocol import Message
from . import v1
from .api import Api
from .checks import Unusable, broken, differs, unset
from .replies import Batch, EntityResult, Lookup

MAX_IDLE_CALLS = 128  # that bring nothing new. The Python client gives up a lookup after as many


class Page(NamedTuple):
    """The batches of one query, and the request that would ask for them again without GQL."""

    request: Message
    batches: list[Batch]

    @property
    def results(self) -> list[EntityResult]:
        """The results of all batches."""
        return [result for batch in self.batches for result in batch.results]

    @property
    def skipped(self) -> int:
        """How many results the offset skipped."""
        return sum(batch.skipped for batch in self.batches)

    @property
    def skipped_cursor(self) -> str:
        """The place after the last skipped result."""
        return next((batch.skipped_cursor for batch in self.batches[::-1] if batch.skipped), "")


def look_up(api: Api, request: Message) -> list[Lookup]:
    """Ask again for deferred keys, until none is left."""
    replies = [api.lookup(request)]
    idle = 0
    while replies[-1].deferred:
        idle += not (replies[-1].found or replies[-1].missing)
        if idle > MAX_IDLE_CALLS or len(replies) > MAX_IDLE_CALLS + len(request["keys"]):
            raise Unusable(broken("reply.lookup", _("the lookup defers its keys without end")))
        keys = [v1.write_key(key) for key in replies[-1].deferred]
        replies.append(api.lookup(continued(api, request) | {"keys": keys}))
    return replies


def run_query(api: Api, request: Message) -> Page:
    """Go on from each unfinished batch, with what is left of the offset and the limit."""
    batch = api.run_query(request)
    page = Page(without_gql(api, request, "query", batch.query), [batch])
    places, idle = {batch.query.get("startCursor", ""), ""}, 0
    while batch.more == "NOT_FINISHED":
        if "gqlQuery" in request and not batch.query:
            raise Unusable(unset("reply.gql", "query"))
        rest = dict(batch.query)
        if batch.offset:
            rest["offset"] = max(0, batch.offset - batch.skipped)
        if batch.limit is not None:
            rest["limit"] = batch.limit - len(batch.results)
            if rest["limit"] <= 0 and (batch.results or not rest.get("offset")):
                _check_finishes(api, page.request | {"query": rest | {"limit": 0}}, batch)
                break
        idle += batch.end_cursor in places
        if batch.end_cursor in places and (batch.results or idle > MAX_IDLE_CALLS):
            message = _("the query is NOT_FINISHED, but its cursor does not advance")
            raise Unusable(broken("reply.cursors", message))
        places.add(batch.end_cursor)
        if batch.end_cursor:
            rest["startCursor"] = batch.end_cursor
        batch = api.run_query(page.request | {"query": rest})
        page.batches.append(batch)
    return page


def _check_finishes(api: Api, request: Message, full: Batch) -> None:
    """A batch may be unfinished at its limit. The Java client then asks on until one is not."""
    start = {"startCursor": full.end_cursor} if full.end_cursor else {}
    if api.run_query(request | {"query": request["query"] | start}).more == "NOT_FINISHED":
        found = differs("reply.more-results", "moreResults", full.more, "MORE_RESULTS_AFTER_LIMIT")
        api.note([found])


def continued(api: Api, request: Message) -> Message:
    """A read that has begun a transaction goes on inside it."""
    if "newTransaction" in request.get("readOptions", ()):
        return request | {"readOptions": {"transaction": api.begun}}
    return request


def without_gql(api: Api, request: Message, field: str, query: Message) -> Message:
    """A request that has been answered, with the parsed query in place of any GQL."""
    rest = {name: part for name, part in continued(api, request).items() if name != "gqlQuery"}
    return rest | {field: query}
