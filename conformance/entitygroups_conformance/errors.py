"""The errors that end a command with a short message and exit status 2."""


class SuiteError(Exception):
    """The run cannot be made. The message names the cause."""


class FileError(SuiteError):
    """A file is not what its format requires."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}" if line else f"{file}: {cause}")
        self.line = line
        self.cause = cause


class TargetError(SuiteError):
    """The adapter or the connection broke, so the case says nothing about the implementation."""


def with_notes(message: str, error: BaseException) -> str:
    """An error's message, and what went wrong in cleaning up after that error."""
    return "; ".join(dict.fromkeys([message, *getattr(error, "__notes__", ())]))
