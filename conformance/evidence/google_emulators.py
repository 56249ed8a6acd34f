"""Start Google's emulators on loopback, for tests and benchmarks.

    with google_emulators.running("datastore") as emulator:
        ...  # emulator.host_port serves gRPC, REST JSON and HTTP protobuf

They come with the Google Cloud SDK and run on Java. `gcloud` only shows where they are.
"""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

COMMANDS = {
    "datastore": ("cloud-datastore-emulator", ["start", "--testing"]),
    "datastore-firestore-mode": (
        "cloud-datastore-emulator",
        ["start", "--testing", "--firestore_in_datastore_mode"],
    ),
    "firestore": ("cloud-firestore-emulator", ["--database-mode=datastore-mode"]),
}
START_SECONDS = 180


@dataclass(frozen=True)
class Emulator:
    host_port: str
    pid: int  # of the launch script; the JVM is its child
    start_seconds: float


def launcher(mode: str) -> Path | None:
    """The script that starts this emulator, or None if this machine cannot run it."""
    gcloud = shutil.which("gcloud")
    if not gcloud or not shutil.which("java"):
        return None
    component, _ = COMMANDS[mode]
    script = Path(gcloud).resolve().parents[1] / "platform" / component
    script /= component.replace("-", "_")
    return script if script.exists() else None


def _script(mode: str) -> Path:
    script = launcher(mode)
    if script is None:
        raise FileNotFoundError(f"{COMMANDS[mode][0]} needs the Google Cloud SDK and Java on PATH")
    return script


def version(mode: str) -> str:
    """The version of the SDK component that holds this emulator."""
    component, _ = COMMANDS[mode]
    snapshot = _script(mode).parents[2] / ".install" / f"{component}.snapshot.json"
    components = json.loads(snapshot.read_bytes())["components"]
    return next(each["version"]["version_string"] for each in components if each["id"] == component)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port: int) -> bool:
    """Whether an HTTP server on this loopback port gives any reply yet."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as server:
        try:
            server.request("GET", "/")
            server.getresponse().close()
        except OSError:
            return False
    return True


def running(mode: str) -> contextlib.AbstractContextManager[Emulator]:
    """Run an empty emulator, one of COMMANDS, until the block ends."""
    return serving([str(_script(mode)), *COMMANDS[mode][1], "--host=127.0.0.1", "--port={port}"])


@contextlib.contextmanager
def serving(command: Sequence[str]) -> Iterator[Emulator]:
    """Run any server, from arguments with {port} in them, until the block ends."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        started = time.monotonic()
        process = subprocess.Popen(
            [argument.replace("{port}", str(port)) for argument in command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            while not answers(port):
                if process.poll() is not None or time.monotonic() - started > START_SECONDS:
                    raise RuntimeError(f"{command[0]} did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.005)
            yield Emulator(f"127.0.0.1:{port}", process.pid, time.monotonic() - started)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # the script does not pass signals on
            process.wait()
