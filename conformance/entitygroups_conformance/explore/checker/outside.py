"""Every way that a world can go on by a request outside a transaction."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from ..program import Action, Write
from .rules import Refused, Undefined
from .validity import check_lookup, check_write
from .versions import Versions
from .worlds import Moment, Transaction, World


def after_request(world: World, place: int, action: Action) -> Iterator[World]:
    """The worlds after an action of a client that has begun no transaction."""
    if action.verb == "begin":
        read_only = bool(action.argument)
        if read_only:
            world.rules.need("tx.read-only")
        yield world.with_transaction(action.client, Transaction(len(world.history) - 1, read_only))
    elif action.verb == "needs":
        world.rules.need(f"partition.{action.argument}")
        yield world
    else:
        try:
            yield _served(world, place, action)
        except Refused as refusal:
            yield _refused(world, place, action, refusal.error)
        if action.client in world.contended:
            yield world.failing(action.client, "conflict")


def _served(world: World, place: int, action: Action) -> World:
    match action.verb:
        case "reset":
            return replace(world, history=(Moment({}),), unsure=frozenset(), versions=Versions())
        case "get" | "query":
            return _read(world, place, action)
        case "write":
            return _write(world, place, action)
        case "allocate" | "reserve":
            for key in action.keys:
                check_lookup(key, world.rules)
            return world
    raise Undefined


def _refused(world: World, place: int, action: Action, errors: str | list[str]) -> World:
    """A batch that is refused may have been written in part."""
    if action.verb == "write" and len(action.keys) > 1:
        world = replace(world, unsure=world.unsure.union(action.keys))
    return world.answering(place, {"refused": errors})


def _read(world: World, place: int, action: Action) -> World:
    answer = world.reader(action)(world.state)
    if action.version is None:
        return world.answering(place, answer)
    versions = world.versions.after_read(action.version, action.keys[0], world.states, world.rules)
    answer["results"] = [{"version": action.version}]
    return replace(world, versions=versions).answering(place, answer)


def _write(world: World, place: int, action: Action) -> World:
    writes, keys = action.argument, action.keys
    conflicted = [_is_stale(world, write) for write in writes]
    world.rules.note("write.batch", len(writes) > 1)
    if len(writes) > 500:
        raise Undefined  # disputed
    for write in writes:
        check_write(write, world.rules)
    world.rules.forbid("write.once", len(set(keys)) < len(keys))
    if len({write.verb for write in writes} & {"insert", "update"}) > 1:
        raise Undefined  # either could be the one to fail
    if not any(write.base_version for write in writes):
        return world.committing(writes)
    if any(write.must_apply for write in compress(writes, conflicted)):
        world.rules.need("version.resolution")
        return _refused(world, place, action, ["precondition", "conflict", "invalid"])
    applied = [write for write, stale in zip(writes, conflicted, strict=True) if not stale]
    results = [{"conflicted": stale} for stale in conflicted]
    return world.committing(applied).answering(place, {"results": results})


def _is_stale(world: World, write: Write) -> bool:
    if write.base_version is None:
        return False
    world.rules.need("version.base")
    if write.verb not in ("put", "delete") or write.key in world.unsure:
        raise Undefined
    return not world.versions.is_current(write.base_version, write.key, world.states)
