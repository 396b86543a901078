"""The turns and reflections that leave a puzzle as it is."""

from collections.abc import Callable
from itertools import product

from engine.samotnik.puzzle import SIDE
from engine.samotnik.solver.bitboard import ROW, single_bits, to_field

Symmetry = Callable[[int], int]


def symmetries(fields: int, *pictures: int) -> list[Symmetry]:
    """Those that keep the board and each of the pictures, not counting the one that moves nothing."""
    places = {bit: to_field(bit) for bit in single_bits(fields)}
    xs, ys = zip(*places.values(), strict=True)
    found = []
    for turned, flip_x, flip_y in list(product((False, True), repeat=3))[1:]:
        images = {}
        for bit, (x, y) in places.items():
            across = max(xs) - x if flip_x else x - min(xs)
            down = max(ys) - y if flip_y else y - min(ys)
            if turned:
                across, down = down, across
            images[bit] = 1 << (min(ys) + down) * ROW + min(xs) + across
        if all(sum(map(images.__getitem__, single_bits(bits))) == bits for bits in (fields, *pictures)):
            found.append(_by_rows(images))
    return found


def _by_rows(images: dict[int, int]) -> Symmetry:
    tables = []
    for y in range(SIDE):
        table = [0]
        for x in range(SIDE):
            image = images.get(1 << y * ROW + x, 0)
            table += [bits | image for bits in table]
        tables.append(table)
    return lambda pawns: sum(map(list.__getitem__, tables, pawns.to_bytes(SIDE, "little")))
