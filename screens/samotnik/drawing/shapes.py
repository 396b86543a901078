"""The sizes in which a board can be drawn, read from `data/art/pawns.toml` and turned into cells."""

from bisect import bisect_right
from enum import StrEnum
from functools import cache, cached_property
from itertools import accumulate

import msgspec
from msgspec import Struct

from engine.fields import Field
from engine.samotnik.puzzle import SIDE
from screens.terminal.canvas import BRIGHT, GREY, Row, ink_of, joined, paper_of, run, style
from screens.ui import palette
from screens.ui.art import pieces
from screens.ui.pictures import colour_of


class Piece(StrEnum):
    """What a field shows. Each value names a drawing in the art file."""

    PAWN = "pawn"
    HOLE = "hole"
    GOAL = "goal"  # a free field of the target
    HOME = "home"  # a pawn on a field of the target
    ANY_HOLE = "any_hole"  # a free field, where the last pawn may end anywhere
    CHOSEN = "chosen"
    LANDING = "landing"
    GOAL_LANDING = "goal_landing"
    TAKEN = "taken"  # a pawn that has just been jumped over


_Forms = tuple[tuple[str, ...], ...]  # the rows of the board take them in turn; each is a list of lines
_GROUND_PIXEL = "-"
_NEAREST_FIRST = (0, 1, 2, 3, -1, -2, -3)  # any further, and one jump would repaint a whole line
_OPPOSITES = {" ": "█", "█": " ", "▀": "▄", "▄": "▀"}


class Shapes(Struct, frozen=True, eq=False, dict=True):
    """One size of board."""

    terminals: tuple[str, ...]
    pieces: dict[Piece, str | _Forms]
    ground: str = "."  # the board's own colour
    backing: str = ""
    margins: tuple[int, ...] = (0,)
    above: _Forms = ()
    below: _Forms = ()
    beside: str = ""
    cursor: _Forms = ()
    cursor_paper: str = ""
    cursor_ink: str = ""

    @property
    def is_playable(self) -> bool:
        """Otherwise it is only for previews."""
        return bool(self.cursor or self.cursor_paper or self.cursor_ink)

    @cached_property
    def pitch(self) -> int:
        """The columns that one field takes."""
        text, _ = self.sprite(Piece.PAWN, 0)[0]
        return len(text)

    @cached_property
    def row_tops(self) -> list[int]:
        """The first line of each row, and the line after the last. They count from the upper edge."""
        heights = [len(self.sprite(Piece.PAWN, row)) for row in range(SIDE)]
        upper_edge = 1 if self.above else 0
        return list(accumulate(heights, initial=upper_edge))

    @property
    def width(self) -> int:
        return SIDE * self.pitch + 2 * len(self.beside)

    @property
    def height(self) -> int:
        lower_edge = 1 if self.below else 0
        return self.row_tops[-1] + lower_edge

    def corner_of(self, field: Field) -> tuple[int, int]:
        """Counted from the top left of the whole picture, as in `field_at`."""
        return len(self.beside) + field.x * self.pitch, self.row_tops[field.y]

    def field_at(self, across: int, down: int) -> Field:
        return Field((across - len(self.beside)) // self.pitch, bisect_right(self.row_tops, down) - 1)

    def sprite(self, piece: Piece, row: int) -> list[Row]:
        drawing = self.pieces.get(piece, self.pieces[Piece.HOLE])
        if not isinstance(drawing, str):
            return self.cells(drawing, row)
        return self._from_pixels(drawing.split(), self.margins[row % len(self.margins)])

    def bare_ground(self, width: int) -> Row:
        return self._line(" " * width)

    def as_sent(self, line: Row) -> Row:
        if not self.backing:
            return line
        return _with_ground_as_ink(line, colour_of(self.ground), colour_of(self.backing))

    def recoloured_by_cursor(self, piece: Piece | None, row: int) -> list[Row]:
        """With no `piece`, the cursor is off the board."""
        if self.cursor_ink:
            if piece in (None, Piece.HOLE, Piece.ANY_HOLE):  # too small to catch the eye
                piece = Piece.LANDING
            assert piece
            return [run(text, style(colour_of(self.cursor_ink))) for text, _ in self.sprite(piece, row)]
        if not piece:
            return [run(" " * self.pitch, palette.CURSOR) for _ in self.sprite(Piece.HOLE, row)]
        ground, paper = colour_of(self.ground), colour_of(self.cursor_paper)
        lines = []
        for text, styles in self.sprite(piece, row):
            tinted = [style(ink_of(cell), paper) if paper_of(cell) == ground else cell for cell in styles]
            lines.append((text, bytes(tinted)))
        return lines

    def cells(self, forms: _Forms, row: int) -> list[Row]:
        if not forms:
            return []
        return [self._line(*line.split(";")) for line in forms[row % len(forms)]]

    def _line(self, glyphs: str, inks: str = "w", papers: str = "") -> Row:
        papers = papers or self.ground
        inks = inks.ljust(len(glyphs), inks[-1])
        papers = papers.ljust(len(glyphs), papers[-1])
        cells = zip(glyphs, inks, papers, strict=False)  # an empty line has no cells
        return joined(run(glyph, style(colour_of(ink), colour_of(paper))) for glyph, ink, paper in cells)

    def _from_pixels(self, lines: list[str], margin: int) -> list[Row]:
        spare = [_GROUND_PIXEL * len(lines[0])] * margin
        lines = [line.replace(_GROUND_PIXEL, self.ground) for line in spare + lines + spare]
        ground = colour_of(self.ground)
        rows = []
        for upper, lower in zip(lines[::2], lines[1::2], strict=True):
            pairs = zip(map(colour_of, upper), map(colour_of, lower), strict=True)
            rows.append(joined(_cell(top, foot, ground) for top, foot in pairs))
        return rows


def _with_ground_as_ink(line: Row, ground: int, backing: int) -> Row:
    """The same picture in fewer bytes. A whole block hides its paper, so it takes that of a piece nearby."""
    text, styles = line
    is_turned = [paper_of(cell) == ground and not ink_of(cell) & BRIGHT for cell in styles]
    papers = {}  # of the pieces' cells, by column
    for x, cell in enumerate(styles):
        if is_turned[x] and text[x] != " ":
            papers[x] = ink_of(cell)
        elif not is_turned[x] and text[x] != " " and paper_of(cell) != ground:
            papers[x] = paper_of(cell)
    cells = []
    for x, (glyph, cell) in enumerate(zip(text, styles, strict=True)):
        if is_turned[x]:
            nearby = [papers[x + step] for step in _NEAREST_FIRST if x + step in papers]
            cells.append(run(_OPPOSITES[glyph], style(ground, nearby[0] if nearby else backing)))
        else:
            cells.append(run(glyph, cell))
    return joined(cells)


def _cell(top: int, foot: int, ground: int) -> Row:
    """Two pixels. The paper stays the board's own wherever it can, since every change costs bytes."""
    if top == foot == ground:
        return run(" ", style(GREY, ground))
    if top == foot:
        return run("█", style(top, ground))
    if top == ground or foot & BRIGHT:  # paper is never bright
        return run("▄", style(foot, top))
    return run("▀", style(top, foot))


@cache
def sizes(shape_set: str, playable: bool) -> list[Shapes]:
    """The largest first."""
    every_size = msgspec.convert(pieces("pawns")["sizes"], list[Shapes])
    return [size for size in every_size if shape_set in size.terminals and size.is_playable == playable]
