"""What every read has in common, inside a transaction or outside."""

from collections.abc import Sequence

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.keys import Element, Key
from entitygroups.core.storage import Snapshot, Storage, View
from entitygroups.core.values import Entity, Time, frozen

GROUP_METADATA = Element("__entity_group__", id=1)  # in a key, it comes right after the root
MAX_GET_KEYS = 1000


def check_get_size(count: int) -> None:
    """The limit is on one request to the service. A library such as ``db`` takes any number."""
    if count > MAX_GET_KEYS:
        raise BadRequestError(f"a get has at most {MAX_GET_KEYS} keys", clause="entity.read-limit")


def get_entities(view: View, keys: Sequence[Key], edition: Edition) -> list[Entity | None]:
    """Return each key's entity, or None, whether or not its ancestors exist (entity.read)."""
    entities = view.get(keys)
    if edition.group_metadata:
        for position, key in enumerate(keys):
            if key.path[1:] == (GROUP_METADATA,):
                entities[position] = group_metadata(key, view.group_version(key.root))
    return entities


def group_metadata(key: Key, version: Time) -> Entity | None:
    """Under each root, a made-up entity tells the group's version (metadata.group-version)."""
    if version == 0:
        return None
    return Entity(key, frozen({"__version__": version}), version, version)


def snapshot_at(storage: Storage, read_time: Time | None) -> Snapshot:
    """Refuse a time that has not come yet (time.past)."""
    if read_time is not None and read_time > storage.now():
        raise BadArgumentError("a read time must not be in the future")
    return storage.snapshot(read_time)
