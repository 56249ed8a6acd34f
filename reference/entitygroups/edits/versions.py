"""A mutation may name the version that it is based on, and so detect a conflict by itself."""

from typing import Literal, NamedTuple

from entitygroups.core.errors import BadArgumentError, BadKeyError, PreconditionError
from entitygroups.core.keys import Key
from entitygroups.core.values import Entity


class Base(NamedTuple):
    """What a mutation expects of the stored entity's version, if anything."""

    version: int | None = None  # 0 stands for no entity
    is_time: bool = False  # it was given as an update time, which is a version
    on_conflict: Literal["keep", "fail"] | None = None  # by default, keep what is stored


NO_BASE = Base()


def check_base(base: Base, key: Key) -> None:
    if base.version is None:
        if base.on_conflict is not None:
            raise BadArgumentError(
                "a mutation without a base version or time has no conflict to resolve",
                clause="version.resolution",
            )
    elif not key.is_complete:
        raise BadKeyError(f"key {key} needs a name or an ID", clause="key.complete")
    elif base.version < 0:
        raise BadArgumentError("a base version must not be negative", clause="version.base")


def is_stale(base: Base, key: Key, stored: Entity | None) -> bool:
    """Whether the entity is not at the base (version.base, time.base, version.resolution)."""
    if base.version is None:
        return False
    version = 0 if stored is None else stored.version
    if stored is not None and base.version > version and not base.is_time:
        raise BadArgumentError(
            f"entity {key} has not reached the base version {base.version}", clause="version.base"
        )
    if version != base.version and base.on_conflict == "fail":
        raise PreconditionError(
            f"entity {key} has version {version}, and the base version is {base.version}",
            clause="version.resolution",
        )
    return version != base.version
