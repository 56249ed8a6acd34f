"""Search that needs no spaces between words and no accents.

Chinese is indexed by characters and by pairs of them. The same rules run in Python, on the pages,
and in JavaScript, on the query.
"""

import json
import pkgutil
import re
import unicodedata

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.search import SearchLanguage
from sphinx.search import languages as sphinx_languages
from sphinx.search.en import SearchEnglish

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # kana and Han characters
UNSPACED_LANGUAGES = ("zh", "ja")
ACCENTS = "[\u0300-\u036f]"
PLURALS = {"pt": {"oes$": "ao", "ais$": "al"}}  # which the stemmer misses once accents are gone

QUERY_RULES = """
var splitQuery = (query) =>
  (query.normalize().match(/[%(unspaced)s]+|(?:(?![%(unspaced)s])[\\p{L}\\p{N}_])+/gu) ?? [])
    .flatMap((run) => /^[%(unspaced)s]{2}/.test(run)
      ? [...run.slice(1)].map((_, index) => run.slice(index, index + 2))
        // A pair that is on no page may straddle two words, so ask only for its characters.
        .flatMap((pair) => pair in Search._index.terms || pair in Search._index.titleterms
          ? [pair] : [...pair])
      : [run]);
{
  const stemmer = new Stemmer();
  const fold = (word) => Object.entries(%(plurals)s).reduce(
    (text, [plural, singular]) => text.replace(new RegExp(plural), singular),
    word.normalize("NFD").replace(/%(accents)s/g, "").normalize());
  window.Stemmer = function () { this.stemWord = (word) => stemmer.stemWord(fold(word)); };
}
"""


class Search(SearchLanguage):
    """Wraps Sphinx's own class for the language, which keeps doing the stemming."""

    lang = "site"

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        code = options["language"]
        known = None if code in UNSPACED_LANGUAGES else sphinx_languages.get(code)
        base = pkgutil.resolve_name(known) if isinstance(known, str) else known or SearchEnglish
        self.base: SearchLanguage = base({})
        self.plurals = PLURALS.get(code, {})
        self.language_name = self.base.language_name
        self.stopwords = self.base.stopwords
        self.js_stemmer_rawcode = self.base.js_stemmer_rawcode
        rules = {"unspaced": UNSPACED, "accents": ACCENTS, "plurals": json.dumps(self.plurals)}
        self.js_splitter_code = QUERY_RULES % rules

    def split(self, input: str) -> list[str]:
        words = re.findall(rf"[{UNSPACED}]|[^\W{UNSPACED}]+", input)
        return words + re.findall(rf"(?=([{UNSPACED}]{{2}}))", input)

    def stem(self, word: str) -> str:
        word = re.sub(ACCENTS, "", unicodedata.normalize("NFD", word.lower()))
        for plural, singular in self.plurals.items():
            word = re.sub(plural, singular, word)
        return self.base.stem(unicodedata.normalize("NFC", word))


def configure(app: Sphinx, config: Config) -> None:
    config.html_search_language = Search.lang
    config.html_search_options = {"language": config.language.partition("_")[0]}


def setup(app: Sphinx) -> None:
    app.add_search_language(Search)
    app.connect("config-inited", configure)
