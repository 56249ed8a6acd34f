"""Our own targets: Google's SDK, the Node adapter and the reference's stores."""

import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from entitygroups import db
from entitygroups.stores.opening import open_storage
from entitygroups_conformance import testing
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets import open_target
from entitygroups_conformance.targets.options import Options
from runner_fakes import LOST_UPDATE, Forgetful, load_case, play

NODE = Path(__file__).parents[1] / "adapters" / "node"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


@pytest.fixture(scope="module")
def suite():
    return load_suite()


@pytest.fixture
def appengine():
    pytest.importorskip("google.appengine")
    with closing(open_target("appengine")) as target:
        yield target


def results(suite, spec, edition, clauses=(), **options):
    with closing(open_target(spec, Options(**options))) as target:
        cases = [case for case in suite.select(clauses=clauses) if suite.applies(case, edition)]
        return list(Runner(target, suite).run_all((case, edition) for case in cases))


def node(script):
    return "exec:" + shlex.join(["node", str(NODE / script)])


@needs_node
def test_the_node_adapter_passes_its_edition(suite):
    found = results(suite, node("adapter.mjs"), "gae-2009")
    assert len(found) > 100
    assert [(r.case, r.message) for r in found if r.scored and r.status != "pass"] == []


@needs_node
def test_the_tutorials_first_adapter_stores_a_reserved_name(suite):
    found = {r.case: r for r in results(suite, node("first.mjs"), "gae-2009", ["name.reserved"])}
    assert {r.status for r in found.values() if r.scored} == {"pass", "fail", "unsupported"}
    assert "__wolf__" in found["name-reserved-refused"].transcript[-1].reply


def test_the_sdk_breaks_only_one_rule_of_the_three_texts(suite, appengine):
    runner = Runner(appengine, suite)
    cases = [case for case in suite.select(sources=["*"]) if suite.applies(case, "datastore")]
    found = [runner.run(case, "datastore") for case in cases]
    broken = {result.clauses[0] for result in found if result.status in ("fail", "error")}
    assert broken == {"name.reserved"}


def test_the_sdk_runs_interleaved_transactions(appengine):
    assert play(LOST_UPDATE, appengine).status == "pass"


@pytest.mark.parametrize(("edition", "ending"), [("gae-2009", "invalid"), ("datastore", "ok")])
def test_the_sdk_gets_xg_only_where_the_edition_has_it(appengine, edition, ending):
    steps = "steps: [A: begin, A: {put: [A, a]}, A: {put: [B, b]}, A: commit]"
    assert play(f"{steps}\n  outcomes: [{{A: {ending}}}]", appengine, edition).status == "pass"


def test_the_sdk_projects_text_and_bytes_as_they_were_written(appengine):
    body = """then:
    - {put: [A, a], value: &both {t: é, b: {bytes: ff}}}
    - {query: {kind: A, project: [t, b]}, values: [*both]}"""
    assert play(body, appengine).status == "pass"


def test_what_db_cannot_ask_is_unsupported(appengine):
    assert play("then: [{allocate: [[A, 7]]}]", appengine).status == "unsupported"
    assert play("then: [{insert: [A, a]}]", appengine).status == "skipped"


def test_a_run_leaves_a_file_with_data_its_entities_and_no_others(suite, tmp_path):
    path = tmp_path / "mine.db"

    def content():
        with db.connect(path, edition="datastore", app="conformance"):
            stories = [(story.key(), story.mine) for story in Story.all()]
        with closing(open_storage(path)) as storage:
            return stories, storage.databases()

    class Story(db.Expando):
        pass

    with db.connect(path, edition="datastore", app="conformance"):
        db.put([Story(key_name="a", mine=True), Story(mine=True)])
    before = content()
    found = results(
        suite, "reference", "datastore", ["id.assigned", "partition.*"], store=str(path)
    )
    assert {result.status for result in found} == {"pass"}
    assert content() == before


def test_the_pytest_helper_shows_a_failure_step_by_step():
    with testing.connect(Forgetful()) as check, pytest.raises(AssertionError, match="→ null"):
        check((load_case(LOST_UPDATE), "datastore"))


def test_the_pytest_helper_expects_known_failures_strictly(tmp_path):
    known = tmp_path / "known.yaml"
    known.write_text("name-reserved-refused: Not yet")
    [marked] = [case for case in testing.cases(known_failures=known) if case.marks]
    assert marked.id == "datastore-name-reserved-refused"
    assert marked.marks[0].kwargs == {"reason": "Not yet", "strict": True, "raises": AssertionError}
