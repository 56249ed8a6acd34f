"""The clauses of the specification, their evidence and the disputes, from clauses.yaml."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from .. import resources
from . import strict_yaml

# The basis that each kind of document gives a clause, strongest first.
BASES = {
    "recording": "recorded",
    "test": "tested",
    "document": "documented",
    "implementation": "observed",
}


@dataclass(frozen=True)
class Document:
    """A piece of evidence. Its kind is one of `BASES`."""

    kind: str
    title: str
    url: str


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
    documents: dict[str, str] = field(default_factory=dict)  # the section of each document
    doctest: str | None = None
    errata: Sequence[Erratum] = ()


@dataclass(frozen=True)
class Side:
    """One answer to a disputed question, with the evidence for it."""

    text: str
    documents: dict[str, str]
    reference: bool = False  # whether the reference answers this way


@dataclass(frozen=True)
class Dispute:
    """A question that the evidence leaves open in these editions. Cases expect the first side."""

    slug: str
    question: str
    editions: Sequence[str]
    sides: Sequence[Side]


@cache
def _specification() -> Any:
    return strict_yaml.parse(strict_yaml.read_text(resources.CLAUSES), resources.CLAUSES)


@cache
def load_clauses() -> dict[str, Clause]:
    """The specification's clauses, by slug."""
    return {
        entry["slug"]: Clause(
            **{**entry, "errata": [Erratum(**erratum) for erratum in entry.get("errata", ())]}
        )
        for entry in _specification()["clauses"]
    }


def in_source_texts(slugs: Iterable[str]) -> bool:
    """Whether the source texts state all these clauses. A saved run may name one that is gone."""
    clauses = load_clauses()
    return all(slug in clauses and clauses[slug].sources for slug in slugs)


@cache
def load_documents() -> dict[str, Document]:
    """The documents that clauses and disputes cite, by name, strongest kind first."""
    return {name: Document(**entry) for name, entry in _specification()["documents"].items()}


@cache
def load_disputes() -> dict[str, Dispute]:
    """The disputes, by slug."""
    return {
        entry["slug"]: Dispute(**{**entry, "sides": [Side(**side) for side in entry["sides"]]})
        for entry in _specification()["disputes"]
    }


@cache
def load_paragraphs() -> dict[str, dict[int, str]]:
    """What each cited paragraph covers, by source text and number."""
    paragraphs: dict[str, dict[int, str]] = {}
    for entry in _specification()["paragraphs"]:
        for source, number in entry["at"].items():
            paragraphs.setdefault(source, {})[number] = entry["covers"]
    return paragraphs


def sentences() -> Iterator[tuple[str, str]]:
    """Each text of the specification that is translated, with its place."""
    for clause in load_clauses().values():
        yield clause.text, f"clause:{clause.slug}"
        for erratum in clause.errata:
            yield erratum.text, f"erratum:{clause.slug}"
    for dispute in load_disputes().values():
        yield dispute.question, f"dispute:{dispute.slug}"
        for side in dispute.sides:
            yield side.text, f"dispute:{dispute.slug}"
    for entry in _specification()["paragraphs"]:
        yield entry["covers"], "paragraph"
