"""A branch's filters as one condition on each property, over forms. A key's form is its path."""

from collections.abc import Collection, Iterable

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

    def __contains__(self, form: bytes) -> bool:
        return self.low <= form < self.high and form not in self.excluded

    def narrow(self, operator: str, form: bytes, above: bytes) -> None:
        """``above`` is the first bound that sorts after the form."""
        if operator in ("!=", "not in"):
            self.excluded.add(form)
        if operator in ("=", ">=", ">"):
            self.low = max(self.low, above if operator == ">" else form)
        if operator in ("=", "<=", "<"):
            self.high = min(self.high, form if operator == "<" else above)


class Branch:
    """Each equality may be met by another element of a list; one meets the rest (query.lists)."""

    def __init__(self, filters: Iterable[Filter], ancestor: Key | None) -> None:
        above = encode_path(ancestor.path) if ancestor else b""
        self.ancestor = above
        self.paths = Bounds(above, above + AFTER)
        self.equal: dict[str, set[bytes]] = {}
        self.ascending: dict[str, Bounds] = {}
        self.descending: dict[str, Bounds] = {}  # the same bounds, for inverted forms
        for name, operator, value in filters:
            for one in value if operator == "not in" else [value]:
                if name == KEY:
                    path = encode_path(one.path)
                    self.paths.narrow(operator, path, path + NEXT)
                else:
                    self._add(name, operator, form_of(one))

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

    def matching(self, name: str, forms: Collection[bytes]) -> Collection[bytes]:
        """The forms by which an entity may be sorted. There are none if it does not match."""
        if name in self.equal and not self.equal[name].issubset(forms):
            return ()
        if name in self.ascending:
            return [form for form in forms if form in self.ascending[name]]
        return self.equal.get(name, forms)
