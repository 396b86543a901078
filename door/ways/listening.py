"""Opens a port and takes its TCP connections.

asyncio's own server would start reading from each at once. Ours hands over the bare socket, so that the
limits come before any handshake, and a way in can pass the socket on to a library.
"""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from door.ways.way import Connection, Way
from engine.errors import BadInput
from engine.service.log import log

_BACKLOG = 1024
_SECONDS_BEFORE_RETRY = 1.0
_KEEPALIVE = {
    "TCP_KEEPIDLE": 60,  # seconds of quiet before the first probe
    "TCP_KEEPALIVE": 60,  # the same, on macOS
    "TCP_KEEPINTVL": 20,  # seconds between probes that get no answer
    "TCP_KEEPCNT": 6,  # so many of those end the call
}
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_HANG_UPS_ON_WINDOWS = (
    64,  # ERROR_NETNAME_DELETED
    1236,  # ERROR_CONNECTION_ABORTED
    10053,  # WSAECONNABORTED
    10054,  # WSAECONNRESET
    10057,  # WSAENOTCONN
)


def open_port(host: str, way: Way) -> list[socket.socket]:
    """A listening socket for each address of `host`."""
    try:
        return _bind(host, way.port)
    except (OSError, UnicodeError) as error:
        raise BadInput(_cannot_listen(host, way, error)) from None


async def take_connections(listener: socket.socket, connected: Callable[[Connection], None]) -> None:
    """Runs until it is cancelled."""
    loop = asyncio.get_running_loop()
    while True:
        try:
            accepted, address = await loop.sock_accept(listener)
        except OSError as error:  # unless something has run out, it concerns only that one caller
            if error.errno in _SHORTAGES:
                log.error("cannot take a call: %s", error.strerror)
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)
        else:
            with suppress(OSError):  # the caller may have gone already
                accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                _keep_alive(accepted)
            connected(Connection(accepted, address[0]))
        await asyncio.sleep(0)  # or a rush of connections would hold up everyone's keys


def report_unless_hang_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """For the loop's errors. On Windows, asyncio itself trips over callers who have reset the connection."""
    error = context.get("exception")
    if getattr(error, "winerror", None) not in _HANG_UPS_ON_WINDOWS:
        loop.default_exception_handler(context)


def _keep_alive(accepted: socket.socket) -> None:
    """Routers forget a call that is quiet for a few minutes. The probes also find a caller who is gone."""
    accepted.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            accepted.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def _bind(host: str, port: int) -> list[socket.socket]:
    listeners = []
    with ExitStack() as undo:
        for family, address in _addresses(host):
            ip, _, *ipv6_scope = address
            listener = socket.create_server((ip, port, *ipv6_scope), family=family, backlog=_BACKLOG)
            undo.enter_context(listener)
            listener.setblocking(False)
            listeners.append(listener)
            port = listener.getsockname()[1]  # so that port 0 picks the same one for every address
        undo.pop_all()
    return listeners


def _addresses(host: str) -> list[tuple[socket.AddressFamily, tuple[Any, ...]]]:
    name = None if host in ("", "::") else host  # None: all addresses, of IPv4 too
    found = socket.getaddrinfo(name, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    addresses = [(family, address) for family, _, _, _, address in found if _system_has(family)]
    if not addresses:
        raise OSError(errno.EAFNOSUPPORT, "no address of a kind that this system has")
    return list(dict.fromkeys(addresses))


def _system_has(family: socket.AddressFamily) -> bool:
    try:
        socket.socket(family).close()
    except OSError:
        return False
    return True


def _cannot_listen(host: str, way: Way, error: Exception) -> str:
    other = f"choose another {way.how_to_choose_port}"
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"port {way.port} is already in use; stop what is using it, or {other}"
    if code == errno.EACCES:
        return f"port {way.port} needs privileges; {other}, above 1023"
    return f"cannot listen on {host!a}, port {way.port}; give an address of this machine, or 0.0.0.0 for all"
