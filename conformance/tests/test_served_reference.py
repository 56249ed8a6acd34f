"""The reference conforms when it is reached through its server."""

import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize("scheme", ["http", "grpc"])
@pytest.mark.parametrize("edition", ["datastore", "firestore"])
def test_every_case_passes(datastore_servers, edition, scheme, tmp_path):
    target = f"{scheme}://{datastore_servers(edition).host_port}"
    command = [sys.executable, "-m", "entitygroups_conformance", "run", target]
    command += ["--edition", edition, "--json", tmp_path / "run.json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    results = json.loads((tmp_path / "run.json").read_bytes())["results"]
    assert {result["status"] for result in results} <= {"pass", "disputed", "skipped"}
