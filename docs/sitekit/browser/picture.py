"""What a datastore holds, as a tree for each entity group. picture.js draws it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from entitygroups.contents.values import is_list
from entitygroups.core.datastore import Datastore
from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities, View
from entitygroups.core.values import Embedded, Entity, Tagged

LONGEST_TEXT = 120

Node = dict[str, Any]


def spy(owner: object, method: str, note: Callable[[Any, Any], object]) -> None:
    """After each call of one object's method, note its first argument and its result."""
    original = getattr(owner, method)

    def call(*arguments: Any, **options: Any) -> Any:
        result = original(*arguments, **options)
        note(arguments[0] if arguments else None, result)
        return result

    setattr(owner, method, call)


class Contents:
    """Learns from its commits which keys a datastore may hold, since not all can be queried."""

    def __init__(self, datastore: Datastore) -> None:
        self.datastore = datastore
        self.keys: dict[Key, None] = {}
        spy(datastore, "commit", lambda writes, _: self.keys.update((m.key, None) for m in writes))

    def read(self, view: View | None = None, most: int | None = None) -> dict[Key, Entity]:
        """The entities in a snapshot, or else the latest ones."""
        found = (view or self.datastore.storage).get(list(self.keys)[:most])
        return {entity.key: entity for entity in found if entity}


def draw(
    before: Entities, after: Entities, transactions: Sequence[Collection[Key]] = (), most: int = 500
) -> dict[str, Any]:
    """The groups, each with the numbers of the transactions that touched its root.

    What changed comes first, so that it is never among the entities left out.
    """
    states = {key: state_of(before.get(key), after.get(key)) for key in {*before, *after}}
    shown = sorted(states, key=lambda key: (states[key] == "stored", key))[:most]
    touched: dict[Key, list[int]] = {}
    for number, roots in enumerate(transactions, 1):
        for root in roots:
            touched.setdefault(root, []).append(number)
    nodes: dict[Key, Node] = {}

    def node_at(key: Key) -> Node:
        if key not in nodes:
            entity = after.get(key)
            nodes[key] = {
                "label": label(key),
                "state": states.get(key, "absent"),
                "properties": text_of(entity.properties) if entity and entity.properties else "",
                "children": [],
            }
            if key.parent:
                node_at(key.parent)["children"].append(nodes[key])
        return nodes[key]

    for key in (*list(touched)[:most], *shown):
        node_at(key)
    groups = [
        {"root": node, "namespace": key.partition.namespace, "transactions": touched.get(key, [])}
        for key, node in nodes.items()
        if key.parent is None
    ]
    return {"groups": groups, "left_out": len(states.keys() - nodes.keys())}


def state_of(before: Entity | None, after: Entity | None) -> str:
    if after is None:
        return "deleted"
    if before is None:
        return "new"
    return "stored" if before.version == after.version else "changed"


def label(key: Key) -> str:
    return shorten(f"{key.kind} {key.identifier!r}")


def text_of(value: Any) -> str:
    """A value, or an entity's properties, on one short line."""
    if isinstance(value, Tagged):
        return text_of(value.value)
    if isinstance(value, Embedded):
        return text_of(value.properties)
    if isinstance(value, Mapping):
        return listed("{}", (f"{name}: {text_of(inner)}" for name, inner in value.items()))
    if is_list(value):
        return listed("[]", map(text_of, value))
    return shorten(repr(value) if isinstance(value, str) else str(value))


def listed(brackets: str, parts: Iterable[str]) -> str:
    return shorten(brackets[0] + ", ".join(parts) + brackets[1])


def shorten(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"
