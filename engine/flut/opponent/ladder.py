"""The ten numbered levels: how far each looks, what it is fond of, and how it plays in one line.

Levels 1 to 3 count water, as `casual` does. Levels 4 to 10 know the `patterns`. They search ever further, and
ever more seldom pour in haste.
"""

import random
from typing import NamedTuple

from engine.fields import Field
from engine.flut.opponent import tastes
from engine.flut.opponent.casual import Eyes, casual_pour
from engine.flut.opponent.chances import duel_chance
from engine.flut.opponent.endgame import Endgame, thirds_left
from engine.flut.opponent.mirror import MirrorBreaker, thirds_mirrored
from engine.flut.opponent.pattern_duel import PatternDuel
from engine.flut.opponent.pattern_melee import PatternMelee
from engine.flut.opponent.patterns import nodes_for
from engine.flut.opponent.tastes import Taste, View
from engine.flut.rules import FULL, Position


class _Search(NamedTuple):
    nodes: int
    deepest: int = 40  # plies
    counts_from: int = 0  # with no more thirds left than this, it tries to prove a win
    suspicion: float = 0  # what each mirrored third adds to the odds that the rival will go on mirroring


class _Level(NamedTuple):
    thinking: Eyes | _Search
    taste: Taste
    fondness: float  # the buckets that it will give away for a pour to its taste
    noise: float  # the buckets that it may misjudge any pour by
    haste: float = 0  # the share of turns on which it does not search, and only counts water


_LEVELS = {
    # Grabs floods early, and sees only the buckets next door.
    1: _Level(Eyes(glances=5, sight=1, care=0.7, patience=0.8), tastes.floods, 0.2, noise=0.2),
    # Follows you about, and answers beside your last pour.
    2: _Level(Eyes(glances=10, sight=3, care=0.95, patience=2), tastes.beside_the_last_pour, 0.12, noise=0.2),
    # Keeps timidly to the shore, and misses the far end of a chain.
    3: _Level(Eyes(glances=13, sight=4, care=0.98, patience=1.8), tastes.the_shore, 0.1, noise=0.2),
    # Hoards one long chain, and sees any flood coming, but seldom a trap.
    4: _Level(_Search(nodes=0), tastes.growing_its_chains, 1.2, noise=2.4, haste=0.63),
    # Scatters drops over fresh buckets, by instinct and with no plan.
    5: _Level(_Search(nodes=0), tastes.fresh_buckets, 0.8, noise=0.8, haste=0.29),
    # Crowds your buckets, and looks at your reply.
    6: _Level(_Search(nodes=1000, deepest=2), tastes.crowding_a_rival, 0.55, noise=0.45, haste=0.17),
    # Tops up early to stake out ground, and sets short traps.
    7: _Level(_Search(nodes=12_000), tastes.topping_up, 0.45, noise=0.35, haste=0.16),
    # Holds the middle, and plans a few pours ahead.
    8: _Level(_Search(nodes=40_000), tastes.the_middle, 0.35, noise=0.25, haste=0.07),
    # Bides its time, plans long traps and counts the end exactly.
    9: _Level(_Search(nodes=120_000, counts_from=24), tastes.nothing_special, 0, noise=0.2, haste=0.02),
    # Has no habits, sees furthest, and never lets a won ending go.
    10: _Level(_Search(nodes=450_000, counts_from=32, suspicion=0.07), tastes.nothing_special, 0, noise=0.05),
}
_ADVISER = _Search(nodes=55_000, counts_from=22)  # for the coach, who must not err on purpose
_HASTY_EYES = Eyes(glances=15, sight=8, care=1, patience=2.4)
_HASTY_BONUS_SHARE = 0.1  # to someone who counts water, pours differ by less than to a search

_FIRST_SHARE = 0.15  # of the nodes; the rest is spent only after the opening, and until a win is sure
_OPENING_ROOM = 0.88  # the share of the board's thirds that is still dry when the opening ends
_SURE = 0.95  # chance to win
_NODES_PER_PROOF_NODE = 5
_LEAST_MIRRORED = 2  # thirds; one may be chance
_MELEE_THRIFT = 3  # a caller may have five computers to wait for, so each uses this much fewer nodes


def ladder_pour(
    position: Position, seat: int, number: int, rng: random.Random, pours: int, last_pour: Field | None
) -> Field:
    level = _LEVELS[number]
    view = View.of(position, seat, last_pour)
    bonus = _bonus(level, view, rng)
    if isinstance(level.thinking, Eyes):
        return casual_pour(view, level.thinking, pours, bonus, rng)
    if rng.random() < level.haste:
        hasty_bonus = {field: _HASTY_BONUS_SHARE * buckets for field, buckets in bonus.items()}
        return casual_pour(view, _HASTY_EYES, pours, hasty_bonus, rng)
    return _searched_pour(position, seat, level.thinking, pours, bonus, rng)


def advised_pour(position: Position, seat: int) -> Field:
    """A quick search with neither taste nor noise. The same position always gets the same advice."""
    no_bonus = dict.fromkeys(View.of(position, seat, None).grid.fields.values(), 0.0)
    return _searched_pour(position, seat, _ADVISER, 1, no_bonus, random.Random(0))


def _searched_pour(
    position: Position, seat: int, search: _Search, pours: int, bonus: dict[Field, float], rng: random.Random
) -> Field:
    if len(position.able_seats()) > 2:
        nodes = nodes_for(position.settings, search.nodes // _MELEE_THRIFT)
        return PatternMelee(position, seat, pours, bonus).search(nodes, rng)
    return _duel_pour(position, seat, search, pours, bonus)


def _bonus(level: _Level, view: View, rng: random.Random) -> dict[Field, float]:
    liked = level.taste(view)
    bonus = {}
    for bucket, field in view.grid.fields.items():
        bonus[field] = level.noise * rng.random()
        if bucket & liked:
            bonus[field] += level.fondness
    return bonus


def _duel_pour(
    position: Position, seat: int, search: _Search, pours: int, bonus: dict[Field, float]
) -> Field:
    nodes = nodes_for(position.settings, search.nodes)
    first_nodes = int(_FIRST_SHARE * nodes)
    if search.suspicion and pours == 1:
        _add_plans_against_mirror(position, seat, search.suspicion, bonus)
    duel = PatternDuel(position, seat, pours, bonus)
    duel.search(first_nodes, search.deepest)

    if thirds_left(position) <= search.counts_from and len(position.present_seats()) == 2:
        proved = Endgame(position, seat, search.nodes // _NODES_PER_PROOF_NODE).best_of(duel.ranking(), pours)
        if proved:
            return proved
        return duel.ranking()[0]
    is_opening = thirds_left(position) > _OPENING_ROOM * FULL * len(position.cells)
    if not is_opening and duel_chance(position, seat, duel.margin()) < _SURE:
        duel.search(nodes - first_nodes, search.deepest)
    return duel.ranking()[0]


def _add_plans_against_mirror(
    position: Position, seat: int, suspicion: float, bonus: dict[Field, float]
) -> None:
    """The search still weighs each pour against a rival who stops mirroring, and so picks the safest plan."""
    mirrored = thirds_mirrored(position, seat)
    if mirrored < _LEAST_MIRRORED:
        return
    for field, buckets in MirrorBreaker(position, seat).promise().items():
        bonus[field] += suspicion * mirrored * buckets
