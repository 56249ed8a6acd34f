"""A server in a child process on a free loopback port, for tests."""

import http.client
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from entitygroups.server.commands.announcement import GCLOUD_PREFIX, READY

PROJECT = "example"
TIMEOUT_SECONDS = 30


class Server(NamedTuple):
    host_port: str
    pid: int
    project: str = PROJECT

    @property
    def environment(self) -> dict[str, str]:
        """Sends Google's clients straight to this server, and not in search of credentials."""
        unproxied = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        return {
            "DATASTORE_EMULATOR_HOST": self.host_port,
            "DATASTORE_DATASET": self.project,
            "DATASTORE_PROJECT_ID": self.project,
            "GOOGLE_CLOUD_PROJECT": self.project,
            "NO_GCE_CHECK": "true",
            "METADATA_SERVER_DETECTION": "none",
            "no_proxy": f"{unproxied},127.0.0.1" if unproxied else "127.0.0.1",
        }

    def reset(self) -> None:
        """Remove every entity and end every transaction."""
        self._post("/reset")

    def hold_lag(self) -> None:
        """Make queries without an ancestor miss every later commit, until ``release_lag``."""
        self._post("/lag/hold")

    def release_lag(self) -> None:
        """Let every query see every commit so far."""
        self._post("/lag/release")

    def _post(self, path: str) -> None:
        connection = http.client.HTTPConnection(self.host_port, timeout=TIMEOUT_SECONDS)
        with closing(connection):
            connection.request("POST", path)
            response = connection.getresponse()
            if response.status != 200:
                cause = json.load(response)["error"]["message"]
                raise RuntimeError(f"the server refused {path}: {cause}")


@contextmanager
def running(*arguments: str | os.PathLike[str]) -> Iterator[Server]:
    """Run ``entitygroups serve`` until the block ends, or this process does."""
    command = [sys.executable, "-m", "entitygroups.server", "--until-stdin-closes"]
    command += ["--host-port", "127.0.0.1:0", *map(os.fsdecode, arguments)]
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, text=True) as process,
    ):
        try:
            exported = await_ready(process)
            if exported is None:
                log.seek(0)
                raise RuntimeError(f"the server did not start: {log.read()}")
            project = exported.get("DATASTORE_PROJECT_ID", PROJECT)
            yield Server(exported["DATASTORE_EMULATOR_HOST"], process.pid, project)
        finally:
            process.terminate()
            try:
                process.wait(TIMEOUT_SECONDS)
            finally:
                process.kill()
        log.seek(0)
        sys.stderr.writelines(line for line in log if not line.startswith(GCLOUD_PREFIX))


def await_ready(process: "subprocess.Popen[str]") -> dict[str, str] | None:
    """Return the variables that the server exports, or None if it ends first."""
    exported = {}
    for line in process.stdout or ():
        if line.startswith("export "):
            name, _, value = shlex.split(line)[1].partition("=")
            exported[name] = value
        elif line.startswith(READY):
            return exported
    return None
