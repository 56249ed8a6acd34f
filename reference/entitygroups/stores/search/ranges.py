"""The part of one index that holds the candidates of a branch, in the order of the results.

The index has a column for each equality and then for each sort, so the candidates are adjacent.
What follows the equalities in an entry is called its suffix. Paths always ascend in an index, so
for a descending key every sort is turned, and the index is read backwards.
"""

from collections.abc import Sequence

from entitygroups.query.description import Order, Query
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.forms import directed, forms_end, path_form, split_forms
from entitygroups.stores.encoding.keys import encode_group
from entitygroups.stores.encoding.sortable import AFTER, END, NEXT
from entitygroups.stores.search.conditions import Branch
from entitygroups.stores.search.indexes import FIRST_SORTED, UNSORTED, Index
from entitygroups.stores.search.snapshots import STEP, Chunk, IndexReader, Span


class Range:
    """It shrinks from the front as it is read."""

    def __init__(self, query: Query, branch: Branch, sorts: Sequence[Order], reverse: bool) -> None:
        self.reverse = reverse
        self.sorts = [Order(name, descending != reverse) for name, descending in sorts]
        self.group = encode_group(query.ancestor) if query.ancestor else None
        names = sorted(branch.equal)
        depth = len(query.ancestor.path) if query.ancestor and sorts else 0
        self.index = Index(query.partition, query.kind, (*map(Order, names), *self.sorts), depth)
        self._firsts = tuple(
            number
            for number, order in enumerate(sorts, start=len(names))
            if branch.admits_first(*order) and order.name not in query.projection
        )
        if not self.index.is_of_one_property():  # a store may have that one already
            self.keep_to_first_values()

        # A match of several equalities on one list is under each of their prefixes.
        head = path_form(branch.ancestor) if depth else b""
        equal = [sorted(branch.equal[name]) for name in names]
        self.prefixes = [
            head + b"".join(forms[turn % len(forms)] for forms in equal)
            for turn in range(max(map(len, equal), default=1))
        ]

        self.bounds = [*(branch.bounds(*order) for order in self.sorts), branch.paths]
        self.low, self.high = self.bounds[0].low, self.bounds[0].high
        self.ruled_out = 0  # how many entries were read in gaps
        self.runs = 0  # how many values the first sort had in the last step, if there are gaps
        self.has_gaps = bool(self.bounds[0].excluded) or (
            bool(sorts)
            and (branch.filters_keys() or any(name in branch.ascending for name, _ in sorts[1:]))
        )

    def keep_to_first_values(self) -> bool:
        """Go on in an index without the later values of lists. Return whether it is another one."""
        if self.index.firsts == self._firsts:
            return False
        self.index = self.index._replace(firsts=self._firsts, backwards=self.reverse)
        return True

    def read(self, reader: IndexReader, count: int) -> Chunk:
        """Return the next suffixes. The prefixes take turns, so the rarest sets the pace."""
        if self.low >= self.high:
            return Chunk([], None)
        prefix = self.prefixes.pop(0)
        self.prefixes.append(prefix)
        low = max(prefix + self.low, FIRST_SORTED) if self.index.columns else self.low
        span = Span(low, prefix + self.high, self.reverse, self.group)
        suffixes, last = reader.entries(self.index, span, count)
        if prefix:
            suffixes = [entry[len(prefix) :] for entry in suffixes]
        if self.has_gaps:
            self.runs = len({suffix[: forms_end(suffix, bool(self.sorts))] for suffix in suffixes})
            admitted = [suffix for suffix in suffixes if self._end_of_gap(suffix) is None]
            self.ruled_out += len(suffixes) - len(admitted)
            suffixes = admitted
        if last is not None:
            last = last[len(prefix) :]
            self._skip_to(last if self.reverse else last + NEXT)
            if self.has_gaps and (end := self._end_of_gap(last)) is not None:
                self._skip_to(end)
        return Chunk(suffixes, last)

    def seek(self, forms: Sequence[bytes], after: bool) -> None:
        """Skip to just before or after the positions with these forms for the first sorts."""
        stored = [directed(form, self.reverse) for form in forms]
        above = AFTER
        if len(stored) > len(self.sorts):
            stored[-1], above = sortable.read_blob(stored[-1][1:].removesuffix(END)), NEXT
        self._skip_to(b"".join(stored) + (above if after != self.reverse else b""))

    def unsorted_paths(self, reader: IndexReader) -> list[bytes]:
        """The entities that have too many combinations of values to be listed in order."""
        paths: list[bytes] = []
        span = Span(UNSORTED, FIRST_SORTED, False, self.group)
        while len(self.index.columns) > 1:
            entries, last = reader.entries(self.index, span, STEP)
            paths += map(self.index.path_in, entries)
            if last is None:
                break
            span = span.beyond(last)
        return paths

    def _skip_to(self, bound: bytes) -> None:
        if self.reverse:
            self.high = min(self.high, bound)
        else:
            self.low = max(self.low, bound)

    def _end_of_gap(self, suffix: bytes) -> bytes | None:
        """If a filter rules this suffix out, the bound at which candidates may begin again."""
        forms, path = split_forms(suffix, len(self.sorts))
        head = b""
        for form, bounds in zip([*forms, path], self.bounds, strict=True):
            if form < bounds.low:
                return head if self.reverse else head + bounds.low
            if form >= bounds.high:
                return head + (bounds.high if self.reverse else AFTER)
            if form in bounds.excluded:
                above = NEXT if bounds is self.bounds[-1] else AFTER
                return head + form + (b"" if self.reverse else above)
            head += form
        return None
