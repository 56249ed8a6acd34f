"""What one case has written and begun: for judging replies, and for tidying up."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from ..protocol import Message
from . import v1
from .replies import MutationResult
from .transports.endpoint import Silence
from .v1 import Key, Value

OPERATIONS = ("insert", "update", "upsert", "delete")


@dataclass(eq=False)
class Write:
    """A mutation that was sent."""

    key: Key
    mutation: Message
    asked_for_id: bool
    first: bool = False  # nothing was sent for this key before
    previous: "Write | None" = None  # the write that this one certainly follows
    overlapped: bool = False  # it was out with the server together with another for its key
    out: bool = True
    result: MutationResult | None = None
    commit_time: int | None = None
    seen_at: int = 0  # the time of the latest read that showed it

    @property
    def deletes(self) -> bool:
        """Whether it is a delete."""
        return "delete" in self.mutation

    @property
    def settled(self) -> bool:
        """Whether it certainly left the entity as it describes it."""
        return self.result is not None and not self.result.conflict and not self.overlapped

    @cached_property
    def properties(self) -> dict[str, Value] | None:
        """What the entity holds afterwards, or None if that depends on what it held before."""
        if self.deletes:
            return {}
        if "propertyMask" in self.mutation or "propertyTransforms" in self.mutation:
            return None
        sent = v1.read_entity(_subject(self.mutation))
        return _as_stored(sent, self.key.partition.project).properties


@dataclass
class History:
    """The record of one case. Each client may be served by its own thread."""

    writes: dict[Key, list[Write]] = field(default_factory=lambda: defaultdict(list))
    unnamed: set[Write] = field(default_factory=set)  # their keys have not been given an ID
    issued: set[Key] = field(default_factory=set)
    reserved: set[Key] = field(default_factory=set)
    open_transactions: dict[str, Message] = field(default_factory=dict)  # with their addresses
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def unanswered(self) -> bool:
        """Whether a commit is still out with the server."""
        named = (write for writes in list(self.writes.values()) for write in writes)
        return any(write.out for write in (*named, *self.unnamed))

    @contextmanager
    def sending(self, mutations: list[Message], project: str) -> Iterator[list[Write]]:
        """Note a commit before it is sent, since a reader may see it before it is answered."""
        writes = [_write(mutation, project) for mutation in mutations]
        with self._lock:
            for write in writes:
                if write.asked_for_id:
                    self.unnamed.add(write)
                else:
                    self._add(write)
        stalled = False
        try:
            yield writes
        except Silence:
            stalled = True
            raise
        finally:
            for write in writes:
                write.out = stalled

    def answered(self, write: Write, result: MutationResult) -> None:
        """Note a mutation's result. Only a new key's ID is taken from the server's word."""
        write.result = result
        if write.asked_for_id and result.key and result.key.path:
            with self._lock:
                write.key = write.key.with_identifier(result.key.path[-1][1])
                self._add(write)
                self.unnamed.discard(write)

    def versions_of(self, key: Key) -> list[Write]:
        """The writes that may have stored an entity."""
        return [write for write in self.writes.get(key, ()) if not write.deletes]

    def has_several_values(self, names: set[str]) -> bool:
        """Whether one of these properties may have held an array, or something with one inside."""
        roots = names | {name.partition(".")[0] for name in names}
        return bool(roots) and any(
            write.properties is None
            or any(
                write.properties[name].type in ("arrayValue", "entityValue")
                for name in roots & write.properties.keys()
            )
            for writes in list(self.writes.values())
            for write in writes
        )

    def _add(self, write: Write) -> None:
        earlier = self.writes[write.key]
        for other in earlier:
            if other.out:
                other.overlapped = write.overlapped = True
        write.first = not earlier
        if earlier and earlier[-1].settled:
            write.previous = earlier[-1]
        earlier.append(write)


def normalized(key: Key, project: str) -> Key:
    """A key as a server understands it: one that names no project is in the request's."""
    if key.partition.project:
        return key
    return Key(key.partition._replace(project=project), key.path)


def _subject(mutation: Message) -> Message:
    return next((mutation[name] for name in OPERATIONS if name in mutation), {})


def _write(mutation: Message, project: str) -> Write:
    subject = _subject(mutation)
    key = v1.read_key(subject if "delete" in mutation else subject.get("key", {}))
    asks_for_id = key.incomplete and not mutation.keys() & {"update", "delete"}
    return Write(normalized(key, project), mutation, asks_for_id)


def _as_stored(entity: v1.Entity, project: str) -> v1.Entity:
    def stored(value: Value) -> Value:
        match value.type:
            case "keyValue":
                return value._replace(content=normalized(value.content, project))
            case "timestampValue":
                return value._replace(content=value.content // 1000 * 1000)
            case "arrayValue":
                return value._replace(content=[stored(element) for element in value.content])
            case "entityValue":
                return value._replace(content=_as_stored(value.content, project))
        return value

    properties = {name: stored(value) for name, value in entity.properties.items()}
    return v1.Entity(entity.key and normalized(entity.key, project), properties)
