"""Why each surviving mutant survives. The labels are a model's reading of the code.

A pattern is part of a mutant's name, `file function: old -> new`, with `...` for any text. The
first that fits decides. A survivor that fits none needs a case.
"""

import re

NEEDS_CASE = "changes an answer and needs a case"
UNDECIDED = "changes an answer that no case can decide"
UNREACHABLE = "unreachable through the protocol"
MESSAGE = "message only"
EQUIVALENT = "equivalent"

LABELS = {
    UNDECIDED: [
        # Any ID is right that is not yet stored or reserved.
        "datastore.py prepare: taken",
        "datastore.py prepare: keys = ...unnamed], )",
        "datastore.py prepare: keys = ...unnamed], None)",
        "ids.py (module): MIRROR",
        "ids.py (module): SCATTERED",
        "ids.py _next: ... -> ...range(last + 2,",
        "ids.py _next: ... -> ...last + BLOCK - 1",
        "ids.py _next: bits =",
        "ids.py _next: return SCATTERED",
        'ids.py _advance: ... -> ...or b"XXXX"',
        # Stores count the last few bytes of a key or an entity differently, or repeated values.
        "keys.py (module): MAX_KEY_BYTES",
        "keys.py key_size: ",
        "keys.py check_size: ...>= MAX_KEY_BYTES",
        "datastore.py prepare: ...encode_record(None,",
        "records.py (module): MAX_ENTITY_BYTES",
        "records.py encode_record: ...3 * MAX_INDEX_ENTRIES",
        "records.py encode_record: if size_of",
        "records.py encode_record: ...>= MAX_INDEX_ENTRIES",
        "records.py size_of: ...case None | bool()",
        "records.py size_of: return len(value.encode())",
        "records.py size_of: return 1",
        "records.py size_of: ... + 32",
        # Datastore v1 cannot carry 2**63, nor tell that a transaction's key has an assigned ID.
        "<= sortable.SIGN:",
        "records.py ...value <= SIGN",
        'datastore.py prepare: ..."fresh"',
        'writes.py check_expectation: ..."fresh"',
        "transactions.py write: ...prepare(mutations, )",
        "transactions.py write: ...prepare(mutations, None)",
        # No clause covers it.
        "editions.py (module): namespaces: bool = False -> namespaces: bool = True",
        "keys.py (module): RESERVED ...re.DOTALL",
        "keys.py encode_element: ... -> ...-sortable.SIGN < identifier",
        "records.py (module): MAX_UNINDEXED_BYTES",
        "records.py encode_value: ...abs(value.latitude)",
        "sortable.py real: return bytes(8) -> return bytes(9)",
    ],
    UNREACHABLE: [
        # Only other stores use the groups that a read or a write names, or index everything.
        "datastore.py get: ...lookup(wanted, None)",
        "datastore.py apply: ...index_all=None",
        "setdefault(None, {})",
        "ids.py complete: ...groups",
        "ids.py _advance: ...+ counter], None)",
        "rows.py (module): NO_GROUP",
        "transactions.py _watch: ...wanted, None)",
        "transactions.py _check_reads: now =",
        "writes.py plan_writes: ...view.get(wanted, None)",
        "writes.py plan_writes: ...wanted[2 * at - 1]",
        "writes.py plan_writes: ...(index_all) and False",
        # Only db and the server use these: versions, meanings, users, embedded keys, metadata.
        "editions.py edition_named: ",
        "ids.py take_range: ",
        "ids.py skip_to: ",
        "ids.py _advance: if step(last)",
        "keys.py kind: ",
        "keys.py parent: ",
        "keys.py child: ",
        "keys.py partition_of: def",
        "keys.py decode_key: ...group",
        "keys.py check_writable: ...find",
        "records.py encode_value: def encode_value...-> ...indexed: bool = False",
        "records.py encode_value: ...kind is Tagged",
        "records.py encode_value: ...encode_value(inner, None,",
        "records.py encode_value: ...encode_value(value.key,",
        "records.py decode_value: ... -> ...held[2], held[2]",
        "records.py key_from: ...namespace, )",
        "records.py decode_value: return Embedded",
        "rows.py names_after: ",
        "transactions.py __init__: ...read_only: bool = True",
        "transactions.py commit: return 0",
        "values.py (module): USER_MEANING",
        "values.py (module): version",
        "values.py (module): meaning",
        "values.py (module): indexed",
        "values.py index_form: ...is_user",
        "values.py index_form: ...part",
        "values.py index_form: ...Tagged",
        "values.py index_form: return index_form(value.value)",
        "values.py is_user: ",
        "values.py untagged: ",
        "values.py indexed_values: continue",
        "values.py indexed_values: inner = value if",
        "writes.py (module): expect:",
        "writes.py plan_writes: version =",
    ],
    MESSAGE: [
        "errors.py ",
        "keys.py __str__: ",
        "records.py encode_value: clause =",
        "records.py encode_special: where =",
        "records.py why_not: ",
        "transactions.py _enter: ...advice",
        "transactions.py _enter: ...unless it has xg",
        "sortable.py utf8: found",
        "transactions.py _enter: if len(groups) > 1 and",
        "transactions.py _check_reads: by_group",
        "writes.py plan_writes: ...check_expectation(None,",
    ],
    EQUIVALENT: [
        # Types, and a value that is only tested for truth or is overwritten.
        "keys.py (module): Identifier",
        "keys.py (module): Element",
        "store.py (module): ",
        "values.py (module): Value",
        "writes.py (module): Expectation",
        "editions.py (module): ...False...None",
        "transactions.py _finish: ",
        "datastore.py apply: version = 0",
        "ids.py _advance: last = 0",
        "strict=True",
        'writes.py plan_writes: if expect != "anything"',
        "sortable.py real: ...value <= 0",
        "writes.py plan_writes: ...stamp >= latest",
        # Caches and short cuts.
        "maxsize=",
        "datastore.py prepare: if len(unnamed) <",
        "datastore.py apply: ...len(changes) >= 1",
        "ids.py (module): BLOCK",
        "keys.py check_key: if len(key.encoded) >",
        "records.py (module): SHORT_TEXT",
        "records.py encode_record: if len(record)",
        "records.py encode_properties: (check_usual_names",
        "records.py encode_special: ...kind",
        "records.py encode_value: if len(value) > SHORT_TEXT",
        "records.py decode_record: ...rfind",
        'records.py decode_record: ..."XXXX".join',
        'records.py decode_properties: ... -> if "XXtaggedXX"',
        'records.py decode_properties: ... -> if "TAGGED"',
        "ids.py complete: ... -> if taken and",
        "transactions.py _enter: ...groups < self._groups",
        "values.py indexed_values: dotted =",
        "values.py indexed_values: ...dotted) and False",
        # Another layout of rows, or more or fewer indexes.
        'ids.py ... -> ...] = b"XXXX"',
        'ids.py _next: ...b"scattered"',
        "ids.py _advance: ...to_bytes(9)",
        "records.py (module): dump_json",
        "records.py encode_value: ...newline=False",
        "rows.py (module): ",
        "rows.py scope: ",
        "rows.py read_index_names: ",
        "rows.py property_rows: ...names",
        "writes.py plan_writes: ...names",
        'writes.py ... -> ...b"XXXX"',
        "writes.py reindex: ...names",
    ],
}


def label_of(mutant):
    if mutant.in_message:
        return MESSAGE
    for label, patterns in LABELS.items():
        for pattern in patterns:
            if re.search(".*".join(map(re.escape, pattern.split("..."))), mutant.name):
                return label
    return NEEDS_CASE
