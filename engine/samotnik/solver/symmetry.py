"""The turns and reflections that leave a puzzle as it is."""

from collections.abc import Callable
from itertools import product
from operator import getitem

from engine.bits import single_bits
from engine.samotnik.bitboard import bit_at, to_field
from engine.samotnik.puzzle import SIDE

Symmetry = Callable[[int], int]  # from a position to its image
_Images = dict[int, int]  # from each field's bit to that of its image


def symmetries(fields: int, *positions: int) -> list[Symmetry]:
    """Those that keep the board and each of the positions, not counting the one that moves nothing."""
    found = []
    for transpose, flip_x, flip_y in product((False, True), repeat=3):
        if not (transpose or flip_x or flip_y):
            continue
        images = _images(fields, transpose, flip_x, flip_y)
        if all(_keeps(images, bits) for bits in (fields, *positions)):
            found.append(_by_table(images))
    return found


def _images(fields: int, transpose: bool, flip_x: bool, flip_y: bool) -> _Images:
    """Within the rectangle round the fields, since a small board need not lie in the middle of the square."""
    places = {bit: to_field(bit) for bit in single_bits(fields)}
    columns = [field.x for field in places.values()]
    rows = [field.y for field in places.values()]
    left, right, top, bottom = min(columns), max(columns), min(rows), max(rows)
    images = {}
    for bit, (x, y) in places.items():
        across = right - x if flip_x else x - left
        down = bottom - y if flip_y else y - top
        if transpose:
            across, down = down, across
        images[bit] = bit_at(left + across, top + down)
    return images


def _keeps(images: _Images, bits: int) -> bool:
    return sum(images[bit] for bit in single_bits(bits)) == bits


def _by_table(images: _Images) -> Symmetry:
    """A beam mirrors every position that it keeps, so each row's image is looked up by the row's byte."""
    tables = []
    for y in range(SIDE):
        table = [0]
        for x in range(SIDE):  # each column doubles the table: without a pawn there, then with one
            image = images.get(bit_at(x, y), 0)
            table += [bits | image for bits in table]
        tables.append(table)
    return lambda pawns: sum(map(getitem, tables, pawns.to_bytes(SIDE, "little")))
