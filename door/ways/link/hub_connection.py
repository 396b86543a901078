"""A member's connection to its hub. Every call blocks, and one thread may receive while others send."""

import hashlib
import queue
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Callable

from door.release import VERSION
from door.ways.link import protocol
from door.ways.link.membership import PIN_BYTES, Membership
from door.ways.link.protocol import Garbled, Hello, Message, Refusal, Report, Welcome
from door.ways.link.tls_layer import TlsLayer
from door.ways.link.troubles import Trouble

_READ_SIZE = 65_536
_Wish = protocol.Join | protocol.Leave | protocol.Ask | protocol.Play


def pin_of(certificate: bytes) -> str:
    return hashlib.sha256(certificate).digest()[:PIN_BYTES].hex()


def hello_from(member: Membership, wish: _Wish, language: str = "en", stamp: str = "") -> Hello:
    return Hello(protocol.PROTOCOL, VERSION, member.tag, member.secret, wish, language, stamp)


class HubConnection:
    def __init__(self, connected: socket.socket) -> None:
        self.heard_at = self.sent_at = time.monotonic()
        self._socket = connected
        self._tls = TlsLayer(_context(), server_side=False)
        self._lock = threading.Lock()
        self._frames = protocol.FrameReader(protocol.FROM_HUB, protocol.LONGEST_FROM_HUB)
        self._received: deque[bytes | Message] = deque()
        self._can_send = True

    @classmethod
    def open(cls, member: Membership, hello: Hello, seconds: float) -> tuple["HubConnection", Welcome]:
        """Raises `Trouble`. Each step may take `seconds`, and looking up the name any time at all."""
        connection = None
        try:
            # As bytes, the name needs no codec, which is slow to load.
            connected = socket.create_connection((member.host.encode(), member.port), seconds)  # type: ignore[arg-type]
            connection = cls(connected)
            return connection, connection._greet(member, hello)
        except (OSError, Garbled, Trouble, OverflowError) as error:
            if connection:
                connection.close()
            raise _as_trouble(error, member) from None

    def wait_at_most(self, seconds: float) -> None:
        self._socket.settimeout(seconds)

    def send(self, content: bytes | Message) -> None:
        """Never fails. A broken connection shows when nothing more is received."""
        with self._lock:
            if not self._can_send:
                return
            try:
                self._socket.sendall(self._tls.encrypt(protocol.frame(content)))
                self.sent_at = time.monotonic()
            except OSError:
                self._can_send = False  # half a record may have gone out

    def receive(self) -> bytes | Message:
        """Raises `TimeoutError`, after which it may be called again; or another `OSError`, or `Garbled`."""
        while not self._received:
            self._read()
        return self._received.popleft()

    def close(self) -> None:
        with self._lock:
            self._can_send = False
            self._socket.close()

    def _greet(self, member: Membership, hello: Hello) -> Welcome:
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._shake_hands()
        if pin_of(self._tls.certificate()) != member.pin:
            raise Trouble("pin", member.address)
        self.send(hello)  # along with the end of the handshake
        answer = self.receive()
        if isinstance(answer, Refusal):
            raise Trouble(answer.reason, member.address)
        if not isinstance(answer, Welcome):
            raise Garbled("no welcome")
        return answer

    def _shake_hands(self) -> None:
        self._tls.decrypt(b"")  # which begins it
        while not self._tls.is_ready:
            self._socket.sendall(self._tls.encrypt())
            self._read()

    def _read(self) -> None:
        data = self._socket.recv(_READ_SIZE)
        if not data:
            raise ConnectionError(0, "it hung up")
        self.heard_at = time.monotonic()
        with self._lock:
            plain = self._tls.decrypt(data)
        self._received += self._frames.feed(plain)


def ask_hub(member: Membership, hello: Hello, seconds: float) -> tuple[Welcome, Report]:
    """For a wish that is answered by a report. Raises `Trouble`."""
    wait_for_answer = start_asking(member, hello, seconds)
    return wait_for_answer()


def start_asking(member: Membership, hello: Hello, seconds: float) -> Callable[[], tuple[Welcome, Report]]:
    """As `ask_hub`, but it returns at once, with a function that waits for the answer.

    The wait ends `seconds` from now, whatever the network does.
    """
    outcomes: queue.SimpleQueue[tuple[Welcome, Report] | Trouble] = queue.SimpleQueue()
    give_up_at = time.monotonic() + seconds

    def ask() -> None:
        try:
            outcomes.put(_report_for(member, hello, seconds))
        except (OSError, Garbled, Trouble) as error:
            outcomes.put(_as_trouble(error, member))

    def answer() -> tuple[Welcome, Report]:
        try:
            outcome = outcomes.get(timeout=max(0, give_up_at - time.monotonic()))
        except queue.Empty:
            raise Trouble("silent", member.address) from None
        if isinstance(outcome, Trouble):
            raise outcome
        return outcome

    threading.Thread(target=ask, daemon=True).start()
    return answer


def _report_for(member: Membership, hello: Hello, seconds: float) -> tuple[Welcome, Report]:
    connection, welcome = HubConnection.open(member, hello, seconds)
    try:
        report = connection.receive()
    finally:
        connection.close()
    if not isinstance(report, Report):
        raise Garbled("no report")
    return welcome, report


def _context() -> ssl.SSLContext:
    """The pin stands in for a certificate authority and for the host's name."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def _as_trouble(error: Exception, member: Membership) -> Trouble:
    if isinstance(error, Trouble):
        return error
    if isinstance(error, Garbled | ssl.SSLError):
        return Trouble("garbled", member.address)
    if isinstance(error, OSError) and error.strerror:
        return Trouble("silent", member.address, error.strerror.lower())
    return Trouble("silent", member.address)
