"""The terms of glossary.yaml, and the check that translations keep to them."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from .layout import DOCS, Language, SiteError

MARKUP = re.compile(r"``.+?``|(?P<role>:[a-z:]+:)?`(?P<label>[^`<]+)(?P<target><[^`]+>)?`")
NOT_PROSE = re.compile(r"\{\w*\}|(?<![\w-])--[a-z][\w-]*|\w+[._/]\w[\w./]*", re.ASCII)
TERM_LINK = re.compile(r":term:`([^`<]+?)\s*<([^`>]+)>`")


@dataclass(frozen=True)
class Wording:
    """A term in one language."""

    term: str
    forms: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if [type(self.term), type(self.forms), type(self.older)] != [str, list, list]:
            raise TypeError("term is a word; forms and older are lists")

    def is_in(self, text: str) -> bool:
        return any(form.casefold() in text for form in [self.term, *self.forms])


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    page: str
    section: str  # its anchor, or "" for the top of the page
    everyday: bool
    wordings: dict[str, Wording]

    def wording(self, language: Language) -> Wording:
        """The term in a language, or in English if that language lacks it."""
        return self.wordings.get(language.code, Wording(self.name))

    @property
    def aliases(self) -> list[str]:
        """Every word for it, in every language."""
        words = (word for one in self.wordings.values() for word in (one.term, *one.older))
        return list(dict.fromkeys([self.name, *words]))

    @property
    def pattern(self) -> str:
        """The English term, singular or plural, but not as in "a kind of"."""
        plural = re.sub("y$", "ie", self.name) + "s"
        words = f"{re.escape(self.name)}|{re.escape(plural)}"
        return rf"(?i)(?<![\w-])(?:{words})(?![\w-])" + ("(?! of)" if self.name == "kind" else "")


@functools.cache
def terms(path: Path = DOCS / "glossary.yaml") -> list[Term]:
    try:  # BaseLoader reads only text, so that Norwegian, "no", is not false
        entries = yaml.load(path.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise SiteError(f"{path}: {error}") from error
    if not isinstance(entries, dict):
        raise SiteError(f"{path}: expected a mapping of terms")
    found = []
    for name, entry in entries.items():
        try:
            means = entry.pop("means")
            page, _, section = entry.pop("page").partition("#")
            everyday = entry.pop("everyday", "") == "true"
            by_language = {code: Wording(**wording) for code, wording in entry.items()}
        except (AttributeError, KeyError, TypeError) as error:
            shape = "means, page, and LANGUAGE: {term: WORD, forms: [...], older: [...]}"
            raise SiteError(f"{path}: {name!r} must have {shape}") from error
        found.append(Term(name, means, page, section, everyday, by_language))
    return found


def wordings(language: Language) -> dict[str, Wording]:
    return {t.name: t.wordings[language.code] for t in terms() if language.code in t.wordings}


def prose(text: str) -> str:
    """The words that a reader sees, less code, placeholders, options and paths."""

    def label(match: re.Match[str]) -> str:
        return match["label"].strip() if match["target"] or match["role"] == ":term:" else " "

    return NOT_PROSE.sub(" ", MARKUP.sub(label, text)).replace("\\ ", "").casefold()


def departures(english: str, translation: str, language: Language) -> Iterator[tuple[str, str]]:
    """Yield each term that the translation words in another way, with the reason."""
    agreed = wordings(language)
    for label, name in TERM_LINK.findall(translation):
        if name in agreed and not agreed[name].is_in(label.casefold()):
            yield name, f"write {agreed[name].term!r} in the link to {name!r}"
    unread, translated = prose(english), prose(translation)
    for term in sorted(terms(), key=lambda term: -len(term.name)):
        # Longer terms go first and use up their words: "key name" does not also ask for "key".
        unread, count = re.subn(term.pattern, " ", unread)
        if not count or term.name not in agreed:
            continue
        wording = agreed[term.name]
        older = [w for w in wording.older if w.casefold() in translated and w not in english]
        if older:
            yield term.name, f"write {wording.term!r} for {term.name!r}, not {older[0]!r}"
        elif not term.everyday and not wording.is_in(translated):
            yield term.name, f"write {wording.term!r} for {term.name!r}"
