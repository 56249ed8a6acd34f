"""The options that choose among production's behaviours: IDs, lag and composite indexes."""

import pytest

from entitygroups.server.process import running
from serving import SERVE, Api, RefusedError, identifiers, key, named, put, started, under


def new_ids(api, count):
    results = api.write(*[put(key("A"), "insert")] * count)
    return [int(result["key"]["path"][0]["id"]) for result in results]


def test_ids_count_up_only_if_asked_and_again_after_a_reset(datastore_server):
    assert min(new_ids(Api(datastore_server), 3)) > 2**40
    with running("--auto-id-policy", "sequential") as server:
        assert new_ids(Api(server), 3) == [1, 2, 3]
        server.reset()
        assert new_ids(Api(server), 2) == [1, 2]


def test_lag_repeats_after_a_reset():
    def observe():
        server.reset()
        api.write(*[put(key("A", number)) for number in range(1, 21)])
        return [identifiers(api.query("A")) for _ in range(3)]

    with running("--consistency", "0.5") as server:
        api = Api(server)
        first = observe()
        assert 0 < len(first[0]) < 20
        assert observe() == first


def test_held_lag_ends_with_a_strong_read_or_a_release(datastore_server):
    api = Api(datastore_server)
    datastore_server.hold_lag()
    api.write(*[put(key("A", number)) for number in (1, 2, 3)])
    assert api.get(key("A", 1), readOptions={"readConsistency": "EVENTUAL"}) is None
    assert identifiers(api.query("A")) == []
    assert api.get(key("A", 1)) == {}
    assert identifiers(api.query("A", filter=under(key("A", 2)))) == [2]
    assert identifiers(api.query("A")) == [1, 2]
    datastore_server.release_lag()
    assert identifiers(api.query("A")) == [1, 2, 3]


def test_an_edition_without_lag_refuses_it():
    with pytest.raises(RuntimeError, match="never lag"):
        running("--edition", "firestore", "--consistency", "0.9").__enter__()


def test_the_index_file_gains_what_queries_need_and_can_then_be_required(tmp_path):
    path = tmp_path / "index.yaml"
    with running("--index-file", str(path)) as server:
        Api(server).query("A", order=named("x", "y"))
    written = path.read_text()
    with running("--index-file", str(path), "--require-indexes") as server:
        Api(server).query("A", order=named("x", "y"))
        long_names = [f"{letter * 100}" for letter in "abcdefgh"]
        with pytest.raises(RefusedError, match="FAILED_PRECONDITION") as refused:
            Api(server, "grpc").query("A", order=named(*long_names))
    assert all(f"- name: {name}" in str(refused.value) for name in long_names)
    assert path.read_text() == written


def test_the_projects_of_a_file_are_named_at_the_start(tmp_path):
    command = [*SERVE, "--host-port=127.0.0.1:0", f"--store={tmp_path / 'data'}", "--project=shop"]
    with started(*command) as (_, server, lines):
        assert "Projects" not in "".join(lines)
        Api(server).write(put(key("A", 1)))
        Api(server).write(put(key("A", 1, databaseId="eu")), databaseId="eu")
    with started(*command) as (_, _, lines):
        assert "Projects with data: 'example', 'example' (database 'eu').\n" in lines
        assert "Project 'shop' has no data yet" in "".join(lines)


def test_the_environment_names_the_chosen_project_and_a_refusal_its_cause(tmp_path):
    with running("--project", "shop", "--store", tmp_path / "data.db") as server:
        assert server.environment["GOOGLE_CLOUD_PROJECT"] == "shop"
        with pytest.raises(RuntimeError, match="refused /reset: /reset never erases"):
            server.reset()
