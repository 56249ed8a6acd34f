"""Gets a pinned package from npm, and keeps it in build/cache."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .layout import BUILD


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha512: str

    def read(self, names: Iterable[str]) -> dict[str, bytes]:
        """Some of its files by name, or none if npm cannot get it."""
        path = BUILD / "cache" / f"{self.name}-{self.version}.tgz"
        if not self._is_at(path):
            self._download(path.parent)
        if not self._is_at(path):
            return {}
        with tarfile.open(path) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in names}
            return {name: member.read() for name, member in members.items() if member}

    def _download(self, folder: Path) -> None:
        if npm := shutil.which("npm"):
            folder.mkdir(parents=True, exist_ok=True)
            limits = ("--fetch-retries=0", "--fetch-timeout=30000")
            command = [npm, "pack", f"{self.name}@{self.version}", *limits]
            subprocess.run(command, cwd=folder, capture_output=True, check=False)

    def _is_at(self, path: Path) -> bool:
        digest = hashlib.sha512(path.read_bytes()).digest() if path.exists() else b""
        return digest == base64.b64decode(self.sha512)
