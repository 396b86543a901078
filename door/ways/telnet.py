"""Telnet, and whatever else calls a telnet port: raw sockets, modem gateways and MUD clients.

We offer to echo and to take each key as it comes. A client that sends whole lines all the same does its own
echo, and we take that over only for a password, which is how telnet says "hide this".
"""

import re

from door.config import Config
from door.ways.line_mode import LineModeLine
from door.ways.stream import clean_terminal_name
from door.ways.telnet_commands import (
    ARE_YOU_THERE,
    BINARY,
    DO,
    DONT,
    ECHO,
    IAC,
    SB,
    SE,
    SUPPRESS_GO_AHEAD,
    TERMINAL_TYPE,
    WILL,
    WINDOW_SIZE,
    WONT,
    Command,
    CommandFilter,
)
from door.ways.telnet_options import Options
from door.ways.way import Accepted, Connection, Way
from engine.limits import Limits
from screens.terminal.kinds import MUD_CLIENTS, Kind
from screens.visit import Arrival

_OUR_OPTIONS = (ECHO, SUPPRESS_GO_AHEAD, BINARY)
_THEIR_OPTIONS = (TERMINAL_TYPE, WINDOW_SIZE, BINARY, SUPPRESS_GO_AHEAD)
_NAME_IS = b"\0"
_ASK_NAME = bytes((IAC, SB, TERMINAL_TYPE, 1, IAC, SE))
_BARE_CR = re.compile(rb"\r(?!\n)")

_SECONDS_FOR_FIRST_ANSWER = 0.25  # short, since a caller on a raw line never gives one
_SECONDS_FOR_PROMISED_NAME = 1.25
_SECONDS_FOR_SIZE = 0.15


class TelnetWay(Way):
    how_to_choose_port = "with --port"

    def __init__(self, config: Config) -> None:
        super().__init__("telnet", config.telnet.port)
        self._limits = config.limits

    async def accept(self, connection: Connection) -> Accepted:
        line = TelnetLine(self._limits)
        await connection.carry(line)
        return Accepted(line, Arrival("telnet"))


class TerminalPortWay(Way):
    """Telnet on a port that the sysop keeps for one kind of terminal."""

    def __init__(self, terminal: Kind, port: int, limits: Limits) -> None:
        super().__init__(terminal.name, port)
        self._terminal = terminal
        self._limits = limits

    async def accept(self, connection: Connection) -> Accepted:
        line = TelnetLine(self._limits)
        await connection.carry(line)
        return Accepted(line, Arrival("telnet", self._terminal, terminal_is_fixed=True))


class TelnetLine(LineModeLine):
    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        self._commands = CommandFilter()
        self._outbox = bytearray()  # of commands
        self._ours = Options(_OUR_OPTIONS, WILL, WONT, self._outbox)
        self._theirs = Options(_THEIR_OPTIONS, DO, DONT, self._outbox)
        self._speaks_telnet = False
        self._has_promised_keys = False  # by agreeing to our echo and to go without go-aheads
        self._is_mirror = False  # a gateway that sends back all it is sent, so its answers mean nothing
        self._hides_typing = False

    async def negotiate(self) -> None:
        for option in _OUR_OPTIONS:
            self._ours.ask(option, True)
        for option in (TERMINAL_TYPE, WINDOW_SIZE, BINARY):
            self._theirs.ask(option, True)
        self._send_commands()
        await self.wait_until(self._name_is_settled, _SECONDS_FOR_FIRST_ANSWER)
        if self._theirs.is_on(TERMINAL_TYPE):
            await self.wait_until(self._name_is_settled, _SECONDS_FOR_PROMISED_NAME)
        if self._name_is_settled():
            await self.wait_until(self._size_is_settled, _SECONDS_FOR_SIZE)

    def unwrap(self, data: bytes) -> bytes:
        if self._speaks_telnet or not self.has_parity:  # with its parity bit, DEL looks like IAC
            data = self._commands.typed(data, self._obey)
        return self.watch_for_lines(data)

    def send(self, data: bytes) -> None:
        if BINARY in self._ours.refused:
            data = _BARE_CR.sub(b"\r\0", data)
        super().send(data.replace(b"\xff", b"\xff\xff"))

    def hide_typing(self, hidden: bool) -> None:
        if hidden == self._hides_typing:
            return
        self._hides_typing = hidden
        if self.sends_lines and self._speaks_telnet:
            self._ours.ask(ECHO, hidden)
            self.follow_line_mode()

    def follow_line_mode(self) -> None:
        sends_lines = bool(self.seems_to_send_lines)
        is_refused = ECHO in self._ours.refused
        if sends_lines != self.sends_lines and self._speaks_telnet and not is_refused:
            self._ours.ask(ECHO, self._hides_typing or not sends_lines)
        self.sends_lines = sends_lines
        self.echoes_itself = (sends_lines or is_refused) and not self._ours.is_on(ECHO)
        self._send_commands()

    def _send_commands(self) -> None:
        if self._outbox:
            super().send(bytes(self._outbox))
            self._outbox.clear()

    def _obey(self, command: Command) -> None:
        verb, option, details = command
        if verb == ARE_YOU_THERE:
            self.is_hailed = True
        elif verb == SB and option == TERMINAL_TYPE and details.startswith(_NAME_IS):
            self._take_name(details.removeprefix(_NAME_IS).decode("ascii", "replace"))
        elif size := command.window_size:
            columns, _ = size
            self.size = size if columns else None
        elif verb != SB and option is not None:
            self._negotiate_option(verb, option)

    def _negotiate_option(self, verb: int, option: int) -> None:
        if (verb, option) == (DO, TERMINAL_TYPE) and not self._theirs.is_on(TERMINAL_TYPE):
            self._is_mirror = True  # no client asks what terminal a server is
        if self._is_mirror:
            return
        self._speaks_telnet = True
        had_promised_name = self._theirs.is_on(TERMINAL_TYPE)
        options = self._ours if verb in (DO, DONT) else self._theirs
        if verb in (DO, WILL):
            options.heard_yes(option)
        else:
            options.heard_no(option)
        if self._theirs.is_on(TERMINAL_TYPE) and not had_promised_name and not self.terminal_name:
            self._outbox += _ASK_NAME
        if options is self._ours and option in (ECHO, SUPPRESS_GO_AHEAD):
            self._follow_agreement()
        self._send_commands()

    def _take_name(self, name: str) -> None:
        if not self.terminal_name:
            self.terminal_name = clean_terminal_name(name) or "unknown"
            self._follow_agreement()

    def _follow_agreement(self) -> None:
        """A client that has agreed to nothing either way is judged by what it sends."""
        had_promised_keys = self._has_promised_keys
        is_mud_client = self.terminal_name.lower().startswith(MUD_CLIENTS)
        agrees = self._ours.is_on(ECHO) and self._ours.is_on(SUPPRESS_GO_AHEAD)
        self._has_promised_keys = agrees and not is_mud_client and not self._is_hiding_a_line()
        if self._has_promised_keys:
            self.seems_to_send_lines = False
        elif had_promised_keys:
            self.seems_to_send_lines = None
        wants_lines = is_mud_client or SUPPRESS_GO_AHEAD in self._ours.refused
        if wants_lines and self.seems_to_send_lines is None:
            self.seems_to_send_lines = True
        self.follow_line_mode()

    def _is_hiding_a_line(self) -> bool:
        return self.sends_lines and self._hides_typing

    def _name_is_settled(self) -> bool:
        return bool(self.terminal_name) or self._will_not_report(TERMINAL_TYPE)

    def _size_is_settled(self) -> bool:
        return self.size is not None or self._will_not_report(WINDOW_SIZE)

    def _will_not_report(self, option: int) -> bool:
        return self.closed or option in self._theirs.refused
