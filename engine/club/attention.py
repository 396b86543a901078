"""Which of a caller's games need them, and how much of each they have seen."""

from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.club.notices import Notice
from engine.club.walls import Wall
from engine.flut.game import Game
from engine.flut.pace import Schedule, is_resting
from engine.names import Person

SEEN_RESULTS_KEPT = 10  # in a caller's list; the games' files stay


class Need(IntEnum):
    """What a game is to a caller, the most pressing first."""

    TURN = 0
    INVITED = 1
    RESULT = 2  # ended, and not yet seen
    RUNNING = 3
    WAITING = 4
    RESTING = 5  # against the computer, and long untouched
    OPEN = 6  # someone else's, to join
    ENDED = 7

    @property
    def is_due(self) -> bool:
        return self <= Need.RESULT


def need(schedule: Schedule, game: Game, user: User, now: datetime) -> Need:
    seat = game.seat_of(user.id)
    if game.result:
        return Need.ENDED if _has_seen_result(user, game) else Need.RESULT
    if not seat:
        return Need.OPEN
    if game.waiting:
        return Need.INVITED if game.seat(seat).invited else Need.WAITING
    if is_resting(game, now):
        return Need.RESTING
    return Need.TURN if schedule.waits_for(game, seat, now) else Need.RUNNING


def game_notice(schedule: Schedule, game: Game, user: User, now: datetime) -> Notice | None:
    """A game against the computer alone keeps nobody waiting, so it gives none."""
    if game.is_solo:
        return None
    seat = game.seat_of(user.id)
    match need(schedule, game, user, now):
        case Need.TURN:
            own_moves = [move for move in game.moves if move.seat == seat]
            return Notice("turn", game.id, _only_opponent(game, user), number=len(own_moves))
        case Need.INVITED if not ignores(user, game.origin.host):
            host = next((person for person in game.people.values() if person.id == game.origin.host), None)
            return Notice("rematch" if game.origin.kind == "rematch" else "invitation", game.id, host)
        case Need.RESULT:
            return result_notice(game, user)
    return None


def result_notice(game: Game, user: User) -> Notice:
    winners = game.result.winners if game.result else ()
    seat = game.seat_of(user.id)
    outcome = ""
    if winners == (seat,):
        outcome = "won"
    elif winners and seat not in winners:
        outcome = "lost"
    return Notice("result", game.id, _only_opponent(game, user), outcome)


def post_notice(wall: Wall, game_id: int, user: User) -> Notice | None:
    """Of the latest post that the caller has not read."""
    last_read = user.walls_read.get(str(game_id), 0)
    for post in reversed(wall.posts):
        if post.number <= last_read:
            break
        if post.person.id != user.id and not ignores(user, post.person.id):
            return Notice("post", game_id, post.person, number=post.number)
    return None


def concerns(game: Game, user_id: str) -> bool:
    """Whether the game belongs in this caller's list. An invitation that came to nothing does not."""
    seat = game.seat_of(user_id)
    return seat in game.people or (seat is not None and not game.result)


def moves_seen(game: Game, user: User) -> int:
    seat = game.seat_of(user.id)
    if not seat:
        return len(game.moves)
    # A caller has seen at least the board on which they last poured.
    own_pours = [number for number, move in enumerate(game.moves, 1) if move.seat == seat and move.is_pour]
    seen = max([user.games.get(game.id, 0), *own_pours])
    return min(seen, len(game.moves))


def has_seen_end(game: Game, user: User) -> bool:
    """The end of a game that is not in the caller's list is no news to them."""
    return game.result is not None and (game.id not in user.games or _has_seen_result(user, game))


def having_seen(user: User, game: Game) -> User:
    """The same object if that is no news."""
    seen = len(game.moves)
    if game.result:
        seen += 1
    if game.id not in user.games or user.games[game.id] >= seen:
        return user
    return replace(user, games={**user.games, game.id: seen})


def having_undone(user: User, game: Game) -> User:
    """A count of moves seen that is above the log's length would pass for a result that was seen."""
    return replace(user, games={**user.games, game.id: len(game.moves)})


def with_game_listed(user: User, id: int, listed: Sequence[Game]) -> User:
    """Also drops from `listed` the games that are not theirs, and the oldest results that they have seen."""
    own = [game for game in listed if concerns(game, user.id)]
    done_with = [game for game in own if game.result and _has_seen_result(user, game)]
    done_with.sort(key=lambda game: game.last_event)
    dropped = {game.id for game in listed} - {game.id for game in own}
    dropped |= {game.id for game in done_with[:-SEEN_RESULTS_KEPT]}

    games = {other: seen for other, seen in user.games.items() if other not in dropped}
    dropped_walls = set(map(str, dropped))
    walls_read = {wall: last for wall, last in user.walls_read.items() if wall not in dropped_walls}
    return replace(user, games={**games, id: 0}, walls_read=walls_read)


def _only_opponent(game: Game, user: User) -> Person | None:
    others = [seat.person for seat in game.seats if not seat.person or seat.person.id != user.id]
    return others[0] if len(others) == 1 else None


def _has_seen_result(user: User, game: Game) -> bool:
    return user.games.get(game.id, 0) > len(game.moves)
