"""The ways in which Google's clients send one and the same step, each named by its clause.

A case first runs with none of them: a transaction begins with a call of its own, as in Cloud NDB.
"""

from collections.abc import Hashable, Iterator

from ...i18n import _
from ..protocol import Message
from . import paging, v1
from .api import Api, Call
from .checks import Broken, broken, differs
from .checks.reads import comparisons
from .history import History
from .transports.statuses import Refusal

BEGIN_BY_READ = "request.begin-by-read"  # Node, and Python and Go on request
SINGLE_USE = "request.single-use"
RETRY = "request.retry"  # Go and Java
DEFAULT_OPTIONS = "request.default-options"  # Python and Go do not say that they will write
DEFAULT_PROJECT = "request.default-project"  # Go and Node leave the project out of keys
FOLLOW_CURSORS = "reply.cursors"  # Cloud NDB, Go and Java go on from any result
PARSED_GQL = "reply.gql"  # Java goes on with the parsed query
TAGS = "request.tags"
RESERVE_AHEAD = "request.reserve"
OF_TRANSACTIONS = (BEGIN_BY_READ, SINGLE_USE, RETRY)

SCATTERED = 1 << 52
SCATTERED_BITS = 51
IDS_AHEAD = 8
FEW_ENTITIES = 30  # a case with more is too slow to repeat only for its cursors
_ONE_SCAN = {
    "AND",
    "EQUAL",
    "HAS_ANCESTOR",
    "LESS_THAN",
    "LESS_THAN_OR_EQUAL",
    "GREATER_THAN",
    "GREATER_THAN_OR_EQUAL",
}


def tagged(call: Call) -> Call:
    """Give every request a tag."""
    tags = {"requestOptions": {"requestTags": ["conformance"]}}
    return lambda method, request: call(method, request | tags)


def reserve_ahead(api: Api, address: Message, keys: list[Message]) -> None:
    """Reserve the IDs that these keys are likely to get, so that ignoring a reservation shows.

    Known servers count up, or count up with the bits reversed.
    """
    reserved = []
    allocated = api.allocate_ids(address | {"keys": keys})
    for key in allocated:
        number = v1.integer(key.path[-1][1])
        steps = range(IDS_AHEAD + len(keys), 0, -1)
        likely = [number + step for step in steps]
        if SCATTERED <= number < SCATTERED + (1 << SCATTERED_BITS):
            count = _reversed_bits(number - SCATTERED)
            likely = [SCATTERED + _reversed_bits(count + step) for step in steps]
        reserved += [key.with_identifier(each) for each in likely]
    unique = [v1.write_key(key) for key in dict.fromkeys(reserved)]
    api.reserve_ids(address | {"keys": unique})


def _reversed_bits(number: int) -> int:
    return int(f"{number:0{SCATTERED_BITS}b}"[::-1], 2)


def can_follow_cursors(page: paging.Page, history: History) -> bool:
    """Whether a cursor of this query must lead to exactly the results after it.

    The documents exempt merged queries, and sorts and ranges on properties with several values.
    """
    query = page.batches[0].query
    filters = list(comparisons(query))
    sorted_by = [*(part for part in filters if part["op"] != "EQUAL"), *query.get("order", ())]
    names = {part["property"]["name"] for part in sorted_by if "property" in part}
    names = (names | set(page.batches[0].projection)) - {"__key__"}
    kinds = [kind["name"] for kind in query.get("kind", ())]
    return (
        bool(page.results or page.batches[0].offset)
        and not query.get("distinctOn")
        and all(part["op"] in _ONE_SCAN for part in filters)
        and not any(name.startswith("__") for name in (*names, *kinds))
        and not history.has_several_values(names)
    )


def form_of(page: paging.Page) -> Hashable:
    """What about a query could bear on its cursors. One query of each form is followed."""
    batch = page.batches[0]
    return (
        frozenset(batch.query),
        frozenset(part["op"].removesuffix("_OR_EQUAL") for part in comparisons(batch.query)),
        tuple(
            (order["property"]["name"] == "__key__", order.get("direction"))
            for order in batch.query.get("order", ())
        ),
        frozenset(page.request.get("readOptions", ())),
        batch.result_type,
        min(len(page.results), 2),
    )


def follow_cursors(api: Api, page: paging.Page) -> None:
    """Go on from the cursors of a page. Lag may explain a surprise, unless it comes twice."""
    if found := list(_surprises(api, page)):
        again = paging.run_query(api, page.request)
        if _keys(again) == _keys(page) and list(_surprises(api, again)) == found:
            api.note(found)


def _surprises(api: Api, page: paging.Page) -> Iterator[Broken]:
    first, last = page.batches[0], page.batches[-1]
    results, skipped = page.results, page.skipped
    end = skipped + len(results)
    # In a transaction, reading beyond the page could cause a conflict that the case rules out.
    beyond = 0 if "transaction" in page.request.get("readOptions", ()) else 2

    def read(limit: int, start: Message) -> list[v1.Key | None]:
        query = {name: part for name, part in first.query.items() if name != "offset"}
        request = page.request | {"query": query | start | {"limit": limit}}
        return _keys(paging.run_query(api, request)) if limit > 0 else []

    everything = read(end + beyond, {})
    if len(everything) < end or (
        not results and first.limit != 0 and skipped < min(first.offset, len(everything))
    ):
        message = _("skippedResults is {skipped}, and that is not how many were skipped")
        yield broken("reply.skipped", message, skipped=skipped)
        return
    if everything[skipped:end] != _keys(page):
        return  # the case judges which results there are
    if last.more == "NO_MORE_RESULTS" and len(everything) > end:
        yield differs("reply.more-results", "moreResults", last.more, "MORE_RESULTS_AFTER_LIMIT")

    cursors = {(page.skipped_cursor, skipped): "skippedCursor", (last.end_cursor, end): "endCursor"}
    for index in sorted({0, len(results) // 2, len(results) - 1}) if results else ():
        cursors[results[index].cursor, skipped + index + 1] = "EntityResult.cursor"
    for (cursor, place), field in cursors.items():
        count = min(2, end + beyond - place)
        try:
            right = not cursor or read(count, {"startCursor": cursor}) == everything[place:][:count]
        except Refusal as refusal:
            if refusal.status == "ABORTED":
                raise
            right = False
        if not right:
            message = _("going on from {field} does not give the results after result {place}")
            yield broken("reply.cursors", message, field=field, place=place)


def _keys(page: paging.Page) -> list[v1.Key | None]:
    return [result.key for result in page.results]
