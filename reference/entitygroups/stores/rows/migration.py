"""From format 1 to format 2. Only the entities' own rows differ, and each shows its format."""

from collections.abc import Sequence

from entitygroups.core.values import Time
from entitygroups.stores.encoding.keys import decode_key
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.layout import Changes, Rows
from entitygroups.stores.rows.past import State
from entitygroups.stores.rows.writing import Place

VERSION_BYTES = 8  # in format 1, a count of the group's commits came before the record


def places_of(entity_rows: Sequence[bytes]) -> list[Place]:
    return [Place(decode_key(row.removeprefix(layout.ENTITY))) for row in entity_rows]


def upgrade_entities(rows: Rows, places: Sequence[Place], time: Time) -> None:
    """Format 1 has no times, so an entity counts as created now. Doing this twice does no harm."""
    changes, groups = Changes(), set()
    values = rows.get([place.entity_row for place in places], {place.group for place in places})
    for place, value in zip(places, values, strict=True):
        if value is not None and layout.is_format_1(value):
            upgraded = layout.TIMES.pack(time, time) + value[VERSION_BYTES:]
            changes.stored.append((place.group, place.entity_row, upgraded))
            changes.added.append((place.group, layout.listed_row(place.scope, 0, place.path), b""))
            groups.add(place.group)
    changes.stored += [(group, layout.GROUP + group, time.to_bytes(8)) for group in groups]
    rows.write(changes)


def begin_history(rows: Rows, time: Time) -> None:
    """No moment before the upgrade can be read."""
    state = State.read(rows)
    state.time, state.horizon = max(state.time, time), max(state.horizon, time)
    rows.write(state.save(Changes()))
