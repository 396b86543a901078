"""Yardsticks for the computer's levels. They share its fast board, and none of its judgement."""

from math import inf

from engine.bits import single_bits
from engine.fields import Field
from engine.flut.opponent.bitboard import grid_for
from engine.flut.rules import FULL


def random_pour(position, seat, rng):
    return rng.choice(position.legal_pours(seat))


def newcomer_pour(position, seat, rng):
    """Floods a two that touches a rival's two. Else tops up a one that touches none, or starts a bucket."""
    grid, water, own, rival = _as_bits(position, seat)
    empty, ones, twos = water
    by_rival_two, _ = grid.beside(rival & twos)
    captures = own & twos & by_rival_two
    safe_ones = own & ones & ~by_rival_two
    liked = captures or safe_ones or empty or (own & twos) or own
    return grid.fields[rng.choice(single_bits(liked))]


def mirror_pour(position, seat, rng, last_pour):
    """Opens in the centre, then mirrors the last pour through it. Where it cannot, it plays as two-ply."""
    width, height = position.settings.width, position.settings.height
    wanted = Field(width // 2, height // 2)
    if last_pour:
        wanted = Field(width - 1 - last_pour.x, height - 1 - last_pour.y)
    if wanted in position.legal_pours(seat):
        return wanted
    return two_ply_pour(position, seat, rng)


def greedy_pour(position, seat, rng):
    """Fills the most buckets now; among equals, leaves the most liquid in its own colour."""
    grid, water, own, _ = _as_bits(position, seat)

    def merit(bucket):
        after, taken, filled = grid.pour(water, bucket)
        return filled.bit_count(), _thirds(after, own | taken), rng.random()

    return grid.fields[max(_every_pour(grid, water, own), key=merit)]


def two_ply_pour(position, seat, rng):
    """Tries each pour against each reply, plays out pending floods, and counts liquid.

    Several rivals are taken for one.
    """
    grid, water, own, rival = _as_bits(position, seat)
    pours = _every_pour(grid, water, own)
    rng.shuffle(pours)
    best, choice = -inf, None
    for bucket in pours:
        value = _value_of(grid, water, own, rival, bucket, 1, best, inf)
        if value > best:
            best, choice = value, bucket
    return grid.fields[choice]


def _value_of(grid, water, own, rival, bucket, plies, alpha, beta):
    water, taken, filled = grid.pour(water, bucket)
    own = (own | taken) & ~filled
    rival &= ~(filled | taken)
    gain = FULL * filled.bit_count()
    return gain - _lead(grid, water, rival, own, plies, gain - beta, gain - alpha)


def _lead(grid, water, own, rival, plies, alpha, beta):
    """In thirds, for the side to move. Past the last ply it may set off a pending flood, or stand."""
    empty, _, _ = water
    both_can_pour = empty or (own and rival)
    if not both_can_pour:
        return FULL * (own.bit_count() - rival.bit_count())
    if plies:
        best = -inf
        pours = grid.pours(water, own)
    else:
        best = _thirds(water, own) - _thirds(water, rival)
        pours = _pending_floods(grid, water, own, rival)
    for bucket in pours:
        if best >= beta:
            break
        value = _value_of(grid, water, own, rival, bucket, 0, max(alpha, best), beta)
        best = max(best, value)
    return best


def _pending_floods(grid, water, own, rival):
    """One pour for each group of twos that both sides could set off."""
    _, _, twos = water
    by_rival_two, _ = grid.beside(rival & twos)
    contested = own & twos & by_rival_two
    while contested:
        bucket = contested & -contested
        yield bucket
        contested &= ~grid.connected(bucket, twos)


def _as_bits(position, seat):
    """The grid, the water, the seat's part-filled buckets and everybody else's."""
    grid = grid_for(position.settings)
    water = grid.water(position)
    _, ones, twos = water
    own = grid.owned(position, seat)
    return grid, water, own, (ones | twos) ^ own


def _every_pour(grid, water, own):
    empty, _, _ = water
    return [bucket for bucket in grid.fields if bucket & (empty | own)]


def _thirds(water, own):
    _, ones, twos = water
    return (own & ones).bit_count() + 2 * (own & twos).bit_count()
