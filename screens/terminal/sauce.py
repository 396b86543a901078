"""SAUCE, the record at the end of an art file that says how it is meant to be shown."""

import codecs
from typing import NamedTuple

ART_WIDTH = 80
_WIDEST = 250
_RECORD_BYTES, _COMMENT_BYTES = 128, 64
_DATA_TYPE, _WIDTH, _COMMENT_COUNT, _FLAGS, _FONT = 94, slice(96, 98), 104, 105, slice(106, 128)
_CHARACTER_ART = 1
_ICE_FLAG = 1


class Sauce(NamedTuple):
    width: int = ART_WIDTH
    has_ice_colours: bool = False  # "blink" means bright paper
    font: str = ""  # such as "Amiga Topaz 2+" or "IBM VGA 852"

    @property
    def amiga_font(self) -> str:
        return self.font if self.font.lower().startswith("amiga") else ""

    @property
    def encoding(self) -> str | None:
        """None if the font names none that we know."""
        if self.amiga_font:
            return "latin-1"
        code_page = self.font.rpartition(" ")[2]
        try:
            return codecs.lookup(f"cp{int(code_page)}").name
        except (ValueError, LookupError):
            return None


def split_sauce(data: bytes) -> tuple[bytes, Sauce]:
    """The art itself, without the record and the comment lines before it, and what the record says."""
    record = data[-_RECORD_BYTES:]
    if len(record) < _RECORD_BYTES or not record.startswith(b"SAUCE"):
        return data, Sauce()
    data = data[:-_RECORD_BYTES]
    comments_size = len(b"COMNT") + record[_COMMENT_COUNT] * _COMMENT_BYTES
    if data[-comments_size:].startswith(b"COMNT"):
        data = data[:-comments_size]
    if record[_DATA_TYPE] != _CHARACTER_ART:
        return data, Sauce()
    width = int.from_bytes(record[_WIDTH], "little")
    if not 0 < width <= _WIDEST:
        width = ART_WIDTH
    font = record[_FONT].partition(b"\0")[0].decode("latin-1").strip()
    return data, Sauce(width, bool(record[_FLAGS] & _ICE_FLAG), font)
