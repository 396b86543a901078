"""Which characters each terminal has, their bytes, and readable stand-ins for the rest."""

import unicodedata
from collections.abc import Mapping

_ASCII = {chr(code): code for code in range(0x20, 0x7F)}
_STAND_INS = {
    **dict(zip("ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "acelnoszzACELNOSZZ", strict=True)),
    **{"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"},
    **{"─": "-", "│": "|", "·": "-", "»": ">", "«": "<", "■": "*", "█": "#", "▒": ":", "░": "."},
    # A C64 has none of these, and its quote mark turns control codes into symbols.
    **{'"': "'", "`": "'", "{": "(", "}": ")", "~": "-", "\\": "/", "^": "↑", "_": "▁", "|": "│"},
}
_INVERSES = {"█": " ", "▀": "▄", "▐": "▌", "▛": "▗", "▙": "▝", "▟": "▘", "▜": "▖", "▞": "▚"}


class Charset(dict[int, str]):
    """As a `str.translate` table, it spells any text in characters that are one cell wide here."""

    def __init__(self, codes: Mapping[str, int] | None, inverses: bool = False) -> None:
        """`codes` is None for Unicode. With `inverses`, inverse video supplies more block shapes."""
        self.codes = codes or {}
        self.inverses = {glyph: base for glyph, base in _INVERSES.items() if inverses and base in self.codes}
        self._unicode = codes is None
        self._all_ascii = self._unicode or _ASCII.keys() <= self.codes.keys()

    def spell(self, text: str) -> str:
        if self._all_ascii and text.isascii() and text.isprintable():
            return text
        return text.translate(self)

    def has(self, character: str) -> bool:
        if not self._unicode:
            return character in self.codes or character in self.inverses
        return (
            character.isprintable()
            and unicodedata.category(character)[0] != "M"
            and unicodedata.east_asian_width(character) not in "WF"
            and unicodedata.bidirectional(character) not in ("R", "AL", "AN")
            and not "\u1160" <= character <= "\u11ff"  # these join the cell before them
            and character < "\U00010000"
        )

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if self.has(character):
            spelled = character
        elif not character.isprintable():
            spelled = " " if character.isspace() else ""
        elif character in _STAND_INS:
            spelled = _STAND_INS[character].translate(self)
        else:
            from anyascii import anyascii

            spelled = anyascii(character).translate(self)
        if len(self) < 4096:
            self[code] = spelled
        return spelled


def _code_page(encoding: str, upper_half: range) -> dict[str, int]:
    # 0xFF is left out: it is telnet's IAC, which a BBS may or may not escape for us.
    return _ASCII | {bytes((code,)).decode(encoding): code for code in upper_half if code != 0xFF}


def _petscii() -> dict[str, int]:
    """The lower-case set."""
    codes = {char: code for char, code in _ASCII.items() if (code <= 0x40 and char != '"') or char in "[]"}
    codes |= {chr(ord("a") + n): 0x41 + n for n in range(26)} | {
        chr(ord("A") + n): 0xC1 + n for n in range(26)
    }
    graphics = b"\x5c\x5e\xa1\xa2\xa3\xa4\xa6\xab\xac\xad\xae\xaf\xb0\xb3\xbb\xbc\xbd\xbe\xc0\xdb\xdd\xbf"
    return codes | dict(zip("£↑▌▄▔▁▒├▗└┐▂┌┤▖▝┘▘─┼│▚", graphics, strict=True))


def _atascii() -> dict[str, int]:
    # The graphics on 00, 0A and 0D are left out: telnet may add or drop those bytes.
    codes = {char: code for char, code in _ASCII.items() if char not in "`{}~"}
    graphics = b"\x01\x03\x04\x05\x06\x07\x09\x0b\x0c\x0e\x0f\x12\x14\x15\x19\x1a\x60\x7c"
    return codes | dict(zip("├┘┤┐╱╲▗▝▘▂▖─●▄▌└♦│", graphics, strict=True))


UNICODE = Charset(None)
ASCII = Charset(_ASCII)
CP437 = Charset(_code_page("cp437", range(0x80, 0x100)))
LATIN_1 = Charset(_code_page("latin-1", range(0xA1, 0x100)), inverses=True)
PETSCII = Charset(_petscii(), inverses=True)
ATASCII = Charset(_atascii(), inverses=True)
