"""Messages, clause texts and case titles in the user's language.

The English text is its own message id, in the gettext domain ``conformance``. A language exists
when its catalog does. English needs no catalog, and does not import Babel.
"""

import gettext
import io
import os
from functools import cache

from .errors import SuiteError
from .resources import LOCALES

DOMAIN = "conformance"
_language = "en"


def _(message: str) -> str:
    """Translate a message, a clause's text or a case's title."""
    return translations(_language).gettext(message) if message else message


def N_(message: str) -> str:
    """Mark a message for extraction, where it is translated later."""
    return message


def language() -> str:
    """The language in use, such as ``en`` or ``pt_BR``."""
    return _language


def languages() -> list[str]:
    """English, and every language that has a catalog."""
    catalogs = LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.[pm]o")
    return ["en", *sorted({path.parent.parent.name for path in catalogs})]


def set_language(wanted: str | None = None) -> None:
    """Switch to a language, or to the user's locale with English as its fallback."""
    global _language
    if wanted is None:
        _language = next(filter(None, map(closest, _user_locales())), "en")
    elif found := closest(wanted):
        _language = found
    else:
        message = _("there is no catalog for {language}; choose from {choices}")
        raise SuiteError(message.format(language=wanted, choices=", ".join(languages())))


def closest(wanted: str) -> str | None:
    """The available language nearest to a locale name: ``zh_HK`` reads ``zh_TW``."""
    name = wanted.partition(".")[0].replace("-", "_")
    if name.partition("_")[0] in ("en", "C", "POSIX"):
        return "en"
    if name in languages():
        return name
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(name)
    except (ValueError, UnknownLocaleError):
        return None
    offers = {offer: Locale.parse(offer) for offer in languages()}
    return max(
        (offer for offer in offers if offers[offer].language == locale.language),
        key=lambda offer: (offers[offer].script == locale.script, offers[offer] == locale),
        default=None,
    )


def _user_locales() -> list[str]:
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return next(filter(None, map(os.environ.get, variables)), "en").split(":")


@cache
def translations(name: str) -> gettext.NullTranslations:
    """A language's catalog. A checkout holds its source, which is compiled in memory."""
    source = LOCALES / name / "LC_MESSAGES" / f"{DOMAIN}.po"
    if not source.exists():
        return gettext.translation(DOMAIN, LOCALES, [name], fallback=True)
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
