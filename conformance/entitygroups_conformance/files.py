"""Writing the files that a command produces: whole, and never over one of its inputs."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from .errors import FileError
from .i18n import _


def save(text: str, path: Path) -> None:
    """Write a file, and any folder on the way to it. If that fails, the old file stays."""
    content = text.encode("utf-8", errors="backslashreplace")
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise FileError(path, None, error.strerror or str(error)) from None


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_outputs(outputs: Iterable[Path], inputs: Iterable[str | Path]) -> None:
    """Refuse an output that is also an input or another output, under whatever name."""
    taken = {_identity(path) for path in inputs}
    for path in outputs:
        if os.path.exists(path) and not os.path.isfile(path):
            continue
        if _identity(path) in taken:
            cause = _("the command already reads or writes this file; give the output another name")
            raise FileError(path, None, cause)
        taken.add(_identity(path))


def _identity(path: str | Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
