"""Yardsticks for the computer's levels. They share its fast board, and none of its judgement."""

from math import inf

from engine.flut.opponent.bitboard import grid_for


def random_pour(position, seat, rng):
    return rng.choice(position.legal_pours(seat))


def greedy_pour(position, seat, rng):
    """Fills the most buckets now; among equals, leaves the most liquid in its own colour."""
    grid, levels, own, _ = _view(position, seat)

    def haul(bucket):
        (_, ones, twos), taken, filled = grid.pour(levels, bucket)
        return filled.bit_count(), _thirds(ones, twos, own | taken), rng.random()

    return grid.fields[max(_every_pour(grid, levels, own), key=haul)]


def two_ply_pour(position, seat, rng):
    """Tries each pour against each reply, plays out pending floods, and counts liquid.

    Several rivals are taken for one.
    """
    grid, levels, own, rival = _view(position, seat)
    pours = _every_pour(grid, levels, own)
    rng.shuffle(pours)
    best, choice = -inf, None
    for bucket in pours:
        value = _value_of(grid, levels, own, rival, bucket, 1, best, inf)
        if value > best:
            best, choice = value, bucket
    return grid.fields[choice]


def _value_of(grid, levels, own, rival, bucket, plies, alpha, beta):
    levels, taken, filled = grid.pour(levels, bucket)
    own, rival, gain = own & ~filled | taken, rival & ~(filled | taken), 3 * filled.bit_count()
    return gain - _lead(grid, levels, rival, own, plies, gain - beta, gain - alpha)


def _lead(grid, levels, own, rival, plies, alpha, beta):
    """In thirds, for the side to move. Past the last ply it may set off a pending flood, or stand."""
    empty, ones, twos = levels
    if not empty and not (own and rival):
        return 3 * (own.bit_count() - rival.bit_count())
    if plies:
        best, pours = -inf, grid.pours(levels, own)
    else:
        best = _thirds(ones, twos, own) - _thirds(ones, twos, rival)
        pours = _pending_floods(grid, levels, own, rival)
    for bucket in pours:
        if best >= beta:
            break
        best = max(best, _value_of(grid, levels, own, rival, bucket, 0, max(alpha, best), beta))
    return best


def _pending_floods(grid, levels, own, rival):
    """One pour for each group of twos that both sides could set off."""
    twos = levels[2]
    contested = own & twos & grid.beside(rival & twos)[0]
    while contested:
        yield (bucket := contested & -contested)
        contested &= ~grid.connected(bucket, twos)


def _view(position, seat):
    grid = grid_for(position.settings)
    levels, own = grid.levels(position), grid.owned(position, seat)
    return grid, levels, own, (levels[1] | levels[2]) ^ own


def _every_pour(grid, levels, own):
    return [bucket for bucket in grid.fields if bucket & (levels[0] | own)]


def _thirds(ones, twos, own):
    return (own & ones).bit_count() + 2 * (own & twos).bit_count()
