"""Writing the files that a command produces."""

from pathlib import Path

from .errors import FileError


def save(text: str, path: Path) -> None:
    """Write a report, and any folder on the way to it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise FileError(path, None, error.strerror or str(error)) from None
