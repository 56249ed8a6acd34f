"""Every way that a world can go on by a request in a transaction."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ...cases.query_reader import METADATA_KINDS
from ...cases.values import Key
from ..program import Action, Write, root
from .rules import Refused, Rules, Undefined
from .validity import check_write
from .worlds import Transaction, World


def after_request(world: World, place: int, action: Action) -> Iterator[World]:
    """The worlds after an action of a client that has begun a transaction."""
    client, transaction = action.client, world.transactions[action.client]
    if transaction.ended:
        if action.verb != "get" and (transaction.ended, action.verb) != ("rollback", "commit"):
            raise Undefined
        world.rules.need("tx.finished")
        yield world.answering(place, {"refused": "invalid"})
    elif action.verb in ("commit", "rollback"):
        yield from _end(world, client, replace(transaction, ended=action.verb))
    else:
        # A request that must be refused counts too, since it may meet a conflict first.
        groups = transaction.groups.union(map(root, action.keys))
        transaction = replace(transaction, groups=groups)
        try:
            if action.verb == "write":
                yield world.with_transaction(client, _written(transaction, action, world.rules))
            else:
                yield from _read(world, place, action, transaction)
        except Refused as refusal:
            errors = transaction.doomed | {"invalid", refusal.error}
            yield world.with_transaction(client, replace(transaction, doomed=errors))


def _written(transaction: Transaction, action: Action, rules: Rules) -> Transaction:
    writes = (*transaction.writes, *action.argument)
    _check_sequence(writes, rules)
    rules.forbid("tx.read-only", transaction.read_only)
    _check_groups(len(transaction.groups), rules)
    return replace(transaction, writes=writes)


def _read(world: World, place: int, action: Action, transaction: Transaction) -> Iterator[World]:
    """One world for each answer that some snapshot, which fits the earlier reads, would give."""
    rules, groups = world.rules, frozenset(map(root, action.keys))
    if action.verb not in ("get", "query") or action.version:
        raise Undefined
    if action.verb == "query" and action.argument.kind in METADATA_KINDS:
        raise Undefined
    read = world.reader(action)
    if action.verb == "query":
        rules.forbid("tx.no-query", not rules.holds("tx.query"))
        rules.forbid("tx.ancestor-query", not groups and not rules.holds("tx.any-query"))
    _check_groups(len(transaction.groups), rules)
    if transaction.doomed:
        raise Undefined
    first_read = dict.fromkeys(groups, len(world.history) - 1) | transaction.first_read
    states = world.states[transaction.began :]
    answers = [read(state) for state in states if transaction.fits(state)]
    for text, answer in {repr(answer): answer for answer in answers}.items():
        reads = (*transaction.reads, (read, text))
        having_read = replace(transaction, reads=reads, first_read=first_read)
        yield world.with_transaction(action.client, having_read).answering(place, answer)


def _end(world: World, client: str, transaction: Transaction) -> Iterator[World]:
    if transaction.read_only and transaction.ended == "commit" and not transaction.doomed:
        raise Undefined
    world = world.with_transaction(client, transaction)
    if _may_conflict(world, client, transaction):
        yield world.failing(client, "conflict")
    yield from (world.failing(client, error) for error in sorted(transaction.doomed))
    for write in transaction.writes:
        if error := _error_of(world, write, transaction):
            yield world.failing(client, error)
    if transaction.ended == "rollback" or not (transaction.writes or transaction.doomed):
        yield world
    elif not transaction.doomed and not _must_conflict(world, transaction):
        try:
            yield world.committing(transaction.writes, transaction.groups)
        except Refused as refusal:
            yield world.failing(client, refusal.error)


def _error_of(world: World, write: Write, transaction: Transaction) -> str | None:
    """An insert or update may be tried early, on any state since the beginning."""
    exists = {write.target in state for state in world.states[transaction.began :]}
    if write is not next(w for w in transaction.writes if w.target == write.target):
        return None
    if write.verb == "insert" and True in exists:
        return "exists"
    return "missing" if write.verb == "update" and False in exists else None


def _may_conflict(world: World, client: str, transaction: Transaction) -> bool:
    reader = not transaction.writes and len(transaction.groups) < 2 and not transaction.doomed
    disturbed = world.contended or len(world.history) > transaction.began + 1
    if reader and disturbed and world.rules.holds("tx.reader"):
        return False
    if transaction.read_only and disturbed and world.rules.holds("tx.read-only-free"):
        return False
    if "tx.conflict-by-group" not in world.rules.clauses:
        return client in world.contended
    since = world.history[transaction.began + 1 :]
    return client in world.contended or any(m.touched & transaction.groups for m in since)


def _must_conflict(world: World, transaction: Transaction) -> bool:
    return not transaction.fits(world.state) or any(
        group in moment.changed and world.rules.holds("tx.conflict-by-group")
        for group, first in transaction.first_read.items()
        for moment in world.history[first + 1 :]
    )


def _check_sequence(writes: Collection[Write], rules: Rules) -> None:
    last: dict[Key, str] = {}
    for write in writes:
        if write.base_version:
            raise Undefined
        check_write(write, rules)
        if earlier := last.get(write.target):
            rules.note("tx.last-write")
            verb, error = ("update", "missing") if earlier == "delete" else ("insert", "exists")
            rules.forbid("write.sequence", write.verb == verb, error)
        last[write.target] = write.verb


def _check_groups(count: int, rules: Rules) -> None:
    if count > 1:
        rules.forbid("tx.one-group", not rules.holds("tx.cross-group"))
    if count > 3 and not rules.holds("tx.any-groups"):
        rules.need("tx.25-groups")
        rules.forbid("tx.25-groups", count > 25)
