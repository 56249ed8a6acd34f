"""What is known of IDs that have yet to be chosen (id.assigned, id.fresh, id.allocate)."""

from collections import defaultdict

from ...cases.model import Capture
from ...cases.values import Key
from ..program import Action
from .rules import Rules, Undefined


class Ids:
    """Any fresh ID is right, so two IDs may stand side by side only if they must differ.

    An ID that the application chose and did not reserve may be assigned too.
    """

    def __init__(self) -> None:
        self.siblings: dict[Key, list[int | Capture]] = defaultdict(list)  # by parent and kind
        self.captured: set[Capture] = set()
        self.withheld: set[Key] = set()  # assigned or reserved since the last reset
        self.distinct: list[list[int | Capture]] = []

    def reset(self) -> None:
        """After a reset, the same IDs may be given again."""
        self.siblings.clear()
        self.withheld.clear()

    def follow(self, action: Action, rules: Rules) -> None:
        """Take note of the IDs in a request."""
        if action.verb in ("allocate", "reserve"):
            rules.need("id.allocate")
        writes = action.argument if action.verb in ("write", "allocate") else []
        assigned = [write for write in writes if write.id]
        for key in action.keys:
            for end in range(2, len(key.path) + 1, 2):
                if not isinstance(number := key.path[end - 1], int | Capture):
                    continue
                if not any(number == write.id for write in assigned):
                    self._mention(key.with_path(key.path[: end - 1]), number)
        for write in assigned:
            others = [write.key.with_path((*write.key.path, n)) for n in self.siblings[write.key]]
            if not self.withheld.issuperset(others):
                raise Undefined
        for write in assigned:
            family = self.siblings[write.key]
            rules.note("id.assigned")
            rules.note("id.fresh", family)
            family.append(write.id)
            self.distinct.append(list(family))
            self.captured.add(write.id)
            self.withheld.add(write.target)
        if action.verb == "reserve":
            self.withheld.update(action.keys)

    def _mention(self, parent: Key, number: int | Capture) -> None:
        family = self.siblings[parent]
        if number in family:
            return
        together = {*family, number}
        unknown = isinstance(number, Capture) and number not in self.captured
        may_coincide = len(together) > 1 and Capture in map(type, together)
        if unknown or (may_coincide and not any(together <= set(ids) for ids in self.distinct)):
            raise Undefined
        family.append(number)

    def checks(self) -> list[list[int | Capture]]:
        """The lists of IDs that must all differ, without those that a longer list implies."""
        lists = [ids for ids in self.distinct if len(ids) > 1]
        return [ids for ids in lists if not any(set(ids) < set(longer) for longer in lists)]
