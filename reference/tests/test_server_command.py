"""Starting and stopping ``entitygroups serve``, and the pytest fixture that does so."""

import argparse
import os
import signal
import socket
import subprocess
import sys

import pytest

from entitygroups.server.commands import serve
from entitygroups.server.process import running
from serving import SERVE, Api, RefusedError, connect, exchange, key, put, read_to_end, started


def parse(*arguments):
    parser = argparse.ArgumentParser()
    serve.add_arguments(parser)
    return parser.parse_args(arguments)


def refusal(*arguments, program=SERVE):
    done = subprocess.run([*program, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


def test_the_defaults_are_loopback_memory_and_edition_datastore():
    args = parse()
    assert (args.host_port, args.store, serve.chosen_edition(args)) == (
        ("127.0.0.1", 8081),
        None,
        "datastore",
    )


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (":0", ("127.0.0.1", 0)),
        ("[::1]:9", ("::1", 9)),
        ("[::1]", ("::1", 8081)),
        ("localhost", ("localhost", 8081)),
    ],
)
def test_the_host_or_the_port_may_be_left_out(text, address):
    assert parse("--host-port", text).host_port == address


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("--host-port=8081", "is not HOST:PORT"),
        ("--host-port=localhost:65536", "is not HOST:PORT"),
        ("--host-port=localhost:-1", "is not HOST:PORT"),
        ("--allow-origin=*", "is not one origin"),
        ("--allow-origin=null", "is not one origin"),
        ("--allow-origin=http://localhost:8080/page", "is not one origin"),
        ("--database-mode=firestore-native", "datastore-mode"),
        ("--import-data=backup", "cannot read an export"),
        ("--licenses", "cannot be honoured"),
    ],
)
def test_a_bad_option_is_named(argument, cause, capsys):
    with pytest.raises(SystemExit):
        parse(argument)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    [
        "--store=a --data-dir=b",
        "--store=a --no-store-on-disk",
        "--edition=datastore --database-mode=datastore-mode",
    ],
)
def test_options_that_contradict_each_other_are_refused(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert serve.main(parse(*arguments.split())) == 2
    assert not os.listdir(tmp_path)


def test_a_harness_for_googles_emulator_can_drive_it():
    flags = ["--host-port=localhost:0", "--project=my app"]
    flags += ["--no-store-on-disk", "--use-firestore-in-datastore-mode"]
    with started(*SERVE, *flags) as (process, server, lines):
        assert "edition firestore" in lines[0]
        assert lines[1].startswith("export DATASTORE_EMULATOR_HOST=127.0.0.1:")
        assert "export DATASTORE_PROJECT_ID='my app'\n" in lines
        assert exchange(server, "GET", "/") == (200, b"Ok\n")
        Api(server).write(put(key("A", 1)))
        assert exchange(server, "POST", "/reset")[0] == 200
        assert Api(server).get(key("A", 1)) is None
        assert exchange(server, "POST", "/shutdown")[0] == 200
        assert process.wait(60) == 0


@pytest.mark.parametrize("cause", ["SIGTERM", "SIGHUP", "end of input"])
def test_it_answers_the_request_under_way_and_stops_quietly(cause):
    head = b"POST /reset HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with started(*SERVE, "--host-port=127.0.0.1:0", "--until-stdin-closes") as (process, server, _):
        under_way = connect(server, head + b"Content-Length: 1\r\n\r\n")
        assert under_way.recv(100).startswith(b"HTTP/1.1 100 ")
        if cause == "end of input":
            process.stdin.close()
        else:
            process.send_signal(signal.Signals[cause])
        under_way.sendall(b" ")
        assert read_to_end(under_way).startswith(b"HTTP/1.1 200 ")
        assert process.wait(60) == 0
        assert all(line.startswith("[datastore] ") for line in process.stderr)


def test_the_edition_and_further_host_names_can_be_chosen():
    with running("--edition", "gae-2009", "--allow-host", "datastore") as server:
        assert exchange(server, "GET", "/", None, {"Host": "datastore:8081"})[0] == 200
        with pytest.raises(RefusedError, match=r"name\.leading-digit"):
            Api(server).write(put(key("A", "1st")))


def test_a_taken_port_is_named_and_no_store_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal(f"--host-port=127.0.0.1:{port}", f"--store={tmp_path / 'data'}")
    assert f"port {port} is already in use" in message
    assert not os.listdir(tmp_path)


def test_a_store_that_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("my own notes\n" * 100)
    assert "notes.txt" in refusal("--host-port=127.0.0.1:0", f"--store={tmp_path / 'notes.txt'}")


@pytest.mark.parametrize("module", ["google", "h2corn"])
def test_the_missing_extra_is_named(module):
    code = f"import runpy, sys; sys.modules[{module!r}] = None\n"
    code += "runpy.run_module('entitygroups.server')"
    message = refusal("--host-port=127.0.0.1:0", program=[sys.executable, "-c", code])
    assert "extra 'server'" in message


USERS_TESTS = """
import os
import pytest
from google.cloud import datastore

@pytest.mark.parametrize("again", [False, True])
def test_starts_empty(datastore_server, again):
    client = datastore.Client()
    assert list(client.query().fetch()) == []
    client.put(client.entity(client.key("Story", "tale")))

def test_the_environment_is_restored():
    assert "DATASTORE_EMULATOR_HOST" not in os.environ

@pytest.mark.datastore_server(edition="firestore")
def test_edition(datastore_server):
    client = datastore.Client()
    with client.transaction():
        assert list(client.query(kind="Story").fetch()) == []
"""


def test_the_fixture_in_a_project_of_its_own(tmp_path, monkeypatch):
    monkeypatch.delenv("DATASTORE_EMULATOR_HOST", raising=False)
    (tmp_path / "test_app.py").write_text(USERS_TESTS)
    pytest_command = [sys.executable, "-m", "pytest", "--strict-markers"]
    done = subprocess.run(pytest_command, cwd=tmp_path, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout
