"""Art in all the colours of its file, and its nearest in our screens' 16 inks on 8 papers."""

from functools import lru_cache

from msgspec import Struct

from screens.terminal.canvas import BLACK, BRIGHT, Row, style
from screens.terminal.charsets import Charset

Rgb = tuple[int, int, int]
Colour = int | Rgb  # a number is one of xterm's 256, of which the first 16 are ours
Cell = tuple[str, Colour, Colour]  # character, ink, paper

VGA: tuple[Rgb, ...] = (
    *((0, 0, 0), (170, 0, 0), (0, 170, 0), (170, 85, 0)),
    *((0, 0, 170), (170, 0, 170), (0, 170, 170), (170, 170, 170)),
    *((85, 85, 85), (255, 85, 85), (85, 255, 85), (255, 255, 85)),
    *((85, 85, 255), (255, 85, 255), (85, 255, 255), (255, 255, 255)),
)
# After those come a cube of 6x6x6 colours, and 24 greys.
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_IN_CUBE, _FIRST_GREY = 16, 232
# The same shape once ink and paper have changed places.
_OPPOSITES = dict(zip(" █▀▄▌▐░▓▒", "█ ▄▀▐▌▓░▒", strict=True))
# For the terminals that lack CP437's low pictures, and an Amiga's commonest strokes.
_STAND_INS = dict(
    zip("☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂¯¸¦´", "oo****∙■o■oodd*><|!PS■|^v><L-^v^-,|'", strict=True)
)


class Picture(Struct, frozen=True):
    cells: list[list[Cell]]  # rows of equal width
    amiga_font: str = ""  # the one that it was drawn in, as SAUCE names it

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells[0]) if self.cells else 0

    def fits_our_cells(self) -> bool:
        """Whether they lose nothing that some terminal could show."""
        return not self.amiga_font and all(_is_ordinary(*cell) for row in self.cells for cell in row)


def _is_ordinary(character: str, ink: Colour, paper: Colour) -> bool:
    return character not in _STAND_INS and ink in range(2 * BRIGHT) and paper in range(BRIGHT)


def is_visible(cell: Cell) -> bool:
    character, _, paper = cell
    return character != " " or paper != BLACK


def spelled_row(cells: list[Cell], charset: Charset, has_bright_papers: bool = False) -> Row:
    text, styles = as_row(cells, has_bright_papers)
    return spelled(text, charset), styles


def spelled(text: str, charset: Charset) -> str:
    """One cell for each character."""
    lacking = {ord(one): _STAND_INS[one] for one in set(text) if one in _STAND_INS and not charset.has(one)}
    return charset.spell_cells(text.translate(lacking))


def as_row(cells: list[Cell], has_bright_papers: bool = False) -> Row:
    characters, styles = [], []
    for character, any_ink, any_paper in cells:
        ink, paper = nearest_of_16(any_ink), nearest_of_16(any_paper)
        if paper & BRIGHT and not has_bright_papers:
            character, ink, paper = _on_dark_paper(character, ink, paper)
        characters.append(character)
        styles.append(style(ink, paper))
    return "".join(characters), bytes(styles)


def _on_dark_paper(character: str, ink: int, paper: int) -> tuple[str, int, int]:
    """A block in bright ink looks just like bright paper. Letters have to make do with the dark one."""
    if character == "█":
        return character, ink, BLACK
    if character == " " or ink == paper:
        return "█", paper, BLACK
    if character in _OPPOSITES and not ink & BRIGHT:
        return _OPPOSITES[character], paper, ink
    dark_paper = paper & ~BRIGHT
    if ink == dark_paper:
        return character, paper, dark_paper
    return character, ink, dark_paper


def rgb_of(colour: Colour) -> Rgb:
    if isinstance(colour, tuple):
        return colour
    if colour < _FIRST_IN_CUBE:
        return VGA[colour]
    if colour >= _FIRST_GREY:
        level = 8 + 10 * (colour - _FIRST_GREY)
        return level, level, level
    red, rest = divmod(colour - _FIRST_IN_CUBE, 36)
    green, blue = divmod(rest, 6)
    return _CUBE_LEVELS[red], _CUBE_LEVELS[green], _CUBE_LEVELS[blue]


def nearest_of_16(colour: Colour) -> int:
    if isinstance(colour, int) and colour < _FIRST_IN_CUBE:
        return colour
    return _nearest(rgb_of(colour), range(_FIRST_IN_CUBE))


def nearest_of_256(colour: Colour) -> int:
    """Never one of the first 16 unless it is that already, since each terminal has its own idea of those."""
    if isinstance(colour, int):
        return colour
    red, green, blue = (_nearest_level(part) for part in colour)
    in_cube = _FIRST_IN_CUBE + 36 * red + 6 * green + blue
    return _nearest(colour, (in_cube, *range(_FIRST_GREY, 256)))


def _nearest_level(part: int) -> int:
    return min(range(len(_CUBE_LEVELS)), key=lambda step: abs(_CUBE_LEVELS[step] - part))


@lru_cache(maxsize=4096)
def _nearest(wanted: Rgb, among: range | tuple[int, ...]) -> int:
    def distance(number: int) -> int:
        red, green, blue = (ours - theirs for ours, theirs in zip(rgb_of(number), wanted, strict=True))
        return 2 * red**2 + 4 * green**2 + 3 * blue**2  # the eye minds green most

    return min(among, key=distance)
