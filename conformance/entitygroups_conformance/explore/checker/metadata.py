"""The entities that describe namespaces, kinds and properties."""

from ...cases.query import Query
from ...cases.values import Embedded, Key
from ..program import partition_of
from .indexing import index_entries
from .matches import State
from .rules import Rules, Undefined


def metadata_of(state: State, query: Query, rules: Rules) -> State:
    """What a query of a metadata kind looks at. Only the keys are known."""
    ranges_only = all(one.op in ("<", "<=", ">", ">=") for one in query.comparisons())
    keys = [one.value for one in query.comparisons()] + [query.ancestor] * bool(query.ancestor)
    names_kinds = all(key.path[::2] == ("__kind__",) and str(key.path[1]).isalpha() for key in keys)
    if not (query.keys_only and ranges_only and names_kinds):
        raise Undefined
    partition = partition_of(query)
    own = {key: value for key, value in state.items() if key.partition == partition}
    paths: set[tuple[str | int, ...]]
    if query.kind == "__property__" and not query.where:
        rules.need("metadata.properties")
        paths = {
            ("__kind__", key.path[-2], "__property__", name)
            for key, properties in own.items()
            for name, value in index_entries(properties)
            if not isinstance(value, dict | Embedded)
        }
    elif query.kind == "__kind__" and query.ancestor is None:
        rules.need("metadata.kinds")
        paths = {("__kind__", key.path[-2]) for key in own}
    elif not (partition or query.ancestor or query.where or query.order):
        rules.need("metadata.namespaces")
        at_home = (key for key in state if not (key.project_id or key.database_id))
        paths = {("__namespace__", key.namespace or 1) for key in at_home}
    else:
        raise Undefined
    return {Key(path, **partition): {} for path in sorted(paths, key=repr)}
