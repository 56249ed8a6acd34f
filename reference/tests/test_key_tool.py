"""``entitygroups key``. The Go and Java texts were printed by Google's Cloud clients."""

import io
import json
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entitygroups.cli import main
from entitygroups.core.keys import partition_of
from entitygroups.keytool import forms

APPENGINE = "agpzfmRlbW8tYXBwcg8LEgFQGAEMCxIBQSIBeAw"
AWKWARD = ["故事", "a\"b'~* \n\\é", "C", "9223372036854775807"]
JAVA = (
    "partition_id+%7B%0A++project_id%3A+%22demo-app%22%0A++database_id%3A+%22d%22%0A++namespace_id"
    "%3A+%22n-1%22%0A%7D%0Apath+%7B%0A++kind%3A+%22%5C346%5C225%5C205%5C344%5C272%5C213%22%0A++name"
    "%3A+%22a%5C%22b%5C%27%7E*+%5Cn%5C%5C%5C303%5C251%22%0A%7D%0Apath+%7B%0A++kind%3A+%22C%22%0A++id"
    "%3A+9223372036854775807%0A%7D%0A"
)
GO = "CgUiA24tMRIVCgbmlYXkuosaC2EiYid-KiAKXMOpEg0KAUMQ__________9_"


@pytest.fixture
def key(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(["key", *arguments]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("text", "options", "path"),
    [
        (APPENGINE, "--app s~demo-app", ["P", "1", "A", "x"]),
        ("Eg4KAUEQ____________AQ", "--form go", ["A", "-1"]),
        (GO, "--form go --namespace n-1", AWKWARD),
        (JAVA, "--form java --app demo-app --database d --namespace n-1", AWKWARD),
    ],
    ids=["appengine", "negative", "go", "java"],
)
def test_each_form_matches_googles_clients(key, text, options, path):
    assert key("encode", *options.split(), *path) == (0, text + "\n", "")
    assert key("decode", "--json", text) == key("encode", "--json", *options.split(), *path)


@given(
    st.sampled_from(["appengine", "go", "java"]),
    st.lists(
        st.tuples(st.text(min_size=1), st.text(min_size=1) | st.integers(1, 2**63 - 1)),
        min_size=1,
        max_size=3,
    ),
)
def test_any_key_survives_each_form(form, path):
    original = partition_of("" if form == "go" else "app", "n").key_at(path)
    assert forms.decode(forms.encode(form, original)) == (form, original)


PASTED = r"""
Key(Shelf, 'top', Book, 7)
key(`Shelf`,"top",Book,7)
Key('Shelf', 'top', 'Book', 7)
"Shelf", "top", "Book", 7
Shelf, top, Book, 7
Shelf 'top' / Book 7
Shelf:'top'/Book:7
Shelf("top")/Book(7)
Key<?>(Shelf("top")/Book(7))
/Shelf,top/Book,7
{"id":"7","kind":"Book","parent":{"name":"top","kind":"Shelf"},"path":["Shelf","top","Book","7"]}
"""
PATH_JSON = '"path": [{"kind": "Shelf", "name": "top"}, {"kind": "Book", "id": "7"}]'
PASTED_WITH_PARTITION = [
    "KEY(PROJECT('p'), NAMESPACE('n'), Shelf, 'top', Book, 7)",
    "ndb.Key('Shelf', 'top', 'Book', 7, project='p', namespace='n'),",
    "datastore_types.Key.from_path(u'Shelf', u'top', u'Book', 7L, namespace=u'n', _app=u'p')",
    "<Key('Shelf', 'top', 'Book', 7), project=p, namespace=n>",
    "Key{projectId=p, namespace=n, databaseId=, path=[PathElement{kind=Shelf, id=null, name=top}, "
    "PathElement{kind=Book, id=7, name=null}]}",
    f'{{"partitionId": {{"projectId": "p", "namespaceId": "n"}},\n {PATH_JSON}}}',
    f'{{"partitionId": {{"datasetId": "p", "namespace": "n"}}, {PATH_JSON}}}',
    r'{"app": "p", "namespace": "n", "path": "\"Shelf\", \"top\", \"Book\", 7", "kind": "Book"}',
    'partition_id { dataset_id: "p" namespace: "n" } path_element { kind: "Shelf" name: "top" } '
    'path_element { kind: "Book" id: 7 }',
    "b'agFwchgLEgVTaGVsZiIDdG9wDAsSBEJvb2sYBwyiAQFu'",
]


@pytest.mark.parametrize("text", PASTED.strip().splitlines() + PASTED_WITH_PARTITION)
def test_a_key_as_a_tool_prints_it(key, text):
    options = ["--app", "p", "--namespace", "n"]
    expected = key("encode", *options, "Shelf", "top", "Book", "7")
    assert key("encode", *([] if text in PASTED_WITH_PARTITION else options), text) == expected
    assert "Shelf 'top' / Book 7" in key("decode", text)[1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Key(A, 'it''s, (7)')", "it's, (7)"),
        ("Key(A, '7')", "7"),
        (r"Key('A', u'\u4e66\xe9')", "书é"),
        (r"Key('A', '\xe4\xb9\xa6')", "书"),
        ("Key('A', 'Ã©')", "Ã©"),
        ('A("a/b(1)")', "a/b(1)"),
        ("/A,two words", "two words"),
    ],
)
def test_a_printed_name_keeps_its_text(key, text, name):
    assert json.loads(key("decode", "--json", text)[1])["path"] == [{"kind": "A", "name": name}]


@pytest.mark.parametrize(
    "words",
    ["A, b, C, 7, D, e", "A b / C 7 / D e", "A , b , C , 7 , D , e", "Key(A, b, C, 7, D, e)"],
)
def test_separators_do_not_become_part_of_a_key(key, words):
    expected = key("encode", "--app", "p", "A", "b", "C", "7", "D", "e")
    assert key("encode", "--app", "p", *words.split()) == expected


def test_double_quotes_keep_a_comma(key):
    _, out, _ = key("encode", "--json", "--app", "p", '"A,"', '"b,"', "C", "Lennon, John")
    assert json.loads(out)["path"][0] == {"kind": "A,", "name": "b,"}
    assert json.loads(out)["path"][1] == {"kind": "C", "name": "Lennon, John"}


def test_stdin_as_people_save_it_and_one_damaged_line(key):
    lines = f"\ufeff{APPENGINE}=\r\n\r\n  {APPENGINE}%3D \r\n{APPENGINE[:-4]}\r\n{APPENGINE}"
    status, out, err = key("decode", "--json", stdin=lines.encode())
    groups = [json.loads(line)["group"] for line in out.splitlines()]
    assert (status, groups) == (1, [{"kind": "P", "id": "1"}] * 3)
    assert "line 4" in err and "cut short" in err
    with pytest.raises(SystemExit, match="not UTF-8"):
        key("decode", stdin=APPENGINE.encode("utf-16"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (APPENGINE[:-2], "a character is lost"),
        (APPENGINE[4:], "beginning may be lost"),
        (APPENGINE[:16], "no path"),
        (APPENGINE.replace("W", "!"), "character 10, '!'"),
        (GO[:-4], "cut short"),
        (JAVA[:-10], "cut short"),
        ("EgMKAUE", "no name or ID"),
        ("EgYKAf8aAXg", "not UTF-8"),
        ("a" * 200_000, "over 100000 characters"),
        ("", "none of the forms"),
        ("Key(Shelf, 'top', Book)", "each kind needs"),
        ("Key(Shelf, 'top", "parenthesis"),
        ("Key('Shelf', None)", "no name or ID"),
        ("Key('Book', 7, parent='x')", "parent is not a project"),
        (r"Key('Book', '\x')", "not a valid string"),
        ("Key(" + "'" * 50_001 + ")", "each kind needs"),
        ("Key(" + "), a=b" * 15_000, "parenthesis"),
        ("Key{" + ", path=[" * 12_000, "each kind needs"),
        ("Key{" + "a" * 90_000 + ", path=[]}", "at least one kind"),
        ('{"path": [{"kind": "A", "id": 1}], "app": 5}', "must be text"),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_key_is_explained(key, text, cause):
    status, out, err = key("decode", text)
    assert (status, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("A 1", b"", "--app"),
        ("--app a A", b"", "needs a name or an ID"),
        ("--app a A 0", b"", "other than 0"),
        ("--app a --namespace ! A 1", b"", "namespace"),
        ("--app a", b"A b", "not base64"),
        ("--app a A, b C 1", b"", "holds a comma"),
        ("--app a A,b C,1", b"", "holds a comma"),
        ("--app a", b"[" * 100_000, "JSON"),
        ("--app a", b'{"path": [{"kind": "A", "id": 1.5}]}', "path element"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_path_is_explained(key, arguments, stdin, cause):
    status, out, err = key("encode", *arguments.split(), stdin=stdin)
    assert (status, out) == (1, "")
    assert cause in err


def test_names_and_ids_stay_apart_and_text_cannot_drive_the_terminal(key):
    _, text, _ = key("encode", "--app", "\x1b[2J", "\x1b[31m", '"7"', "A", "7", "B", "007")
    _, out, _ = key("decode", text)
    assert r"'\x1b[31m' '7' / A 7 / B '007'" in out
    assert "\x1b" not in out


def test_the_commands_on_the_page_print_what_it_shows(key):
    page = (Path(__file__).parents[2] / "docs/how-to/keys-on-the-command-line.rst").read_text()
    sessions = [block.split("\n\n")[0].splitlines() for block in page.split("   $ ")[1:]]
    assert sessions
    for command, *shown in sessions:
        out = ""
        for stage in command.split("|"):
            _, out, _ = key(*shlex.split(stage)[2:], stdin=out.encode())
        assert out.strip().splitlines() == [line.strip() for line in shown]
