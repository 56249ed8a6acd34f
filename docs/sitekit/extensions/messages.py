"""Chooses the text of each page that is translated, and lists it in messages.json."""

import functools
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from babel.messages.mofile import read_mo
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.nodes import extract_messages

from ..snippets import has_comment

logger = logging.getLogger(__name__)
CODE = re.compile(
    r"``.+?``|:(clause|case|dispute|edition|implementation|class|func|meth|exc):`.+?`|:doc:`[^`<]+`",
    re.S,
)
MEASURE = re.compile(r"\d (µs|ms|kB|MB|GB)\b")  # a benchmark may rewrite it at any time
WORD = re.compile(r"[^\W\d_]{2}")

by_page: dict[str, list[str]] = defaultdict(list)


def translated(config: Config, message: str) -> str | None:
    """A message in the language of this build, or None where the catalogs have a gap."""
    if config.language == "en":
        return message
    return catalog(config.locale_dirs[0], config.language).get(message)


def local(config: Config, message: str) -> str:
    """A message in the language of this build, or in English where the catalogs have a gap."""
    return translated(config, message) or message


@functools.cache
def catalog(folder: str, language: str) -> dict[str, str]:
    with Path(folder, language, "LC_MESSAGES", "docs.mo").open("rb") as file:
        return {str(message.id): str(message.string) for message in read_mo(file) if message.id}


def needs_translation(node: nodes.TextElement) -> bool:
    if isinstance(node, nodes.literal_block):
        return node.get("language") in ("python", "pycon") and has_comment(node.rawsource)
    return bool(WORD.search(MEASURE.sub("", CODE.sub("", node.rawsource))))


class ChooseMessages(SphinxTransform):
    default_priority = 19  # just before Sphinx translates

    def apply(self, **kwargs: Any) -> None:
        for node in self.document.findall(nodes.TextElement):
            if isinstance(node, nodes.doctest_block):
                logger.warning("put this in an example directive, so that it runs", location=node)
            elif not isinstance(node, nodes.Inline | nodes.Invisible):
                node["translatable"] = needs_translation(node)
        by_page[self.env.docname] += [message for _, message in extract_messages(self.document)]


class FindIgnoredTranslations(SphinxTransform):
    """Sphinx keeps the English, and says nothing, if a translation reads as a list or the like."""

    default_priority = 21

    def apply(self, **kwargs: Any) -> None:
        for node, message in extract_messages(self.document):
            ignored = isinstance(node, nodes.TextElement) and node.get("translated") is False
            text = translated(self.config, message)
            if ignored and text and text != message:
                logger.warning("this translation is not one paragraph: %s", text, location=node)


def save(app: Sphinx, *_: object) -> None:
    (app.doctreedir / "messages.json").write_text(json.dumps(by_page), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_transform(ChooseMessages)
    app.add_transform(FindIgnoredTranslations)
    app.connect("env-updated", save)
