"""A case after loading: steps for clients, and the outcomes that are allowed."""

from dataclasses import dataclass, field
from typing import Any

ERRORS = ("invalid", "conflict", "exists", "missing", "precondition")
NEEDS_INDEX = "needs-index"


@dataclass(frozen=True)
class Capture:
    """``$name``, or ``$name+plus``: whatever was answered where the name first stood."""

    name: str
    plus: int = 0


class Partial(dict[str, Any]):
    """A pattern that checks only the fields that it names."""


class Among(list[Any]):
    """A pattern for a list that holds nothing but these items."""


@dataclass(frozen=True)
class Step:
    """One request, or one check on captures."""

    client: str  # a letter, "given" or "then"
    op: str  # a request of the adapter protocol, "distinct" or "ascending"
    source: Any  # as written, with `repeat` expanded; `notation.flow` prints it
    arguments: dict[str, Any] = field(default_factory=dict)  # in `values` form, with captures
    expected: dict[str, Any] = field(default_factory=dict)  # patterns, by part of the answer
    refused: tuple[str, ...] = ()
    any_order: bool = False
    features: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Outcome:
    """One allowed row: how each client ends, and what was captured."""

    source: Any
    endings: dict[str, tuple[str, ...]]  # a client that is left out ends "ok"
    captures: dict[str, Any]
    under: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    """A test of one or more clauses."""

    id: str
    title: str
    clauses: tuple[str, ...]
    given: tuple[Step, ...]
    steps: tuple[Step, ...]
    then: tuple[Step, ...]
    outcomes: tuple[Outcome, ...]  # empty when every client simply has to end "ok"
    file: str
    line: int
    features: frozenset[str] = frozenset()
    disputed: str = ""  # the slug of its dispute
    why: str = ""  # why the documents win over Google's implementations
    watches: bool = False  # it also fails if another case's reply broke its first clause

    @property
    def all_steps(self) -> tuple[Step, ...]:
        """The steps of the three sections, in order."""
        return self.given + self.steps + self.then
