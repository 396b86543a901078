"""Text from outside: files as people save them, and words that must never act as control codes."""

import codecs
import unicodedata

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, eight_bit: str = "cp1252") -> str:
    """A text file in any usual encoding, with LF line ends and nothing after a DOS end mark."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode(eight_bit, errors="replace")
    return text.partition("\x1a")[0].replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[1::2].count(0) > len(data) // 4:
        return "utf-16-le"
    if data[0::2].count(0) > len(data) // 4:
        return "utf-16-be"
    return "utf-8"


def printable(text: str) -> str:
    """One line with no control or invisible characters, and single spaces."""
    words = unicodedata.normalize("NFC", text).split()
    return " ".join("".join(filter(str.isprintable, " ".join(words))).split())


def one_line(text: object) -> str:
    """For a log or the sysop's terminal: control characters are shown as escapes, not dropped."""
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in str(text)
    )
