"""Takes an SSH connection as far as its terminal session."""

import asyncio
import struct
import time

import asyncssh
from asyncssh.constants import MSG_DISCONNECT

from door.config import Config
from door.ways.ssh.host_keys import host_keys
from door.ways.ssh.line import SshLine
from door.ways.ssh.protocol import VERSION, SshProtocol, server_options
from door.ways.ssh.wire import Turns, Wire
from door.ways.way import Accepted, Connection, Way
from engine.club.accounts import SshKey
from engine.service.log import log
from engine.service.service import Service
from engine.store.errors import StoreError
from screens.visit import Arrival

_BLOCK, _LEAST_PADDING = 8, 4  # bytes; RFC 4253, section 6
# What a client is told, by the reason in the log. There is no terminal yet, so there is no language either.
_LAST_WORDS = {
    "flood": "TOO MUCH INPUT AT ONCE",
    "login": "THAT TOOK TOO LONG. PLEASE CALL AGAIN.",
    "server_down": "THE SERVER IS SHUTTING DOWN",
}


class SshWay(Way):
    how_to_choose_port = "with --ssh-port"

    def __init__(self, config: Config, service: Service) -> None:
        super().__init__("ssh", config.ssh.port)
        self._limits = config.limits
        self._service = service
        self._options = server_options(host_keys(service.store))
        self._turns = Turns()

    async def accept(self, connection: Connection) -> Accepted | None:
        started = time.monotonic()
        line = SshLine(self._limits)
        protocol = SshProtocol(self._options, line, self._is_known)
        wire = Wire(protocol, line, self._turns, self._limits)
        socket = await connection.feed(wire)
        connection.closing.callback(socket.abort)
        connection.closing.callback(line.stop_timer)
        try:
            while not (line.has_started or line.closed or line.flooded):
                await line.wait(self._limits.login_seconds)
            account_id = await self._owner_of(line.ssh_key)
        except asyncio.CancelledError:  # the server's deadline, or its shutdown
            is_late = time.monotonic() - started >= self._limits.login_seconds - 0.1
            _turn_away(protocol, connection, started, "login" if is_late else "server_down")
            raise
        if not line.has_started:
            _turn_away(protocol, connection, started, "flood" if line.flooded else _failure(protocol))
            return None
        connection.adopt(line)
        return Accepted(line, Arrival("ssh", account_id=account_id))

    def refusal(self, words: str) -> bytes:
        """A client shows the reason of a disconnect message, which may come before any encryption."""
        reason = words.encode()
        no_language = struct.pack("!I", 0)
        payload = struct.pack("!BII", MSG_DISCONNECT, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(reason))
        return f"SSH-2.0-{VERSION}\r\n".encode() + _clear_packet(payload + reason + no_language)

    async def _is_known(self, key: SshKey) -> bool:
        return await self._owner_of(key) is not None

    async def _owner_of(self, key: SshKey | None) -> str | None:
        """If the store cannot tell, the caller logs in like anyone."""
        if not key:
            return None
        try:
            owner = await self._service.read(self._service.store.ssh_keys.owner, key)
        except StoreError as error:
            self._service.report(error)
            return None
        return owner.id if owner else None


def _turn_away(protocol: SshProtocol, connection: Connection, started: float, reason: str) -> None:
    if reason in _LAST_WORDS:
        protocol.disconnect(asyncssh.DISC_BY_APPLICATION, _LAST_WORDS[reason])
    log.info("nobody by ssh from %s, %.0f s, %s", connection.address, time.monotonic() - started, reason)


def _failure(protocol: SshProtocol) -> str:
    """In our own words, since the library's can quote the caller."""
    if isinstance(protocol.failure, asyncssh.KeyExchangeFailed):
        return "no algorithm in common"
    if isinstance(protocol.failure, asyncssh.ProtocolError | asyncssh.ProtocolNotSupported):
        return "not valid SSH"
    return "hung up"


def _clear_packet(payload: bytes) -> bytes:
    unpadded = struct.calcsize("!IB") + len(payload)
    padding = _LEAST_PADDING + -(unpadded + _LEAST_PADDING) % _BLOCK
    return struct.pack("!IB", 1 + len(payload) + padding, padding) + payload + bytes(padding)
