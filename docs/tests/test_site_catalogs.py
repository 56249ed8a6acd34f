"""Updating catalogs, and each check on them, with a planted fault and its correct twin."""

import pytest
from babel.messages import Message
from docutils import nodes

from docs.sitekit import catalogs, checks, glossary, layout, specification
from docs.sitekit.__main__ import language, main
from docs.sitekit.extensions.messages import needs_translation
from docs.sitekit.layout import Language

PT, CN, TW = Language("pt_BR"), Language("zh_CN"), Language("zh_TW")
EXAMPLE = ">>> s = Story(title=\"A tale\")  # a story\n>>> s.title\n'A tale'"


@pytest.fixture(autouse=True)
def locales(tmp_path, monkeypatch):
    monkeypatch.setattr(layout, "LOCALES", tmp_path)


def template(*texts):
    return {"conformance": {}, "docs": {text: ["docs/page.rst"] for text in texts}}


def translate(english, translation, flags=()):
    catalog = catalogs.read(PT, "docs")
    catalog[english].string = translation
    catalog[english].flags = set(flags)
    catalogs.write(catalog, PT.catalog_path("docs"))


def gaps(*texts):
    return list(checks.gaps(PT, template(*texts)))


def test_missing_fuzzy_and_stale_are_gaps():
    catalogs.update(PT, template("One"))
    assert gaps("One") == ["pt_BR/docs.po: missing: 'One'"]
    translate("One", "Um", ["fuzzy"])
    assert gaps("One") == ["pt_BR/docs.po: fuzzy: 'One'"]
    translate("One", "Um")
    assert gaps("One") == []
    assert [gap.split(": ")[1][:5] for gap in gaps("One!")] == ["missi", "stale"]


def test_changed_english_is_never_matched_to_the_old_translation():
    catalogs.update(PT, template("must not touch 5"))
    translate("must not touch 5", "não pode tocar 5")
    for _ in range(2):
        catalogs.update(PT, template("must touch 25"))
        assert gaps("must touch 25") == ["pt_BR/docs.po: missing: 'must touch 25'"]
        assert '#~ msgstr "não pode tocar 5"' in PT.catalog_path("docs").read_text("utf-8")
    translate("must touch 25", "deve tocar 25")
    catalogs.update(PT, template("must touch 25"))
    assert "#~" not in PT.catalog_path("docs").read_text("utf-8")


def test_an_update_is_repeatable_and_touches_one_language():
    catalogs.update(PT, template("100% of it"))
    first = PT.catalog_path("docs").read_text("utf-8")
    catalogs.update(PT, template("100% of it"))
    assert PT.catalog_path("docs").read_text("utf-8") == first
    assert '#: docs/page.rst\nmsgid "100% of it"' in first
    assert "Date" not in first
    assert layout.translations() == [PT]


def test_a_translation_follows_its_message_to_the_other_domain():
    catalogs.update(PT, template("One"))
    translate("One", "Um")
    catalogs.update(PT, {"conformance": {"One": ["case:one"]}, "docs": {}})
    assert catalogs.read(PT, "conformance")["One"].string == "Um"


def test_a_place_that_is_no_file_survives_a_correction():
    catalogs.update(PT, {"conformance": {}, "docs": {"One": ["clause:key.unique"]}})
    translate("One", "Um")
    assert catalogs.read(PT, "docs")["One"].locations == [("clause/key.unique", None)]


def test_a_clause_is_translated_once():
    text = specification.suite().clauses["tx.atomic"].text
    found = catalogs.templates({"page": [text, "entity", "Other"]})
    assert found["conformance"][text] == ["clause:tx.atomic"]
    assert {text, "entity", "Other"} & set(found["docs"]) == {"Other"}


def test_a_catalog_saved_on_windows_reads_the_same():
    catalogs.update(PT, template("One"))
    translate("One", "Um")
    path = PT.catalog_path("docs")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert gaps("One") == []


@pytest.mark.parametrize("content", [b'msgid "a"\nmsgstring "b"\n', b'msgid "\xe9"\nmsgstr ""\n'])
def test_a_broken_catalog_is_named_and_kept(content, capsys):
    path = PT.catalog_path("docs")
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    with pytest.raises(layout.SiteError):
        catalogs.update(PT, template("One"))
    assert path.read_bytes() == content
    assert main(["check"]) == 2
    assert str(path) in capsys.readouterr().err


@pytest.mark.parametrize("line", ["es: entidad", "es: {term: entidad, forms: ente}", "es: {term"])
def test_a_malformed_glossary_is_named(tmp_path, line):
    path = tmp_path / "glossary.yaml"
    path.write_text(f"entity:\n  means: A record.\n  page: index\n  {line}\n")
    with pytest.raises(layout.SiteError, match=r"glossary\.yaml"):
        glossary.terms(path)


def test_a_new_language_needs_its_glossary_terms():
    spanish = language("es")
    catalogs.update(spanish, template())
    assert len(list(checks.gaps(spanish, template()))) == len(glossary.terms())
    assert (spanish.name, language("zh-tw"), TW.name) == ("Español", TW, "繁體中文")


@pytest.mark.parametrize(
    ("target", "english", "right", "wrong", "complaint"),
    [
        (TW, "Each key is unique.", "索引鍵是唯一的。", "鑰匙是唯一的。", "write '索引鍵'"),
        (TW, "A key, a key.", "索引鍵、索引鍵。", "索引鍵、金鑰。", "not '金鑰'"),
        (CN, "Two entity groups", "两个实体组", "两个实体群", "write '实体组'"),
        (CN, "Queries", "查询", "检索", "write '查询'"),
        (PT, "Transactions", "Transações", "Operações", "write 'transação'"),
        (CN, ":term:`case`", ":term:`用例 <case>`", ":term:`案例 <case>`", "in the link"),
        (PT, "A kind of ``key``", "Uma espécie de ``key``", "Uma ``chave``", "literal"),
        (PT, "{count} left", "faltam {count}", "faltam {total}", "placeholders"),
        (PT, "{count} left", "faltam {count}", "faltam {count}}", "placeholders"),
        (CN, "One. Two.", "一。二。", "一。\n二。", "line break"),
        (
            PT,
            EXAMPLE,
            EXAMPLE.replace("A tale", "Um conto").replace("a story", "uma história"),
            EXAMPLE.replace("s.title", '"A tale"'),
            "code differs",
        ),
        (PT, EXAMPLE, EXAMPLE, EXAMPLE.split("\n")[0], "code differs"),
        (PT, "x = 1  # one", "x = 1  # um", "x = 2  # um", "code differs"),
    ],
)
def test_mistakes(target, english, right, wrong, complaint):
    assert list(checks.mistakes_in(Message(english, right), target)) == []
    assert complaint in " ".join(checks.mistakes_in(Message(english, wrong), target))


def test_a_translator_can_say_that_a_word_is_not_the_term():
    message = Message("Press any key.", "Pressione qualquer tecla.")
    assert list(checks.mistakes_in(message, PT))
    message.user_comments = ["not the term: key"]
    assert not list(checks.mistakes_in(message, PT))


@pytest.mark.parametrize(
    ("html", "raw"),
    [
        ("<p>每个**实体**都有</p>", True),
        ("<p>每个*实体*都有</p>", True),
        ("<p>每个``Key``都有</p>", True),
        ("<p>每个:term:<code>实体 &lt;entity&gt;</code></p>", True),
        ("<p>每个<strong>实体</strong> <code>**kwargs</code></p><pre>`a`</pre>", False),
        ("<p>Neither __*__ nor __*__, and 2 * 3 * 4</p>", False),
    ],
)
def test_raw_markup(tmp_path, html, raw):
    (tmp_path / "page.html").write_text(html, "utf-8")
    assert bool(list(checks.raw_markup(tmp_path))) == raw


def test_every_kind_of_prose_in_the_data_files_reaches_a_catalog():
    found = catalogs.templates({})
    places = [place for template in found.values() for one in template.values() for place in one]
    kinds = {"clause", "erratum", "paragraph", "dispute", "evidence", "case", "results"}
    assert kinds <= {place.partition(":")[0] for place in places}
    assert {case.why for case in specification.suite().cases if case.why} <= {*found["conformance"]}


@pytest.mark.parametrize(
    ("text", "translated"),
    [("18 µs", False), ("66 MB → 66 MB", False), ("2.8–8.1", False), ("It takes 18 µs.", True)],
)
def test_a_measurement_alone_needs_no_translation(text, translated):
    assert needs_translation(nodes.paragraph(text)) == translated
