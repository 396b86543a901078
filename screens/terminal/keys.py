"""The names of the keys that are not characters, and which key each single byte is on each terminal."""

from collections.abc import Mapping
from string import ascii_uppercase

ENTER, BACKSPACE, ESCAPE, TAB, REPAINT = "enter", "backspace", "escape", "tab", "repaint"
UP, DOWN, LEFT, RIGHT = "up", "down", "left", "right"
HOME, END, PAGE_UP, PAGE_DOWN = "home", "end", "page up", "page down"
INTERRUPT, CLEAR_LINE = "interrupt", "clear line"
GO = "go"  # to what a notice is about
ARROWS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}

KeyTable = Mapping[int, str]

_PRINTABLE = {code: chr(code) for code in range(0x20, 0x7F)}
_CONTROLS = {
    0x03: INTERRUPT,
    0x07: GO,
    0x08: BACKSPACE,
    0x09: TAB,
    0x0C: REPAINT,
    0x15: CLEAR_LINE,
    0x7F: BACKSPACE,
}
_SOFT_HYPHEN = 0xAD
_INVERSE_VIDEO = 0x80

ASCII_KEYS: KeyTable = _PRINTABLE | _CONTROLS

CP437_KEYS: KeyTable = {
    **ASCII_KEYS,
    **{code: bytes([code]).decode("cp437") for code in range(0x80, 0xFF)},
}

LATIN_1_KEYS: KeyTable = {
    **ASCII_KEYS,
    **{code: chr(code) for code in range(0xA1, 0x100) if code != _SOFT_HYPHEN},
}

PETSCII_KEYS: KeyTable = {
    **{code: character.swapcase() for code, character in _PRINTABLE.items()},
    **dict(enumerate(ascii_uppercase, 0xC1)),
    **_CONTROLS,
    0x03: ESCAPE,  # RUN/STOP
    0x11: DOWN,
    0x13: HOME,
    0x14: BACKSPACE,
    0x1D: RIGHT,
    0x5F: ESCAPE,  # the key with a left arrow on it
    0x8D: ENTER,
    0x91: UP,
    0x93: REPAINT,
    0x9D: LEFT,
    0xA0: " ",
    0xA4: "_",
}

ATASCII_KEYS: KeyTable = {
    **ASCII_KEYS,
    **{code | _INVERSE_VIDEO: character for code, character in _PRINTABLE.items() if character <= "z"},
    0x1C: UP,
    0x1D: DOWN,
    0x1E: LEFT,
    0x1F: RIGHT,
    0x7D: REPAINT,
    0x7E: BACKSPACE,
    0x7F: TAB,
    0x9B: ENTER,
    0xFE: BACKSPACE,
}

# What follows `ESC [` or `ESC O`. K, V and U are SyncTERM's.
ESCAPE_SEQUENCES = {
    b"A": UP,
    b"B": DOWN,
    b"C": RIGHT,
    b"D": LEFT,
    b"M": ENTER,
    b"3~": BACKSPACE,
    b"27u": ESCAPE,  # kitty's, and our web page's: unlike a lone ESC it needs no wait
    **dict.fromkeys([b"H", b"1~", b"7~"], HOME),
    **dict.fromkeys([b"F", b"K", b"4~", b"8~"], END),
    **dict.fromkeys([b"V", b"5~"], PAGE_UP),
    **dict.fromkeys([b"U", b"6~"], PAGE_DOWN),
}

# What follows ESC for the numeric keypad, when another program has left it in application mode.
KEYPAD = {b"O%c" % final: key for final, key in zip(b"jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)}
