"""One small Sphinx build, with a fault of each sort that Sphinx alone would let through."""

import json

import pytest

from docs.sitekit import build, catalogs, layout, npm, runtime, specification
from docs.sitekit.layout import Language

CHINESE = Language("zh_CN")
PAGE = """\
Title
=====

Translated.

Forgotten.

Numbered.

.. note::

   .. example:: gae-2009

      >>> len("tale")  # letters
      4

.. example::

   >>> 6 * 7
   42

.. example::

   >>> db.put(type("Story", (db.Model,), {})(key_name="1984"))
   Traceback (most recent call last):
   entitygroups.core.errors.BadValueError: ... [name.leading-digit]

>>> "outside the directive"

.. code-block:: console

   $ ls  # not Python

``only a literal``

.. clauses:: name.*
"""
TRANSLATIONS = {
    "Translated.": "已翻译。",
    "Numbered.": "1. 编号",
    '>>> len("tale")  # letters\n4': '>>> len("故事")  # 字数\n4',
    specification.suite().clauses["name.leading-digit"].text: "<b>不能</b>以数字开头。",
}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "source").mkdir()
    (folder / "source" / "index.rst").write_text(PAGE, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "LOCALES", folder / "locales")
        catalog = catalogs.read(CHINESE, "docs")
        for english, translation in TRANSLATIONS.items():
            catalog.add(english, translation)
        catalogs.write(catalog, CHINESE.catalog_path("docs"))
        preview = ("-D", "translation_progress_classes=1")
        built = build.sphinx(CHINESE, folder / "html", *preview, source=folder / "source")
    return built, (folder / "html" / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    "warning",
    [
        'Failed example:\n    len("故事")',
        "this translation is not one paragraph: 1. 编号",
        "put this in an example directive",
        "clause tx.atomic is on no page",
        "clause model.kind needs an example",
    ],
)
def test_the_build_fails_on(result, warning):
    assert warning in result[0].warnings


def test_what_is_right_draws_no_warning(result):
    assert result[0].warnings.count("the example fails") == 1
    assert "name.leading-digit is on no page" not in result[0].warnings


def test_only_words_are_extracted(result):
    example = '>>> len("tale")  # letters\n4'
    assert result[0].messages == {
        "index": ["Title", "Translated.", "Forgotten.", "Numbered.", example]
    }


def test_a_preview_marks_the_gaps(result):
    assert '<p class="translated">已翻译。</p>' in result[1]
    assert '<p class="untranslated">Forgotten.</p>' in result[1]


def test_an_error_links_to_its_translated_clause_and_says_what_differs_today(result):
    link = '<a href="#name.leading-digit"><code>name.leading-digit</code></a>'
    assert f'"example-note">{link} &lt;b&gt;不能&lt;/b&gt;以数字开头。' in result[1]
    assert result[1].count("example-note differs") == 1


def test_without_npm_pyodide_comes_from_the_pinned_address(tmp_path, monkeypatch):
    monkeypatch.setattr(npm, "BUILD", tmp_path)
    monkeypatch.setenv("PATH", "")
    runtime.write(tmp_path / "runtime")
    manifest = json.loads((tmp_path / "runtime" / "manifest.json").read_text())
    assert manifest["pyodide"].endswith(f"/pyodide@{runtime.PYODIDE.version}/")
    assert [(tmp_path / "runtime" / name).exists() for name in manifest["archives"]] == [True] * 2
