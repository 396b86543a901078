"""Play as a beginner does it: count the water after one pour, with a beginner's blind spots.

It thinks about a few pours only, mostly floods and buckets near the last pour. It follows a flood only so far
from where it starts. It floods too soon. And it does not always ask what a rival could flood in reply.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

from engine.bits import single_bits
from engine.fields import Field
from engine.flut.opponent.bitboard import Water
from engine.flut.opponent.tastes import View

# What it takes a one and a two to be worth, in buckets. To a beginner, a two is nearly won.
_ONE = 0.35
_TWO = 0.9

_NEAR = 2  # steps from the last pour
_PULL_OF_THE_LAST_POUR = 1.0  # like a bonus in buckets, but only for catching the eye


class Eyes(NamedTuple):
    glances: int  # the pours that it thinks about, besides floods
    sight: int  # how many steps it follows a flood
    care: float  # the share of turns on which it looks at the rival's floods
    patience: float  # the buckets that a flood must gain, before it seems better than keeping it for later


def casual_pour(
    view: View, eyes: Eyes, pours: int, bonus: Mapping[Field, float], rng: random.Random
) -> Field:
    """A pour's `bonus`, in buckets, is added to its value."""
    fields = view.grid.fields
    rival_is_next = pours == 1
    careful = rival_is_next and rng.random() < eyes.care

    def merit(bucket: int) -> float:
        value = _value(view, bucket, eyes.sight, careful) + bonus[fields[bucket]]
        if bucket & view.twos:
            value -= eyes.patience
        return value

    return fields[max(_noticed_pours(view, eyes.glances, bonus, rng), key=merit)]


def _noticed_pours(view: View, glances: int, bonus: Mapping[Field, float], rng: random.Random) -> list[int]:
    near = view.around(view.last_pour, _NEAR)
    floods = []
    pull = {}
    for bucket, field in view.grid.fields.items():
        if bucket & view.own & view.twos:
            floods.append(bucket)
        elif bucket & (view.own | view.empty):
            pull[bucket] = bonus[field] + rng.random()
            if bucket & near:
                pull[bucket] += _PULL_OF_THE_LAST_POUR * rng.random()
    return floods + sorted(pull, key=pull.__getitem__, reverse=True)[:glances]


def _value(view: View, bucket: int, sight: int, careful: bool) -> float:
    """The lead in buckets that it believes the pour gives."""
    water = (view.empty, view.ones, view.twos)
    water, own, rival, gain = _pour_as_seen(view, water, view.own, view.rival, bucket, sight)
    lead = gain + _held(water, own) - _held(water, rival)
    if not careful:
        return lead

    _, _, twos = water
    by_own_two, _ = view.grid.beside(own & twos)
    for threat in single_bits(rival & twos & by_own_two):
        after, theirs, ours, loss = _pour_as_seen(view, water, rival, own, threat, sight)
        lead = min(lead, gain - loss + _held(after, ours) - _held(after, theirs))
    return lead


def _pour_as_seen(
    view: View, water: Water, own: int, rival: int, bucket: int, sight: int
) -> tuple[Water, int, int, int]:
    """The water, each side's buckets and the number filled, if a flood stopped where sight ends."""
    empty, ones, twos = water
    seen = view.around(bucket, sight)
    in_sight = (empty & seen, ones & seen, twos & seen)
    (new_empty, new_ones, new_twos), taken, filled = view.grid.pour(in_sight, bucket)
    after = (new_empty | (empty & ~seen), new_ones | (ones & ~seen), new_twos | (twos & ~seen))
    return after, (own | taken) & ~filled, rival & ~(taken | filled), filled.bit_count()


def _held(water: Water, own: int) -> float:
    """A side's unfinished water, in buckets."""
    _, ones, twos = water
    return _ONE * (own & ones).bit_count() + _TWO * (own & twos).bit_count()
