"""Gathers what the Run button loads: Pyodide, our wheel, and the packages that it imports."""

import base64
import hashlib
import importlib.metadata
import json
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from .layout import BUILD, ROOT

PYODIDE = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}/"
FILES = (
    "package.json",  # names its licence and its source
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
LIBRARIES = ("lark", "sortedcontainers")


def write(folder: Path) -> None:
    """Fill the folder that all languages share."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    wheel = Path(
        next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))
    )
    with zipfile.ZipFile(folder / "libraries.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(Path(__file__).with_name("console.py"), "console.py")
        for library in LIBRARIES:
            for file in importlib.metadata.files(library) or []:
                if file.suffix in (".py", ".lark") or "LICENSE" in file.name:
                    archive.write(str(file.locate()), str(file))
    pyodide = "pyodide/" if copy_pyodide(folder / "pyodide") else CDN
    manifest = {"pyodide": pyodide, "archives": [wheel.name, "libraries.zip"]}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def copy_pyodide(folder: Path) -> bool:
    package = BUILD / "cache" / f"pyodide-{PYODIDE}.tgz"
    if not is_intact(package):
        download(package.parent)
    if not is_intact(package):
        print(f"npm could not get Pyodide {PYODIDE}, so the Run button will load it from {CDN}")
        return False
    folder.mkdir()
    with tarfile.open(package) as archive:
        for name in FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    return True


def download(folder: Path) -> None:
    if npm := shutil.which("npm"):
        folder.mkdir(parents=True, exist_ok=True)
        command = [npm, "pack", f"pyodide@{PYODIDE}", "--fetch-retries=0", "--fetch-timeout=30000"]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)


def is_intact(package: Path) -> bool:
    digest = hashlib.sha512(package.read_bytes()).digest() if package.exists() else b""
    return digest == base64.b64decode(SHA512)
