"""What an emulator shows at one moment, as cells in its terminal's own colours."""

from typing import NamedTuple

from tests.support import emulators

_VGA = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa"
_VGA_BRIGHT = "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
_XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
_XTERM_BRIGHT = "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
_HUES = ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white")  # as pyte names them
_PYTE_NAMES = _HUES + tuple(f"bright{hue}" for hue in _HUES)
_C64_COLOURS = {
    0x90: "000000", 0x05: "ffffff", 0x1C: "813338", 0x9F: "75cec8",
    0x9C: "8e3c97", 0x1E: "56ac4d", 0x1F: "2e2c9b", 0x9E: "edf171",
    0x81: "8e5029", 0x95: "553800", 0x96: "c46c71", 0x97: "4a4a4a",
    0x98: "7b7b7b", 0x99: "a9ff9f", 0x9A: "706deb", 0x9B: "b2b2b2",
}  # fmt: skip
_ATARI_INK, _ATARI_PAPER = "8fd0ff", "0b4a82"
_BLACK, _PLAIN_INK = "000000", "c8c8c8"

# The graphics of each machine's character ROM, by byte. For the C64, those of its lower-case set.
_C64_GRAPHICS = {
    **dict(enumerate("£]↑←", 0x5C)),
    **dict(enumerate(" ▌▄▔▁▏▒▕🮏🮙🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃✓▖▝┘▘▚─", 0xA0)),
    **dict(enumerate("┼🮌│🮖🮘", 0xDB)),
}
_ATARI_GRAPHICS = {**dict(enumerate("♥├🮇┘┤┐╱╲◢▗◣▝▘🮂▂▖♣┌─┼●▄▎┬┴▌└")), 0x60: "♦", 0x7B: "♠", 0x7C: "│"}

_TALL_CELL, _SQUARE_CELL = (8, 16), (16, 16)


class Cell(NamedTuple):
    glyph: str
    ink: str  # as in "ffff55"
    paper: str


class Snapshot(NamedTuple):
    rows: list[list[Cell]]
    cell_size: tuple[int, int]  # in pixels
    label: str


def snapshot(caller, label=""):
    terminal = caller.terminal
    match terminal:
        case emulators.Petscii():
            return Snapshot(_eight_bit_rows(terminal, _c64_cell), _SQUARE_CELL, label)
        case emulators.Atascii():
            return Snapshot(_eight_bit_rows(terminal, _atari_cell), _SQUARE_CELL, label)
        case emulators.Plain():
            return Snapshot(_paper_rows(terminal), _TALL_CELL, label)
        case emulators.Ansi():  # and the Amiga, as SyncTERM shows it
            return Snapshot(_pyte_rows(terminal, f"{_VGA} {_VGA_BRIGHT}"), _TALL_CELL, label)
        case _:
            return Snapshot(_pyte_rows(terminal, f"{_XTERM} {_XTERM_BRIGHT}"), _TALL_CELL, label)


def _pyte_rows(terminal, colours):
    palette = dict(zip(_PYTE_NAMES, colours.split(), strict=True))
    buffer = terminal.screen.buffer
    return [
        [_pyte_cell(buffer[y][x], palette) for x in range(terminal.columns)] for y in range(terminal.rows)
    ]


def _pyte_cell(character, palette):
    """A colour that is not in the palette is already in hexadecimal."""
    ink = character.fg.replace("default", "white")
    paper = character.bg.replace("default", "black")
    if character.bold and ink in _HUES:
        ink = f"bright{ink}"
    if character.reverse:
        ink, paper = paper, ink
    return Cell(character.data, palette.get(ink, ink), palette.get(paper, paper))


def _paper_rows(terminal):
    """The last screen that was printed, however long, and any question after it."""
    titles = [number for number, line in enumerate(terminal.paper) if line.startswith("== ")]
    lines = terminal.paper[max(titles, default=0) :]
    lines += [""] * (terminal.rows - len(lines))
    return [
        [Cell(glyph, _PLAIN_INK, _BLACK) for glyph in line[: terminal.columns].ljust(terminal.columns)]
        for line in lines
    ]


def _eight_bit_rows(terminal, cell_at):
    return [[cell_at(terminal, x, y) for x in range(terminal.columns)] for y in range(terminal.rows)]


def _c64_cell(terminal, x, y):
    code, colour = terminal.written.get((x, y), (0x20, 0x9B))
    glyph = _C64_GRAPHICS.get(code, terminal.cells[y][x])
    if (x, y) in terminal.inverse:
        return Cell(glyph, _BLACK, _C64_COLOURS[colour])
    return Cell(glyph, _C64_COLOURS[colour], _BLACK)


def _atari_cell(terminal, x, y):
    code, _ = terminal.written.get((x, y), (0x20, None))
    glyph = _ATARI_GRAPHICS.get(code & 0x7F, terminal.cells[y][x])
    if (x, y) in terminal.inverse:
        return Cell(glyph, _ATARI_PAPER, _ATARI_INK)
    return Cell(glyph, _ATARI_INK, _ATARI_PAPER)
