"""Ranges of IDs, for applications that assign IDs themselves."""

from typing import Any

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.ids import skip_to, take_range
from entitygroups.db import connection
from entitygroups.db.keys import Key, wrap
from entitygroups.db.operations import Keyed, core_key, own
from entitygroups.db.options import checked
from entitygroups.db.queries.query import Query

KEY_RANGE_EMPTY, KEY_RANGE_CONTENTION, KEY_RANGE_COLLISION = "Empty", "Contention", "Collision"
MAX_RANGE = 1_000_000_000


def allocate_ids(model: Keyed, size: int, **options: Any) -> tuple[int, int]:
    """Set aside ``size`` IDs that will never be assigned, and return the first and the last."""
    sibling(model, options)
    if not isinstance(size, int) or not 0 < size <= MAX_RANGE:
        raise BadArgumentError(f"size must be an integer from 1 to {MAX_RANGE}, not {size!r}")
    first = take_range(connection.current.datastore.storage, size)
    return first, first + size - 1


def allocate_id_range(model: Keyed, start: int, end: int, **options: Any) -> str:
    """Set aside these IDs, and tell whether some were already in use or handed out."""
    key = sibling(model, options)
    if not (isinstance(start, int) and isinstance(end, int) and 1 <= start <= end):
        raise BadArgumentError(f"a range of IDs needs 1 <= start <= end, not {start!r}, {end!r}")
    handed_out = skip_to(connection.current.datastore.storage, end)
    low, high = (
        Key.from_path(key.kind(), number, parent=key.parent(), namespace=key.namespace())
        for number in (start, end)
    )
    stored = Query(keys_only=True, namespace=key.namespace())
    if stored.filter("__key__ >=", low).filter("__key__ <=", high).get():
        return KEY_RANGE_COLLISION
    return KEY_RANGE_CONTENTION if handed_out >= start else KEY_RANGE_EMPTY


def sibling(model: Keyed, options: dict[str, Any]) -> Key:
    """The key whose kind and parent the IDs are for."""
    checked(options)
    return wrap(own(wrap(core_key(model))._complete()))
