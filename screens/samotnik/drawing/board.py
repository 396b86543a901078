"""The layout that playing, reviewing and editing share: the board, and a panel beside it or notes below."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.fields import Field
from engine.samotnik.puzzle import Jump
from screens.samotnik.drawing.pawns import LABEL_WIDTH, Square, draw_labels, draw_pawns, sprite
from screens.samotnik.drawing.shapes import Piece, Shapes, sizes
from screens.terminal.canvas import BLACK, Stamp, paper_of, run
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page

_NARROWEST_PANEL, _WIDEST_PANEL = 13, 26
_ROOMY_PANEL = 20  # one so wide has headings and pictures
_NARROWEST_GAP, _WIDEST_GAP = 2, 6  # between the board and the panel
_NOTE_ROWS = 2  # below a board that leaves no room beside it
_PANEL_ROWS = 18  # that a short window scrolls through
_TRAY_WIDTH = 16


class Flight(NamedTuple):
    """A pawn in the air."""

    jump: Jump
    share: float  # of the way that it has come


class Tray(NamedTuple):
    """The pawns that have left the board, out of all that must."""

    taken: int
    needed: int


class BoardView(NamedTuple):
    square: Square
    counts: Sequence[Message]  # always shown
    goal_heading: str
    goal_piece: Piece  # how the target is marked
    goal: str  # in words
    notes: Sequence[Message] = ()  # the most important first
    tray: Tray | None = None
    flight: Flight | None = None
    vacant: Collection[Field] = ()  # off the board, but the editor can put a field there


class Grid(NamedTuple):
    """Where on a page the board is drawn, and how."""

    left: int
    top: int
    shapes: Shapes

    def corner_of(self, field: Field) -> tuple[int, int]:
        across, down = self.shapes.corner_of(field)
        return self.left + across, self.top + down


def draw_board(page: Page, view: BoardView) -> Grid:
    shapes = _largest_shapes(page)
    board_width = LABEL_WIDTH + shapes.width
    spare_rows = page.height - 1 - shapes.height
    if page.scrolling or _room_beside(page, shapes) < _NARROWEST_PANEL:
        grid = _place(page, shapes, board_width, spare_rows - _NOTE_ROWS)
        _draw_notes_below(page, grid.top + shapes.height, view)
    else:
        panel_width = min(_WIDEST_PANEL, _room_beside(page, shapes))
        gap = max(_NARROWEST_GAP, min(_WIDEST_GAP, (page.width - board_width - panel_width) // 2))
        grid = _place(page, shapes, board_width + gap + panel_width, spare_rows)
        _draw_panel(page, grid.left + shapes.width + gap, grid.top, panel_width, shapes, view)
    draw_labels(page, grid.left, grid.top, shapes)
    draw_pawns(page, grid.left, grid.top, shapes, view.square)
    if not page.scrolling:  # where a dot is a free field
        _draw_vacant(page, grid, view.vacant)
    if view.flight:
        _draw_flight(page, grid, view.flight)
    return grid


@lru_cache(maxsize=1024)
def cursor_stamps(grid: Grid, cursor: Field, beneath: Piece | None) -> list[Stamp]:
    """`beneath` is None where the cursor is off the board."""
    shapes = grid.shapes
    left, top = grid.corner_of(cursor)
    if not shapes.cursor:
        return [(left, y, row) for y, row in enumerate(shapes.recoloured_by_cursor(beneath, cursor.y), top)]
    stamps = []
    for y, (text, styles) in enumerate(shapes.cells(shapes.cursor, cursor.y), top):
        for x, (glyph, cell_style) in enumerate(zip(text, styles, strict=True), left):
            if glyph != " ":
                stamps.append((x, y, run(glyph, cell_style if beneath else palette.STRONG)))
    return stamps


def _largest_shapes(page: Page) -> Shapes:
    """The largest that leaves room for the panel or the notes, or else the smallest."""
    choices = sizes(page.kind.shapes, playable=True)
    for shapes in choices:
        rows_needed = 1 + shapes.height
        if _room_beside(page, shapes) < _NARROWEST_PANEL:
            rows_needed += _NOTE_ROWS
        if rows_needed <= page.height and LABEL_WIDTH + shapes.width <= page.width:
            return shapes
    return choices[-1]


def _room_beside(page: Page, shapes: Shapes) -> int:
    margins = 2 if page.wide else 0
    return page.width - LABEL_WIDTH - shapes.width - _NARROWEST_GAP - margins


def _place(page: Page, shapes: Shapes, width: int, spare_rows: int) -> Grid:
    top = 1  # below the column letters
    if not page.scrolling:
        top += max(0, spare_rows) // 2
    return Grid(page.centred(width) + LABEL_WIDTH, top, shapes)


def _draw_vacant(page: Page, grid: Grid, vacant: Collection[Field]) -> None:
    """A faint mark on each, unless the board's edge is there."""
    tops = grid.shapes.row_tops
    for field in vacant:
        left, top = grid.corner_of(field)
        x = left + (grid.shapes.pitch - 1) // 2
        y = top + (tops[field.y + 1] - tops[field.y] - 1) // 2
        text, styles = page.rows[y]
        if text[x] == " " and paper_of(styles[x]) == BLACK:
            page.put(x, y, "+", palette.FAINT)


def _draw_flight(page: Page, grid: Grid, flight: Flight) -> None:
    from_x, from_y = grid.corner_of(flight.jump.source)
    to_x, to_y = grid.corner_of(flight.jump.landing)
    x = round(from_x + (to_x - from_x) * flight.share)
    y = round(from_y + (to_y - from_y) * flight.share)
    row = flight.jump.source.y
    if flight.share == 1 / 2:  # exactly over the pawn that it takes
        x, y = grid.corner_of(flight.jump.over)
        row = flight.jump.over.y
    page.blit(x, y, map(grid.shapes.as_sent, sprite(grid.shapes, Piece.CHOSEN, row)))


def _draw_panel(page: Page, x: int, y: int, width: int, shapes: Shapes, view: BoardView) -> None:
    is_roomy = width >= _ROOMY_PANEL
    bottom = max(page.height, _PANEL_ROWS)
    for count in view.counts:
        y = page.paragraph(x, y, count.text, width, count.style)
    if view.tray and is_roomy:
        y = _draw_tray(page, x, y, view.tray)
    y = page.heading(x, y + 1, view.goal_heading, width)
    mark = sprite(shapes, view.goal_piece, 1)
    if is_roomy:
        page.blit(x, y, mark)
        indent = shapes.pitch + 1
        y = max(y + len(mark), page.paragraph(x + indent, y, view.goal, width - indent))
    else:
        y = page.paragraph(x, y, view.goal, width)
    _draw_notes_beside(page, x, y + 1, width, bottom, view.notes)


def _draw_notes_beside(page: Page, x: int, y: int, width: int, bottom: int, notes: Sequence[Message]) -> None:
    """Notes that wrap would run into each other, so they get a row between them if there is room."""
    heights = [len(wrapped(page.spell(note.text), width)) for note in notes]
    some_wrap = any(height > 1 for height in heights)
    gap = 1 if some_wrap and y + sum(heights) + len(notes) - 1 <= page.height else 0
    for note in notes:
        y = page.paragraph_within(x, y, note.text, width, note.style, bottom) + gap


def _draw_tray(page: Page, x: int, y: int, tray: Tray) -> int:
    pawn = "■" if page.kind.charset.has("■") else "o"
    for first in range(0, tray.needed, _TRAY_WIDTH):
        places = min(_TRAY_WIDTH, tray.needed - first)
        taken = max(0, min(places, tray.taken - first))
        end = page.put(x, y, pawn * taken, palette.BAD)
        page.put(end, y, "·" * (places - taken), palette.FAINT)
        y += 1
    return y


def _draw_notes_below(page: Page, y: int, view: BoardView) -> None:
    goal = Message(f"{view.goal_heading}: {view.goal}", palette.LABEL)
    if page.scrolling:  # one thing a line reads better aloud
        y += 1
        for note in [*view.counts, goal, *view.notes]:
            y = page.paragraph(0, y, note.text, page.width)
        return
    notes = [*view.counts, *view.notes, goal]
    if view.goal_piece == Piece.ANY_HOLE:  # its mark does not explain itself
        notes = [*view.counts, goal, *view.notes]
    free_from = dict.fromkeys(range(y, y + _NOTE_ROWS), page.left)  # by row
    for note in notes:
        for row, x in free_from.items():
            if x + len(note.text) < page.width:
                free_from[row] = page.put(x, row, note.text, note.style) + 2
                break
