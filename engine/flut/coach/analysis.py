"""Finds the pours that decided a finished game, and a better one for each.

Between two seats, exact search works back from the end for as long as its nodes last. Every slip in that
stretch is proven. Before it, and with more seats, the pours after which a seat's estimated chance fell most
are suspects. The computer chooses its own pour in place of each, and the two are compared on equal terms.

The nodes and the suspects are limited in number, so a long game on a big board takes little longer than a
short one. Seats are taken to pour in rotation, which in a Daily game is only roughly so.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.fields import Field
from engine.flut.coach.findings import Chances, Findings, Slip
from engine.flut.game import Game
from engine.flut.opponent import Outcome, advised_pour, estimate, solve, thirds_left
from engine.flut.opponent.endgame import Endgame
from engine.flut.rules import Position

MOST_SLIPS = 3
_ENOUGH_SLIPS = 2  # small ones are told only to make up this many: exact search seldom bears them out
_BIG_COST = 0.5  # as a share of an even chance
PROOF_NODES = 25_000  # for one position
_MOST_THIRDS_TO_PROVE = 48  # with more room left, a proof all but never succeeds
_FAILED_PROOFS = 2  # then the way back from the end is given up
_MOST_PROOFS = 30
SUSPECTS = 8
_COMPARING_NODES = 4000
_LEAST_COST = 0.16  # of an estimated slip, as a share of an even chance
_WEIGHT_OF_A_WINNERS_SLIP = 0.5  # it did not decide the game, though it could have
_WEIGHT_OF_A_PUPILS_SLIP = 2.5
_SHARES: dict[Outcome, float] = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class _Pour(NamedTuple):
    moves_before: int
    position: Position  # before it
    seat: int
    field: Field


def analyse(game: Game, chances: Sequence[Chances], pupil: int | None, nodes: int = PROOF_NODES) -> Findings:
    """`chances` are the quick estimates for the game's history. The `pupil` seat's slips count for more."""
    pours = _pours_to_judge(game)
    proven: dict[int, Chances] = {}
    if game.pace == "turns":
        proven = _prove_from_the_end(pours, nodes)
    refined = list(chances)
    slips = []
    suspects = []
    for pour in pours:
        if pour.moves_before in proven:
            refined[pour.moves_before] = proven[pour.moves_before]
            slips.append(_proven_slip(pour, proven, nodes))
        elif not _leads_to_a_proven_win(pour, proven):
            suspects.append(pour)

    suspects.sort(key=lambda pour: _weight(game, pour.seat, pupil) * _fall(pour, chances), reverse=True)
    for pour in suspects[:SUSPECTS]:
        slips.append(_estimated_slip(pour, min(nodes, _COMPARING_NODES)))
    return Findings(refined, _most_telling(game, [slip for slip in slips if slip], pupil))


def _pours_to_judge(game: Game) -> list[_Pour]:
    """The first pour of a Daily double is left out, because it is only half of a plan."""
    history = list(game.history())
    pours = []
    for index, move in enumerate(game.moves):
        seats_next = [later.seat for later in game.moves[index + 1 : index + 2]]
        begins_a_double = game.pace == "daily" and seats_next == [move.seat]
        if move.is_pour and not begins_a_double:
            pours.append(_Pour(index, history[index], move.seat, Field.parse(move.move)))
    return pours


# By proof.


def _prove_from_the_end(pours: Sequence[_Pour], nodes: int) -> dict[int, Chances]:
    """By the number of moves played, each seat's share of the win if both play perfectly."""
    proven = {}
    failures = 0
    for pour in reversed(pours[-_MOST_PROOFS:]):
        if failures == _FAILED_PROOFS or not _may_be_provable(pour.position):
            break
        outcome = solve(pour.position, pour.seat, nodes)
        if outcome:
            proven[pour.moves_before] = _as_chances(pour, _SHARES[outcome])
        else:
            failures += 1
    return proven


def _may_be_provable(position: Position) -> bool:
    return len(position.present_seats()) == 2 and thirds_left(position) <= _MOST_THIRDS_TO_PROVE


def _as_chances(pour: _Pour, share: float) -> Chances:
    shares = dict.fromkeys(pour.position.present_seats(), 1 - share)
    shares[pour.seat] = share
    return [shares.get(seat, 0.0) for seat in pour.position.settings.seats]


def _leads_to_a_proven_win(pour: _Pour, proven: Mapping[int, Chances]) -> bool:
    after = proven.get(pour.moves_before + 1)
    return after is not None and after[pour.seat - 1] == 1


def _proven_slip(pour: _Pour, proven: Mapping[int, Chances], nodes: int) -> Slip | None:
    best_share = proven[pour.moves_before][pour.seat - 1]
    changed_nothing = proven.get(pour.moves_before + 1) == proven[pour.moves_before]
    if best_share == 0 or changed_nothing:
        return None
    endgame = Endgame(pour.position, pour.seat, 2 * nodes)
    as_played = endgame.outcome_of(pour.field)
    if not as_played or _SHARES[as_played] == best_share:
        return None
    endgame.outcome()  # remembers a best pour, which is then known even if the nodes run out
    for field in _biggest_floods_first(pour):
        outcome = endgame.outcome_of(field)
        if outcome and _SHARES[outcome] == best_share:
            return Slip(pour.moves_before, pour.seat, pour.field, field, _SHARES[as_played], best_share, True)
    return None


def _biggest_floods_first(pour: _Pour) -> list[Field]:
    """Of several winning pours, a flood is the easiest to understand."""
    position, seat = pour.position, pour.seat
    return sorted(position.legal_pours(seat), key=lambda field: -position.pour(seat, field).score(seat))


# By estimate.


def _fall(pour: _Pour, chances: Sequence[Chances]) -> float:
    before, after = chances[pour.moves_before : pour.moves_before + 2]
    return before[pour.seat - 1] - after[pour.seat - 1]


def _estimated_slip(pour: _Pour, nodes: int) -> Slip | None:
    position, seat = pour.position, pour.seat
    if len(position.legal_pours(seat)) == 1:
        return None
    better = advised_pour(position, seat)
    if better == pour.field:
        return None
    as_played = _chance_after(pour, pour.field, nodes)
    if_better = _chance_after(pour, better, nodes)
    even_chance = 1 / len(position.present_seats())
    if if_better - as_played < _LEAST_COST * even_chance:
        return None
    return Slip(pour.moves_before, seat, pour.field, better, as_played, if_better, is_proven=False)


def _chance_after(pour: _Pour, field: Field, nodes: int) -> float:
    after = pour.position.pour(pour.seat, field)
    return estimate(after, pour.seat + 1, nodes)[pour.seat - 1]


# Which to tell of.


def _weight(game: Game, seat: int, pupil: int | None) -> float:
    weight = 1.0
    if game.position.winners() == [seat]:
        weight *= _WEIGHT_OF_A_WINNERS_SLIP
    if seat == pupil:
        weight *= _WEIGHT_OF_A_PUPILS_SLIP
    return weight


def _most_telling(game: Game, slips: Sequence[Slip], pupil: int | None) -> list[Slip]:
    """The last proven slip settled the result, so it is always among them."""
    settling_move = max((slip.moves_before for slip in slips if slip.is_proven), default=None)

    def is_big(slip: Slip) -> bool:
        return slip.cost >= _BIG_COST / game.settings.players

    def importance(slip: Slip) -> tuple[bool, bool, float, int]:
        weighted_cost = _weight(game, slip.seat, pupil) * slip.cost
        return slip.moves_before == settling_move, is_big(slip), weighted_cost, slip.moves_before

    ranked = sorted(slips, key=importance, reverse=True)
    chosen = ranked[:_ENOUGH_SLIPS]
    chosen += [slip for slip in ranked[_ENOUGH_SLIPS:MOST_SLIPS] if is_big(slip)]
    return sorted(chosen, key=lambda slip: slip.moves_before)
