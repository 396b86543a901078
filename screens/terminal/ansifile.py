"""Reads `.ANS` art into cells. Only characters and colours come through, never the file's own codes."""

import re
from codecs import BOM_UTF8

from screens.terminal.canvas import BLACK, BRIGHT, GREY, Row, Style, paper_of, style

ART_WIDTH = 80
_WIDEST, _TALLEST = 250, 200
_END_OF_FILE = b"\x1a"
_BLANK = (" ", GREY)

# SAUCE is a record at the end of the file, which may have comment lines before it.
_SAUCE_BYTES, _COMMENT_BYTES = 128, 64
_SAUCE_DATA_TYPE, _SAUCE_WIDTH, _SAUCE_COMMENT_COUNT = 94, slice(96, 98), 104
_CHARACTER_ART = 1

_TOKEN = re.compile(
    r"""
    \x1b\[ (?P<parameters>[0-?]*) [ -/]* (?P<command>[@-~])
    | \x1b.?  # any other sequence
    | (?P<character>.)
    """,
    re.DOTALL | re.VERBOSE,
)
_PRIVATE_PARAMETERS = ("?", "=", "<", ">")
_CURSOR_STEPS = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0)}
# CP437 draws pictures for most control bytes; these are the nearest that are safe to send.
_CONTROL_PICTURES = str.maketrans(
    "\0\1\2\3\4\5\6\7\x0e\x0f\x10\x11\x16\x18\x19\x1e\x1f\xa0", " oo****∙d*><■^v^v "
)


def parse_art(data: bytes, encoding: str = "cp437") -> list[Row]:
    """Rows of equal width, without blank ones at the bottom."""
    data, width = _without_sauce(data)
    plotter = _Plotter(width)
    for token in _TOKEN.finditer(_decoded(data, encoding)):
        if token["character"]:
            plotter.write(token["character"])
        elif token["command"] and not token["parameters"].startswith(_PRIVATE_PARAMETERS):
            plotter.command(token["command"], _numbers(token["parameters"]))
    return plotter.rows()


def _without_sauce(data: bytes) -> tuple[bytes, int]:
    """The art itself, and the width that it was drawn for."""
    sauce = data[-_SAUCE_BYTES:]
    if len(sauce) < _SAUCE_BYTES or not sauce.startswith(b"SAUCE"):
        return data, ART_WIDTH
    data = data[:-_SAUCE_BYTES]
    comments_size = len(b"COMNT") + sauce[_SAUCE_COMMENT_COUNT] * _COMMENT_BYTES
    if data[-comments_size:].startswith(b"COMNT"):
        data = data[:-comments_size]
    width = int.from_bytes(sauce[_SAUCE_WIDTH], "little")
    if sauce[_SAUCE_DATA_TYPE] == _CHARACTER_ART and 0 < width <= _WIDEST:
        return data, width
    return data, ART_WIDTH


def _decoded(data: bytes, encoding: str) -> str:
    data, _, _ = data.partition(_END_OF_FILE)
    has_utf8_blocks = encoding == "cp437" and "█".encode() in data
    if data.startswith(BOM_UTF8) or has_utf8_blocks:
        encoding = "utf-8-sig"
    return data.decode(encoding, errors="replace").translate(_CONTROL_PICTURES)


def _numbers(parameters: str) -> list[int]:
    """One that is missing or unreadable counts as 0."""
    return [int(part[:4]) if part.isdigit() else 0 for part in parameters.split(";")]


class _Pen:
    def __init__(self) -> None:
        self._reset()

    def style(self) -> Style:
        ink, paper = self._ink, self._paper
        if self._inverse:
            ink, paper = paper, ink
        if self._bright:
            ink |= BRIGHT
        return style(ink, paper)

    def select(self, codes: list[int]) -> None:
        for code in codes:
            if code in (38, 48):  # colours beyond the sixteen; their arguments are not codes
                return
            self._apply(code)

    def _reset(self) -> None:
        self._ink, self._paper = GREY, BLACK
        self._bright = self._inverse = False

    def _apply(self, code: int) -> None:
        if code == 0:
            self._reset()
        elif code in (1, 22):
            self._bright = code == 1
        elif code in (7, 27):
            self._inverse = code == 7
        elif 30 <= code <= 37:
            self._ink = code - 30
        elif code == 39:
            self._ink = GREY
        elif 40 <= code <= 47:
            self._paper = code - 40
        elif code == 49:
            self._paper = BLACK
        elif 90 <= code <= 97:
            self._ink = code - 90
            self._bright = True
        elif 100 <= code <= 107:  # we have no bright papers
            self._paper = code - 100


class _Plotter:
    """Behaves like ANSI.SYS, which wraps as soon as the last column is written."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._cells: dict[tuple[int, int], tuple[str, Style]] = {}
        self._x = self._y = 0
        self._saved = (0, 0)
        self._just_wrapped = False
        self._pen = _Pen()

    def write(self, character: str) -> None:
        if character == "\r":
            self._x = 0
        elif character == "\n":
            if not self._just_wrapped:  # some editors end a full row with a line break as well
                self._y += 1
            self._x = 0
            self._just_wrapped = False
        elif character == "\t":
            next_stop = self._x // 8 * 8 + 8
            self._x = min(next_stop, self._width - 1)
        elif character.isprintable():
            self._put(character)

    def command(self, letter: str, numbers: list[int]) -> None:
        if letter == "m":
            self._pen.select(numbers)
            return
        self._just_wrapped = False
        if letter in "Hf":
            row = numbers[0]
            column = numbers[1] if len(numbers) > 1 else 1
            self._move_to(column - 1, row - 1)
        elif letter in _CURSOR_STEPS:
            dx, dy = _CURSOR_STEPS[letter]
            count = max(1, numbers[0])
            self._move_to(self._x + dx * count, self._y + dy * count)
        elif letter == "s":
            self._saved = self._x, self._y
        elif letter == "u":
            self._move_to(*self._saved)
        elif letter == "J" and numbers[0] == 2:
            self._cells.clear()
            self._move_to(0, 0)
        elif letter == "K":
            for x in range(self._x, self._width):
                self._cells.pop((x, self._y), None)

    def rows(self) -> list[Row]:
        visible = [place for place, cell in self._cells.items() if _is_visible(*cell)]
        if not visible:
            return []
        width = max(x for x, _ in visible) + 1
        height = max(y for _, y in visible) + 1
        return [self._row(y, width) for y in range(height)]

    def _put(self, character: str) -> None:
        if self._y < _TALLEST:
            self._cells[self._x, self._y] = character, self._pen.style()
        self._x += 1
        self._just_wrapped = self._x == self._width
        if self._just_wrapped:
            self._x = 0
            self._y += 1

    def _move_to(self, x: int, y: int) -> None:
        self._x = max(0, min(x, self._width - 1))
        self._y = max(0, y)

    def _row(self, y: int, width: int) -> Row:
        cells = [self._cells.get((x, y), _BLANK) for x in range(width)]
        text = "".join(character for character, _ in cells)
        return text, bytes(cell_style for _, cell_style in cells)


def _is_visible(character: str, cell_style: Style) -> bool:
    return character != " " or paper_of(cell_style) != BLACK
