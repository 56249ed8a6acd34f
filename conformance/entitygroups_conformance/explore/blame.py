"""Which clause a violation breaks.

Shrinking has removed all that the violation does not need, so the most particular clause that is
still exercised is the one at fault.
"""

from collections.abc import Collection, Iterator

from ..run.runner import STRONG_QUERIES
from .checker.rules import Rules
from .program import SECTIONS, Program, clients, descends, root, writes_of
from .trial import Trial

READS = ("get", "query")
ID_CLAUSES = ("id.allocate", "id.fresh")
BY_OUTCOME = """
    tx.read-only-free tx.reader tx.conflict-by-data tx.independent tx.any-query tx.query
    tx.own-writes tx.cross-group group.same-root tx.snapshot tx.conflict-by-group tx.serializable
    tx.isolated tx.atomic
"""
BY_FEATURE = """
    id.allocate id.fresh id.assigned
    partition.default-namespace partition.project partition.database
    version.resolution version.base version.unchanged version.grows mask.write mask.read
    aggregate.query aggregate.avg aggregate.sum aggregate.count
    metadata.namespaces metadata.properties metadata.kinds
    query.more query.cursor-reversed query.cursor query.distinct query.projection-time
    query.projection query.disjunction-limits query.disjunctions query.many-inequalities
    query.equality-sort embedded.unindexed embedded.key embedded.query value.equal-types
    key.not-property query.keys-only query.limit query.kindless namespace.name namespace.separate
    value.unindexed query.lists value.order key.order query.ties-ascending
    query.ties query.current query.key-filter query.sort query.filter query.ancestor
    write.insert write.update delete.no-cascade key.size key.depth entity.size entity.index-entries
    value.indexed-size kind.reserved name.reserved name.max-500 name.max-1500 property.name
    kind.schemaless kind.valid name.any-start name.text key.unique value.reference value.types
    value.nesting id.not-zero query.kind write.batch delete.entity entity.replace
    group.absent-ancestor group.path entity.read
"""
MOST_PARTICULAR_FIRST = f"""
    tx.finished tx.read-only tx.last-write tx.25-groups tx.any-groups {BY_OUTCOME} {BY_FEATURE}
""".split()


def clauses_of(violation: Trial, lagged: bool = False) -> list[str]:
    """The clause to blame, then the others that the expectations rest on.

    ``lagged`` says that the target passes when its queries are given time.
    """
    rules, program = violation.allowed.rules, violation.allowed.program
    related = _exercised(program).union(_transactions(violation))
    refused = any(a.verb == "begin" and a.client in violation.errors for a in program)
    first = [STRONG_QUERIES] if lagged else []
    first.append(violation.named_clause)
    if not refused:
        first += rules.broken[-1:]
    if violation.allowed.distinct:
        first += [slug for slug in ID_CLAUSES if slug in rules.used]
    evident = related | rules.used.difference(rules.broken, BY_OUTCOME.split())
    ranked = [*first, *(slug for slug in MOST_PARTICULAR_FIRST if slug in evident)]
    relied_on = sorted(rules.used)
    if len(clients(program)) > 1:  # the outcomes hold only where the same things conflict
        relied_on += ["tx.conflict-by-group", "tx.conflict-by-data"]
    return [slug for slug in dict.fromkeys(ranked + relied_on) if slug in rules.clauses]


def subject(rules: Rules) -> list[str]:
    """The clause that one step, taken alone, is most about, if any."""
    return [*rules.broken, *(slug for slug in MOST_PARTICULAR_FIRST if slug in rules.used)][:1]


def _exercised(program: Program) -> set[str]:
    """The clauses that only the relations between steps bring into play."""
    writes = writes_of(program)
    stored = [write.target for write in writes if write.verb != "delete"]
    deleted = [write.target for write in writes if write.verb == "delete"]
    verbs = [action.verb for action in program]
    named = {key for action in program for key in action.keys}
    only_puts = set(verbs) == {"write"} and not deleted
    orphans = [key for key in stored for gone in deleted if key != gone and descends(key, gone)]
    facts = {
        "entity.read": "query" not in verbs,
        "entity.replace": len(stored) > len(set(stored)),
        "delete.entity": deleted,
        "delete.no-cascade": orphans,
        "query.current": "query" in verbs
        and (len(writes) > len({*stored, *deleted}) or "write" in verbs[verbs.index("query") :]),
        "key.unique": "query" not in verbs and len(named) > max(len(a.keys) for a in program),
        "kind.schemaless": only_puts and len({repr(w.value) for w in writes if w.value}) > 1,
        "group.absent-ancestor": any(root(key) not in stored for key in stored),
    }
    return {slug for slug, fact in facts.items() if fact}


def _transactions(violation: Trial) -> Iterator[str]:
    """The clauses that each transaction calls into question, in any order."""
    allowed = violation.allowed
    for client in {action.client for action in allowed.program if action.verb == "begin"}:
        own = [action for action in allowed.program if action.client == client]
        others = [a for a in allowed.program if a.client not in (client, *SECTIONS)]
        reads, writes = _doing(own, READS), _doing(own, ["write"])
        rivals = _doing(others, ["write"])
        error = violation.errors.get(client)
        unjust = error and not any(client in world.endings for world in allowed.worlds)
        groups = {root(key) for action in own for key in action.keys}
        shared = groups & {root(key) for action in rivals for key in action.keys}
        facts = {
            "tx.independent": unjust and error == "conflict",
            "tx.conflict-by-data": unjust and error == "conflict" and shared,
            "tx.read-only-free": unjust and error == "conflict" and own[0].argument,
            "tx.reader": unjust and error == "conflict" and shared and not writes,
            "tx.any-query": unjust and any(not action.keys for action in reads),
            "tx.query": unjust and _doing(own, ["query"]),
            "tx.cross-group": len(groups) > 1 and not others and (unjust or not error),
            "group.same-root": unjust and len({key for a in own for key in a.keys}) > len(groups),
            "tx.own-writes": writes and own[-2] in reads and not others,
            "tx.snapshot": rivals and reads and not (error or (writes and len(reads) < 2)),
            "tx.conflict-by-group": rivals and reads and writes and not violation.in_any_order,
            "tx.serializable": rivals and reads and writes and not error,
            "tx.isolated": writes and _doing(others, READS),
            "tx.atomic": writes,
        }
        yield from (slug for slug, fact in facts.items() if fact)


def _doing(actions: Program, verbs: Collection[str]) -> Program:
    return [action for action in actions if action.verb in verbs]
