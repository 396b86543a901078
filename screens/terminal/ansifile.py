"""Reads `.ANS` art into cells. Only characters and colours come through, never the file's own codes."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice

from screens.terminal.canvas import BLACK, BRIGHT, GREY, Row
from screens.terminal.picture import Cell, Colour, Picture, as_row, is_visible
from screens.terminal.sauce import Sauce, split_sauce

TALLEST = 1000
_END_OF_FILE = b"\x1a"
_BLANK: Cell = (" ", GREY, BLACK)

_TOKEN = re.compile(
    r"""
    (?: \x1b\[ | \x9b ) (?P<parameters>[0-?]*) [ -/]* (?P<command>[@-~])
    | \x1b[\]PX^_] [^\a\x1b]* (?: \a | \x1b\\ )  # a string for the terminal: a link, a title, a sixel image
    | \x1b[\]PX^_] [^\r\n\x1b]*  # one that nothing ends
    | \x1b [ -/]* [0-~]?  # any other sequence
    | (?P<character>.)
    """,
    re.DOTALL | re.VERBOSE,
)
_UTF8_BLOCK_OR_LINE = re.compile(rb"\xe2[\x94-\x97]")
_PRIVATE_PARAMETERS = ("?", "=", "<", ">")
_ICE_MODE = "?33"
_CURSOR_STEPS = {"A": (0, -1), "B": (0, 1), "C": (1, 0), "D": (-1, 0)}
# What a PC draws for each control byte. In art, only Tab, LF and CR move the cursor.
LOW_PICTURES = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
_PC_PICTURES = {chr(code): picture for code, picture in enumerate(LOW_PICTURES) if chr(code) not in "\t\n\r"}
_PC_PICTURES |= {"\x7f": "⌂", "\xa0": " "}
_AMIGA_PICTURES = {"\x7f": "▒", "\xa0": " ", "\xad": "-"}


def parse_art(data: bytes, encoding: str = "cp437") -> list[Row]:
    """In the colours of our screens."""
    return [as_row(cells) for cells in parse_picture(data, encoding).cells]


def parse_picture(data: bytes, encoding: str = "cp437") -> Picture:
    """Without blank rows at the bottom. `encoding` holds unless the file tells its own."""
    data, sauce = split_sauce(data)
    pictures = _AMIGA_PICTURES if sauce.amiga_font else _PC_PICTURES
    plotter = _Plotter(sauce)
    for token in _TOKEN.finditer(_decoded(data, sauce.encoding or encoding)):
        if character := token["character"]:
            plotter.write(pictures.get(character, character))
        elif token["command"]:
            plotter.command(token["command"], token["parameters"])
    return Picture(plotter.rows(), sauce.amiga_font)


def _decoded(data: bytes, encoding: str) -> str:
    data, _, _ = data.partition(_END_OF_FILE)
    if data.startswith(BOM_UTF8) or _is_utf8(data):
        encoding = "utf-8-sig"
    return data.decode(encoding, errors="replace")


def _is_utf8(data: bytes) -> bool:
    """Art in a code page may hold such bytes by chance, but then holds more that UTF-8 forbids."""
    blocks_and_lines = len(_UTF8_BLOCK_OR_LINE.findall(data))
    return blocks_and_lines > 0 and blocks_and_lines > data.decode(errors="replace").count("\ufffd")


def _numbers(parameters: str) -> list[int]:
    """One that is missing or unreadable counts as 0. A colour may have colons, and an empty colour space."""
    parts = parameters.replace("::", ":").replace(":", ";").split(";")
    return [int(part[:4]) if part.isdigit() else 0 for part in parts]


def _next_colour(codes: Iterator[int]) -> Colour | None:
    """What follows 38 or 48: either `5;NUMBER` or `2;RED;GREEN;BLUE`."""
    form = next(codes, 0)
    values = [min(value, 255) for value in islice(codes, 3 if form == 2 else 1)]
    match form, values:
        case 5, [number]:
            return number
        case 2, [red, green, blue]:
            return red, green, blue
    return None


def _brightened(colour: Colour) -> Colour:
    return colour | BRIGHT if isinstance(colour, int) and colour < BRIGHT else colour


class _Pen:
    def __init__(self, has_ice_colours: bool) -> None:
        self.has_ice_colours = has_ice_colours
        self._ink: Colour = GREY
        self._paper: Colour = BLACK
        self._bold = self._blinking = self._inverse = False

    def cell(self, character: str) -> Cell:
        ink, paper = self._ink, self._paper
        if self._inverse:
            ink, paper = paper, ink
        if self._bold:
            ink = _brightened(ink)
        if self._blinking and self.has_ice_colours:
            paper = _brightened(paper)
        return character, ink, paper

    def select(self, numbers: list[int]) -> None:
        codes = iter(numbers)
        for code in codes:
            if code in (38, 48):
                self._use(_next_colour(codes), as_ink=code == 38)
            else:
                self._apply(code)

    def select_as_pablodraw(self, numbers: list[int]) -> None:
        """That editor has a code of its own for true colour."""
        match numbers:
            case [0 | 1 as layer, *parts]:
                self._use(_next_colour(iter([2, *parts])), as_ink=layer == 1)

    def _use(self, colour: Colour | None, as_ink: bool) -> None:
        if colour is None:
            return
        if as_ink:
            self._ink = colour
        else:
            self._paper = colour

    def _reset(self) -> None:
        self._ink, self._paper = GREY, BLACK
        self._bold = self._blinking = self._inverse = False

    def _apply(self, code: int) -> None:
        if code == 0:
            self._reset()
        elif code in (1, 22):
            self._bold = code == 1
        elif code in (5, 25):
            self._blinking = code == 5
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
            self._ink = BRIGHT + code - 90
        elif 100 <= code <= 107:
            self._paper = BRIGHT + code - 100


class _Plotter:
    """Behaves like ANSI.SYS, which wraps as soon as the last column is written."""

    def __init__(self, sauce: Sauce) -> None:
        self._width = sauce.width
        self._cells: dict[tuple[int, int], Cell] = {}
        self._x = self._y = 0
        self._saved = (0, 0)
        self._just_wrapped = False
        self._pen = _Pen(sauce.has_ice_colours)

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

    def command(self, letter: str, parameters: str) -> None:
        if parameters == _ICE_MODE:
            self._pen.has_ice_colours = letter == "h"
        elif parameters.startswith(_PRIVATE_PARAMETERS):
            pass
        elif letter == "m":
            self._pen.select(_numbers(parameters))
        elif letter == "t":
            self._pen.select_as_pablodraw(_numbers(parameters))
        else:
            self._move_or_erase(letter, _numbers(parameters))

    def _move_or_erase(self, letter: str, numbers: list[int]) -> None:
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

    def rows(self) -> list[list[Cell]]:
        visible = [place for place, cell in self._cells.items() if is_visible(cell)]
        if not visible:
            return []
        width = max(x for x, _ in visible) + 1
        height = max(y for _, y in visible) + 1
        return [[self._cells.get((x, y), _BLANK) for x in range(width)] for y in range(height)]

    def _put(self, character: str) -> None:
        if self._y < TALLEST:
            self._cells[self._x, self._y] = self._pen.cell(character)
        self._x += 1
        self._just_wrapped = self._x == self._width
        if self._just_wrapped:
            self._x = 0
            self._y += 1

    def _move_to(self, x: int, y: int) -> None:
        self._x = max(0, min(x, self._width - 1))
        self._y = max(0, y)
