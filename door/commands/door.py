"""`flutdoor door`."""

import os
import socket
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import UTC, datetime

from door.assembly import open_store
from door.bbs.dropfile import DropFile, read_drop_file, socket_named_in
from door.bbs.host_codes import defuse_file
from door.config import Config, find_config, load_config
from door.logs import LogWriter
from door.single_call import exit_now, run_call
from door.ways import host_io
from door.ways.stream import StreamLine
from engine.errors import BadInput
from engine.service.log import log
from engine.text import one_line
from screens.terminal.kinds import KINDS, Size
from screens.visit import Arrival

_LINGER = 0.25  # Synchronet and WWIV drop what they have not yet read when the door exits
_CONNECT_SECONDS = 5


def run(arguments: Namespace) -> int:
    config = None
    try:
        config = load_config(find_config(arguments.config, started_by_bbs=True), arguments.data)
        drop = read_drop_file(arguments.dropfile, os.environ)
        connection = _connection(arguments, drop.socket)
    except BadInput as fault:
        return _fail(arguments, config, fault)
    by_host = "plain" if not drop.ansi else "utf8" if drop.encoding == "utf8" else "ansi"
    arrival = Arrival(
        "door",
        KINDS[arguments.terminal or by_host],
        terminal_is_fixed=bool(arguments.terminal),
        identity=drop.identity,
        language=drop.language,
    )

    def size() -> Size | None:
        from_file = (drop.width or 80, drop.height or 24) if drop.width or drop.height else None
        window = host_io.window_size()
        # WWIV's pty claims 25 rows whatever the caller has, and the 25th is often a status line.
        return arguments.size or from_file or ((80, 24) if window == (80, 25) else window)

    with connection as channel:
        run_call(
            config, channel, _line(config, arguments.telnet), arrival, size, _seconds_left(drop), _LINGER
        )
    exit_now()


def _connection(arguments: Namespace, handle: int | None) -> AbstractContextManager[host_io.Channel]:
    if channel := _socket(arguments, handle):
        return nullcontext(channel)
    if arguments.io == "socket":
        raise BadInput("the drop file names no socket that was passed to us; leave out --io socket")
    return host_io.standard_streams()


def _socket(arguments: Namespace, handle: int | None) -> host_io.Channel | None:
    if arguments.connect is not None:
        return _call_back(arguments.connect)
    return None if arguments.io == "stdio" or handle is None else host_io.inherited_socket(handle)


def _call_back(port: int) -> host_io.Channel:
    try:
        connection = socket.create_connection(("127.0.0.1", port), _CONNECT_SECONDS)
    except OSError as error:
        raise BadInput(
            f"--connect {port}: the BBS does not answer there: {error.strerror or error}"
        ) from None
    connection.settimeout(None)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return host_io.socket_channel(connection)


def _line(config: Config, telnet: bool) -> StreamLine:
    if not telnet:
        return StreamLine(config.limits)
    from door.ways.telnet import TelnetLine

    line = TelnetLine(config.limits)
    line.opens_negotiation = False  # the BBS has done that
    return line


def _seconds_left(drop: DropFile) -> float | None:
    if drop.logoff:
        return (drop.logoff - datetime.now(UTC)).total_seconds()
    return None if drop.minutes is None else max(30, drop.minutes * 60)  # 0 means less than a minute


def _fail(arguments: Namespace, config: Config | None, fault: BadInput) -> int:
    """Tell the caller, the log and stderr; but once only where stderr is the caller too."""
    if config:
        with LogWriter(open_store(config).folder, echo=False):
            log.error("%s", fault)
    words = f"\r\nflutdoor: {one_line(fault)}\r\nThe door cannot open. Please tell your sysop.\r\n"
    data = defuse_file(words.encode("ascii", "backslashreplace"))
    with suppress(BadInput, OSError):
        if channel := _socket(arguments, socket_named_in(arguments.dropfile, os.environ)):
            channel.write(data)
        else:
            os.write(host_io.STDOUT, data)
            if host_io.stderr_is_stdout():
                return 2
    raise fault
