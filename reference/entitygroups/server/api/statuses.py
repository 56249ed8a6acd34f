"""The status with which each error reaches a client (status.codes)."""

import logging
from typing import NamedTuple

from google.rpc import code_pb2

from entitygroups.core import errors

# A gRPC client drops a status over 8 KiB. Percent-encoding can make a message three times as long.
MAX_MESSAGE_BYTES = 2400


class UnimplementedError(errors.Error):
    """The request uses a part of the API that this server leaves out."""

    def __init__(self, feature: str) -> None:
        super().__init__(f"entitygroups does not implement {feature}")


class ForbiddenError(errors.Error):
    """The request may have come from a web page."""


class DeadlineError(errors.Error):
    """The time that the client allowed for the call has passed."""


class CancelledError(errors.Error):
    """The client no longer waits for the reply."""


class Status(NamedTuple):
    code: int
    http: int
    message: str


STATUSES: dict[type, tuple[int, int]] = {
    errors.InvalidError: (code_pb2.INVALID_ARGUMENT, 400),
    errors.TransactionFailedError: (code_pb2.ABORTED, 409),
    errors.ExistsError: (code_pb2.ALREADY_EXISTS, 409),
    errors.MissingError: (code_pb2.NOT_FOUND, 404),
    errors.UnavailableError: (code_pb2.UNAVAILABLE, 503),
    # Cloud NDB reruns a transaction after UNKNOWN or INTERNAL, and the Java client after
    # DEADLINE_EXCEEDED. That could apply a commit twice.
    errors.OutcomeUnknownError: (code_pb2.DATA_LOSS, 500),
    errors.StoreError: (code_pb2.FAILED_PRECONDITION, 400),
    errors.PreconditionError: (code_pb2.FAILED_PRECONDITION, 400),
    ForbiddenError: (code_pb2.PERMISSION_DENIED, 403),
    DeadlineError: (code_pb2.DEADLINE_EXCEEDED, 504),
    CancelledError: (code_pb2.CANCELLED, 499),
    UnimplementedError: (code_pb2.UNIMPLEMENTED, 501),
}


def status_of(error: Exception) -> Status:
    for kind in type(error).__mro__:
        if kind in STATUSES:
            return Status(*STATUSES[kind], shorten(str(error)))
    logging.getLogger(__name__).error("a request met a bug in the server", exc_info=error)
    return Status(code_pb2.INTERNAL, 500, shorten(f"a bug in entitygroups: {error!r}"))


def shorten(message: str) -> str:
    """Keep both ends, since the last words name the clause."""
    data, half = message.encode(errors="replace"), MAX_MESSAGE_BYTES // 2
    if len(data) > MAX_MESSAGE_BYTES:
        data = data[:half] + b"..." + data[-half:]
    return data.decode(errors="ignore")
