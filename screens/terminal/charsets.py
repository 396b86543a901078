"""Which characters each terminal has, their bytes, and readable stand-ins for the rest."""

import unicodedata
from collections.abc import Iterable, Mapping
from string import ascii_lowercase, ascii_uppercase

_ASCII = {chr(code): code for code in range(0x20, 0x7F)}
_STAND_INS = {
    **dict(zip("ąćęłńóśźżĄĆĘŁŃÓŚŹŻ", "acelnoszzACELNOSZZ", strict=True)),
    **{"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"},
    **{"─": "-", "│": "|", "·": "-", "»": ">", "«": "<", "■": "*", "█": "#", "▒": ":", "░": "."},
    # A C64 has none of these, and its quote mark turns control codes into symbols.
    **{'"': "'", "`": "'", "{": "(", "}": ")", "~": "-", "\\": "/", "^": "↑", "_": "▁", "|": "│"},
}
_SPELLINGS_KEPT = 4096
_SCRIPTS_WITH_SIGNS = range(0x0900, 0x1AB0)  # of India and South-East Asia
_GRAPHICS = range(0x2500, 0x2700)
# Each of these is another glyph in inverse video.
_INVERSES = {"█": " ", "▀": "▄", "▐": "▌", "▛": "▗", "▙": "▝", "▟": "▘", "▜": "▖", "▞": "▚"}


class Charset(dict[int, str]):
    """As a `str.translate` table, it spells any text in characters that are one cell wide here."""

    def __init__(self, codes: Mapping[str, int] | None, inverses: Mapping[str, str] | None = None) -> None:
        """`codes` is None for Unicode. `inverses` are shapes that another gives in inverse video."""
        self.codes = codes or {}
        self.inverses: dict[str, str] = {}
        if inverses:
            self.inverses = {glyph: other for glyph, other in inverses.items() if other in self.codes}
        self._unicode = codes is None
        self._all_ascii = self._unicode or _ASCII.keys() <= self.codes.keys()

    def spell(self, text: str) -> str:
        if self._all_ascii and text.isascii() and text.isprintable():
            return text
        spelled = text.translate(self)
        if self._unicode and spelled != text and _has_marks(text):
            return " ".join(map(self._spell_word, text.split(" ")))
        return spelled

    def _spell_word(self, word: str) -> str:
        """Terminals disagree on how wide a syllable with vowel signs is, so all of its word goes to ASCII."""
        word = unicodedata.normalize("NFC", word)
        has_vowel_signs = _has_marks([sign for sign in word if ord(sign) in _SCRIPTS_WITH_SIGNS])
        return word.translate(ASCII if has_vowel_signs else self)

    def spell_cells(self, text: str) -> str:
        """For pictures: each character stays one cell, so a stand-in of any other length becomes a space."""
        stand_ins = {}
        for character in set(text):
            spelled = self[ord(character)]
            stand_ins[ord(character)] = spelled if len(spelled) == 1 else " "
        return text.translate(stand_ins)

    def has(self, character: str) -> bool:
        if self._unicode:
            return _fills_one_cell(character)
        return character in self.codes or character in self.inverses

    def __missing__(self, code: int) -> str:
        spelled = self._spell_character(chr(code))
        if len(self) < _SPELLINGS_KEPT:
            self[code] = spelled
        return spelled

    def _spell_character(self, character: str) -> str:
        if self.has(character):
            return character
        if not character.isprintable():
            return " " if character.isspace() else ""
        if character in _STAND_INS:
            return _STAND_INS[character].translate(self)
        from anyascii import anyascii  # slow to load, and seldom needed

        return anyascii(character).translate(self)


class _TextCharset(Charset):
    """All of Unicode's letters, but none of its lines and blocks, which a screen reader would read out."""

    def has(self, character: str) -> bool:
        return ord(character) not in _GRAPHICS and super().has(character)


class _NarrowCharset(Charset):
    """For a terminal that draws two cells wide whatever Unicode leaves open: lines, blocks, many letters."""

    def __init__(self) -> None:
        super().__init__(None)
        self.inverses = {"█": " ", "▆": "¯"}

    def has(self, character: str) -> bool:
        is_ambiguous = unicodedata.east_asian_width(character) == "A"
        return character in self.inverses or (super().has(character) and not is_ambiguous)


def _has_marks(word: Iterable[str]) -> bool:
    return any(unicodedata.category(character).startswith("M") for character in word)


def _fills_one_cell(character: str) -> bool:
    if not character.isprintable() or ord(character) > 0xFFFF:
        return False
    is_combining = unicodedata.category(character).startswith("M")
    is_wide = unicodedata.east_asian_width(character) in ("W", "F")
    is_right_to_left = unicodedata.bidirectional(character) in ("R", "AL", "AN")
    joins_a_syllable = "\u1160" <= character <= "\u11ff"  # Hangul vowels and finals
    return not (is_combining or is_wide or is_right_to_left or joins_a_syllable)


def _code_page(encoding: str, upper_half: range) -> dict[str, int]:
    # 0xFF is left out: it is telnet's IAC, which a BBS may or may not escape for us.
    return _ASCII | {bytes([code]).decode(encoding): code for code in upper_half if code != 0xFF}


def _petscii() -> dict[str, int]:
    """The lower-case set."""
    codes = {char: code for char, code in _ASCII.items() if char <= "@" or char in "[]"}
    del codes['"']
    codes |= {letter: code for code, letter in enumerate(ascii_lowercase, 0x41)}
    codes |= {letter: code for code, letter in enumerate(ascii_uppercase, 0xC1)}
    graphics = b"\x5c\x5e\xa1\xa2\xa3\xa4\xa6\xab\xac\xad\xae\xaf\xb0\xb3\xbb\xbc\xbd\xbe\xc0\xdb\xdd\xbf"
    return codes | dict(zip("£↑▌▄▔▁▒├▗└┐▂┌┤▖▝┘▘─┼│▚", graphics, strict=True))


def _atascii() -> dict[str, int]:
    # The graphics on 00, 0A and 0D are left out: telnet may add or drop those bytes.
    codes = {char: code for char, code in _ASCII.items() if char not in "`{}~"}
    graphics = b"\x01\x03\x04\x05\x06\x07\x09\x0b\x0c\x0e\x0f\x12\x14\x15\x19\x1a\x60\x7c"
    return codes | dict(zip("├┘┤┐╱╲▗▝▘▂▖─●▄▌└♦│", graphics, strict=True))


UNICODE = Charset(None)
UNICODE_TEXT = _TextCharset(None)
UNICODE_NARROW = _NarrowCharset()
# A dark line on coloured paper parts a bucket's water from the lake above it.
_LATIN_1_INVERSES = _INVERSES | {"▆": "¯"}

ASCII = Charset(_ASCII)
CP437 = Charset(_code_page("cp437", range(0x80, 0x100)))
LATIN_1 = Charset(_code_page("latin-1", range(0xA1, 0x100)), _LATIN_1_INVERSES)
PETSCII = Charset(_petscii(), _INVERSES)
ATASCII = Charset(_atascii(), _INVERSES)
