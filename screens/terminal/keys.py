"""Bytes in, key events out. However the bytes are split, the events are the same."""

import re
from collections.abc import Mapping
from typing import NamedTuple

ENTER, BACKSPACE, ESCAPE, TAB, REPAINT = "enter", "backspace", "escape", "tab", "repaint"
UP, DOWN, LEFT, RIGHT = "up", "down", "left", "right"
HOME, END, PAGE_UP, PAGE_DOWN = "home", "end", "page up", "page down"
INTERRUPT, CLEAR_LINE = "interrupt", "clear line"
ARROWS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}


class Click(NamedTuple):
    x: int
    y: int


class CursorReport(NamedTuple):
    """The terminal's answer to `ESC[6n`, counted from 1."""

    row: int
    column: int


Event = str | Click | CursorReport  # a str is one typed character or one of the names above
KeyTable = Mapping[int, str]

_ESC, _CR, _LF, _BELL, _CSI = 0x1B, 0x0D, 0x0A, 0x07, 0x9B
_LONGEST_SEQUENCE = 64
_PRINTABLE = {code: chr(code) for code in range(0x20, 0x7F)}
_CONTROLS = {0x03: INTERRUPT, 0x08: BACKSPACE, 0x09: TAB, 0x0C: REPAINT, 0x15: CLEAR_LINE, 0x7F: BACKSPACE}

ASCII_KEYS: KeyTable = _PRINTABLE | _CONTROLS
CP437_KEYS: KeyTable = {**ASCII_KEYS, **{code: bytes((code,)).decode("cp437") for code in range(0x80, 0xFF)}}
LATIN_1_KEYS: KeyTable = {**ASCII_KEYS, **{code: chr(code) for code in range(0xA1, 0x100) if code != 0xAD}}
PETSCII_KEYS: KeyTable = {
    **{code: key.swapcase() for code, key in _PRINTABLE.items()},
    **{0xC1 + n: chr(ord("A") + n) for n in range(26)},
    **_CONTROLS,
    **{0x91: UP, 0x11: DOWN, 0x9D: LEFT, 0x1D: RIGHT, 0x13: HOME, 0x93: REPAINT, 0x14: BACKSPACE},
    **{0x8D: ENTER, 0xA0: " ", 0xA4: "_", 0x5F: ESCAPE, 0x03: ESCAPE},  # left arrow and RUN/STOP
}
ATASCII_KEYS: KeyTable = {
    **ASCII_KEYS,
    **{code | 0x80: key for code, key in _PRINTABLE.items() if code < 0x7B},  # typed in inverse video
    **{0x1C: UP, 0x1D: DOWN, 0x1E: LEFT, 0x1F: RIGHT, 0x9B: ENTER, 0x7E: BACKSPACE, 0xFE: BACKSPACE},
    **{0x7D: REPAINT, 0x7F: TAB},
}

# What follows `ESC [` or `ESC O`. K, V and U are SyncTERM's.
_SEQUENCES = {
    **{b"A": UP, b"B": DOWN, b"D": LEFT, b"C": RIGHT, b"M": ENTER, b"3~": BACKSPACE},
    **{b"H": HOME, b"1~": HOME, b"7~": HOME, b"F": END, b"K": END, b"4~": END, b"8~": END},
    **{b"V": PAGE_UP, b"5~": PAGE_UP, b"U": PAGE_DOWN, b"6~": PAGE_DOWN},
}
_CURSOR_REPORT = re.compile(rb"(\d{1,4});(\d{1,4})R")
_MOUSE_PRESS = re.compile(rb"<(\d{1,3});(\d{1,4});(\d{1,4})M")
_WHEEL = {64: UP, 65: DOWN}
_STRINGS = b"]P_^"  # these run until BEL or `ESC \`


class Decoder:
    def __init__(self, table: KeyTable, utf8: bool = False, eight_bit_csi: bool = False) -> None:
        self._table = table
        self._utf8 = utf8
        self._eight_bit_csi = eight_bit_csi
        self._sequence: bytearray | None = None  # what has followed ESC so far
        self._character = b""  # the start of a UTF-8 character
        self._line_end_twin = 0  # the byte that would be the other half of the last Enter

    @property
    def undecided(self) -> bool:
        """True while silence would settle something: call `lapse` after a generous wait."""
        return self._sequence is not None and (not self._sequence or self._sequence[0] in _STRINGS)

    def lapse(self) -> list[Event]:
        lone_escape = self._sequence == bytearray()
        if self.undecided:
            self._sequence = None
        return [ESCAPE] if lone_escape else []

    def feed(self, data: bytes, after_pause: bool = False) -> list[Event]:
        """`after_pause` tells Esc and then a letter from Alt with that letter, which is dropped."""
        events = (
            self.lapse() if after_pause and self._sequence == bytearray() and data[:1] not in b"[O]P" else []
        )
        for byte in data:
            event = self._plain(byte) if self._sequence is None else self._escaped(self._sequence, byte)
            if event is not None:
                events.append(event)
        return events

    def continue_from(self, other: "Decoder") -> None:
        self._sequence, self._line_end_twin = other._sequence, other._line_end_twin

    def _plain(self, byte: int) -> Event | None:
        if not byte:
            return None
        twin, self._line_end_twin = self._line_end_twin, 0
        started, self._character = self._character, b""
        if byte in (_CR, _LF):
            if byte == twin:
                return None
            self._line_end_twin = _CR + _LF - byte
            return ENTER
        if byte == _ESC or (byte == _CSI and self._eight_bit_csi):
            self._sequence = bytearray(b"" if byte == _ESC else b"[")
            return None
        if self._utf8 and byte >= 0x80:
            return self._unicode((started if byte < 0xC0 else b"") + bytes((byte,)))
        return self._table.get(byte)

    def _unicode(self, data: bytes) -> str | None:
        try:
            character = data.decode()
        except UnicodeDecodeError as error:
            self._character = data if error.reason == "unexpected end of data" else b""
            return None
        return character if character.isprintable() else None

    def _escaped(self, sequence: bytearray, byte: int) -> Event | None:
        if sequence and sequence[0] in _STRINGS and byte not in (_CR, _LF):
            if byte == _BELL or (byte == ord("\\") and sequence[-1] == _ESC):
                self._sequence = None
            sequence[1:] = (byte,)
            return None
        if sequence.startswith(b"[M"):  # an old-style mouse report: three more bytes of any value
            sequence.append(byte)
            if len(sequence) < 5:
                return None
            self._sequence = None
            return _mouse(*(value - 32 for value in sequence[2:]))
        if byte == _ESC:
            self._sequence = bytearray()
            return None if sequence else ESCAPE
        if not 0x20 <= byte < 0x7F:
            self._sequence = None
            return self._plain(byte)
        if len(sequence) < _LONGEST_SEQUENCE:
            sequence.append(byte)
        if _is_unfinished(sequence, byte):
            return None
        self._sequence = None
        return _meaning(bytes(sequence[1:])) if sequence[0] in b"[O" else None


def _is_unfinished(sequence: bytearray, last: int) -> bool:
    if len(sequence) == 1:
        return last in b"[O" + _STRINGS or last < 0x30
    if bytes(sequence) in (b"[M", b"[["):  # the second starts a Linux console function key
        return True
    if last == ord("$") and len(sequence) <= 4 and sequence[1:-1].isdigit():  # rxvt's shifted keys end so
        return False
    return last < (0x40 if sequence[0] in b"[O" else 0x30)


def _meaning(body: bytes) -> Event | None:
    if report := _CURSOR_REPORT.fullmatch(body):
        return CursorReport(int(report[1]), int(report[2]))
    if press := _MOUSE_PRESS.fullmatch(body):
        return _mouse(*map(int, press.groups()))
    return _SEQUENCES.get(body)


def _mouse(button: int, column: int, row: int) -> Event | None:
    return Click(column - 1, row - 1) if button == 0 else _WHEEL.get(button)
