"""HTTP/2 requests and replies on one connection. jh2 keeps the protocol's state."""

import threading
import time
from collections.abc import Iterator, Sequence

from jh2 import events
from jh2.config import H2Configuration
from jh2.connection import H2Connection
from jh2.errors import ErrorCodes
from jh2.exceptions import ProtocolError
from jh2.settings import SettingCodes, Settings

from entitygroups.server.connections import STALL_SECONDS, Connection

Headers = Sequence[tuple[bytes, bytes]]

PREFACE = b"PRI "
MAX_STREAMS = 100  # jh2's own limit, which it tells the client
WINDOW_BYTES = 4 << 20
CONFIGURATION = H2Configuration(  # a request's headers are only looked up, and never passed on
    client_side=False,
    validate_inbound_headers=False,
    normalize_inbound_headers=False,
    validate_outbound_headers=False,
    normalize_outbound_headers=False,
)
# What holds until a peer says otherwise (RFC 9113, 6.5.2). jh2 would assume a browser's values.
STANDARD = {SettingCodes.HEADER_TABLE_SIZE: 4096, SettingCodes.INITIAL_WINDOW_SIZE: 65_535}


class Protocol(H2Connection):  # type: ignore[misc]
    def _receive_goaway_frame(self, frame: object) -> tuple[list[object], list[object]]:
        """A client that will make no more calls still awaits those it made (RFC 9113, 6.8)."""
        return [], []


class Stream:
    """One request and its reply. ``waiting_since`` is None while it is the server's turn."""

    def __init__(self, number: int, headers: Headers, now: float) -> None:
        self.number = number
        self.headers = dict(headers)
        self.body = bytearray()
        self.ended = False
        self.waiting_since: float | None = now
        self.unsent = memoryview(b"")
        self.trailers: Headers = ()


class Streams:
    """One thread reads, and any may reply."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = threading.Lock()
        self._open: dict[int, Stream] = {}
        self._greeted = False
        self._protocol = protocol = Protocol(CONFIGURATION)
        protocol.remote_settings = Settings(client=True, initial_values=STANDARD)
        protocol.initiate_connection()
        protocol.increment_flow_control_window(WINDOW_BYTES)

    def read(self, data: bytes) -> Iterator[Stream]:
        """Yield a request whenever more of it has come, until it is whole or has its reply."""
        while True:
            with self._lock:
                try:
                    grown = self._feed(data)
                except ProtocolError:
                    self._flush()  # says what was wrong
                    return
                self._cancel_stalled()
            yield from grown
            with self._lock:
                self._flush()
            try:
                if not (data := self._connection.receive()):
                    return
            except TimeoutError:
                if not self._greeted:  # between requests, a client may rest
                    raise
                data = b""

    def is_open(self, stream: Stream) -> bool:
        """Whether the client still wants a reply."""
        return stream.number in self._open

    def reply(self, stream: Stream, headers: Headers, body: bytes, trailers: Headers) -> None:
        """Send what the client has room for, and the rest when it has. It may have left."""
        with self._lock:
            if not self.is_open(stream):
                return
            if body:
                stream.unsent, stream.trailers = memoryview(body), trailers
                self._protocol.send_headers(stream.number, headers)
            else:
                stream.trailers = [*headers, *trailers]
            self._send(stream)
            self._flush()

    def _feed(self, data: bytes) -> list[Stream]:
        grown: dict[int, Stream] = {}
        now, room = self._connection.last_heard, False
        for event in self._protocol.receive_data(data):
            match event:
                case events.RequestReceived(stream_id=number):
                    grown[number] = self._open[number] = Stream(number, event.headers, now)
                case events.DataReceived(stream_id=number):
                    self._protocol.acknowledge_received_data(event.flow_controlled_length, number)
                    if stream := self._open.get(number):
                        stream.body += event.data
                        stream.waiting_since, grown[number] = now, stream
                case events.StreamEnded(stream_id=number) if stream := self._open.get(number):
                    stream.ended, stream.waiting_since, grown[number] = True, None, stream
                case events.StreamReset(stream_id=number):
                    self._open.pop(number, None)
                    grown.pop(number, None)
                case events.WindowUpdated():
                    room = True
                case events.RemoteSettingsChanged():
                    room = self._greeted = True
        for stream in list(self._open.values()) if room else ():
            if stream.unsent:
                self._send(stream)
        return list(grown.values())

    def _send(self, stream: Stream) -> None:
        protocol, number = self._protocol, stream.number
        while stream.unsent:
            room = min(protocol.local_flow_control_window(number), protocol.max_outbound_frame_size)
            if room <= 0:
                stream.waiting_since = time.monotonic()
                return
            protocol.send_data(number, bytes(stream.unsent[:room]))
            stream.unsent = stream.unsent[room:]
        protocol.send_headers(number, stream.trailers, end_stream=True)
        if not stream.ended:
            protocol.reset_stream(number, ErrorCodes.NO_ERROR)  # the rest is not needed
        del self._open[number]

    def _cancel_stalled(self) -> None:
        limit = time.monotonic() - STALL_SECONDS
        for stream in list(self._open.values()):
            if stream.waiting_since is not None and stream.waiting_since < limit:
                self._protocol.reset_stream(stream.number, ErrorCodes.CANCEL)
                del self._open[stream.number]

    def _flush(self) -> None:
        if data := self._protocol.data_to_send():
            try:
                self._connection.socket.sendall(data)
            except OSError:
                self._connection.hang_up()
