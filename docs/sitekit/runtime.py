"""Gathers what the Run button loads: Pyodide, our wheel, and the packages that it imports."""

import importlib.metadata
import json
import shutil
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from .layout import CONFORMANCE, DOCS, ROOT
from .npm import Package

PYODIDE = Package(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE.version}/"
FILES = (
    "package.json",  # names its licence and its source
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
LIBRARIES = ("lark", "pyyaml", "sortedcontainers")
OUR_FILES = (  # that the wheel lacks
    (DOCS / "sitekit", "browser/*.py"),
    (CONFORMANCE, "evidence/__init__.py"),
    (CONFORMANCE, "evidence/faults/*.py"),
)


def write(folder: Path) -> None:
    """Fill the folder that all languages share."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    wheel = Path(
        next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))
    )
    with zipfile.ZipFile(folder / "libraries.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for root, pattern in OUR_FILES:
            for path in sorted(root.glob(pattern)):
                archive.write(path, path.relative_to(root))
        for library in LIBRARIES:
            for file in importlib.metadata.files(library) or []:
                if file.suffix in (".py", ".lark") or "LICENSE" in file.name:
                    archive.write(str(file.locate()), str(file))
    pyodide = "pyodide/" if copy_pyodide(folder / "pyodide") else CDN
    manifest = {"pyodide": pyodide, "archives": [wheel.name, "libraries.zip"]}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def copy_pyodide(folder: Path) -> bool:
    files = PYODIDE.read(FILES)
    if not files:
        print(f"npm could not get Pyodide, so the Run button will load it from {CDN}")
        return False
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return True
