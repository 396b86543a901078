"""The PROXY protocol, versions 1 and 2, by which a load balancer says who is really calling.

Its header comes before anything else, a TLS handshake too. We read exactly that much from the bare socket,
so no way in needs to know of it.
"""

import asyncio
import socket
import struct
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address

from engine.errors import BadInput

_START_OF_TEXT = b"PROXY "
_START_OF_BINARY = b"\r\n\r\n\0\r\nQUIT\n"
_LONGEST_TEXT = 107
_BINARY_HEAD = struct.Struct("!12sBBH")  # signature, version and command, family, length of the rest
_LOCAL, _PROXIED = 0x20, 0x21  # LOCAL is the balancer's own call, such as a health check
_IPV4, _IPV6 = 1, 2
# The same machine may also make plain calls, in which it waits for us to speak first.
_SECONDS_FOR_START = 0.5
_SHORTEST_LOOK, _LONGEST_LOOK = 0.001, 0.02


async def read_proxy_header(accepted: socket.socket) -> str | None:
    """The caller's address; None if there is no header, or it names nobody. Raises BadInput or OSError."""
    start = await _peek_at_start(accepted)
    if start == _START_OF_TEXT:
        return await _read_text(accepted)
    if start == _START_OF_BINARY:
        return await _read_binary(accepted)
    return None


async def _peek_at_start(accepted: socket.socket) -> bytes | None:
    """It polls, since not every system's event loop can wait for a socket without reading from it."""
    waited, pause = 0.0, _SHORTEST_LOOK
    while waited < _SECONDS_FOR_START:
        with suppress(BlockingIOError):
            seen = accepted.recv(len(_START_OF_BINARY), socket.MSG_PEEK)
            for start in (_START_OF_TEXT, _START_OF_BINARY):
                if seen.startswith(start):
                    return start
            may_become_one = _START_OF_TEXT.startswith(seen) or _START_OF_BINARY.startswith(seen)
            if not seen or not may_become_one:
                return None
        await asyncio.sleep(pause)
        waited += pause
        pause = min(2 * pause, _LONGEST_LOOK)
    return None


async def _read_text(accepted: socket.socket) -> str | None:
    line = b""
    while not line.endswith(b"\n"):
        if len(line) == _LONGEST_TEXT:
            raise BadInput("a PROXY header with no end")
        line += await _read_exactly(accepted, 1)
    with suppress(ValueError):
        match line.decode("ascii").split():
            case ["PROXY", "UNKNOWN", *_]:
                return None
            case ["PROXY", "TCP4", source, _, _, _]:
                return str(IPv4Address(source))
            case ["PROXY", "TCP6", source, _, _, _] if "%" not in source:  # a zone could hold any text
                return str(IPv6Address(source))
    raise BadInput("a PROXY header without a valid address")


async def _read_binary(accepted: socket.socket) -> str | None:
    _, command, family_and_protocol, length = _BINARY_HEAD.unpack(
        await _read_exactly(accepted, _BINARY_HEAD.size)
    )
    if command not in (_LOCAL, _PROXIED):
        raise BadInput("a PROXY header of an unknown version or command")
    addresses = await _read_exactly(accepted, length)  # extensions may follow them, and are of no use to us
    family = family_and_protocol >> 4
    if command == _LOCAL or family not in (_IPV4, _IPV6):
        return None
    try:
        return str(IPv4Address(addresses[:4]) if family == _IPV4 else IPv6Address(addresses[:16]))
    except ValueError:
        raise BadInput("a PROXY header without a valid address") from None


async def _read_exactly(accepted: socket.socket, count: int) -> bytes:
    data = bytearray()
    while len(data) < count:
        more = await asyncio.get_running_loop().sock_recv(accepted, count - len(data))
        if not more:
            raise ConnectionResetError("hung up within a PROXY header")
        data += more
    return bytes(data)
