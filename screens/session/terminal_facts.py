"""What the line and the probes say of the caller's terminal, and what follows for how we serve it."""

from collections.abc import Callable

from screens.session.display import Display
from screens.session.line import Line
from screens.session.probes import CHARSET, SIZE, WIDTH, Probes
from screens.terminal.ansi import ASK_FONT, ASK_MAKER
from screens.terminal.kinds import ANSI, SYNCTERM, UTF8, UTF8_NARROW, Kind, Size


class TerminalFacts:
    def __init__(self, line: Line, probes: Probes, send: Callable[[bytes], None], largest: Size) -> None:
        self.named_kind: Kind | None = None  # while its name is all that we go by, a probe may overrule it
        self._line = line
        self._probes = probes
        self._send = send
        self._largest = largest

    def fitted(self, kind: Kind) -> Kind:
        """The form of `kind` that this terminal can show."""
        return UTF8_NARROW if kind is UTF8 and self._probes.draws_double else kind

    def corrected(self, kind: Kind) -> Kind:
        """`kind` itself, unless the probes have shown it to be wrong."""
        if self.named_kind in (ANSI, UTF8) and self._probes.shows_utf8 is not None:
            kind = UTF8 if self._probes.shows_utf8 else ANSI
        return self.fitted(kind)

    def usable_size(self, kind: Kind) -> Size:
        return kind.usable_size(self._line.size or self._probes.size, self._largest)

    def has_xterm_modes(self, kind: Kind) -> bool:
        if self._line.sends_lines:  # a click or a paste's marks would show as text, and wait for Enter
            return False
        if kind.takes_escapes and self._probes.is_like_syncterm:
            return True
        return kind.has_xterm_modes(self._line.terminal_name)

    def probe(self, kind: Kind) -> None:
        """Asks what is still worth knowing of a terminal of that kind."""
        if not kind.takes_escapes or kind.is_browser or self._line.sends_lines:
            return
        if self.named_kind and not self._line.size:
            self._probes.ask(SIZE, self._send)
        if self.named_kind in (ANSI, UTF8):
            self._probes.ask(CHARSET, self._send)
        if kind is UTF8:
            self._probes.ask(WIDTH, self._send)
        if not self.has_xterm_modes(kind):
            self._probes.ask(ASK_MAKER, self._send)

    def own_font(self) -> int | None:
        """None if it has no choice of fonts. The first call asks, and gives the usual one meanwhile."""
        if not self._probes.is_like_syncterm and not self._line.terminal_name.lower().startswith(SYNCTERM):
            return None
        self._probes.ask(ASK_FONT, self._send)
        return self._probes.own_font

    def choose_font(self, display: Display) -> None:
        display.own_font = self._probes.own_font
        if display.kind.font is not None and self.own_font() is not None:
            display.set_font(display.kind.font)
