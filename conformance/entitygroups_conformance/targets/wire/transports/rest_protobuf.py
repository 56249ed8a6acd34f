"""Datastore v1 over HTTP, as protobuf. Google's Java client sends this."""

from google.protobuf.message import DecodeError
from google.rpc.status_pb2 import Status

from ....i18n import _
from ...protocol import Message
from .protos import read_response, to_proto
from .rest import Response, Rest, json_error, read_json
from .statuses import HTTP_CODES, ErrorBody, Refusal, http_error

CONTENT_TYPE = "application/x-protobuf"
STATUS_NAMES = dict(enumerate(HTTP_CODES))


class RestProtobuf(Rest):
    """The HTTP transport with another encoding."""

    tools = "curl (these requests are JSON, and the run sent them as protobuf)"

    def call(self, method: str, body: Message) -> Message:
        payload = to_proto(method, body, self.endpoint.project).SerializeToString()
        response = self.post(method, body, payload, CONTENT_TYPE)
        if response.code == 200:
            return read_response(method, response.content)
        found = _status(response) or json_error(read_json(response.content))
        error = http_error(self.endpoint, method, response.code, found, response.content)
        if isinstance(error, Refusal) and response.content_type != CONTENT_TYPE:
            # The Java client takes any other body for INTERNAL, and so never retries a conflict.
            flaw = _("the error of a protobuf request is not of the type {expected}")
            error.flaw = flaw.format(expected=CONTENT_TYPE)
        raise error


def _status(response: Response) -> ErrorBody | None:
    try:
        status = Status.FromString(response.content)
    except DecodeError:
        return None
    if not status.code or status.code not in STATUS_NAMES:
        return None
    return ErrorBody(STATUS_NAMES[status.code], status.message, response.code)
