"""A second try at a finished game: the same moves up to a point, and from there against the computer."""

from datetime import datetime

from msgspec.structs import replace

from engine.errors import Refused
from engine.flut.game import LIMIT_DAYS, Game, Level, Origin, Proposal, Seat
from engine.names import Person

_STAND_IN: Level = "hard"  # takes the seat of each other caller


def retry_point(game: Game, user_id: str, moves_shown: int) -> int | None:
    """How many moves a second try keeps, so that it begins with a pour of the caller's.

    That is their next pour after the moves shown, or else their last. Someone who did not play takes
    whichever seat pours next. None if there is nothing to try again.
    """
    if not game.was_played_out:
        return None
    own_seat = game.seat_of(user_id)
    points = [
        index for index, move in enumerate(game.moves) if move.is_pour and own_seat in (None, move.seat)
    ]
    if not points:
        return None
    return next((point for point in points if point >= moves_shown), points[-1])


def retried(game: Game, id: int, person: Person, moves_shown: int, now: datetime) -> Game:
    """Always practice, since the caller knows how it went on."""
    moves_kept = retry_point(game, person.id, moves_shown)
    if moves_kept is None:
        raise Refused("nothing_to_retry")
    return _resumed(game, id, person, game.moves[moves_kept].seat, moves_kept, now)


def retried_once_more(game: Game, id: int, now: datetime) -> Game:
    """The rematch of a second try begins where that began."""
    [(seat, person)] = game.people.items()
    return _resumed(game, id, person, seat, game.origin.moves_kept, now)


def _resumed(game: Game, id: int, person: Person, own_seat: int, moves_kept: int, now: datetime) -> Game:
    seats = [Seat(computer=seat.computer or _STAND_IN) for seat in game.seats]
    seats[own_seat - 1] = Seat(person)
    proposal = Proposal(game.settings, "turns", max(LIMIT_DAYS), tuple(seats), game.start)
    origin = Origin("retry", person.id, game.id, moves_kept)
    moves = tuple(replace(move, at=now) for move in game.moves[:moves_kept])
    return replace(Game.new(id, proposal, origin, now), moves=moves, practice=True)
