"""From the bytes that a client sent to a request, within the limit on its size."""

import zlib

from google.protobuf import json_format
from google.protobuf.message import DecodeError

from entitygroups.core.errors import BadRequestError
from entitygroups.server.api.messages import METHODS, Message
from entitygroups.server.api.statuses import UnimplementedError

MAX_REQUEST_BYTES = 10 << 20
MAX_RECEIVED_BYTES = 32 << 20  # the same request takes more room in JSON
GZIP = 16 + zlib.MAX_WBITS
WINDOW_BITS = {"gzip": GZIP, "x-gzip": GZIP, "deflate": zlib.MAX_WBITS}


def inflate(data: bytes, encoding: str) -> bytes:
    encoding = encoding.lower()  # RFC 9110, 8.4.1
    if encoding in ("identity", ""):
        return data
    if encoding not in WINDOW_BITS:
        raise UnimplementedError(f"the encoding {encoding!r}")
    inflater = zlib.decompressobj(WINDOW_BITS[encoding])
    try:
        inflated = inflater.decompress(data, MAX_RECEIVED_BYTES)
    except zlib.error as error:
        raise BadRequestError(f"the body is not {encoding}: {error}") from None
    if not inflater.eof or inflater.unused_data:
        check_request_size(len(inflated))
        raise BadRequestError(f"the body is not one whole {encoding} stream")
    return inflated


def parse_request(method: str, data: bytes) -> Message:
    check_request_size(len(data))
    try:
        return METHODS[method].request.FromString(data)
    except DecodeError as error:
        raise BadRequestError(f"the request is not a {method}Request: {error}") from None


def parse_json(method: str, data: bytes) -> Message:
    message = METHODS[method].request()
    try:
        text = data.decode("utf-8-sig").strip() or "{}"
        if not text.startswith("{"):
            raise ValueError("it is not a JSON object")
        json_format.Parse(text, message)
    except (json_format.ParseError, ValueError) as error:
        raise BadRequestError(f"the request is not a {method}Request: {error}") from None
    check_request_size(message.ByteSize())
    return message


def check_received_size(size: int) -> None:
    """Refuse a body that is too large to hold a request in any encoding."""
    if size > MAX_RECEIVED_BYTES:
        check_request_size(size)


def check_request_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise BadRequestError(f"a request has at most {MAX_REQUEST_BYTES} bytes")
