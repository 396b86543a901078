"""How much of each game a caller has seen."""

from msgspec.structs import replace

from engine.flut.game import Game
from engine.store.users import User
from screens.session.call import Call


def moves_seen(game: Game, user: User) -> int:
    """A caller has seen at least the board on which they last poured."""
    seat = game.seat_of(user.id)
    if not seat:
        return len(game.moves)
    own = max((n for n, move in enumerate(game.moves, 1) if move.seat == seat and move.is_pour), default=0)
    return min(len(game.moves), max(own, user.games.get(game.id, 0)))


def note_seen(call: Call, game: Game) -> None:
    """Does not wait, so that it can follow a hang-up."""
    seen = len(game.moves) + bool(game.result)

    def note(user: User) -> User:
        return (
            replace(user, games={**user.games, game.id: seen})
            if user.games.get(game.id, seen) < seen
            else user
        )

    if (noted := note(call.user)) is not call.user:
        call.account = noted
        call.background_write = call.service.write_later(call.store.users.update, call.user.id, note)
