"""The SDK's keyword options. Those that tune its network calls are checked, and have no effect."""

from collections.abc import Callable, Mapping
from typing import Any

from entitygroups.core.errors import BadArgumentError

STRONG_CONSISTENCY, EVENTUAL_CONSISTENCY = 0, 1
NESTED, MANDATORY, ALLOWED, INDEPENDENT = 1, 2, 3, 4

Rules = Mapping[str, tuple[str, Callable[[Any], object]]]

FLAG = ("True or False", lambda value: isinstance(value, bool))
COUNT = ("an integer, 0 or more", lambda value: isinstance(value, int) and value >= 0)
SIZE = ("a positive integer", lambda value: isinstance(value, int) and value > 0)
CURSOR = ("a cursor", lambda value: isinstance(value, str | bytes))

CALL: Rules = {
    "deadline": ("a positive number", lambda value: isinstance(value, int | float) and value > 0),
    "read_policy": ("a consistency", (STRONG_CONSISTENCY, EVENTUAL_CONSISTENCY).__contains__),
    "force_writes": FLAG,
    "max_entity_groups_per_rpc": SIZE,
    "max_rpc_bytes": SIZE,
    "max_get_keys": SIZE,
    "max_put_entities": SIZE,
    "max_delete_keys": SIZE,
}
TRANSACTION: Rules = {
    **CALL,
    "xg": FLAG,
    "retries": COUNT,
    "propagation": ("a propagation", (NESTED, MANDATORY, ALLOWED, INDEPENDENT).__contains__),
}
QUERY: Rules = {
    **CALL,
    "limit": COUNT,
    "offset": COUNT,
    "keys_only": FLAG,
    "projection": (
        "a list or tuple of property names",
        lambda value: isinstance(value, list | tuple) and {*map(type, value)} == {str},
    ),
    "start_cursor": CURSOR,
    "end_cursor": CURSOR,
    "batch_size": SIZE,
    "prefetch_size": COUNT,
    "produce_cursors": FLAG,
}


class Options(dict[str, Any]):
    """Options that have been checked. Each is also an attribute, None if it was not given."""

    def __getattr__(self, name: str) -> Any:
        if name not in TRANSACTION:
            raise AttributeError(name)
        return self.get(name)


def checked(given: Mapping[str, Any], rules: Rules = CALL) -> Options:
    """``config`` holds earlier options to start from, and None stands for an option's default."""
    options = Options(given.get("config") or ())
    for name, value in given.items():
        if name in rules and value is not None:
            wanted, accepts = rules[name]
            if not accepts(value):
                raise BadArgumentError(f"{name} must be {wanted}, not {value!r}")
            options[name] = value
        elif name not in rules and name != "config":
            raise TypeError(f"there is no option {name!r} here; choose from {', '.join(rules)}")
    return options


def is_eventual(options: Mapping[str, Any]) -> bool:
    """Whether the read may lag (lag.eventual-read)."""
    return options.get("read_policy") == EVENTUAL_CONSISTENCY


def create_config(**options: Any) -> Options:
    """Bundle options, to pass as ``config=``."""
    return checked(options)


def create_transaction_options(**options: Any) -> Options:
    """Bundle ``xg``, ``retries`` and ``propagation`` for ``run_in_transaction_options``."""
    return checked(options, TRANSACTION)
