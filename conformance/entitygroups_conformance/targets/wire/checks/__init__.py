"""What the v1 protos promise of every reply, whatever the case is about.

Each check yields the promises that a reply broke, and raises Unusable if no answer can be read.
"""

from typing import Any, NamedTuple

from ....i18n import _


class Broken(NamedTuple):
    """A clause that a reply broke, and how."""

    clause: str
    detail: str


class Unusable(Exception):
    """A reply is well formed, but so wrong that it gives the step no answer."""

    def __init__(self, broken: Broken) -> None:
        super().__init__(broken.detail)
        self.broken = broken


def broken(clause: str, message: str, **parts: Any) -> Broken:
    """A broken clause, from a message and what it names."""
    return Broken(clause, message.format(**parts))


def unset(clause: str, field: str) -> Broken:
    """A field that the protos promise is missing."""
    return broken(clause, _("{field} is not set"), field=field)


def unwanted(clause: str, field: str) -> Broken:
    """A field is set where the protos rule it out."""
    return broken(clause, _("{field} is set, and must not be"), field=field)


def differs(clause: str, field: str, found: object, expected: object) -> Broken:
    """A field has another value than the one that it must have."""
    message = _("{field} is {found}, and must be {expected}")
    return broken(clause, message, field=field, found=found, expected=expected)
