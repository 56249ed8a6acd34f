"""Finds the faults in catalogs and in built pages that Sphinx lets through in silence."""

import difflib
import html
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages import Message

from . import catalogs, glossary, snippets
from .catalogs import Template
from .layout import Language

PLACEHOLDER = re.compile(r"\{[\w!:,.]*\}|%\(\w+\)[sd]|[{}]")
LITERAL = re.compile(r"``(.+?)``")
RAW_MARKUP = re.compile(r"`|:[a-z]{3,}:$|\*\*|(?<![*_])\*[^\s*_][^*]*(?<=[^\s_])\*|\\ ")
NOT_PROSE = re.compile(
    r"(?:<(code|pre|samp|script|style|textarea)\b.*?</\1>|<[^>]*>|(?<=>)\s+)+", re.S
)
WAIVER = "not the term:"  # a translator's comment, followed by terms with commas between them


def gaps(language: Language, templates: Mapping[str, Template]) -> Iterator[str]:
    """What is still to translate, or is translated from English that has changed."""
    for term in glossary.terms():
        if language.code not in term.wordings:
            yield f"docs/glossary.yaml: {term.name!r} has no {language.code} term"
    for domain, template in templates.items():
        file = f"{language.code}/{domain}.po"
        found = catalogs.entries(catalogs.read(language, domain))
        for text in template:
            if text not in found or not all(s.strip() for s in catalogs.strings(found[text])):
                yield f"{file}: missing: {brief(text)}"
            elif found[text].fuzzy:
                yield f"{file}: fuzzy: {brief(text)}"
        for text in found:
            if text not in template:
                yield f"{file}: stale, so update the catalogs: {brief(text)}"


def mistakes(language: Language) -> Iterator[str]:
    """What is translated wrongly, as far as a program can tell."""
    for domain in catalogs.DOMAINS:
        for text, message in catalogs.entries(catalogs.read(language, domain)).items():
            for mistake in dict.fromkeys(mistakes_in(message, language)):
                yield f"{language.code}/{domain}.po: {mistake}: {brief(text)}"


def mistakes_in(message: Message, language: Language) -> Iterator[str]:
    forms = [message.id] if isinstance(message.id, str) else list(message.id)
    english = forms[-1]
    comments = [c.removeprefix(WAIVER) for c in message.user_comments if c.startswith(WAIVER)]
    waived = {name.strip() for comment in comments for name in comment.split(",")}
    for translation in filter(None, catalogs.strings(message)):
        if snippets.is_code(english):
            changes = difflib.ndiff(snippets.skeleton(english), snippets.skeleton(translation))
            if changed := [line for line in changes if line[0] in "+-"]:
                yield f"the code differs from the English ({'; '.join(changed[:2])})"
            continue
        if not any(parts(PLACEHOLDER, translation) == parts(PLACEHOLDER, f) for f in forms):
            yield "the placeholders differ from the English"
        if lost := parts(LITERAL, english) - parts(LITERAL, translation):
            yield f"the literal ``{min(lost)}`` is missing"
        if "\n" in translation and "\n" not in english:
            yield "a line break would show as a space"
        for name, reason in glossary.departures(english, translation, language):
            if name not in waived:
                yield reason


def parts(pattern: re.Pattern[str], text: str) -> set[str]:
    return set(pattern.findall(text))


def brief(text: catalogs.Text) -> str:
    line = text if isinstance(text, str) else text[0]
    return repr(line if len(line) <= 80 else line[:77] + "...")


def raw_markup(folder: Path) -> Iterator[str]:
    """Markup that reached the reader as text, as it does when it touches a Chinese character."""
    for path in sorted(folder.rglob("*.html")):
        for text in NOT_PROSE.sub("\0", path.read_text(encoding="utf-8")).split("\0"):
            text = html.unescape(text)
            # A signature shows ** before kwargs.
            if text.strip() not in ("", "**") and (match := RAW_MARKUP.search(text)):
                excerpt = text[max(0, match.start() - 20) : match.end() + 30]
                yield f"{path.relative_to(folder.parent)}: raw markup: {excerpt!r}"
