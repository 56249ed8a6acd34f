"""A gRPC client on bare HTTP/2, which can send what grpcio would not."""

import struct
from urllib.parse import unquote

from google.protobuf import json_format
from h2 import events
from h2.connection import ConnectionInputs, H2Connection, H2ConnectionStateMachine
from h2.settings import SettingCodes, Settings

from entitygroups.server.api.messages import METHODS
from serving import connect


def request(method, **fields):
    message = METHODS[method].request(project_id="example")
    return json_format.ParseDict(fields, message).SerializeToString()


def framed(message, compressed=False):
    return struct.pack(">?I", compressed, len(message)) + message


class StateMachine(H2ConnectionStateMachine):
    """h2 takes GOAWAY for the end, though the calls under way go on (RFC 9113, 6.8)."""

    def process_input(self, event):
        return [] if event == ConnectionInputs.RECV_GOAWAY else super().process_input(event)


class Client:
    """Like Go's client, it states no setting that has its standard value."""

    def __init__(self, server, settings=None):
        self.h2 = H2Connection()
        self.h2.state_machine = StateMachine()
        self.h2.local_settings = Settings(initial_values=settings)
        self.h2.decoder.max_allowed_table_size = self.h2.local_settings.header_table_size
        if not settings:
            del self.h2.local_settings[SettingCodes.INITIAL_WINDOW_SIZE]
        self.h2.initiate_connection()
        self.h2.local_settings = Settings(initial_values=settings)
        self.socket = connect(server)
        self.events = []

    def close(self):
        self.socket.close()

    def start(self, path, body, headers=(), end=True):
        number = self.h2.get_next_available_stream_id()
        first = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "localhost"}
        usual = {"content-type": "application/grpc", "te": "trailers"}
        self.h2.send_headers(number, [*first.items(), *usual.items(), *headers])
        self.h2.send_data(number, body, end_stream=end)
        return number

    def flush(self):
        self.socket.sendall(self.h2.data_to_send())

    def until(self, kind, number=None, reading=True):
        while True:
            for event in self.events:
                if type(event) is kind and getattr(event, "stream_id", None) == number:
                    return event
            self.flush()
            data = self.socket.recv(1 << 16)
            assert data, "the server hung up"
            for event in self.h2.receive_data(data):
                self.events.append(event)
                if reading and type(event) is events.DataReceived:
                    self.h2.acknowledge_received_data(len(event.data), event.stream_id)

    def until_goaway(self):
        return self.until(events.ConnectionTerminated)

    def answer(self, number):
        """The headers with the trailers, and the body."""
        self.until(events.StreamEnded, number)
        own = [event for event in self.events if getattr(event, "stream_id", None) == number]
        headers = [pair for event in own for pair in getattr(event, "headers", ())]
        body = b"".join(getattr(event, "data", b"") for event in own)
        return {name.decode(): unquote(value) for name, value in headers}, body
