"""Whole games of Flut that need no store."""

from engine.flut.game import Game, Origin, Proposal, Seat
from engine.flut.opponent import choose_pour
from engine.flut.rules import Settings
from tests.support.world import START


def unplayed_game(settings, pace="turns", start=None):
    proposal = Proposal(settings, pace, 7, (Seat(computer="easy"),) * settings.players, start)
    return Game.new(1, proposal, Origin("caller"), START)


def played_game(size, seats, rng, care=0.7):
    return play_out(unplayed_game(Settings(size, size, "n", True, seats)), rng, care)


def play_out(game, rng, care):
    """By players who err: `care` is the share of pours that normal makes, and easy makes the rest."""
    seat = 1
    while not game.result:
        if game.position.can_pour(seat):
            level = "normal" if rng.random() < care else "easy"
            game = game.with_move(seat, str(choose_pour(game.position, seat, level, rng)), START)
        seat = seat % game.settings.players + 1
    return game
