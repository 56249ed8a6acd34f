"""A descending sort on one property needs no index of its own.

The ascending index has the same entries. Its values are read in the opposite direction, and the
paths of each value in the usual one.
"""

from collections.abc import Callable

from entitygroups.stores.encoding.forms import directed, forms_end
from entitygroups.stores.encoding.sortable import AFTER
from entitygroups.stores.search.indexes import FIRST_SORTED
from entitygroups.stores.search.snapshots import Span

Read = Callable[[Span, int], list[bytes]]


def descending_entries(read_ascending: Read, span: Span, count: int) -> list[bytes]:
    """The first ``count`` entries of a span, as a descending index would give them."""
    start = span.high if span.reverse else span.low
    found: list[bytes] = []
    later_values = Span(b"", AFTER, not span.reverse)
    if FIRST_SORTED < start < AFTER:  # the span begins at a value, or among its paths
        start = turned(start)
        form = start[: forms_end(start, 1)]
        if span.reverse:
            found = read_ascending(Span(form, start, reverse=True), count)
            later_values = later_values._replace(low=form + AFTER)
        else:
            found = read_ascending(Span(start, form + AFTER), count)
            later_values = later_values._replace(high=form)
    if lacking := count - len(found):
        found += read_ascending(later_values, lacking)
        if len(found) == count:  # the last value may have more paths, and those come first
            form = found[-1][: forms_end(found[-1], 1)]
            found += read_ascending(Span(form, form + AFTER, span.reverse), lacking)
    entries = sorted(map(turned, set(found)), reverse=span.reverse)[:count]
    return [entry for entry in entries if span.low <= entry < span.high]


def turned(entry: bytes) -> bytes:
    """The same entry in the index of the other direction."""
    end = forms_end(entry, 1)
    return directed(entry[:end], descending=True) + entry[end:]
