"""Stored entities as the results of lookups and queries."""

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity
from entitygroups.edits.masks import Mask, masked
from entitygroups.server.api.messages import Message
from entitygroups.server.api.values import write_entity, write_times

MAX_KEPT_BYTES = 8 << 20
MAX_RESULT_BYTES = 8 << 10  # a larger one is mostly long texts, which are as quick to write anew
OVERHEAD_BYTES = 500  # of keeping one result: its key, and its place in the dictionary


class ResultWriter:
    """Keeps the bytes of recent results, since to copy one is far quicker than to build it.

    They cannot go stale: every change to an entity gives it another version.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[Key, int], bytes] = {}
        self._room = MAX_KEPT_BYTES

    def write(self, result: Message, entity: Entity, mask: Mask | None) -> int:
        """Write an entity, or the part that a mask names (reply.entities). Return the size."""
        key, version = entity.key, entity.version
        if mask is None and (data := self._kept.get((key, version))):
            result.MergeFromString(data)
            return len(data)
        write_entity(result.entity, key, masked(entity.properties, mask))
        write_times(result, entity)
        data = result.SerializeToString()
        is_stored = version != 0  # the results of a metadata query are made up, with no version
        if mask is None and is_stored and len(data) <= MAX_RESULT_BYTES:
            self._keep(key, version, data)
        return len(data)

    def _keep(self, key: Key, version: int, data: bytes) -> None:
        if self._room < 0:
            self._kept, self._room = {}, MAX_KEPT_BYTES
        self._kept[key, version] = data
        self._room -= len(data) + OVERHEAD_BYTES
