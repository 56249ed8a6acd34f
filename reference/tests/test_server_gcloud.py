"""Harnesses written for Google's emulator: its flags, its data folder, and a stand-in gcloud."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from entitygroups import cli
from serving import SERVE, Api, exchange, key, put, started, values

A = key("A", 1)
FREE_PORT = "--host-port=localhost:0"


@pytest.fixture(autouse=True)
def default_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("CLOUDSDK_CORE_PROJECT", raising=False)
    return tmp_path / "home" / "entitygroups" / "datastore"


@pytest.fixture
def gcloud(tmp_path):
    """Named by its whole path or first on PATH, so that no test can run the real one."""
    folder = tmp_path / "my tools" / "google-cloud-sdk"
    assert cli.main(["install-gcloud", str(folder)]) == 0
    return str(folder / ("gcloud.cmd" if sys.platform == "win32" else "gcloud"))


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_both_streams_have_the_ready_line_and_more_after_it():
    flags = ["--quiet", "--verbosity=debug", "--no-user-output-enabled", "--project=my app"]
    with started(*SERVE, FREE_PORT, *flags) as (process, server, lines):
        assert "export DATASTORE_PROJECT_ID='my app'\n" in lines
        assert f"API endpoint: http://{server.host_port}\n" in lines
        assert [process.stderr.readline() for _ in lines] == [f"[datastore] {x}" for x in lines]
        assert process.stdout.read(1) and process.stderr.read(1)


def test_a_data_folder_keeps_the_data_until_a_reset(tmp_path, capsys):
    command = [*SERVE, FREE_PORT, f"--data-dir={tmp_path / 'new' / 'data'}"]
    with started(*command) as (_, server, _):
        Api(server).write(put(A, n=1))
        second = run(*command)
        assert (second.returncode, "another server uses" in second.stderr) == (2, True)
    with started(*command, "--no-store-on-disk") as (_, server, _):
        assert Api(server).get(A) is None
        server.reset()
    with started(*command) as (_, server, _):
        assert cli.main(["env-init", command[-1]]) == 0
        assert f"export DATASTORE_EMULATOR_HOST={server.host_port}\n" in capsys.readouterr().out
        assert Api(server).get(A) == values(n=1)
        server.reset()
    with started(*command) as (_, server, _):
        assert Api(server).get(A) is None


def test_serve_writes_nothing_unless_asked(default_folder):
    with started(*SERVE, FREE_PORT):
        assert not default_folder.exists()
    with started(*SERVE, FREE_PORT, "--store-on-disk") as (_, _, lines):
        assert str(default_folder / "entitygroups.sqlite") in lines[0]


@pytest.mark.parametrize("text", [None, "", "- a", "A; rm: b", "A: [b]", "{"])
def test_env_init_prints_nothing_from_a_missing_or_damaged_file(tmp_path, capsys, text):
    if text is not None:
        (tmp_path / "env.yaml").write_text(text)
    assert cli.main(["env-init", f"--data-dir={tmp_path}"]) == 2
    output = capsys.readouterr()
    assert (output.out, "env.yaml" in output.err) == ("", True)


def test_the_stand_in_starts_the_server_and_names_it(gcloud):
    datastore = [gcloud, "-q", "beta", "emulators", "--project", "shop", "datastore"]
    with started(*datastore, "start", FREE_PORT, "--no-store-on-disk") as (process, server, lines):
        assert "edition datastore, with the data in memory" in lines[0]
        exported = run(*datastore, "env-init").stdout.splitlines()
        assert f"export DATASTORE_HOST=http://{server.host_port}" in exported
        assert "export DATASTORE_DATASET=shop" in exported
        assert "unset DATASTORE_EMULATOR_HOST" in run(*datastore, "env-unset").stdout
        assert exchange(server, "POST", "/shutdown")[0] == 200
        assert process.wait(60) == 0


def test_the_stand_in_keeps_data_as_gcloud_does_and_two_servers_share_none(gcloud):
    command = [gcloud, "beta", "emulators", "datastore", "start", FREE_PORT]
    with started(*command) as (_, first, _), started(*command) as (_, second, _):
        Api(first).write(put(A, n=1))
        assert Api(second).get(A) is None
        second.reset()
    with started(*command) as (_, server, _):
        assert Api(server).get(A) == values(n=1)


def test_the_stand_in_starts_firestore_in_datastore_mode(gcloud):
    command = [gcloud, "emulators", "firestore", "start", FREE_PORT]
    with started(*command, "--database-mode=datastore-mode") as (_, _, lines):
        assert "edition firestore, with the data in memory" in lines[0]


def test_the_stand_in_adds_the_options_that_it_was_written_with(gcloud):
    assert cli.main(["install-gcloud", os.path.dirname(gcloud), "--auto-id-policy=sequential"]) == 0
    with started(gcloud, "emulators", "datastore", "start", FREE_PORT) as (_, server, _):
        assert Api(server).write(put(key("A")))[0]["key"] == A
    assert run(gcloud, "version").returncode == 0


def test_the_stand_in_passes_the_version_check(gcloud):
    assert "\ncloud-datastore-emulator 2.3.1\n" in run(gcloud, "version").stdout
    assert "cloud-datastore-emulator" in json.loads(run(gcloud, "-v", "--format=json").stdout)


@pytest.mark.parametrize(
    "words", ["", "auth login", "emulators firestore start", "app deploy --promote"]
)
def test_the_stand_in_says_what_it_is(gcloud, words):
    done = run(gcloud, *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "This is not Google's gcloud" in done.stderr


def test_the_stand_in_replaces_only_itself(gcloud, capsys):
    folder = os.path.dirname(gcloud)
    assert cli.main(["install-gcloud", folder]) == 0
    with open(gcloud, "w") as script:
        script.write("another program")
    assert cli.main(["install-gcloud", folder]) == 2
    assert "is not our stand-in" in capsys.readouterr().err
    with open(gcloud) as script:
        assert script.read() == "another program"


@pytest.mark.clients
def test_javas_helper_starts_resets_and_stops_through_the_stand_in(gcloud, tmp_path, monkeypatch):
    maven = shutil.which("mvn") or pytest.fail("this test needs Java and Maven")
    shutil.copytree(Path(__file__).with_name("java_client"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    resolve = [maven, "--batch-mode", "--quiet", "dependency:build-classpath"]
    subprocess.run([*resolve, "-Dmdep.outputFile=classpath"], check=True)
    monkeypatch.setenv("PATH", os.path.dirname(gcloud), prepend=os.pathsep)
    # If the version check failed, the helper would download Google's emulator from here.
    monkeypatch.setenv("DATASTORE_EMULATOR_URL", (tmp_path / "nothing.zip").as_uri())
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    done = run("java", "-cp", Path("classpath").read_text(), "Harness.java")
    assert (done.returncode, done.stdout) == (0, "pages: 3\nafter the reset: null\n"), done.stderr
