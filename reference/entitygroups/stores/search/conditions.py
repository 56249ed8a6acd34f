"""A branch's filters as the parts of an index that are worth reading. A key's form is its path."""

from collections.abc import Iterable

from entitygroups.core.keys import Key
from entitygroups.query.description import KEY, Filter
from entitygroups.stores.encoding.forms import directed, form_of
from entitygroups.stores.encoding.keys import encode_path
from entitygroups.stores.encoding.sortable import AFTER, NEXT

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Bounds:
    """The forms with low <= form < high, except the excluded ones."""

    __slots__ = ("excluded", "high", "low")

    def __init__(self, low: bytes = b"", high: bytes = AFTER) -> None:
        self.low, self.high = low, high
        self.excluded: set[bytes] = set()

    def narrow(self, operator: str, form: bytes, above: bytes) -> None:
        """``above`` is the first bound that sorts after the form."""
        if operator == "!=":
            self.excluded.add(form)
        if operator in ("=", ">=", ">"):
            self.low = max(self.low, above if operator == ">" else form)
        if operator in ("=", "<=", "<"):
            self.high = min(self.high, form if operator == "<" else above)


class Branch:
    """For each property, the forms of its equalities and the bounds of its inequalities."""

    def __init__(self, filters: Iterable[Filter], ancestor: Key | None) -> None:
        above = encode_path(ancestor.path) if ancestor else b""
        self.ancestor = above
        self.paths = Bounds(above, above + AFTER)
        self.equal: dict[str, set[bytes]] = {}
        self.ascending: dict[str, Bounds] = {}
        self.descending: dict[str, Bounds] = {}  # the same bounds, for inverted forms
        for name, operator, value in filters:
            if name == KEY:
                path = encode_path(value.path)
                self.paths.narrow(operator, path, path + NEXT)
            else:
                self._add(name, operator, form_of(value))

    def _add(self, name: str, operator: str, form: bytes) -> None:
        if operator == "=":
            self.equal.setdefault(name, set()).add(form)
            return
        inverted, mirrored = directed(form, True), MIRRORED.get(operator, operator)
        self.ascending.setdefault(name, Bounds()).narrow(operator, form, form + AFTER)
        self.descending.setdefault(name, Bounds()).narrow(mirrored, inverted, inverted + AFTER)

    def bounds(self, name: str, descending: bool) -> Bounds:
        return (self.descending if descending else self.ascending).get(name) or Bounds()

    def fixes(self, name: str) -> bool:
        """Whether every match sorts alike on this property."""
        return name in self.equal and name not in self.ascending

    def filters_keys(self) -> bool:
        """Whether the filters rule out some of the ancestor's descendants."""
        paths, above = self.paths, self.ancestor
        return bool(paths.excluded) or (paths.low, paths.high) != (above, above + AFTER)

    def admits_first(self, name: str, descending: bool) -> bool:
        """Whether a list that meets the inequalities does so with the first value in this order."""
        bounds = self.bounds(name, descending)
        return not (bounds.low or bounds.excluded)
