"""From the bytes that either door received to a request, within the limit on its size."""

import zlib

from google.protobuf.message import DecodeError

from entitygroups.core.errors import BadRequestError
from entitygroups.server.messages import MAX_RECEIVED_BYTES, MAX_REQUEST_BYTES, METHODS, Message
from entitygroups.server.statuses import UnimplementedError

WINDOW_BITS = {"gzip": 16 + zlib.MAX_WBITS, "deflate": zlib.MAX_WBITS}


def inflate(data: bytes, encoding: str) -> bytes:
    if encoding == "identity":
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


def check_request_size(size: int) -> None:
    if size > MAX_REQUEST_BYTES:
        raise BadRequestError(f"a request has at most {MAX_REQUEST_BYTES} bytes")
