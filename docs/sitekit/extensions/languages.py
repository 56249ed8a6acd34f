"""Gives the theme what it needs for the language switcher, hreflang and its own labels."""

import re
from typing import Any

from sphinx.application import Sphinx

from ..layout import Language, languages
from .messages import local


def add_context(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    root = "../" * (page.count("/") + 1)

    def translate_labels(html: str) -> str:
        """The theme writes its aria-labels in English, and Sphinx some of its tooltips."""
        label = r'(?:(?<=aria-label=")|(?<=<abbr title="))[^"]+'
        return re.sub(label, lambda match: local(app.config, match[0]), html)

    context.update(
        site_languages=languages(),
        site_language=Language(app.config.language),
        site_root=root,
        site_url=app.config.site_url or root,
        translate_labels=translate_labels,
    )


def setup(app: Sphinx) -> None:
    app.add_config_value("site_url", "", "html")
    app.connect("html-page-context", add_context)
