"""`flutdoor door`: one call from a BBS, whose drop file says who is calling and how to reach them.

Only once the config is read is it known whether the call needs the games or a link. Just that is then loaded.
"""

import errno
import os
import socket
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import UTC, datetime
from functools import partial

from door.bbs.dropfile import DropFile, read_drop_file, socket_named_in
from door.config import Config, find_config, load_config
from door.quick_start import exit_now, loading_quickly
from door.ways import host_io
from door.ways.host_call import MEMBER_FILE, HostCall
from engine.errors import BadInput
from engine.text import one_line

_LINGER_SECONDS = 0.25  # Synchronet and WWIV drop what they have not yet read when the door exits
_SECONDS_IN_MINUTE_ZERO = 30  # hosts round the time left down
_USUAL_COLUMNS = 80
_USUAL_ROWS = 24
_TERMINAL_BY_ENCODING = {"cp437": "ansi", "utf8": "utf8", "latin1": "amiga", "ascii": "plain"}


def run(arguments: Namespace) -> int:
    config = None
    try:
        config = load_config(find_config(arguments.config, started_by_bbs=True), arguments.data)
        drop = read_drop_file(arguments.dropfile, os.environ)
        connection = _connection(arguments, config, drop.socket)
    except BadInput as fault:
        return _fail(arguments, config, fault)
    call = _host_call(arguments, config, drop)
    measure = partial(_size, arguments, drop)
    has_sysop_level = drop.has_level(config.sysop_level)  # kept out of `call`, which a hub is sent
    with connection as channel:
        if os.path.lexists(os.path.join(config.data, MEMBER_FILE)):
            with loading_quickly(needs_tls=True):
                from door.linked_call import LinkedCall
            LinkedCall(config, channel, call, measure, _LINGER_SECONDS, has_sysop_level).run()
        else:
            with loading_quickly():
                from door.single_call import run_call
            arrival = call.arrival("door")._replace(has_sysop_level=has_sysop_level)
            run_call(config, channel, call.line(config.limits), arrival, measure, _LINGER_SECONDS)
    exit_now()


def _host_call(arguments: Namespace, config: Config, drop: DropFile) -> HostCall:
    return HostCall(
        terminal=arguments.terminal or _terminal_name(drop),
        terminal_is_fixed=bool(arguments.terminal),
        identity=drop.identity,
        language=config.language_at(drop.language),
        seconds_left=_seconds_left(drop),
    )


def _terminal_name(drop: DropFile) -> str:
    if not drop.ansi:
        return "plain"
    return _TERMINAL_BY_ENCODING[drop.encoding]


def _seconds_left(drop: DropFile) -> float | None:
    if drop.logoff:
        return (drop.logoff - datetime.now(UTC)).total_seconds()
    if drop.minutes is None:
        return None
    return max(_SECONDS_IN_MINUTE_ZERO, drop.minutes * 60)


def _size(arguments: Namespace, drop: DropFile) -> tuple[int, int] | None:
    from_flag: tuple[int, int] | None = arguments.size
    if from_flag:
        return from_flag
    if drop.width or drop.height:
        return drop.width or _USUAL_COLUMNS, drop.height or _USUAL_ROWS
    window = host_io.window_size()
    if window == (80, 25):  # WWIV's pty claims that whatever the caller has; row 25 is often a status line
        return _USUAL_COLUMNS, _USUAL_ROWS
    return window


def _connection(
    arguments: Namespace, config: Config, handle: int | None
) -> AbstractContextManager[host_io.Channel]:
    channel = _socket(arguments, handle)
    if channel:
        return nullcontext(channel)
    if arguments.io == "socket":
        raise BadInput("the drop file names no socket that was passed to us; leave out --io socket")
    if handle is not None and arguments.io == "auto":
        _log(config, f"the drop file's socket {handle} cannot be used ({_why_not(handle)}); using stdio")
    return host_io.standard_streams()


def _why_not(handle: int) -> str:
    try:
        socket.socket(fileno=handle).detach()
    except OSError as error:
        if error.errno in (errno.EBADF, errno.ENOTSOCK):
            return "the BBS has passed on no socket of that number"
        return error.strerror or str(error)
    return "the system gives no cause"


def _log(config: Config, line: object) -> None:
    with loading_quickly():
        from door.assembly import open_store
        from door.logs import LogWriter
        from engine.service.log import log

    with LogWriter(open_store(config).folder, echo=False):
        log.error("%s", line)


def _socket(arguments: Namespace, handle: int | None) -> host_io.Channel | None:
    if arguments.connect is not None:
        return host_io.connect_back(arguments.connect)
    if arguments.io == "stdio" or handle is None:
        return None
    return host_io.inherited_socket(handle)


def _fail(arguments: Namespace, config: Config | None, fault: BadInput) -> int:
    """Tells the log, the caller and stderr; but only once where stderr is the caller too."""
    from door.bbs.host_codes import defuse_file

    if config:
        _log(config, fault)
    words = f"\r\nflutdoor: {one_line(fault)}\r\nThe door cannot open. Please tell your sysop.\r\n"
    data = defuse_file(words.encode("ascii", "backslashreplace"))
    with suppress(BadInput, OSError):
        channel = _socket(arguments, socket_named_in(arguments.dropfile, os.environ))
        if channel:
            channel.write(data)
        else:
            os.write(host_io.STDOUT, data)
            if host_io.stderr_is_stdout():
                return 2
    raise fault
