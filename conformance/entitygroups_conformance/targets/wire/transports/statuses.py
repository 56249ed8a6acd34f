"""What a status other than OK means for a case, and whether its HTTP form is right."""

import re
from typing import NamedTuple

from ....errors import TargetError
from ....i18n import _
from .endpoint import Endpoint

# From google/rpc/code.proto, in the order of the statuses' numbers.
HTTP_CODES = {
    "OK": 200,
    "CANCELLED": 499,
    "UNKNOWN": 500,
    "INVALID_ARGUMENT": 400,
    "DEADLINE_EXCEEDED": 504,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "PERMISSION_DENIED": 403,
    "RESOURCE_EXHAUSTED": 429,
    "FAILED_PRECONDITION": 400,
    "ABORTED": 409,
    "OUT_OF_RANGE": 400,
    "UNIMPLEMENTED": 501,
    "INTERNAL": 500,
    "UNAVAILABLE": 503,
    "DATA_LOSS": 500,
    "UNAUTHENTICATED": 401,
}
# These tell of the way to an implementation, and nothing of the rules that it follows.
NO_VERDICT = {
    "CANCELLED",
    "DEADLINE_EXCEEDED",
    "PERMISSION_DENIED",
    "UNAUTHENTICATED",
    "UNAVAILABLE",
}
# A gRPC library refuses a message over its size limit with the status that also means quota.
_TOO_LARGE = re.compile(r"message.*(larger than max|exceeds maximum size|too large)", re.IGNORECASE)
_SAYS_ENOUGH = {429: "RESOURCE_EXHAUSTED", 501: "UNIMPLEMENTED"}
_NO_SUCH_ROUTE = {404, 405}  # what a web framework answers for a method that nobody wrote
_REFUSALS = {400, 404, 409, 412, 413, 422, 500}


class Refusal(Exception):
    """The server refused a call. `flaw` says what is wrong with the form of its refusal."""

    def __init__(self, status: str, detail: str, flaw: str = "") -> None:
        super().__init__(f"{status}: {detail}")
        self.status = status
        self.detail = detail
        self.flaw = flaw

    @property
    def for_quota(self) -> bool:
        """Whether the same call may succeed after a pause."""
        return self.status == "RESOURCE_EXHAUSTED" and not _TOO_LARGE.search(self.detail)

    @property
    def for_missing_index(self) -> bool:
        """Whether a query lacks a composite index."""
        return self.status == "FAILED_PRECONDITION" and "index" in self.detail.lower()


class ErrorBody(NamedTuple):
    """What the body of an HTTP error says."""

    status: str
    message: object
    code: object  # the HTTP code, which a JSON body repeats


def error_for(endpoint: Endpoint, status: str, detail: object, flaw: str = "") -> Exception:
    """The Refusal for a status, or a TargetError if the status judges nothing."""
    refusal = Refusal(endpoint.quote(status), endpoint.quote(detail), endpoint.quote(flaw))
    if status not in NO_VERDICT:
        return refusal
    message = _("{address} did not serve the call: {cause}")
    return TargetError(message.format(address=endpoint.host_port, cause=refusal))


def http_error(
    endpoint: Endpoint, method: str, code: int, body: ErrorBody | None, content: bytes
) -> Exception:
    """The error for an HTTP response that holds no answer (reply.errors)."""
    if body and HTTP_CODES.get(body.status, 200) != 200:
        return error_for(endpoint, body.status, body.message or "", _flaw(code, body))
    text = content[:4000].decode(errors="replace")
    if code in _SAYS_ENOUGH:
        return error_for(endpoint, _SAYS_ENOUGH[code], text)
    if code in _NO_SUCH_ROUTE and method != "commit":  # only a commit can miss an entity
        return error_for(endpoint, "UNIMPLEMENTED", f"{method}: HTTP {code}")
    if code in _REFUSALS:
        flaw = _("the body of an error with HTTP code {code} names no status").format(code=code)
        return error_for(endpoint, f"HTTP {code}", text, flaw)
    return endpoint.broken(f"HTTP {code} {text}")


def _flaw(code: int, body: ErrorBody) -> str:
    expected = HTTP_CODES[body.status]
    if code != expected:
        message = _("{status} came with HTTP code {code}, and its code is {expected}")
        return message.format(status=body.status, code=code, expected=expected)
    if body.code != code:
        message = _("error.code is {found}, and the HTTP code is {code}")
        return message.format(found=body.code, code=code)
    if not (isinstance(body.message, str) and body.message):
        return _("{status} came without a message").format(status=body.status)
    return ""
