"""A caller on the browser's socket for the benchmark, who says what our page says."""

import json

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tests.benchmarks.client import LOOPBACK, Client
from tests.support.caller import PASSWORD

_HELLO = {"type": "hello", "terminal": "browser", "columns": 80, "rows": 24}


def login_form(name):
    """The page sends its form as a paste."""
    return f"\x1b[200~log in\n{name}\n{PASSWORD}\x1b[201~".encode()


class PageClient(Client):
    def __init__(self, connection):
        super().__init__(connection)
        _, port = connection.getpeername()
        self._protocol = ClientProtocol(parse_uri(f"ws://{LOOPBACK}:{port}/"), subprotocols=["flutdoor"])
        self._protocol.send_request(self._protocol.connect())
        self.socket.sendall(self._output())
        while not self._protocol.events_received():
            self._protocol.receive_data(self.read())
        assert not self._protocol.handshake_exc, self._protocol.handshake_exc
        self._protocol.send_text(json.dumps(_HELLO).encode())
        self.socket.sendall(self._output())

    def wrap(self, keys):
        self._protocol.send_binary(keys)
        return self._output()

    def unwrap(self, data):
        self._protocol.receive_data(data)
        frames = self._protocol.events_received()
        return b"".join(frame.data for frame in frames if frame.opcode is Opcode.BINARY)

    def _output(self):
        return b"".join(self._protocol.data_to_send())
