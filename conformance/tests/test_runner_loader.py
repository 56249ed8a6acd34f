"""The loader refuses what is malformed or ambiguous, with the file, the line and the cause."""

import json
import math
from datetime import UTC, datetime

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entitygroups_conformance import resources
from entitygroups_conformance.cases import (
    loader,
    notation,
    query,
    step_reader,
    strict_yaml,
    value_reader,
    values,
)
from entitygroups_conformance.cases.clauses import load_clauses
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.errors import FileError
from entitygroups_conformance.run.matching import match
from runner_fakes import LOST_UPDATE, case_text, load_case

SCHEMA = json.loads(resources.SCHEMA.read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def refusal(step):
    with pytest.raises(FileError) as caught:
        load_case(f"then:\n    - {{get: [A, a]}}\n    - {step}")
    assert str(caught.value).startswith("sample.yaml:6: ")
    return caught.value.cause


def written(value):
    [step] = load_case(f"then: [{{put: [A, a], value: {{v: {value}}}}}]").then
    return step.arguments["mutations"][0]["value"]["v"]


AMBIGUOUS = "NO yes Off True ~ 010 0x1F 0o7 1_000 +1 12:30 1e3 1. .5 .NaN 2009-08-01 !x"


@pytest.mark.parametrize("text", AMBIGUOUS.split())
def test_scalars_that_read_two_ways_are_refused_until_quoted(text):
    assert "two ways" in refusal(f"{{put: [A, a], value: {{v: {text} }}}}")
    assert written(f'"{text}"') == text


WRONG_SHAPES = [
    ("{gte: [A, a]}", "try get"),
    ("{get: [A, a], iss: null}", "try is"),
    ("{get: [A, a], put: [A, a]}", "put is not known"),
    ("{get: A}", "expected a list, found A"),
    ("{get: [A, 1.5]}", "a name or an ID"),
    ("{get: [A, true]}", "a name or an ID"),
    (
        "{get: [A, a], refused: broken}",
        "conflict, exists, invalid, missing, needs-index, precondition",
    ),
    ("{put: [A, a], value: {v: {title: x}}}", "title is not known"),
    ("{put: [A, a], value: {v: {geo: [1]}}}", "expected [-23.5"),
    ("{query: {where: [[v, like, 1]]}}", "like is not known"),
    ("{query: {limit: true}}", "an integer"),
    ("{query: {}, count: -1}", "0, 1, 2"),
    ("{write: [{get: [A, a]}]}", "get is not known"),
    ("{get: [A, {repeat: a, times: -1}]}", "0, 1, 2"),
]
WRONG_MEANINGS = [
    ("{get: [A，a]}", "full-width comma"),
    ("{put: [A, a], value: {v: 1, v: 2}}", "v appears twice"),
    ("{put: [A, a], value: {v:1}}", "a value is missing"),
    ("{put: [A, a], value: {v: {time: '2009-08-01T00:00:00'}}}", "no zone"),
    ("{put: [A, a], value: {v: {bytes: xyz}}}", "bytes: "),
    ("{get: [A, $x]}", "$x is used before it is captured"),
    ("{get: [A, $5]}", "$$ for a dollar sign"),
    ("{get: [A, a], is: null, refused: invalid}", "no answer to check"),
    ("{query: {}, keys: [[A, a]], values: []}", "differ in length"),
    ("begin", "begin belongs in steps"),
    ("*nowhere", "*nowhere is not defined"),
    ("&self [*self]", "*self is not defined"),
    ("{get: [A, '\x07']}", "U+0007"),
    ("{get: [A, a}", "expected ',' or ']'"),
    ("[" * 100_000, "nest"),
    ("{get: [A, {repeat: a, times: 99999999999}]}", "expands to more than"),
    ("{get: [{repeat: [], times: 99999999999}]}", "expands to more than"),
    ("{get: [{repeat: [{repeat: [A, a], times: 9999}], times: 9999}]}", "expands to more than"),
]


@pytest.mark.parametrize(
    ("step", "cause"), WRONG_SHAPES + WRONG_MEANINGS, ids=lambda text: ascii(text[:40])
)
def test_a_bad_step_is_refused_with_its_line(step, cause):
    assert cause in refusal(step)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no case"),
        ("id: x", "expected a list"),
        ("- {id: x, clauses: [tx.atomic], then: [{get: [A, a]}]}", "title is missing"),
        (case_text("given: []"), "steps is missing"),
        (case_text("steps: [A: commit]"), "A: begin is missing"),
        (case_text("steps: [ana: begin]"), "a client from A to Z"),
        (case_text(LOST_UPDATE, clauses="tx.atomik"), "try tx.atomic"),
        (case_text(LOST_UPDATE + "    - {C: ok}"), "C is not known"),
        (case_text(LOST_UPDATE + "    - {$lats: bo}"), "try $last"),
        (case_text(LOST_UPDATE) * 2, "sample appears twice"),
        (case_text(LOST_UPDATE) + "---\n[]", "only one YAML document"),
        (case_text(LOST_UPDATE, clauses="tx.one-group, tx.any-groups"), "no edition holds"),
        ("- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "expands"),
        ("- &a0 []\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(200)), "100 levels"),
        ("#" * (strict_yaml.MAX_BYTES + 1), "larger than 2 MiB"),
        ("- title: olá".encode("latin-1"), "not UTF-8"),
        ("- title: x".encode("utf-16"), "not UTF-8"),
    ],
    ids=lambda text: ascii(text[-24:]),
)
def test_a_bad_file_is_refused(tmp_path, text, cause):
    path = tmp_path / "mine.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(FileError, match=r"mine\.yaml") as caught:
        load_suite([path], builtin=False)
    assert cause in caught.value.cause


def test_a_file_with_a_bom_and_crlf_reads_like_a_clean_one(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_bytes(case_text(LOST_UPDATE).replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    [case] = load_suite([tmp_path], builtin=False).cases
    assert case.steps == load_case(LOST_UPDATE).steps


def test_repeat_makes_text_paths_and_steps():
    assert written("{repeat: é, times: 3, prefix: a, suffix: z}") == "aéééz"
    assert written("[0, {repeat: [$i, g$i, $$i], times: 2}]") == [0, 1, "g1", "$i", 2, "g2", "$i"]
    case = load_case("steps: [{repeat: [A: {put: [G], id: $id$i}], times: 26}]")
    assert [step.expected["ids"][0].name for step in case.steps[::25]] == ["$id1", "$id26"]


def test_typed_values():
    assert math.isnan(written(".nan"))
    assert written("{time: '2009-08-01T03:00:00+03:00'}") == datetime(2009, 8, 1, tzinfo=UTC)
    assert written("{key: [{namespace: blue}, A, '7', B]}") == values.Key(("A", "7", "B"), "blue")
    assert written("{unindexed: {entity: [[p, {bytes: 00ff}]]}}").value == {"p": b"\x00\xff"}


IDENTIFIERS = st.text() | st.integers(-(2**63), 2**63)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | IDENTIFIERS
    | st.floats()
    | st.binary()
    | st.datetimes(timezones=st.just(UTC))
    | st.builds(values.Key, st.tuples(st.text(), IDENTIFIERS), st.sampled_from(["", "blue"])),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(VALUES)
def test_any_value_survives_a_case_file_and_the_protocol(value):
    step = {"put": ["A", "a"], "value": {"v": notation.plain(value)}}
    case = {"id": "x", "title": "no: 1", "clauses": ["tx.atomic"], "steps": [{"A": step}]}
    [loaded] = loader.parse_cases(notation.dump([case]), "x.yaml", load_clauses())
    assert match(value, loaded.steps[0].arguments["mutations"][0]["value"]["v"], {})
    assert match(value, values.decode(json.loads(json.dumps(values.encode(value)))), {})


@pytest.mark.parametrize("path", sorted(resources.CASES.glob("*.yaml")), ids=lambda path: path.name)
def test_the_schema_accepts_our_cases(path):
    VALIDATOR.validate(strict_yaml.parse(strict_yaml.read_text(path), path))


@pytest.mark.parametrize("step", [step for step, _cause in WRONG_SHAPES])
def test_the_schema_refuses_the_shapes_that_the_loader_does(step):
    assert not VALIDATOR.is_valid(strict_yaml.parse(case_text(f"then: [{step}]"), "x"))


def test_the_schema_has_the_words_of_the_loader():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    forms = SCHEMA["$defs"]
    steps = {form["required"][0]: set(form["properties"]) for form in forms["step"]["anyOf"][1:]}
    assert {verb: names - {verb, *step_reader.ON_ANY_REQUEST} for verb, names in steps.items()} == {
        verb: set(names) for verb, names in step_reader.VERBS.items()
    }
    assert tuple(forms["filter"]["anyOf"][0]["prefixItems"][1]["enum"]) == query.OPERATORS
    assert (
        tuple(form["required"][0] for form in forms["value"]["anyOf"][3:-1]) == value_reader.TYPES
    )
    assert refusal("{query: {zzz: 1}}").endswith(", ".join(sorted(forms["query"]["properties"])))
