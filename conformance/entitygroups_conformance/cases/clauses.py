"""The clauses of the specification, as clauses.yaml states them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from .. import resources
from . import strict_yaml


@dataclass(frozen=True)
class Erratum:
    """A place where a source text is wrong."""

    source: str
    paragraph: int
    text: str
    case: str | None = None


@dataclass(frozen=True)
class Clause:
    """One rule. The head of clauses.yaml explains the fields."""

    slug: str
    text: str
    editions: Sequence[str]
    basis: str
    sources: dict[str, list[int]] = field(default_factory=dict)
    claims: Sequence[int] = ()
    documents: Sequence[str] = ()
    doctest: str | None = None
    errata: Sequence[Erratum] = ()


@cache
def load_clauses() -> dict[str, Clause]:
    """The specification's clauses, by slug."""
    data = strict_yaml.parse(strict_yaml.read_text(resources.CLAUSES), resources.CLAUSES)
    return {
        entry["slug"]: Clause(
            **{**entry, "errata": [Erratum(**erratum) for erratum in entry.get("errata", ())]}
        )
        for entry in data["clauses"]
    }
