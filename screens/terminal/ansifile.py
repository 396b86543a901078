"""Reads `.ANS` art into cells. Only characters and colours come through, never the file's own codes."""

import re

from screens.terminal.canvas import BLACK, BRIGHT, GREY, Row, style

ART_WIDTH = 80
_TALLEST = 200
_SAUCE_BYTES, _COMMENT_BYTES = 128, 64
_TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b.?|(.)", re.DOTALL)
# CP437 draws pictures for most control bytes; these are the nearest that are safe to send.
_CONTROL_PICTURES = str.maketrans(
    "\0\1\2\3\4\5\6\7\x0e\x0f\x10\x11\x16\x18\x19\x1e\x1f\xa0", " oo****∙d*><■^v^v "
)


def parse_art(data: bytes, encoding: str = "cp437") -> list[Row]:
    """Rows of equal width, without blank ones at the bottom."""
    data, width = _without_sauce(data)
    data = data.partition(b"\x1a")[0]
    if data.startswith(b"\xef\xbb\xbf") or (encoding == "cp437" and "█".encode() in data):
        encoding = "utf-8-sig"
    plotter = _Plotter(width)
    for token in _TOKEN.finditer(data.decode(encoding, errors="replace").translate(_CONTROL_PICTURES)):
        if token[3]:
            plotter.write(token[3])
        elif token[2] and not token[1].startswith(("?", "=", "<", ">")):
            plotter.command(token[2], [int(n[:4]) if n.isdigit() else 0 for n in token[1].split(";")])
    return plotter.rows()


def _without_sauce(data: bytes) -> tuple[bytes, int]:
    sauce = data[-_SAUCE_BYTES:]
    if len(sauce) < _SAUCE_BYTES or not sauce.startswith(b"SAUCE"):
        return data, ART_WIDTH
    data = data[:-_SAUCE_BYTES]
    comments = len(b"COMNT") + sauce[104] * _COMMENT_BYTES
    if data[-comments:].startswith(b"COMNT"):
        data = data[:-comments]
    width = int.from_bytes(sauce[96:98], "little") if sauce[94] == 1 else 0
    return data, width if 0 < width <= 250 else ART_WIDTH


class _Plotter:
    """Behaves like ANSI.SYS, which wraps as soon as the last column is written."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._cells: dict[tuple[int, int], tuple[str, int]] = {}
        self._x = self._y = 0
        self._saved = (0, 0)
        self._wrapped = False
        self._ink, self._paper, self._bright, self._inverse = GREY, BLACK, 0, False

    def write(self, character: str) -> None:
        if character == "\r":
            self._x = 0
        elif character == "\n":
            # Some editors end a full row with a line break as well.
            self._x, self._y, self._wrapped = 0, self._y + (not self._wrapped), False
        elif character == "\t":
            self._x = min(self._width - 1, self._x // 8 * 8 + 8)
        elif character.isprintable():
            ink, paper = (self._paper, self._ink) if self._inverse else (self._ink, self._paper)
            if self._y < _TALLEST:
                self._cells[self._x, self._y] = character, style(ink | self._bright, paper)
            self._wrapped = self._x + 1 == self._width
            self._x, self._y = (0, self._y + 1) if self._wrapped else (self._x + 1, self._y)

    def command(self, letter: str, numbers: list[int]) -> None:
        if letter == "m":
            self._select(numbers)
            return
        x, y, count = self._x, self._y, numbers[0] or 1
        if letter in "Hf":
            x, y = [*numbers, 1][1] - 1, count - 1
        elif letter in "ABCD":
            x += count * ((letter == "C") - (letter == "D"))
            y += count * ((letter == "B") - (letter == "A"))
        elif letter == "s":
            self._saved = x, y
        elif letter == "u":
            x, y = self._saved
        elif letter == "J" and numbers[0] == 2:
            self._cells, x, y = {}, 0, 0
        elif letter == "K":
            for column in range(x, self._width):
                self._cells.pop((column, y), None)
        self._x, self._y, self._wrapped = max(0, min(x, self._width - 1)), max(0, y), False

    def rows(self) -> list[Row]:
        inked = [at for at, (character, look) in self._cells.items() if character != " " or look >> 4]
        width, height = (max((at[axis] for at in inked), default=-1) + 1 for axis in (0, 1))
        lines = ([self._cells.get((x, y), (" ", GREY)) for x in range(width)] for y in range(height))
        return [("".join(cell[0] for cell in line), bytes(cell[1] for cell in line)) for line in lines]

    def _select(self, codes: list[int]) -> None:
        for code in codes:
            if code in (38, 48):  # colours beyond the sixteen; their arguments are not codes
                break
            if code == 0:
                self._ink, self._paper, self._bright, self._inverse = GREY, BLACK, 0, False
            elif code in (1, 22):
                self._bright = BRIGHT * (code == 1)
            elif code in (7, 27):
                self._inverse = code == 7
            elif 30 <= code <= 37 or code == 39:
                self._ink = min(code - 30, GREY)
            elif 90 <= code <= 97:
                self._ink, self._bright = code - 90, BRIGHT
            elif 40 <= code <= 47 or 100 <= code <= 107 or code == 49:
                self._paper = code % 10 % 9
