"""How much of each game a caller has seen."""

from functools import partial

from msgspec.structs import replace

from engine.flut.game import Game
from engine.store.users import User
from screens.session.call import Call


def moves_seen(game: Game, user: User) -> int:
    seat = game.seat_of(user.id)
    if not seat:
        return len(game.moves)
    # A caller has seen at least the board on which they last poured.
    own_pours = [number for number, move in enumerate(game.moves, 1) if move.seat == seat and move.is_pour]
    seen = max([user.games.get(game.id, 0), *own_pours])
    return min(seen, len(game.moves))


def having_seen(user: User, game: Game) -> User:
    """The same object if that is no news."""
    seen = len(game.moves)
    if game.result:
        seen += 1
    if game.id not in user.games or user.games[game.id] >= seen:
        return user
    return replace(user, games={**user.games, game.id: seen})


def note_seen(call: Call, game: Game) -> None:
    """Does not wait for the disk, so that it can follow a hang-up."""
    user = having_seen(call.user, game)
    if user is call.user:
        return
    call.account = user
    edit = partial(having_seen, game=game)
    call.background_write = call.service.write_later(call.store.users.update, user.id, edit)
