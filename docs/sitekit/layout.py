"""Where the site's sources and products are, and which languages it has."""

from dataclasses import dataclass
from pathlib import Path

from babel import Locale

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
LOCALES = ROOT / "locales"
CONFORMANCE = ROOT / "conformance"
BUILD = ROOT / "build"


class SiteError(Exception):
    """A source of the site cannot be read."""


@dataclass(frozen=True)
class Language:
    code: str  # as gettext writes it: pt_BR

    @property
    def tag(self) -> str:
        """As HTML writes it: pt-BR."""
        return self.code.replace("_", "-")

    @property
    def folder(self) -> str:
        return self.tag.lower()

    @property
    def name(self) -> str:
        """What its readers call it."""
        locale = Locale.parse(self.code)
        if locale.script:  # Chinese is told apart by its script, and not by a country
            name = locale.languages.get(f"{locale.language}_{locale.script}")
        else:
            name = locale.display_name
        name = name or self.tag
        return name[0].upper() + name[1:]

    def catalog_path(self, domain: str) -> Path:
        return LOCALES / self.code / "LC_MESSAGES" / f"{domain}.po"


ENGLISH = Language("en")


def translations() -> list[Language]:
    """A language exists as soon as it has a folder under locales/."""
    return [Language(path.parent.name) for path in sorted(LOCALES.glob("*/LC_MESSAGES"))]


def languages() -> list[Language]:
    return [ENGLISH, *translations()]
