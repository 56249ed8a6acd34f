"""Starting and stopping ``entitygroups serve``, and the pytest fixture that does so."""

import argparse
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from entitygroups.server import command
from entitygroups.server.process import Server, running
from serving import Api, RefusedError, connect, exchange, key, put, read_to_end

SERVE = [sys.executable, "-m", "entitygroups.server"]


def parse(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return parser.parse_args(arguments)


def refusal(*arguments, program=SERVE):
    done = subprocess.run([*program, *arguments], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


@contextmanager
def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*SERVE, *arguments], text=True, **pipes) as process:
        try:
            lines = [process.stdout.readline()]
            while lines[-1] not in ("", "Dev App Server is now running.\n"):
                lines.append(process.stdout.readline())
            yield process, Server(lines[1].strip().partition("=")[2], process.pid), lines
        finally:
            process.kill()


def test_the_defaults_are_loopback_memory_and_edition_datastore():
    args = parse()
    assert (args.host_port, args.store, args.edition) == (("127.0.0.1", 8081), None, "datastore")
    assert parse("--host-port", ":0").host_port == ("127.0.0.1", 0)
    assert parse("--host-port", "[::1]:9").host_port == ("::1", 9)


@pytest.mark.parametrize("text", ["8081", "localhost", "localhost:65536", "localhost:-1"])
def test_a_bad_address_is_named(text, capsys):
    with pytest.raises(SystemExit):
        parse("--host-port", text)
    assert "is not HOST:PORT" in capsys.readouterr().err


def test_a_harness_for_googles_emulator_can_drive_it():
    flags = ["--host-port=localhost:0", "--project=my app", "--consistency=0.9"]
    flags += ["--no-store-on-disk", "--use-firestore-in-datastore-mode"]
    with started(*flags) as (process, server, lines):
        assert "edition firestore" in lines[0]
        assert lines[1].startswith("export DATASTORE_EMULATOR_HOST=127.0.0.1:")
        assert "export DATASTORE_PROJECT_ID='my app'\n" in lines
        assert exchange(server, "GET", "/") == (200, b"Ok\n")
        Api(server).write(put(key("A", 1)))
        assert exchange(server, "POST", "/reset")[0] == 200
        assert Api(server).get(key("A", 1)) is None
        assert exchange(server, "POST", "/shutdown")[0] == 200
        assert process.wait(60) == 0
        assert "--consistency has no effect" in process.stderr.read()


@pytest.mark.parametrize("cause", ["SIGTERM", "SIGHUP", "end of input"])
def test_it_answers_the_request_under_way_and_stops_quietly(cause):
    head = b"POST /reset HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with started("--host-port=127.0.0.1:0", "--until-stdin-closes") as (process, server, _):
        under_way = connect(server, head + b"Content-Length: 1\r\n\r\n")
        assert under_way.recv(100).startswith(b"HTTP/1.1 100 ")
        if cause == "end of input":
            process.stdin.close()
        else:
            process.send_signal(signal.Signals[cause])
        under_way.sendall(b" ")
        assert read_to_end(under_way).startswith(b"HTTP/1.1 200 ")
        assert (process.wait(60), process.stderr.read()) == (0, "")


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
