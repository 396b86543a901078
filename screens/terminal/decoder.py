"""Bytes in, events out. However the bytes are split, the events are the same.

A byte is a key by the terminal's table, unless it is part of a UTF-8 character or of an escape sequence.
A sequence that we do not know is dropped whole. Between the two marks of a bracketed paste, keys are
gathered into one `Paste`, so that none of them acts.

A BBS turns our CP437 into UTF-8 for a caller who needs that, but passes their keys on as they are. A decoder
with both `utf8` and a CP437 table reads either: what is valid UTF-8 is that, and the rest goes by the table.
Nobody types the CP437 that would pass for UTF-8, such as a piece of a frame followed by an accented letter.
"""

import re

from screens.terminal.events import Click, CursorReport, FontReport, Key, MakerReport, Paste, TerminalEvent
from screens.terminal.keys import DOWN, ENTER, ESCAPE, ESCAPE_SEQUENCES, KEYPAD, TAB, UP, KeyTable

_NUL, _BELL, _LF, _CR, _ESC, _CSI = 0x00, 0x07, 0x0A, 0x0D, 0x1B, 0x9B
_OTHER_LINE_END = {_CR: _LF, _LF: _CR}
_UTF8_STARTS = range(0xC2, 0xF5)
_LONGEST_SEQUENCE = 64
LONGEST_PASTE = 2048  # characters; no field takes as many

_KEY_STARTS = b"[O"
_STRING_STARTS = b"]P_^"  # these run until BEL or `ESC \`
_PASTE_START, _PASTE_END = b"[200~", b"[201~"
_CURSOR_REPORT = re.compile(rb"(\d{1,4});(\d{1,4})R")
_MOUSE_PRESS = re.compile(rb"<(\d{1,3});(\d{1,4});(\d{1,4})M")
# SyncTERM's answer spells "CTerm". fTelnet gives that of VTX, which spells its own name.
_MAKERS_LIKE_SYNCTERM = (b"=67;84;101;114;109", b"?50;86;84;88")
_FONT_REPORT = b"=1;"  # then the first free slot, the last result, and the four fonts in use
_OLD_MOUSE = b"[M"  # three bytes follow: button, column and row, each plus 32
_LEFT_BUTTON = 0
_WHEEL = {64: UP, 65: DOWN}
_PASTED_AS = {ENTER: "\n", TAB: " "}


class Decoder:
    def __init__(self, table: KeyTable, utf8: bool = False, eight_bit_csi: bool = False) -> None:
        self._table = table
        self._utf8 = utf8
        self._eight_bit_csi = eight_bit_csi
        self._sequence: bytearray | None = None  # what has followed ESC so far
        self._character = b""  # the start of a UTF-8 character
        self._rest_of_enter: int | None = None  # the LF after a CR, or the CR after an LF
        self._pasted: list[str] | None = None  # the characters of an open paste

    @property
    def in_paste(self) -> bool:
        return self._pasted is not None

    @property
    def holds_a_key(self) -> bool:
        """True while a byte may be a key of the table, or the start of UTF-8: call `lapse` soon."""
        return bool(self._character) and self._character[0] in self._table

    @property
    def undecided(self) -> bool:
        """True while silence would settle something: call `lapse` after a generous wait."""
        return self._after_lone_escape or self._in_string or self.in_paste

    def lapse(self) -> list[TerminalEvent]:
        """Nothing more has come: a lone ESC was the Esc key, and an open string or paste has lost its end."""
        if self.holds_a_key and not self.in_paste:
            return list(self._give_up_character())
        if self.in_paste:
            self._sequence = None
            return [self._end_paste()]
        if self._after_lone_escape:
            self._sequence = None
            return [Key(ESCAPE)]
        if self._in_string:
            self._sequence = None
        return []

    def feed(self, data: bytes, after_pause: bool = False) -> list[TerminalEvent]:
        """`after_pause` tells Esc and then a letter from Alt with that letter, which is dropped."""
        events: list[TerminalEvent] = []
        if after_pause and self._after_lone_escape and not self.in_paste and data[:1] not in b"[O]P":
            events += self.lapse()
        for byte in data:
            if self._character and not _is_start_of_utf8(self._character + bytes([byte])):
                for key in self._give_up_character():
                    self._deliver(key, events)
            if event := self._take(byte):
                self._deliver(event, events)
        return events

    def continue_from(self, other: "Decoder") -> None:
        """Take over what `other` has begun, when the caller changes terminal."""
        self._sequence = other._sequence
        self._rest_of_enter = other._rest_of_enter
        self._pasted = other._pasted

    @property
    def _after_lone_escape(self) -> bool:
        return self._sequence == bytearray()

    @property
    def _in_string(self) -> bool:
        if not self._sequence:
            return False
        return self._sequence[0] in _STRING_STARTS

    def _deliver(self, event: TerminalEvent, events: list[TerminalEvent]) -> None:
        if self._pasted is not None and isinstance(event, Key):
            _add_to_paste(self._pasted, event)
        else:
            events.append(event)

    def _give_up_character(self) -> list[Key]:
        """It was not UTF-8 after all."""
        held, self._character = self._character, b""
        return [Key(self._table[byte]) for byte in held if byte in self._table]

    def _take(self, byte: int) -> TerminalEvent | None:
        if self._sequence is None:
            return self._take_plain(byte)
        if self._in_string and byte not in (_CR, _LF):  # Enter gets out of a string that never ends
            self._take_in_string(self._sequence, byte)
            return None
        if self._sequence.startswith(_OLD_MOUSE):
            return self._take_in_old_mouse_report(self._sequence, byte)
        return self._take_in_sequence(self._sequence, byte)

    def _take_plain(self, byte: int) -> Key | None:
        if byte == _NUL:
            return None
        rest_of_enter, self._rest_of_enter = self._rest_of_enter, None
        if byte == rest_of_enter:
            return None
        if byte in (_CR, _LF):
            self._rest_of_enter = _OTHER_LINE_END[byte]
            return Key(ENTER)
        if byte == _ESC:
            self._sequence = bytearray()
        elif byte == _CSI and self._eight_bit_csi:
            self._sequence = bytearray(b"[")
        elif self._utf8 and (self._character or byte in _UTF8_STARTS):
            return self._take_utf8(byte)
        elif byte in self._table:
            return Key(self._table[byte])
        return None

    def _take_utf8(self, byte: int) -> Key | None:
        self._character += bytes([byte])
        character = self._character.decode(errors="ignore")
        if not character:  # more is to come
            return None
        self._character = b""
        return Key(character) if character.isprintable() else None

    def _take_in_string(self, string: bytearray, byte: int) -> None:
        if byte == _BELL or (string[-1] == _ESC and byte == ord("\\")):
            self._sequence = None
        else:
            string[1:] = [byte]  # only its first and latest byte matter

    def _take_in_old_mouse_report(self, report: bytearray, byte: int) -> TerminalEvent | None:
        report.append(byte)
        values = report.removeprefix(_OLD_MOUSE)
        if len(values) < 3:
            return None
        self._sequence = None
        button, column, row = (value - 32 for value in values)
        return _mouse_event(button, column, row)

    def _take_in_sequence(self, sequence: bytearray, byte: int) -> TerminalEvent | None:
        if byte == _ESC:
            self._sequence = bytearray()
            return None if sequence else Key(ESCAPE)
        if not 0x20 <= byte < 0x7F:  # no part of any sequence, so this one was cut short
            self._sequence = None
            return self._take_plain(byte)
        if len(sequence) < _LONGEST_SEQUENCE:
            sequence.append(byte)
        if _is_unfinished(sequence, byte):
            return None
        self._sequence = None
        return self._finish_sequence(bytes(sequence))

    def _finish_sequence(self, sequence: bytes) -> TerminalEvent | None:
        if sequence == _PASTE_START and not self.in_paste:
            self._pasted = []
        elif sequence == _PASTE_END and self.in_paste:
            return self._end_paste()
        elif sequence in KEYPAD:
            return Key(KEYPAD[sequence])
        elif sequence[0] in _KEY_STARTS:
            return _meaning(sequence[1:])
        return None

    def _end_paste(self) -> Paste:
        text = "".join(self._pasted or [])
        self._pasted = self._rest_of_enter = None
        return Paste(text)


def _is_start_of_utf8(data: bytes) -> bool:
    """A whole character counts too."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data"
    return True


def _add_to_paste(pasted: list[str], key: Key) -> None:
    if len(pasted) >= LONGEST_PASTE:
        return
    if key.is_character:
        pasted.append(key.name)
    elif key.name in _PASTED_AS:
        pasted.append(_PASTED_AS[key.name])


def _is_unfinished(sequence: bytearray, last: int) -> bool:
    """By ECMA-48, and the habits of three terminals that break it."""
    if len(sequence) == 1:
        return last in _KEY_STARTS or last in _STRING_STARTS or last < 0x30
    if sequence in (_OLD_MOUSE, b"[["):  # the second starts a Linux console function key
        return True
    if last == ord("$") and len(sequence) <= 4 and sequence[1:-1].isdigit():  # rxvt's shifted keys end so
        return False
    first_final_byte = 0x40 if sequence[0] in _KEY_STARTS else 0x30
    return last < first_final_byte


def _meaning(body: bytes) -> TerminalEvent | None:
    if body in ESCAPE_SEQUENCES:
        return Key(ESCAPE_SEQUENCES[body])
    if report := _CURSOR_REPORT.fullmatch(body):
        return CursorReport(row=int(report[1]), column=int(report[2]))
    if press := _MOUSE_PRESS.fullmatch(body):
        return _mouse_event(button=int(press[1]), column=int(press[2]), row=int(press[3]))
    if body.startswith((b"=", b"?")) and body.endswith(b"c"):
        return MakerReport(body.startswith(_MAKERS_LIKE_SYNCTERM))
    if body.startswith(_FONT_REPORT) and body.endswith(b"n"):
        return _font_report(body)
    return None


def _font_report(body: bytes) -> FontReport | None:
    fonts = body.split(b";")[3:]
    if fonts and fonts[0].isdigit():
        return FontReport(int(fonts[0]))
    return None


def _mouse_event(button: int, column: int, row: int) -> TerminalEvent | None:
    if button == _LEFT_BUTTON:
        return Click(column - 1, row - 1)
    if button in _WHEEL:
        return Key(_WHEEL[button])
    return None
