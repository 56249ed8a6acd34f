"""Extracts the English messages, updates each language's catalogs, and compiles them.

The domain ``conformance`` ships in the wheel. The domain ``docs`` holds the rest of the site.
"""

import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

from . import glossary, results, specification
from .layout import CONFORMANCE, DOCS, ROOT, Language, SiteError

DOMAINS = ("conformance", "docs")
SOURCES = [
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.j2", "jinja2.ext:babel_extract"),
]
HEADER = """\
# Model-written translation of entitygroups.
# To correct it, see docs/how-to/translate.rst."""
STAMPS = re.compile(
    rb'^"(POT-Creation|PO-Revision|Report-Msgid|Last-Transl|Language-Team|Generated-By).*\n', re.M
)

Text = str | tuple[str, str]  # a message, or its singular and plural
Template = dict[Text, list[str]]  # each message, and the places that use it


def marked_in(folder: Path) -> Iterator[tuple[Text, str]]:
    options = {pattern: {"silent": "false"} for pattern, _ in SOURCES}
    for name, _, text, *_ in extract_from_dir(folder, SOURCES, options):
        yield (
            text if isinstance(text, str) else (text[0], text[1]),
            (folder / name).relative_to(ROOT).as_posix(),
        )


def templates(pages: Mapping[str, list[str]]) -> dict[str, Template]:
    """The messages of each domain. None is in both, and the glossary's terms are in neither."""
    texts: dict[str, list[tuple[Text, str]]] = {
        "conformance": [
            *specification.sentences(),
            *results.reasons(),
            *marked_in(CONFORMANCE / "entitygroups_conformance"),
        ],
        "docs": [
            *specification.descriptions(),
            *marked_in(DOCS / "_templates"),
            *((text, f"docs/{page}.rst") for page in sorted(pages) for text in pages[page]),
        ],
    }
    result: dict[str, Template] = {"conformance": {}, "docs": {}}
    elsewhere = {text for text, _ in texts["conformance"]} | {t.name for t in glossary.terms()}
    for domain in DOMAINS:
        for text, place in texts[domain]:
            if domain == "conformance" or text not in elsewhere:
                result[domain].setdefault(text, []).append(place)
    return result


def read(language: Language, domain: str) -> Catalog:
    path = language.catalog_path(domain)
    if not path.exists():
        return Catalog(language.code)
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        return pofile.read_po(lines, language.code, abort_invalid=True)
    except (pofile.PoFileError, ValueError) as error:
        raise SiteError(f"{path}: {error}") from error


def entries(catalog: Catalog) -> dict[Text, Message]:
    return {m.id if isinstance(m.id, str) else (m.id[0], m.id[1]): m for m in catalog if m.id}


def strings(message: Message) -> list[str]:
    """The translation, or its plural forms."""
    return [message.string] if isinstance(message.string, str) else list(message.string or [""])


def update(language: Language, domain_templates: Mapping[str, Template]) -> None:
    """Keep a translation only while its English is exactly the same.

    One whose English has changed stays at the end of the file, commented out, for the translator
    to start from. It goes at the first update that finds nothing left to translate.
    """
    old = {domain: read(language, domain) for domain in DOMAINS}
    known = {text: m for catalog in old.values() for text, m in entries(catalog).items()}
    wanted = {text for template in domain_templates.values() for text in template}
    for domain, template in domain_templates.items():
        catalog = Catalog(language.code, domain, HEADER, "entitygroups", domain, fuzzy=False)
        catalog.mime_headers = [("Plural-Forms", old[domain].plural_forms)]
        for text, places in template.items():
            before = known.get(text) or old[domain].obsolete.get(text) or Message(text)
            message = catalog.add(text, before.string, user_comments=before.user_comments)
            # In a catalog, what follows a colon is a line number.
            message.locations = [(place.replace(":", "/"), 0) for place in places]
            message.flags = before.flags & {"fuzzy"}  # Babel would take "100% of" for a format
        if not all(all(strings(message)) for message in entries(catalog).values()):
            candidates = old[domain].obsolete | entries(old[domain])
            for text, message in candidates.items():
                if text not in wanted and any(strings(message)):
                    catalog.obsolete[text] = message
        write(catalog, language.catalog_path(domain))


def write(catalog: Catalog, path: Path) -> None:
    """Write without dates or line wrapping, so that a diff shows only what changed."""
    buffer = io.BytesIO()
    pofile.write_po(buffer, catalog, width=0, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(STAMPS.sub(b"", buffer.getvalue()))


def compile_for_sphinx(language: Language, folder: Path) -> None:
    """Merge both domains and the glossary, for the pages (docs) and for the theme (sphinx)."""
    merged = Catalog(language.code, fuzzy=False)
    for name, wording in glossary.wordings(language).items():
        merged.add(name, wording.term)
    for domain in DOMAINS:
        for text, message in entries(read(language, domain)).items():
            if isinstance(text, str) and message.string and not message.fuzzy:
                merged.add(text, message.string)
    target = folder / language.code / "LC_MESSAGES"
    target.mkdir(parents=True, exist_ok=True)
    for domain in ("docs", "sphinx"):
        with (target / f"{domain}.mo").open("wb") as file:
            mofile.write_mo(file, merged)
