"""The Dockerfile's steps, followed without Docker in an empty folder and a new environment."""

import json
import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest
import yaml

from serving import Api, exchange, key, put, started, values

ROOT = Path(__file__).parents[2]
SERVICE = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["datastore"]
LINES = (ROOT / "Dockerfile").read_text().splitlines()
STEPS = [line.split(" ", 1) for line in LINES if line and not line.startswith("#")]


def arguments_of(instruction):
    return [arguments for name, arguments in STEPS if name == instruction]


def test_the_port_is_published_on_loopback_only():
    [port] = arguments_of("EXPOSE")
    assert SERVICE["ports"] == [f"127.0.0.1:{port}:{port}"]


def test_all_that_is_copied_is_in_the_build_context():
    admitted = (ROOT / ".dockerignore").read_text().split()
    copied = [source for step in arguments_of("COPY") for source in step.split()[:-1]]
    assert [f"!{source}" for source in copied] == [line for line in admitted if line[0] == "!"]


@pytest.mark.clients
def test_the_steps_give_a_healthy_server_that_keeps_its_data(tmp_path):
    source, data = tmp_path / "source", tmp_path / "data"
    source.mkdir()
    for step in arguments_of("COPY"):
        *names, target = step.split()
        for name in names:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / target)
    venv.create(tmp_path / "python", with_pip=True)
    path = f"{tmp_path / 'python' / 'bin'}{os.pathsep}{os.defpath}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": ""}
    install, _add_user = arguments_of("RUN")  # the second needs root
    subprocess.run(install, shell=True, cwd=source, env=environment, check=True)
    shutil.rmtree(source)

    [entry_point], [health_check] = arguments_of("ENTRYPOINT"), arguments_of("HEALTHCHECK")
    command = json.loads(entry_point) + SERVICE["command"]
    command += ["--host-port=127.0.0.1:0", f"--data-dir={data}"]
    with started(*command, env=environment) as (_, server, _):
        check = health_check.partition("CMD ")[2].replace("127.0.0.1:8081", server.host_port)
        subprocess.run(json.loads(check), env=environment, check=True)
        assert exchange(server, "GET", "/", None, {"Host": "datastore:8081"})[0] == 200
        Api(server, "grpc").write(put(key("A", 1), n=1))
    with started(*command, env=environment) as (_, server, _):
        assert Api(server).get(key("A", 1)) == values(n=1)
