"""One seat's chance to win through a game, drawn as a water level that rises and falls."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from screens.flut.drawing.shapes import Shapes, shapes_named
from screens.flut.drawing.sprites import lake_style, seat_style
from screens.terminal.canvas import Row, joined, run
from screens.ui import palette
from screens.ui.page import Page

SCALE_WIDTH = len("100%|")
ROWS_BELOW = 1  # the axis, which carries the flags


class Graph(NamedTuple):
    seat: int
    chances: Sequence[float]  # before the first move, and after each
    flags: Mapping[int, str]  # by the number of moves played, a character to stand on the axis
    moves_shown: int | None = None  # pointed at on the axis

    def column_of(self, moves_played: int, width: int) -> int:
        return moves_played * width // len(self.chances)


def draw_graph(page: Page, x: int, y: int, width: int, height: int, graph: Graph) -> int:
    """`height` rows of water, and the axis. Returns the row below."""
    shapes = shapes_named(page.kind.shapes)
    steps_in_a_row = len(shapes.graph) - 1
    levels = [_level(chance, height * steps_in_a_row) for chance in _by_column(graph, width)]
    for row in range(height):
        steps_below = (height - 1 - row) * steps_in_a_row
        cells = []
        for column, level in enumerate(levels):
            is_dotted = row == height // 2 and column % 2 == 1
            cells.append(_cell(shapes, graph.seat, level - steps_below, is_dotted))
        page.stamp(x, y + row, joined(cells))
    _draw_axis(page, x, y + height, width, graph)
    return y + height + ROWS_BELOW


def draw_scale(page: Page, x: int, y: int, height: int) -> None:
    """To the left of a graph, in `SCALE_WIDTH` columns."""
    labels = {0: "100%", height // 2: "50%", height - 1: "0%"}
    for row in range(height):
        page.put(x, y + row, f"{labels.get(row, ''):>4}│", palette.LABEL)
    page.put(x + SCALE_WIDTH - 1, y + height, "└" if page.kind.charset.has("└") else "+", palette.LABEL)


def _by_column(graph: Graph, width: int) -> list[float]:
    """A short game is stretched. In a long one a column shows its last move, or else one with a flag."""
    count = len(graph.chances)
    columns = [graph.chances[((column + 1) * count - 1) // width] for column in range(width)]
    for moves_played in graph.flags:
        columns[graph.column_of(moves_played, width)] = graph.chances[moves_played]
    return columns


def _level(chance: float, steps: int) -> int:
    """Only a lost game is dry."""
    if chance == 0:
        return 0
    return max(1, round(chance * steps))


def _cell(shapes: Shapes, seat: int, depth: int, is_dotted: bool) -> Row:
    """`depth` is the steps of water above the cell's floor. The surface is bright, and the deep a lake."""
    blank = shapes.changed if is_dotted else " "
    if depth <= 0:
        return run(blank, seat_style(seat))
    brimful = len(shapes.graph) - 1
    if depth < brimful:
        return run(shapes.graph[depth], seat_style(seat))
    if shapes.spelled:
        return run(shapes.graph[brimful], seat_style(seat))
    if depth == brimful and shapes.crests:  # in the lake's style, since a change of style costs bytes
        return run(shapes.crests[0], lake_style(seat))
    return run(blank, lake_style(seat))


def _draw_axis(page: Page, x: int, y: int, width: int, graph: Graph) -> None:
    cells = [run(page.spell("─"), palette.LABEL)] * width
    for moves_played, column in _flag_columns(graph, width).items():
        style = palette.CURSOR if moves_played == graph.moves_shown else palette.NOTICE
        cells[column] = run(graph.flags[moves_played], style)
    if graph.moves_shown is not None and graph.moves_shown not in graph.flags:
        cells[graph.column_of(graph.moves_shown, width)] = run(page.spell("^"), palette.CURSOR)
    page.stamp(x, y, joined(cells))


def _flag_columns(graph: Graph, width: int) -> dict[int, int]:
    """Flags that fall in one column stand side by side, the earlier to the left."""
    columns = {}
    last_free = width - 1
    for moves_played in sorted(graph.flags, reverse=True):
        column = max(0, min(graph.column_of(moves_played, width), last_free))
        columns[moves_played] = column
        last_free = column - 1
    return columns
