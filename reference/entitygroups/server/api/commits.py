"""Mutations, read from a commit's request, and their results, written into its reply."""

from collections.abc import Sequence
from datetime import datetime

from entitygroups.contents.indexing import indexed_values
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.mutations import Commit, Expectation, Mutation, Outcome
from entitygroups.core.values import Entity
from entitygroups.edits.masks import parse_path
from entitygroups.edits.mutations import with_edit
from entitygroups.edits.transforms import Transform
from entitygroups.edits.versions import NO_BASE, Base
from entitygroups.server.api.messages import Message, Resolution, ServerValue
from entitygroups.server.api.values import (
    Decoder,
    read_exact_time,
    read_mask,
    write_key,
    write_times,
    write_value,
)

EXPECTATIONS: dict[str, Expectation] = {
    "insert": "absent",
    "update": "present",
    "upsert": "anything",
}
SIMPLE_TYPES = {type(None), bool, int, str, bytes, datetime}  # a set compares these rightly

IndexEntry = tuple[str, type, object]  # with the value's type, since to a set 1 and True are equal


def read_mutation(decoder: Decoder, message: Message) -> Mutation:
    """Refuse a mutation that lacks what the protos require (request.well-formed)."""
    operation = message.WhichOneof("operation")
    if operation is None:
        raise BadArgumentError("a mutation needs an insert, an update, an upsert or a delete")
    if operation == "delete":
        mutation, mask = Mutation(decoder.key(message.delete), None), None
    else:
        entity = getattr(message, operation)
        key, properties = decoder.key(entity.key), decoder.properties(entity)
        mutation, mask = Mutation(key, properties, EXPECTATIONS[operation]), read_mask(message)
    transforms = [read_transform(decoder, one) for one in message.property_transforms]
    return with_edit(mutation, mask, transforms, read_base(message))


def read_base(message: Message) -> Base:
    base, resolution = NO_BASE, message.conflict_resolution_strategy
    if resolution:
        if resolution not in tuple(Resolution):
            raise BadArgumentError("a conflict_resolution_strategy is SERVER_VALUE or FAIL")
        base = Base(on_conflict="fail" if resolution == Resolution.FAIL else "keep")
    match message.WhichOneof("conflict_detection_strategy"):
        case "update_time":
            return base._replace(version=read_exact_time(message.update_time), is_time=True)
        case "base_version":
            return base._replace(version=message.base_version)
    return base


def read_transform(decoder: Decoder, message: Message) -> Transform:
    path = parse_path(message.property)
    match message.WhichOneof("transform_type"):
        case "increment":
            return Transform(path, "increment", decoder.value(message.increment))
        case "maximum":
            return Transform(path, "maximum", decoder.value(message.maximum))
        case "minimum":
            return Transform(path, "minimum", decoder.value(message.minimum))
        case "append_missing_elements":
            return Transform(path, "append", decoder.array(message.append_missing_elements))
        case "remove_all_from_array":
            return Transform(path, "remove", decoder.array(message.remove_all_from_array))
        case "set_to_server_value" if message.set_to_server_value == ServerValue.REQUEST_TIME:
            return Transform(path, "request time")
    raise BadArgumentError(f"the transform of {message.property!r} names no operation")


def write_commit(reply: Message, mutations: Sequence[Mutation], commit: Commit) -> None:
    """Give each mutation its result, with any new key (reply.mutations, reply.new-keys)."""
    for mutation, outcome in zip(mutations, commit.outcomes, strict=True):
        result = reply.mutation_results.add()
        if mutation.key.identifier is None:
            write_key(result.key, outcome.key)
        if outcome.after is None:
            result.version = commit.time
        else:
            write_times(result, outcome.after)
        if outcome.conflict:
            result.conflict_detected = True
        for value in outcome.transform_results:
            write_value(result.transform_results.add(), value)
    reply.index_updates = sum(map(index_updates, commit.outcomes))


def index_updates(outcome: Outcome) -> int:
    """As in production's recording: the entity once, and each value twice (reply.index-updates)."""
    if outcome.before is outcome.after:
        return 0
    values = index_entries(outcome.before) ^ index_entries(outcome.after)
    created_or_deleted = outcome.before is None or outcome.after is None
    return 2 * len(values) + created_or_deleted


def index_entries(entity: Entity | None) -> set[IndexEntry]:
    entries: set[IndexEntry] = set()
    if entity is None:
        return entries
    for name, value in entity.properties.items():
        if type(value) in SIMPLE_TYPES:
            entries.add((name, type(value), value))
            continue
        for dotted_name, element in indexed_values(name, value):
            comparable = element if type(element) in SIMPLE_TYPES else repr(element)
            entries.add((dotted_name, type(element), comparable))
    return entries
