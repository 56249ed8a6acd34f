"""From format 1 to format 2. An entity's row shows its format, so the work can go in steps."""

from collections.abc import Sequence

from entitygroups.contents.indexing import indexed_values
from entitygroups.core.values import Properties, Time
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.forms import FLOAT, form_of
from entitygroups.stores.encoding.keys import decode_key
from entitygroups.stores.encoding.records import decode_record
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.layout import Changes, Rows
from entitygroups.stores.rows.past import State
from entitygroups.stores.rows.writing import Place, groups_of

VERSION_BYTES = 8  # in format 1, a count of the group's commits came before the record
OLD_NAN, NAN = FLOAT + bytes(8), form_of(float("nan"))


def places_of(entity_rows: Sequence[bytes]) -> list[Place]:
    return [Place(decode_key(row.removeprefix(layout.ENTITY))) for row in entity_rows]


def upgrade_entities(rows: Rows, places: Sequence[Place], time: Time) -> None:
    """Format 1 has no times, so an entity counts as created now. Doing this twice does no harm."""
    changes, groups = Changes(), set()
    values = rows.get([place.entity_row for place in places], groups_of(places))
    for place, value in zip(places, values, strict=True):
        if value is not None and layout.is_format_1(value):
            upgraded = layout.TIMES.pack(time, time) + value[VERSION_BYTES:]
            changes.stored.append((place.group, place.entity_row, upgraded))
            changes.entries[place.group].append(layout.listed_row(place.scope, 0, place.path))
            groups.add(place.group)
            if b"NaN" in value:
                move_nans(place, decode_record(value[VERSION_BYTES:]), changes)
    changes.stored += [(group, layout.GROUP + group, time.to_bytes(8)) for group in groups]
    rows.write(changes)


def move_nans(place: Place, properties: Properties, changes: Changes) -> None:
    """In format 1, NaN sorts before the other floats."""
    values = (pair for held in properties.items() for pair in indexed_values(*held))
    for name in {name for name, value in values if form_of(value) == NAN}:
        prefix = layout.PROPERTY + place.scope + sortable.text(name)
        changes.removed[place.group].append(prefix + OLD_NAN + place.path)
        changes.entries[place.group].append(prefix + NAN + place.path)


def begin_history(rows: Rows, time: Time) -> None:
    """No moment before the upgrade can be read."""
    state = State.read(rows)
    state.time, state.horizon = max(state.time, time), max(state.horizon, time)
    rows.write(state.save(Changes()))
